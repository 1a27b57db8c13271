"""Setting up a show: its title, its pace and its tracks. The ways to join are on its own screen."""

import pygame

from whirly.audience.doors import USUAL_WAIT, Ways
from whirly.audience.running_show import RunningShow
from whirly.events.show import LONGEST_TITLE, checked_title, new_show
from whirly.store import settings
from whirly.view.audience.show_screen import ShowScreen, Staging
from whirly.view.kit import Box, Screen, TextEntry, Ui, page, theme
from whirly.view.kit.listing import cells, section
from whirly.view.menu.form import aside, labelled
from whirly.view.menu.history import History
from whirly.view.tracks.cards import track_cards

_WAITS = {10: "10 s", 30: "30 s", 60: "1 min", 180: "3 min"}
_BACKGROUNDS = {"Table": None, "Green": (0, 255, 0), "Blue": (0, 0, 255), "Magenta": (255, 0, 255)}


class ShowSetup(Screen):
    caption = "Run a show"
    keys = (("Enter", "Open the show"),)
    resting = True

    def __init__(self) -> None:
        title = settings.recall("show_title", "")
        self.title = TextEntry(title, placeholder="Whirly", limit=LONGEST_TITLE)
        self.wait = settings.recall("show_wait", int(USUAL_WAIT))
        self.background = settings.recall("show_background", "Table")
        self.monitor = 0
        self.cards = [card for card in track_cards() if not card.broken]
        chosen = settings.recall("show_tracks", "").split("\n")
        self.chosen = {card.source for card in self.cards if card.source in chosen}
        self.chosen = self.chosen or {card.source for card in self.cards if card.shipped}

    def closed(self) -> None:
        settings.remember("show_title", self.title.text)
        settings.remember("show_wait", self.wait)
        settings.remember("show_background", self.background)
        settings.remember("show_tracks", "\n".join(sorted(self.chosen)))

    def draw(self, ui: Ui) -> None:
        space = page(ui, self, self.caption)
        left, right = space.place(min(space.w, 920), space.h).columns(2, 14)
        self._draw_tracks(ui, section(ui, left, "Tracks", "They are raced in turn"))
        start, box = section(ui, right, "The show").cut_bottom(54, theme.GAP)
        earlier, box = box.cut_bottom(34, theme.GAP)
        row, box = labelled(ui, box, "Title")
        ui.entry(row, "Title", self.title)
        row, box = labelled(ui, box, "Time to join before each race")
        self.wait = ui.choice(row, list(_WAITS), self.wait, list(_WAITS.values()))
        row, box = labelled(ui, box, "Background")
        self.background = ui.choice(row, [*_BACKGROUNDS], self.background)
        if (monitors := len(pygame.display.get_desktop_sizes())) > 1:
            row, box = labelled(ui, box, "Monitor")
            numbers = range(monitors + 1)
            self.monitor = ui.choice(row, numbers, self.monitor, ["This", *map(str, numbers[1:])])
        else:
            aside(ui, box, "A streaming program can cut a plain colour out.")
        if ui.button(earlier, "Continue an earlier show", "quiet", icon="clock"):
            self.app.push(History("shows"))
        is_ready = bool(self.chosen)
        if ui.button(start, "Open the show", "primary", key=pygame.K_RETURN, enabled=is_ready):
            self._open()

    def _draw_tracks(self, ui: Ui, box: Box) -> None:
        for number, row in cells(ui, box, "Tracks", len(self.cards), 34):
            card = self.cards[number]
            if ui.toggle(row, card.title, card.source in self.chosen):
                self.chosen.add(card.source)
            else:
                self.chosen.discard(card.source)

    def _open(self) -> None:
        show = new_show([card.track for card in self.cards if card.source in self.chosen])
        show.title = checked_title(self.title.text)
        staging = Staging(_BACKGROUNDS.get(self.background), self.monitor)
        self.app.replace(self, ShowScreen(RunningShow(show, Ways(), wait=self.wait), staging))
