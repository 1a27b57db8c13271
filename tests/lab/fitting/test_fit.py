"""Every path here comes from the exact equations or the 3D reference, never from the engine."""

import json
from functools import cache

import numpy as np
import pytest

import whirly
from tests.track.samples import SAMPLER
from tools.exact_rolling import exact_descent, exact_path
from tools.validate_fit import (
    FRAME,
    RESISTANCE,
    SLOPE,
    SPEED,
    START,
    TRACK,
    Bowl,
    exact_rows,
    filmed,
    fit_film,
    three_d_rows,
)
from whirly.lab.fitting.motion import opening_speed
from whirly.track.load import track_from_record

pytestmark = pytest.mark.filterwarnings("error::whirly.WhirlyWarning")

BOWL = Bowl(slope=0.24, resistance=0.015, speed=420)


def film(bowl=BOWL, seed=1):
    return filmed(exact_rows(bowl), np.random.default_rng(seed))


def assert_found(result, truths, within=0.02):
    assert result.values.keys() == truths.keys()
    for key, truth in truths.items():
        found = result.values[key]
        assert found.value == pytest.approx(truth, rel=within), key
        assert found.low <= truth <= found.high, key


def test_a_noisy_film_gives_the_bowl_and_no_tilt():
    result = fit_film(film())
    assert_found(result, BOWL.truths())
    assert result.residual == pytest.approx(2**0.5, rel=0.15)
    assert result.track.surface.slope == result.values[SLOPE].value


def test_intervals_cover_and_are_no_wider_than_they_need_be():
    fits = [fit_film(film(seed=seed)[:130]).values for seed in range(12)]
    for key, truth in BOWL.truths().items():
        assert sum(fit[key].low <= truth <= fit[key].high for fit in fits) >= 10
        error = np.sqrt(np.mean([(fit[key].value - truth) ** 2 for fit in fits]))
        assert np.mean([fit[key].high - fit[key].low for fit in fits]) < 8 * error


def test_a_tilt_is_found_from_the_launch_whichever_way_the_films_face():
    tilted = BOWL._replace(tilt=1, toward=110)
    result = whirly.fit(TRACK, [film(tilted, seed) for seed in (1, 2)], unit="mm")
    assert_found(result, tilted.truths(), within=0.08)


def test_a_held_start_a_long_gap_and_stray_marks_change_nothing():
    rows = film()
    held = rows[0] - np.outer(np.arange(30, 0, -1), [FRAME, 0, 0])
    rows[[40, 90], 1:] += [[150, 80], [9, 9]]
    result = fit_film(np.vstack([held, rows[:100], rows[125:]]))
    assert result.values[SLOPE].value == pytest.approx(BOWL.slope, rel=0.02)
    assert result.values[SPEED].value == pytest.approx(BOWL.speed, rel=0.02)
    assert result.residual < 1.6


def test_a_3d_marble_that_first_hits_the_rim_is_fitted_from_when_it_leaves_it():
    bowl = BOWL._replace(speed=560)
    rows = filmed(three_d_rows(bowl, rim=150), np.random.default_rng(1))
    result = whirly.fit(whirly.load_track("classic", overrides={"launcher.radius": START}), rows)
    assert_found(result, bowl.truths(), within=0.05)
    assert any("touched the rim" in note for note in result.notes)


def test_a_marble_that_is_knocked_about_near_the_hole_is_fitted_until_then():
    rows = exact_rows(BOWL)
    knock = int(np.argmax(np.hypot(rows[:, 1], rows[:, 2]) < 60))
    lag = np.linspace(0, 3, len(rows) - knock)  # radians by which it falls behind
    late = (rows[knock:, 1] + 1j * rows[knock:, 2]) * np.exp(-1j * lag)
    rows = np.vstack([rows[:knock], np.column_stack([rows[knock:, 0], late.real, late.imag])])
    track = whirly.load_track(TRACK, overrides={"spinners": [{"at": [0, 0], "length": 55}]})
    result = whirly.fit(track, filmed(rows, np.random.default_rng(1)))
    assert_found(result, BOWL.truths())
    assert any("are left out" in note for note in result.notes)


def test_a_diving_marbles_first_speed_is_not_drawn_from_its_later_ones():
    rows = exact_rows(BOWL._replace(speed=300, resistance=0.03))
    speed, _ = opening_speed(rows[:, 0], rows[:, 1:], np.zeros(2), 1)
    assert speed == pytest.approx(300, rel=0.02)


@cache
def funnel_film():
    deeper = [(r, 1.1 * h) for r, h in whirly.load_track("funnel").surface.profile]
    rows = exact_path(deeper, 185, 300, 0.012, until_radius=25, interval=FRAME)
    return filmed(rows[:, :3], np.random.default_rng(1))


def test_a_profile_keeps_its_shape_and_is_scaled():
    surface = whirly.fit("funnel", funnel_film()).track.surface
    assert surface.profile[-1] == pytest.approx((200, 1.1 * 46.4), rel=0.02)
    assert surface.rolling_resistance == pytest.approx(0.012, rel=0.02)


def test_a_funnel_is_not_passed_off_as_a_cone():
    with pytest.warns(whirly.WhirlyWarning, match="fits badly.*may not be a cone"):
        fit_film(funnel_film())


def test_a_short_path_says_what_it_cannot_tell_apart():
    with pytest.warns(whirly.WhirlyWarning, match="cannot tell the .* apart from the"):
        fit_film(film()[:30])


def test_a_film_that_starts_late_gives_no_launch_speed():
    with pytest.warns(whirly.WhirlyWarning, match="launch speed is not fitted"):
        assert fit_film(film()[90:]).values.keys() == {SLOPE, RESISTANCE}


def test_slow_motion_is_suspected():
    with pytest.warns(whirly.WhirlyWarning, match="slow motion"):
        fit_film(film()[:120] * (4, 1, 1))


def test_a_stopwatch_gives_the_resistance_and_admits_what_it_cannot_tell():
    bowl = Bowl(0.25, 0.015, 470)
    run = exact_descent(bowl.cone, START, bowl.speed, bowl.resistance, until_radius=10)
    with pytest.warns(whirly.WhirlyWarning, match="cannot tell the launch speed apart"):
        result = whirly.fit(TRACK, slope=0.25, time=run.time, laps=run.laps)
    assert_found(result, {RESISTANCE: 0.015, SPEED: 470}, within=0.1)
    assert result.track.surface.slope == 0.25
    with pytest.warns(whirly.WhirlyWarning, match="fits badly.*laps of this bowl, not 30"):
        whirly.fit(TRACK, time=5, laps=30)


def test_the_command_writes_the_track_with_its_comments_a_record_and_a_report(cli, tmp_path):
    track, path, out, report = (
        tmp_path / name for name in ("a.yaml", "a&b.csv", "b.yaml", "r.html")
    )
    track.write_text(
        "# Mine\nsurface:\n  radius: 150\n  slope: 0.2  # a guess\n"
        "launcher: {radius: 130, speed: 400}\nmarble: {rolling_resistance: 0.001}\n"
    )
    np.savetxt(path, film() / (1, 1000, 1000), "%.6E", "\t", header="mass A\nt\tx\ty", comments="")
    status, text, _ = cli("fit", track, path, "--json", "--out", out, "--report", report)
    record = json.loads(text)
    slope = record["values"][SLOPE]["value"]
    assert (status, record["kind"], record["paths"][0]["unit"]) == (0, "fit", "m")
    assert slope == pytest.approx(BOWL.slope, rel=0.02)
    assert out.read_text().startswith(
        f"# Mine\nsurface:\n  radius: 150\n  slope: {slope}  # a guess"
    )
    assert whirly.load_track(out).marble.rolling_resistance == pytest.approx(0.015, rel=0.02)
    assert all(
        word in report.read_text()
        for word in ("measured", "fitted", "<h2>" + str(path).replace("&", "&amp;"))
    )
    assert f"{slope:g}" in cli("fit", track, path).out


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ([], "give a file with a marble's path"),
        (["--time", "12"], "one --time and one --laps"),
        (["--time", "-1", "--laps", "3"], "--time must be above 0"),
        (["--slope", "11", "--time", "12", "--laps", "9"], "rise over run"),
        (["--unit", "ft"], "m, cm or mm"),
    ],
)
def test_bad_options_are_refused(cli, words, cause):
    status, _, err = cli("fit", "classic", *words)
    assert status == 2
    assert cause in err


def test_a_stored_fit_still_gives_its_track():
    record = json.loads(SAMPLER.with_name("fit.json").read_text())
    assert track_from_record(record["track"]).surface.slope == record["values"][SLOPE]["value"]
