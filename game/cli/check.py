from argparse import Namespace

from game.author.warnings import warnings
from game.cli.common import print_json
from game.cli.stories import named
from game.names import RuleSet
from game.scenario.problems import Problem, ScenarioError
from game.terminal.waiting import not_collecting, progress_bar
from game.text.words import counted

KEYS = ("file", "line", "column", "key", "severity", "message")


def _problems(name: str, rules: RuleSet | None, plain: bool) -> list[Problem]:
    try:
        story = named(name, plain, rules)
        with progress_bar("Looking for slips", plain), not_collecting():
            return warnings(story)
    except ScenarioError as error:
        return error.problems


def run(args: Namespace) -> None:
    problems = [problem for name in args.files for problem in _problems(name, args.rules, args.plain)]
    errors = sum(problem.severity == "error" for problem in problems)
    args.status = int(errors > 0)  # it stands even if the reader of the report has gone
    if args.json:
        print_json({"problems": [{key: getattr(problem, key) for key in KEYS} for problem in problems]})
    else:
        tally = (
            f"{counted(errors, 'error')} and {counted(len(problems) - errors, 'warning')}"
            if problems
            else "No problems"
        )
        print(*problems, f"{tally} in {counted(len(args.files), 'scenario')}.", sep="\n")
