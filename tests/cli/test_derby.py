"""`whirly derby` without a window, on the real physics."""

import json
from pathlib import Path

import pytest

from whirly.games.derby.game import play_derby
from whirly.games.derby.rulebook import load_rules
from whirly.games.records import restore

FIXTURES = Path(__file__).parent.parent / "fixtures"
BOTS = "bot:expert,bot:casual,bot:random"
RACE_KEYS = {
    "seed", "token", "holder", "thunderball", "reloads", "entries", "finish", "stopped", "prizes",
    "picks", "drawn", "paddocks",
}  # fmt: skip


@pytest.fixture
def record(cli):
    ran = cli("derby", "classic", "--json", "--advanced", "--seed", 4, "--players", BOTS)
    assert ran.status == 0
    return json.loads(ran.out)


def test_the_record_needs_no_other_file(record):
    assert (record["kind"], record["seed"], record["options"]["advanced"]) == ("derby", 4, True)
    assert record.keys() >= {"format", "engine", "track", "rules", "race_off", "scores", "winners"}
    assert len(record["races"]) == 8
    assert all(race.keys() >= RACE_KEYS for race in record["races"])
    assert record["races"][0]["prizes"][0].keys() == {"points", "icon"}


def test_each_finish_is_that_of_whirly_race_with_the_same_seed(cli, record):
    blocked = [race for race in record["races"] if race["thunderball"]]
    for race in [record["races"][0], *blocked[:1]]:
        teams = ",".join(f"{seat}={n}" for seat, n in enumerate(race["entries"], 1) if n)
        ball = ["--thunderball"] if race["thunderball"] else []
        ran = cli("race", "classic", "--json", "--seed", race["seed"], "--marbles", teams, *ball)
        marbles = json.loads(ran.out)["marbles"]
        for key, outcome in (("finish", "finished"), ("stopped", "stopped")):
            assert race[key] == [int(m["team"]) for m in marbles if m["outcome"] == outcome]


def test_the_library_plays_the_same_game(record):
    result = play_derby(players=BOTS, track="classic", advanced=True, seed=4)
    assert list(result.scores) == record["scores"]


def test_headless_tells_the_story(cli):
    ran = cli("derby", "classic", "--headless", "--seed", 1)
    assert ran.status == 0
    assert "Race 8: " in ran.out
    assert "wins" in ran.out


def test_a_track_that_stalls_stops_the_game_and_saves_it(cli, tmp_path, user_home):
    cone = (FIXTURES / "tracks" / "cone.yaml").read_text(encoding="utf-8")
    (tmp_path / "brief.yaml").write_text(f"{cone}\ntime_limit: 1\n", encoding="utf-8")
    ran = cli("derby", tmp_path / "brief.yaml", "--json")
    assert (ran.status, ran.out) == (2, "")
    assert "stalls" in ran.err
    (saved,) = user_home.rglob("derby-*.json")
    assert len(set(restore(json.loads(saved.read_text())).state.stalls)) == 3


def test_a_launcher_too_small_for_the_largest_field_is_refused_at_once(cli, tmp_path):
    (tmp_path / "many.yaml").write_text("marbles: 20")
    ring = FIXTURES / "tracks" / "ring.yaml"
    six = ",".join(["bot:random"] * 6)
    ran = cli("derby", ring, "--json", "--rules", tmp_path / "many.yaml", "--players", six)
    assert ran.status == 2
    assert "may enter 120 marbles" in ran.err


def test_the_format_1_rule_file_opens_whole():
    rules = load_rules(FIXTURES / "format1" / "derby-rules.yaml")
    assert rules.model_fields_set >= {"deck", "thunderball_tokens", "max_players"}
    assert (len(rules.deck.cards), rules.bonus_for_lamps(3), rules.max_players) == (48, 6, 4)


def test_the_format_1_record_and_save_open_whole():
    finished, saved = (
        json.loads((FIXTURES / "format1" / f"derby-{name}.json").read_text())
        for name in ("record", "save")
    )
    assert list(restore(finished).result().scores) == finished["scores"]
    session = restore(saved)
    assert (session.state.race, session.person_to_move) == (4, 1)
    assert session.state.choices[0] is not None
