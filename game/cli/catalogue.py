from argparse import Namespace

from babel import parse_locale

from game.author.translating import catalogue_text
from game.cli.common import CallError, export
from game.cli.stories import named
from game.scenario.check.catalogues import TAG
from game.text.safe import quoted


def run(args: Namespace) -> None:
    if not _is_a_tag(tag := args.language.replace("_", "-")):
        raise CallError(f"{quoted(args.language)} is not a language's tag, such as `de` or `pt-BR`.")
    export(catalogue_text(tag, named(args.story, args.plain) if args.story else None), args)


def _is_a_tag(tag: str) -> bool:
    try:
        return bool(TAG.fullmatch(tag) and parse_locale(tag, "-"))
    except ValueError:
        return False
