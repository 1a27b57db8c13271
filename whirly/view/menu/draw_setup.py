"""Setting up a draw: the list, the track, and how many win."""

import pygame

from whirly.events.draw import MOST_WINNERS, plan_draw
from whirly.files.names import MOST_TICKETS
from whirly.view import settings
from whirly.view.events.lobby import Lobby
from whirly.view.kit import Box, Screen, Ui, page, theme
from whirly.view.kit.listing import section
from whirly.view.menu.form import aside, is_go, labelled
from whirly.view.menu.history import History
from whirly.view.menu.roster import Roster
from whirly.view.menu.roster_panels import RosterPanels
from whirly.view.tracks.cards import TrackCard, crowd_card, track_cards
from whirly.view.tracks.picker import TrackPicker


class DrawSetup(Screen):
    caption = "Draw winners"
    keys = (("Ctrl+Enter", "Next"), ("Ctrl+V", "Paste names"))
    resting = True

    def __init__(self) -> None:
        self.roster = Roster("draw_names", MOST_TICKETS)
        self.panels = RosterPanels(self, self.roster, "holds three tickets")
        self.card = crowd_card() or track_cards()[0]
        self.winners = min(max(settings.recall("draw_winners", 1), 1), MOST_WINNERS)
        self.last_wins = settings.recall("draw_last_wins", False)

    def closed(self) -> None:
        self._remember()

    def draw(self, ui: Ui) -> None:
        left, middle, right = page(ui, self, self.caption).columns(3, 14)
        self.panels.draw(ui, left, middle)
        self._draw_options(ui, section(ui, right, "The draw"))
        if self.controls.escaped:
            self.back()

    def handle(self, event: pygame.event.Event) -> None:
        self.panels.handle(event)
        if is_go(event):
            self._go_on()

    def _draw_options(self, ui: Ui, box: Box) -> None:
        start, box = box.cut_bottom(54, theme.GAP)
        past, box = box.cut_bottom(34, theme.GAP)
        row, box = labelled(ui, box, "Winners")
        self.winners = ui.stepper(row, "Winners", self.winners, 1, MOST_WINNERS)
        box = aside(ui, box, "Nobody wins twice.")
        row, box = labelled(ui, box, "Who wins")
        self.last_wins = ui.choice(row, (False, True), self.last_wins, ("First out", "Last out"))
        row, box = labelled(ui, box, "Track")
        if ui.button(row, self.card.title, icon="down"):
            self.app.push(TrackPicker(self._choose))
        aside(ui, box, "Every ticket has the same chance on any track. A long list races in heats.")
        if ui.button(past, "Past draws", "quiet", icon="clock"):
            self.app.push(History("draw"))
        if ui.button(start, "Next", "primary", icon="right", key=pygame.K_RETURN):
            self._go_on()

    def _choose(self, card: TrackCard) -> None:
        self.card = card

    def _remember(self) -> None:
        self.roster.remember()
        settings.remember("draw_winners", self.winners)
        settings.remember("draw_last_wins", self.last_wins)

    def _go_on(self) -> None:
        pick = "last" if self.last_wins else "first"
        plan = plan_draw(self.card.track, self.roster.entries(), winners=self.winners, pick=pick)
        self._remember()
        self.app.push(Lobby(plan))
