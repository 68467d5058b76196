import tempfile
from argparse import Namespace
from contextlib import suppress
from functools import partial
from pathlib import Path

from game.cli.common import CallError
from game.cli.stories import named, solved_rules
from game.scenario.library import bundled_names
from game.scenario.problems import Problem, ScenarioError
from game.scenario.story import Story
from game.text.safe import one_line, quoted
from game.web.output import serve, write_folder, write_zip
from game.web.runtime import runtime_in
from game.web.site import site


def run(args: Namespace) -> None:
    if not args.output and (args.zip or not args.serve):
        raise CallError("`publish` needs --output, to say where the site goes. `--serve` alone gives a preview.")
    stories = _loaded(args.stories or bundled_names(), args.plain)
    runtime = runtime_in(Path(args.runtime)) if args.runtime else {}
    files = site(stories, partial(solved_rules, plain=args.plain), runtime)
    if args.output:
        path = Path(args.output)
        is_zip = args.zip or (path.suffix.lower() == ".zip" and not path.is_dir())
        if is_zip and path.suffix.lower() != ".zip":
            path = Path(f"{path}.zip") if path.name not in ("", "..") else path / f"{path.resolve().name or 'site'}.zip"
        (write_zip if is_zip else write_folder)(files, path)
        count = "1 story" if len(stories) == 1 else f"{len(stories)} stories"
        print(f"Published {count} in {one_line(str(path))}.")
    if args.serve:
        with tempfile.TemporaryDirectory() as name, suppress(KeyboardInterrupt):
            write_folder(files, Path(name))
            serve(Path(name), args.port, partial(print, flush=True))


def _loaded(names: list[str], plain: bool) -> list[Story]:
    """Every error in any of them is reported at once."""
    stories, problems = dict[str, Story](), list[Problem]()
    for name in names:
        try:
            story = named(name, plain)
            first = stories.setdefault(story.identity if story.file.id else story.whereabouts, story)
            if first.whereabouts != story.whereabouts:
                raise CallError(f"{quoted(first.origin)} and {quoted(name)} have the same `id`. Give each its own.")
        except ScenarioError as error:
            problems += error.problems
    if problems:
        raise ScenarioError(problems)
    return list(stories.values())
