"""A race at one moment: the speedway, the cup, and the balls with their shadows and trails."""

import math
from collections.abc import Mapping
from functools import lru_cache

import numpy as np
import pygame

from whirly.racing.race import Race
from whirly.view.kit import ease, sprites, theme
from whirly.view.kit.teams import Look, team_looks
from whirly.view.kit.theme import Colour
from whirly.view.race.camera import Camera
from whirly.view.race.cup import Launcher
from whirly.view.race.marble_sprites import THUNDERBALL, Glass, Indices
from whirly.view.race.motion import Floats, Motion
from whirly.view.race.shading import SHADOW
from whirly.view.race.speedway import Speedway

_FALL_SECONDS = 0.3
_RIPPLE_SECONDS = 0.6
_SHAKE_SECONDS = 0.45
_TRAIL_SECONDS = 0.085
# Trails are strings of soft dots. A crowd shares these out, so they shorten and then go.
_TRAIL_DOTS, _TRAIL_PIXELS, _SHORTEST_TRAIL, _LONGEST_TRAIL = 600, 500_000, 4, 22


class Stage:
    """`styles` gives teams their looks. Times below zero show the pour."""

    def __init__(
        self,
        race: Race,
        styles: Mapping[str, Look] | None = None,
        speedway: Speedway | None = None,
    ) -> None:
        self.race = race
        self.speedway = speedway or Speedway(race.track)
        self.motion = Motion(race.timeline)
        teams = {**team_looks(race.field.teams), **(styles or {})}
        self.looks = [
            teams[ball.team] if ball.team else THUNDERBALL for ball in race.timeline.balls
        ]
        self._launcher = Launcher(race.track, self.motion)
        self.glass = Glass(self.looks)
        self._placed: tuple[tuple[float, float], tuple[Floats, Floats, Floats]] | None = None

    def positions(self, time: float) -> Floats:
        """Each ball's place in millimetres, or NaN if it is out of sight."""
        return self._places(time)[0]

    def draw(
        self, surface: pygame.Surface, camera: Camera, time: float, budget: float | None = None
    ) -> None:
        places, sizes, lights = self._places(time)
        camera = self._shaken(camera, time)
        clip = surface.get_clip()
        surface.set_clip(camera.area.clip(clip))
        self.speedway.draw(surface, camera, budget, time)
        centres, radii = camera.all_to_screen(places), self.motion.radii * sizes * camera.scale
        beyond = np.abs(centres - camera.area.center) - np.array(camera.area.size) / 2
        # The deepest go first, since those on the lip ride over them.
        seen = np.flatnonzero((beyond.max(axis=1) < 1.5 * radii) & (radii < max(camera.rect.size)))
        seen = seen[np.argsort(lights[seen], kind="stable")]
        self._draw_trails(surface, camera, time, seen[self.motion.launched[seen] < time])
        self._draw_ripples(surface, camera, time)
        lit = seen[lights[seen] > 0.55]
        _draw_shadows(surface, centres[lit], radii[lit])
        axes = self.motion.axes(time)[seen]
        balls = self.glass.sprites(
            seen, centres[seen], radii[seen], axes, lights[seen], hurried=budget is not None
        )
        surface.blits(balls, doreturn=False)
        self._launcher.draw(surface, camera, time)
        surface.set_clip(clip)

    def _places(self, time: float) -> tuple[Floats, Floats, Floats]:
        """Positions, and how large and how bright each ball looks, as shares of the usual."""
        key = time, self.race.timeline.length
        if self._placed is None or self._placed[0] != key:
            self._placed = key, self._place(time)
        return self._placed[1]

    def _place(self, time: float) -> tuple[Floats, Floats, Floats]:
        motion, hole = self.motion, self.race.track.hole.radius
        motion.catch_up()
        places = motion.positions(time)[0]
        sunk = np.nan_to_num((hole - np.hypot(*places.T)) / motion.radii).clip(0, 1)
        sunk[motion.radii >= hole] = 0
        fallen = ((time - motion.dropped) / _FALL_SECONDS).clip(0, 1)
        for ball in np.flatnonzero((motion.dropped <= time) & (fallen < 1)).tolist():
            places[ball], sunk[ball] = motion.last_seen(ball) * (1 - fallen[ball]) ** 2, 1
        sizes = (1 - 0.2 * sunk) * (1 - 0.6 * fallen)
        self._launcher.place(time, places, sizes)
        return places, sizes, (1 - 0.25 * sunk) * (1 - fallen)

    def _shaken(self, camera: Camera, time: float) -> Camera:
        for event in (*self.motion.events("tap"), *self.motion.events("seat")):
            if 0 <= (age := time - event.time) < _SHAKE_SECONDS:
                swing = 0.016 * min(camera.rect.size) * (1 - age / _SHAKE_SECONDS) ** 2
                return camera.panned(swing * math.sin(70 * age), swing * math.cos(53 * age))
        return camera

    def _draw_trails(
        self, surface: pygame.Surface, camera: Camera, time: float, balls: Indices
    ) -> None:
        if not len(balls):
            return
        radii = self.motion.radii[balls] * camera.scale
        share = min(_TRAIL_DOTS / len(balls), _TRAIL_PIXELS / (4 * (radii**2).sum()))
        dots = min(share - _SHORTEST_TRAIL, _LONGEST_TRAIL)
        if dots < 1:
            return
        shares = np.arange(1, int(dots) + 1) / (int(dots) + 1)
        seconds = _TRAIL_SECONDS * (0.25 + 0.75 * dots / _LONGEST_TRAIL)
        path = camera.all_to_screen(self.motion.positions(time - seconds * np.append(0, shares)))
        path = path[:, balls]
        steps = np.hypot(*np.diff(path, axis=0).T).T / radii
        # A slow marble hides its own trail.
        step, which = np.nonzero(np.cumsum(steps, axis=0) > 0.4 + 0.5 * shares[:, None])
        sizes = _round_size(2 * radii[which] * (1 - 0.62 * shares[step]))
        strength = (steps[step, which] * (1 - shares[step]) * 14).clip(1, 8).astype(np.intp)
        corners = np.rint(path[step + 1, which] - sizes[:, None] / 2)
        colours = [self.looks[ball].colour for ball in balls[which].tolist()]
        pictures = map(_dot, colours, sizes.tolist(), strength.tolist())
        surface.blits([*zip(pictures, corners.tolist(), strict=True)], doreturn=False)

    def _draw_ripples(self, surface: pygame.Surface, camera: Camera, time: float) -> None:
        """The hole rings with each marble's colour, and glows while the Thunderball plugs it."""
        ages = time - self.motion.dropped
        recent = np.flatnonzero((ages >= 0) & (ages < _RIPPLE_SECONDS))
        latest = recent[np.argsort(ages[recent])[:2]].tolist()
        rings = [(self.looks[ball].colour, ages[ball] / _RIPPLE_SECONDS, 1.6) for ball in latest]
        for seat in self.motion.events("seat"):
            if (age := time - seat.time) >= 0:
                rings += [
                    (theme.GOLD, age / 0.8, 3),
                    (theme.TOMATO, 0.2 + 0.1 * math.sin(6 * age), 1.5),
                ]
        for colour, progress, reach in rings:
            radius = self.race.track.hole.radius * camera.scale * (1.3 + reach * ease.out(progress))
            if progress < 1 and radius < max(camera.rect.size):
                ring = pygame.transform.smoothscale(_ring(colour), (round(radius) * 2,) * 2)
                ring.set_alpha(round(255 * (1 - progress)))
                surface.blit(ring, ring.get_rect(center=camera.origin))


def _draw_shadows(surface: pygame.Surface, centres: Floats, radii: Floats) -> None:
    sizes = np.rint(radii * 2.8).astype(np.intp) + 2
    thrown = centres + radii[:, None] * 0.42 * np.array([SHADOW[0], -SHADOW[1]])
    corners = np.rint(thrown - sizes[:, None] / 2).tolist()
    for size, corner in zip(sizes.tolist(), corners, strict=True):
        surface.blit(_shadow(size), corner, None, pygame.BLEND_RGB_MULT)


def _round_size(sizes: Floats) -> Indices:
    return np.asarray(np.ceil(2 ** (np.rint(np.log2(sizes + 1) * 5) / 5)), dtype=np.intp)


@lru_cache(maxsize=32)
def _falloff(size: int) -> Floats:
    """From 1 at the middle of a square to 0 at its sides."""
    line = (np.arange(size) + 0.5) * 2 / size - 1
    return np.asarray((1 - np.hypot(line[:, None], line)).clip(0, 1))


@lru_cache(maxsize=32)
def _shadow(size: int) -> pygame.Surface:
    """To multiply the floor by, which is twice as quick as blending."""
    depth = (_falloff(size) / 0.6).clip(0, 1)
    shade = pygame.Surface((size, size), 0, 32)
    shade.fill(theme.WHITE)
    shade.blit(sprites.stencil(depth * depth * (3 - 2 * depth), (16, 20, 36, 140)), (0, 0))
    return shade


@lru_cache(maxsize=1024)
def _dot(colour: Colour, size: int, strength: int) -> pygame.Surface:
    bright = theme.lighten(colour, 0.15)
    return sprites.stencil((_falloff(size) * 2).clip(0, 1), theme.faded(bright, strength / 16))


@sprites.cached
def _ring(colour: Colour) -> pygame.Surface:
    depth = _falloff(160)
    glow = (depth / 0.04).clip(0, 1) * (1 - depth / 0.3).clip(0, 1) ** 2
    return sprites.stencil(glow, theme.lighten(colour, 0.2))
