"""A static site, as its files. Of a story's own text, only escaped words go into the HTML, and none into a path."""

import json
import re
from collections.abc import Mapping, Sequence
from hashlib import sha256
from html import escape
from importlib.resources import files
from itertools import count, takewhile
from string import Template

from game.files import digest
from game.play.game import Game, Options, Solutions
from game.scenario.languages import nearest_tag
from game.scenario.library import bundled_names
from game.scenario.story import Story
from game.screen.blocks import Passage
from game.store.folder import RESERVED
from game.text.markup import paragraphs
from game.text.messages import _, speak
from game.text.safe import one_line
from game.text.words import capital
from game.views.play.telling import Telling
from game.views.shelf.lists import CHALLENGES
from game.web.runtime import PUBLIC_COPY, game_source, language_files, licences
from game.web.solutions import packed
from game.web.words import page_words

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
    blocks = Telling(Game(story, Options(story.file.play_as, 0)), None).catch_up()[1:]
    told = []
    for block in takewhile(lambda each: isinstance(each, Passage), blocks):
        assert isinstance(block, Passage)
        for lines in paragraphs(block.text, block.has_markup):
            spans = (
                [f"<em>{escape(text)}</em>" if is_stressed else escape(text) for is_stressed, text in each]
                for each in lines
            )
            told.append(f"<p>{'<br>'.join(map(''.join, spans))}</p>")
    return "\n".join(told)


def _card(story: Story, name: str, pages: Mapping[str, str]) -> str:
    """`pages` are its own, by language."""
    file = story.file
    facts = [
        _("{count} min", count=file.minutes) if file.minutes else "",
        _(CHALLENGES[file.challenge]) if file.challenge else "",
        _("you run") if file.play_as == "quarry" else _("you hunt"),
    ]
    others = "".join(
        f' <a class="other" href="{pages[tag]}" lang="{escape(tag)}">{escape(_name_of(tag))}</a>'
        for tag in story.translations
    )
    return (
        f'<li lang="{escape(file.language)}" dir="auto"><a href="{pages[file.language]}" '
        f'data-story="{name}"><h2>{escape(story.title)}</h2>'
        f"<p>{escape(one_line(file.blurb))}</p><p "
        f'class="facts">{escape(" · ".join(filter(None, facts)))}</p></a>{others}</li>'
    )


def _name_of(tag: str) -> str:
    from babel import Locale, UnknownLocaleError  # slow to import

    try:
        return capital(Locale.parse(tag, sep="-").display_name or tag)
    except (ValueError, UnknownLocaleError):
        return tag


def _filled(template: str, **values: str) -> bytes:
    words = {key: escape(each) for key, each in page_words().items()}
    return Template((STATIC / template).read_text(encoding="utf-8")).substitute(words | values).encode(errors="replace")


def _in_one_language(story: Story, tag: str) -> Story:
    """Without the catalogues of any other."""
    own = nearest_tag(tag, story.compiled.catalogues)
    catalogues = {key: each for key, each in story.compiled.catalogues.items() if key == own}
    files = {
        n: text
        for n, text in story.source.included.items()
        if not n.casefold().endswith(".po") or catalogues.get(own or "", {}).get("file") == n
    }
    return story._replace(
        compiled=story.compiled._replace(catalogues=catalogues), source=story.source._replace(included=files)
    )


def site(stories: Sequence[Story], solutions: Solutions, runtime: Mapping[str, bytes]) -> dict[str, bytes]:
    """With no `runtime`, the page loads Pyodide's public copy."""
    made = {f"app/{each.name}": each.read_bytes() for each in STATIC.iterdir() if not each.name.endswith(".html")}
    made |= {"app/game.zip": game_source(), "LICENSES.txt": licences(), ".nojekyll": b""}
    made |= {f"app/pyodide/{name}": content for name, content in runtime.items()}
    names, is_shelf = _names(stories), len(stories) > 1 or bool(stories[0].translations)
    pages = {
        name: {story.file.language: f"{name if is_shelf else 'index'}.html"}
        | {tag: f"{name}.{tag}.html" for tag in story.translations}
        for name, story in zip(names, stories, strict=True)
    }
    by_identity = {story.identity: pages[name][story.file.language] for name, story in zip(names, stories, strict=True)}

    def add(path: str, content: bytes) -> str:
        """Its address, which changes with it: a browser must never pair a new story with an old part from its cache."""
        made[path] = content
        return f"{path}?{sha256(content).hexdigest()[:12]}"

    for name, whole in zip(names, stories, strict=True):
        index, sheets = packed(whole, solutions)
        made |= {f"tables/{file}.bin": content for file, content in sheets.items()}
        for tag, page in pages[name].items():
            story = _in_one_language(whole, tag)
            told = story.translated(tag)
            speak(told.language)
            origin = story.origin if story.origin in bundled_names() else f"{name}.toml"
            language = tag if tag != story.file.language else None
            published = {
                "compiled": story.compiled,
                "source": story.source,
                "origin": origin,
                "language": language,
                "solutions": index,
                "pages": by_identity,
            }
            settings = {
                "name": name,
                "store": story.identity,
                "old_store": digest(story.title),
                "runtime": "app/pyodide/" if runtime else PUBLIC_COPY,
                "archives": [add("app/game.zip", made["app/game.zip"]), add(f"app/{tag}.zip", language_files(tag))],
                "story": add(
                    f"stories/{name}.{tag}.json", json.dumps(published, ensure_ascii=False).encode(errors="replace")
                ),
                "words": page_words(),
            }
            author = one_line(told.file.author)
            made[page] = _filled(
                "story.html",
                language=escape(tag),
                direction="rtl" if told.language.is_right_to_left else "ltr",
                title=escape(told.title),
                blurb=escape(one_line(told.file.blurb)),
                byline=escape(_("by {author}", author=author)) * bool(author),
                opening=_opening(told),
                settings=escape(json.dumps(settings)),
                runtime="" if runtime else PUBLIC_COPY,
                shelf=f'<a class="shelf" href="index.html">{escape(_("All stories"))}</a>' * is_shelf,
            )
    if is_shelf:
        speak(spoken := stories[0].language)
        cards = (_card(story, name, pages[name]) for name, story in zip(names, stories, strict=True))
        direction = "rtl" if spoken.is_right_to_left else "ltr"
        made["index.html"] = _filled(
            "shelf.html", cards="\n".join(cards), language=escape(spoken.tag), direction=direction
        )
    return dict(sorted(made.items(), key=lambda each: (each[0] != "index.html", each[0])))
