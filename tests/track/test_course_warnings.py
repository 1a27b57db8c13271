"""Faults and warnings for later stages, moving parts, patches and a tilt."""

import pytest

from tests.track.samples import cone
from whirly.errors import WhirlyError
from whirly.track.warnings import thunderball_warning, track_warnings

ACROSS = [[-100, -200], [100, -200]]
SQUARE = [[-50, -100], [50, -100], [50, -200], [-50, -200]]


def ramp(**keys):
    return {"kind": "ramp", "width": 200, "length": 400, "slope": 0.1, **keys}


def bowl(**keys):
    return {"kind": "bowl", "surface": {"radius": 150, "slope": 0.2}, **keys}


def wall(*points, **keys):
    return [{"points": list(points), **keys}]


def profile(*points):
    return {"surface__slope": None, "surface__profile": list(points)}


@pytest.mark.parametrize(
    "stage",
    [
        ramp(walls=wall([-100, -100], [40, -160])),
        ramp(walls=wall([-100, -100], [-40, -140], [-20, -240], smooth=True)),
        ramp(gates=wall(*ACROSS, opens=3)),
        ramp(pegs=[{"at": [-100, -100]}, {"at": [0, -100]}, {"at": [25, -100]}]),
        ramp(patches=wall(*SQUARE, rolling_resistance=0.05)),
        ramp(
            patches=[*wall(*SQUARE, rolling_resistance=0.5), *wall(*SQUARE, rolling_resistance=0)]
        ),
        bowl(spinners=[{"at": [0, 0], "length": 60}], hole={"opens": 10}),
        bowl(patches=wall([-900, -900], [900, -900], [0, 900], rolling_resistance=0.02)),
    ],
    ids=["shelf", "curve", "gate", "pegs", "felt", "covered glue", "stirrer", "carpet"],
)
def test_ordinary_stages_raise_no_alarm(stage):
    assert track_warnings(cone(stages=[stage])) == ()


@pytest.mark.parametrize(
    ("stage", "kind", "key", "words"),
    [
        (ramp(slope=0.005), "stall", ".slope", "too gentle"),
        (ramp(walls=wall(*ACROSS)), "stall", "", "the end is walled off"),
        (ramp(walls=wall([-30, -200], [30, -201])), "stall", ".walls.0", "fall along the wall"),
        (ramp(walls=wall([0, -100], [100, -160])), "stall", ".walls.0", "near [91, -144]"),
        (
            ramp(walls=wall([-60, -100], [0, -140], [60, -100], smooth=True)),
            "stall",
            ".walls.0",
            "near [0, -131]",
        ),
        (ramp(walls=wall([-100, -100], [90, -200])), "pinch", ".walls.0", "the side is 9.0 mm"),
        (ramp(pegs=[{"at": [0, -450]}]), "placement", ".pegs.0", "outside the ramp"),
        (ramp(spinners=[{"at": [300, -50]}]), "placement", ".spinners.0", "outside the ramp"),
        (ramp(patches=wall(*SQUARE, rolling_resistance=0.2)), "stall", ".patches.0", "of 0.2"),
        (ramp(gates=wall(*ACROSS, opens=500)), "stall", ".gates.0.opens", "never opens"),
        (bowl(hole={"opens": 500}), "stall", ".hole.opens", "never opens"),
        (bowl(pegs=[{"at": [15, 0]}]), "overlap", ".pegs.0", "the hole"),
        (bowl(walls=wall([-30, 80], [30, 80])), "stall", ".walls.0", "near [0, 89]"),
        (
            bowl(patches=wall([200, 0], [300, 0], [200, 50], rolling_resistance=0.1)),
            "placement",
            ".patches.0",
            "outside the bowl",
        ),
    ],
)
def test_a_later_stages_hazard_is_found_in_its_own_coordinates(stage, kind, key, words):
    found = track_warnings(cone(stages=[ramp(), stage]))
    (warning,) = (w for w in found if (w.kind, w.key) == (kind, f"stages.1{key}"))
    assert words in warning.message
    assert warning.stage == 2
    assert warning.position or warning.radius


def test_a_tilt_counts_where_it_is_against_the_way_down():
    def keys(toward):
        tilt = {"angle": 6, "toward": toward}
        return [warning.key for warning in track_warnings(cone(tilt=tilt, stages=[ramp()]))]

    assert (keys(90), keys(270)) == (["stages.0.slope"], [])
    (warning,) = track_warnings(cone(tilt={"angle": 12}))
    assert "on this tilted table" in warning.message


@pytest.mark.parametrize(
    ("points", "radius"),
    [
        ([[13, 0], [60, 9], [62, 19], [150, 35]], 62),
        ([[13, 0], [60, 5], [64, 60], [150, 75]], 64),
        ([[13, 0], [15, 30], [20, 50], [40, 70], [150, 90]], 24),
    ],
    ids=["terrace", "cliff", "throat"],
)
def test_a_brink_that_a_real_marble_would_fly_off_is_named(points, radius):
    (warning,) = (w for w in track_warnings(cone(**profile(*points))) if w.kind == "hop")
    assert warning.radius == pytest.approx(radius, abs=5)


@pytest.mark.parametrize(
    ("parts", "named"),
    [
        ({"spinners": [{"at": [-60, -200]}]}, "pass 8.0 mm from the side near .-96, -200."),
        ({"pegs": [{"at": [50, -200]}]}, "pass 14.0 mm from stages.0.pegs.0.*2 mm further"),
        ({"walls": wall([20, -100], [20, -300])}, "run into stages.0.walls.0"),
        ({"gates": wall([-100, -240], [100, -240], opens=1)}, "from stages.0.gates.0"),
        (
            {"spinners": [{"at": [0, -200]}, {"at": [0, -270]}]},
            r"spinners.1: its arms pass 6.0 mm from stages.0.spinners.0",
        ),
    ],
)
def test_a_spinner_that_could_crush_a_marble_is_one_fault_that_names_both(parts, named):
    with pytest.raises(WhirlyError, match=named) as refusal:
        cone(stages=[ramp(**{"spinners": [{"at": [0, -200]}], **parts})])
    assert str(refusal.value).count("could crush a marble") == 1


def test_the_thunderball_counts_only_as_far_as_it_gets():
    tight = ramp(spinners=[{"at": [0, -200]}], pegs=[{"at": [52, -200]}])
    assert track_warnings(cone(stages=[tight])) == ()
    (warning,) = track_warnings(cone(hole__radius=20, stages=[tight, bowl()]))
    assert "could crush the Thunderball" in warning.message
    passes = thunderball_warning(cone(hole__radius=20, stages=[bowl(hole={"radius": 18})]))
    assert (passes.stage, passes.radius) == (1, 18)


def test_spinners_have_a_limit():
    with pytest.raises(WhirlyError, match="201 spinners are over the limit"):
        cone(spinners=[{"at": [0, 0]}] * 201)


@pytest.mark.parametrize(
    ("key", "typed", "advice"),
    [
        ("surface.slope", "11°", "write 0.1944 (rise over run)"),
        ("surface.slope", "11 degrees", "write 0.1944"),
        ("surface.slope", "20%", "write 0.2"),
        ("surface.slope", "1 in 5", "write 0.2"),
        ("surface.slope", "3 cm", "give the rise over run"),
        ("surface.radius", "15 cm", "write 150 (millimetres)"),
        ("surface.radius", "0,15m", "write 150"),
        ("surface.radius", "6 inches", "write 152.4"),
        ("surface.radius", "150mm", "leave out the unit"),
        ("surface.radius", "3 kg", "give the millimetres"),
        ("pegs", "[{at: [7 cm, 0]}]", "write 70"),
        ("spinners", "[{at: [0, 0], speed: 30 RPM}]", "write 180"),
        ("stages", "[{kind: ramp, width: 1 ft, length: 9, slope: 1}]", "write 304.8"),
        ("launcher.speed", "0.43 m/s", "write 430"),
        ("launcher.interval", "300 ms", "write 0.3"),
        ("launcher.speed_jitter", "12%", "write 0.12"),
        ("marble.mass", "0.0054 kg", "write 5.4"),
        ("time_limit", "2 min", "write 120"),
        ("tilt.angle", "2%", "write 1.14576"),
    ],
)
def test_a_number_with_a_unit_gets_the_number_to_write(key, typed, advice):
    with pytest.raises(WhirlyError) as refusal:
        cone(**{key: typed})
    assert advice in str(refusal.value)


def test_a_key_of_another_kind_of_stage_is_sent_there():
    with pytest.raises(WhirlyError, match="belongs under stages with `kind: ramp`"):
        cone(stages=[bowl(width=100)])
