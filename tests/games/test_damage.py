"""A damaged record is refused with a message, or is still a game that can be played."""

import json
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.games.tables import KINDS, advance, new_session, stored
from whirly.errors import WhirlyError
from whirly.games.records import restore

STRANGE = [None, True, -1, 0, 1, 2, 7, 10**30, 1.5, "", "x", "skate", [], [0], [[]], {}, {"a": 1}]
DELETE, REPEAT = object(), object()


@cache
def sound_record(kind, finished):
    session = new_session(kind, "Ann,bot:casual")
    return json.dumps(stored(advance(session) if finished else advance(session, 25)))


def damage(record, chance):
    """Change one value, at any depth. The log is the likeliest place."""
    holder = record
    key = "log" if chance.random() < 0.5 else chance.choice(list(record))
    while isinstance(holder[key], dict | list) and holder[key] and chance.random() < 0.85:
        holder = holder[key]
        key = chance.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
    change = chance.choice([*STRANGE, DELETE, DELETE, REPEAT])
    if change is DELETE:
        del holder[key]
    elif change is not REPEAT:
        holder[key] = change
    elif isinstance(holder, list):
        holder.insert(key, holder[key])


@pytest.mark.parametrize("kind", KINDS)
@settings(max_examples=120, deadline=None, derandomize=True, database=None)
@given(finished=st.booleans(), chance=st.randoms(use_true_random=True))
def test_one_changed_value_is_refused_or_harmless(kind, finished, chance):
    sound = json.loads(sound_record(kind, finished))
    record = json.loads(sound_record(kind, finished))
    damage(record, chance)
    # Opening the file has checked this much already.
    record["kind"] = kind
    try:
        session = restore(record)
    except WhirlyError as error:
        assert str(error)
        return
    assert session.is_over == finished
    if finished:
        assert list(session.result().scores) == sound["scores"]
    else:
        advance(session, 20)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda r: r["log"].pop(), "does not end where"),
        (lambda r: r["log"].append({"do": "roll"}), "the game is over"),
        (lambda r: r["log"].insert(0, {"do": "fly"}), "entry 1 of its log: 'fly' is not an action"),
        (lambda r: r["log"][1].update(dice=["green", 3]), "entry 2 of its log: dice.1"),
        (lambda r: r.update(scores=[1, 2]), "'scores' does not agree"),
        (lambda r: r.update(seed=-4), "seed"),
        (lambda r: r.pop("log"), "log: field required"),
        (lambda r: r["options"].update(players=["Ann"]), "from 2 to 6 players"),
    ],
)
def test_the_message_names_the_cause(change, cause):
    record = json.loads(sound_record("polar", True))
    change(record)
    with pytest.raises(WhirlyError, match=cause):
        restore(record)
