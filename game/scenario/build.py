"""A valid file to the numbers that the rules use."""

from game.rules import model
from game.rules.model import ENDINGS, OPEN, Numbers, RuleSet
from game.rules.stage import NOTHING, SIDES, Effect, Side, Stage
from game.scenario.library import built_in_settings, setting_named
from game.scenario.schema import (
    BonusTable,
    CreatureTable,
    ExitTable,
    FailTable,
    LandmarkTable,
    OutcomeTable,
    PlaceTable,
    RowTable,
    ScenarioFile,
    SettingTable,
)


def rows_by_face(file: ScenarioFile) -> dict[str, list[RowTable]]:
    """For each setting that a place uses, the row of each of a d20's faces."""
    used = (setting_named(place.setting, file.settings) for place in file.places.values() if place.setting is not None)
    rows = {}
    for name in dict.fromkeys(used):
        if name != OPEN:
            table = file.settings.get(name) or SettingTable.model_validate(built_in_settings()[name])
            rows[name] = [next(row for row in table.routes if row.on[0] <= face <= row.on[1]) for face in range(1, 21)]
    return rows


def build(file: ScenarioFile, rows: dict[str, list[RowTable]], rules: RuleSet) -> Numbers:
    creatures = {name: _creature(side, each) for side in SIDES for name, each in file.side(side).creatures.items()}
    items = {
        name: model.Item("quarry", item.droppable, item.weight, item.hinder, item.lure, item.worth, _bonus(item, rules))
        for name, item in file.quarry.items.items()
    } | dict.fromkeys(file.hunter.items, model.Item("hunter"))
    for side in SIDES:
        for name, mark in file.side(side).marks.items():
            items[name] = model.Item(
                side, False, worth=getattr(mark, "worth", 0), bonus=_bonus(mark, rules), is_mark=True
            )
    start = Stage(
        place=next(iter(file.places), "") if file.chase.start is None else file.chase.start,
        progress=0,
        stamina=file.quarry.stamina,
        hunter_stamina=file.hunter.stamina,
        held=frozenset(name for name in items if getattr(file.item(name), "held", True)),
        present=frozenset(name for name in creatures if file.creature(name).present),
    )
    scores = {name: ending.score if (ending := file.ending(name)) else 1.0 for name in (*ENDINGS, *file.destinations)}
    return Numbers(
        rules=rules,
        gap=(file.chase.gap[0], file.chase.gap[1]),
        outrun_at=file.chase.outrun_at,
        opening=file.chase.opening,
        deal=file.chase.deal,
        head_start=file.chase.head_start,
        start=start,
        creatures=creatures,
        items=items,
        places={name: _place(file, place) for name, place in file.places.items()},
        settings={name: tuple(_route(row, face) for face, row in enumerate(faces, 1)) for name, faces in rows.items()},
        chapters={
            name: {end: _effect(table, table.to) for end in ENDINGS if (table := getattr(chapter, end))}
            for name, chapter in file.chapters.items()
        },
        destinations=tuple(file.destinations),
        scores=scores | {"caught": 0.0},
    )


def _bonus(table: BonusTable, rules: RuleSet) -> model.Bonus:
    knacks = tuple((kind, knack) for kind, knack in table.knacks.items() if knack)
    bonus = model.Bonus(table.speed, table.agility, getattr(table, "stealth", 0), knacks)
    return bonus if rules == "routes" else model.NO_BONUS


def _creature(side: Side, table: CreatureTable) -> model.Creature:
    return model.Creature(
        side=side,
        carries=frozenset(table.carries),
        speed=table.speed,
        agility=table.agility,
        stealth=table.stealth,
        knacks=table.knacks,
        notice=table.notice,
        tracking=table.tracking,
        morale=table.morale,
        wants=frozenset(table.wants),
        chase_bonus=table.chase_bonus,
        shot_difficulty=table.shot_difficulty,
        dex=table.dex,
    )


def _span(ends: list[int] | None) -> model.Span | None:
    return None if ends is None else (ends[0], ends[1])


def _terms(table: ExitTable | LandmarkTable) -> model.Terms:
    return model.Terms(frozenset(table.needs), frozenset(table.unless))


def _route(table: RowTable, face: int, row: int | None = None) -> model.Route:
    outcomes = (_effect(each) if each else NOTHING for each in (table.passed, table.fail, table.hunter_fail))
    passed, failed, hunter_failed = outcomes
    return model.Route(face, table.kind, table.lead, passed, failed, hunter_failed, row)


def _place(file: ScenarioFile, table: PlaceTable) -> model.Place:
    setting = None if table.setting is None else setting_named(table.setting, file.settings)
    place = model.Place(
        setting=setting,
        length=table.length,
        exits=tuple(_exit(file, way) for way in table.exits or ()),
        cover=table.cover and setting != OPEN,
        outrun=table.outrun,
        detour=file.chase.detour if table.detour is None else table.detour,
        rows=tuple(
            model.Row((row.on[0], row.on[1]), _span(row.at), _terms(row), _route(row, row.on[0], index))
            for index, row in enumerate(table.routes)
        ),
        chosen_by=table.chosen_by,
        chapter=table.chapter,
    )
    return place if place.has_routes else place._replace(rows=())


def _exit(file: ScenarioFile, table: ExitTable) -> model.Exit:
    def outcome(of: FailTable) -> Effect:
        to = table.to if of.to is None else of.to
        return _effect(of, to if to in file.places or to in file.destinations else "caught")

    check, barrier = table.check, table.barrier
    return model.Exit(
        outcome=outcome(table),
        terms=_terms(table),
        if_gap=_span(table.if_gap),
        check=model.Test(check.kind, check.difficulty) if check else None,
        fail=outcome(table.fail) if table.fail else None,
        barrier=model.Barrier(barrier.kind, barrier.difficulty, barrier.delay, barrier.around) if barrier else None,
    )


def _effect(table: OutcomeTable, to: str | None = None) -> Effect:
    given = {
        key: frozenset(value) if isinstance(value, list) else value for key, value in table if key in Effect._fields
    }
    return Effect(**given)._replace(to=to)  # type: ignore[arg-type]
