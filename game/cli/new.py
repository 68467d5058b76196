import json
import re
import uuid
from argparse import Namespace
from contextlib import suppress
from pathlib import Path

import tomli

import game.author
from game.cli.common import CallError, warn
from game.files import saves_folder
from game.scenario.load import is_there, resolved, source_of
from game.scenario.problems import FileError
from game.scenario.schema import FORMAT
from game.scenario.source import MAIN, Source, parse_toml, refuse_a_save
from game.store.exports import write_out, write_story
from game.store.shelf import origin_of
from game.text.safe import one_line


def run(args: Namespace) -> None:
    if not args.file.strip():
        raise CallError("`new` needs a name for the file.")
    if args.model is None:
        source = Source(Path(game.author.__file__).with_name("starter.toml").read_text(encoding="utf-8"))
    else:
        origin = resolved(origin_of(saves_folder(), args.model))
        source = source_of(origin)
        refuse_a_save(data := parse_toml(source.text, origin), origin)
        if data.get("format", 1) == 1:
            warn(f"The copy is format {FORMAT}, in which `*` and `|` in prose are markup. Try `proofread` on it.")
    source, written = source._replace(text=_with_identity(source.text)), args.file
    if not source.included:
        write_out(written, source.text)
    elif args.file.casefold().endswith(".toml"):
        _beside_its_files(Path(written), source)
        written += f", with its other files in {Path(written).with_suffix('')}/"
    elif is_there(written):
        raise FileError(f"{one_line(written)}: This already exists, and has been left as it is.")
    else:
        write_story(Path(written), MAIN, source)
    print(f"Wrote {one_line(written)}. Edit it, then try `chase-game check`, `balance` and `play` on it.")


def _beside_its_files(path: Path, source: Source) -> None:
    """The other files go in a folder of the same name."""
    folder, text = path.with_suffix(""), source.text
    if taken := next((each for each in (path, folder) if is_there(str(each))), None):
        raise FileError(f"{one_line(str(taken))}: This file already exists, and has been left as it is.")
    for name in source.included:
        moved = json.dumps(f"{folder.name}/{name}", ensure_ascii=False)
        text = re.sub(rf"""["'](\./)?{re.escape(name)}["']""", moved.replace("\\", r"\\"), text)
    write_story(folder, MAIN, source._replace(text=text))
    (folder / MAIN).rename(path)


def _without(key: str, text: str) -> str:
    """Less the line that sets this key of the file's own, and never one that only looks like it."""
    rest = {name: value for name, value in tomli.loads(text).items() if name != key}
    for line in re.finditer(rf"""(?m)^[ \t]*["']?{key}["']?[ \t]*=.*\n?""", text):
        with suppress(tomli.TOMLDecodeError):
            if tomli.loads(shorter := text[: line.start()] + text[line.end() :]) == rest:
                return shorter
    return text


def _with_identity(text: str) -> str:
    kept = _without("id", _without("format", text))
    comments = re.match(r"(?:#.*\n)*", kept)
    assert comments is not None
    keys = f'format = {FORMAT}\nid = "{uuid.uuid4()}"  # what the story is known by, wherever it goes: keep it\n'
    return comments[0] + keys + kept[comments.end() :]
