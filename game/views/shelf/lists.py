"""The stories and the saves, as lists to choose from."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from game.narration.cast import THE_SIDE
from game.scenario.languages import nearest_tag, with_words
from game.scenario.load import compiled_of, source_of
from game.scenario.problems import ScenarioError
from game.scenario.story import identity_of
from game.screen.blocks import Block, Diagram, Note, Option
from game.store.folder import Listed
from game.store.record import Known, Record
from game.store.shelf import origins
from game.text.figures import points
from game.text.messages import N_, _, _n, all_of, aside, labelled, series, spoken
from game.text.safe import one_line

CHALLENGES = {"gentle": N_("gentle"), "fair": N_("fair"), "hard": N_("hard")}
KINDS_OF_STORY = {
    "trails": N_("on trails"),
    "dealt": N_("dice dealt each turn"),
    "quick": N_("quick rules"),
    "save": N_("save rules"),
}


class Shelved(NamedTuple):
    name: str
    title: str
    rules: str
    play_as: str
    blurb: str
    minutes: int | None
    challenge: str | None
    endings: list[str]
    endings_found: list[str]
    chapters: int
    added: bool
    challenges_left: int
    kind: str  # a key of KINDS_OF_STORY
    languages: list[str]

    def option(self) -> Option:
        facts = [
            _("{count} min", count=self.minutes) if self.minutes else "",
            _n("{count} chapter", "{count} chapters", self.chapters) * (self.chapters > 1),
            _(CHALLENGES[self.challenge]) if self.challenge else "",
            _("you hunt") if self.play_as == "hunter" else _("you run"),
            _(KINDS_OF_STORY[self.kind]),
        ]
        endings = len(self.endings) - len(self.endings_found)
        left = [_n("{count} ending", "{count} endings", endings)] * bool(endings)
        left += [_n("{count} challenge", "{count} challenges", self.challenges_left)] * bool(self.challenges_left)
        found = _(
            "Endings found, {n} of {all}: {endings}. Left to find: {left}.",
            n=len(self.endings_found),
            all=len(self.endings),
            endings=all_of(self.endings_found),
            left=all_of(left) or _("nothing"),
        )
        label = labelled(aside(self.title, self.name), series(facts))
        return Option(label, details=[*filter(None, [self.blurb]), *[found] * bool(self.endings_found)])


def _shelved(name: str, origin: str, record: Record) -> Shelved:
    """From the compiled data alone, which is quicker than making a story of it."""
    compiled = compiled_of(source_of(origin), origin)
    data, title = compiled.file, one_line(compiled.file["title"])
    known = Known(identity_of(origin, data), origin, title)
    languages = [data.get("language", "en"), *(tag for tag, each in compiled.catalogues.items() if each["story"])]
    if (tag := nearest_tag(spoken().tag, languages[1:])) is not None:
        data = with_words(data, compiled.catalogues[tag]["story"])
    tables = data.get("destinations", {}) | data.get("endings", {})
    endings = {key: one_line(table.get("name", key.replace("_", " "))) for key, table in tables.items()}
    rules, found = data.get("rules", "routes"), record.endings_found(known)
    has_trails = any(place.get("trails") for place in data.get("places", {}).values())
    return Shelved(
        name,
        one_line(data["title"]),
        rules,
        data.get("play_as", "quarry"),
        data.get("blurb", ""),
        data.get("minutes"),
        data.get("challenge"),
        list(endings.values()),
        [shown for key, shown in endings.items() if key in found],
        len({table["name"] for table in data.get("chapters", {}).values() if table.get("name")}) or 1,
        origin != name,
        len(data.get("challenges", {}).keys() - record.found_in(known).challenges),
        rules if rules in KINDS_OF_STORY else "trails" if has_trails else "dealt",
        list(dict.fromkeys(languages)),
    )


def shelf(folder: Path, record: Record, tell: Callable[[str], None]) -> list[Shelved]:
    stories = []
    for name, origin in origins(folder).items():
        try:
            stories.append(_shelved(name, origin, record))
        except ScenarioError:
            tell(
                _("The added story `{name}` no longer loads. `chase-game check {name}` says why.", name=one_line(name))
            )
    return stories


def save_summary(save: Listed) -> str:
    about = save.about
    assert about is not None
    where = series([_("as {side}", side=_(THE_SIDE[about.side])), about.place, _("turn {turn}", turn=about.turn)])
    if about.ending is None:
        return labelled(where, _("unfinished"))
    return labelled(
        where, _("{ending}, score {score}", ending=about.ending.replace("_", " "), score=points(about.score or 0))
    )


def saves_blocks(saves: Sequence[Listed]) -> list[Block]:
    lines = []
    for save in saves:
        if save.about:
            date = save.when.astimezone().strftime("%Y-%m-%d %H:%M")
            lines += [("", f"{save.path.stem} ({date}): {save.about.title}"), ("    ", save_summary(save))]
    blocks: list[Block] = [Diagram(lines)] if lines else []
    blocks += [Note(save.problem) for save in saves if not save.about]
    return blocks or [Note(_("There are no saves yet. Every chase saves itself as you play."))]
