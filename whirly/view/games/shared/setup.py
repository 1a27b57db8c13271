"""Setting up a game: who sits where, and the game's own options."""

import os
from collections.abc import Sequence
from pathlib import Path

import pygame

from whirly.errors import WhirlyError
from whirly.games.catalog import GAMES
from whirly.games.seats import Seat
from whirly.games.session import Session
from whirly.view.games.catalog import GAME_VIEWS
from whirly.view.games.shared.screen import GameScreen
from whirly.view.games.shared.seat_editor import SeatEditor
from whirly.view.games.shared.table import GameOptions
from whirly.view.kit import Box, Dialog, Screen, TextEntry, Ui, page, theme
from whirly.view.kit.ui import ButtonKind


def setup_screen(kind: str) -> "SetupScreen":
    return SetupScreen(GAMES[kind].title, GAME_VIEWS[kind].options())


class SetupScreen(Screen):
    keys = (("Enter", "Start"), ("Tab", "Next control"))

    def __init__(self, title: str, options: GameOptions) -> None:
        self.caption = title
        self.options = options
        self.seats = SeatEditor()
        self.rules: Path | None = None
        self.seed = TextEntry(placeholder="Seed: any", limit=15)

    def draw(self, ui: Ui) -> None:
        side, players = page(ui, self, self.caption).cut_right(300, 16)
        ui.panel(players)
        self.seats.draw(ui, players.inset(18, 14))
        start, side = side.cut_bottom(54, 12)
        ui.panel(side)
        self._draw_options(ui, side.inset(18, 14))
        if ui.button(start, "Start", "primary", icon="play", key=pygame.K_RETURN):
            self._start()

    def handle(self, event: pygame.event.Event) -> None:
        if event.type == pygame.DROPFILE:
            self._use_rules(event.file)

    def _draw_options(self, ui: Ui, box: Box) -> None:
        heading, box = box.cut_top(30, 2)
        ui.text("The game", heading, theme.HEADING)
        used = ui.paragraph(self.options.blurb, box._replace(h=68), theme.SMALL, theme.INK_SOFT)
        foot, box = box.cut_top(used, 10)[1].cut_bottom(36, 10)
        self.options.draw(ui, box, self.app)
        rules, seed = foot.columns(2, 8)
        if ui.button(rules, "Own rules" if self.rules else "Rule file…", self._rules_look):
            self._ask_for_rules()
        ui.entry(seed, "Seed", self.seed)

    @property
    def _rules_look(self) -> ButtonKind:
        return "chosen" if self.rules else "plain"

    def _ask_for_rules(self) -> None:
        entry = TextEntry(str(self.rules or ""), placeholder="The path of a YAML file", limit=1000)
        message = (
            "To play with your own cards or pieces, type the path of a rule file, or drop one"
            " on the set-up screen. Leave it empty for the standard rules."
        )
        answers = {"Use": lambda: self._use_rules(entry.text), "Cancel": None}
        self.app.push(Dialog("Rule file", message, answers, entry=entry))

    def _use_rules(self, typed: str) -> None:
        """A faulty file is refused now, not at the start."""
        typed = typed.strip().strip("\"'")
        rules = Path(os.path.expanduser(typed)) if typed else None  # noqa: PTH111
        self.options.make_game(len(self.seats.rows), rules)
        self.rules = rules
        self.app.toast(f"Playing with {rules.name}" if rules else "Playing the standard rules")

    def _start(self) -> None:
        seats = self.seats.seats()
        game = self.options.make_game(len(seats), self.rules)
        typed = self.seed.text.strip()
        if typed and not typed.isdecimal():
            raise WhirlyError(f"The seed must be a whole number, not {typed!r}; or leave it empty.")
        self.seats.remember()

        def begin(order: Sequence[Seat]) -> None:
            seed = int(typed) if typed else None
            phones = self.options.seat_phones(order, self.rules, seed)
            self.app.replace(self, phones or GameScreen(Session(game, order, seed)))

        self.options.arrange(seats, self.app, begin)
