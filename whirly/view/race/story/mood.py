"""How a show's crowd feels at each moment, for its sound."""

import math

import numpy as np

from whirly.track.geometry import Floats
from whirly.view.kit import ease
from whirly.view.race.picture.camera import Camera
from whirly.view.race.story.race_story import Story
from whirly.view.race.story.running_order import RunningOrder
from whirly.view.sound.soundtrack import Mood
from whirly.view.sound.stereo import Span

_CALM, _AT_THE_START = 0.15, 0.6
_FADE_SECONDS = 1.2


def mood_at(running_order: RunningOrder, story: Story, camera: Camera, time: float) -> Mood:
    """A race that is not to be believed has no fanfare."""
    win, act = running_order.key_moments.win, running_order.act(time)
    won = win.time if win else math.inf
    if time < 0:
        excitement = _CALM
    elif time < won:
        excitement = max(_excitement(running_order, time), _AT_THE_START - time / 4)
    else:
        excitement = _AT_THE_START if act == "photo" else _CALM
    return Mood(
        presence=ease.clamp((running_order.end - time) / _FADE_SECONDS),
        excitement=excitement,
        win=won if act == "race" and not story.doubt else math.nan,
        at_podium=act == "podium" and not story.is_changed and running_order.end > time,
        span=Span(camera.centre[0], max(camera.rect.w, 1) / (2 * camera.scale)),
    )


def _excitement(running_order: RunningOrder, time: float) -> float:
    """It follows the odds. Without them, it can only rise as the leader nears the finish."""
    ranking = running_order.ranking
    standings = ranking.at(min(time, running_order.race.timeline.length))
    whole = len(ranking.course.stages) * running_order.race.track.laps
    nearness = float(standings.progress[standings.order[0]] / whole) ** 3
    if (chances := running_order.chances(time)) is None:
        return _CALM + 0.55 * nearness
    earlier = running_order.chances(time - 1)
    return ease.clamp(_CALM + 0.25 * nearness + _drama(chances, earlier))


def _drama(chances: Floats, earlier: Floats | None) -> float:
    """A crowd rises to a clear favourite, more to a duel, and most when a chance swings."""
    second, first = np.sort(np.append(chances, 0))[-2:]
    swing = 0 if earlier is None else np.abs(chances - earlier).max()
    return float(0.15 * first + 1.5 * first * second + 0.9 * swing)
