"""Odds in the window, which another process works out."""

import sys
import time
from contextlib import contextmanager
from dataclasses import replace

import pygame
import pytest

import whirly
from tests.view.race.samples import NAMES, SMALL, clear_race
from whirly.racing.field import make_field
from whirly.racing.forecast import Forecast
from whirly.racing.race import Race
from whirly.racing.record import RaceRecord
from whirly.racing.replay import FinishedRace
from whirly.view.kit import Canvas
from whirly.view.race.screen import RaceScreen
from whirly.view.race.story import live_odds
from whirly.view.race.story.live_odds import LiveOdds
from whirly.view.race.video.export import RacePart
from whirly.view.race.video.progress_card import VideoProgressCard
from whirly.words import percent

pytestmark = pytest.mark.odds


@pytest.fixture(autouse=True)
def nothing_known():
    live_odds._known_for.cache_clear()


def with_pauses(condition):
    """Or a busy machine would run out of frames before the other process had answered."""
    return lambda: condition() or time.sleep(0.05)


def test_the_window_shows_the_odds_that_python_gives_until_a_key_hides_them(drive, monkeypatch):
    race = clear_race()
    screen = RaceScreen(race.track, race.field, race.seed)
    story = screen.show.story
    assert story.chances(1) is None
    window = drive(screen, SMALL)
    window.press(pygame.K_END)
    window.until(with_pauses(story.decider))
    expected = whirly.odds(race.track, marbles=NAMES, seed=race.seed)
    assert story.chances_through()[1][:-1].tolist() == expected.win.tolist()

    written, text = [], Canvas.text
    monkeypatch.setattr(Canvas, "text", lambda *a, **k: written.append(a[1]) or text(*a, **k))
    window.press(pygame.K_SPACE)
    window.screen.playback.seek(1.5)
    window.resize((300, 190))  # so that the rows are painted afresh
    assert {*map(percent, expected.win[1]), "To win"} <= {*written}
    window.press(pygame.K_o)
    written.clear()
    window.resize((320, 200))
    assert "Standings" in written
    assert not any("%" in words for words in written)
    assert RaceScreen(race.track, race.field, 1).show.story.hides_odds


def test_a_video_made_in_the_window_has_its_odds_worked_out_aside(drive, monkeypatch, tmp_path):
    race = clear_race()
    monkeypatch.setattr("whirly.racing.forecast.Moment", None)  # in this process only
    part = RacePart(race.track, race.field, race.seed)
    window = drive(VideoProgressCard([part], tmp_path / "race.mp4", SMALL), SMALL)
    window.until(with_pauses(lambda: not part.odds().is_working))
    window.step(3)
    assert part.odds().chances(1) is not None
    assert "Cancel" in window.labels


def test_a_large_field_and_another_build_s_race_have_none():
    race = clear_race()
    assert LiveOdds(Race(whirly.load_track("classic"), make_field(51), 1)).at(0) is None
    record = RaceRecord(race.track, race.field, race.result, "earlier")
    assert LiveOdds(FinishedRace(record, race.timeline, race.result)).at(0) is None
    replay = FinishedRace(replace(record, origin="here"), race.timeline, race.result)
    assert LiveOdds(replay).chances(1).sum() == pytest.approx(1, abs=1e-5)


def test_a_worker_that_dies_costs_the_odds_and_nothing_else(drive):
    race = clear_race()
    screen = RaceScreen(race.track, race.field, race.seed)
    screen.show.running_order.odds._forecast = sys.exit
    window = drive(screen, SMALL)
    window.until(lambda: not screen.show.running_order.odds.is_working)
    window.press(pygame.K_END)
    window.until("Race again")
    assert not screen.show.story.has_chart


def test_races_that_are_skipped_leave_one_worker_at_a_time(monkeypatch):
    working, most = [], []

    @contextmanager
    def worker(_):
        working.append(None)
        most.append(len(working))
        yield lambda second: time.sleep(0.01) or Forecast(None)
        working.pop()

    monkeypatch.setattr(live_odds, "worker", worker)
    race = clear_race()
    every = [LiveOdds(Race(race.track, race.field, seed)) for seed in (901, 902, 903)]
    for odds in every:
        odds.waits, odds._end = False, lambda: 30
        odds.work_aside(0)
    for odds in every:
        odds._thread.join()
    assert max(most) == 1
    assert [odds.is_working for odds in every] == [True, True, False]
