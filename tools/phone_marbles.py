"""Paint the casts' marbles for the phones' page. Run it again whenever a cast's looks change.

python -m tools.phone_marbles
"""

import pygame
from PIL import Image

from whirly.audience.marbles import cast_marbles
from whirly.store.folders import shipped_folder
from whirly.view.kit.glass.designs import read_design
from whirly.view.kit.glass.painter import portrait

SHEET = shipped_folder("assets") / "phones" / "marbles.webp"
SIDE, ACROSS = 192, 12


def painted(number: int) -> Image.Image:
    picture = portrait(read_design(list(cast_marbles().values())[number].look), SIDE)
    return Image.frombytes("RGBA", (SIDE, SIDE), pygame.image.tobytes(picture, "RGBA"))


def place(number: int) -> tuple[int, int, int, int]:
    top, left = (SIDE * step for step in divmod(number, ACROSS))
    return left, top, left + SIDE, top + SIDE


if __name__ == "__main__":
    count = len(cast_marbles())
    sheet = Image.new("RGBA", (ACROSS * SIDE, place(count - 1)[3]))
    for number in range(count):
        sheet.paste(painted(number), place(number))
    sheet.save(SHEET, quality=75)
