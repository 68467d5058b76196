"""How much of a story's narration is its own, and how much of it repeats.

    python -m benchmarks.prose [STORY ...]

It counts lines drawn from variants in automatic chases, and not fixed passages, menus or dice.
"""

import sys

from benchmarks.variety import variety
from game.scenario.library import bundled_names
from game.scenario.load import load
from game.store.solved import solution_for

if __name__ == "__main__":
    print("| story | words | own | repeated | shared |\n|---|---|---|---|---|")
    for name in sys.argv[1:] or bundled_names():
        story = load(name)
        found = variety(story, solution_for(story.rules), seeds=20)
        print(f"| `{story.name}` | {found.words:,} | {found.own:.0%} | {found.repeated:.1%} | {found.shared:.0%} |")
        if sys.argv[1:]:
            print("Moments most often left to the built-in narration:", *found.borrowed[:6])
            print("Most repeated:", *found.repeats[:4], sep="\n  ")
