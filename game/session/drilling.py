"""A run of drills."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace

from game.coach.drills import Drill
from game.coach.judge import DOUBTFUL
from game.play.dice import whim
from game.rules.state import Choice, Decision
from game.story import answers
from game.story.advice import Adviser
from game.story.blocks import Heading, Menu
from game.story.commands import Command
from game.story.moves import Parser
from game.story.narrator import Narrator
from game.ui.asking import completions
from game.ui.console import Console, QuitError

HELP = "Answer as you would in play: `2`, `2 push`, `2 drop rope`. `hint`, `examine` and `quit` work too."


def shuffled(menu: Menu, seed: int, number: int) -> Menu:
    """So that an answer's place in the list says nothing about it."""
    order = sorted(range(len(menu.options)), key=lambda index: whim("drill", seed, f"{number}|{index}"))
    return replace(menu, options=[menu.options[index] for index in order])


def run_drills(console: Console, drills: Sequence[Drill], seed: int, marked: Callable[[Drill, bool], None]) -> None:
    passed = tried = 0
    console.say(HELP)
    with suppress(QuitError):
        for number, drill in enumerate(drills, 1):
            narrator = Narrator(drill.game)
            narrator.catch_up()
            assert narrator.menu is not None
            narrator.menu = shuffled(narrator.menu, seed, number)
            whose = ", a mistake of yours" if drill.mistake else ""
            heading = Heading(f"Drill {number} of {len(drills)}{whose} · {drill.game.story.title}")
            console.show(heading, *answers.status(narrator), narrator.menu)
            adviser = Adviser(narrator, drill.game.solving.result(), drill.appraisal)
            choice = _answer(console, adviser)
            is_right = drill.appraisal.loss(choice) < DOUBTFUL
            passed, tried = passed + is_right, tried + 1
            worse = choice if drill.appraisal.loss(choice) else drill.appraisal.runner_up
            verdict = "Not the best." if not is_right else "Close enough." if worse == choice else "Right."
            console.say(f"{verdict} {adviser.reason(worse) if worse else ''}")
            marked(drill, is_right)
    if tried:
        console.say(f"You got {passed} of {tried}.")


def _answer(console: Console, adviser: Adviser) -> Choice:
    narrator = adviser.narrator
    game, menu = narrator.game, narrator.menu
    assert isinstance(game.waiting, Decision) and menu is not None
    parser = Parser(game.rules, narrator.cast, game.state, game.waiting, menu)
    while not isinstance(found := parser.read(console.ask(words=completions(menu))), Choice):
        if not isinstance(found, Command):
            console.say(found.message)
        elif found.name == "quit":
            raise QuitError
        elif found.name == "hint":
            console.say(adviser.nudge())
        elif found.name in answers.QUESTIONS and found.name != "help":
            console.show(*answers.answer(narrator, found))
        else:
            console.say(HELP)
    return found
