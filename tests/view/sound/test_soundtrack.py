"""The signals, the crowd, the music and the volumes, measured in what a race is heard as."""

import numpy as np
import pygame
import pytest

from tests.view.race.samples import clear_race
from tests.view.sound.test_sound import BOWL, timeline
from whirly.racing.timeline import Ball, Timeline
from whirly.view.kit.volume_card import VolumeCard
from whirly.view.menu.home import Home
from whirly.view.race.presentation import Presentation
from whirly.view.sound import speaker, volumes
from whirly.view.sound.effects import SAMPLE_RATE
from whirly.view.sound.soundtrack import Mood, Soundtrack
from whirly.view.sound.stereo import Span

BLOCKS_A_SECOND = 10
BLOCK = SAMPLE_RATE // BLOCKS_A_SECOND


@pytest.fixture(autouse=True)
def usual_volumes_afterwards():
    yield
    volumes.use_for_this_run({})


def heard(race, mood, start=0, end=2, **levels):
    """Only the kinds that are given a volume sound."""
    volumes.use_for_this_run(dict.fromkeys(volumes.KINDS, 0) | levels)
    soundtrack, steps = Soundtrack(BOWL), range(start * BLOCKS_A_SECOND, end * BLOCKS_A_SECOND)
    spans = [(step / BLOCKS_A_SECOND, (step + 1) / BLOCKS_A_SECOND) for step in steps]
    blocks = [soundtrack.render(race, *span, BLOCK, speed=1, mood=mood) for span in spans]
    return np.concatenate(blocks)


def rolling(*places):
    made = Timeline(tuple(Ball(str(x), "a", 1, 8, 5, (x, 0)) for x in places))
    for _ in range(121):
        made.append([(x, 0, 0, 600, 0, 1, 0, 0) for x in places])
    return made


def test_the_start_is_three_short_beeps_and_a_long_one():
    sound = heard(timeline(), Mood(), -4, 1, signals=100)
    sounding = sound.reshape(-1, 2 * BLOCK).std(axis=1) > 0.02
    assert np.flatnonzero(np.diff(sounding.astype(int)) == 1).tolist() == [9, 19, 29, 39]
    assert sounding[40:].sum() > 2 * sounding[30:40].sum()


def test_the_fanfare_sets_the_winner_apart_and_nothing_clips():
    race, full = timeline(600, 2000, "drop"), dict.fromkeys(volumes.KINDS, 100)
    won, placed = (heard(race, Mood(1, 0.15, win), **full) for win in (0.5, np.nan))
    assert won[SAMPLE_RATE:].std() > 3 * placed[SAMPLE_RATE:].std()
    assert np.abs(won).max() < 0.86


def test_the_crowd_rises_with_the_excitement_and_the_music_stays_under_the_marbles():
    race = timeline(600)
    calm, wild = (heard(race, Mood(1, heat), crowd=100).std() for heat in (0.15, 1))
    assert wild > 4 * calm > 0
    assert 0 < 2 * heard(race, Mood(1), music=100).std() < heard(race, Mood(), marbles=100).std()


@pytest.mark.parametrize("kind", volumes.KINDS)
def test_each_kind_has_its_own_volume(kind):
    race, mood = timeline(600), Mood(1, 0.5, win=1.5)
    full, half, off = (heard(race, mood, **{kind: level}).std() for level in (100, 50, 0))
    assert half == pytest.approx(full / 4, rel=0.15)
    assert (full > 0, off) == (True, 0)


def test_marbles_roll_where_the_picture_shows_them():
    def sides(middle, *places):
        return heard(rolling(*places), Mood(span=Span(middle, 100)), marbles=100).T

    (left, right), (left_after_pan, right_after_pan) = sides(0, 80), sides(160, 80)
    assert right.std() > 2 * left.std()
    assert left_after_pan.std() > 2 * right_after_pan.std()
    assert np.corrcoef(left, right)[0, 1] > 0.99 > 0.3 > np.corrcoef(sides(0, -80, 80))[0, 1]


def test_a_show_has_its_fanfare_as_the_winner_finishes_and_ends_in_silence():
    show = Presentation(clear_race())
    assert show.mood(1).win == pytest.approx(clear_race().result.marbles[0].time)
    assert (show.mood(1).presence, show.mood(show.running_order.end).presence) == (1, 0)


def test_the_crowd_follows_the_odds(monkeypatch):
    show = Presentation(clear_race())

    def excitement(before, now):
        odds = {1: np.array(before), 2: np.array(now)}
        monkeypatch.setattr(show.running_order, "chances", odds.get)
        return show.mood(2).excitement

    even, settled, duel = [0.25] * 4, [0.97, 0.01, 0.01, 0.01], [0.5, 0.5, 0, 0]
    upset = excitement(settled, settled[::-1])
    assert excitement(even, even) < excitement(settled, settled) < excitement(duel, duel) < upset


def test_the_flag_sets_volumes_for_one_run(cli, user_home):
    quick = "race", "classic", "--marbles", "1", "--set", "time_limit=5", "--json"
    assert cli(*quick, "--volume", "Music=0, crowd = 50%").status == 0
    assert [volumes.volume(kind) for kind in volumes.KINDS] == [100, 50, 100, 0]
    assert not (user_home / "settings.json").exists()
    assert "marbles, crowd, signals or music" in cli(*quick, "--volume", "50").err
    assert "0 to 100" in cli(*quick, "--volume", "music=101").err


def test_a_volume_is_set_by_ear_and_remembered(drive, monkeypatch):
    window, blocks = drive(Home()), []
    monkeypatch.setattr(speaker, "wants_block", lambda: True)
    monkeypatch.setattr(speaker, "stream", blocks.append)
    window.click("Sound (M mutes)")
    assert isinstance(window.screen, VolumeCard)
    assert not blocks
    window.click("Crowd")
    window.press(pygame.K_ESCAPE)
    assert [volumes.volume(kind) for kind in volumes.KINDS] == [100, 50, 100, 100]
    assert np.concatenate(blocks).any()
