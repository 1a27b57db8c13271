"""The empty speedway at any zoom, painted in tiles that are kept for as long as they are used."""

import math
from collections import OrderedDict
from collections.abc import Iterator
from time import perf_counter
from typing import NamedTuple

import numpy as np
import pygame

from whirly.track.course import compile_course
from whirly.track.model import Track
from whirly.view.race.barriers import shade_barriers, shadow_reach
from whirly.view.race.camera import ZOOM_STEP, Camera, whole_track
from whirly.view.race.floor import Floor
from whirly.view.race.shading import to_surface

_TILE = 128
_SCREENFULS_KEPT = 10
_FEWEST_KEPT = 256


class _Tile(NamedTuple):
    """Columns and rows count right and down from the hole."""

    scale: float
    column: int
    row: int

    def coarser(self, times: int) -> "_Tile":
        return _Tile(self.scale / times, self.column // times, self.row // times)


class Speedway:
    def __init__(self, track: Track) -> None:
        self.track = track
        self._floor = Floor(track)
        self._tiles: OrderedDict[_Tile, pygame.Surface] = OrderedDict()
        self._room = _FEWEST_KEPT
        self._last_scale = math.nan
        self._sheet = pygame.Surface((1, 1), 0, 32)

    def set_track(self, track: Track) -> None:
        """Show another track, painting again only where it differs."""
        old, self.track = self.track, track
        if old is track:
            return
        if (old.surface, old.hole, old.marble) != (track.surface, track.hole, track.marble):
            self._floor = Floor(track)
            self._tiles.clear()
            return
        for _, (left, bottom, right, top) in _outlines(old) ^ _outlines(track):
            for tile in list(self._tiles):
                side = _TILE / tile.scale
                x, y = (tile.column + 0.5) * side, -(tile.row + 0.5) * side
                if left - side < x < right + side and bottom - side < y < top + side:
                    del self._tiles[tile]

    def draw(self, surface: pygame.Surface, camera: Camera, budget: float | None = None) -> None:
        """Fill the camera's rectangle. What `budget` seconds cannot paint is softer for now."""
        if min(camera.area.size) < 1:
            return
        deadline = math.inf if budget is None else perf_counter() + budget
        zooming = budget is not None and camera.scale != self._last_scale
        scale, self._last_scale = self._tile_scale(camera, zooming), camera.scale
        clip = surface.get_clip()
        surface.set_clip(camera.area.clip(clip))
        if math.isclose(scale, camera.scale, rel_tol=1e-4):
            self._lay(surface, _in_view(camera, scale), camera.origin, deadline)
        else:
            self._resample(surface, camera, scale, deadline)
        surface.set_clip(clip)

    def prepare(self, camera: Camera, budget: float) -> bool:
        """Paint ahead for a view that is coming. True once nothing is left to paint."""
        deadline = perf_counter() + budget
        for tile in _in_view(camera, self._tile_scale(camera, zooming=True)):
            if tile not in self._tiles and perf_counter() > deadline:
                return False
            self._painted(tile)
        return True

    def _tile_scale(self, camera: Camera, zooming: bool) -> float:
        """The next sharper zoom step; in mid-zoom a softer one, since enlarging is quicker."""
        across, down = (side // _TILE + 2 for side in camera.area.size)
        self._room = max(_FEWEST_KEPT, _SCREENFULS_KEPT * across * down)
        base = whole_track(self.track, camera.rect).scale
        steps = math.log(camera.scale / base, ZOOM_STEP)
        octaves, odd = divmod(math.ceil(steps - (0.7 if zooming else 1e-3)), 2)
        return math.ldexp(base * ZOOM_STEP**odd, octaves)

    def _resample(
        self, surface: pygame.Surface, camera: Camera, scale: float, deadline: float
    ) -> None:
        shrink = camera.scale / scale
        (x, y), rect = camera.origin, camera.area
        left, right = _edge(rect.left - x, shrink, -1), _edge(rect.right - x, shrink, 1)
        top, bottom = _edge(rect.top - y, shrink, -1), _edge(rect.bottom - y, shrink, 1)
        size = right - left, bottom - top
        if not self._sheet.get_rect().contains((0, 0), size):
            self._sheet = pygame.Surface((size[0] + _TILE, size[1] + _TILE), 0, 32)
        sheet = self._sheet.subsurface((0, 0), size)
        tiles = _covering(scale, left, top, right, bottom)
        self._lay(sheet, tiles, (-left, -top), deadline)
        left, top, right, bottom = (round(edge * shrink) for edge in (left, top, right, bottom))
        picture = pygame.transform.smoothscale(sheet, (right - left, bottom - top))
        surface.blit(picture, (x + left, y + top))

    def _lay(
        self, sheet: pygame.Surface, tiles: Iterator[_Tile], hole: tuple[int, int], deadline: float
    ) -> None:
        for tile in tiles:
            late = tile not in self._tiles and perf_counter() > deadline
            picture = self._draft(tile) if late else self._painted(tile)
            sheet.blit(picture, (hole[0] + tile.column * _TILE, hole[1] + tile.row * _TILE))

    def _draft(self, tile: _Tile) -> pygame.Surface:
        """The same ground enlarged from a coarser tile, which stands in for several."""
        times = next((n for n in (2, 4, 8) if tile.coarser(n) in self._tiles), 2)
        side = _TILE // times
        part = pygame.Rect(tile.column % times * side, tile.row % times * side, side, side)
        source = self._painted(tile.coarser(times)).subsurface(part)
        return pygame.transform.smoothscale(source, (_TILE, _TILE))

    def _painted(self, tile: _Tile) -> pygame.Surface:
        if tile not in self._tiles:
            steps = np.arange(_TILE) + 0.5
            x = ((tile.column * _TILE + steps) / tile.scale).astype(np.float32)[None, :]
            y = (-(tile.row * _TILE + steps) / tile.scale).astype(np.float32)[:, None]
            picture = self._floor.shade(x, y, tile.scale)
            shade_barriers(picture, self.track, x, y, tile.scale)
            self._tiles[tile] = to_surface(picture)
            while len(self._tiles) > self._room:
                self._tiles.popitem(last=False)
        self._tiles.move_to_end(tile)
        return self._tiles[tile]


def _edge(pixel: int, shrink: float, outward: int) -> int:
    """An edge in tile pixels, just outside the view, that lands nearly on a screen pixel.

    Scaling works in whole pixels, and any other edge would make a zoom tremble.
    """
    first = round(pixel / shrink) + outward
    edges = range(first, first + 12 * outward, outward)
    return min(edges, key=lambda edge: abs(edge * shrink - round(edge * shrink)))


def _in_view(camera: Camera, scale: float) -> Iterator[_Tile]:
    view = camera.area.move(-camera.origin[0], -camera.origin[1])
    edges = view.left, view.top, view.right, view.bottom
    return _covering(scale, *(round(edge * scale / camera.scale) for edge in edges))


def _covering(scale: float, left: int, top: int, right: int, bottom: int) -> Iterator[_Tile]:
    for row in range(top // _TILE, (bottom - 1) // _TILE + 1):
        for column in range(left // _TILE, (right - 1) // _TILE + 1):
            yield _Tile(scale, column, row)


def _outlines(track: Track) -> set[tuple[bytes, tuple[float, float, float, float]]]:
    """Each barrier's shape, and the left, bottom, right and top of the floor that it touches."""
    found = set()
    for barrier in compile_course(track).stages[0].solids:
        margin = barrier.reach + shadow_reach(track)
        low, high = barrier.points.min(axis=0) - margin, barrier.points.max(axis=0) + margin
        found.add((barrier.points.tobytes(), (low[0], low[1], high[0], high[1])))
    return found
