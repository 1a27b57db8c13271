"""The one palette and the one type scale: cream card and bright plastic on a wooden table."""

from typing import Literal, NamedTuple

Colour = tuple[int, int, int] | tuple[int, int, int, int]

WOOD_DARK: Colour = (58, 35, 24)
WOOD_LIGHT: Colour = (122, 79, 48)
PAPER: Colour = (255, 247, 232)  # panels, and text on the table or on a colour
PAPER_SHADE: Colour = (242, 228, 204)  # wells and stripes within a panel
EDGE: Colour = (219, 199, 168)
WHITE: Colour = (255, 255, 255)
INK: Colour = (54, 38, 34)  # text on paper
INK_SOFT: Colour = (122, 100, 86)
CREAM_SOFT: Colour = (236, 214, 184)  # quiet text on the table
SMOKE: Colour = (36, 23, 18, 205)  # a dark pane over a picture
TOMATO: Colour = (222, 72, 48)  # the one main action of a screen
TEAL: Colour = (20, 130, 128)  # what is chosen, on or focused
GOLD: Colour = (252, 192, 56)
SILVER: Colour = (198, 204, 212)
BRONZE: Colour = (205, 132, 76)
MEDALS = (GOLD, SILVER, BRONZE)
GOOD: Colour = (52, 140, 70)
WARNING: Colour = (186, 110, 8)
BAD: Colour = (190, 42, 48)
FELT: Colour = (30, 98, 92)
ICE: Colour = (216, 238, 248)

MARGIN = 20
GAP = 10
RADIUS = 14
CONTROL_HEIGHT = 38

Face = Literal["display", "regular", "bold"]


class Style(NamedTuple):
    face: Face
    size: float

    @property
    def line(self) -> float:
        """The distance from one line of text to the next."""
        return self.size * 1.28


HUGE = Style("display", 64)
TITLE = Style("display", 30)
HEADING = Style("display", 20)
LABEL = Style("display", 15)
BODY = Style("regular", 15)
STRONG = Style("bold", 15)
SMALL = Style("regular", 13)
TAG = Style("bold", 12)


def mix(start: Colour, end: Colour, amount: float) -> Colour:
    red, green, blue = (round(start[i] + (end[i] - start[i]) * amount) for i in range(3))
    return red, green, blue


def lighten(colour: Colour, amount: float) -> Colour:
    return mix(colour, WHITE, amount)


def darken(colour: Colour, amount: float) -> Colour:
    return mix(colour, (24, 10, 8), amount)


def faded(colour: Colour, opacity: float) -> Colour:
    alpha = colour[3] if len(colour) == 4 else 255
    return colour[0], colour[1], colour[2], round(alpha * min(max(opacity, 0.0), 1.0))


def ink_on(colour: Colour) -> Colour:
    """The text colour that reads best on `colour`."""
    brightness = 0.299 * colour[0] + 0.587 * colour[1] + 0.114 * colour[2]
    return INK if brightness > 160 else WHITE
