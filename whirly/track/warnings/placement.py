"""Things that are not where they can do their job."""

from collections.abc import Iterator

import numpy as np

from whirly.track.course import compile_course
from whirly.track.geometry import nearest_on
from whirly.track.model import Track
from whirly.track.warnings.warning import TrackWarning, near


def thunderball_warning(track: Track) -> TrackWarning | None:
    """Says so if the Thunderball cannot be relied on to plug the hole."""
    ball, hole = track.thunderball, track.hole.radius
    if ball.smallest_radius > hole:
        return None
    always = ball.largest_radius <= hole
    size = f"radius {ball.radius:g}" if always else f"radius as small as {ball.smallest_radius:g}"
    message = (
        f"the Thunderball ({size}) is no wider than the hole ({hole:g}), so it "
        f"{'falls' if always else 'may fall'} through and stop{'s' * always} no marbles; "
        "make it larger, or the hole smaller"
    )
    return TrackWarning("thunderball", "thunderball.radius", message, radius=hole)


def placement_warnings(track: Track) -> Iterator[TrackWarning]:
    rim, hole = track.surface.radius, track.hole.radius
    for barrier in compile_course(track).stages[0].solids:
        closest = nearest_on(*barrier.segments, np.zeros(2))
        inmost = tuple(closest[np.hypot(*closest.T).argmin()].tolist())
        outmost = tuple(barrier.points[np.hypot(*barrier.points.T).argmax()].tolist())
        inner, outer = np.hypot(*inmost) - barrier.reach, np.hypot(*outmost)
        # A wall may be sunk into the rim, to leave no step where the two meet.
        sunk = track.marble.radius if len(barrier.points) > 1 else -barrier.reach
        if inner >= rim:
            message = "is outside the bowl, where no marble goes; move it inside, or remove it"
            yield TrackWarning("placement", barrier.key, message, inmost)
        elif outer > rim + sunk:
            message = f"overlaps the rim and reaches outside the bowl {near(outmost)}; move it in"
            yield TrackWarning("overlap", barrier.key, message, outmost)
        if inner < hole:
            message = f"overlaps the hole {near(inmost)} and may block it; move it out"
            yield TrackWarning("overlap", barrier.key, message, inmost)
