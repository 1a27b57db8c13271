"""A race's record reads back as that race. A damaged one is refused, or still holds together."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.history.samples import stored_result
from tests.properties import VALUES, keys, put, seeded
from whirly.errors import WhirlyError
from whirly.racing.fast import lone_race

QUICK = ("classic", "--set", "surface.rolling_resistance=0.06", "--set", "time_limit=3")


@seeded(6)
@given(
    teams=st.dictionaries(st.sampled_from(["red", "Zoë", "No"]), st.integers(1, 2), min_size=1),
    options=st.sets(st.sampled_from(["--thunderball", "--load=listed"])).map(sorted),
    seed=st.integers(0, 10**15 - 1),
)
def test_a_record_holds_all_that_repeats_its_race(cli, tmp_path, teams, options, seed):
    marbles = ",".join(f"{team}={count}" for team, count in teams.items())
    ran = cli("race", *QUICK, "--marbles", marbles, *options, "--seed", seed, "--json")
    (tmp_path / "r.json").write_text(ran.out, encoding="utf-8")
    record = stored_result(tmp_path / "r.json")
    assert record.field.teams == teams
    assert record.result == lone_race(record.track, record.field, seed)


@pytest.fixture
def sound(cli):
    return cli("race", *QUICK, "--marbles", 3, "--seed", 1, "--json").out


@seeded(150)
@given(choices=st.data(), value=VALUES | st.integers(0, 4))
def test_one_changed_value_is_refused_by_name_or_harmless(sound, tmp_path, choices, value):
    data, path = json.loads(sound), tmp_path / "r.json"
    put(data, choices.draw(st.sampled_from(list(keys(data)))), value)
    path.write_text(json.dumps(data))
    try:
        record = stored_result(path)
    except WhirlyError as error:
        assert "r.json" in str(error)
        return
    marbles = record.result.marbles
    assert sorted(m.name for m in marbles) == sorted(e.name for e in record.field.entrants)
    assert sorted(m.slot for m in marbles) == [1, 2, 3]
    places = [m.place for m in marbles if m.outcome == "finished"]
    assert places == list(range(1, len(places) + 1))
