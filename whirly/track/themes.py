"""The looks that a track may have, and the colours of each. A theme changes no result."""

from typing import Literal, NamedTuple

ThemeName = Literal[
    "steel", "asphalt", "brass", "wood", "ice", "desert", "jungle", "lava", "ocean", "candy",
    "casino", "neon",
]  # fmt: skip


class Palette(NamedTuple):
    """Colours as "#rrggbb". A surface runs from its `_shade` where dim to its own where lit."""

    table: str
    table_shade: str
    floor: str
    floor_shade: str
    inlay: str  # lines on the floor
    rim: str
    rim_stripe: str
    wall: str
    peg: str
    pin: str  # the middle of a peg
    mover: str  # spinners, gates and lids
    trim: str  # a hole's collar, and hubs
    chute: str
    slow: str  # a patch with more rolling resistance than its floor
    fast: str


# fmt: off
PALETTES: dict[ThemeName, Palette] = {
    "steel": Palette(
        table="#7a4f30", table_shade="#3a2318", floor="#e4eefa", floor_shade="#0a1226",
        inlay="#3c4a66", rim="#e23034", rim_stripe="#faf4e8", wall="#ffc840", peg="#ffba30",
        pin="#fafaff", mover="#f0482c", trim="#eeba54", chute="#e23034", slow="#3f7d5c",
        fast="#8fdcff",
    ),
    "asphalt": Palette(
        table="#4f8a34", table_shade="#1c4018", floor="#8e929c", floor_shade="#17191f",
        inlay="#f4f2e8", rim="#e0282e", rim_stripe="#faf8f0", wall="#f2f4f8", peg="#ff7a1c",
        pin="#ffffff", mover="#ffd21e", trim="#ffd21e", chute="#2f6fdc", slow="#c9a66b",
        fast="#38b6f0",
    ),
    "brass": Palette(
        table="#1f4f5c", table_shade="#0a1e28", floor="#ffe484", floor_shade="#4a2202",
        inlay="#6a4010", rim="#b8602e", rim_stripe="#ffe2a0", wall="#24606c", peg="#24606c",
        pin="#f4ead0", mover="#c8322c", trim="#dfe6ec", chute="#c4703a", slow="#a0484c",
        fast="#9fe6dc",
    ),
    "wood": Palette(
        table="#4670a0", table_shade="#1a2e50", floor="#fbe0ae", floor_shade="#5e3012",
        inlay="#7a4420", rim="#7c4424", rim_stripe="#f0d6a4", wall="#d63c30", peg="#2c8c8a",
        pin="#fff4dc", mover="#2a62c8", trim="#d63c30", chute="#b87a40", slow="#4c8a4c",
        fast="#a6e0f4",
    ),
    "ice": Palette(
        table="#34568e", table_shade="#0e1c40", floor="#dcf8ff", floor_shade="#0c54a8",
        inlay="#ffffff", rim="#f6fbff", rim_stripe="#a4d2f4", wall="#2450b8", peg="#e23a4c",
        pin="#ffffff", mover="#ff7a28", trim="#2450b8", chute="#8fd0f6", slow="#f6f8fc",
        fast="#28b4e6",
    ),
    "desert": Palette(
        table="#a4502c", table_shade="#4a1c12", floor="#ffe2a4", floor_shade="#8a4418",
        inlay="#a8622c", rim="#d8703c", rim_stripe="#48d0c4", wall="#a83c24", peg="#3c9450",
        pin="#ffd2e0", mover="#14a0a4", trim="#2cb8b0", chute="#dc9050", slow="#9a6238",
        fast="#6cd4e4",
    ),
    "jungle": Palette(
        table="#2f7a36", table_shade="#061e12", floor="#d2d6b4", floor_shade="#1e2c1e",
        inlay="#4e8430", rim="#d8c05a", rim_stripe="#6e5a1e", wall="#e8542c", peg="#f0502c",
        pin="#ffe27a", mover="#ffb81e", trim="#f4c43c", chute="#b8a444", slow="#946a40",
        fast="#54cfd4",
    ),
    "lava": Palette(
        table="#b4280a", table_shade="#220604", floor="#867478", floor_shade="#140a0e",
        inlay="#f0460e", rim="#2e262c", rim_stripe="#ffb030", wall="#ffe08a", peg="#ff6a20",
        pin="#fff0b0", mover="#e8eef4", trim="#ff8a1e", chute="#6c6068", slow="#a09890",
        fast="#ffa428",
    ),
    "ocean": Palette(
        table="#14508c", table_shade="#061a3e", floor="#8cf6e0", floor_shade="#004890",
        inlay="#f0fffc", rim="#ecd6a4", rim_stripe="#96703c", wall="#ff7860", peg="#ff6a58",
        pin="#fff6e8", mover="#ffd23c", trim="#ff7860", chute="#f2cf8a", slow="#2c7a52",
        fast="#e4fcff",
    ),
    "candy": Palette(
        table="#6e3c26", table_shade="#2a120c", floor="#ffd0e4", floor_shade="#a8326e",
        inlay="#fffaf2", rim="#ee2c50", rim_stripe="#fffaf4", wall="#3cd0b4", peg="#9a5ce6",
        pin="#fffaf2", mover="#30a4f4", trim="#ffd84c", chute="#5cdcc4", slow="#c8843c",
        fast="#a4e8ff",
    ),
    "casino": Palette(
        table="#7c1626", table_shade="#2c060e", floor="#4cba86", floor_shade="#03281c",
        inlay="#f6d478", rim="#5c2816", rim_stripe="#f6d070", wall="#f6d070", peg="#d42434",
        pin="#fffaf0", mover="#fff4dc", trim="#f6c850", chute="#c89a3c", slow="#8c4a9c",
        fast="#bfe8f4",
    ),
    "neon": Palette(
        table="#241448", table_shade="#06040f", floor="#54409c", floor_shade="#0a0620",
        inlay="#8c7cff", rim="#ff38b4", rim_stripe="#ffe4f8", wall="#28e8ff", peg="#28e8ff",
        pin="#f0ffff", mover="#f4ff48", trim="#48ffb0", chute="#a050ff", slow="#a02c6c",
        fast="#20c8a8",
    ),
}
# fmt: on
