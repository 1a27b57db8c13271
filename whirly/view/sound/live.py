"""A race's sound in the window, following the picture at any speed."""

from whirly.racing.timeline import Timeline
from whirly.track.course import Course
from whirly.view.sound import speaker
from whirly.view.sound.effects import SAMPLE_RATE
from whirly.view.sound.synth import Synth, playback_speed

_SHORTEST_BLOCK = 0.05


class RaceSound:
    """Call `follow` in every frame. Left alone, it falls silent within a block or two."""

    def __init__(self, course: Course) -> None:
        self._synth = Synth(course)
        self._seen: float | None = None
        self._heard = 0.0

    def follow(self, timeline: Timeline, time: float, dt: float) -> None:
        """`time` is the moment of the race on screen, and `dt` the length of this frame."""
        if dt <= 0:
            return
        seen, self._seen = self._seen, time
        speed = None if seen is None else playback_speed(seen, time, dt)
        if speed is None or not speaker.is_audible():
            self._heard, speed = time - dt, 0.0
        if speaker.wants_block():
            seconds = max(_SHORTEST_BLOCK, 3 * dt)
            # The block waits behind another, so it is made for a moment still to come.
            ahead = min(time + speed * 1.5 * seconds, max(timeline.length, time))
            start, self._heard = self._heard, max(self._heard, ahead) if speed else self._heard
            count = round(seconds * SAMPLE_RATE)
            speaker.stream(self._synth.render(timeline, start, self._heard, count, speed=speed))
