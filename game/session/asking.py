"""Small questions: a pick from a list, yes or no, and a few words. `quit` works at each."""

import re
from abc import abstractmethod
from collections.abc import Callable, Sequence

from game.parser.commands import Command, Refusal, command_in
from game.parser.lines import understand
from game.parser.words import bare, vocabulary
from game.play.game import Game
from game.rules.state import Roll
from game.screen.blocks import Menu, Note, Option
from game.session.session import Button, Controls, Dialogue, Session
from game.text.messages import _, _n, sentences
from game.text.safe import one_line
from game.text.words import capital
from game.views.play.rolls import DICE, roll_request

Action = Callable[[], object]


def yes_or_no(line: str) -> bool | None:
    """A number is neither, since it may have been meant for the menu above."""
    word = bare(line.casefold().strip(".!¡ "))
    return True if word in vocabulary().yes else False if word in {*vocabulary().no, ""} else None


def numbered_buttons(options: Sequence[Option]) -> Controls:
    return Controls([Button(each, str(number)) for number, each in enumerate(options, 1)])


def yes_and_no() -> Controls:
    return Controls([Button(Option(capital(word)), word) for word in (_("yes"), _("no"))])


def completions(menu: Menu) -> list[str]:
    words = (
        word.strip(',.:;!?()“”"').lower() for each in menu.options for word in f"{each.label} {each.words}".split()
    )
    return list(dict.fromkeys(one_line(word) for word in words if len(word) > 3 or not word.isascii()))


def is_quit(line: str) -> bool:
    return command_in(line) == Command("quit")


class Question(Dialogue):
    def __init__(self, session: Session) -> None:
        self.session = session
        session.open(self)

    def hear(self, line: str) -> None:
        if is_quit(line):
            self.session.end()
        elif action := self.understood(line):
            self.session.close(self)
            self.session.then(action)

    @abstractmethod
    def understood(self, line: str) -> Action | None: ...


class Pick(Question):
    def __init__(self, session: Session, answers: Sequence[tuple[Option, Action]]) -> None:
        super().__init__(session)
        self.menu, self.actions = Menu([option for option, _ in answers]), [action for _, action in answers]
        self.words = completions(self.menu)
        session.show(self.menu)

    def controls(self) -> Controls:
        return numbered_buttons(self.menu.options)

    def understood(self, line: str) -> Action | None:
        found = understand(line, self.menu, commands=("help",))
        if isinstance(found, int):
            return self.actions[found]
        self.session.say(found.message if isinstance(found, Refusal) else _("Type a number from the list, or `quit`."))
        return None


class Confirm(Question):
    def __init__(self, session: Session, question: str, action: Action, refused: str, again: str | None = None) -> None:
        """Typing the command `again` counts as a yes."""
        super().__init__(session)
        self.action, self.refused, self.again, self.words = action, refused, again, (_("yes"), _("no"))
        session.show(Note(_("{question} (yes or no)", question=question), question))

    def controls(self) -> Controls:
        return yes_and_no()

    def understood(self, line: str) -> Action | None:
        if (answer := yes_or_no(line)) or (
            self.again and (line.casefold() == self.again or command_in(line, [self.again]))
        ):
            return self.action
        if answer is False:
            return lambda: self.session.say(self.refused)
        self.session.say(_("Answer yes or no."))
        return None


def with_aid(session: Session, game: Game, command: str, action: Action) -> None:
    """Say so before anything takes a game out of the rating."""
    if game.assisted or session.on_page:
        action()
    elif session.attended:
        question = _("That takes this game out of your rating. Go on?")
        Confirm(session, question, action, _("The chase goes on."), again=command)
    else:
        session.say(_("That takes this game out of your rating."))
        session.then(action)


class Ask(Question):
    def __init__(self, session: Session, question: str, answered: Callable[[str], object]) -> None:
        super().__init__(session)
        self.answered = answered
        session.say(question)

    def understood(self, line: str) -> Action:
        return lambda: self.answered(line)


def read_dice(text: str, roll: Roll) -> tuple[int, ...] | Refusal:
    faces = re.split(r"[\s,;]+", text.strip(" ,;"))
    if len(faces) != len(roll.dice) or not all(face.isdecimal() and len(face) < 10 for face in faces):
        return Refusal(
            "unknown",
            sentences(
                [
                    _n("That needs {count} whole number.", "That needs {count} whole numbers.", len(roll.dice)),
                    roll_request(roll),
                ]
            ),
        )
    for face, die in zip(map(int, faces), roll.dice, strict=True):
        if not die.low <= face <= die.high:
            return Refusal(
                "illegal",
                _(
                    "The roll for {die} runs from {low} to {high}, so not {face}.",
                    die=_(DICE[die.key]),
                    low=die.low,
                    high=die.high,
                    face=face,
                ),
            )
    return tuple(map(int, faces))
