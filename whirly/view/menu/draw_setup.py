"""Setting up a draw: the list, the track, and how many win."""

from collections.abc import Sequence
from dataclasses import replace

from whirly.events.draw import MOST_WINNERS, plan_draw
from whirly.formats.names.entries import Entry
from whirly.formats.names.read import MOST_TICKETS
from whirly.store import settings
from whirly.view.events.lobby import Lobby
from whirly.view.kit import Box, Look, Screen, Ui, entrant_looks, theme
from whirly.view.menu.form import aside, labelled
from whirly.view.menu.history import History
from whirly.view.menu.list_setup import ListSetup
from whirly.view.menu.roster import Roster
from whirly.view.tracks.cards import TrackCard, crowd_card, track_cards
from whirly.view.tracks.picker import TrackPicker


class DrawSetup(ListSetup):
    caption = "Draw winners"
    heading = "The draw"

    def __init__(self) -> None:
        super().__init__(Roster("draw_names", MOST_TICKETS), "holds three tickets")
        self.card = crowd_card() or track_cards()[0]
        self.winners = min(max(settings.recall("draw_winners", 1), 1), MOST_WINNERS)
        self.last_wins = settings.recall("draw_last_wins", False)

    def looks_of(self, entries: Sequence[Entry]) -> list[Look]:
        """A draw sorts its names, ignores teams, and goes by each name's first row."""
        first_rows = {entry.name: entry for entry in reversed(entries)}
        names = sorted(first_rows)
        marbles = [replace(first_rows[name], team=None) for name in names]
        looks = dict(zip(names, entrant_looks(marbles), strict=True))
        return [looks[entry.name] for entry in entries]

    def draw_options(self, ui: Ui, box: Box) -> None:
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
            self.app.push(History("draws"))

    def _choose(self, card: TrackCard) -> None:
        self.card = card

    def remember(self) -> None:
        self.roster.remember()
        settings.remember("draw_winners", self.winners)
        settings.remember("draw_last_wins", self.last_wins)

    def next_screen(self) -> Screen:
        pick = "last" if self.last_wins else "first"
        plan = plan_draw(self.card.track, self.roster.entries(), winners=self.winners, pick=pick)
        return Lobby(plan)
