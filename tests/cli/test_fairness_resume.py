import json
import subprocess
import sys
from pathlib import Path

import pytest

from tests.lab.waiting import wait_until
from whirly.cli.progress import ProgressBar
from whirly.errors import WhirlyError
from whirly.lab.fairness.journal import JournalLines, read_header
from whirly.lab.fairness.plan import FairnessPlan
from whirly.racing.field import make_field
from whirly.track.load import track_from_record

FIXTURES = Path(__file__).parents[1] / "fixtures"
BATCH = ["fairness", FIXTURES / "tracks" / "cone.yaml", "--marbles", 3, "--json", "--csv", "t.csv"]
PICKED = ["--seed", 4, "--races", 30]
CSV, JOURNAL = Path("t.csv"), Path("t.csv.journal")


@pytest.fixture
def run(cli, tmp_path, monkeypatch):
    """Run the batch in a scratch folder. `stop` is raised after its first few races."""
    monkeypatch.chdir(tmp_path)

    def run_batch(*options, stop=None):
        def advance(_, count):
            if stop and count > 1:
                raise stop

        monkeypatch.setattr(ProgressBar, "advance", advance)
        return cli(*BATCH, "--workers", 1, *options)

    return run_batch


@pytest.fixture
def whole(run):
    """The output, table and journal of the batch when nothing stops it."""
    outcome = run(*PICKED).out, CSV.read_bytes(), JOURNAL.read_bytes()
    CSV.unlink()
    JOURNAL.unlink()
    return outcome


def resumed(run):
    return run("--resume").out, CSV.read_bytes(), JOURNAL.read_bytes()


def test_ctrl_c_reports_what_is_done_and_resume_needs_no_seed(run, whole):
    stopped = run(*PICKED, stop=KeyboardInterrupt)
    record = json.loads(stopped.out)
    assert (stopped.status, record["complete"]) == (130, False)
    assert 0 < record["races"] < 30
    assert CSV.read_bytes().count(b"\n") == 1 + 3 * record["races"]
    assert "--resume" in stopped.err
    assert resumed(run) == whole


def test_a_journal_cut_or_damaged_anywhere_resumes_to_the_same_result(run, whole):
    journal = whole[2]
    lines, middle = journal.splitlines(keepends=True), len(journal) // 2
    for damaged in (
        lines[0],
        journal[:middle],
        journal[:middle] + bytes(5000),
        journal[:middle] + b"7" + journal[middle:],
        b"".join(lines[:10] + lines[9:]),
        journal[:-1],
        journal,
    ):
        JOURNAL.write_bytes(damaged)
        CSV.write_bytes(whole[1][:500])
        assert resumed(run) == whole


def test_a_killed_batch_on_two_workers_resumes_to_the_same_result(run):
    picked = ["--seed", 4, "--races", 400]
    command = [sys.executable, "-m", "whirly", *map(str, BATCH + picked), "--workers", "2"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as doomed:
        try:
            wait_until(lambda: JOURNAL.exists() and JOURNAL.read_bytes().count(b"\n") > 20)
        finally:
            doomed.kill()
    after_the_kill = resumed(run)
    assert after_the_kill == (run(*picked).out, CSV.read_bytes(), JOURNAL.read_bytes())


@pytest.mark.parametrize(
    ("change", "named"),
    [
        (["--seed", 5], "--seed was 4 and is now 5"),
        (["--races", 31], "--races was 30"),
        (["--tolerance", 0.2], "--tolerance was 0.1"),
        (["--marbles", 4], "--marbles is different"),
        (["--thunderball"], "--thunderball was false"),
        (["--load", "listed"], "--load was"),
        (["--set", "hole.radius=14"], "track.hole.radius was 13.0 and is now 14.0"),
    ],
)
def test_a_changed_batch_is_refused_and_its_files_are_left_alone(run, change, named):
    run(*PICKED, stop=KeyboardInterrupt)
    before = {path: path.read_bytes() for path in Path().iterdir()}
    ran = run("--resume", *change)
    assert ran.status == 2
    assert named in ran.err
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


@pytest.mark.parametrize(
    ("header", "cause"),
    [
        (b"", "damaged"),
        (b"[]\n", "damaged"),
        (b"\xff\x00\n", "damaged"),
        (b'{"kind":"fairness-journal","format":1,"seed":"x","options":{"races":3}}\n', "damaged"),
        (b'{"kind":"fairness-journal","format":2}\n', "newer"),
    ],
)
def test_a_journal_that_cannot_be_read_is_refused(run, header, cause):
    JOURNAL.write_bytes(header)
    ran = run("--resume")
    assert ran.status == 2
    assert cause in ran.err


@pytest.mark.parametrize("stop", [KeyboardInterrupt, WhirlyError("the disk is full")])
def test_an_older_table_stays_until_the_new_one_is_complete(run, whole, stop):
    CSV.write_bytes(b"precious")
    run(*PICKED, stop=stop)
    run("--resume", stop=stop)
    assert CSV.read_bytes() == b"precious"
    assert resumed(run) == whole
    assert sorted(Path().iterdir()) == [CSV, JOURNAL]


def test_forgetting_resume_does_not_destroy_the_unfinished_journal(run):
    run(*PICKED, stop=KeyboardInterrupt)
    unfinished = JOURNAL.read_bytes()
    assert "t.csv.journal.old" in run(*PICKED).err
    assert "t.csv.journal.old" not in run(*PICKED).err
    assert Path("t.csv.journal.old").read_bytes() == unfinished


@pytest.mark.skipif(sys.platform == "win32", reason="the journal is locked with flock")
def test_two_batches_cannot_share_a_journal(run, cli, monkeypatch):
    rivals = []
    monkeypatch.setattr(
        ProgressBar, "advance", lambda *_: rivals.append(cli(*BATCH, "--resume", "--workers", 1))
    )
    cli(*BATCH, "--races", 1, "--workers", 1)
    assert "another batch is still writing" in rivals[0].err


def test_a_format_1_journal_opens_whole():
    path = FIXTURES / "format1" / "fairness.csv.journal"
    header = read_header(path)
    field = make_field("red=2,blue=1", thunderball=True)
    plan = FairnessPlan(track_from_record(header["track"]), field, header["seed"], 5, 0.1)
    with path.open("rb") as file:
        races = list(JournalLines(plan).races(file))
    assert len(races) == header["options"]["races"] == 5
    assert all({m.name for m in race.marbles} == {"red 1", "red 2", "blue 1"} for race in races)
