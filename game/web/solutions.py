"""A story's solutions as small files, which a page fetches as it needs them."""

import zlib
from array import array
from collections.abc import Callable, Iterable
from functools import partial
from hashlib import sha256
from itertools import chain, combinations

from game.coach.ledger import TOKEN, counting_captures
from game.play.game import Solutions
from game.rules.base import Rules
from game.rules.model import Route
from game.rules.stage import Stage
from game.scenario.problems import FileError
from game.scenario.story import Story
from game.solver import solution_from
from game.solver.sheets import Codes, Sheets
from game.solver.solution import Solution
from game.store.solved import key_for
from game.text.messages import _
from game.text.safe import one_line

MOST_SECRETS = 2  # with more, the coach knows either all the secret exits or none
MOST_SECRET_ROUTES = 4  # each doubles the tables, since its outcomes lead to positions of their own
STEPS = 65535  # in which a chance of capture is shipped
Index = dict[str, dict[str, str]]  # by a solution's key, and then by sheet: its file


def variants(story: Story) -> list[Rules]:
    """The story's rules, as they are to a player who has met any of its secrets."""
    keys = sorted({story.way_key(*each) for each in story.secrets})
    routes = sorted({story.way_key(*each) for each in story.secrets if isinstance(each[1], Route)})
    if len(routes) > MOST_SECRET_ROUTES:
        raise FileError(f"{one_line(story.origin)}: A page can have {MOST_SECRET_ROUTES} secret routes at most.")
    apart = keys if len(keys) <= MOST_SECRETS else routes
    met = [each for size in range(len(apart) + 1) for each in combinations(apart, size)]
    return list(dict.fromkeys(map(story.veiled, (*met, keys))))


def _routes(rules: Rules) -> list[object]:
    return [rules.numbers.routes_of(place) for place in rules.numbers.places]


def packed(story: Story, solutions: Solutions) -> tuple[Index, dict[str, bytes]]:
    """The files are named by their contents, so that sheets that are the same are shipped once."""
    index: Index = {}
    files = {}

    def add(rules: Rules, name: str, content: bytes) -> None:
        files[file := sha256(content).hexdigest()[:20]] = zlib.compress(content, 1)
        index.setdefault(key_for(rules), {})[name] = file

    for rules in variants(story):
        values, raised = (solutions(each).sheets for each in (rules, counting_captures(rules)))

        for name in values.names:
            add(rules, name, values[name].packed())
            chances = ((high - low) / TOKEN for low, high in zip(values[name].values, raised[name].values, strict=True))
            add(
                counting_captures(rules),
                name,
                array("H", [round(STEPS * min(max(each, 0), 1)) for each in chances]).tobytes(),
            )
    return index, files


class Published:
    def __init__(self, story: Story, index: Index, fetch: Callable[[str], bytes]) -> None:
        self.story, self.index, self._fetch, self._solutions = story, index, fetch, dict[str, Solution]()

    def _file(self, rules: Rules, name: str) -> bytes:
        try:
            return zlib.decompress(self._fetch(self.index[key_for(rules)][name]))
        except zlib.error:
            raise FileError(_("Part of the game could not be fetched. Check your connection, and try again.")) from None

    def _raised(self, rules: Rules, name: str) -> bytes:
        sheet, chances = self(rules).sheets[name], array("H", self._file(counting_captures(rules), name))
        values = array(
            "d", [value + TOKEN * chance / STEPS for value, chance in zip(sheet.values, chances, strict=True)]
        )
        return sheet._replace(values=memoryview(values)).packed()

    def __call__(self, rules: Rules) -> Solution:
        if (key := key_for(rules)) not in self._solutions:
            is_counting = rules.numbers.scores["caught"] > 0
            published = variants(self.story)
            same = (each for each in published if key_for(counting_captures(each) if is_counting else each) == key)
            base = next(chain(same, (each for each in published if _routes(each) == _routes(rules))))
            sheets = Sheets(partial(self._raised if is_counting else self._file, base))
            self._solutions[key] = solution_from(counting_captures(base) if is_counting else base, sheets)
        return self._solutions[key]

    def wanted(self, rules: Iterable[Rules], stage: Stage) -> list[str]:
        """The files that the next few moves may need."""
        numbers = self.story.numbers
        if not self.story.rules.uses("places"):
            return []
        codes, onward = Codes(numbers), numbers.leads_to(stage.place)
        names = [codes.sheet(numbers.hub_of(place)[0]) for place in (stage.place, *onward)]
        names += [codes.sheet(place, trail) for place in onward for trail in range(len(numbers.places[place].trails))]
        return [file for each in rules for name in names if (file := self.index.get(key_for(each), {}).get(name))]
