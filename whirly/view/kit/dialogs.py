"""Cards that lie over a screen until they are answered."""

from collections.abc import Callable, Mapping, Sequence

import pygame

from whirly.view.kit import theme
from whirly.view.kit.box import Box
from whirly.view.kit.entry import TextEntry
from whirly.view.kit.screen import Screen
from whirly.view.kit.ui import Ui

Answers = Mapping[str, Callable[[], object] | None]

_PADDING = 24
_EVERYWHERE = (
    ("Tab", "Next control"),
    ("Esc", "Back"),
    ("M", "Sound on or off"),
    ("F11", "Full screen"),
    ("F1", "These keys"),
)


class Dialog(Screen):
    """The first answer is the main one, which Enter gives. Escape gives none.

    With `entry`, a text box stands under the message.
    """

    overlay = resting = True

    def __init__(
        self,
        title: str,
        message: str = "",
        answers: Answers | None = None,
        *,
        entry: TextEntry | None = None,
    ) -> None:
        self.title = title
        self.message = message
        self.answers = answers or {"OK": None}
        self.entry = entry
        if entry:
            entry.select_all()
            self.controls.focus = (title, 0)

    def draw(self, ui: Ui) -> None:
        width = 640 if len(self.message) > 240 or len(self.answers) > 3 else 480
        lines = ui.wrap(self.message, width - 2 * _PADDING - 12) if self.message else ()
        height = len(lines) * theme.BODY.line
        body = card(ui, self.title, width, min(height, 320) + (110 if self.entry else 58))
        buttons, body = body.cut_bottom(40, 18)
        if self.entry:
            field, body = body.cut_bottom(theme.CONTROL_HEIGHT, 14)
            ui.entry(field, self.title, self.entry)
        with ui.scroll(body._replace(h=body.h + 1), "Message", height) as content:
            ui.paragraph(self.message, content._replace(w=body.w - 12))
        self._draw_answers(ui, buttons)
        if self.controls.escaped:
            self.back()

    def _draw_answers(self, ui: Ui, row: Box) -> None:
        for number, (label, action) in enumerate(self.answers.items()):
            box, row = row.cut_right(max(ui.measure(label, theme.LABEL) + 36, 96), theme.GAP)
            if number:
                chosen = ui.button(box, label)
            else:
                chosen = ui.button(box, label, "primary", key=pygame.K_RETURN)
                chosen |= self.entry is not None and self.entry.submitted
            if chosen:
                self.app.remove(self)
                if action:
                    action()
                return


class Help(Screen):
    overlay = resting = True

    def __init__(self, keys: Sequence[tuple[str, str]]) -> None:
        own = {key for key, _ in keys}
        self.listed = [*keys, *(pair for pair in _EVERYWHERE if pair[0] not in own)]

    def draw(self, ui: Ui) -> None:
        rows = (len(self.listed) + 1) // 2
        body = card(ui, "Keys", 760, min(rows * 28, 400) + 54)
        buttons, body = body.cut_bottom(40, 14)
        for side, column in enumerate(body.columns(2, 20)):
            pairs = self.listed[side * rows : (side + 1) * rows]
            widest = max((ui.measure(key, theme.TAG) for key, _ in pairs), default=0)
            for (key, action), row in zip(pairs, column.rows(rows), strict=False):
                cap, rest = row.cut_left(widest + 12, 10)
                ui.keycap(key, cap.point("right"), "right")
                ui.text(action, rest)
        if ui.button(buttons.place(110, 40, "right"), "Close", "primary", key=pygame.K_RETURN):
            self.back()


def card(ui: Ui, title: str, width: float, height: float) -> Box:
    """Returns the space under the title, which is `height` tall."""
    ui.dim()
    panel = ui.box.place(width, height + 2 * _PADDING + 38)
    ui.panel(panel, radius=18)
    heading, body = panel.inset(_PADDING).cut_top(28, 10)
    ui.text(title, heading, theme.HEADING)
    return body
