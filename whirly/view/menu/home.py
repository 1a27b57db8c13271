"""The first screen: every mode is one click from here."""

from pathlib import Path

import pygame

from whirly.games.saves import KeptGame, kept_games
from whirly.racing.field import MAX_MARBLES
from whirly.view import settings
from whirly.view.kit import CORNER_WIDTH, Box, Screen, Ui, corner_buttons, theme
from whirly.view.menu import art, modes
from whirly.view.menu.plan import RacePlan, name_list
from whirly.view.menu.race_setup import RaceSetup
from whirly.view.menu.recent import ROW_HEIGHT, RecentRaces, draw_race_row
from whirly.view.race.history import recent_races
from whirly.view.tracks.cards import CARD_HEIGHT, CARD_WIDTH, TrackCard, draw_cards, track_cards
from whirly.view.tracks.showpiece import Showpiece
from whirly.words import plural

_RECENT_SHOWN = 3
_WIDEST_LAYOUT, _TALLEST_LAYOUT = 1120, 680


class Home(Screen):
    keys = (("Enter", "Race"), ("←/→", "Speedway"), ("T", "Thunderball"), ("N", "Names and seed"))

    def __init__(self) -> None:
        self.cards = track_cards()
        self.plan = RacePlan(self._sound_card(settings.recall("track", "")))
        self._showpiece = Showpiece(self.plan.card.track)
        self._page = 0
        self._page_of: TrackCard | None = None  # the page turns when another card is chosen
        self._look_around()

    def resumed(self) -> None:
        """The editor may have changed the tracks, and any mode may have kept something."""
        known = {card.path: card for card in self.cards if card.shipped}
        self.cards = [known.get(card.path, card) for card in track_cards()]
        self.plan.card = self._sound_card(self.plan.card.source)
        self._look_around()

    def closed(self) -> None:
        self.plan.remember()

    def back(self) -> None:
        """Escape leads here from everywhere, so one press too many must not end the program."""
        if self.app.window.full_screen:
            self.app.toggle_full_screen()

    def update(self, dt: float) -> None:
        if self._showpiece.track != self.plan.card.track:
            self._showpiece = Showpiece(self.plan.card.track)
        self._showpiece.update(dt)

    def draw(self, ui: Ui) -> None:
        ui.table()
        layout = ui.box.place(min(ui.box.w, _WIDEST_LAYOUT), min(ui.box.h, _TALLEST_LAYOUT))
        hints, space = layout.inset(theme.MARGIN, 14).cut_bottom(18, 12)
        shelf, space = space.cut_bottom(space.h * 0.31, 14)
        right, left = space.cut_right(space.w * 0.6, 14)
        bar, panel = right.cut_top(38, 12)
        logo, bowl = left.cut_top(62)
        self._showpiece.draw(ui, bowl.inset(0, -4))
        art.draw_logo(ui, logo)
        self._draw_race_panel(ui, panel)
        self._draw_shelf(ui, shelf)
        self._draw_bar(ui, bar)
        ui.hints([*self.keys, ("M", "Sound"), ("F11", "Full screen")], hints)

    def handle(self, event: pygame.event.Event) -> None:
        if event.type == pygame.DROPFILE:
            self._open_dropped(Path(event.file))
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_t:
            self.plan.thunderball = not self.plan.thunderball
        elif event.type == pygame.KEYDOWN and event.key in (pygame.K_LEFT, pygame.K_RIGHT):
            sound = [card for card in self.cards if not card.broken]
            step = 1 if event.key == pygame.K_RIGHT else -1
            self.plan.card = sound[(sound.index(self.plan.card) + step) % len(sound)]

    def _look_around(self) -> None:
        self._races = recent_races(_RECENT_SHOWN)
        self._games = kept_games()

    def _sound_card(self, source: str) -> TrackCard:
        """The track at `source`, added to the cards if it lies elsewhere; or else the default."""
        card = next((card for card in self.cards if card.source == source), TrackCard(Path(source)))
        if not source or card.broken:
            return self.cards[0]
        if card not in self.cards:
            self.cards.append(card)
        return card

    def _draw_bar(self, ui: Ui, bar: Box) -> None:
        bar = bar.inset(0, 2)
        leave, bar = bar.cut_right(34, 6)
        saved = bar.cut_right(CORNER_WIDTH, 14)[1].cut_right(136)[0]
        if ui.button(saved, "Your games", "dark", icon="folder"):
            self.app.push(modes.saved_games())
        corner_buttons(ui, self, bar)
        if ui.button(leave, "Quit", "dark", icon="close"):
            self.app.request_quit()

    def _draw_race_panel(self, ui: Ui, panel: Box) -> None:
        plan = self.plan
        ui.panel(panel, radius=18)
        heading, rest = panel.inset(18, 14).cut_top(30, 4)
        ui.text("Marble race", heading, theme.HEADING)
        controls, grid = rest.cut_bottom(92, 8)
        self._draw_tracks(ui, heading, grid.inset(-4, 0))
        start, options = controls.cut_right(controls.w * 0.3, 16)
        upper, lower = options.rows(2, 12)
        thunderball, count = upper.cut_right(136, 14)
        self._draw_count(ui, count)
        plan.thunderball = ui.toggle(thunderball, "Thunderball", plan.thunderball)
        seed = f" ({plan.seed.strip()})" if plan.seed.strip() else ""
        if ui.button(lower, f"Names and seed{seed}", icon="pencil", key=pygame.K_n):
            self.app.push(RaceSetup(plan))
        if ui.button(start, "Race", "primary", icon="flag", key=pygame.K_RETURN):
            self.app.push(plan.race_screen())

    def _draw_tracks(self, ui: Ui, heading: Box, grid: Box) -> None:
        """One row of cards at a time."""
        across = int(grid.w / CARD_WIDTH)
        pages = -(-len(self.cards) // across)
        if self._page_of is not self.plan.card:
            self._page_of, self._page = self.plan.card, self.cards.index(self.plan.card) // across
        if pages > 1:
            buttons, heading = heading.cut_right(72, 10)
            earlier, later = buttons.columns(2, 6)
            self._page -= ui.button(earlier, "Earlier speedways", icon="left")
            self._page += ui.button(later, "More speedways", icon="right")
        self._page %= pages
        note = f"Speedways: page {self._page + 1} of {pages}" if pages > 1 else "Pick a speedway"
        ui.text(note, heading, theme.BODY, theme.INK_SOFT, "right")
        shown = self.cards[self._page * across :][:across]
        if card := draw_cards(ui, grid.place(grid.w, CARD_HEIGHT + 1), shown, self.plan.card):
            self._choose(card)

    def _draw_count(self, ui: Ui, box: Box) -> None:
        if self.plan.named:
            count = plural(len(name_list(self.plan.names).names), "named marble")
            if ui.button(box, count, "quiet"):
                self.app.push(RaceSetup(self.plan))
        else:
            label, box = box.cut_left(58)
            ui.text("Marbles", label, theme.STRONG)
            self.plan.count = ui.stepper(box, "Marbles", self.plan.count, 1, MAX_MARBLES)

    def _draw_shelf(self, ui: Ui, shelf: Box) -> None:
        recent, tiles = shelf.cut_right(shelf.w * 0.28, 14)
        *games, editor = tiles.columns(3, 14)
        for game, box in zip(modes.GAMES, games, strict=True):
            if art.tile(ui, box, game):
                self.app.push(modes.new_game(game.kind))
            saved = self._unfinished(game.kind)
            corner = box.inset(8).place(108, 30, "bottomright").moved(-2, -48)
            if saved and ui.button(corner, "Continue", "chosen", icon="play"):
                self.app.push(modes.saved_game(saved.path))
        if art.tile(ui, editor, modes.EDITOR):
            self.app.push(modes.editor(self.plan.card.source))
        self._draw_recent(ui, recent)

    def _unfinished(self, kind: str) -> KeptGame | None:
        return next((game for game in self._games if game.kind == kind and not game.finished), None)

    def _draw_recent(self, ui: Ui, panel: Box) -> None:
        ui.panel(panel)
        heading, rest = panel.inset(8, 8).cut_top(28, 2)
        ui.text("Recent races", heading.inset(6, 0), theme.LABEL)
        if not self._races:
            empty = "Every race you watch is kept here, to see again."
            ui.paragraph(empty, rest.inset(20, 0), theme.BODY, theme.INK_SOFT, "centre")
        elif ui.button(heading.place(68, 24, "right"), "See all", "quiet"):
            self.app.push(RecentRaces())
        for race, row in zip(self._races, rest.rows(_RECENT_SHOWN), strict=False):
            draw_race_row(ui, row.place(row.w, min(row.h, ROW_HEIGHT)), race, self.app)

    def _choose(self, card: TrackCard) -> None:
        if card.broken:
            self.app.push(card.explain_fault(lambda: self.app.push(modes.editor(card.source))))
        else:
            self.plan.card = self._sound_card(card.source)

    def _open_dropped(self, path: Path) -> None:
        if path.suffix.lower() in (".yaml", ".yml"):
            self._choose(TrackCard(path))
        elif path.suffix.lower() == ".json":
            self.app.push(modes.record(path))
        else:
            setup = RaceSetup(self.plan)
            setup.load(path)
            self.app.push(setup)
