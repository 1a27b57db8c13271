"""The program as a whole, with its streams closed or full."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from whirly.cli import output

needs_a_full_disk = pytest.mark.skipif(not Path("/dev/full").exists(), reason="no /dev/full")
WARNS = ("check", "classic", "--set", "thunderball.radius=9")


def whirly(*arguments, **streams):
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **streams}
    command = [sys.executable, "-m", "whirly", *arguments]
    return subprocess.run(command, text=True, check=False, **streams)


@pytest.fixture
def closed_pipe():
    reader, writer = os.pipe()
    os.close(reader)
    yield writer
    os.close(writer)


def test_a_closed_pipe_is_quiet_and_is_not_taken_for_a_verdict(closed_pipe):
    ran = whirly("check", "classic", stdout=closed_pipe)
    assert (ran.returncode, ran.stderr) == (141, "")


def test_a_pipe_gets_utf8_whatever_the_code_page(tmp_path):
    (names := tmp_path / "李.txt").write_text("Zoë\n李明\n", encoding="utf-8")
    settings = {"env": {**os.environ, "PYTHONIOENCODING": "cp1252"}, "encoding": "utf-8"}
    ran = whirly(
        "race", "classic", "--headless", "--names", names, "--set", "time_limit=1", **settings
    )
    assert "Zoë" in ran.stdout and "李明" in ran.stdout
    assert "李.yaml" in whirly("check", "李.yaml", **settings).stderr


@pytest.mark.skipif(not hasattr(os, "eventfd"), reason="needs a file that answers EINVAL")
def test_the_error_that_windows_gives_for_a_closed_pipe_is_taken_for_one():
    with os.fdopen(os.eventfd(0), "w") as refusing:
        stream = output.prepared(refusing)
        with pytest.raises(BrokenPipeError):
            stream.buffer.raw.write(b"short")


@needs_a_full_disk
def test_a_result_that_cannot_be_written_is_an_error():
    with Path("/dev/full").open("w") as full:
        ran = whirly("check", "classic", stdout=full)
    assert (ran.returncode, ran.stderr) == (2, "error: No space left on device\n")


@needs_a_full_disk
def test_a_log_that_cannot_be_written_does_not_cost_the_result(closed_pipe):
    with Path("/dev/full").open("w") as full:
        for log in (full, closed_pipe):
            ran = whirly(*WARNS, stderr=log)
            assert ran.returncode == 0 and "is valid" in ran.stdout


@pytest.mark.skipif(sys.platform == "win32", reason="no preexec_fn")
def test_it_runs_with_no_standard_output_at_all():
    ran = whirly(*WARNS, preexec_fn=lambda: os.close(1))
    assert ran.returncode == 0 and ran.stderr.startswith("warning:")


def test_the_version_names_the_engine(cli):
    ran = cli("--version")
    assert ran.status == 0 and ran.out.startswith("Whirly ") and "pymunk 7" in ran.out
