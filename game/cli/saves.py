from argparse import Namespace

from game.cli.common import print_json
from game.files import saves_folder
from game.session.asking import Confirm
from game.session.keeping import writing
from game.session.recording import recorder_of
from game.session.session import Session
from game.store.folder import Listed, listed, old_autosaves
from game.tables import entries
from game.terminal.host import host
from game.terminal.opening import open_console
from game.text.messages import _, _n
from game.views.shelf.lists import saves_blocks


def run(args: Namespace) -> None:
    if args.clear:
        host(lambda session: _clear(session, args.keep, args.yes), args.plain)
        return
    saves = listed(saves_folder())
    if args.json:
        print_json({"saves": list(map(_as_data, saves))})
    else:
        open_console(args.plain).show(*saves_blocks(saves))


def _as_data(save: Listed) -> dict[str, object]:
    if not save.about:
        return {"name": save.path.stem, "problem": save.problem}
    facts = {str(key): each for key, each in entries(save.about) if key != "file"}
    return {
        "name": save.path.stem,
        **facts,
        "saved": save.when.isoformat().replace("+00:00", "Z"),
        "autosave": save.is_autosave,
    }


def _clear(session: Session, keep: int, agreed: bool) -> None:
    old = old_autosaves(session.folder, keep)
    if not old:
        session.say(_("There is nothing to clear: named saves and the latest autosaves ({keep}) are kept.", keep=keep))
        return

    def clear() -> None:
        with (recorder := recorder_of(session)).changing() as record:
            _added, unrecorded = recorder.catch_up(record)
        going = [save for save in old if save.path not in unrecorded]
        with writing():
            for save in going:
                save.path.unlink(missing_ok=True)
        session.say(_n("{count} autosave deleted.", "{count} autosaves deleted.", len(going)))

    question = _n(
        "Delete {count} old autosave, {unfinished} of them unfinished? "
        "Named saves, your record and your drills are kept.",
        "Delete {count} old autosaves, {unfinished} of them unfinished? "
        "Named saves, your record and your drills are kept.",
        len(old),
        unfinished=sum(save.about is not None and save.about.ending is None for save in old),
    )
    if agreed:
        clear()
    else:
        Confirm(session, question, clear, _("Nothing was deleted."))
