from argparse import Namespace

from game.author.graph import graph, graphviz, mermaid
from game.cli.solved import forecast_of, solved
from game.scenario.load import load
from game.story.blocks import Heading, Note
from game.story.drawing import drawing
from game.ui.console import open_console


def run(args: Namespace) -> None:
    story = load(args.scenario)
    nodes = graph(story, forecast_of(solved(story, args.plain), args.plain))
    if args.format != "text":
        print((mermaid if args.format == "mermaid" else graphviz)(nodes))
        return
    console = open_console(args.plain)
    key = Note("Each share is of all chases, when both sides play perfectly.")
    console.show(Heading(story.title), drawing(nodes, console.plain), key)
