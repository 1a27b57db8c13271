"""Generated tracks either race soundly or are refused with a place and a cause."""

import re

import numpy as np
import yaml
from hypothesis import assume, given
from hypothesis import strategies as st

from tests.properties import VALUES, keys, put, seeded
from tests.track.samples import SPIRAL
from whirly.errors import WhirlyError
from whirly.formats.faults import FaultsError
from whirly.formats.text import decode
from whirly.racing.field import make_field
from whirly.racing.launcher import check_field
from whirly.racing.race import Race
from whirly.racing.timeline import X, Y
from whirly.track.course import compile_course
from whirly.track.load import load_track, track_from_record, track_from_text
from whirly.track.model import track_record
from whirly.track.svg import track_svg
from whirly.track.warnings import track_warnings


def between(low, high):
    return st.floats(low, high, allow_subnormal=False)


@st.composite
def tracks(draw):
    rim, ball = draw(between(80, 400)), draw(between(3, 10))
    place = st.lists(between(-0.6 * rim, 0.6 * rim), min_size=2, max_size=2)
    material = {"restitution": between(0, 1), "friction": between(0, 1)}
    rises = np.cumsum(draw(st.lists(between(-5, 40), min_size=2, max_size=5))).tolist()
    profile = [[rim * (i + 1) / len(rises), height] for i, height in enumerate(rises)]
    shape = draw(st.sampled_from([{"slope": draw(between(0, 1))}, {"profile": profile}]))
    radii = between(0.1 * rim, 0.7 * rim)
    spiral = {"start_radius": radii, "end_radius": radii, "turns": between(-2, 2).filter(bool)}
    wall = {"points": st.lists(place, min_size=2, max_size=4, unique_by=tuple)}

    def some(required):
        return draw(st.lists(st.fixed_dictionaries(required, optional=material), max_size=2))

    return {
        "time_limit": 1.5,
        "surface": {"radius": rim, "rolling_resistance": draw(between(0, 0.1)), **shape},
        "hole": {"radius": ball * draw(between(1.3, 3))},
        "spirals": some(spiral),
        "walls": some(wall),
        "pegs": some({"at": place, "radius": between(0.5, 10)}),
        "launcher": {
            "kind": draw(st.sampled_from(["cup", "ring"])),
            "radius": rim - ball * draw(between(1.2, 2)),
            "angle": draw(between(-360, 360)),
            "speed": draw(between(0, 2000)),
            "lanes": draw(st.integers(1, 2)),
        },
        "marble": {"radius": ball, "radius_tolerance": draw(between(0, 0.2))},
    }


@seeded(15)
@given(tracks(), st.integers(1, 6), st.booleans())
def test_sound_tracks_race_within_their_walls(data, marbles, thunderball):
    field = make_field(marbles, thunderball=thunderball)
    try:
        track = track_from_text(yaml.safe_dump(data), "t.yaml")
        check_field(track, field)
    except WhirlyError:
        assume(False)
    assert track_record(track_from_record(track_record(track))) == track_record(track)
    assert "nan" not in track_svg(track) + str(track_warnings(track))
    race = Race(track, field, 1)
    assert len(race.finish().marbles) == marbles
    places = race.timeline.frames[::6, :, [X, Y]].reshape(-1, 2)
    assert np.isfinite(places).any()
    for place in places[~np.isnan(places[:, 0])]:
        assert compile_course(track).stages[0].clearance(place)[0] > 0


def loads_or_is_refused(content):
    try:
        track = track_from_text(decode(content, "t.yaml").text, "t.yaml")
    except FaultsError as error:
        assert error.faults
        for fault in error.faults:
            assert re.fullmatch(r"t\.yaml:[1-9]\d*:[1-9]\d*", fault.where)
            assert "\n" not in str(fault)
            assert "object at" not in fault.message
    else:
        assert track_record(track_from_record(track_record(track))) == track_record(track)


SCRAPS = st.sampled_from(
    [bytes([byte]) for byte in b"\t\n\r -:,[]{}#&*!|>?'\"\\%0e.\x00\x85\xff"]
    + [b"&a ", b"*a", b"<<: ", b"---\n", b"1e308", b"\n  ", b"null", b"\xc2\x85", b"\\ud800", b""]
)


@seeded(200)
@given(st.lists(st.tuples(st.integers(0, 470), st.integers(0, 12), SCRAPS), min_size=1, max_size=4))
def test_damaged_text_loads_or_is_refused(damage):
    content = SPIRAL.read_bytes()
    for start, length, scrap in damage:
        content = content[:start] + scrap + content[start + length :]
    loads_or_is_refused(content)


FULL = track_record(load_track(SPIRAL, overrides={"walls": "[{points: [[50, 0], [70, 9]]}]"}))


@seeded(80)
@given(st.dictionaries(st.sampled_from(list(keys(FULL))), VALUES, min_size=1, max_size=3))
def test_any_value_at_any_key_loads_or_is_refused(changes):
    data = track_record(track_from_record(FULL))
    for path in sorted(changes, key=len, reverse=True):
        put(data, path, changes[path])
    loads_or_is_refused(yaml.safe_dump(data).encode())
