"""Make docs/images/themes.jpg: one bowl in every theme.

python tools/theme_sheet.py
"""

from pathlib import Path

import pygame

from whirly.track.load import load_track
from whirly.track.themes import PALETTES
from whirly.view.kit import Canvas, theme
from whirly.view.race.picture.course_tiles import Speedway
from whirly.view.race.picture.miniature import fit_course

PATH = Path(__file__).parent.parent / "docs" / "images" / "themes.jpg"
SIDE, COLUMNS = 300, 4
PARTS = {
    "spinners": [{"at": [-75, 20], "arms": 3, "length": 28, "thickness": 6}],
    "spirals": [{"start_radius": 105, "end_radius": 70, "turns": 0.35, "start_angle": -70}],
    "pegs": [{"at": [10, 70], "radius": 7}, {"at": [-25, -70], "radius": 7}],
}


def main() -> None:
    sheet = pygame.Surface((COLUMNS * SIDE, -(-len(PALETTES) // COLUMNS) * SIDE), depth=32)
    for i, name in enumerate(PALETTES):
        track = load_track("classic", overrides={"theme": name, **PARTS})
        cell = sheet.subsurface(i % COLUMNS * SIDE, i // COLUMNS * SIDE, SIDE, SIDE)
        camera = fit_course(track, cell.get_rect()).zoomed(0.88)
        Speedway(track).draw(cell, camera)
        Canvas(cell, (SIDE, SIDE)).text(name, (8, 16), theme.HEADING, theme.PAPER)
    pygame.image.save(sheet, PATH)


if __name__ == "__main__":
    main()
