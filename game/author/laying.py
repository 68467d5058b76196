"""The solver as level designer: dealing trails for a place, and keeping those that are worth playing."""

from collections.abc import Collection, Mapping, Sequence
from itertools import chain, product
from random import Random
from statistics import median
from typing import NamedTuple

from game.narration.cast import Cast
from game.rules.condition import within
from game.rules.model import FACES, Route, Trail
from game.rules.reach import TooManyPositionsError
from game.rules.routes import Routes
from game.rules.stage import LANES
from game.scenario.story import Story
from game.solver import forecast, solve
from game.solver.solution import Progress
from game.text.safe import one_line, quoted, toml_key
from game.text.words import counted, suggestion

MOST_TRIES = 300  # at dealing one trail
ROUNDS = 2  # of improving on the best
ALIKE = 0.5  # two kept trails share fewer of their landmarks' positions, and of their faces, than this
Spot = tuple[int, int]  # a stretch and a lane


class LayError(ValueError):
    pass


class Pin(NamedTuple):
    stretch: int | None = None
    lane: int | None = None


class Brief(NamedTuple):
    """What the author asks for. A landmark goes by the first of its faces."""

    place: str
    keep: int = 8
    candidates: int = 100
    target: float | None = None
    pins: Mapping[int, Pin] = {}
    orders: Sequence[tuple[int, int]] = ()  # the first comes before the second
    without: Collection[int] = ()


class Laid(NamedTuple):
    trail: Trail
    value: float
    by_plan: float
    slack: float
    at_limit: float
    useless: int  # routes that are on offer and never best

    def merit(self, target: float) -> float:
        spots = len(self.trail.faces) * len(LANES)
        flaws = 2 * self.slack + self.at_limit + 0.4 * self.useless / spots + 1.5 * abs(self.value - target)
        return min(self.by_plan, 0.45) - flaws


def landmarks_of(story: Story, place: str) -> dict[int, list[int]]:
    """The faces of each, by its first. Rows that share a face are one landmark, in its several states."""
    groups: list[set[int]] = []
    for row in story.numbers.places[place].rows:
        faces = set(range(row.on[0], row.on[1] + 1))
        groups = [
            *(each for each in groups if not each & faces),
            faces.union(*(each for each in groups if each & faces)),
        ]
    return {min(each): sorted(each) for each in groups}


def landmark_named(story: Story, place: str, name: str) -> int:
    rows, cast = story.file.places[place].routes, Cast(story, None)
    names = {each.casefold(): row.on[0] for row in rows for each in (cast.obstacle(row).bare, row.obstacle) if each}
    face = int(name) if name.isdecimal() and len(name) < 3 else names.get(name.strip().casefold())
    if first := next((first for first, faces in landmarks_of(story, place).items() if face in faces), None):
        return first
    raise LayError(f"{quoted(place)} has no landmark called {quoted(name)}.{suggestion(name, names)}")


class Dealer:
    def __init__(self, story: Story, brief: Brief, rng: Random) -> None:
        self.brief, self.rng, self.place = brief, rng, story.numbers.places[brief.place]
        self.length, self.common = self.place.length or 0, story.numbers.settings[self.place.setting or ""]
        landmarks = landmarks_of(story, brief.place)
        self.plain = [face for face in FACES if not any(face in each for each in landmarks.values())]
        self.landmarks = {first: faces for first, faces in landmarks.items() if first not in brief.without}
        self.first = {face: first for first, faces in landmarks.items() for face in faces}

    def _routes(self, face: int, stretch: int) -> list[Route]:
        rows = (row for row in self.place.rows if within(face, row.on) and within(stretch, row.at))
        return [row.route for row in rows] or ([] if face in self.first else [self.common[face - 1]])

    def spots(self, trail: Trail) -> dict[int, Spot]:
        cells = ((at, lane, face) for at, faces in enumerate(trail.faces) for lane, face in enumerate(faces))
        return {self.first[face]: (at, lane) for at, lane, face in cells if face in self.first}

    def fits(self, trail: Trail) -> bool:
        spots, brief = self.spots(trail), self.brief
        for stretch, faces in enumerate(trail.faces):
            routes = [self._routes(face, stretch) for face in faces]
            shut = [any(route.blocked for route in each) for each in routes]
            if not all(routes) or len({each[0].kind for each in routes}) < len(LANES) or (shut[1] and sum(shut) > 1):
                return False
        for first, pin in brief.pins.items():
            if first not in spots or any(asked not in (None, at) for asked, at in zip(pin, spots[first], strict=True)):
                return False
        return all(a in spots and b in spots and spots[a][0] < spots[b][0] for a, b in brief.orders)

    def _dealt(self) -> Trail:
        rng, brief = self.rng, self.brief
        faces = [[0] * len(LANES) for _ in range(self.length)]
        wanted = list(dict.fromkeys([*brief.pins, *chain.from_iterable(brief.orders)]))
        others = rng.sample(spare := [each for each in self.landmarks if each not in wanted], len(spare))
        for first in [*wanted, *others][: max(len(wanted), self.length * len(LANES) // 2)]:
            pin, face = brief.pins.get(first, Pin()), rng.choice(self.landmarks[first])
            free = [
                (at, lane)
                for at, lane in product(range(self.length), range(len(LANES)))
                if not faces[at][lane]
                and pin.stretch in (None, at)
                and pin.lane in (None, lane)
                and self._routes(face, at)
            ]
            for at, lane in rng.sample(free, min(len(free), 1)):
                faces[at][lane] = face
        for at, stretch in enumerate(faces):
            for lane in (lane for lane, face in enumerate(stretch) if not face):
                kinds = {route.kind for face in stretch if face for route in self._routes(face, at)[:1]}
                stretch[lane] = rng.choice([f for f in self.plain if self.common[f - 1].kind not in kinds] or FACES)
        return Trail(tuple(map(tuple, faces)), tuple(tuple(rng.choices(range(1, 7), k=len(LANES))) for _ in faces))

    def _changed(self, trail: Trail) -> Trail:
        rng, (faces, swings) = self.rng, ([list(each) for each in part] for part in trail)
        for _ in range(rng.randint(1, 3)):
            (a, b), (c, d) = ((rng.randrange(self.length), rng.randrange(len(LANES))) for _ in range(2))
            if (how := rng.random()) < 0.3:
                faces[a][b], faces[c][d] = faces[c][d], faces[a][b]
            elif how < 0.65 and faces[a][b] in self.plain:
                faces[a][b] = rng.choice(self.plain)
            else:
                swings[a][b] = rng.randint(1, 6)
        return Trail(tuple(map(tuple, faces)), tuple(map(tuple, swings)))

    def deal(self, like: Trail | None = None) -> Trail:
        tries = (self._changed(like) if like else self._dealt() for _ in range(MOST_TRIES))
        if trail := next(filter(self.fits, tries), like):
            return trail
        raise LayError(
            "No trail fits. Each stretch needs three kinds of route, and each landmark comes once. "
            "Ease the pins, or leave the setting more faces of different kinds."
        )

    def unlike(self, ranked: list[Laid], count: int) -> list[Laid]:
        """The best that differ enough from those before them, and then the best of the rest."""

        def likeness(one: Trail, another: Trail) -> float:
            ours, theirs = (self.spots(each).items() - self.brief.pins.items() for each in (one, another))
            same = [a == b for a, b in zip(chain(*one.faces), chain(*another.faces), strict=True)]
            return max(len(ours & theirs) / (len(ours) + 1), sum(same) / len(same))

        kept: list[Laid] = []
        for most in (ALIKE, 0.75, 1):
            for each in ranked:
                if len(kept) < count and all(likeness(each.trail, other.trail) < most for other in kept):
                    kept.append(each)
        return kept


def measured(story: Story, place: str, trails: Sequence[Trail]) -> list[Laid]:
    """Each as it plays among these. Raises LayError."""
    numbers = story.numbers
    rules = Routes(
        numbers._replace(places={**numbers.places, place: numbers.places[place]._replace(trails=tuple(trails))})
    )
    try:
        counts = forecast(solve(rules), study=True, only=place).counts
    except TooManyPositionsError:
        raise LayError("With these trails the chase has too many positions. Try fewer `--candidates`.") from None

    def laid(at: int, trail: Trail) -> Laid:
        drawn, turns = counts["drawn", place, at], counts["trail turns", place, at]
        if not turns:
            raise LayError(f"Perfect play never comes to {quoted(place)}. Lay it with `--start`.")
        spots = [(place, at, *each) for each in product(range(len(trail.faces)), range(len(LANES)))]
        useless = sum(counts["best in lane", *each] < 0.02 * counts["dealt in lane", *each] for each in spots)
        shares = (counts[what, place, at] / turns for what in ("by plan", "slack", "at limit"))
        return Laid(trail, counts["value", place, at] / drawn, *shares, useless)  # type: ignore[call-arg,arg-type]

    return [laid(at, trail) for at, trail in enumerate(trails)]


def lay(story: Story, brief: Brief, seed: int, progress: Progress) -> list[Laid]:
    """Raises LayError."""
    place = story.numbers.places[brief.place]
    if not (place.has_routes and place.length):
        raise LayError(f"{quoted(brief.place)} can have no trails: it needs a `length` of 1 or more, and routes.")
    dealer = Dealer(story, brief, Random(seed))
    progress(0, ROUNDS + 2)
    found = measured(story, brief.place, list(dict.fromkeys(dealer.deal() for _ in range(brief.candidates))))
    target = median(each.value for each in found) if brief.target is None else brief.target

    def best() -> list[Laid]:
        return dealer.unlike(sorted(found, key=lambda each: -each.merit(target)), brief.keep)

    for done in range(ROUNDS):
        progress(done + 1, ROUNDS + 2)
        parents = [each.trail for each in best()]
        children = (dealer.deal(parents[at % len(parents)]) for at in range(brief.candidates // 2))
        found = measured(story, brief.place, list(dict.fromkeys([*parents, *children])))
    progress(ROUNDS + 1, ROUNDS + 2)
    return measured(story, brief.place, [each.trail for each in best()])


def as_toml(story: Story, place: str, laid: Sequence[Laid]) -> str:
    """Each trail, under a comment with its measures and its picture."""
    cast, tables, told = Cast(story, None), story.numbers.places[place], []

    def name(face: int, stretch: int) -> str:
        row = next((row for row in tables.rows if within(face, row.on) and within(stretch, row.at)), None)
        route = row.route if row else story.numbers.settings[tables.setting or ""][face - 1]
        words = one_line(cast.obstacle(cast.row(place, route)).bare)[:18]
        return (words.upper() if row else words).ljust(18)

    for each in laid:
        faces, swings = ([list(stretch) for stretch in part] for part in each.trail)
        told += [
            f"# value {each.value:.3f}; a plan matters in {each.by_plan:.0%} of turns; {each.slack:.0%} are slack; "
            f"{counted(each.useless, 'route')} seldom best",
            *(
                f"#   {LANES[lane]:<8}{'  '.join(name(s[lane], at) for at, s in enumerate(faces))}".rstrip()
                for lane in range(len(LANES))
            ),
            f"[[places.{toml_key(place)}.trails]]\nroutes = {faces}\nswings = {swings}\n",
        ]
    return "\n".join(told)
