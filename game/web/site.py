"""A static site, as its files. Of a story's own text, only escaped words go into the HTML, and none into a path."""

import json
import re
from collections.abc import Mapping, Sequence
from hashlib import sha256
from html import escape
from importlib.resources import files
from itertools import count, takewhile
from string import Template

from game.narration.blocks import Passage
from game.play.game import Game, Options
from game.scenario.library import bundled_names
from game.scenario.story import Story
from game.solver import Solution
from game.store.files import digest
from game.store.folder import RESERVED
from game.store.solved import key_for
from game.text.markup import paragraphs
from game.text.safe import one_line
from game.views.telling import Telling
from game.web.runtime import PUBLIC_COPY, game_source

STATIC = files("game.web") / "static"


def _names(stories: Sequence[Story]) -> list[str]:
    """Safe and distinct in any file system. Only a bundled story has a bundled name."""
    names: list[str] = []
    for story in stories:
        stem = re.sub(r"[^a-z0-9]+", "_", story.name.lower()).strip("_")[:40] or "story"
        taken = {"index", *names, *(name for name in bundled_names() if name != story.origin)}
        tries = (stem if number == 1 else f"{stem}_{number}" for number in count(1))
        names.append(next(name for name in tries if name not in taken and not RESERVED.match(name)))
    return names


def _opening(story: Story) -> str:
    blocks = Telling(Game(story, Options(story.file.play_as, 0))).catch_up()[1:]
    told = []
    for block in takewhile(lambda each: isinstance(each, Passage), blocks):
        assert isinstance(block, Passage)
        for lines in paragraphs(block.text, block.marked):
            spans = (
                [f"<em>{escape(text)}</em>" if is_stressed else escape(text) for is_stressed, text in each]
                for each in lines
            )
            told.append(f"<p>{'<br>'.join(map(''.join, spans))}</p>")
    return "\n".join(told)


def _card(story: Story, name: str) -> str:
    file = story.file
    facts = [
        *[f"{file.minutes} minutes"] * bool(file.minutes),
        file.challenge,
        f"you {'run' if file.play_as == 'quarry' else 'hunt'}",
    ]
    return (
        f'<li><a href="{name}.html" data-story="{name}"><h2>{escape(story.title)}</h2>'
        f'<p>{escape(one_line(file.blurb))}</p><p class="facts">{" · ".join(filter(None, facts))}</p></a></li>'
    )


def _filled(template: str, **values: str) -> bytes:
    return Template((STATIC / template).read_text(encoding="utf-8")).substitute(values).encode(errors="replace")


def site(
    solved: Sequence[tuple[Story, Solution]], wheels: Mapping[str, bytes], runtime: Mapping[str, bytes]
) -> dict[str, bytes]:
    """With no `runtime`, the page loads Pyodide's public copy."""
    made = {f"app/{each.name}": each.read_bytes() for each in STATIC.iterdir() if not each.name.endswith(".html")}
    made |= {f"app/wheels/{name}": content for name, content in wheels.items()} | {"app/game.zip": game_source()}
    made |= {f"app/pyodide/{name}": content for name, content in runtime.items()}
    names, is_shelf = _names([story for story, _ in solved]), len(solved) > 1
    pages = {name: f"{name if is_shelf else 'index'}.html" for name in names}
    published = {key_for(story.rules): pages[name] for name, (story, _) in zip(names, solved, strict=True)}

    def fresh(path: str) -> str:
        """A browser must never pair a new story with old tables from its cache."""
        return f"{path}?{sha256(made[path]).hexdigest()[:12]}"

    for name, (story, solution) in zip(names, solved, strict=True):
        made[f"stories/{name}.toml"], made[f"stories/{name}.tables"] = story.source.encode(), solution.tables.tobytes()
        settings = {
            "name": name,
            "store": f"{name}-{digest(story.title)}",
            "runtime": "app/pyodide/" if runtime else PUBLIC_COPY,
            "wheels": [f"app/wheels/{each}" for each in wheels],
            "game": fresh("app/game.zip"),
            "source": fresh(f"stories/{name}.toml"),
            "tables": fresh(f"stories/{name}.tables"),
            "published": published,
        }
        author = one_line(story.file.author)
        made[pages[name]] = _filled(
            "story.html",
            title=escape(story.title),
            blurb=escape(one_line(story.file.blurb)),
            byline=f"by {escape(author)}" * bool(author),
            opening=_opening(story),
            settings=escape(json.dumps(settings)),
            runtime="" if runtime else PUBLIC_COPY,
            shelf='<a href="index.html">All stories</a>' * is_shelf,
        )
    if is_shelf:
        cards = (_card(story, name) for name, (story, _) in zip(names, solved, strict=True))
        made["index.html"] = _filled("shelf.html", cards="\n".join(cards))
    return dict(sorted(made.items(), key=lambda each: (each[0] != "index.html", each[0])))
