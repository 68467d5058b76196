from argparse import Namespace

from game.author.finding import mentions, names_in
from game.cli.common import CallError, print_json
from game.cli.stories import named
from game.text.safe import clipped, one_line, quoted
from game.text.words import suggestion


def run(args: Namespace) -> None:
    story = named(args.scenario, args.plain)
    if args.name not in (names := names_in(story)):
        raise CallError(
            f"No mark, counter, item, creature or part is called {quoted(args.name)}.{suggestion(args.name, names)}"
        )
    found = mentions(story, args.name)
    if args.json:
        print_json(
            {"mentions": [{key: getattr(each, key) for key in ("how", "file", "line", "key")} for each in found]}
        )
        return
    for each in found:
        print(
            f"{each.how:<9}{one_line(each.file)}:{each.line}: {each.key}\n         "
            f"{clipped(one_line(each.source_line), 110)}"
        )
