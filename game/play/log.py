"""A chase as lines of text: every roll, and every choice that was not forced."""

import re
from collections.abc import Sequence

from game.play.dice import rolled
from game.play.run import IllegalMoveError, Run, Step
from game.rules.choice import Choice
from game.rules.rulings import Ruling
from game.rules.stage import SIDES
from game.rules.state import Decision, Roll
from game.text.safe import quoted
from game.text.words import listing


class LogError(ValueError):
    """A log does not fit its scenario and seed."""


def log_of(steps: Sequence[Step]) -> list[str]:
    lines = []
    for step in steps:
        if isinstance(step.answer, Ruling):
            lines.append(f"referee {step.answer.id}")
        elif not isinstance(step.answer, Choice):
            lines.append(" ".join(["dice", *map(str, step.answer)]))
        elif isinstance(step.waited_for, Decision) and len(step.waited_for.choices) > 1:
            lines.append(f"{step.waited_for.side} {step.answer.id}")
    return lines


def play_log(run: Run, log: Sequence[str], seeded: bool) -> None:
    """Take each logged step, checking it against the rules and, if `seeded`, against the seed."""
    for number, line in enumerate(log, 1):
        run.settle(roll=False)
        try:
            _play_line(run, line, seeded)
        except IllegalMoveError as error:
            where = f"Step {number} of the log ({quoted(line)}, in turn {run.state.turn})"
            raise LogError(f"{where} does not fit: {error}.") from None
    run.settle(roll=False)


def _play_line(run: Run, line: str, seeded: bool) -> None:
    waiting = run.waiting
    if waiting is None:
        raise IllegalMoveError("the chase has already ended")
    if line.startswith("referee "):
        run.step(_ruling(line.removeprefix("referee ")))
        return
    if isinstance(waiting, Roll):
        word, *faces = line.split(" ")
        if word != "dice" or not all(face.isdecimal() and len(face) < 4 for face in faces):
            raise IllegalMoveError("a roll is due here")
        dice, turn = tuple(map(int, faces)), run.state.turn
        if seeded and dice != (true := rolled(run.seed, turn, waiting)):
            raise IllegalMoveError(f"the seed rolls {listing(map(str, true))}")
        run.step(dice)
        return
    choices = {f"{waiting.side} {choice.id}": choice for choice in waiting.choices}
    if line not in choices:
        raise IllegalMoveError(f"the {waiting.side} decides here, and that is not one of its choices")
    run.step(choices[line])


def _ruling(text: str) -> Ruling:
    what, _, rest = text.partition(" ")
    number = re.search(r"-?\d{1,6}$", rest) if what != "end" else None
    sides = tuple(side for side in SIDES if side in rest.split() and what != "end")
    for kind in ("gap", "bonus", "volley", "stealth", "end"):
        if (ruling := Ruling(kind, int(number[0]) if number else 0, sides, rest * (kind == "end"))).id == text:
            return ruling
    raise IllegalMoveError("that is not a ruling")
