import json
from argparse import Namespace
from functools import partial
from itertools import chain

from game.author.laying import Brief, LayError, Pin, as_toml, landmark_named, lay
from game.cli.common import CallError, export
from game.cli.stories import named
from game.rules.stage import LANES
from game.scenario.start import Start, starting_at
from game.scenario.story import Story
from game.terminal.waiting import progress_bar
from game.text.safe import quoted
from game.text.words import suggestion


def run(args: Namespace) -> None:
    story = named(args.scenario, args.plain)
    if args.place not in story.numbers.places or not story.rules.uses("places"):
        raise CallError(f"There is no place called {quoted(args.place)}.{suggestion(args.place, story.numbers.places)}")
    if args.start:
        story = starting_at(story, Start(args.place))
    try:
        brief = _brief(story, args)
        with progress_bar("Laying trails", args.plain) as progress:
            laid = lay(story, brief, args.seed or 0, progress)
    except LayError as error:
        raise CallError(str(error)) from None
    if args.json:
        trails = (each._asdict() | {"routes": each.trail.faces, "swings": each.trail.swings} for each in laid)
        data = {"trails": [{key: value for key, value in each.items() if key != "trail"} for each in trails]}
        export(json.dumps(data, indent=2) + "\n", args)
    else:
        export(as_toml(story, args.place, laid), args)


def _brief(story: Story, args: Namespace) -> Brief:
    landmark, pins = partial(landmark_named, story, args.place), dict[int, Pin]()
    for asked in args.pin:
        name, _, where = asked.rpartition("=")
        words = where.casefold().replace(",", " ").split()
        stretches = [int(word) - 1 for word in words if word.isdecimal() and len(word) < 4]
        lanes = [LANES.index(word) for word in words if word in LANES]
        if not name or len(stretches) > 1 or len(lanes) > 1 or len(stretches + lanes) < len(words):
            raise LayError(f"--pin: {quoted(asked)} should be like `bell=3`, `bell=left` or `bell=3,left`.")
        pins[landmark(name)] = Pin(next(iter(stretches), None), next(iter(lanes), None))
    if any(each.count(",") != 1 for each in args.before):
        raise LayError("--before: name two landmarks, as in `pole,stack`.")
    orders = [(landmark(one), landmark(another)) for one, another in (each.split(",") for each in args.before)]
    without = {landmark(each) for each in args.without}
    if without & {*pins, *chain.from_iterable(orders)}:
        raise LayError("--without: that landmark is pinned too.")
    return Brief(args.place, args.keep, max(args.candidates, args.keep), args.target, pins, orders, without)
