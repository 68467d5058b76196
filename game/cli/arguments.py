"""Every command and flag. Nothing heavy is imported here, so that --help is instant."""

from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError, Namespace, RawDescriptionHelpFormatter
from collections.abc import Callable, Sequence
from datetime import date
from os.path import exists
from typing import Any

from game import __version__
from game.names import LEVELS, POLICIES, RULE_SETS

THEMES = ("route", "push", "drop", "fork", "hide", "hunt", "shot", "resort")
FOR = {
    "for players": "play list resume daily gallery saves replay transcript add remove",
    "for students": "learn review drill stats",
    "for referees": "table",
    "for authors": "new check lay balance map find proofread odds simulate catalogue publish schema",
}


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


def _day(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise ArgumentTypeError("must be a date such as 2030-01-31") from None


def _word(*choices: str, **more: Any) -> dict[str, Any]:
    return {"choices": choices, "type": str.lower, **more}


_SHARED: dict[str, dict[str, Any]] = {
    "scenario": {"metavar": "SCENARIO", "help": "a name or number from `list`, or a path"},
    "save": {"metavar": "SAVE", "nargs": "?", "help": "a name or a path (default: the latest)"},
    "--rules": _word(*RULE_SETS, help="use these rules in place of the scenario's own"),
    "--as": _word("quarry", "hunter", dest="side", help="your side (default: the scenario's)"),
    # A seed must fit in a save, and TOML promises only 64 bits.
    "--seed": {"type": _whole(-(2**63), 2**63 - 1), "metavar": "N", "help": "the same seed gives the same dice"},
    "--ai": _word(*LEVELS, help="how well the AI plays (default: normal)"),
    "--dice": _word("seed", "manual", help="manual: roll your own dice"),
    "--output": {"metavar": "FILE", "help": "write to this file, in UTF-8"},
    "--force": {"action": "store_true", "help": "let --output replace a file that this command did not write"},
    "--language": {"metavar": "TAG", "help": "play a translation, such as es"},
    "--json": {"action": "store_true", "help": "print one JSON object"},
    "--plain": {"action": "store_true", "default": SUPPRESS, "help": "no colour, art or redrawing"},
}


def _table_flags(table: ArgumentParser) -> None:
    table.add_argument("scenario", nargs="?", metavar="FILE", help="a scenario to run, which the flags may change")
    table.add_argument("--rules", **_word(*RULE_SETS, help="(default: routes)"))
    table.add_argument("--setting", help="forest, swamp, town, rocky, open and others (default: forest)")
    for side, example in (
        ("quarry", "Pip:speed=12,climb=2,armour=light,holds=gold"),
        ("hunter", "speed=14,wants=gold"),
    ):
        table.add_argument(f"--{side}", action="append", default=[], metavar="MEMBER", help=f"once each: {example}")
    table.add_argument("--gap", help="a number or a range (default: 15-25)")
    table.add_argument("--outrun-at", type=_whole(2, 500), metavar="N", help="the gap at which the hunters give up")
    table.add_argument("--opening", **_word("running", "spotted", "unseen", help="whether the quarry has been seen"))
    table.add_argument("--head-start", action="store_true", help="quick rules: the quarry begins far off")
    table.add_argument("--unit", default="", help='quick rules: what each pip of distance is, such as "100 feet"')
    table.add_argument("--detour", type=_whole(0, 20), metavar="N", help="let the hunter cut, for this much gap")
    table.add_argument(
        "--as", **_word("quarry", "hunter", "both", dest="side", default="quarry", help="(default: quarry)")
    )
    table.add_argument("--prose", action="store_true", help="tell it with the built-in narration")
    table.add_argument("--output", metavar="FILE", help="keep the set-up as a scenario; never overwritten")
    table.add_argument("--yes", action="store_true", help="ask no set-up questions")


def parse_arguments(arguments: Sequence[str], into: Namespace) -> Namespace:
    top, commands = parser()
    first = next((word for word in arguments if word != "--plain"), "")
    if first == "help":
        arguments = [*(word for word in arguments if word in commands), "--help"]
    elif first not in commands and not first.startswith("-") and (exists(first) or first.lower().endswith(".toml")):  # noqa: PTH110 - never raises
        arguments = ["play", *arguments]
    return top.parse_args(arguments, into)


def parser() -> tuple[ArgumentParser, list[str]]:
    """With the names of its commands."""
    top = ArgumentParser(
        prog="chase-game",
        description="Run from, or hunt, an opponent that is provably perfect and provably fair.",
        formatter_class=RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    top.add_argument("--version", action="version", version=f"chase-game {__version__}")
    top.add_argument("--plain", action="store_true", help=_SHARED["--plain"]["help"])
    top.set_defaults(module="menu")
    commands, purposes = top.add_subparsers(metavar="COMMAND", help="one of those below"), dict[str, str]()

    def command(name: str, purpose: str, *shared: str) -> ArgumentParser:
        sub = commands.add_parser(name, description=f"{purpose.capitalize()}.", allow_abbrev=False)
        sub.set_defaults(module=name)
        purposes[name] = purpose
        for argument in shared:
            sub.add_argument(argument, **_SHARED[argument])
        if "--output" in shared:
            sub.add_argument("--force", **_SHARED["--force"])
        return sub

    command("list", "list the stories", "--json", "--plain")
    play = command("play", "play a story", "scenario", "--seed", "--rules", "--ai", "--dice", "--language", "--plain")
    play.add_argument("--as", **_word("quarry", "hunter", "both", dest="side", help="your side (default: the story's)"))
    play.add_argument("--auto", action="store_true", help="let the AI play both sides")
    play.add_argument("--tutor", action="store_true", help="stop before a choice that loses 4 points or more")
    play.add_argument("--start", metavar="PLACE", help="begin at this place")
    play.add_argument("--gap", type=_whole(1, 499), metavar="N", help="begin with this gap")
    for flag, dest, how in (("--with", "given", "with"), ("--without", "withheld", "without")):
        play.add_argument(
            flag,
            dest=dest,
            action="append",
            default=[],
            metavar="IDS",
            help=f"begin {how} these items, marks or creatures" + ", or COUNTER=N" * (how == "with"),
        )
    play.add_argument(
        "--chapter", type=_whole(1, 1000), metavar="N", help="play again from a chapter that you have reached"
    )
    play.add_argument("--bare", action="store_true", help="routes, rolls and the gap, with no prose")
    daily = command("daily", "play today's chase, which is the same for everybody", "--json", "--plain")
    daily.add_argument("--date", type=_day, metavar="YYYY-MM-DD", help="another day's, counted apart")
    _table_flags(command("table", "referee the tabletop rules as written", "--seed", "--ai", "--dice", "--plain"))
    command("resume", "continue a saved chase", "save", "--plain")
    saves = command("saves", "list the saves, or clear old ones", "--json", "--plain")
    saves.add_argument("--clear", action="store_true", help="delete old autosaves, after asking")
    saves.add_argument(
        "--keep", type=_whole(0, 10**6), default=10, metavar="N", help="with --clear: keep the latest N (default: 10)"
    )
    saves.add_argument("--yes", action="store_true", help="with --clear: do not ask")
    gallery = command("gallery", "show what you have found in a story", "scenario", "--plain")
    gallery.add_argument("--ending", type=_whole(1, 10**6), metavar="N", help="read an ending again")
    command("add", "check a story, and put it in the list").add_argument("file", metavar="FILE")
    command("remove", "take an added story out of the list").add_argument("name", metavar="NAME")
    replay = command("replay", "watch a saved chase again", "save", "--plain")
    replay.add_argument("--all", action="store_true", help="all at once, not a turn at a time")
    transcript = command("transcript", "print a saved chase as text or Markdown", "save", "--output")
    transcript.add_argument("--markdown", action="store_true", help="as Markdown")

    review = command("review", "tell luck from skill in a saved chase", "save", "--json", "--plain")
    review.add_argument("--retry", type=_whole(1, 10**6), metavar="N", help="play on from the Nth mistake")
    review.add_argument("--chapter", type=_whole(1, 1000), metavar="N", help="review one chapter")
    review.add_argument("--board", action="store_true", help="then step through the chase")
    drill = command("drill", "practise single positions", "--seed", "--as", "--rules", "--plain")
    drill.add_argument("scenario", nargs="?", **_SHARED["scenario"])
    drill.add_argument("--theme", **_word(*THEMES, help="practise one kind of decision"))
    drill.add_argument("--count", type=_whole(1, 200), default=8, metavar="N", help="how many (default: 8)")
    learn = command("learn", "take the course in tactics", "--seed", "--plain")
    learn.add_argument("lesson", nargs="?", type=_whole(1, 100), metavar="LESSON", help="its number")
    command("stats", "show your progress over time", "--json", "--plain")

    command("odds", "give the exact value, and the chance of each ending", "scenario", "--rules", "--json", "--plain")
    simulate = command(
        "simulate", "play many games between two AIs", "scenario", "--seed", "--rules", "--json", "--plain"
    )
    simulate.add_argument("--games", type=_whole(1, 10**9), default=1000, metavar="N", help="how many (default: 1000)")
    for side, policies in POLICIES.items():
        policy = _word(*policies, default="perfect", help=f"how the {side} plays (default: perfect)")
        simulate.add_argument(f"--{side}", **policy)

    new = command("new", "write a small scenario to grow from")
    new.add_argument("file", metavar="FILE", help="where to write it; never overwritten")
    new.add_argument("--from", dest="model", metavar="STORY", help="copy a bundled story instead")
    check = command("check", "report every problem in scenario files", "--rules", "--json")
    check.add_argument("files", metavar="FILE", nargs="+", help="paths or bundled names")
    balance = command("balance", "show how a scenario plays", "scenario", "--rules", "--json", "--plain")
    balance.add_argument("--vary", metavar="KEY", help="sweep one number, such as hunter.creatures.wolves.speed")
    balance.add_argument("--target", type=_share, metavar="VALUE", help="with --vary: the value to aim for")
    chart = command("map", "draw a scenario's places and exits", "scenario", "--output", "--plain")
    chart.add_argument(
        "--format", **_word("text", "mermaid", "dot", "graphviz", default="text", help="(default: text)")
    )
    lay = command(
        "lay", "deal trails for a place, and keep the best", "scenario", "--seed", "--output", "--json", "--plain"
    )
    lay.add_argument("place", metavar="PLACE", help="its ID")
    lay.add_argument("--keep", type=_whole(1, 50), default=8, metavar="N", help="how many trails (default: 8)")
    lay.add_argument("--candidates", type=_whole(1, 1000), default=100, metavar="N", help="to deal (default: 100)")
    lay.add_argument("--target", type=_share, metavar="VALUE", help="for arriving there (default: the middle one)")
    for flag, shape, purpose in (
        ("--pin", "LANDMARK=WHERE", "a stretch, a lane or both: bell=3,left"),
        ("--before", "A,B", "put one landmark before another"),
        ("--without", "LANDMARK", "leave it out"),
    ):
        lay.add_argument(flag, action="append", default=[], metavar=shape, help=purpose)
    lay.add_argument("--start", action="store_true", help="judge them from that place alone, with the fullest kit")
    command("find", "say where a mark, counter, item or part is set and read", "scenario", "--json").add_argument(
        "name", metavar="ID"
    )
    catalogue = command("catalogue", "write a .po file for a translator to fill in", "--output")
    catalogue.add_argument("language", metavar="TAG", help="the language, such as de")
    catalogue.add_argument("--story", metavar="SCENARIO", help="with this story's words, and what it has translated")
    proofread = command("proofread", "print all of a scenario's prose", "scenario", "--as", "--plain")
    proofread.add_argument("--built-in", action="store_true", help="print the built-in lines that it may draw instead")
    publish = command("publish", "write a web site that plays stories in a browser", "--plain")
    publish.add_argument("stories", nargs="*", metavar="STORY", help="names or paths (default: all the bundled ones)")
    publish.add_argument("--output", metavar="FOLDER", help="where to write it")
    publish.add_argument("--zip", action="store_true", help="write one zip file, as itch.io wants")
    publish.add_argument("--runtime", metavar="PATH", help="copy in this npm package of Pyodide, to stand alone")
    publish.add_argument("--serve", action="store_true", help="then preview it on 127.0.0.1")
    publish.add_argument("--port", type=_whole(0, 65535), default=8000, metavar="N", help="for --serve (default: 8000)")
    command("schema", "print the JSON Schema of a scenario", "--json", "--output")
    groups = (
        "\n".join([f"{who}:", *(f"  {each:<12}{purposes[each]}" for each in names.split())])
        for who, names in FOR.items()
    )
    advice = (
        "With no command, a menu opens, and `chase-game FILE` plays a story.\nNew here? Try: chase-game play first_run"
    )
    top.epilog = "\n\n".join([*groups, advice])
    return top, list(commands.choices)
