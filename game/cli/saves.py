from argparse import Namespace

from game.cli.common import print_json
from game.session.asking import Confirm
from game.session.keeping import writing
from game.session.session import Session
from game.store.files import saves_folder
from game.store.folder import listed, old_autosaves
from game.store.record import catch_up, changing
from game.terminal.host import host
from game.terminal.opening import open_console
from game.text.words import counted
from game.views.lists import saves_blocks


def run(args: Namespace) -> None:
    if args.clear:
        host(lambda session: _clear(session, args.keep, args.yes), args.plain)
        return
    saves = listed(saves_folder())
    if args.json:
        facts = (save.about.model_dump(mode="json") if save.about else {"problem": save.problem} for save in saves)
        print_json({"saves": [{"name": save.path.stem, **each} for save, each in zip(saves, facts, strict=True)]})
    else:
        open_console(args.plain).show(*saves_blocks(saves))


def _clear(session: Session, keep: int, agreed: bool) -> None:
    old = old_autosaves(session.folder, keep)
    if not old:
        session.say(f"There is nothing to clear: the latest {counted(keep, 'autosave')} and all named saves are kept.")
        return

    def clear() -> None:
        with changing(session.folder, session.say) as record:
            catch_up(record, session.folder, session.say)
        with writing():
            for save in old:
                save.path.unlink(missing_ok=True)
        session.say(f"{counted(len(old), 'autosave')} deleted.")

    unfinished = sum(save.about is not None and save.about.ending is None for save in old)
    question = (
        f"Delete {counted(len(old), 'old autosave')}, {unfinished} of them unfinished? Named saves, "
        "your record and your drills are kept."
    )
    if agreed:
        clear()
    else:
        Confirm(session, question, clear, "Nothing was deleted.")
