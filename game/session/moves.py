"""Typed words to a move: one of the menu's options, with any push or drop."""

import re
from collections.abc import Collection
from functools import cached_property
from itertools import dropwhile

from game.narration.blocks import Menu
from game.narration.cast import Cast
from game.rules.choice import KEEP, Choice
from game.rules.previews import Distance
from game.rules.state import Decision, State
from game.session.commands import (
    COMMANDS,
    VERBS,
    Bag,
    Command,
    Refusal,
    bag_of,
    bags_of,
    command_in,
    holders,
    understand,
)
from game.session.words import (
    ASKING,
    DROPPING,
    FILLER,
    KEEPING,
    MOTION,
    NEGATIONS,
    PUSHING,
    WEAK,
    bare,
    plainer,
    words_of,
)
from game.text.safe import quoted
from game.text.words import capital, listing

ON_ROUTES = ("route", "reply")
SHEDDING = (
    r"\b(take|push|kick|shove|tip|cast|throw|put|lay) (off|out|down|away) (the |my )?(?P<item>\w+)",
    r"\b(take|push|kick|shove|tip|cast|throw|put|lay) (the |my )?(?P<item>\w+) (off|out|down|away|overboard)\b",
    r"\bkeep (the |my )?\w+,? (and |but )?drop (the |my )?(?P<item>\w+)",
)
WITH_DROPS = ("route", "open", "drop", "hunter_drop")


class Parser:
    """Reads answers to one decision, and remembers what it last asked about."""

    def __init__(self, cast: Cast, state: State, decision: Decision, menu: Menu) -> None:
        self.cast, self.numbers, self.state, self.decision, self.menu = cast, cast.story.numbers, state, decision, menu
        self._bags = bags_of(menu)
        self._held = self.numbers.items_of(decision.side, state.stage.held)
        self._items = [
            bag_of(cast.item(name).bare, " ".join(cast.names_of(name)), _prose(cast, name)) for name in self._held
        ]
        self._droppable = list(dict.fromkeys(choice.item for choice in decision.choices if choice.item is not None))
        self._trick: Choice | None = None  # whose route was not clear
        self._route: list[str] | None = None  # whose item was not clear
        self._offered: Choice | None = None

    def read(self, text: str, commands: Collection[str] = tuple(COMMANDS)) -> Command | Choice | Refusal:
        text = self._plainer(text)
        words, trick, route, offered = words_of(text), self._trick, self._route, self._offered
        self._trick = self._route = self._offered = None
        if offered and words in (["yes"], ["y"]):
            return offered
        if route is not None and words and self._named(words)[1] == len([w for w in words if w not in FILLER]) > 0:
            return self._with_drop(route, words)
        found = understand(text, self.menu, commands)
        if isinstance(found, Refusal) and found.kind == "ambiguous" and words[0] not in self._names:
            # In `carry tibor`, the name may be in every choice's prose, or in none.
            without = understand(" ".join(word for word in words if word not in self._names), self.menu, ())
            found = without if isinstance(without, int) else found
        # In `keep the shield`, the shield is no choice.
        if isinstance(found, int) and KEEP in self.decision.choices and not KEEPING.isdisjoint(words):
            is_plain = DROPPING.isdisjoint(words) and not KEEPING & self._bags[found].shown
            found = [each.choice for each in self.menu.options].index(KEEP) if is_plain else found
        is_whole = isinstance(found, int) and words_of(self.menu.options[found].label) == words
        if not is_whole and not (
            isinstance(found, Command) and (command_in(text, commands) or words[0] in VERBS or words[0] in ASKING)
        ):
            tricked = self._tricked(text, words, found)
            if tricked is not None:
                return tricked
        if isinstance(found, Refusal) and found.kind == "unknown" and (reason := self._not_now(words)):
            return Refusal("illegal", reason)
        return found if isinstance(found, Command) else self._made(found, trick)

    def _plainer(self, text: str) -> str:
        if any(words_of(text) == words_of(option.label) for option in self.menu.options):
            return text
        text = plainer(text)
        called, comma, rest = text.partition(",")
        if comma and rest.strip() and self._names.issuperset(words_of(called)):
            text = rest
        for found in (re.search(pattern, text, re.IGNORECASE) for pattern in SHEDDING):
            if found and self._named(words_of(found["item"]))[1]:
                return f"{text[: found.start()]}drop {found['item']}{text[found.end() :]}"
        return text

    def _tricked(self, text: str, words: list[str], found: Command | int | Refusal) -> Choice | Refusal | None:
        push, drop = self._find("push", PUSHING, words), self._find("drop", DROPPING, words)
        if push is None and drop is None:
            return None
        labels = frozenset[str]().union(*(bag.shown for bag in self._bags))
        if text.rstrip().endswith("?") or words[0] in ASKING or any(w in NEGATIONS and w not in labels for w in words):
            return Refusal("unsure", "Nothing was done. Say just what to do: `2`, `2 push` or `2 drop` and an item.")
        if push is not None and drop is not None and self.decision.topic == "route":
            return Refusal("illegal", "One trick a turn: push or drop, not both.")
        if drop is not None:
            return self._with_drop(words[:drop], words[drop + 1 :])
        return self._with_push(
            [word for index, word in enumerate(words) if index != push and word not in PUSHING | {"spend", "hard"}]
        )

    def _find(self, trick: str, others: frozenset[str], words: list[str]) -> int | None:
        """Where a trick's word stands. Its start will do beside a route, if it is the start of nothing else."""
        topic, has_number = self.decision.topic, any(map(str.isdigit, words))
        for index, word in enumerate(words):
            named = bool(holders(word, self._bags, loosely=word not in others))
            names_item = trick == "drop" and self._named(words[index + 1 :])[1] > 0
            # "Push through the reeds" is a label's own word, but `2 push` is a push whatever the labels say.
            is_labels = (
                named and not has_number and not names_item and words.count(word) == 1 and index == 0 < len(words) - 1
            )
            if (
                word == trick
                and not (is_labels and self._has_all(words))
                and (topic in (*ON_ROUTES, *WITH_DROPS) or not named)
            ):
                return index
            if word in others and not named and topic != "exit" and (trick == "push" or names_item):
                return index
            if topic in ON_ROUTES and trick.startswith(word) and (has_number or not named) and len(words) > 1:
                return index
        return None

    def _has_all(self, words: list[str]) -> bool:
        return any(bag.shown.issuperset(set(words) - FILLER) for bag in self._bags)

    def _made(self, found: int | Refusal, trick: Choice | None) -> Choice | Refusal:
        if (index := found if isinstance(found, int) else found.meant) is None:
            assert isinstance(found, Refusal)
            return found
        choice = self.menu.options[index].choice
        assert choice is not None
        choice = choice if trick is None else choice._replace(push=trick.push, item=trick.item)
        self._offered = None if isinstance(found, int) else choice
        return choice if isinstance(found, int) else found

    def _by_route(self, words: list[str], trick: Choice) -> Choice | Refusal:
        found = understand(" ".join(words), self.menu, ()) if set(words) - FILLER else None
        assert not isinstance(found, Command)
        if found is None or (isinstance(found, Refusal) and set(words) <= WEAK | MOTION):
            found = Refusal("ambiguous", "By which route?")
        if isinstance(found, int) or found.kind != "ambiguous":
            return self._made(found, trick)
        self._trick = trick
        doing = "push" if trick.item is None else f"drop {self.cast.item(trick.item).name}"
        return found._replace(message=f"{found.message} You will {doing} as you go.")

    def _with_push(self, rest: list[str]) -> Choice | Refusal:
        pushes = [choice for choice in self.decision.choices if choice.push]
        if not pushes and self.decision.topic == "exit" and not any(map(str.isdigit, rest)):
            found = understand(" ".join(rest), self.menu, ())
            if isinstance(found, int):  # as in `push the door`
                return self._made(found, None)
        if not pushes:
            spent = self.decision.topic in ON_ROUTES
            return Refusal("illegal", "You have no stamina to push with." if spent else "Only a route can be pushed.")
        if len(pushes) == 1 and all(word in (*WEAK, "1", "2") or holders(word, self._bags) for word in rest):
            return pushes[0]
        return self._by_route(rest, pushes[0])

    def _with_drop(self, before: list[str], after: list[str]) -> Choice | Refusal:
        if not self._held:
            return Refusal("illegal", "You have nothing to drop.")
        if self.decision.topic not in WITH_DROPS:
            return Refusal("illegal", "Nothing can be dropped just now.")
        after = [word for word in after if word not in FILLER - {"and", "then"} or word in self._item_words]
        items, named = self._named(after)
        # In `throw lantern at wolves`, the wolves are no route.
        rest = [
            word
            for word in before + after[named:]
            if word not in FILLER and (word.isdigit() or word not in self._names | {"behind", "away", "them"})
        ]
        if not named and (
            unknown := [w for w in after if w in rest and not (w.isdigit() or w in WEAK or holders(w, self._bags))]
        ):
            return Refusal("unknown", f"You hold nothing called {quoted(unknown[0])}. Type `inventory` to see.")
        if set(rest) - WEAK - MOTION and self.decision.topic != "route":
            # With no route to name, words left over (`drop nothing`) must not be ignored.
            found = understand(" ".join(before + after), self.menu, ())
            assert not isinstance(found, Command)
            return self._made(found, None)
        if len(items) > 1:
            self._route = rest
            return Refusal("ambiguous", f"Drop {listing((self.cast.item(name).name for name in items), 'or')}?")
        if not items or items[0] not in self._droppable:
            return Refusal("illegal", self._cannot_drop(items[0] if items else self._held[0]))
        drop = Choice("drop", item=items[0])
        return self._by_route(rest, drop) if self.decision.topic == "route" else drop

    @cached_property
    def _names(self) -> set[str]:
        """Of the creatures that are present."""
        names = (each for name in self.state.stage.present for each in self.cast.names_of(name))
        return {word for name in names for word in words_of(name)}

    @cached_property
    def _item_words(self) -> set[str]:
        return {word for name in self._held for word in words_of(name)} - {"the"}

    def _named(self, words: list[str]) -> tuple[list[str], int]:
        """The items that the first words could mean, and how many words that took."""
        words = list(dropwhile(lambda word: word in FILLER - self._item_words, words))
        for size in range(len(words), 0, -1):
            start = words[:size]
            if found := [
                n for n, bag in enumerate(self._items) if all(holders(w, [bag]) or _begins(w, bag) for w in start)
            ]:
                names = [self._held[index] for index in found]
                exact = [name for name in names if start in map(words_of, self.cast.names_of(name))]
                whole = [
                    self._held[n] for n in found if (self._items[n].shown | self._items[n].others).issuperset(start)
                ]
                closest = exact or whole or names
                return [name for name in closest if name in self._droppable or exact] or closest, size
        return self._droppable, 0

    def _cannot_drop(self, name: str) -> str:
        noun = self.cast.item(name)
        if self.numbers.items[name].droppable:
            return f"Dropping {noun.name} would do nothing for you."
        return f"{capital(noun.name)} cannot be dropped."

    def _not_now(self, words: list[str]) -> str | None:
        """Why a real move of the game is not on offer."""
        if "hide" in words and isinstance(self.cast.story.rules.standing(self.state), Distance):
            return "Hiding takes cover and a break: a natural 20 for the quarry, or a natural 1 for the hunter."
        if "cut" in words or "follow" in words:
            if self.decision.side == "quarry":
                return "Only the hunter follows or cuts."
            return "There is no other way round in this chase." if self.decision.topic == "reply" else None
        return None


def _prose(cast: Cast, item: str) -> str:
    return " ".join(line.words for line in cast.file.item(item).description)


def _begins(word: str, bag: Bag) -> bool:
    """After `drop`, even one letter can only be the start of an item."""
    return (
        not word.isdigit() and word not in WEAK and any(bare(each).startswith(word) for each in bag.shown | bag.others)
    )
