"""A stage's heatmaps as a tint over the plan."""

import math

import numpy as np
import pygame
from numpy.typing import NDArray

from whirly.track.course import compile_course
from whirly.view.editor.heatmaps import LAYERS, Cells, Heatmaps, Layer
from whirly.view.editor.race_stats import RaceStats
from whirly.view.kit import Colour
from whirly.view.race.picture.camera import Camera

COLOURS: dict[Layer, Colour] = {
    "travel": (0, 132, 255),
    "collide": (255, 84, 16),
    "stall": (214, 40, 214),
}
# Passes of blur, and the percentile of marked cells that is drawn at full strength.
_LOOKS: dict[Layer, tuple[int, float]] = {"travel": (1, 96), "collide": (3, 98), "stall": (6, 80)}
_OPACITY = 0.88


class Overlay:
    """Of the stage at `index`. It is painted again only when the heatmaps or the view change."""

    def __init__(self, index: int) -> None:
        self._index = index
        self._painted_from: object = None
        self._placed_for: object = None
        self._tint = self._placed = pygame.Surface((0, 0))
        self._corner = (0, 0)

    def draw(
        self, surface: pygame.Surface, camera: Camera, stats: RaceStats, layers: set[Layer]
    ) -> None:
        """The camera is in the stage's own coordinates."""
        if not layers or (self._index, LAYERS[0]) not in stats.heatmaps:
            return
        source = stats, stats.recorded, frozenset(layers)
        if source != self._painted_from:
            self._painted_from, self._tint = source, _tint(stats.heatmaps, self._index, layers)
        if (source, camera) != self._placed_for:
            self._placed_for = source, camera
            self._place(camera, Cells.of(compile_course(stats.track), self._index))
        surface.blit(self._placed, self._corner)

    def _place(self, camera: Camera, grid: Cells) -> None:
        """Only the cells in sight are enlarged."""
        cell = grid.size * camera.scale
        x, y = camera.to_screen((grid.left, grid.top))
        view = camera.rect
        left, top = math.floor((view.left - x) / cell), math.floor((view.top - y) / cell)
        across, down = (math.ceil(side / cell) + 1 for side in view.size)
        cells = pygame.Rect(left, top, across, down).clip(self._tint.get_rect())
        size = round(cells.w * cell), round(cells.h * cell)
        self._placed = pygame.Surface((0, 0))
        if min(size) > 0 and cell < max(view.size):
            self._placed = pygame.transform.smoothscale(self._tint.subsurface(cells), size)
            self._corner = round(x + cells.x * cell), round(y + cells.y * cell)


def _tint(heatmaps: Heatmaps, index: int, layers: set[Layer]) -> pygame.Surface:
    rows, columns = heatmaps[index, LAYERS[0]].shape
    tint = pygame.Surface((columns, rows), pygame.SRCALPHA)
    for number, layer in enumerate(layer for layer in LAYERS if layer in layers):
        pixels = np.empty((rows, columns, 4), dtype=np.uint8)
        pixels[..., :3] = COLOURS[layer][:3]
        pixels[..., 3] = 255 * _OPACITY * _strength(heatmaps[index, layer], *_LOOKS[layer])
        sheet = pygame.image.frombytes(pixels.tobytes(), (columns, rows), "RGBA")
        tint.blit(sheet, (0, 0), special_flags=0 if number else pygame.BLEND_RGBA_MAX)
    return tint


def _strength(counts: NDArray[np.floating], blur: int, percentile: float) -> NDArray[np.floating]:
    for _ in range(blur):
        counts = np.pad(counts, 1)
        counts = counts[:-2] + 2 * counts[1:-1] + counts[2:]
        counts = (counts[:, :-2] + 2 * counts[:, 1:-1] + counts[:, 2:]) / 16
    marked = counts[counts > 0]
    if not marked.size:
        return counts
    return np.asarray(np.minimum(counts / np.percentile(marked, percentile), 1) ** 0.8)
