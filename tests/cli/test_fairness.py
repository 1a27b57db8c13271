import json
import shlex
import sys
from pathlib import Path

import pandas
import pytest

from whirly import fairness
from whirly.formats.json_files import read_record
from whirly.lab.fairness.run import FairnessBatch

CONE = Path(__file__).parents[1] / "fixtures" / "tracks" / "cone.yaml"
SMALL = ["fairness", CONE, "--marbles", "red=2,blue=1", "--seed", 1, "--workers", 1]
BRIEF = ["--set", "surface.rolling_resistance=0.05"]


def test_the_document_the_table_and_the_library_agree(cli, tmp_path):
    ran = cli(*SMALL, "--races", 40, "--json", "--csv", tmp_path / "t.csv")
    record, table = json.loads(ran.out), pandas.read_csv(tmp_path / "t.csv")
    assert (ran.status, record["kind"], record["races"]) == (0, "fairness", 40)
    assert ",".join(table) == "race,seed,name,team,slot,outcome,place,time,mass,radius,ending,taps"
    assert table["race"].tolist() == [race for race in range(1, 41) for _ in range(3)]
    winners = table[table["place"] == 1]
    for kind in ("slot", "team"):
        wins = {row[kind]: row["wins"] for row in record[f"{kind}s"] if row["wins"]}
        assert wins == winners[kind].value_counts().to_dict()
    result = fairness(CONE, marbles={"red": 2, "blue": 1}, races=40, seed=1, workers=1)
    assert vars(result.verdicts) == record["verdicts"]
    for ours, theirs in zip(
        result.slots + result.teams, record["slots"] + record["teams"], strict=True
    ):
        assert vars(ours).items() <= theirs.items()


@pytest.mark.skipif(sys.platform == "win32", reason="splits the command as a POSIX shell does")
def test_a_printed_command_is_that_race(cli, tmp_path):
    track = tmp_path / "Zoë's $track.yaml"
    track.write_bytes(CONE.read_bytes())
    shape = ["--marbles", "the reds=2,a&b=1", "--thunderball", "--load", "listed"]
    shape += ["--set", "marble.mass_tolerance=0.1", "--set", "name=A B"]
    ran = cli("fairness", track, *shape, "--races", 8, "--workers", 1, "--csv", tmp_path / "t.csv")
    command = next(line for line in ran.out.splitlines() if "whirly race" in line)
    race = json.loads(cli(*shlex.split(command)[1:], "--json").out)
    table = pandas.read_csv(tmp_path / "t.csv")
    columns = ["name", "slot", "outcome", "time", "mass"]
    rows = table[table["seed"] == race["seed"]][columns].reset_index(drop=True)
    watched = pandas.DataFrame(race["marbles"])[columns].astype({"time": float})
    pandas.testing.assert_frame_equal(rows, watched, rtol=1e-12)


def test_races_that_time_out_are_counted_and_listed(cli):
    ran = cli(*SMALL, "--races", 23, "--set", "time_limit=1")
    assert ran.out.count("Timed out (race") == 20
    assert "3 more timed out" in ran.out
    assert "no race had a winner" in ran.out


def test_require_fair_and_the_default_count(cli):
    assert cli(*SMALL, "--races", 10, "--require-fair").status == 1
    lone = cli("fairness", CONE, *BRIEF, "--marbles", 1, "--workers", 1, "--require-fair")
    assert lone.status == 0
    assert "until the verdict is known" in lone.err
    assert "Wins  fair" in lone.out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--races", 0], "races must be"),
        (["--races", 10**30], "races must be"),
        (["--races", 5, "--max-races", 9], "not both"),
        (["--max-races", 0], "--max-races must be"),
        (["--marbles", "20-4"], "write 4-20"),
        (["--marbles", "4-999999999"], "not 999999999"),
        (["--marbles", "0-4"], "not 0"),
        (["--judge", "win,frist"], "win, podium, last and stopped"),
        (["--judge", ""], "--judge takes"),
        (["--judge", "stopped"], "needs --thunderball"),
        (["--judge", "podium", "--marbles", 3], "at least 4 marbles"),
        (["--by", "half"], "--by must be"),
        (["--tolerance", 0], "tolerance must be"),
        (["--tolerance", 10], "0.1 for 10%"),
        (["--tolerance", "nan"], "tolerance must be"),
        (["--tolerance", "1e-9"], "widen it"),
        (["--resume"], "needs --csv"),
        (["--resume", "--csv", "t.csv"], "no journal"),
        (["--csv", "."], "it is a folder"),
        (["--csv", "missing/t.csv"], "no folder"),
        (["--report", "missing/r.html"], "no folder"),
        (["--csv", "t.csv", "--report", "t.csv"], "another of this command's outputs"),
        (["--csv", "track.yaml"], "this command reads it"),
        (["--csv", "t.csv", "--workers", 0], "workers must be"),
        (["--workers", 2, "--scheduler", "127.0.0.1:8786"], "--workers or --scheduler"),
    ],
)
def test_bad_input_is_refused_before_anything_is_written(
    cli, tmp_path, monkeypatch, arguments, cause
):
    monkeypatch.chdir(tmp_path)
    Path("track.yaml").write_bytes(CONE.read_bytes())
    ran = cli("fairness", "track.yaml", *arguments)
    assert (ran.status, ran.out) == (2, "")
    assert cause in ran.err
    assert [path.name for path in tmp_path.iterdir()] == ["track.yaml"]


def test_the_document_keeps_every_key_of_format_1(cli):
    sample = read_record(CONE.parents[1] / "format1" / "fairness.json", kinds=["fairness"])
    today = json.loads(cli(*SMALL, "--races", 5, "--thunderball", "--json").out)
    for key, value in sample.items():
        then, now = (value[0], today[key][0]) if isinstance(value, list) else (value, today[key])
        assert then.keys() <= now.keys() if isinstance(then, dict) else type(then) is type(now)


def test_a_track_that_times_out_is_not_sound_and_the_verdict_leads_with_that(cli):
    trap = CONE.with_name("trap.yaml")
    flags = ["--marbles", 2, "--tolerance", 0.5, "--seed", 1, "--workers", 1, "--require-fair"]
    ran = cli("fairness", trap, *flags, "--json")
    record = json.loads(ran.out)
    assert (ran.status, record["sound"], record["verdicts"]["slot"]) == (1, False, "fair")
    assert record["summary"]["slot"].startswith("Not sound: ")
    result = fairness(trap, marbles=2, races=20, seed=1, workers=1)
    assert not result.sound
    assert result.summary.startswith(f"Not sound: {result.timed_out} of 20 whole races")
    told = cli("fairness", trap, *flags, "--races", 20).out
    assert told.startswith(f"Not sound: {result.timed_out} of 20 whole races")


def test_teams_are_shown_only_when_their_order_can_matter(cli):
    shuffled, listed = (
        cli(*SMALL, "--races", 5, "--load", by).out for by in ("shuffled", "listed")
    )
    assert "team" not in shuffled
    assert "Teams       inconclusive" in listed


def test_every_field_is_judged_and_kept(cli, tmp_path):
    table, report = tmp_path / "t.csv", tmp_path / "r.html"
    fields = ["--marbles", "1-2", "--marbles", 4, "--races", 10, "--seed", 1, "--workers", 1]
    ran = cli("fairness", CONE, *BRIEF, *fields, "--json", "--csv", table, "--report", report)
    record = json.loads(ran.out)
    assert [len(each["slots"]) for each in record["fields"]] == [1, 2, 4]
    assert "slots" not in record
    assert pandas.read_csv(table).groupby("marbles").size().to_dict() == {1: 10, 2: 20, 4: 40}
    assert "Bias by the size of the field" in report.read_text(encoding="utf-8")
    assert "; fair with 1 marble.\n" in cli("fairness", CONE, *BRIEF, *fields).out


def test_the_library_gives_the_rows_of_the_table(cli, tmp_path):
    cli(*SMALL, "--races", 6, "--csv", tmp_path / "t.csv")
    result = fairness(CONE, marbles="red=2,blue=1", races=6, rows=True, seed=1, workers=1)
    rows = pandas.DataFrame(result.rows)
    pandas.testing.assert_frame_equal(rows, pandas.read_csv(tmp_path / "t.csv"))
    assert list(result.durations) == rows.groupby("race")["time"].max().tolist()


def test_a_real_table_is_tried_on_a_course_with_stages(cli):
    course = CONE.parents[1] / "format2" / "track.yaml"
    flags = ["--marbles", 2, "--races", 2, "--seed", 1, "--workers", 1]
    record = json.loads(cli("fairness", course, *flags, "--real-table", "--json").out)
    changes = {each["departure"]: each["set"] for each in record["real_table"]}
    assert changes["a rougher floor"]["stages.0.patches.0.rolling_resistance"] == 0.1
    assert changes["a tilt towards the launcher"] == {"tilt.angle": 1, "tilt.toward": 0}
    assert changes["an uneven pour"] == {"launcher.pour_jitter": 0.1}
    assert {each["races"] for each in record["real_table"]} == {2}


@pytest.mark.parametrize("built", [False, True])
def test_the_first_build_is_announced(cli, monkeypatch, built):
    monkeypatch.setattr("whirly.cli.cost.is_compiled", lambda: built)
    ran = cli("fairness", CONE, "--marbles", 2, "--races", 1, "--workers", 1)
    assert ("compiles the engine" in ran.err) != built


@pytest.mark.parametrize(("radius", "stated"), [(0.6, True), (8, False)])
def test_long_races_state_their_cost_before_the_first(cli, tmp_path, monkeypatch, radius, stated):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(FairnessBatch, "run", interrupt)
    (track := tmp_path / "vast.yaml").write_text(
        "surface: {radius: 1000, slope: 0.2, rolling_resistance: 0}\n"
        f"launcher: {{radius: 990, speed: 1200, lanes: 20}}\nmarble: {{radius: {radius}}}\n"
    )
    ran = cli("fairness", track, "--marbles", 500 if stated else 12, "--races", 2, "--workers", 1)
    assert (ran.status, "This may be long" in ran.err) == (130, stated)


def test_a_changed_track_s_verdict_does_not_pass_for_the_shipped_one_s(cli):
    brief = ["fairness", "classic", "--marbles", 2, "--races", 2, "--workers", 1]
    assert "\nClassic: 2 races" in cli(*brief).out
    assert "\nClassic (changed): 2 races" in cli(*brief, "--set", "launcher.kind=ring").out
