"""Make docs/images/themes.jpg: the speedway in every theme.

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
WIDTH, HEIGHT, COLUMNS = 420, 270, 3


def main() -> None:
    sheet = pygame.Surface((COLUMNS * WIDTH, -(-len(PALETTES) // COLUMNS) * HEIGHT), depth=32)
    for i, name in enumerate(PALETTES):
        track = load_track("speedway", overrides={"theme": name})
        cell = sheet.subsurface(i % COLUMNS * WIDTH, i // COLUMNS * HEIGHT, WIDTH, HEIGHT)
        Speedway(track).draw(cell, fit_course(track, cell.get_rect()).zoomed(0.95))
        Canvas(cell, (WIDTH, HEIGHT)).text(
            name, (WIDTH - 10, 20), theme.HEADING, theme.PAPER, "right"
        )
    pygame.image.save(sheet, PATH)


if __name__ == "__main__":
    main()
