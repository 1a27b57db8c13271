"""What makes `lottery` fair. Its verdicts take too many races for a test."""

import numpy as np

from whirly.lab.tally import RaceJob
from whirly.racing.drivers import batch_driver
from whirly.racing.fast import fast_race
from whirly.racing.field import make_field
from whirly.racing.race import Race
from whirly.racing.start import draw_start
from whirly.racing.timeline import FRAME_RATE, VX, VY
from whirly.track.load import load_track


def test_two_hundred_are_poured_long_before_the_lid_opens():
    track = load_track("lottery")
    openings = RaceJob(track, make_field(200), 1, whole=0, studied=1).trial(0).openings
    assert max(opening.release for opening in openings) < track.hole.opens / 3


def test_a_lone_marble_keeps_moving_until_the_lid_opens():
    track = load_track("lottery")
    race = Race(track, make_field(1), 1)
    race.advance(track.hole.opens)
    last = race.timeline.frames[-3 * FRAME_RATE : -1, 0]
    assert np.hypot(last[:, VX], last[:, VY]).mean() > 100


def test_the_place_in_a_large_field_does_not_follow_the_slot():
    track, field = load_track("lottery"), make_field(100)
    results = [fast_race(track, field, seed) for seed in range(10)]
    slots, places = zip(*((m.slot, m.place) for race in results for m in race.marbles), strict=True)
    # Four standard errors.
    assert abs(np.corrcoef(slots, places)[0, 1]) < 4 / np.sqrt(len(slots))


def test_the_drum_soon_forgets_where_each_of_two_hundred_was():
    """Heaps that creep round in order give 0.47, and leave the outer lane short of wins."""
    track, places = load_track("lottery"), []
    for seed in range(3):
        simulation = batch_driver()(draw_start(track, make_field(200), seed))
        for second in range(4, 14):
            simulation.advance(second * FRAME_RATE)
            places.append(simulation.snapshot()[:, :2] / track.surface.radius)
        simulation.close()
    places = np.reshape(places, (3, 10, 200, 2))
    earlier, later = (_patterns(each) for each in (places[:, :-4], places[:, 4:]))
    best_correlation = np.linalg.norm(earlier.T @ later, ord=2)
    assert best_correlation < 0.4


def _patterns(places):
    """Orthonormal columns for every smooth function of a marble's place."""
    terms = np.polynomial.polynomial.polyvander2d(*places.reshape(-1, 2).T, (3, 3))
    return np.linalg.qr(terms)[0][:, 1:]
