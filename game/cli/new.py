import json
import re
import uuid
from argparse import Namespace
from pathlib import Path

import game.author
from game.files import saves_folder
from game.scenario.load import is_there, resolved, source_of
from game.scenario.problems import FileError
from game.scenario.schema import FORMAT
from game.scenario.source import MAIN, Source, parse_toml, refuse_a_save
from game.store.exports import write_out, write_story
from game.store.shelf import origin_of
from game.text.safe import one_line


def run(args: Namespace) -> None:
    if args.model is None:
        source = Source(Path(game.author.__file__).with_name("starter.toml").read_text(encoding="utf-8"))
    else:
        origin = resolved(origin_of(saves_folder(), args.model))
        source = source_of(origin)
        refuse_a_save(parse_toml(source.text, origin), origin)
    source, written = source._replace(text=_with_identity(source.text)), args.file
    if not source.included:
        write_out(written, source.text)
    elif args.file.casefold().endswith(".toml"):
        _beside_its_files(Path(written), source)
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


def _with_identity(text: str) -> str:
    """The keys at the top of a file come before its first table, and before any text that runs over lines."""
    top = re.match(r"(?s)((?:(?![ \t]*\[)[^\n]*\n|\n)*)(.*)", text)
    assert top is not None
    kept = re.sub(r"""(?m)^[ \t]*["']?(format|id)["']?[ \t]*=.*\n""", "", top[1]) + top[2]
    comments = re.match(r"(?:#.*\n)*", kept)
    assert comments is not None
    keys = f'format = {FORMAT}\nid = "{uuid.uuid4()}"  # what the story is known by, wherever it goes: keep it\n'
    return comments[0] + keys + kept[comments.end() :]
