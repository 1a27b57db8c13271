import json
import subprocess
import sys
from pathlib import Path

import pytest

from tests.lab.waiting import wait_until
from whirly.cli.progress import ProgressBar
from whirly.errors import WhirlyError
from whirly.formats import records
from whirly.lab.fairness.journal import check_same_batch
from whirly.lab.fairness.output_files import OutputFiles
from whirly.lab.fairness.plan import make_plan
from whirly.racing.field import make_field
from whirly.track.load import load_track

FIXTURES = Path(__file__).parents[1] / "fixtures"
FORMAT_1 = FIXTURES / "format1" / "fairness.csv.journal"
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


def test_ctrl_c_spares_a_finished_report(run, monkeypatch):
    monkeypatch.setattr("whirly.lab.report.result.StudyResult.page", lambda *_: "so far")
    Path("r.html").write_text("finished")
    run(*PICKED, "--report", "r.html", stop=KeyboardInterrupt)
    assert (Path("r.html").read_text(), Path("r.part.html").read_text()) == ("finished", "so far")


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
        (["--judge", "win"], '--judge was "win,last"'),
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
        (b'{"kind":"fairness-journal","format":99}\n', "newer"),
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


@pytest.mark.parametrize(
    ("moment", "rival"), [((ProgressBar, "advance"), ["--resume"]), ((OutputFiles, "begin"), [])]
)
def test_two_batches_cannot_share_a_journal(run, cli, monkeypatch, moment, rival):
    rivals, carry_on = [], getattr(*moment)

    def interlope(*arguments):
        monkeypatch.setattr(*moment, carry_on)
        rivals.append(cli(*BATCH, "--races", 1, *rival, "--workers", 1))
        carry_on(*arguments)

    monkeypatch.setattr(*moment, interlope)
    assert cli(*BATCH, "--races", 1, "--workers", 1).status == 0
    assert rivals[0].status == 2 and "another batch is still writing" in rivals[0].err
    assert sorted(Path().iterdir()) == [CSV, JOURNAL]


def test_a_sequential_batch_of_several_fields_resumes_to_the_same_result(run):
    fields = ["--marbles", 1, "--set", "surface.rolling_resistance=0.05"]
    picked = [*fields, "--seed", 4, "--max-races", 25]
    whole = run(*picked).out, CSV.read_bytes(), JOURNAL.read_bytes()
    for kept in (10, 26, 40, 52):
        JOURNAL.write_bytes(b"".join(whole[2].splitlines(keepends=True)[:kept]))
        assert (run("--resume", *fields).out, CSV.read_bytes(), JOURNAL.read_bytes()) == whole
    assert "--max-races was 25" in run("--resume", *fields, "--races", 25).err


def test_a_resumed_batch_is_repeated_with_the_cap_that_its_journal_gave(run):
    run("--seed", 4, "--max-races", 5, "--judge", "last")
    run("--resume", "--report", "r.html")
    assert "--max-races 5 --judge last --tolerance 0.1 --seed 4<" in Path("r.html").read_text(
        "utf-8"
    )


def test_the_format_1_journal_is_the_same_batch_as_its_command_plans_today():
    track = load_track(FIXTURES / "tracks" / "cone.yaml", overrides={"theme": "jungle"})
    field = make_field("red=2,blue=1", thunderball=True)
    check_same_batch(FORMAT_1, [make_plan(track, field, seed=1, races=5, judge="win")])


@pytest.mark.parametrize("races", [5, 3])
def test_another_engines_journal_takes_no_races_but_gives_its_report(run, monkeypatch, races):
    monkeypatch.setattr(records, "ENGINE_VERSION", 99)
    JOURNAL.write_bytes(kept := b"".join(FORMAT_1.read_bytes().splitlines(True)[: races + 1]))
    ran = run("--resume", "--report", "r.html")
    record = json.loads(ran.out)
    assert (ran.status, record["races"], record["complete"]) == (0, races, races == 5)
    assert (record["engine"]["version"], record["slots"][1]["wins"]) == (1, int(races == 5))
    assert "can take no new races: only a Whirly with engine 1 can race it again" in ran.err
    assert "the journal's own track and options: --marbles is different" in ran.err
    report = Path("r.html").read_text(encoding="utf-8")
    assert "Engine 1," in report
    assert JOURNAL.read_bytes() == kept


def test_a_journal_with_several_fields_and_openings_opens_whole(run, monkeypatch):
    monkeypatch.setattr(records, "ENGINE_VERSION", 99)
    JOURNAL.write_bytes((FIXTURES / "format2" / "fairness.csv.journal").read_bytes())
    record = json.loads(run("--resume").out)
    assert [(len(each["slots"]), each["races"]) for each in record["fields"]] == [(2, 3), (3, 3)]
    assert (record["complete"], record["options"]["sequential"]) == (True, True)


def test_another_engines_journal_is_held_only_against_what_was_typed(cli, tmp_path):
    (tmp_path / JOURNAL).write_bytes(FORMAT_1.read_bytes())
    bare = ["fairness", "--csv", tmp_path / CSV, "--resume", "--workers", 1]
    ran = cli(*bare)
    assert (ran.status, ran.err.count("warning:")) == (0, 1)
    assert "options: --seed was 1 and is now 2\n" in cli(*bare, "--seed", 2).err
