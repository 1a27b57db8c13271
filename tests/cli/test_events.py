"""`whirly draw`, `season` and `verify`, and `replay` of their records."""

import csv
import json
from pathlib import Path

import pytest

from tests.track.samples import QUICK
from whirly.cli import events
from whirly.events.records import restore
from whirly.formats.json_files import read_record
from whirly.history.listing import summaries

SAMPLES = Path(__file__).parents[1] / "fixtures" / "format2"
DRAW = ("draw", "quick.yaml", "--names", "names.txt")
SEASON = ("season", "quick.yaml", "quick.yaml", "--names", "names.txt")
COMMANDS = {
    "race": ("race", "quick.yaml", "--names", "names.txt", "--seed", 3),
    "draw": (*DRAW, "--winners", 2, "--phrase", "owl"),
    "season": (*SEASON, "--phrase", "owl"),
}
_printed = {}


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("quick.yaml").write_text(QUICK)
    Path("names.txt").write_text("Ann\nZoë\n=1+1\n", encoding="utf-8")


@pytest.fixture
def printed(cli):
    def record(kind):
        if kind not in _printed:
            _printed[kind] = cli(*COMMANDS[kind], "--json").out
        return json.loads(_printed[kind])

    return record


def verified(cli, record):
    Path("r.json").write_text(json.dumps(record))
    return cli("verify", "r.json")


def test_a_draws_record_has_the_contracts_keys(cli, printed):
    record = printed("draw")
    assert (record["kind"], record["format"], record["entries"]) == ("draw", 1, 3)
    assert record["winners"] == [marble["name"] for marble in record["heats"][-1]["marbles"][:2]]
    assert record["fingerprint"] == cli(*DRAW, "--winners", 2, "--fingerprint").out.strip()
    assert not summaries("draws")[1:]
    chosen = json.loads(cli(*DRAW, "--winners", 2, "--seed", record["seed"], "--json").out)
    assert chosen["heats"] == record["heats"]
    assert (record["marks"], chosen["marks"]) == (["Own track"], ["Chosen seed", "Own track"])


def test_a_draw_that_times_out_still_has_a_winner_and_says_how(cli):
    ran = cli(*DRAW, "--set", "time_limit=0.2", "--headless")
    assert ran.status == 0 and "drawn by lot" in ran.err
    assert "Marked: Changed track" in ran.out and summaries("draws")[0].winners[0] in ran.out


def test_past_draws_are_listed_and_exported_as_text(cli):
    record = json.loads(cli(*DRAW, "--winners", 3, "--set", "time_limit=0.2", "--json").out)
    assert record["winners"][0] in cli("draw", "--past", "--csv", "past.csv").out
    rows = list(csv.DictReader(Path("past.csv").read_text("utf-8-sig").splitlines()))
    assert [row["name"] for row in rows] == [w.replace("=", "'=") for w in record["winners"]]
    assert {row["fingerprint"] for row in rows} == {record["fingerprint"]}


def test_an_interrupted_season_resumes_to_the_same_end(cli, printed, monkeypatch):
    whole, saves = printed("season"), len(summaries("seasons"))

    def interrupt(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(events.ProgressBar, "advance", interrupt)
        assert cli(*COMMANDS["season"], "--headless").status == 130
    saved = summaries("seasons")[0]
    assert (saved.races, saved.finished, cli("verify", saved.path).status) == (1, False, 0)
    ran = cli(*SEASON, "--resume", "--json", "--csv", "table.csv")
    assert json.loads(ran.out) == whole
    assert [kept.finished for kept in summaries("seasons")] == [True] * (saves + 1)
    rows = list(csv.DictReader(Path("table.csv").read_text("utf-8-sig").splitlines()))
    assert [(row["name"].lstrip("'"), int(row["race_1"]) + int(row["race_2"])) for row in rows] == [
        (standing["name"], standing["points"]) for standing in whole["standings"]
    ]


@pytest.mark.parametrize("kind", COMMANDS)
def test_a_record_holds_on_any_platform_whose_trial_race_is_the_same(cli, printed, kind):
    record = printed(kind)
    assert verified(cli, record).status == 0
    record["engine"] |= {"platform": "elsewhere", "numpy": "9.9"}
    assert verified(cli, record).status == 0
    record["engine"]["trial"] = "another build"
    assert verified(cli, record).status == 3


def swap_winners(marbles):
    for key in ("name", "team"):
        marbles[0][key], marbles[1][key] = marbles[1][key], marbles[0][key]


def swap_draw(record):
    swap_winners(record["heats"][0]["marbles"])
    record["winners"].reverse()


@pytest.mark.parametrize(
    ("kind", "edit", "reason"),
    [
        ("race", lambda r: swap_winners(r["marbles"]), "slot"),
        ("race", lambda r: r["marbles"].reverse(), "marbles.0.name"),
        ("race", lambda r: r.update(seed=4), "slot"),
        ("race", lambda r: r["marbles"].pop(), "same marbles"),
        ("race", lambda r: r.pop("engine"), "which engine"),
        ("draw", lambda r: r["winners"].reverse(), "winners.0"),
        ("draw", swap_draw, "in heats.0"),
        ("draw", lambda r: r.update(entries=9), "entries"),
        ("draw", lambda r: r["options"].update(phrase="bat"), "phrase"),
        ("draw", lambda r: r["options"]["names"][0].update(tickets=2), "fingerprint"),
        ("draw", lambda r: r["track"].update(time_limit=99), "fingerprint"),
        ("draw", lambda r: r["heats"].clear(), "heats"),
        ("season", lambda r: r["standings"][2].update(points=99), "standings.2.points"),
        ("season", lambda r: r["races"][0].update(seed=1), "races.0.seed"),
        ("season", lambda r: r["races"].pop(), "finished"),
    ],
)
def test_an_edited_record_does_not_hold(cli, printed, kind, edit, reason):
    edit(record := printed(kind))
    ran = verified(cli, record)
    assert ran.status == 1 and "was changed" in ran.out and reason in ran.out


def test_another_platform_does_not_excuse_a_forgery(cli, printed):
    record = printed("race")
    record["engine"]["platform"] = "elsewhere"
    record["duration"] += 1
    assert verified(cli, record).status == 1


@pytest.mark.parametrize("kind", ["draw", "season"])
def test_the_stored_samples_open_whole(kind):
    record = read_record(SAMPLES / f"{kind}.json", [kind])
    event = restore(record, kind)
    assert event.is_over and event.fingerprint == record["fingerprint"]
    if kind == "draw":
        assert event.winners == record["winners"]
    else:
        assert [s.name for s in event.standings()] == [s["name"] for s in record["standings"]]


@pytest.mark.parametrize(("changed", "races"), [(False, 1), (True, 0)])
def test_a_replayed_draw_is_filmed_with_its_marks(cli, printed, monkeypatch, changed, races):
    pytest.importorskip("av")
    films = []
    monkeypatch.setattr(
        "whirly.view.race.video.export.export_parts", lambda parts, *_, **__: films.append(parts)
    )
    record = printed("draw")
    record["entries"] += changed
    Path("r.json").write_text(json.dumps(record))
    ran = cli("replay", "r.json", "--video", "r.mp4")
    labellings = [part.labelling for part in films[0] if hasattr(part, "labelling")]
    assert (ran.status, "was changed" in ran.err) == (0, changed)
    expected = (record["fingerprint"], ("Own track", "Replay"))
    assert [(labelling.fingerprint, labelling.marks) for labelling in labellings] == [
        expected
    ] * races


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("draw", "quick.yaml", "--json"), "--names"),
        ((*DRAW, "--phrase", "owl", "--seed", 1), "--phrase or --seed"),
        ((*DRAW, "--video", "names.txt"), "reads it"),
        ((*DRAW, "--csv", "d.csv"), "--past"),
        ((*DRAW, "--json", "--stream"), "--stream"),
        ((*SEASON, "--marbles", 3), "only one"),
        ((*SEASON, "--points", "3,x"), "10,6,4"),
        ((*SEASON, "--json", "--resume"), "no unfinished season"),
        (("verify", "names.txt"), "not valid JSON"),
    ],
)
def test_bad_input_is_refused(cli, arguments, cause):
    ran = cli(*arguments)
    assert (ran.status, ran.out) == (2, "") and cause in ran.err
