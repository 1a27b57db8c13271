"""The Python interface as a notebook uses it: numpy's values, wrong arguments, and display."""

import inspect
import pickle
import warnings
from pathlib import Path

import numpy as np
import pandas
import pytest

import whirly
from tests.track.samples import cone
from whirly.physics.drivers.simulation import Simulation
from whirly.racing.drivers import batch_driver

QUICK = whirly.load_track(cone(), overrides={"surface.rolling_resistance": 0.05, "name": "<Cone>"})
BOTS = ["bot:random"] * 2
SMALL = {"marbles": 4, "seed": 1, "workers": 1}
VARY = {"hole.radius": (13, 15)}
CALLS = {
    "load_track": {"source": QUICK},
    "save_track": {"track": QUICK, "path": "cone.yaml"},
    "check": {"source": QUICK},
    "export": {"track": QUICK, "path": "cone.svg"},
    "verify": {"path": Path(__file__).parent / "fixtures" / "format1" / "race.json"},
    "race": {"track": QUICK, "marbles": 3, "seed": 1},
    "trace": {"track": QUICK, "marbles": 3, "seed": 1},
    "draw": {"track": QUICK, "names": ["<Otter>", "Heron"], "seed": 1},
    "season": {"tracks": [QUICK, QUICK], "marbles": 3, "seed": 1},
    "fairness": {"track": QUICK, "races": 3, **SMALL},
    "compare": {"a": QUICK, "b": QUICK, "races": 3, **SMALL},
    "sweep": {"track": QUICK, "vary": VARY, "races": 3, **SMALL},
    "tune": {"track": QUICK, "goal": "fair", "vary": VARY, **SMALL},
    "fit": {"track": QUICK, "slope": 0.2, "time": 6, "laps": 5},
    "balance": {"game": "derby", "track": QUICK, "players": BOTS, "games": 1, "workers": 1},
    "play_derby": {"players": BOTS, "track": QUICK},
    "play_polar": {"players": BOTS, "seed": 1},
    "read_names": {"path": "names.txt"},
}
WRONG = [None, -1, 2.5, float("nan"), "?", b"?", [[]], [None], {1: None}, {"x": 1}, object(), len]
WRONG += [np.zeros((2, 2)), np.float32(1.5)]


class Raced(BaseException):
    """The arguments were accepted."""


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("names.txt").write_text("Otter\nHeron\n")


@pytest.mark.parametrize("name", CALLS)
def test_a_wrong_argument_is_a_whirly_error(name, monkeypatch):
    def refuse(*_, **__):
        raise Raced

    batch_driver()
    monkeypatch.setattr(Simulation, "__init__", refuse)
    monkeypatch.setattr("whirly.games.session.Session.play_out", refuse)
    function, raw = getattr(whirly, name), []
    for key, parameter in inspect.signature(function).parameters.items():
        for value in WRONG * (parameter.kind != parameter.VAR_POSITIONAL):
            try:
                with warnings.catch_warnings(action="ignore"):
                    function(
                        **CALLS[name] | {key: 1 if key == "workers" and value is None else value}
                    )
            except (whirly.WhirlyError, Raced):
                pass
            except Exception as error:
                raw.append(f"{key}={value!r}: {error!r}")
    assert not raw, "\n".join(raw)


def test_a_switch_must_be_true_or_false():
    with pytest.raises(whirly.WhirlyError, match="thunderball must be True or False"):
        whirly.race(QUICK, thunderball="no")


def test_numpy_does_wherever_python_does():
    options = {"races": np.int16(3), "seed": np.uint8(1), "workers": np.int64(1)}
    ours = whirly.fairness(QUICK, marbles=np.arange(2, 4), thunderball=np.False_, **options)
    assert ours == whirly.fairness(QUICK, marbles=[2, 3], races=3, seed=1, workers=1)
    names = ["Otter", "Heron"]
    for listed in (np.array(names), pandas.Series(names)):
        assert whirly.race(QUICK, marbles=listed, seed=1) == whirly.race(
            QUICK, marbles=names, seed=1
        )
    pegs = [{"at": at, "radius": np.float32(2.5)} for at in np.array([[0, 60], [60, 0]])]
    track = whirly.load_track(QUICK, overrides={"pegs": pegs, "launcher.lanes": np.int32(1)})
    assert (track.pegs[1].at, track.pegs[1].radius, track.launcher.lanes) == ((60, 0), 2.5, 1)
    assert pickle.loads(pickle.dumps(whirly.race)) is whirly.race


@pytest.mark.parametrize(
    "name", ["check", "verify", "race", "trace", "draw", "season", "compare", "play_polar"]
)
def test_a_result_shows_itself_and_writes_its_report(name):
    result = getattr(whirly, name)(**CALLS[name])
    page = result.report("page.html").read_text(encoding="utf-8")
    assert result._repr_html_() in page and 'class="answer' in page
    assert "<Cone>" not in page and "<Otter>" not in page


def test_every_result_can_be_shown_and_a_track_shows_its_picture():
    for name in (name for name in whirly.__all__ if name.endswith("Result")):
        kind = getattr(whirly, name)
        assert name == "MarbleResult" or (kind.report and kind._repr_html_)
    assert "<svg" in QUICK._repr_svg_()


def test_check_gives_the_warnings_of_a_track_or_a_rule_file():
    assert whirly.check("classic").sound
    found = whirly.check(QUICK, overrides={"pegs": [{"at": [0, 60]}, {"at": [1, 60]}]})
    assert not found.sound and found.warnings[0].startswith("pegs.")
    rules = whirly.check(Path(__file__).parent / "fixtures" / "format1" / "derby-rules.yaml")
    assert (rules.name, rules.track) == ("derby-rules.yaml", None)
    with pytest.raises(whirly.WhirlyError, match=r"hole\.radius"):
        whirly.check(QUICK, overrides={"hole.radius": 1})


def test_export_writes_what_the_command_does_and_names_what_is_left_out(cli):
    cli("export", "classic", "--out", "theirs.svg")
    assert whirly.export("classic", "ours.svg").read_bytes() == Path("theirs.svg").read_bytes()
    with pytest.warns(whirly.WhirlyWarning, match="Moving parts"):
        whirly.export(whirly.load_track(QUICK, overrides={"hole.opens": 2}), "lid.svg")


def test_a_sweep_is_a_table_of_the_batches_that_fairness_runs():
    vary = {"surface.rolling_resistance": np.array([0.04, 0.08]), "launcher.kind": ["cup", "ring"]}
    found = whirly.sweep(QUICK, vary, races=8, **SMALL)
    table = pandas.DataFrame(found.rows).set_index(list(vary))
    rougher = whirly.load_track(QUICK, overrides={"surface.rolling_resistance": 0.08})
    alone = whirly.fairness(rougher, races=8, **SMALL)
    assert table.duration[0.08, "cup"] == pytest.approx(np.median(alone.durations), abs=1e-3)
    assert table.story_late[0.08, "cup"] == alone.story.late.value
    assert table.duration_high[0.08, "ring"] < table.duration_low[0.04, "ring"]
    assert "launcher.kind ring" in found._repr_html_() and str(found).count("Winner's time") == 1
    assert str(found).startswith("Of 4 versions, ")


@pytest.mark.parametrize(
    ("vary", "cause"),
    [
        ({"hole.radius": [13, 1]}, "with hole.radius=1: "),
        ({"hole.radios": [13]}, "hole.radius"),
        ({"hole.radius": 13}, "as {"),
        ({"hole.radius": []}, "from 1 to 400"),
        ({"hole.radius": range(10**12)}, "from 1 to 400"),
    ],
)
def test_a_bad_sweep_is_refused_before_any_race(vary, cause):
    with pytest.raises(whirly.WhirlyError, match=cause):
        whirly.sweep(QUICK, vary, workers=1)
