"""Every command and flag. Nothing heavy is imported here, so that --help is instant."""

from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError
from collections.abc import Callable
from typing import Any

from game import __version__

LEVELS = ("easy", "normal", "perfect")
THEMES = ("route", "push", "drop", "fork", "hide", "hunt", "shot")


def _whole(least: int, most: int) -> Callable[[str], int]:
    def whole_number(text: str) -> int:
        if not least <= int(text) <= most:
            raise ArgumentTypeError(f"must be from {least} to {most}")
        return int(text)

    whole_number.__name__ = "whole number"  # as argparse calls it in an error
    return whole_number


def _share(text: str) -> float:
    try:
        if 0 <= float(text) <= 1:
            return float(text)
    except ValueError:
        pass
    raise ArgumentTypeError("must be a number from 0 to 1")


def _word(*choices: str, **more: Any) -> dict[str, Any]:
    return {"choices": choices, "type": str.lower, **more}


_SHARED: dict[str, dict[str, Any]] = {
    "scenario": {"metavar": "SCENARIO", "help": "a bundled name or a path"},
    "save": {"metavar": "SAVE", "nargs": "?", "help": "a name or a path (default: the latest)"},
    "--rules": _word("routes", "quick", "save", help="use these rules in place of the scenario's own"),
    "--as": _word("quarry", "hunter", dest="side", help="your side (default: the scenario's)"),
    # A seed must fit in a save, and TOML promises only 64 bits.
    "--seed": {"type": _whole(-(2**63), 2**63 - 1), "metavar": "N", "help": "the same seed gives the same dice"},
    "--json": {"action": "store_true", "help": "print one JSON object"},
    "--plain": {"action": "store_true", "default": SUPPRESS, "help": "no colour, art or redrawing"},
}


def parser() -> ArgumentParser:
    top = ArgumentParser(
        prog="chase-game",
        description="Run from, or hunt, an opponent that is provably perfect and provably fair.",
        epilog="With no command, a menu opens. New here? Try: chase-game play forest_escape",
        allow_abbrev=False,
    )
    top.add_argument("--version", action="version", version=f"chase-game {__version__}")
    top.add_argument("--plain", action="store_true", help=_SHARED["--plain"]["help"])
    top.set_defaults(module="menu")
    commands = top.add_subparsers(metavar="COMMAND", title="commands")

    def command(name: str, purpose: str, *shared: str) -> ArgumentParser:
        sub = commands.add_parser(name, help=purpose, description=f"{purpose.capitalize()}.", allow_abbrev=False)
        sub.set_defaults(module=name)
        for argument in shared:
            sub.add_argument(argument, **_SHARED[argument])
        return sub

    command("list", "list the bundled stories", "--json", "--plain")
    play = command("play", "play a story", "scenario", "--seed", "--as", "--rules", "--plain")
    play.add_argument("--ai", **_word(*LEVELS, default="normal", help="how well the AI plays (default: normal)"))
    play.add_argument("--auto", action="store_true", help="let the AI play both sides")
    play.add_argument("--tutor", action="store_true", help="stop before a choice that loses 4 points or more")
    play.add_argument("--dice", **_word("seed", "manual", default="seed", help="manual: roll your own dice"))
    play.add_argument("--start", metavar="PLACE", help="begin at this place")
    command("resume", "continue a saved chase", "save", "--plain")
    command("saves", "list the saves", "--json", "--plain")
    replay = command("replay", "watch a saved chase again", "save", "--plain")
    replay.add_argument("--all", action="store_true", help="all at once, not a turn at a time")
    transcript = command("transcript", "print a saved chase as text or Markdown", "save")
    transcript.add_argument("--markdown", action="store_true", help="as Markdown")

    review = command("review", "tell luck from skill in a saved chase", "save", "--json", "--plain")
    review.add_argument("--retry", type=_whole(1, 10**6), metavar="N", help="play on from the Nth mistake")
    drill = command("drill", "practise single positions", "--seed", "--as", "--rules", "--plain")
    drill.add_argument("scenario", nargs="?", **_SHARED["scenario"])
    drill.add_argument("--theme", **_word(*THEMES, help="practise one kind of decision"))
    drill.add_argument("--count", type=_whole(1, 200), default=8, metavar="N", help="how many (default: 8)")
    command("stats", "show your progress over time", "--json", "--plain")

    command("odds", "give the exact value, and the chance of each ending", "scenario", "--rules", "--json", "--plain")
    simulate = command(
        "simulate", "play many games between two AIs", "scenario", "--seed", "--rules", "--json", "--plain"
    )
    simulate.add_argument("--games", type=_whole(1, 10**9), default=1000, metavar="N", help="how many (default: 1000)")
    for side, habits in (("quarry", ("lowest", "highest")), ("hunter", ("follow",))):
        policy = _word(*LEVELS, "random", *habits, default="perfect", help=f"how the {side} plays (default: perfect)")
        simulate.add_argument(f"--{side}", **policy)

    new = command("new", "write a small scenario to grow from")
    new.add_argument("file", metavar="FILE", help="where to write it; never overwritten")
    new.add_argument("--from", dest="model", metavar="STORY", help="copy a bundled story instead")
    check = command("check", "report every problem in scenario files", "--rules", "--json")
    check.add_argument("files", metavar="FILE", nargs="+", help="paths or bundled names")
    balance = command("balance", "show how a scenario plays", "scenario", "--rules", "--json", "--plain")
    balance.add_argument("--vary", metavar="KEY", help="sweep one number, such as hunter.creatures.wolves.speed")
    balance.add_argument("--target", type=_share, metavar="VALUE", help="with --vary: the value to aim for")
    chart = command("map", "draw a scenario's places and exits", "scenario", "--plain")
    chart.add_argument(
        "--format", **_word("text", "mermaid", "dot", "graphviz", default="text", help="(default: text)")
    )
    command("proofread", "print all of a scenario's prose", "scenario", "--as", "--plain")
    command("schema", "print the JSON Schema of a scenario", "--json")
    return top
