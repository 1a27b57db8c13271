"""Setting up a race in full: names or a count, the track, the Thunderball and the seed."""

import pygame

from whirly.view.kit import Box, Screen, TextEntry, Ui, page, theme
from whirly.view.kit.listing import section
from whirly.view.menu.form import CountControl, aside, draw_offer, is_go, labelled
from whirly.view.menu.plan import RacePlan
from whirly.view.menu.roster_panels import RosterPanels
from whirly.view.tracks.cards import TrackCard
from whirly.view.tracks.picker import TrackPicker


class RaceSetup(Screen):
    caption = "Your own field"
    keys = (("Ctrl+Enter", "Race"), ("Ctrl+V", "Paste names"))
    resting = True

    def __init__(self, plan: RacePlan) -> None:
        self.plan = plan
        self.panels = RosterPanels(self, plan.roster, "enters three marbles")
        self._seed = TextEntry(plan.seed, placeholder="Random", limit=40)
        self._count = CountControl()

    def opened(self) -> None:
        if not self.plan.named:
            self.controls.focus = ("Names", 0)

    def closed(self) -> None:
        self.plan.remember()

    def draw(self, ui: Ui) -> None:
        left, middle, right = page(ui, self, self.caption).columns(3, 14)
        self.panels.draw(ui, left, middle, unnamed=self.plan.count)
        self._draw_options(ui, section(ui, right, "The race"))
        if self.controls.escaped:  # what was typed is remembered, so one press is enough
            self.back()

    def handle(self, event: pygame.event.Event) -> None:
        self.panels.handle(event)
        if is_go(event):
            self.app.push(self.plan.race_screen())

    def _draw_options(self, ui: Ui, box: Box) -> None:
        plan = self.plan
        start, box = box.cut_bottom(54, theme.GAP)
        row, box = labelled(ui, box, "Track")
        if ui.button(row, plan.card.title, icon="down"):
            self.app.push(TrackPicker(self._choose))
        if better := plan.better_card:
            offer, box = box.cut_top(22, 6)
            if draw_offer(ui, offer.moved(0, -6), better):
                self._choose(better)
        row, box = labelled(ui, box, "Marbles")
        plan.count = self._count.draw(ui, row, plan.count, named=plan.named)
        row, box = box.cut_top(30, 7)
        plan.thunderball = ui.toggle(row, "Thunderball", plan.thunderball)
        box = aside(ui, box, "It plugs the finish, and stops every marble behind it.")
        row, box = labelled(ui, box, "Seed")
        ui.entry(row, "Seed", self._seed, invalid=not (plan.seed.strip() or "0").isdecimal())
        plan.seed = self._seed.text
        aside(ui, box, "The same seed gives the same race, so the picture says that it was chosen.")
        if ui.button(start, "Race", "primary", icon="flag", key=pygame.K_RETURN):
            self.app.push(plan.race_screen())

    def _choose(self, card: TrackCard) -> None:
        self.plan.card = card
