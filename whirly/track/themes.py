"""The looks that a track may have."""

from typing import Literal

ThemeName = Literal[
    "steel", "asphalt", "brass", "wood", "ice", "desert", "jungle", "lava", "ocean", "candy",
    "casino", "neon",
]  # fmt: skip
