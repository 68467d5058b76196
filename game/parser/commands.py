"""The commands, by the words that can be typed for them. The English ones work in every language."""

from collections.abc import Collection, Iterable, Sequence
from itertools import chain
from typing import Literal, NamedTuple

from game.parser.words import bare
from game.text.messages import N_, _p

COMMANDS = {
    "look": N_("describe the place and the choices again"),
    "status": N_("the gap, progress, stamina, items and marks"),
    "inventory": N_("what you hold, and what each thing does (or `i`)"),
    "examine": N_("anything that is named: `x wolves`, `x 2`, `x habits`"),
    "talk": N_("to someone: `talk to widow`"),
    "map": N_("where you are, and what lies ahead"),
    "choices": N_("every legal move, with pushes and drops"),
    "hint": N_("a nudge; ask again for every choice's exact value"),
    "why": N_("what the coach makes of one choice: `why 2`"),
    "worth": N_("what gap, stamina and each prize are worth just here"),
    "undo": N_("take back a decision, or several: `undo 3`"),
    "dice": N_("show all the sums, or fold them away again"),
    "save": N_("keep this moment under a name: `save ford`"),
    "restore": N_("go back to a save: `restore ford`"),
    "restart": N_("begin again, with the same dice"),
    "chapter": N_("the story so far, or play one again: `chapter 2`"),
    "review": N_("a finished chapter or chase: `review 1`"),
    "transcript": N_("write the story to a file: `transcript run.md`"),
    "reload": N_("for authors: pick up the edited file"),
    "rules": N_("how this chase works"),
    "about": N_("who wrote the story"),
    "help": N_("this list"),
    "quit": N_("stop; the chase is saved"),
}
# What players of other games try. Each gets a short answer, unless a choice can be meant.
VERBS = {
    "say": "ask speak tell say shout greet hello",
    "wait": "wait z rest sleep sit stop",
    "fight": "fight attack kill hit kick punch stab",
    "inspect": "inspect read search study check describe watch",
    "idle": "smell sniff touch taste eat drink pray sing think wear burn howl scream",
    "xyzzy": "xyzzy plugh",
    "compass": "compass north south east west northeast northwest southeast southwest up down n s e w u d ne nw se sw",
    "listen": "listen hear",
    "score": "score",
    "again": "again g",
    "back": "back",
}
_SAME_AS = {"say": "talk", "inspect": "examine"}
TYPED = {name: name for name in COMMANDS} | VERBS | {
    "look": "look l exits", "inventory": "inventory i inv", "examine": "examine x", "quit": "quit q exit",
    "restore": "restore load", "hint": "hint hints", "about": "about credits info", "chapter": "chapter recap",
}  # fmt: skip


class Command(NamedTuple):
    name: str
    argument: str = ""


class Refusal(NamedTuple):
    kind: Literal["unknown", "ambiguous", "illegal", "unsure"]
    message: str


def typed_as(name: str) -> str:
    """The usual word for a command, in the language that is being spoken."""
    return (_p("command", TYPED[name]).split() or [name])[0] if name in TYPED else name


def _named(word: str, names: Iterable[str]) -> str | None:
    names = list(names)
    own = (
        name
        for name in names
        if name in TYPED and bare(word) in map(bare, _p("command", TYPED[name]).casefold().split())
    )
    return next(chain(own, (name for name in names if word in TYPED.get(name, name).split())), None)


def command_in(text: str, commands: Collection[str] = tuple(COMMANDS)) -> Command | None:
    first, _space, argument = " ".join(text.split()).partition(" ")
    word = "help" if first == "?" else first.casefold().rstrip(".!?")
    if argument and word in ("i", "exit", "exits"):  # as in "I swim"
        return None
    return Command(name, argument) if (name := _named(word, commands)) else None


def verb_in(words: Sequence[str]) -> Command | None:
    """A verb that the game has only a stock answer for."""
    words = [word for word in words if word not in ("go", "please") and (word != "i" or len(words) == 1)] or words
    name = _named(words[0], VERBS) if words else None
    if name is None or (len(words) > 1 and (name == "compass" or len(words[0]) == 1)):
        return None
    return Command(_SAME_AS.get(name, name), " ".join(words[1:]))


def question_in(words: Sequence[str]) -> Command | None:
    """One that a command answers."""
    if words[0] == "where":
        return Command("look" if words[-1] == "i" else "map")
    if words[0] == "how" and not {"far", "close", "stamina", "gap"}.isdisjoint(words):
        return Command("status")
    if words[0] not in ("what", "whats", "who"):
        return None
    if len(words) > 2 and words[1] in ("is", "are", "s"):
        return Command("examine", " ".join(words[2:]))
    return Command("inventory") if words[-1] in ("have", "carrying", "holding") else None
