"""Who is winning at any moment of a timeline."""

import numpy as np

from whirly.racing.timeline import FRAME_RATE, TO_GO, Timeline


def standings(timeline: Timeline, time: float) -> list[int]:
    """The marbles, best first: those that have dropped, those rolling, then those in the cup."""
    frames = timeline.frames
    remaining = frames[min(max(int(time * FRAME_RATE), 0), len(frames) - 1), :, TO_GO]
    dropped = {e.ball: e.time for e in timeline.events if e.kind == "drop" and e.time <= time}
    measures = np.nan_to_num(remaining, nan=np.inf).tolist()
    order = [
        (dropped.get(i, np.inf), measures[i], ball.slot, i)
        for i, ball in enumerate(timeline.balls)
        if ball.slot is not None
    ]
    return [i for *_, i in sorted(order)]
