"""A race at one moment: the course, the cup, and the balls with their shadows and trails."""

import math
from collections.abc import Mapping
from functools import lru_cache

import numpy as np
import pygame

from whirly.racing.race import Race
from whirly.track.course import compile_course
from whirly.track.geometry import Floats
from whirly.view.kit import ease, sprites, theme
from whirly.view.kit.glass.maps import forget_finest_maps
from whirly.view.kit.teams import Look, entrant_looks
from whirly.view.kit.theme import Colour
from whirly.view.race.picture.camera import Camera
from whirly.view.race.picture.course_tiles import Speedway
from whirly.view.race.picture.cup import Launcher
from whirly.view.race.picture.exits import Exits, Placing
from whirly.view.race.picture.grid import Grid
from whirly.view.race.picture.marble_sprites import THUNDERBALL, Glass, Indices, Sprite
from whirly.view.race.picture.motion import Motion
from whirly.view.race.picture.shading import SHADOW
from whirly.view.race.picture.signs import Signs

_RIPPLE_SECONDS, _MOST_RIPPLES = 0.6, 3
_THROW = 0.42  # of a ball's shadow, in its radii
_SHAKE_SECONDS = 0.45
_TRAIL_SECONDS = 0.085
# Trails are strings of soft dots. A crowd shares these out, so they shorten and then go.
_TRAIL_DOTS, _TRAIL_PIXELS, _SHORTEST_TRAIL, _LONGEST_TRAIL = 600, 500_000, 4, 22


class Scene:
    """Times below zero show the pour."""

    def __init__(
        self,
        race: Race,
        team_looks: Mapping[str, Look] | None = None,
        speedway: Speedway | None = None,
    ) -> None:
        self.race = race
        self.speedway = speedway or Speedway(race.track)
        self.motion = Motion(race.timeline)
        self.looks = _looks(race, team_looks or {})
        self._course = compile_course(race.track)
        first = self._course.stages[0]
        self._launcher = (
            Grid(first, self.motion) if first.grid else Launcher(race.track, self.motion)
        )
        self._signs = Signs(self._course, self.motion)
        self._exits = Exits(self._course, self.motion, race.track.marble.largest_radius)
        self.glass = Glass(self.looks)
        self._placed: tuple[tuple[float, float], Placing] | None = None

    def positions(self, time: float) -> Floats:
        """Each ball's place in millimetres, or NaN if it is out of sight."""
        return self._placing(time).places

    def draw(
        self, surface: pygame.Surface, camera: Camera, time: float, budget: float | None = None
    ) -> None:
        places, sizes, lights, raised, hidden_left_of = self._placing(time)
        camera = self._shaken(camera, time)
        clip = surface.get_clip()
        surface.set_clip(camera.area.clip(clip))
        self.speedway.draw(surface, camera, budget, time, self.race.timeline)
        self._signs.draw_flashes(surface, camera, time)
        centres, radii = camera.all_to_screen(places), self.motion.radii * sizes * camera.scale
        beyond = np.abs(centres - camera.area.center) - np.array(camera.area.size) / 2
        seen = np.flatnonzero((beyond.max(axis=1) < 1.5 * radii) & (radii < max(camera.rect.size)))
        # The deepest go first, since those on the lip ride over them.
        seen = seen[np.argsort(lights[seen] + raised[seen], kind="stable")]
        racing = (self.motion.launched < time) & ~raised
        self._draw_trails(surface, camera, time, seen[racing[seen]])
        self._draw_ripples(surface, camera, time)
        emerging = np.isfinite(hidden_left_of[seen])
        lit = seen[(lights[seen] > 0.55) & ~emerging]
        is_dark, hurried = self.speedway.style.is_dark, budget is not None
        _draw_shadows(surface, centres[lit], radii[lit], edged=is_dark, hurried=hurried)
        axes = self.motion.axes(time)[seen]
        balls = self.glass.sprites(
            seen, centres[seen], radii[seen], axes, lights[seen], hurried=hurried
        )
        for i in np.flatnonzero(emerging).tolist():
            balls[i] = _right_of(camera.to_screen((hidden_left_of[seen[i]], 0))[0], balls[i])
        surface.blits(balls, doreturn=False)
        self._launcher.draw(surface, camera, time)
        self._signs.draw_crosses(surface, camera, time)
        surface.set_clip(clip)

    def forget(self) -> None:
        """Free the largest of what is painted."""
        self.speedway.forget()
        forget_finest_maps()

    def _placing(self, time: float) -> Placing:
        key = time, self.race.timeline.length
        if self._placed is None or self._placed[0] != key:
            self.motion.catch_up()
            placing = self._exits.place(time)
            self._launcher.place(time, placing.places, placing.sizes)
            self._placed = key, placing
        return self._placed[1]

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
        times = time - seconds * np.append(0, shares)
        path = camera.all_to_screen(self.motion.positions(times)[:, balls])
        if self._course.chutes:
            stages = self.motion.stages(times)[:, balls]
            path[stages != stages[0]] = np.nan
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
        """A way out rings with each marble's colour, and glows while the Thunderball plugs it."""
        rings = []
        for left in self.motion.exits(time - _RIPPLE_SECONDS, time)[-_MOST_RIPPLES:]:
            if mouth := self._exits.mouth(left):
                progress, reach = (time - left.time) / _RIPPLE_SECONDS, 0.7 + 0.9 * left.is_finish
                rings.append((mouth, self.looks[left.ball].colour, progress, reach))
        for seat in self.motion.events("seat"):
            if (age := time - seat.time) >= 0:
                hole = self._exits.hole(seat.stage)
                rings.append((hole, theme.GOLD, age / 0.8, 3))
                rings.append((hole, theme.TOMATO, 0.2 + 0.1 * math.sin(6 * age), 1.5))
        for (place, size), colour, progress, reach in rings:
            radius = size * camera.scale * (1.3 + reach * ease.out(progress))
            x, y = camera.to_screen(place.tolist())
            if progress < 1 and radius < max(camera.rect.size):
                side = 2 * round(radius)
                box = pygame.Rect(round(x) - side // 2, round(y) - side // 2, side, side)
                if box.colliderect(camera.area):
                    ring = sprites.faded(_ring(colour), 1 - progress)
                    surface.blit(pygame.transform.smoothscale(ring, box.size), box)


def _looks(race: Race, team_looks: Mapping[str, Look]) -> list[Look]:
    """An entrant's own colour, emoji and picture come before its team's look."""
    looks = entrant_looks(race.field.entrants)
    for i, entrant in enumerate(race.field.entrants):
        if team := team_looks.get(entrant.team):
            colour = looks[i].colour if entrant.colour else team.colour
            emoji, picture = looks[i].emoji or team.emoji, looks[i].picture or team.picture
            looks[i] = Look(colour, team.symbol, emoji, picture, looks[i].design)
    return looks + [THUNDERBALL] * race.field.thunderball


def _right_of(edge: float, sprite: Sprite) -> Sprite:
    picture, (x, y) = sprite
    cut = min(max(round(edge) - x, 0), picture.get_width() - 1)
    return picture.subsurface(cut, 0, picture.get_width() - cut, picture.get_height()), (x + cut, y)


def _draw_shadows(
    surface: pygame.Surface, centres: Floats, radii: Floats, *, edged: bool, hurried: bool
) -> None:
    sizes = np.rint(radii * 2.8).astype(np.intp) + 2
    thrown = centres + radii[:, None] * _THROW * np.array([SHADOW[0], -SHADOW[1]])
    corners = np.rint(thrown - sizes[:, None] / 2).astype(np.intp).tolist()
    blended = _hollow_shadow if hurried else _edged_shadow
    paint, mode = (blended, 0) if edged else (_shadow, pygame.BLEND_RGB_MULT)
    for size, corner in zip(sizes.tolist(), corners, strict=True):
        surface.blit(paint(size), corner, None, mode)


def _round_size(sizes: Floats) -> Indices:
    return np.asarray(np.ceil(2 ** (np.rint(np.log2(sizes + 1) * 5) / 5)), dtype=np.intp)


@sprites.cached
def _falloff(size: int) -> Floats:
    """From 1 at the middle of a square to 0 at its sides."""
    line = (np.arange(size) + 0.5) * 2 / size - 1
    return np.asarray((1 - np.hypot(line[:, None], line)).clip(0, 1))


@lru_cache(maxsize=16)
def _shadow(size: int) -> pygame.Surface:
    """To multiply the floor by, which is twice as quick as blending."""
    depth = (_falloff(size) / 0.6).clip(0, 1)
    shade = pygame.Surface((size, size), 0, 32)
    shade.fill(theme.WHITE)
    shade.blit(sprites.stencil(depth * depth * (3 - 2 * depth), (16, 20, 36, 140)), (0, 0))
    return shade


@lru_cache(maxsize=16)
def _edged_shadow(size: int) -> pygame.Surface:
    """With a pale line just round the ball, to part it from a dark floor."""
    depth, radius = (_falloff(size) / 0.6).clip(0, 1), (size - 2) / 2.8
    shade = sprites.stencil(depth * depth * (3 - 2 * depth), (4, 4, 12, 140))
    line = np.arange(size) + 0.5 - size / 2
    x, y = line[:, None] + _THROW * radius * SHADOW[0], line - _THROW * radius * SHADOW[1]
    edge = (1 - (np.hypot(x, y) - radius) / (1 + 0.07 * radius)).clip(0, 1)
    shade.blit(sprites.stencil(edge, (255, 255, 255, 150)), (0, 0))
    return shade


@lru_cache(maxsize=16)
def _hollow_shadow(size: int) -> pygame.Surface:
    """An edged shadow without the part that its ball is sure to hide, which halves the blending."""
    shade, radius = _edged_shadow(size).copy(), (size - 2) / 2.8
    line = np.arange(size) + 0.5 - size / 2
    x, y = line[:, None] + _THROW * radius * SHADOW[0], line - _THROW * radius * SHADOW[1]
    is_faint = pygame.surfarray.array_alpha(shade) < 4
    pygame.surfarray.pixels_alpha(shade)[is_faint | (np.hypot(x, y) < 0.92 * radius - 2)] = 0
    return sprites.packed(shade)


@lru_cache(maxsize=1024)
def _dot(colour: Colour, size: int, strength: int) -> pygame.Surface:
    bright = theme.lighten(colour, 0.15)
    return sprites.stencil((_falloff(size) * 2).clip(0, 1), theme.faded(bright, strength / 16))


@sprites.cached
def _ring(colour: Colour) -> pygame.Surface:
    depth = _falloff(160)
    glow = (depth / 0.04).clip(0, 1) * (1 - depth / 0.3).clip(0, 1) ** 2
    return sprites.stencil(glow, theme.lighten(colour, 0.2))
