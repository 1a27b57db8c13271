"""The sounds of movers, chutes and later stages."""

import numpy as np
import pytest

from tests.view.race.courses import sampler, scripted
from tests.view.race.picture.test_scene import route
from whirly.racing.timeline import KNOCK
from whirly.track.course import compile_course
from whirly.view.sound.cues import mover_cues, race_cues
from whirly.view.sound.effects import NAMES, SAMPLE_RATE
from whirly.view.sound.synth import Synth

COURSE = compile_course(sampler())


def resting(stage, place=(50, -20)):
    return scripted(sampler(), [(0, stage, place), (9, stage, place)], seconds=7).timeline


def heard(timeline, start, end):
    count = round((end - start) * SAMPLE_RATE)
    return Synth(COURSE).render(timeline, start, end, count, speed=1)


def movers(stage, step):
    frame, starts = resting(stage).frames[0], np.arange(0, 6.5, step).tolist()
    spans = zip(starts, [*starts[1:], 6.5], strict=True)
    cues = [cue for span in spans for cue in mover_cues(COURSE, frame, *span)]
    assert all(cue.effect in NAMES for cue in cues)
    return sorted((round(cue.time, 3), cue.effect) for cue in cues)


@pytest.mark.parametrize("step", [1 / 60, 0.05, 0.5])
def test_each_mover_sounds_once_and_on_time_however_the_race_is_cut_up(step):
    assert movers(0, step) == [(0.3, "pip"), (0.7, "pip"), (1.2, "lid")]
    assert movers(1, step) == [
        (1.85, "gate_down"), (2, "ratchet"), (3, "gate_up"), (4, "ratchet"),
        (4.85, "gate_down"), (4.85, "wind_down"), (6, "gate_up"),
    ]  # fmt: skip


def test_movers_are_heard_only_on_a_stage_that_has_balls():
    assert np.abs(heard(resting(1), 1.8, 2.2)).max() > 0.2
    assert not heard(resting(2), 1.8, 2.2).any()


def test_a_spinner_hums_until_it_has_sunk():
    assert heard(resting(1), 0.5, 0.7).any()
    assert not heard(resting(1), 5.5, 5.7).any()


def test_each_way_out_has_its_sound():
    cues = race_cues(scripted(sampler(), route()).timeline.events, COURSE, 0, 6)
    assert [cue.effect for cue in cues] == ["chute", "landing", "gutter", "landing", "finish"]
    assert {cue.effect for cue in cues} <= set(NAMES)


def test_a_ball_rattles_down_a_chute_and_is_silent_in_its_queue():
    moving = scripted(sampler(), [(0, 0.5, 0), (1, 0.5, 1)], seconds=1).timeline
    assert heard(moving, 0.2, 0.4).std() > 0.005
    assert not heard(resting(0.5, 1), 0.2, 0.4).any()


@pytest.mark.parametrize(("x", "side"), [(-80, 0), (80, 1)])
def test_a_knock_comes_from_its_side_of_its_own_stage(x, side):
    timeline = resting(2, (x, -50))
    timeline.frames[30, 0, KNOCK] = 2000
    levels = heard(timeline, 0.4, 0.6).std(axis=0)
    assert levels[side] > 1.3 * levels[1 - side]
