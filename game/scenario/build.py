"""A valid file to the numbers that the rules use."""

from game.rules import model
from game.rules.model import ENDINGS, OPEN, SIDES, RuleSet, Scenario, Side, Stage
from game.scenario.library import built_in_settings, setting_named
from game.scenario.schema import CreatureTable, ExitTable, FailTable, PlaceTable, RowTable, ScenarioFile, SettingTable


def rows_by_face(file: ScenarioFile) -> dict[str, list[RowTable]]:
    """For each setting that a place uses, the row of each of a d20's faces."""
    used = (setting_named(place.setting, file.settings) for place in file.places.values() if place.setting is not None)
    rows = {}
    for name in dict.fromkeys(used):
        if name != OPEN:
            table = file.settings.get(name) or SettingTable.model_validate(built_in_settings()[name])
            rows[name] = [next(row for row in table.routes if row.on[0] <= face <= row.on[1]) for face in range(1, 21)]
    return rows


def build(file: ScenarioFile, rows: dict[str, list[RowTable]], rules: RuleSet) -> Scenario:
    creatures = {name: _creature(side, each) for side in SIDES for name, each in file.side(side).creatures.items()}
    items = {
        name: model.Item("quarry", item.droppable, item.weight, item.hinder, item.lure, item.worth)
        for name, item in file.quarry.items.items()
    }
    start = Stage(
        place=next(iter(file.places), "") if file.chase.start is None else file.chase.start,
        progress=0,
        stamina=file.quarry.stamina,
        hunter_stamina=file.hunter.stamina,
        held=frozenset(name for name, item in file.quarry.items.items() if item.held).union(file.hunter.items),
        present=frozenset(name for name in creatures if file.creature(name).present),
    )
    scores = {name: ending.score if (ending := file.ending(name)) else 1.0 for name in (*ENDINGS, *file.destinations)}
    return Scenario(
        rules=rules,
        gap=(file.chase.gap[0], file.chase.gap[1]),
        outrun_at=file.chase.outrun_at,
        detour=file.chase.detour,
        opening=file.chase.opening,
        head_start=file.chase.head_start,
        start=start,
        creatures=creatures,
        items=items | dict.fromkeys(file.hunter.items, model.Item("hunter")),
        places={name: _place(file, place) for name, place in file.places.items()},
        settings={
            name: tuple(model.Route(face, row.kind, row.lead) for face, row in enumerate(faces, 1))
            for name, faces in rows.items()
        },
        destinations=tuple(file.destinations),
        scores=scores | {"caught": 0.0},
    )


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


def _place(file: ScenarioFile, table: PlaceTable) -> model.Place:
    setting = None if table.setting is None else setting_named(table.setting, file.settings)
    exits = tuple(_exit(file, way) for way in table.exits or ())
    return model.Place(setting, table.length, exits, table.cover and setting != OPEN, table.outrun)


def _exit(file: ScenarioFile, table: ExitTable) -> model.Exit:
    check, barrier = table.check, table.barrier
    return model.Exit(
        outcome=_outcome(file, table, table.to),
        needs=frozenset(table.needs),
        check=model.Check(check.kind, check.difficulty) if check else None,
        fail=_outcome(file, table.fail, table.to) if table.fail else None,
        barrier=model.Barrier(barrier.kind, barrier.difficulty, barrier.delay, barrier.around) if barrier else None,
    )


def _outcome(file: ScenarioFile, table: FailTable, default: str) -> model.Outcome:
    to = default if table.to is None else table.to
    return model.Outcome(
        to if to in file.places or to in file.destinations else "caught",
        table.gap_change,
        table.stamina_change,
        *(frozenset(names) for names in (table.gains, table.loses, table.joins, table.leaves)),
    )
