"""The moment that decided a race: the second in which its winner's chance rose most."""

import math
from typing import NamedTuple

import numpy as np

from whirly.racing.timeline import FRAME_RATE, KNOCK, STAGE, Event, X, Y
from whirly.track.geometry import Floats, lengths
from whirly.track.primitives import Post
from whirly.track.stages.bowl import Bowl
from whirly.view.race.story.live_odds import LiveOdds
from whirly.view.race.story.ranking import Ranking

# A knock is worth naming if it changes a marble's velocity by this many mm/s.
_HARD_KNOCK = 25.0
# A rival's mishap is named if the rival lost this share of what the winner gained.
_RIVALS_SHARE = 0.5


class Decider(NamedTuple):
    """The winner's chance went from `before` to `after` between `start` and `end`.

    `words` say what happened at `time`, with a `{}` for the name of each of `balls`.
    """

    start: float
    end: float
    before: float
    after: float
    time: float
    words: str
    balls: tuple[int, ...]


def chances_through(odds: LiveOdds, win: Event) -> tuple[Floats, Floats] | None:
    """Each second and then the winning time, and the chances at each. None until all are known."""
    seconds = range(math.ceil(win.time))
    known = [chances for chances in map(odds.chances, seconds) if chances is not None]
    if not known or len(known) < len(seconds):
        return None
    won = np.arange(len(known[0])) == win.ball
    return np.array([*seconds, win.time]), np.array([*known, won])


def decider(ranking: Ranking, win: Event, times: Floats, chances: Floats) -> Decider:
    winner, gains = win.ball or 0, np.diff(chances, axis=0)
    second = int(gains[:, winner].argmax())
    rival = int(gains[second].argmin())
    lost_it = -gains[second, rival] >= _RIVALS_SHARE * gains[second, winner]
    start, end = times[second : second + 2].tolist()
    before, after = chances[second : second + 2, winner].tolist()
    what = _knock(ranking, [winner, rival][: 1 + int(lost_it)], start, end)
    time, words, balls = what or _other_news(ranking, win, start, end)
    return Decider(start, end, before, after, time, words, balls)


_News = tuple[float, str, tuple[int, ...]]


def _knock(ranking: Ranking, balls: list[int], start: float, end: float) -> _News | None:
    """The hardest that any of them took, if it was hard."""
    timeline, first = ranking.race.timeline, round(start * FRAME_RATE) + 1
    frames = timeline.frames[first : int(end * FRAME_RATE) + 1]
    knocks = np.nan_to_num(frames[:, balls, KNOCK]) / [timeline.balls[b].mass for b in balls]
    if knocks.max(initial=0) < _HARD_KNOCK:
        return None
    index, which = divmod(int(knocks.argmax()), len(balls))
    frame, ball, time = frames[index], balls[which], (first + index) / FRAME_RATE
    radii, place = ranking.motion.radii, frame[ball, X : Y + 1]
    gaps = lengths(frame[:, X : Y + 1] - place) - radii - radii[ball]
    # Two balls that meet feel the same impulse.
    shared = np.nan_to_num(frame[:, KNOCK]) >= 0.5 * frame[ball, KNOCK]
    gaps[~shared], gaps[ball] = np.inf, np.inf
    if gaps.min() < 2 * radii[ball]:
        return time, "{} collides with {}", (ball, int(gaps.argmin()))
    stage = ranking.course.stages[int(frame[ball, STAGE])]
    for peg in stage.all(Post):
        if math.dist(peg.at, place - stage.origin) < peg.reach + 2 * radii[ball]:
            return time, "{} hits a bumper" if peg.kick else "{} hits a peg", (ball,)
    return time, "{} takes a knock", (ball,)


def _other_news(ranking: Ranking, win: Event, start: float, end: float) -> _News:
    winner, stages = win.ball or 0, ranking.course.stages
    if end == win.time:
        words = "{} dives for the hole" if isinstance(stages[-1].floor, Bowl) else "{} gets home"
        return win.time, "{} holds out longest" if ranking.last_wins else words, (winner,)
    for kind, words in (("split", "{} clears stage"), ("enter", "{} rolls into stage")):
        for event in ranking.motion.events(kind):
            if event.ball == winner and start <= event.time < end:
                return event.time, f"{words} {event.stage + 1}", (winner,)
    return start, "{} keeps out of trouble", (winner,)
