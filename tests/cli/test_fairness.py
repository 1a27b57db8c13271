import json
import shlex
import sys
from pathlib import Path

import pandas
import pytest

from whirly.files.stored import read_record
from whirly.lab.fairness import fairness

CONE = Path(__file__).parents[1] / "fixtures" / "tracks" / "cone.yaml"
SMALL = ["fairness", CONE, "--marbles", "red=2,blue=1", "--seed", 1, "--workers", 1]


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
    assert "Inconclusive by slot: no race had a winner" in ran.out


def test_require_fair_and_the_default_count(cli):
    assert cli(*SMALL, "--races", 10, "--require-fair").status == 1
    lone = cli("fairness", CONE, "--marbles", 1, "--workers", 1, "--require-fair")
    assert lone.status == 0
    assert "picked as enough to clear a fair track to within 10%" in lone.err
    assert "Fair by slot" in lone.out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--races", 0], "races must be"),
        (["--races", 10**30], "races must be"),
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
