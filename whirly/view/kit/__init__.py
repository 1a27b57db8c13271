"""What every screen is built from: the window, the look and the widgets."""

from whirly.view.kit.app import App, show
from whirly.view.kit.box import Box, Point
from whirly.view.kit.canvas import LANDSCAPE, UPRIGHT, Canvas
from whirly.view.kit.chrome import CORNER_WIDTH, corner_buttons, page
from whirly.view.kit.dialogs import Dialog
from whirly.view.kit.entry import TextEntry
from whirly.view.kit.messages import window_text
from whirly.view.kit.screen import Screen
from whirly.view.kit.teams import Look, entrant_looks, team_looks
from whirly.view.kit.theme import Colour
from whirly.view.kit.ui import Ui
from whirly.view.kit.window import require_display

__all__ = [
    "CORNER_WIDTH",
    "LANDSCAPE",
    "UPRIGHT",
    "App",
    "Box",
    "Canvas",
    "Colour",
    "Dialog",
    "Look",
    "Point",
    "Screen",
    "TextEntry",
    "Ui",
    "corner_buttons",
    "entrant_looks",
    "page",
    "require_display",
    "show",
    "team_looks",
    "window_text",
]
