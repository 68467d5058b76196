"""Which exits are on offer, and what their outcomes do."""

from game.rules.model import MOST_STAMINA, Exit, Outcome, Scenario, Stage


def on_offer(way: Exit, stage: Stage) -> bool:
    has_needs = all(name in stage.held or name in stage.present for name in way.needs)
    return has_needs and stage.stamina + way.outcome.stamina_change >= 0


def offered(scenario: Scenario, stage: Stage) -> list[tuple[int, Exit]]:
    return [(slot, way) for slot, way in enumerate(scenario.places[stage.place].exits) if on_offer(way, stage)]


def after_outcome(stage: Stage, outcome: Outcome) -> Stage:
    """The stage at the start of wherever the outcome leads."""
    return Stage(
        place=outcome.to,
        progress=0,
        stamina=min(max(stage.stamina + outcome.stamina_change, 0), MOST_STAMINA),
        hunter_stamina=stage.hunter_stamina,
        held=(stage.held | outcome.gains) - outcome.loses if outcome.gains or outcome.loses else stage.held,
        present=(stage.present | outcome.joins) - outcome.leaves if outcome.joins or outcome.leaves else stage.present,
    )
