"""Small questions: a pick from a list, yes or no, and a few words. `quit` works at each."""

import re
from abc import abstractmethod
from collections.abc import Callable, Sequence

from game.narration.blocks import Menu, Note, Option
from game.rules.state import Roll
from game.session.commands import Command, Refusal, command_in, understand
from game.session.session import Dialogue, Session
from game.text.safe import one_line
from game.text.words import counted
from game.views.rolls import DICE, roll_request

Action = Callable[[], object]
YES, NO = ("y", "yes", "1"), ("n", "no", "2", "")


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

    def understood(self, line: str) -> Action | None:
        found = understand(line, self.menu, commands=("help",))
        if isinstance(found, int):
            return self.actions[found]
        self.session.say(found.message if isinstance(found, Refusal) else "Type a number from the list, or `quit`.")
        return None


class Confirm(Question):
    words = ("yes", "no")

    def __init__(self, session: Session, question: str, action: Action, refused: str) -> None:
        super().__init__(session)
        self.action, self.refused = action, refused
        session.show(Note(f"{question} (yes or no)"))

    def understood(self, line: str) -> Action | None:
        if line.casefold() in YES:
            return self.action
        if line.casefold() in NO:
            return lambda: self.session.say(self.refused)
        self.session.say("Answer yes or no.")
        return None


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
        return Refusal("unknown", f"That needs {counted(len(roll.dice), 'whole number')}. {roll_request(roll)}")
    for face, die in zip(map(int, faces), roll.dice, strict=True):
        if not die.low <= face <= die.high:
            return Refusal("illegal", f"The roll for {DICE[die.key]} runs from {die.low} to {die.high}, so not {face}.")
    return tuple(map(int, faces))
