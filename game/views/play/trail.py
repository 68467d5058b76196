"""What is left of the trail, as a block."""

from collections.abc import Sequence

from game.narration.cast import LANE_WORDS, Cast
from game.rules.previews import Lane
from game.rules.state import State
from game.screen.blocks import Spot, Trail
from game.text.messages import _, _p, aside, labelled, sentence, series


def trail_at(cast: Cast, state: State) -> Trail | None:
    stage = state.stage
    if not (ahead := cast.story.rules.ahead(stage)) or state.phase not in ("route", "reply"):
        return None
    numbers = {route.lane: at for at, route in enumerate(state.routes, 1)}
    if state.phase == "reply":
        numbers = {each.their_route.lane: at for at, each in enumerate(state.replies, 1)}
        ahead[0] = tuple(lane._replace(can_be_reached=at in numbers) for at, lane in enumerate(ahead[0]))
        ahead[1:] = cast.story.rules.ahead(stage._replace(progress=stage.progress + 1))

    def spot(distance: int, lane: Lane) -> Spot:
        route, number = lane.route, None if distance else numbers.get(lane.route.lane)
        name = cast.obstacle(cast.row(stage.place, route)).bare
        return Spot(name, route.row is not None, lane.can_be_reached, lane.can_change, route.blocked, number)

    stretches = [[spot(distance, lane) for lane in stretch] for distance, stretch in enumerate(ahead)]
    lanes = [_(each) for each in LANE_WORDS]
    return Trail(
        lanes,
        stretches,
        stage.lane,
        [_lane_in_words(name, at, stretches, stage.lane) for at, name in enumerate(lanes)],
    )


def _lane_in_words(name: str, lane: int, stretches: Sequence[Sequence[Spot]], current: int | None) -> str:
    def spot(each: Spot) -> str:
        notes = [_("landmark")] * each.is_landmark + [_("may change")] * each.can_change
        notes += [_("blocked")] if each.is_blocked else [] if each.can_be_reached else [_("out of reach")]
        return aside(each.name, series(notes))

    spots = _p("between the stretches of a lane", ", then ").join(spot(stretch[lane]) for stretch in stretches)
    return sentence(labelled(aside(name, _("the last taken") * (lane == current)), spots))
