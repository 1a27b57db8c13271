"""Fitting the first bowl to a real one: a card that takes measurements, and one with the result."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import pygame

from whirly.errors import WhirlyError
from whirly.formats.faults import key_path
from whirly.formats.yaml.scalars import read_number
from whirly.lab.fitting.plan import MOST_PATHS, make_plan
from whirly.lab.fitting.result import FitResult
from whirly.lab.fitting.run import run_fit
from whirly.track.model import Track
from whirly.view.background import in_process
from whirly.view.editor.edits import Edit, setting
from whirly.view.kit import Box, Screen, TextEntry, Ui, theme, window_text
from whirly.view.kit.choosers import FileChooser
from whirly.view.kit.dialogs import card
from whirly.view.kit.job_card import JobCard
from whirly.words import listed

PATH_SUFFIXES = (".csv", ".tsv", ".txt")

_WAYS = _VIDEO, _STOPWATCH = "A filmed marble", "A stopwatch"
_ABOUT = {
    _VIDEO: "Film one marble from above, track it, and save its time, x and y as a table. "
    "That gives the slope, the rolling resistance, the launch speed and any tilt.",
    _STOPWATCH: "Set the bowl's size and slope here first, by ruler. Then time one marble from "
    "launch to drop, and count its laps. That gives the rolling resistance and the launch speed.",
}
_UNITS = {None: "Guess", "m": "m", "cm": "cm", "mm": "mm"}
# The fit's advice names flags. Here it names what the user can set.
_IN_WINDOW = (
    (r"(?:add|you need) --set launcher\.radius=(\d+)", r"set the launcher's radius to \1"),
    (r"with --set surface\.radius=MM", "in the Bowl tab"),
    (r"try --unit (\w+)", r"choose the unit \1"),
    (r"--unit sets the unit", "go back to choose another"),
    (r"give its --slope", "set its slope in the Bowl tab"),
)


class FitCard(Screen):
    """It stays open beneath the result, so that a fit can be tried again."""

    overlay = resting = True

    def __init__(self, track: Track, apply: Callable[[Edit], object], *paths: Path) -> None:
        self._track, self._apply, self._paths = track, apply, list(paths)
        self._way = _VIDEO
        self._unit: str | None = None
        self._readings = {"Seconds": TextEntry(""), "Laps": TextEntry("")}

    def draw(self, ui: Ui) -> None:
        foot, box = card(ui, "Fit the first bowl to a real one", 560, 262).cut_bottom(40, 14)
        ways, box = box.cut_top(34, 10)
        about, box = box.cut_top(3 * theme.BODY.line, 8)
        self._way = ui.choice(ways, _WAYS, self._way)
        ui.paragraph(_ABOUT[self._way], about, theme.BODY, theme.INK_SOFT)
        is_video = self._way == _VIDEO
        (self._draw_paths if is_video else self._draw_readings)(ui, box)
        go, foot = foot.cut_right(110, theme.GAP)
        is_ready = self._paths if is_video else all(e.text.strip() for e in self._readings.values())
        if ui.button(foot.place(110, 40, "right"), "Cancel"):
            self.back()
        if ui.button(go, "Fit", "primary", key=pygame.K_RETURN, enabled=bool(is_ready)):
            self._start()

    def handle(self, event: pygame.event.Event) -> None:
        if event.type == pygame.DROPFILE:
            self._add(Path(event.file))

    def _draw_paths(self, ui: Ui, box: Box) -> None:
        files, units = box.rows(2, 12)
        add, names = files.place(files.w, 36).cut_left(132, 12)
        if ui.button(add, "Add a file", icon="folder", enabled=len(self._paths) < MOST_PATHS):
            self.app.push(FileChooser("A marble's path", PATH_SUFFIXES, self._add))
        if self._paths:
            remove, names = names.cut_right(28, 8)
            ui.text(listed(path.name for path in self._paths), names)
            if ui.button(remove.place(28, 28), "Remove the last file", "quiet", icon="close"):
                self._paths.pop()
        else:
            ui.text("Or drop files on the window.", names, theme.BODY, theme.INK_SOFT)
        label, choice = units.place(units.w, 32).cut_left(132, 12)
        ui.text("Unit of x and y", label, theme.STRONG)
        self._unit = ui.choice(choice, list(_UNITS), self._unit, list(_UNITS.values()))

    def _draw_readings(self, ui: Ui, box: Box) -> None:
        for (name, entry), row in zip(self._readings.items(), box.rows(2, 12), strict=True):
            label, rest = row.place(row.w, 36).cut_left(132, 12)
            ui.text(name, label, theme.STRONG)
            ui.entry(rest._replace(w=140), name, entry)

    def _add(self, path: Path) -> None:
        self._way = _VIDEO
        self._paths = list(dict.fromkeys([*self._paths, path]))

    def _start(self) -> None:
        if self._way == _VIDEO:
            paths, unit, time, laps = self._paths, self._unit, None, None
        else:
            paths, unit, (time, laps) = [], None, map(self._reading, self._readings)
        work = partial(_fit, self._track, paths, unit=unit, time=time, laps=laps)
        steps = in_process(work)
        self.app.push(JobCard("Fitting…", "No fit was found", steps, self._show, advice=in_window))

    def _reading(self, name: str) -> float:
        try:
            return read_number(self._readings[name].text)
        except ValueError as error:
            raise WhirlyError(f"{name} {error}") from None

    def _show(self, result: FitResult) -> None:
        def apply() -> None:
            self.app.remove(self)
            self._apply(setting({key_path(key): each.value for key, each in result.values.items()}))

        self.app.push(FitResultCard(result, apply))


class FitResultCard(Screen):
    overlay = resting = True

    def __init__(self, result: FitResult, apply: Callable[[], None]) -> None:
        self._title, self._apply = result.headline, apply
        self._table = result.table()
        warnings = [(in_window(text), theme.BAD) for text in result.warnings]
        self._remarks = warnings + [(in_window(text), theme.INK_SOFT) for text in result.notes]

    def draw(self, ui: Ui) -> None:
        rows, room = [self._table.headings, *self._table.rows], 680
        heights = [
            len(ui.wrap(t, room, theme.SMALL)) * theme.SMALL.line + 6 for t, _ in self._remarks
        ]
        box = card(ui, self._title, 740, 26 * len(rows) + min(sum(heights), 200) + 66)
        foot, box = box.cut_bottom(40, 14)
        table, box = box.cut_top(26 * len(rows), 12)
        for number, (cells, row) in enumerate(zip(rows, table.rows(len(rows)), strict=True)):
            self._draw_row(ui, row, cells, is_heading=number == 0)
        with ui.scroll(box._replace(h=box.h + 1), "Remarks", sum(heights)) as content:
            for (text, ink), height in zip(self._remarks, heights, strict=True):
                remark, content = content.cut_top(height)
                ui.paragraph(text, remark._replace(w=room), theme.SMALL, ink)
        use, foot = foot.cut_right(170, theme.GAP)
        if ui.button(foot.place(110, 40, "right"), "Back"):
            self.back()
        if ui.button(use, "Use these values", "primary", key=pygame.K_RETURN):
            self._apply()

    @staticmethod
    def _draw_row(ui: Ui, row: Box, cells: Sequence[str], *, is_heading: bool) -> None:
        ui.rect(row._replace(y=row.bottom, h=1), theme.EDGE)
        name = cells[0].replace("surface.", "").replace(".", " ").replace("_", " ")
        for column, (text, width) in enumerate(
            zip([name, *cells[1:]], (230, 120, 130, 210), strict=True)
        ):
            cell, row = row.cut_left(width)
            style = theme.TAG if is_heading else theme.STRONG if column == 2 else theme.BODY
            ui.text(text.capitalize(), cell, style, theme.INK_SOFT if is_heading else theme.INK)


def _fit(track: Track, paths: list[Path], **measurements: Any) -> FitResult:
    return run_fit(make_plan(track, paths, **measurements))


def in_window(message: Exception | str) -> str:
    text = str(message)
    for flag, words in _IN_WINDOW:
        text = re.sub(flag, words, text)
    return window_text(text)
