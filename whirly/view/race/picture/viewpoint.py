"""Where the camera is: with the director, after one marble, or wherever the viewer has put it."""

import math
from collections.abc import Hashable
from dataclasses import replace

import numpy as np

from whirly.track.course import compile_course
from whirly.view.kit import ease
from whirly.view.race.picture.camera import ZOOM_STEP, Camera, Shot, usual_radius
from whirly.view.race.picture.painting.extent import course_extent
from whirly.view.race.picture.scene import Scene

_FOLLOWING_SHOT = 1
_EASING_RATE = 7
_FAREWELL_SECONDS = 1.0
# The closest shot shows at least this many marbles side by side.
_MARBLES_ACROSS = 4.5
_STEADYING = np.linspace(-0.16, 0.16, 9)


class Viewpoint:
    """Shots count zoom steps in from the usual one, and out from it to the whole course.

    With `shot` None, the director chooses.
    """

    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        course = compile_course(scene.race.track)
        self._usual = Shot(0, 0, usual_radius(course))
        self._corners = np.reshape(course_extent(course), (2, 2))
        closest = self._usual.radius / (_MARBLES_ACROSS * scene.race.track.marble.radius)
        self._closest = int(ease.clamp(math.log(closest, ZOOM_STEP), 2, 14))
        self.shot: int | None = None
        self.followed: int | None = None
        self._widest, self._centre = 0, self._corners.mean(axis=0)
        # Each is an x, a y and a shot: the last one shown, and how far it trails the one wanted.
        self._shown, self._lag = np.zeros(3), np.zeros(3)
        self._moved = self._lent = False

    @property
    def is_following(self) -> bool:
        """Once its marble has finished, the camera is lent to the director."""
        return self.followed is not None and not self._lent

    @property
    def is_whole_track(self) -> bool:
        is_widest = self.shot == self._widest and self.followed is None
        return is_widest and np.array_equal(self._centre, self._corners.mean(axis=0))

    @property
    def aim(self) -> Hashable:
        """It changes whenever the viewer moves the camera."""
        return self.shot, self.followed, *self._centre

    def direct(self) -> None:
        self._aim(None, None, self._centre)

    def show_whole_track(self) -> None:
        self._aim(self._widest, None, self._corners.mean(axis=0))

    def follow(self, ball: int) -> None:
        """Asking for the same ball again lets it go."""
        if ball == self.followed:
            self.direct()
        else:
            shot = self.shot if self.shot and self.shot > 0 else _FOLLOWING_SHOT
            self._aim(min(shot, self._closest), ball, self._centre)

    def zoom(self, steps: int, about: tuple[float, float] | None = None) -> None:
        """Closer or further, keeping the point `about`, in millimetres, where it is."""
        directed = self.shot is None
        before = round(self._shown[2]) if self.shot is None else self.shot
        shot = int(ease.clamp(before + steps, self._widest, self._closest))
        centre = self._shown[:2] if directed else self._centre
        fixed = centre if about is None else np.array(about)
        centre = fixed + (centre - fixed) * ZOOM_STEP ** (before - shot)
        self._aim(
            shot, self.followed, centre if shot > self._widest else self._corners.mean(axis=0)
        )

    def pan(self, right: float, up: float) -> None:
        """Move the camera by millimetres, with no easing: the picture sticks to the pointer."""
        centre = self._shown[:2] + np.array([right, up])
        self._aim(round(self._shown[2]) if self.shot is None else self.shot, None, centre)
        self._shown[:2] = self._centre

    def wanted(self, whole: Camera, directed: Camera, time: float) -> Camera:
        """`whole` frames the whole course, and `directed` is the director's camera."""
        if self.shot is None or self._is_lent(time):
            return directed
        scale = max(whole.on(self._usual).scale * ZOOM_STEP**self.shot, whole.scale)
        x, y = (self._centre if self.followed is None else self._path(self.followed, time)).tolist()
        return replace(whole, centre=(x, y), scale=scale)

    def camera(self, whole: Camera, directed: Camera, time: float, dt: float | None) -> Camera:
        """It eases toward the one that is `wanted` whenever the viewer aims it afresh."""
        base, goal = whole.on(self._usual).scale, self.wanted(whole, directed, time)
        self._widest = math.floor(math.log(whole.scale / base, ZOOM_STEP) + 1e-6)
        if (lent := self._is_lent(time)) != self._lent:
            self._lent, self._moved = lent, True
        wanted = np.array([*goal.centre, math.log(goal.scale / base, ZOOM_STEP)])
        if self._moved:
            self._lag, self._moved = self._shown - wanted, False
        self._lag *= 0 if dt is None else ease.approach(1, 0, dt, _EASING_RATE)
        if abs(self._lag[2]) < 0.002:
            self._lag[2] = 0
        self._shown = wanted + self._lag
        x, y, shot = self._shown.tolist()
        return replace(whole, centre=(x, y), scale=base * ZOOM_STEP**shot)

    def _is_lent(self, time: float) -> bool:
        ball = self.followed
        return ball is not None and time > self._scene.motion.gone(ball) + _FAREWELL_SECONDS

    def _aim(self, shot: int | None, followed: int | None, centre: np.ndarray) -> None:
        self.shot, self.followed, self._moved = shot, followed, True
        self._centre = centre.clip(*self._corners)

    def _path(self, ball: int, time: float) -> np.ndarray:
        """Averaged over a moment, so that the camera does not feel every knock."""
        motion = self._scene.motion
        times = time + _STEADYING * ZOOM_STEP ** min(_FOLLOWING_SHOT - self._shown[2], 0)
        places = motion.positions(np.minimum(times, motion.gone(ball) - 0.02))[:, ball]
        places[np.isnan(places[:, 0])] = motion.starts[ball]
        return np.asarray(places.mean(axis=0))
