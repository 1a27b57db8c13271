"""A test race, played in the plan."""

from whirly.racing.field import Field
from whirly.racing.race import Race
from whirly.racing.timeline import FRAME_RATE
from whirly.seeds import settle_seed
from whirly.track.model import Track
from whirly.view.background import Job, Steps
from whirly.view.race.picture.course_tiles import Speedway
from whirly.view.race.player import RacePlayer
from whirly.words import plural

# The picture starts this long before the launch or the arrival. The pour would only be a delay.
_LEAD_IN = 0.4
_RUN_UP_SECONDS_A_FRAME = 0.03

_LEFT_BEHIND = "stopped", "stuck", "knocked_out"


class Trial(RacePlayer):
    """The race is shown from when its first marble enters `stage`, which counts from 0.

    The earlier stages are raced unseen, so marbles arrive as they do in a whole race.
    """

    def __init__(self, track: Track, field: Field, speedway: Speedway | None, stage: int) -> None:
        if speedway:
            speedway.set_track(track)
        super().__init__(Race(track, field, settle_seed(None)), speedway=speedway)
        self.time = -_LEAD_IN
        self._stage = stage
        self._run_up = Job(self._race_to_stage())

    @property
    def is_running_up(self) -> bool:
        return self._run_up.running

    def update(self, dt: float) -> None:
        if self._run_up.poll(_RUN_UP_SECONDS_A_FRAME):
            super().update(dt)

    @property
    def caption(self) -> str:
        race, result = self.race, self.race.result
        if self.is_running_up:
            return f"Racing up to stage {self._stage + 1}…"
        if not self._run_up.result:
            return f"No marble reached stage {self._stage + 1} (seed {race.seed})"
        if result is None or self.time < result.duration:
            return f"Test race, seed {race.seed}: {max(self.time, 0):.1f} s"
        outcomes = [marble.outcome for marble in result.marbles]
        first = result.marbles[0]
        facts = [f"Slot {first.slot} won" if first.place else "No winner"]
        facts += [f"{result.duration:.1f} s"]
        facts += [
            f"{outcomes.count(end)} {end.replace('_', ' ')}"
            for end in _LEFT_BEHIND
            if end in outcomes
        ]
        facts += [plural(result.taps, "tap")] if result.taps else []
        return f"{', '.join(facts)} (seed {race.seed})"

    def _race_to_stage(self) -> Steps[bool]:
        """Returns whether any ball got there."""
        timeline, seen = self.race.timeline, 0
        while self._stage:
            for event in timeline.events[seen:]:
                if event.kind == "enter" and event.stage == self._stage:
                    self.seek(event.time - _LEAD_IN)
                    return True
            if self.race.done:
                return False
            seen = len(timeline.events)
            yield None
            self.race.advance(timeline.length + 4 / FRAME_RATE)
            self.running_order.motion.catch_up()
        return True
