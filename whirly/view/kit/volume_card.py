"""The card with a volume for each kind of sound."""

import pygame

from whirly.view import sound
from whirly.view.kit import theme
from whirly.view.kit.dialogs import card
from whirly.view.kit.screen import Screen
from whirly.view.kit.ui import Ui
from whirly.view.sound import volumes
from whirly.view.sound.live import Audition


class VolumeCard(Screen):
    """The kind that was last moved is played, so that it can be set by ear."""

    overlay = True

    def __init__(self) -> None:
        self._audition = Audition()

    def update(self, dt: float) -> None:
        self._audition.play(dt)

    def draw(self, ui: Ui) -> None:
        foot, box = card(ui, "Sound", 480, 42 * (len(volumes.KINDS) + 1) + 54).cut_bottom(40, 14)
        switch, *rows = box.rows(len(volumes.KINDS) + 1, 6)
        if ui.toggle(switch, "Sound on (M)", not sound.is_muted()) == sound.is_muted():
            sound.set_muted(not sound.is_muted())
        for (kind, title), row in zip(volumes.KINDS.items(), rows, strict=True):
            level = volumes.volume(kind)
            figure, rail = row.cut_left(140)[1].cut_right(48, 6)
            ui.text(title, row)
            ui.text(f"{level}%", figure, theme.STRONG, theme.INK, "right")
            if (moved := round(ui.slider(rail, title, level, 0, volumes.FULL, step=5))) != level:
                volumes.set_volume(kind, moved)
                self._audition.kind = kind
        close, note = foot.cut_right(110, 10)
        ui.text("Videos have these volumes too.", note, theme.SMALL, theme.INK_SOFT)
        if ui.button(close, "Close", "primary", key=pygame.K_RETURN):
            self.back()
