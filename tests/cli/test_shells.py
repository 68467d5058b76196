"""Pipes, encodings, full disks and folders that cannot be written."""

import errno
import io
import os
import shutil
import subprocess
import sys
import tempfile
import warnings
from pathlib import Path

import pytest

from game.cli.main import main
from tests.support.tools import COMMAND, ONES, SMALL, run_process

posix = pytest.mark.skipif(os.name != "posix", reason="needs a POSIX shell")


@pytest.mark.parametrize("command", [["transcript"], ["map", "SMALL", "--format", "dot"], ["schema"]])
def test_an_export_is_utf_8_whatever_the_pipe_and_can_go_to_a_file(cli, small, tmp_path, command):
    small.write_text(SMALL.replace("[places.wood]", '[places.wood]\nname = "Łódź 森"'), encoding="utf-8")
    cli("play", small)
    arguments = [small if word == "SMALL" else word for word in command]
    piped = run_process(*arguments, env=os.environ | {"PYTHONIOENCODING": "cp1252"}).out
    assert command == ["schema"] or "Łódź 森" in piped
    assert (
        cli(*arguments, "--output", tmp_path / "out").out == ""
        and (tmp_path / "out").read_text(encoding="utf-8") == piped
    )


@posix
@pytest.mark.parametrize("redirect", [">/dev/full", ">&-"])
def test_output_that_cannot_be_written_is_a_plain_error(redirect):
    if redirect == ">/dev/full" and not Path("/dev/full").exists():
        pytest.skip("needs /dev/full")
    environment = {key: value for key, value in os.environ.items() if key != "PYTHONUNBUFFERED"}
    done = subprocess.run(
        ["sh", "-c", f'"$@" list {redirect}', "sh", *COMMAND], capture_output=True, text=True, env=environment
    )
    assert done.returncode == 1 and done.stderr.count("\n") == 1 and "output" in done.stderr


def test_a_closed_pipe_on_windows_is_not_an_error(monkeypatch, tmp_path):
    class Closed(io.TextIOWrapper):
        def write(self, text):
            raise OSError(errno.EINVAL, "Invalid argument")

    with (tmp_path / "out").open("wb") as file:
        monkeypatch.setattr("sys.stdout", Closed(file))
        assert main(["list"]) == 0


def test_check_keeps_its_status_when_its_reader_has_gone(small):
    small.write_text('title = "No sides"')
    with subprocess.Popen([*COMMAND, "check", small], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as check:
        check.stdout.close()
        assert (check.stderr.read(), check.wait()) == (b"", 1)


# Permissions mean nothing to root, so it imports all that it will need and then becomes nobody.
AS_NOBODY = """
import os, pkgutil, sys, game, filelock, fsrs, numpy
from game.cli.main import main
for module in pkgutil.walk_packages(game.__path__, "game."):
    module.name.endswith("__main__") or __import__(module.name)
os.environ["CHASE_GAME_SAVES"], saves = sys.argv[1] + "-warm", sys.argv[1]
sys.stdout, out = open(os.devnull, "w"), sys.stdout
main(sys.argv[2:])
os.environ["CHASE_GAME_SAVES"], sys.stdout = saves, out
if os.geteuid() == 0:
    os.setuid(65534)
sys.exit(main(sys.argv[2:]))
"""


@posix
@pytest.mark.parametrize(
    ("mode", "status", "says"), [(0o555, 0, "come from the saves"), (0o000, 1, "cannot be read: Permission denied")]
)
@pytest.mark.parametrize("command", [["stats"], ["drill", "--count", "1"]])
def test_a_folder_that_is_read_only_or_unreadable(cli, small, monkeypatch, mode, status, says, command):
    with tempfile.TemporaryDirectory() as name:
        (top := Path(name)).chmod(0o755)
        monkeypatch.setenv("CHASE_GAME_SAVES", str(folder := top / "saves"))
        cli("play", small, "--seed", 199, typed=ONES)
        for path in folder.glob("record*"):
            path.unlink()
        shutil.copytree(folder, top / "saves-warm")
        folder.chmod(mode)
        done = subprocess.run(
            [sys.executable, "-c", AS_NOBODY, folder, *command],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
        )
        folder.chmod(0o755)
    told = " ".join((done.stdout + done.stderr).split())
    assert done.returncode == status and says in told and "Errno" not in told, told


def test_a_number_from_the_list_and_help_both_work(cli):
    assert cli("play", 2).out.startswith(cli("list", "--json").json["scenarios"][1]["title"])
    assert (cli("help").status, "--tutor" in cli("help", "play").out) == (0, True)


def test_toml_1_1_reads_the_same_everywhere(cli, small):
    small.write_text(SMALL.replace("knacks = { climb = 4 }", "knacks = {\n  climb = 4,\n}"))
    assert cli("check", small).status == cli("play", small).status == cli("replay").status == 0
    small.write_text(small.read_text().replace("morale = 11", "morale = 99"))
    assert cli("check", small, "--json").json["problems"][0]["key"] == "hunter.creatures.wolf.morale"


def test_a_file_system_with_no_flock_still_saves(cli, small, monkeypatch):
    def missing(*arguments):
        raise OSError(errno.ENOSYS, "Function not implemented")

    monkeypatch.setattr("fcntl.flock", missing)
    with warnings.catch_warnings(action="ignore"):  # filelock's own, as it falls back
        ran = cli("play", small, "--seed", 199, typed="1\n" * 60)
    assert ran.status == 0 and "Warning" not in ran.out and cli("stats", "--json").json["games"] == 1
