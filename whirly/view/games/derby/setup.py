"""Whirly Derby's own choices at set-up: the speedway, and the advanced game."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from whirly.games.derby.game import Derby, make_derby
from whirly.games.seats import Seat
from whirly.track.catalog import DEFAULT_TRACK, find_track
from whirly.view.games.derby.pieces import draw_thunderball
from whirly.view.games.shared.table import GameOptions
from whirly.view.kit import Box, Ui, theme
from whirly.view.kit.screen import Host, Screen
from whirly.view.tracks.cards import CARD_HEIGHT, TrackCard, draw_cards
from whirly.view.tracks.picker import TrackPicker


class DerbyOptions(GameOptions):
    blurb = (
        "Eight races, and too few marbles for them all. Choose in secret how many to risk,"
        " and win the trophies that make sets."
    )

    def __init__(self) -> None:
        self.card = TrackCard(find_track(DEFAULT_TRACK), shipped=True)
        self.advanced = self.by_phone = False

    def draw(self, ui: Ui, box: Box, app: Host) -> None:
        top, rest = box.cut_top(CARD_HEIGHT, 8)
        picture, beside = top.cut_left(116, 8)
        clicked = draw_cards(ui, picture, [self.card])
        if ui.button(beside.place(beside.w, 38), "Change track") or clicked:
            app.push(TrackPicker(self._choose))
        switch, rest = rest.cut_top(30)
        self.by_phone = ui.toggle(switch, "Seats by phone", self.by_phone)
        switch, rest = rest.cut_top(30, 2)
        self.advanced = ui.toggle(switch, "Advanced game", self.advanced)
        ball, note = rest.cut_top(52)[0].cut_left(36, 8)
        draw_thunderball(ui, ball.centre, 16)
        why = "Hidden tokens give the trailing player the Thunderball, which plugs the hole."
        ui.paragraph(why, note, theme.SMALL, theme.INK_SOFT, "left")

    def make_game(self, seats: int, rules: Path | None) -> Derby:
        return make_derby(seats, track=self.card.track, rules=rules, advanced=self.advanced)

    def seat_phones(
        self, seats: Sequence[Seat], rules: Path | None, seed: int | None
    ) -> Screen | None:
        if not self.by_phone:
            return None
        from whirly.audience.doors import Ways
        from whirly.view.audience.derby_seats import DerbySeats

        return DerbySeats(partial(self.make_game, rules=rules), seats, Ways(phones=True), seed)

    def _choose(self, card: TrackCard) -> None:
        self.card = card
