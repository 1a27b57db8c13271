"""Image files that marbles carry."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from whirly.errors import WhirlyError

if TYPE_CHECKING:
    from PIL.Image import Image

FORMATS = ("PNG", "JPEG", "GIF", "BMP", "WEBP")
MOST_PIXELS = 64_000_000


def picture_fault(path: Path) -> str | None:
    """What is wrong with it, to follow "it". Only the start of the file is read."""
    try:
        with _opened(path):
            return None
    except WhirlyError as error:
        return str(error)


def square_picture(path: Path, side: int) -> bytes:
    """Its middle, upright, as RGBA. An error's message follows "it"."""
    from PIL import ImageOps

    with _opened(path) as image:
        image.draft("RGB", (2 * side, 2 * side))
        upright = ImageOps.exif_transpose(image).convert("RGBA")
        return ImageOps.fit(upright, (side, side)).tobytes()


@contextmanager
def _opened(path: Path) -> Iterator["Image"]:
    from PIL import Image

    too_large = WhirlyError(f"has over {MOST_PIXELS // 10**6} megapixels; make it smaller")
    try:
        if not path.is_file():
            raise WhirlyError(f"is not in {path.parent}")
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=FORMATS) as image:
            if image.width * image.height > MOST_PIXELS:
                raise too_large
            yield image
    except Image.DecompressionBombError:
        raise too_large from None
    except PermissionError:
        raise WhirlyError("may not be read") from None
    except (OSError, ValueError, SyntaxError):
        raise WhirlyError("is damaged, or not a PNG, JPEG, GIF, BMP or WebP file") from None
