"""Painting the floor that a camera is about to show, in whatever time a frame has to spare."""

import math
from collections.abc import Callable
from time import perf_counter

from whirly.view.race.picture.camera import Camera
from whirly.view.race.picture.course_tiles import Speedway

SECONDS_AHEAD, _STEP = 4.5, 0.125


class PaintingAhead:
    """Three passes go along the camera's way, and each waits until those before it are far ahead.

    The first sketches zooms, the second paints all else sharply, and the last sharpens the zooms.
    """

    def __init__(self, speedway: Speedway) -> None:
        self._passes = (speedway.sketch, True), (speedway.prepare, False), (speedway.sharpen, True)
        self._reached = [-math.inf] * len(self._passes)
        self._way: object = None

    def paint(
        self,
        way: object,
        camera: Callable[[float], Camera],
        now: float,
        end: float,
        deadline: float,
    ) -> None:
        """`camera` is known until `end`. When `way` changes, it has gone elsewhere."""
        horizon = now + SECONDS_AHEAD
        if way != self._way or max(self._reached) > horizon + _STEP:
            self._way, self._reached = way, [now] * len(self._passes)
        for number, (paint, is_for_zooms) in enumerate(self._passes):
            while (time := max(self._reached[number], now)) + _STEP <= min(horizon, end):
                if perf_counter() > deadline:
                    return
                view = camera(time)
                zooms = not math.isclose(view.scale, camera(time + _STEP).scale, rel_tol=1e-6)
                if zooms == is_for_zooms and not paint(view, deadline):
                    return
                self._reached[number] = time + _STEP
