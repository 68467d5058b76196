"""Typed words to a move: one of the menu's options, with any push or drop."""

from game.rules import Routes, Rules
from game.rules.state import Choice, Decision, State
from game.scenario.text import listing, quoted
from game.story.blocks import Menu, Option
from game.story.cast import Cast
from game.story.commands import FILLER, Command, Refusal, command_in, matching, option_bags, parse, words_of
from game.story.grammar import capital

DROPPING = ("route", "open", "drop", "hunter_drop")


class Parser:
    """Reads answers to one decision."""

    def __init__(self, rules: Rules, cast: Cast, state: State, decision: Decision, menu: Menu) -> None:
        self.rules, self.cast, self.state, self.decision, self.menu = rules, cast, state, decision, menu
        self._bags = option_bags(menu.options)
        self._asked_about: Choice | None = None  # a trick whose route was not clear

    def read(self, text: str) -> Command | Choice | Refusal:
        words, trick, self._asked_about = words_of(text), self._asked_about, None
        whole = command_in(text) or any(words_of(option.label) == words for option in self.menu.options)
        push, drop = (None if whole else self._find(each, words) for each in ("push", "drop"))
        if push is not None and drop is not None and self.state.phase == "route":
            return Refusal("illegal", "One trick a turn: push or drop, not both.")
        if drop is not None:
            return self._with_drop(words[:drop], words[drop + 1 :])
        if push is not None:
            return self._with_push(words[:push] + words[push + 1 :])
        found = parse(text, self.menu)
        if isinstance(found, Refusal) and (reason := self._not_now(words)):
            return Refusal("illegal", reason)
        return _made(found, trick) if isinstance(found, Option) else found

    def _find(self, trick: str, words: list[str]) -> int | None:
        """Where a trick's word stands. Its start will do, if it is the start of nothing else."""
        on_route = self.state.phase in ("route", "reply")
        for index, word in enumerate(words):
            named = bool(matching([word], self._bags))
            if word == trick and (on_route or not named or self.state.phase in DROPPING):
                return index
            if on_route and trick.startswith(word) and not named:
                return index
        return None

    def _by_route(self, words: list[str], trick: Choice) -> Choice | Refusal:
        found = (
            parse(" ".join(words), self.menu, ()) if set(words) - FILLER else Refusal("ambiguous", "By which route?")
        )
        assert not isinstance(found, Command)
        if isinstance(found, Option):
            return _made(found, trick)
        if found.kind != "ambiguous":
            return found
        self._asked_about = trick
        doing = "push" if trick.item is None else f"drop {self.cast.item(trick.item).name}"
        return found._replace(message=f"{found.message} You will {doing} as you go.")

    def _with_push(self, rest: list[str]) -> Choice | Refusal:
        pushes = [choice for choice in self.decision.choices if choice.push]
        if not pushes:
            spent = self.state.phase in ("route", "reply")
            return Refusal("illegal", "You have no stamina to push with." if spent else "Only a route can be pushed.")
        if len(pushes) == 1 and set(rest) - FILLER <= set().union(*self._bags):
            return pushes[0]
        return self._by_route(rest, pushes[0])

    def _with_drop(self, before: list[str], after: list[str]) -> Choice | Refusal:
        held = self.rules.scenario.items_of(self.decision.side, self.state.stage.held)
        droppable = list(dict.fromkeys(choice.item for choice in self.decision.choices if choice.item is not None))
        if not held:
            return Refusal("illegal", "You have nothing to drop.")
        if self.state.phase not in DROPPING:
            return Refusal("illegal", "Nothing can be dropped just now.")
        after = [word for word in after if word not in FILLER - {"and", "then"}]
        items, named = self._items(after, held, droppable)
        rest = [word for word in before + after[named:] if word not in FILLER]
        if not named and (unknown := [word for word in after if word in rest and not matching([word], self._bags)]):
            return Refusal("unknown", f"You hold nothing called {quoted(unknown[0])}. Type `inventory` to see.")
        if rest and self.state.phase != "route":
            # With no route to name, words left over (`drop nothing`, `don't drop`) must not be ignored.
            found = parse(" ".join(before + after), self.menu, ())
            assert not isinstance(found, Command)
            return _made(found, None) if isinstance(found, Option) else found
        if len(items) > 1:
            return Refusal("ambiguous", f"Drop {listing((self.cast.item(name).name for name in items), 'or')}?")
        if not items or items[0] not in droppable:
            return Refusal("illegal", self._cannot_drop(items[0] if items else held[0]))
        drop = Choice("drop", item=items[0])
        return self._by_route(rest, drop) if self.state.phase == "route" else drop

    def _items(self, words: list[str], held: list[str], droppable: list[str]) -> tuple[list[str], int]:
        """The items that the first words could mean, and how many words that took."""
        names = [(words_of(name), words_of(self.cast.item(name).bare)) for name in held]
        for size in range(len(words), 0, -1):
            if found := matching(words[:size], [{*key, *name} for key, name in names]):
                exact = [index for index in found if words[:size] in names[index]]
                usable = [index for index in found if held[index] in droppable]
                return [held[index] for index in exact or usable or found], size
        return droppable, 0

    def _cannot_drop(self, name: str) -> str:
        noun = self.cast.item(name)
        if self.rules.scenario.items[name].droppable:
            return f"Dropping {noun.name} would do nothing for you."
        return f"{capital(noun.name)} cannot be dropped."

    def _not_now(self, words: list[str]) -> str | None:
        """Why a real move of the game is not on offer."""
        words = [word for word in words if not matching([word], self._bags)]
        if "hide" in words and isinstance(self.rules, Routes):
            return "Hiding takes cover and a break: a natural 20 for the quarry, or a natural 1 for the hunter."
        if "cut" in words or "follow" in words:
            if self.decision.side == "quarry":
                return "Only the hunter follows or cuts."
            return "There is no other way round in this chase." if self.state.phase == "reply" else None
        return None


def _made(option: Option, trick: Choice | None) -> Choice:
    assert option.choice is not None
    return option.choice if trick is None else option.choice._replace(push=trick.push, item=trick.item)
