"""Each theme's textures. Its colours are in track/themes.py."""

from typing import NamedTuple

from whirly.track.themes import PALETTES, Palette, ThemeName
from whirly.view.race.picture.painting import floor_textures as floors
from whirly.view.race.picture.painting import rim_patterns as rims
from whirly.view.race.picture.painting import table_textures as tables


class Style(NamedTuple):
    palette: Palette
    floor: floors.Texture
    rim: rims.Pattern
    table: tables.Cloth
    is_dark: bool = False  # marbles get a pale edge, or the black one would be lost
    glows: bool = False  # walls and pegs shed light instead of shadow


STYLES: dict[ThemeName, Style] = {
    "steel": Style(PALETTES["steel"], floors.brushed, rims.kerb, tables.planks),
    "asphalt": Style(PALETTES["asphalt"], floors.tarmac, rims.short_kerb, tables.lawn, True),
    "brass": Style(PALETTES["brass"], floors.brushed, rims.rivets, tables.blueprint),
    "wood": Style(PALETTES["wood"], floors.timber, rims.dowels, tables.gingham),
    "ice": Style(PALETTES["ice"], floors.frozen, rims.snow, tables.snowfield),
    "desert": Style(PALETTES["desert"], floors.dunes, rims.diamonds, tables.dry_earth),
    "jungle": Style(PALETTES["jungle"], floors.flagstones, rims.bamboo, tables.leaves),
    "lava": Style(PALETTES["lava"], floors.basalt, rims.vents, tables.magma, True),
    "ocean": Style(PALETTES["ocean"], floors.shallows, rims.rope, tables.waves),
    "candy": Style(PALETTES["candy"], floors.swirl, rims.cane, tables.sprinkles),
    "casino": Style(PALETTES["casino"], floors.baize, rims.diamonds, tables.quilted, True),
    "neon": Style(PALETTES["neon"], floors.wireframe, rims.tube, tables.lit_grid, True, True),
}
