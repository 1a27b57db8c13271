import json

import pytest

from whirly.errors import WhirlyError
from whirly.racing.casts import CAST_SIZE, CASTS, MOST_IN_CASTS, cast_field, is_cast, load_cast
from whirly.racing.fast import lone_race
from whirly.racing.field import Entrant, Field, make_field
from whirly.racing.record import race_from_record
from whirly.racing.result import race_record
from whirly.track.load import load_track


def test_every_cast_is_full_and_no_name_or_look_is_used_twice():
    assert {len(load_cast(name).marbles) for name in CASTS} == {CAST_SIZE}
    everyone = cast_field(count=MOST_IN_CASTS).entrants
    assert len({e.name for e in everyone}) == len({e.look for e in everyone}) == MOST_IN_CASTS


def test_a_cast_races_as_numbered_marbles_do_and_its_looks_are_recorded():
    track, field = load_track("classic"), cast_field("gems", 3)
    named, numbered = lone_race(track, field, 5), lone_race(track, make_field(3), 5)
    assert [(m.slot, m.time) for m in named.marbles] == [(m.slot, m.time) for m in numbered.marbles]
    record = json.loads(json.dumps(race_record(track, field, named)))
    assert race_from_record(record, "race.json").field == field


def test_a_cast_is_found_however_its_title_is_typed():
    assert cast_field(" Cat’s Eyes") == cast_field("cats-eyes")
    with pytest.raises(WhirlyError, match="choose toybox, swirls"):
        cast_field("gens")


def test_a_larger_field_borrows_from_the_other_casts():
    assert (
        cast_field("gems", 14).entrants
        == cast_field("gems").entrants + cast_field(count=2).entrants
    )
    with pytest.raises(WhirlyError, match="1 to 60"):
        cast_field(count=61)


def test_people_are_not_a_cast_for_sharing_a_name_or_a_look():
    assert is_cast(cast_field("gems"))
    assert not is_cast(make_field(["Ruby"]))
    assert not is_cast(Field((Entrant("Fox", "Fox", look="gem red 20"),)))
