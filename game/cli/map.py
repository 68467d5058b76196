from argparse import Namespace

from game.author.graph import graph, graphviz, mermaid
from game.author.map_drawing import drawing
from game.cli.common import export
from game.cli.stories import forecast_of, named, solved
from game.screen.blocks import Heading, Note
from game.screen.lines import as_text
from game.terminal.opening import open_console


def run(args: Namespace) -> None:
    story = named(args.scenario, args.plain)
    nodes = graph(story, forecast_of(solved(story, args.plain), args.plain))
    key = Note("Each share is of all chases, when both sides play perfectly.")
    if args.format != "text":
        export((mermaid if args.format == "mermaid" else graphviz)(nodes) + "\n", args)
        return
    console = open_console(args.plain)
    blocks = Heading(story.title), drawing(nodes, console.plain), key
    if args.output is None and not console.plain:
        console.show(*blocks)
    else:
        export(as_text(console.lines(blocks)), args)
