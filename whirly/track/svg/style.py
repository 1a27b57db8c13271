"""A picture's colours, and the paints that its elements refer to."""

from dataclasses import dataclass

import numpy as np

from whirly.track.svg.markup import element
from whirly.track.themes import Palette


@dataclass(frozen=True)
class Style:
    """The picture is drawn in millimetres. `pixel` is how many of them one pixel shows."""

    colours: Palette
    pixel: float

    def floor_colour(self, share: float) -> str:
        """For a place that is this share of the way from the floor's lowest to its highest."""
        return mixed(self.colours.floor_shade, self.colours.floor, 0.4 + 0.45 * share**0.7)

    def paints(self) -> str:
        colours, p = self.colours, self.pixel
        table = stop(0, colours.table), stop(1, mixed(colours.table, colours.table_shade, 0.7))
        light = stop(0.1, "#000", 0.18), stop(0.5, "#808080", 0), stop(0.9, "#fff", 0.25)
        gloss = (
            stop(0, "#fff", 0.9),
            stop(0.3, "#fff", 0),
            stop(0.55, "#000", 0),
            stop(1, "#000", 0.45),
        )
        dot = element("circle", cx=3 * p, cy=3 * p, r=0.9 * p, fill_opacity=0.3)
        square = element("path", d="M0 0h1v2h1V1H0z", fill="#15181f")
        return "".join([
            element("radialGradient", "".join(table), id="table", r=0.75),
            element("linearGradient", "".join(light), id="light", x2=1, y2=1),
            element("radialGradient", "".join(gloss), id="gloss", cx=0.34, cy=0.3, r=0.8),
            element("radialGradient", stop(0.55, "#05070c") + stop(1, "#2a3344"), id="hole"),
            element("pattern", dot, id="dots", **_tile(6 * p)),
            element("pattern", square, id="flag", viewBox="0 0 2 2", **_tile(10 * p)),
        ])  # fmt: skip


def _tile(size: float) -> dict[str, object]:
    return {"width": size, "height": size, "patternUnits": "userSpaceOnUse"}


def stop(offset: float, colour: str, opacity: float = 1) -> str:
    return element("stop", offset=f"{offset:.3f}", stop_color=colour, stop_opacity=opacity)


def mixed(one: str, other: str, share: float) -> str:
    a, b = (np.array(list(bytes.fromhex(colour[1:]))) for colour in (one, other))
    return "#" + bytes(np.rint(a + (b - a) * share).astype(np.uint8)).hex()
