import json

import numpy as np
import pygame
import pytest

from whirly.racing.timeline import FRAME_RATE, Ball, Event, Timeline
from whirly.track.course import compile_course
from whirly.track.load import load_track
from whirly.view import sound
from whirly.view.sound import speaker
from whirly.view.sound.effects import NAMES, SAMPLE_RATE, effect
from whirly.view.sound.live import RaceSound
from whirly.view.sound.synth import Synth

BLOCK = SAMPLE_RATE // FRAME_RATE
BOWL = compile_course(load_track("classic"))


def timeline(speed=0, knock=0, event=None):
    """Two seconds of one marble, which is knocked half a second in."""
    made = Timeline((Ball("a", "a", 1, 8, 5, (100, 0)),))
    for frame in range(2 * FRAME_RATE + 1):
        made.append([(0, 100, speed, 0, knock * (frame == 30), 1, 0, 0)])
    made.events += [Event(0.5, event, 0)] if event else []
    return made


def heard(race):
    synth = Synth(BOWL)
    blocks = (synth.render(race, i / 60, (i + 1) / 60, BLOCK, speed=1) for i in range(120))
    return np.concatenate(list(blocks))[:, 0]


def pitch(samples):
    power = np.abs(np.fft.rfft(samples)) ** 2
    return np.average(np.fft.rfftfreq(len(samples), 1 / SAMPLE_RATE), weights=power)


@pytest.fixture
def streamed(monkeypatch):
    """What a speaker that always wants more is sent."""
    blocks = []
    monkeypatch.setattr(speaker, "is_audible", lambda: True)
    monkeypatch.setattr(speaker, "wants_block", lambda: True)
    monkeypatch.setattr(speaker, "stream", blocks.append)
    return blocks


def test_the_hum_rises_with_speed():
    still, slow, fast = (heard(timeline(speed)) for speed in (0, 150, 700))
    assert not still.any()
    assert fast.std() > 2 * slow.std() > 0
    assert pitch(fast) > 1.5 * pitch(slow)


def test_blocks_join_without_a_click():
    steps = np.abs(np.diff(heard(timeline(600))))
    assert steps[BLOCK - 1 :: BLOCK].mean() < 1.3 * steps.mean()


def test_clacks_scale_with_the_impulse_and_come_on_time():
    scrape, soft, hard = (np.abs(heard(timeline(knock=knock))) for knock in (50, 400, 2000))
    assert not scrape.any()
    assert hard.max() > 2 * soft.max() > 0
    assert hard.argmax() / SAMPLE_RATE == pytest.approx(0.5, abs=0.02)


def test_the_thud_is_deeper_than_the_drop():
    drop, thud = (heard(timeline(event=kind)) for kind in ("drop", "seat"))
    assert 0 < pitch(thud) < 200 < pitch(drop)


@pytest.mark.parametrize("name", NAMES)
def test_effects_are_audible_and_start_and_end_at_rest(name):
    samples = effect(name)
    assert 0.1 < np.abs(samples).max() <= 1
    assert max(abs(samples[0]), abs(samples[-1])) < 0.01


@pytest.mark.parametrize("speed", [0.25, 1, 8])
def test_a_knock_is_heard_once_at_any_speed(streamed, speed):
    race, live = timeline(knock=2000), RaceSound(BOWL)
    for frame in range(int(FRAME_RATE / speed)):
        live.follow(race, 0.1 + frame * speed / FRAME_RATE, 1 / FRAME_RATE)
    loud = np.flatnonzero(np.abs(np.concatenate(streamed)[:, 0]) > 0.1)
    assert 0 < loud[-1] - loud[0] < 0.03 * SAMPLE_RATE


@pytest.mark.parametrize("times", [[0.3] * 5, [0.1, 1.5, 0.1, 1.9], [0.6, 0.55, 0.5, 0.45]])
def test_pausing_and_scrubbing_are_silent(streamed, times):
    race, live = timeline(600, 2000, "drop"), RaceSound(BOWL)
    for time in times:
        live.follow(race, time, 1 / FRAME_RATE)
    assert not np.concatenate(streamed).any()


@pytest.fixture
def display():
    pygame.display.init()
    yield
    sound.close()
    pygame.display.quit()


def test_mute_silences_and_is_remembered(display, user_home):
    sound.play("win")
    assert pygame.mixer.get_busy()
    sound.set_muted(True)
    sound.play("win")
    assert not pygame.mixer.get_busy()
    assert json.loads((user_home / "settings.json").read_text())["muted"] is True


def test_no_audio_device_means_silence(display, monkeypatch):
    sound.close()
    monkeypatch.setenv("SDL_AUDIODRIVER", "absent")
    sound.play("dice")
    RaceSound(BOWL).follow(timeline(600), 0.1, 1 / FRAME_RATE)
    assert pygame.mixer.get_init() is None
