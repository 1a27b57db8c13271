"""Games that an earlier engine played keep their results, and say who ran their races."""

import json
from pathlib import Path

import pytest

from tests.games.tables import advance, stored
from whirly.formats.records import ENGINE_VERSION
from whirly.games.derby.actions import Finish
from whirly.games.records import engine_note, restore

FIXTURES = Path(__file__).parents[1] / "fixtures"


@pytest.fixture(autouse=True)
def later_engine(monkeypatch):
    monkeypatch.setattr("whirly.formats.records.ENGINE_VERSION", ENGINE_VERSION + 1)
    monkeypatch.setattr("whirly.games.derby.chance.run_heat", lambda *_: pytest.fail("raced"))


def sample(name):
    return json.loads((FIXTURES / name).read_text(encoding="utf-8"))


def finishes(session):
    return [step.action for step in session.steps if isinstance(step.action, Finish)]


def test_a_record_keeps_every_result():
    record = sample("format1/derby-record.json")
    session = restore(record)
    again = stored(session)
    assert all(again[key] == record[key] for key in ("races", "scores", "winners", "log"))
    assert engine_note(session).startswith("An earlier version of Whirly ran 8 races")


def test_a_continued_save_remembers_which_races_were_the_earlier_engines():
    save = sample("format1/derby-save.json")
    session = restore(save)
    before = finishes(session)
    record = stored(advance(session))
    assert record["earlier_engines"] == [{"version": 1, "until": len(save["log"])}]
    assert finishes(restore(record))[:3] == before
    assert " ran 3 races " in engine_note(restore(record))


def test_a_move_taken_back_is_no_longer_the_earlier_engines():
    session = restore(sample("format1/derby-save.json"))
    session.undo()
    assert session.earlier_engine(len(session.steps)) is None


def test_a_game_without_physics_has_nothing_to_say():
    assert engine_note(restore(sample("format1/polar-record.json"))) is None


def test_the_sample_of_a_save_that_two_engines_have_played():
    session = restore(sample("format2/derby-save.json"))
    engines = [
        session.earlier_engine(number)
        for number, step in enumerate(session.steps)
        if isinstance(step.action, Finish)
    ]
    assert engines[:3] == [1, 1, 1]
    assert engines[3:] != [1]
    assert (session.state.race, session.state.phase) == (5, "entry")
