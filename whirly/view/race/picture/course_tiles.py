"""The empty course at any zoom. What is still is painted in tiles, kept while they are used."""

import math
from collections import OrderedDict
from collections.abc import Iterable, Iterator
from time import perf_counter
from typing import NamedTuple

import pygame

from whirly.racing.timeline import Timeline
from whirly.track.course import compile_course
from whirly.track.model import Track
from whirly.track.stages.floor import Bounds
from whirly.view.race.picture.camera import ZOOM_STEP, Camera, Shot, usual_radius
from whirly.view.race.picture.painting.extent import overlap
from whirly.view.race.picture.painting.fixed_parts import FixedParts
from whirly.view.race.picture.painting.mover_sprites import forget_turned
from whirly.view.race.picture.painting.movers import Movers
from whirly.view.race.picture.shading import pixel_grid, to_surface

_TILE = 128
_SCREENFULS_KEPT = 5
_FEWEST_KEPT = 256
_ENOUGH_PAINTED = 0.85
# In zoom steps. A floor that is enlarged by this much, which is 11%, still looks sharp.
_UNSEEN_ENLARGING = 0.3
# Seconds past a frame's budget, after which drafts are rougher still.
_VERY_LATE = 0.002
# The most that a floor is enlarged by, while a sharper one is painted.
_ROUGHEST = 8
# Smoothing a live zoom of more pixels than this would take most of a frame, and they are small.
_MOST_SMOOTHED = 1_400_000


class _Tile(NamedTuple):
    """Columns and rows count right and down from the origin."""

    scale: float
    column: int
    row: int

    def coarser(self, times: int) -> "_Tile":
        return _Tile(self.scale / times, self.column // times, self.row // times)

    def bounds(self) -> Bounds:
        """With a margin of a few pixels."""
        left, top, side = self.column * _TILE - 4, -self.row * _TILE + 4, _TILE + 8
        return Bounds(*(edge / self.scale for edge in (left, top - side, left + side, top)))


class _Draft(NamedTuple):
    source: pygame.Surface
    picture: pygame.Surface


class _Scratch:
    """A surface that is used again in each frame, which is quicker than a fresh one."""

    def __init__(self) -> None:
        self._surface = pygame.Surface((1, 1), 0, 32)

    def of_size(self, width: int, height: int) -> pygame.Surface:
        if not self._surface.get_rect().contains(0, 0, width, height):
            # SDL copies even rows past the processor's cache, which slows all that is drawn on top.
            self._surface = pygame.Surface(((width + _TILE) | 1, height + _TILE), 0, 32)
        return self._surface.subsurface(0, 0, width, height)


class _Sheet:
    """Tiles side by side: one large picture is copied three times as fast as its tiles."""

    def __init__(self) -> None:
        self._scratch = _Scratch()
        self._parent: pygame.Surface | None = None
        self._laid: dict[tuple[int, int], pygame.Surface] = {}

    def part(self, pictures: dict[_Tile, pygame.Surface], area: pygame.Rect) -> pygame.Surface:
        """`area` is in the tiles' pixels. They cover it, row by row."""
        first, last = next(iter(pictures)), next(reversed(pictures))
        left, top = first.column * _TILE, first.row * _TILE
        sheet = self._scratch.of_size(
            (last.column + 1) * _TILE - left, (last.row + 1) * _TILE - top
        )
        laid = self._laid if sheet.get_parent() is self._parent else {}
        self._parent = sheet.get_parent()
        self._laid = {
            (tile.column * _TILE - left, tile.row * _TILE - top): picture
            for tile, picture in pictures.items()
        }
        for corner, picture in self._laid.items():
            if laid.get(corner) is not picture:
                sheet.blit(picture, corner)
        return sheet.subsurface(area.move(-left, -top))


class Speedway:
    """The whole course in the table's coordinates, or `only` one stage in its own."""

    def __init__(self, track: Track, only: int | None = None) -> None:
        self.track, self.only = track, only
        self._still = FixedParts(compile_course(track), track.marble.largest_radius, only)
        self.style = self._still.style
        self._tiles: OrderedDict[_Tile, pygame.Surface] = OrderedDict()
        self._room = _FEWEST_KEPT
        self._drafts: dict[_Tile, _Draft] = {}  # those of the last frame
        self._last_scale = self._used_scale = math.nan  # the last camera's, and its tiles'
        self._has_drawn = False
        self._sharp_scale = math.nan  # the last at which the camera had tiles of its own
        self.is_sharp = False  # whether the last drawing had all the detail that it could show
        self._sheet, self._enlarged = _Sheet(), _Scratch()

    @property
    def is_settled(self) -> bool:
        """Whether the last drawing was all from tiles of the camera's own scale."""
        return self.is_sharp and self._sharp_scale == self._last_scale

    def set_track(self, track: Track, only: int | None = None) -> None:
        """Show another track, painting again only where it differs."""
        if track is self.track and only == self.only:
            return
        before, self.track, self.only = self._still.features(), track, only
        self._still = FixedParts(compile_course(track), track.marble.largest_radius, only)
        self.style = self._still.style
        changed = {bounds for _, bounds in before ^ self._still.features()}
        for tile in list(self._tiles):
            bounds = tile.bounds()
            if any(overlap(bounds, other) for other in changed):
                del self._tiles[tile]

    def forget(self) -> None:
        """Free all that is painted."""
        self._tiles.clear()
        self.rest()

    def rest(self) -> None:
        """Free what only a moving picture needs."""
        self._drafts, self._sheet, self._enlarged = {}, _Sheet(), _Scratch()
        forget_turned()

    def draw(
        self,
        surface: pygame.Surface,
        camera: Camera,
        budget: float | None = None,
        time: float = 0.0,
        timeline: Timeline | None = None,
    ) -> None:
        """Fill the camera's rectangle. What `budget` seconds cannot paint is softer for now.

        Without a `timeline`, nothing has turned the paddles.
        """
        if min(camera.area.size) < 1:
            return
        deadline = math.inf if budget is None else perf_counter() + budget
        self._make_room(camera)
        reuse = budget is not None and self._own_scale(camera) == self._last_scale
        scale = self._used_scale = self._scale_to_use(camera, deadline)
        clip = surface.get_clip()
        surface.set_clip(camera.area.clip(clip))
        if math.isclose(scale, camera.scale, rel_tol=1e-4):
            view = camera.area.move(-camera.origin[0], -camera.origin[1])
            surface.blit(self._floor(scale, view, deadline), camera.area)
        else:
            self._resample(surface, camera, scale, deadline)
        self.is_sharp = not self._drafts and scale * ZOOM_STEP**_UNSEEN_ENLARGING >= camera.scale
        still, poses = self._still, timeline or Timeline(())
        for stage in still.stages:
            origin = stage.origin[0] - still.origin[0], stage.origin[1] - still.origin[1]
            movers = Movers(surface, camera, origin, self.style, still.size, reuse=reuse)
            movers.draw(stage, poses, time)
        surface.set_clip(clip)
        self._has_drawn = True

    def prepare(self, camera: Camera, deadline: float) -> bool:
        """Paint a view that is coming. True once nothing is left to paint."""
        return self._paint_all(camera, self._own_scale(camera), deadline)

    def sharpen(self, camera: Camera, deadline: float) -> bool:
        """As `prepare`, for a view in the middle of a zoom."""
        return self._paint_all(camera, self._zoom_scales(camera)[0], deadline)

    def sketch(self, camera: Camera, deadline: float) -> bool:
        """As `sharpen`, but half as sharp, for a quarter of the work."""
        scales = self._zoom_scales(camera)
        is_covered = any(self._painted_share(camera, scale) == 1 for scale in scales)
        return is_covered or self._paint_all(camera, scales[-1], deadline)

    def _paint_halves(self, tiles: Iterable[_Tile], deadline: float) -> bool:
        for half in [tile.coarser(2) for tile in tiles if tile not in self._tiles]:
            if half not in self._tiles and perf_counter() > deadline:
                return False
            self._painted(half)
        return True

    def _make_room(self, camera: Camera) -> None:
        across, down = (side // _TILE + 2 for side in camera.area.size)
        self._room = max(_FEWEST_KEPT, _SCREENFULS_KEPT * across * down)

    def _paint_all(self, camera: Camera, scale: float, deadline: float) -> bool:
        self._make_room(camera)
        for tile in _in_view(camera, scale):
            if tile not in self._tiles and perf_counter() > deadline:
                return False
            self._painted(tile)
        return True

    def _scale_to_use(self, camera: Camera, deadline: float) -> float:
        """A camera at rest gets tiles of its own scale, once there has been time to paint them."""
        own = self._own_scale(camera)
        last, self._last_scale = self._last_scale, own
        if own != self._sharp_scale:
            is_ready = own == self._step_scale(camera) or not self._has_drawn
            is_ready = is_ready or all(tile in self._tiles for tile in _in_view(camera, own))
            if not (is_ready or (last == own and self._settle(camera, deadline))):
                return (
                    self._step_scale(camera)
                    if deadline == math.inf
                    else self._zoom_from(camera, deadline)
                )
            self._sharp_scale = own
        return own

    def _zoom_from(self, camera: Camera, deadline: float) -> float:
        """Painting a whole view afresh takes several frames, so the last one serves meanwhile."""
        scale, last = self._stand_in(camera), self._used_scale
        if 1 / _ROUGHEST <= last / camera.scale <= ZOOM_STEP and not (
            self.sketch(camera, deadline) or self._painted_share(camera, scale) >= _ENOUGH_PAINTED
        ):
            return last if self._painted_share(camera, last) >= _ENOUGH_PAINTED else scale
        return scale

    def _stand_in(self, camera: Camera) -> float:
        """The sharpest scale that needs little more painting."""
        *sharper, softest = self._zoom_scales(camera)
        ready = (each for each in sharper if self._painted_share(camera, each) >= _ENOUGH_PAINTED)
        return next(ready, softest)

    def _settle(self, camera: Camera, deadline: float) -> bool:
        """True once most of its own tiles are painted. One that travels never has them all."""
        own = self._own_scale(camera)
        if self._painted_share(camera, own) >= _ENOUGH_PAINTED:
            return True
        if self._stand_in(camera) == self._zoom_scales(camera)[-1]:
            # Drafts of its own are no softer than those, and need no resampling.
            return self._paint_halves(_in_view(camera, own), deadline)
        return self._paint_all(camera, own, deadline)

    def _painted_share(self, camera: Camera, scale: float) -> float:
        painted = [tile in self._tiles for tile in _in_view(camera, scale)]
        return sum(painted) / len(painted)

    def _own_scale(self, camera: Camera) -> float:
        """The camera's, with any rounding error taken out."""
        step = self._step_scale(camera)
        return (
            step if math.isclose(step, camera.scale, rel_tol=1e-4) else float(f"{camera.scale:.6g}")
        )

    def _zoom_scales(self, camera: Camera) -> list[float]:
        """The steps that a live zoom may be resampled from, the sharpest first."""
        return [self._step_scale(camera, _UNSEEN_ENLARGING + softer) for softer in range(3)]

    def _step_scale(self, camera: Camera, enlarging: float = 1e-3) -> float:
        """The softest zoom step that needs enlarging by no more than so many steps."""
        base = camera.on(Shot(0, 0, usual_radius(self._still.course))).scale
        octaves, odd = divmod(math.ceil(math.log(camera.scale / base, ZOOM_STEP) - enlarging), 2)
        return math.ldexp(base * ZOOM_STEP**odd, octaves)

    def _resample(
        self, surface: pygame.Surface, camera: Camera, scale: float, deadline: float
    ) -> None:
        shrink = camera.scale / scale
        (x, y), rect = camera.origin, camera.area
        left, right = _edge(rect.left - x, shrink, -1), _edge(rect.right - x, shrink, 1)
        top, bottom = _edge(rect.top - y, shrink, -1), _edge(rect.bottom - y, shrink, 1)
        sheet = self._floor(scale, pygame.Rect(left, top, right - left, bottom - top), deadline)
        left, top, right, bottom = (round(edge * shrink) for edge in (left, top, right, bottom))
        picture = self._enlarged.of_size(right - left, bottom - top)
        is_hurried = deadline < math.inf and rect.w * rect.h > _MOST_SMOOTHED
        resize = pygame.transform.scale if is_hurried else pygame.transform.smoothscale
        resize(sheet, picture.get_size(), picture)
        surface.blit(picture, (x + left, y + top))

    def _floor(self, scale: float, area: pygame.Rect, deadline: float) -> pygame.Surface:
        """`area` is in pixels of that scale, right and down from the origin."""
        wanted = list(_covering(scale, *area.topleft, *area.bottomright))
        drafts, pictures = {}, {}
        if deadline < math.inf:
            self._paint_halves(wanted, deadline)  # all a little soft is better than most a blur
        for tile in wanted:
            if tile not in self._tiles and perf_counter() > deadline:
                drafts[tile] = self._draft(tile, deadline)
            pictures[tile] = drafts[tile].picture if tile in drafts else self._painted(tile)
        self._drafts = drafts
        return self._sheet.part(pictures, area)

    def _draft(self, tile: _Tile, deadline: float) -> _Draft:
        """The same ground enlarged from a coarser tile, which stands in for several."""
        usual = 4 if self._has_drawn and perf_counter() > deadline + _VERY_LATE else 2
        times = next((n for n in (2, 4, 8) if tile.coarser(n) in self._tiles), usual)
        source, side = self._painted(tile.coarser(times)), _TILE // times
        if (last := self._drafts.get(tile)) and last.source is source:
            return last
        # Enlarging blends toward the last row and column, so with one more the drafts join up.
        part = pygame.Rect(tile.column % times * side, tile.row % times * side, side + 1, side + 1)
        part = part.clip(source.get_rect())
        return _Draft(source, pygame.transform.smoothscale(source.subsurface(part), (_TILE, _TILE)))

    def _painted(self, tile: _Tile) -> pygame.Surface:
        if (picture := self._tiles.get(tile)) is None:
            corner = tile.column * _TILE, tile.row * _TILE
            x, y = pixel_grid(corner, (_TILE, _TILE), tile.scale)
            picture = self._tiles[tile] = to_surface(self._still.shade(x, y, tile.scale))
            while len(self._tiles) > self._room:
                self._tiles.popitem(last=False)
        self._tiles.move_to_end(tile)
        return picture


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
