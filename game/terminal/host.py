"""The short loop round a session."""

from collections.abc import Callable
from functools import partial
from importlib import import_module
from threading import Thread

from game.files import saves_folder
from game.session.session import Session
from game.terminal.console import QuitError
from game.terminal.opening import open_console
from game.terminal.reader import Reader
from game.terminal.solving import Background, Solving
from game.terminal.streams import unwind_on_signals
from game.terminal.waiting import progress_bar
from game.text.messages import _

# What later moves would otherwise wait for.
LATER = ("filelock", "game.session.ending", "game.session.coaching", "game.session.looking")


def _load_later() -> None:
    for module in LATER:
        import_module(module)


def host(opening: Callable[[Session], object], plain: bool) -> None:
    console = open_console(plain)
    reader, loading = Reader(console), Thread(target=_load_later)
    unwind_on_signals()
    with Background() as background:

        def get_ready() -> None:
            if wanted := [screen.unsolved] if screen.unsolved else screen.rules:
                background.begin_in_turn(wanted)
                if loading.ident is None:
                    loading.start()

        session = Session(saves_folder(), background.ready, attended=console.typed_at)
        console.when_idle = get_ready
        screen = session.begin(partial(opening, session))
        try:
            while True:
                reader.show(screen.blocks, paced=not screen.arrows)
                if screen.is_over:
                    return
                if screen.unsolved:
                    _wait_for(background.begin(screen.unsolved), console.plain)
                    screen = session.carry_on()
                    continue
                typed, console.typed_ahead = console.typed_ahead, ""
                reader.answered()
                console.arrows = screen.arrows
                typed = typed or console.ask(screen.prompt, screen.words)
                background.may_run.clear()
                screen = session.send(typed)
        except QuitError:
            console.show(*session.quit().blocks)


def _wait_for(solving: Solving, plain: bool) -> None:
    try:
        with progress_bar(_("Working out the odds"), plain) as progress:
            solving.wait(progress)
    except KeyboardInterrupt:
        raise QuitError from None
