import math

import pytest

from tests.track.samples import CONE, RING, SPIRAL, cone
from whirly.racing.fast import fast_race
from whirly.racing.field import make_field
from whirly.track.catalog import shipped_tracks
from whirly.track.load import load_track
from whirly.track.warnings import thunderball_warning, track_warnings

SOUND = [CONE, RING, SPIRAL, *(entry.path for entry in shipped_tracks())]
FUNNEL = [[-60, 100], [0, 60], [60, 100]]


def pegs(*places):
    return [{"at": at} for at in places]


def walls(*lines):
    return [{"points": points} for points in lines]


def spiral(start, end, turns):
    return [{"start_radius": start, "end_radius": end, "turns": turns}]


@pytest.mark.parametrize("path", SOUND, ids=lambda path: path.stem)
def test_sound_tracks_have_no_warnings(path):
    assert track_warnings(load_track(path)) == ()


@pytest.mark.parametrize(
    "changes",
    [
        {"pegs": pegs([60, 0], [60, 40])},
        {"walls": walls([[0, 150], [-30, 100]])},
        {"walls": walls([[0, 110], [-10, 90]], [[-10, 90], [-25, 60]])},
        {"walls": walls([[0, 50], [12, 70], [0, 90], [-12, 70], [0, 50]])},
        {"spirals": spiral(100, 50, 1.1)},
        {"surface__slope": None, "surface__profile": [[150, 30], [60, 18], [13, 0]]},
    ],
    ids=["wide gap", "deflector", "joint", "island", "steep spiral", "profile from the rim in"],
)
def test_ordinary_parts_raise_no_alarm(changes):
    assert track_warnings(cone(**changes)) == ()


@pytest.mark.parametrize(
    ("changes", "kind", "key", "words"),
    [
        ({"surface__slope": 0.005}, "stall", "surface.slope", "too gentle"),
        ({"marble__rolling_resistance": 0.3}, "stall", "surface.slope", "resistance of 0.3"),
        ({"surface__rolling_resistance": 0}, "stall", "surface.rolling_resistance", "for ever"),
        (
            {"surface__slope": None, "surface__profile": [[13, 0], [60, 20], [90, 10], [150, 30]]},
            "stall",
            "surface.profile",
            "rises toward the hole",
        ),
        ({"spirals": spiral(100, 90, 0.8)}, "stall", "spirals.0", "only launch speed"),
        ({"spirals": spiral(60, 60, 1)}, "stall", "hole", "walled off"),
        ({"walls": walls([[-30, 80], [30, 80]])}, "stall", "walls.0", "near [0, 89]"),
        ({"walls": walls(FUNNEL)}, "stall", "walls.0", "across the way down"),
        ({"walls": walls(FUNNEL[:2], FUNNEL[1:])}, "stall", "walls.0", "across the way down"),
        ({"pegs": pegs([60, 0], [60, 20])}, "pinch", "pegs.0", "12.0 mm and can trap a marble"),
        ({"pegs": pegs([60, 0], [60, 30])}, "pinch", "pegs.0", "trap the Thunderball"),
        ({"pegs": pegs([-136, 0])}, "pinch", "pegs.0", "the rim is 10.0 mm"),
        ({"spirals": spiral(100, 70, 2)}, "pinch", "spirals.0", "its own next turn is 13.0 mm"),
        ({"pegs": pegs([60, 0], [60, 5])}, "overlap", "pegs.0", "overlaps pegs.1"),
        (
            {"walls": walls([[-50, 0], [-90, 20]], [[-50, 20], [-90, 0]])},
            "overlap",
            "walls.0",
            "walls.1 near [-70, 10]",
        ),
        ({"walls": walls(*[[[-50, 0], [-90, 0]]] * 2)}, "overlap", "walls.0", "walls.1"),
        ({"pegs": pegs([-149, 0])}, "overlap", "pegs.0", "the rim"),
        ({"pegs": pegs([15, 0])}, "overlap", "pegs.0", "the hole"),
        ({"pegs": pegs([0, 200])}, "placement", "pegs.0", "outside the bowl"),
        ({"thunderball__radius": 12}, "thunderball", "thunderball.radius", "falls through"),
        ({"pegs": pegs(*[[60, 0]] * 30)}, "unchecked", "surface", "too crowded"),
        ({"pegs": pegs(*[[60, 0]] * 1000)}, "unchecked", "surface", "too crowded"),
    ],
)
def test_each_hazard_is_found_and_can_be_drawn(changes, kind, key, words):
    found = track_warnings(cone(**changes))
    (warning,) = (w for w in found if (w.kind, w.key) == (kind, key))
    assert words in warning.message
    assert warning.position or warning.radius


def test_a_pinch_is_drawn_in_the_gap():
    (warning,) = track_warnings(cone(pegs=pegs([60, 0], [60, 20])))
    assert math.dist(warning.position, (60, 10)) < 1e-9


def test_a_tolerance_can_let_the_thunderball_through():
    assert thunderball_warning(cone()) is None
    assert "may fall" in thunderball_warning(cone(thunderball__radius_tolerance=0.2)).message


@pytest.mark.parametrize("changes", [{"surface__slope": 0.002}, {"spirals": spiral(60, 60, 1)}])
def test_tracks_said_to_stall_do(changes):
    track = cone(time_limit=40, **changes)
    assert fast_race(track, make_field(2), 1).ending == "time_limit"
