"""Saving a finished race from the window: as a video, a clip, a picture or a table."""

import math

from whirly.formats.atomic import write_file
from whirly.formats.tables import csv_bytes
from whirly.store import settings
from whirly.store.kept import export_path
from whirly.view.kit import Screen, Ui, theme
from whirly.view.kit.dialogs import card
from whirly.view.race.presentation import Presentation
from whirly.view.race.story.highlights import LONGEST_CLIP
from whirly.view.race.story.wording import results_table
from whirly.view.race.video.encoder import ShowPart, Size
from whirly.view.race.video.progress_card import VideoProgressCard, saved_dialog
from whirly.view.race.video.screenshot import write_picture

SIZES = {"Wide": (1280, 720), "Wide, large": (1920, 1080), "Upright": (1080, 1920)}
_ROW = 46


class SaveScreen(Screen):
    overlay = resting = True

    def __init__(self, show: Presentation) -> None:
        self._show = show
        self._shape = settings.recall("export shape", "")
        self._shape = self._shape if self._shape in SIZES else "Wide"

    def draw(self, ui: Ui) -> None:
        choices = {
            "Highlights": (f"A clip of at most {LONGEST_CLIP:.0f} seconds", self._save_clip),
            "Video": ("The whole race, with sound", self._save_video),
            "Picture": ("The podium and the results", self._save_picture),
            "Table": ("The results, for a spreadsheet", self._save_table),
        }
        shapes, body = card(ui, "Save this race", 460, len(choices) * _ROW + 100).cut_top(38, 12)
        self._shape = ui.choice(shapes, list(SIZES), self._shape)
        for label, (detail, save) in choices.items():
            row, body = body.cut_top(_ROW - 8, 8)
            button, words = row.cut_left(130, 14)
            ui.text(detail, words, theme.BODY, theme.INK_SOFT)
            if ui.button(button, label, enabled=label != "Table" or self._show.has_podium):
                settings.remember("export shape", self._shape)
                save()
        if ui.button(body.place(110, 40, "bottomright"), "Close"):
            self.back()

    @property
    def _size(self) -> Size:
        return SIZES[self._shape]

    def _save_clip(self) -> None:
        self._save_video(highlights=True)

    def _save_video(self, *, highlights: bool = False) -> None:
        path = export_path(self._show.race.track.name, "-highlights" * highlights + ".mp4")
        part = ShowPart(self._show.afresh(), highlights=highlights)
        self.app.replace(self, VideoProgressCard([part], path, self._size))

    def _save_picture(self) -> None:
        path = export_path(self._show.race.track.name, ".png")
        show = self._show.afresh()
        show.story.hides_odds |= not self._show.story.decider()  # rather than wait for them
        path = write_picture(show, path, math.inf, self._size)
        self.app.replace(self, saved_dialog(self, path))

    def _save_table(self) -> None:
        assert self._show.story.result
        path = export_path(self._show.race.track.name, ".csv")
        path = write_file(
            path, csv_bytes(results_table(self._show.story.result, self._show.labelling.marks))
        )
        self.app.replace(self, saved_dialog(self, path))
