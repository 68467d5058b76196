"""A chase as lines of text: every roll, and every choice that was not forced."""

import re
from collections.abc import Sequence
from typing import get_args

from game.play.dice import rolled
from game.play.run import IllegalMoveError, Run, Step
from game.rules.choice import Choice
from game.rules.rulings import NUMBERED, Ruling, RulingKind
from game.rules.stage import SIDES, Side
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


def play_old_log(run: Run, log: Sequence[str], seeded: bool) -> None:
    """Before format 3, the hunter's bonus passed over a morale roll. Each is moved on to the roll that it fell on."""
    log = list(log)
    if not any(line.startswith("referee bonus hunter") for line in log):
        play_log(run, log, seeded)
        return
    for at in range(len(log)):
        while True:
            run.rewind(0)
            play_log(run, log[:at], seeded)
            if not (run.edges[1] and log[at].startswith("dice") and run.waiting and run.waiting.topic == "morale"):
                break
            ruling = max(n for n, line in enumerate(log[:at]) if line.startswith("referee bonus hunter"))
            log.insert(at, log.pop(ruling))
            at -= 1
    run.rewind(0)
    for line in log:
        if run.waiting is not None or not line.startswith("referee bonus hunter"):  # the last may never have been used
            play_log(run, [line], seeded)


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
    what, *words = text.split(" ")
    for kind in (kind for kind in get_args(RulingKind) if kind == what):
        sides = tuple(side for side in SIDES if side in words[:2] and kind in ("bonus", "volley"))
        rest = words[len(sides) :]
        key = rest.pop(0) if kind == "set" and rest else ""
        number = int(rest.pop(0)) if kind in NUMBERED and rest and re.fullmatch(r"-?\d{1,6}", rest[0]) else 0
        if (ruling := Ruling(kind, number, sides, " ".join(rest), key)).id == text:
            return ruling
    raise IllegalMoveError("that is not a ruling")


def has_a_choice(log: Sequence[str], side: Side) -> bool:
    return any(line.startswith(side) for line in log)
