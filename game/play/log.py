"""A chase as lines of text: every roll, and every choice that was not forced."""

from collections.abc import Sequence

from game.play.chase import Chase, IllegalMoveError, Step
from game.play.dice import rolled
from game.rules.state import Choice, Decision, Roll
from game.scenario.text import listing, quoted


class LogError(ValueError):
    """A log does not fit its scenario and seed."""


def log_of(steps: Sequence[Step]) -> list[str]:
    lines = []
    for step in steps:
        if not isinstance(step.answer, Choice):
            lines.append(" ".join(["dice", *map(str, step.answer)]))
        elif isinstance(step.waited_for, Decision) and len(step.waited_for.choices) > 1:
            lines.append(f"{step.waited_for.side} {step.answer.id}")
    return lines


def play_log(chase: Chase, log: Sequence[str], seeded: bool) -> None:
    """Take each logged step, checking it against the rules and, if `seeded`, against the seed."""
    for number, line in enumerate(log, 1):
        chase.settle(roll=False)
        try:
            _play_line(chase, line, seeded)
        except IllegalMoveError as error:
            where = f"Step {number} of the log ({quoted(line)}, in turn {chase.state.turn})"
            raise LogError(f"{where} does not fit: {error}.") from None
    chase.settle(roll=False)


def _play_line(chase: Chase, line: str, seeded: bool) -> None:
    waiting = chase.waiting
    if waiting is None:
        raise IllegalMoveError("the chase has already ended")
    if isinstance(waiting, Roll):
        word, *faces = line.split(" ")
        if word != "dice" or not all(face.isdecimal() and len(face) < 4 for face in faces):
            raise IllegalMoveError("a roll is due here")
        dice, turn = tuple(map(int, faces)), chase.state.turn
        if seeded and dice != (true := rolled(chase.seed, turn, waiting)):
            raise IllegalMoveError(f"the seed rolls {listing(map(str, true))}")
        chase.step(dice)
        return
    choices = {f"{waiting.side} {choice.id}": choice for choice in waiting.choices}
    if line not in choices:
        raise IllegalMoveError(f"the {waiting.side} decides here, and that is not one of its choices")
    chase.step(choices[line])
