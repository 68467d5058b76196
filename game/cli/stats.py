from argparse import Namespace
from datetime import UTC, datetime

from game.cli.common import print_json, warn
from game.coach.stats import lost_per_decision, stats
from game.files import saves_folder
from game.session.recording import Recorder
from game.terminal.opening import open_console
from game.views.coach.stats import stats_blocks


def run(args: Namespace) -> None:
    record = Recorder(saves_folder(), warn).current()
    found, now = stats(record.results.values()), datetime.now(UTC)
    due = sum(mistake.due <= now for mistake in record.mistakes.values())
    if not args.json:
        open_console(args.plain).show(*stats_blocks(found, record, due))
        return
    print_json(
        {
            "games": len(found.games),
            "assisted_games": len(found.assisted),
            "rating": found.rating and found.rating.value,
            "rating_margin": found.rating and found.rating.margin,
            "band": found.rating and found.rating.band,
            "drill_rating": round(record.drill_rating),
            "lost_per_decision": lost_per_decision(found.games),
            "weakest_theme": found.weakest,
            "mistakes_due": due,
            "d20s": found.d20s,
        }
    )
