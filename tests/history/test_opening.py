"""Records of this engine and of released ones, honest and forged, through every way in."""

import csv
import json
import shutil
from pathlib import Path

import pytest

import whirly
from tests.events.samples import FOUR, finished, new_draw, new_season
from tests.games.tables import advance, new_session, stored
from tests.history.samples import stored_result
from whirly.errors import WhirlyError
from whirly.events import draw as draws
from whirly.events import trust
from whirly.events.former_tracks import FORMER_TRACKS
from whirly.events.kept import keep
from whirly.events.records import event_record, published
from whirly.formats.names.entries import Entry
from whirly.formats.records import ENGINE_VERSION
from whirly.games.saves import SaveFile
from whirly.history.listing import summaries
from whirly.racing.fast import lone_race
from whirly.racing.field import make_field
from whirly.racing.result import race_record
from whirly.track.load import load_track, track_from_record

FIXTURES = Path(__file__).parents[1] / "fixtures"
RELEASED = FIXTURES / "released-folder"
RESUME = ("season", "speedway", "classic", "speedway", "--marbles", 3, "--resume")
RECORDS = [
    *RELEASED.glob("*/*.json"),
    *(
        path
        for kind in ("race*", "draw", "season", "*-record", "*-save")
        for path in FIXTURES.glob(f"format?/{kind}.json")
    ),
]


@pytest.fixture
def released(user_home):
    """The user's folder as the last release left it. It gives the path of each shelf's file."""
    shutil.copytree(RELEASED, user_home, dirs_exist_ok=True)
    return {path.parent.name: path for path in user_home.glob("*/*.json")}


def edited(path, edit):
    record = json.loads(path.read_text())
    edit(record)
    path.write_text(json.dumps(record))
    return path


def swap(marbles, keys=("name", "team")):
    first = marbles[0]
    other = next(marble for marble in marbles if marble["team"] != first["team"])
    for key in keys:
        first[key], other[key] = other[key], first[key]


def forge_winner(record):
    """Another name finishes first, from its own slot. Only racing can show that."""
    marbles = record["heats"][-1]["marbles"]
    swap(marbles, ("name", "team", "slot"))
    marbles.sort(key=lambda marble: (marble["place"] is None, marble["place"], marble["slot"]))
    record["winners"] = [marbles[0]["team"]]


def table(path):
    return list(csv.DictReader(path.read_text("utf-8-sig").splitlines()))


@pytest.mark.parametrize("path", RECORDS, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_an_honest_record_of_a_release_opens_and_is_never_accused(path):
    assert whirly.verify(path).outcome == "unknown"
    assert stored_result(path)


def test_every_earlier_engines_tracks_are_known(released):
    assert set(range(1, ENGINE_VERSION)) <= FORMER_TRACKS.keys()
    for track in json.loads(released["seasons"].read_text())["tracks"]:
        assert FORMER_TRACKS[2][trust.track_hash(track_from_record(track))] == track["name"]
    assert stored_result(released["races"]).marks == ("Record not checked",)


@pytest.mark.parametrize("name", ["alpine", "grandprix", "showdown"])
def test_an_own_track_is_not_accused_once_a_shipped_one_takes_its_name(name):
    shipped = load_track(name)
    own = load_track("classic", overrides={"name": shipped.name})
    assert trust.missing_marks(["Own track"], [own], 2, trust.Seeding(1)) == []
    assert trust.track_marks(own) == ("Changed track",)
    assert trust.track_marks(shipped, engine_version=2) == ("Own track",)


@pytest.mark.parametrize(
    ("shelf", "edit", "reason"),
    [
        ("races", lambda r: swap(r["marbles"]), "slot"),
        ("races", lambda r: r.update(seed=8), "slot"),
        ("races", lambda r: swap(r["marbles"], ["time"]), "times"),
        ("races", lambda r: swap(r["marbles"], ["name", "team", "slot"]), "motion"),
        ("draws", lambda r: r["winners"].reverse(), "winners.0"),
        ("draws", lambda r: r["winners"].append("Weasel"), "winners"),
        ("draws", lambda r: r["heats"][0]["marbles"][0].update(team="Weasel"), "no ticket"),
        ("draws", lambda r: r["heats"][0].update(seed=1), "heats.0.seed"),
        ("draws", lambda r: r["heats"].append(r["heats"][0]), "winners"),
        ("draws", lambda r: r["options"]["names"][0].update(tickets=9), "fingerprint"),
        ("draws", lambda r: r["options"].update(phrase="bat"), "phrase"),
        ("draws", lambda r: r["options"].update(phrase=None), "Chosen seed"),
        ("draws", lambda r: r["engine"].update(version=1), "fingerprint"),
        ("seasons", lambda r: r["standings"][0].update(points=99), "standings.0.points"),
        ("seasons", lambda r: swap(r["races"][0]["marbles"]), "standings"),
        ("seasons", lambda r: r["tracks"][1].update(time_limit=99), "fingerprint"),
        ("seasons", lambda r: r.update(finished=True), "finished"),
        ("games", lambda r: r.update(seed=5), "entry 1 of its log"),
    ],
)
def test_another_engines_forgery_is_found_without_racing(cli, released, shelf, edit, reason):
    ran = cli("verify", edited(released[shelf], edit))
    assert ran.status == 1 and reason in ran.out


def test_names_swapped_in_a_heat_are_found_on_paper_even_with_the_winners_to_match(released):
    def forge(record):
        swap(marbles := record["heats"][0]["marbles"])
        record["winners"] = list(dict.fromkeys(marble["team"] for marble in marbles))[:2]

    assert "slot" in whirly.verify(edited(released["draws"], forge)).reason


@pytest.mark.parametrize("pick", ["first", "last"])
def test_a_draw_of_several_rounds_is_checked_with_or_without_racing(monkeypatch, tmp_path, pick):
    monkeypatch.setattr(draws, "LARGEST_HEAT", 3)
    record = event_record(
        finished(new_draw([*FOUR, "Ann", "Ann"], winners=3, pick=pick), lone_race)
    )
    (path := tmp_path / "draw.json").write_text(json.dumps(record))
    assert whirly.verify(path).outcome == "holds"
    monkeypatch.setattr(draws, "LARGEST_HEAT", 200)  # as another version might split it
    assert whirly.verify(edited(path, lambda r: r["engine"].update(trial="0"))).outcome == "unknown"
    assert "Own track" in whirly.verify(edited(path, lambda r: r["marks"].clear())).reason


def test_a_later_versions_track_that_cannot_be_read_is_no_accusation(released):
    def from_the_future(record):
        record["engine"]["version"], record["track"]["trampolines"] = 99, []

    assert whirly.verify(edited(released["races"], from_the_future)).outcome == "unknown"


def test_past_draws_say_which_were_changed_or_are_not_checked(cli, released, tmp_path):
    honest = keep(finished(new_draw(FOUR[:2]), lone_race))
    forged = edited(keep(finished(new_draw(FOUR[:2], seed=2), lone_race)), forge_winner)
    ran = cli("draw", "--past", "--csv", tmp_path / "past.csv")
    assert ran.out.count("Changed record") == ran.out.count("Record not checked") == 1
    marks = {row["seed"]: row["marks"] for row in table(tmp_path / "past.csv")}
    assert marks.pop("1") == "Own track" and marks.pop("2") == "Changed record, Own track"
    assert [*marks.values()] == ["Record not checked"]
    assert whirly.verify(honest) and not whirly.verify(forged)
    assert (cli("verify", honest).status, cli("verify", forged).status) == (0, 1)


def test_a_kept_file_is_raced_again_only_once_it_has_changed(monkeypatch):
    path, raced = keep(finished(new_draw(FOUR[:2]), lone_race)), []
    monkeypatch.setattr("whirly.events.verify.racer_for", lambda _: raced.append(1) or lone_race)
    assert not stored_result(path).is_changed and not raced
    edited(path, forge_winner)
    assert stored_result(path).is_changed and stored_result(path).is_changed and raced == [1]


@pytest.mark.parametrize("keys", [("name", "team"), ("name", "team", "slot")])
def test_a_forged_season_is_not_resumed_and_is_left_alone(cli, tmp_path, keys):
    season = new_season(2, races=3)
    next(season.run(lone_race))
    whirly.save_track(season.plan.tracks[0], track := tmp_path / "quick.yaml")

    def forge(record):
        swap(record["races"][0]["marbles"], keys)
        record["standings"][0]["name"], record["standings"][1]["name"] = (
            record["standings"][1]["name"],
            record["standings"][0]["name"],
        )

    before = edited(path := keep(season), forge).read_bytes()
    ran = cli("season", track, track, track, "--marbles", 2, "--resume", "--headless")
    assert (ran.status, ran.out) == (2, "") and "was changed" in ran.err
    assert path.read_bytes() == before and len(summaries("seasons")) == 1


def test_a_released_season_goes_on_and_stays_marked(cli, released, tmp_path):
    before = json.loads(released["seasons"].read_text())
    ran = cli(*RESUME, "--phrase", "Owl", "--json", "--csv", tmp_path / "table.csv")
    after = json.loads(ran.out)
    assert after["finished"] and after["races"][0] == before["races"][0]
    assert (after["fingerprint"], after["marks"]) == (before["fingerprint"], ["Record not checked"])
    assert after["earlier_engines"] == [{"version": 2, "until": 1}]
    assert {row["marks"] for row in table(tmp_path / "table.csv")} == {"Record not checked"}
    assert whirly.verify(released["seasons"]).outcome == "unknown"
    edited(released["seasons"], lambda record: record["races"][1].update(taps=77))
    assert "races.1.taps" in whirly.verify(released["seasons"]).reason


def test_a_released_game_goes_on_and_stays_marked(released):
    path = SaveFile(released["games"]).write(advance(stored_result(released["games"])))
    assert path == released["games"]
    assert stored_result(path).verification.marks == ("Record not checked",)


def test_a_game_whose_races_were_made_up_is_refused(tmp_path):
    (path := tmp_path / "game.json").write_text(json.dumps(stored(advance(new_session("derby")))))
    with pytest.raises(WhirlyError, match=r"was changed.*of its log"):
        stored_result(path)


def test_verify_says_only_what_a_record_proves(cli, tmp_path):
    path = keep(finished(new_draw(FOUR[:2]), lone_race))
    assert "at random" not in (said := cli("verify", path).out) and "no phrase" in said
    race = tmp_path / "race.json"
    race.write_text(cli("race", "classic", "--marbles", 1, "--seed", 3, "--json").out)
    assert stored_result(race).marks == ("Chosen seed",)
    assert "Marked: Chosen seed" in (said := cli("verify", race).out) and "exchanged" in said


def test_a_record_holds_no_path_yet_shows_its_pictures_on_this_machine(released, tmp_path):
    (picture := tmp_path / "private" / "otter.png").parent.mkdir()
    picture.write_bytes(b"any picture")
    track, field = load_track("classic"), make_field([Entry("Otter", picture=str(picture))])
    text = json.dumps(race_record(track, field, lone_race(track, field, 1)))
    assert "private" not in text and "otter.png" not in text
    (path := tmp_path / "race.json").write_text(text)
    assert stored_result(path).field == field

    old = json.loads(released["draws"].read_text())
    assert "/home/otter" in json.dumps(old)
    for record in (published(old), event_record(stored_result(released["draws"]))):
        assert "/home/otter" not in json.dumps(record)
