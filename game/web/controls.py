"""The buttons for whatever the session is listening for. Each sends a line, or names a choice of the rules."""

from game.narration.blocks import Menu, Option
from game.rules.state import Decision
from game.session.asking import Confirm, Pick
from game.session.playing import AFTERWARDS, Playing
from game.session.reviewing import Board
from game.session.session import Dialogue
from game.text.safe import one_line
from game.text.words import capital
from game.views.stakes import Stakes
from game.web.shown import Data, option_data

ON_THE_BOARD = {"next": "Next decision", "back": "Back", "why": "Why?", "play": "Play on from here", "done": "Done"}


def controls(listening: Dialogue | None, told: Menu | None) -> Data:
    """`told` is the menu as it was last shown, whose footers say more than the bare one's."""
    lines: dict[str, Option] = {}
    match listening:
        case Playing() if isinstance(decision := listening.game.waiting, Decision) and listening.telling.menu:
            return _decision(listening, decision, listening.telling.menu, told)
        case Playing() if listening.game.waiting is None:
            lines = {str(number): each for number, each in enumerate(AFTERWARDS.options[:-1], 1)}  # a page has no quit
        case Pick():
            lines = {str(number): each for number, each in enumerate(listening.menu.options, 1)}
        case Confirm():
            lines = {word: Option(capital(word)) for word in listening.words}
        case Board():
            lines = {word: Option(label) for word, label in ON_THE_BOARD.items()}
    return {"options": [option_data(each) | {"line": line} for line, each in lines.items()], "tricks": [], "notes": []}


def _decision(playing: Playing, decision: Decision, menu: Menu, told: Menu | None) -> Data:
    cast, stage, choices = playing.telling.cast, playing.game.state.stage, decision.choices
    plain = [option.choice for option in menu.options if option.choice]
    tricks = []
    if any(choice.push and choice not in plain for choice in choices):
        pushed = [choice._replace(push=True).id for choice in plain]
        tricks.append({"label": "Push", "does": "Spend 1 stamina to roll two d20s.", "choices": pushed, "push": True})
    for item in dict.fromkeys(choice.item for choice in choices if choice.item is not None and choice not in plain):
        does = ", ".join(Stakes(cast, decision.side).dropping(stage, item)) or "does nothing"
        words = {"label": one_line(f"Drop {cast.item(item).name}"), "does": one_line(f"{capital(does)}.")}
        tricks.append({**words, "choices": [choice._replace(item=item).id for choice in plain], "push": False})
    return {
        "options": [
            option_data(each) | {"choice": choice.id} for each, choice in zip(menu.options, plain, strict=True)
        ],
        "tricks": tricks,
        "notes": [one_line(each) for each in (told if told and told.options == menu.options else menu).footers],
    }
