import gc
import io
import os
import random

import pytest
from hypothesis import settings

from game.text.messages import ENGLISH, speak

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # before numpy loads, as the command line does

from game.cli.main import main
from tests.support.tools import FORD, SMALL, Ran

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=200)
settings.load_profile("seeded")


def pytest_sessionfinish():
    """pytest's last collection would take seconds, and a worker that takes five to leave is interrupted."""
    gc.freeze()


@pytest.fixture(autouse=True, scope="session")
def cache(tmp_path_factory):
    """Solved tables are shared by all the tests of one run, and by nothing else."""
    base = tmp_path_factory.getbasetemp()
    os.environ["CHASE_GAME_CACHE"] = str((base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "cache")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """Each test has its own saves folder, a terminal 80 columns wide, and the same "new" seeds on every run."""
    random.seed(0)
    monkeypatch.setenv("CHASE_GAME_SAVES", str(tmp_path / "saves"))
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setenv("LANGUAGE", "en")
    speak(ENGLISH)
    return tmp_path / "saves"


@pytest.fixture
def small(tmp_path):
    path = tmp_path / "small.toml"
    path.write_text(SMALL, encoding="utf-8")
    return path


@pytest.fixture
def ford(tmp_path):
    path = tmp_path / "ford.toml"
    path.write_text(FORD, encoding="utf-8")
    return path


@pytest.fixture
def cli(capsys, monkeypatch):
    """The real command line, in this process, with `typed` piped in."""

    def run(*arguments, typed=""):
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        try:
            status = main([str(argument) for argument in arguments])
        except SystemExit as stop:
            status = stop.code
        return Ran(status, *capsys.readouterr())

    return run
