"""Laps and knock-outs that cannot happen."""

from collections.abc import Iterator

from whirly.track.course import compile_course
from whirly.track.model import Track
from whirly.track.warnings.warning import TrackWarning

# Hardly any stage is over sooner.
_STAGE_SECONDS = 1.0


def lap_warnings(track: Track) -> Iterator[TrackWarning]:
    course = compile_course(track)
    at = course.stages[0].floor.exit
    if (track.knockout or track.duel) and track.laps == 1:
        message = "puts nobody out, since the only lap is the final one; raise laps, or remove it"
        yield TrackWarning("placement", "duel" if track.duel else "knockout", message, at)
    if lift := course.lift:
        lap = sum(chute.seconds + _STAGE_SECONDS for chute in course.chutes)
        if (least := track.laps * lap - lift.seconds) >= track.time_limit:
            message = (
                f"{track.laps} laps take {least:g} s or more, but a race ends at "
                f"{track.time_limit:g} s; lower it, or raise time_limit"
            )
            yield TrackWarning("stall", "laps", message, at)
