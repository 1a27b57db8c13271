"""The first screen: every mode is one click from here."""

from pathlib import Path

import pygame

from whirly.formats.names.entries import ListError
from whirly.formats.names.read import MOST_TICKETS, read_list
from whirly.history.listing import summaries
from whirly.racing.field import MAX_MARBLES, Field
from whirly.store import settings
from whirly.track.model import Track
from whirly.view.kit import CORNER_WIDTH, Box, Screen, Ui, corner_buttons, theme
from whirly.view.menu import art, covers, modes
from whirly.view.menu.cast_picker import CastPicker, chosen_cast, draw_cast_button, field_of
from whirly.view.menu.form import draw_offer
from whirly.view.menu.plan import RacePlan
from whirly.view.menu.race_setup import RaceSetup
from whirly.view.tracks.cards import CARD_HEIGHT, CARD_WIDTH, TrackCard, draw_cards, track_cards
from whirly.view.tracks.picker import TrackPicker
from whirly.view.tracks.preview import TrackPreview
from whirly.words import plural

_SHELF = (modes.DRAW, modes.SEASON, modes.SHOW, *modes.GAMES)
_SEASONS_SEEN, _PREVIEWED_MARBLES = 5, 10
_WIDEST_LAYOUT, _TALLEST_LAYOUT = 1120, 680


class Home(Screen):
    keys = (
        ("Enter", "Watch"),
        ("E", "Tune"),
        ("C", "Check"),
        ("←/→", "Track"),
        ("T", "Thunderball"),
        ("N", "Names and seed"),
    )

    def __init__(self) -> None:
        self.cards = track_cards()
        self.plan = RacePlan(self._usable_card(settings.recall("track", "")))
        self._preview = TrackPreview(*self._previewed)
        self._page = 0
        self._page_of: TrackCard | None = None  # the page turns when another card is chosen
        self._find_saves()

    def resumed(self) -> None:
        """The editor may have changed the tracks, and any mode may have kept something."""
        known = {card.path: card for card in self.cards if card.shipped}
        self.cards = [known.get(card.path, card) for card in track_cards()]
        self.plan.card = self._usable_card(self.plan.card.source)
        self._find_saves()

    def closed(self) -> None:
        self.plan.remember()

    def back(self) -> None:
        """Escape leads here from everywhere, so one press too many must not end the program."""
        if self.app.window.full_screen:
            self.app.toggle_full_screen()

    def update(self, dt: float) -> None:
        if (self._preview.track, self._preview.field) != self._previewed:
            self._preview = TrackPreview(*self._previewed)
        self._preview.update(dt)

    def draw(self, ui: Ui) -> None:
        ui.table()
        layout = ui.box.place(min(ui.box.w, _WIDEST_LAYOUT), min(ui.box.h, _TALLEST_LAYOUT))
        hints, space = layout.inset(theme.MARGIN, 14).cut_bottom(18, 12)
        shelf, space = space.cut_bottom(space.h * 0.28, 14)
        right, left = space.cut_right(space.w * 0.6, 14)
        bar, panel = right.cut_top(38, 12)
        logo, bowl = left.cut_top(62)
        self._preview.draw(ui, bowl.cut_top(8)[1].inset(0, 2))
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
            usable = [card for card in self.cards if not card.broken]
            step = 1 if event.key == pygame.K_RIGHT else -1
            self.plan.card = usable[(usable.index(self.plan.card) + step) % len(usable)]

    @property
    def _previewed(self) -> tuple[Track, Field]:
        return self.plan.card.track, field_of(chosen_cast(), _PREVIEWED_MARBLES)

    def _find_saves(self) -> None:
        """The latest save of each kind that can be continued."""
        saves = [*summaries("games"), *summaries("seasons", _SEASONS_SEEN)]
        self._unfinished = {kept.kind: kept.path for kept in saves[::-1] if not kept.finished}

    def _usable_card(self, source: str) -> TrackCard:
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
        rest = bar.cut_right(CORNER_WIDTH, 14)[1]
        if ui.button(rest.cut_right(108)[0], "History", "dark", icon="clock"):
            self._open_history()
        corner_buttons(ui, self, bar)
        if ui.button(leave, "Quit", "dark", icon="close"):
            self.app.request_quit()

    def _draw_race_panel(self, ui: Ui, panel: Box) -> None:
        plan = self.plan
        ui.panel(panel, radius=18)
        heading, rest = panel.inset(18, 14).cut_top(30, 2)
        jobs, rest = rest.cut_bottom(68, 12)
        field, grid = rest.cut_bottom(36, 6)
        self._draw_tracks(ui, heading, grid.inset(-4, 0))
        names, field = field.cut_right(164, 14)
        thunderball, count = field.cut_right(136, 14)
        self._draw_count(ui, count)
        plan.thunderball = ui.toggle(thunderball, "Thunderball", plan.thunderball)
        seed = f"Names, seed {plan.seed.strip()}" if plan.seed.strip() else "Names and seed"
        if ui.button(names, seed, icon="pencil", key=pygame.K_n):
            self.app.push(RaceSetup(plan))
        watch, tune, check = jobs.columns(3, 10)
        if art.job(ui, watch, "Watch", "a race on it", "flag", theme.TOMATO, pygame.K_RETURN):
            self.app.push(plan.race_screen())
        if art.job(ui, tune, "Tune", "it in the editor", "pencil", covers.BLUEPRINT, pygame.K_e):
            self.app.push(modes.editor(plan.card.source))
        if art.job(ui, check, "Check", "that it is fair", "check", theme.TEAL, pygame.K_c):
            from whirly.view.menu.check import CheckScreen

            self.app.push(CheckScreen(plan.card, plan.field()))

    def _draw_tracks(self, ui: Ui, heading: Box, grid: Box) -> None:
        """One row of cards at a time."""
        across = int(grid.w / CARD_WIDTH)
        pages = -(-len(self.cards) // across)
        if self._page_of is not self.plan.card:
            self._page_of, self._page = self.plan.card, self.cards.index(self.plan.card) // across
        if pages > 1:
            buttons, heading = heading.cut_right(66, 6)
            earlier, later = buttons.columns(2, 6)
            self._page -= ui.button(earlier, "Earlier tracks", "quiet", icon="left")
            self._page += ui.button(later, "More tracks", "quiet", icon="right")
            every, heading = heading.cut_right(62, 6)
            if ui.button(every, f"All {len(self.cards)}", "quiet"):
                self.app.push(TrackPicker(self._choose, self._new_track))
        new, heading = heading.cut_right(30, 8)
        if ui.button(new, "New track", "quiet", icon="plus"):
            self._new_track()
        self._page %= pages
        title = ui.text("Pick a track", heading, theme.HEADING)
        offer = heading.cut_left(title.w, 12)[1]
        better = self.plan.better_card
        if better and draw_offer(ui, offer.place(min(offer.w, 220), 26, "left"), better):
            self._choose(better)
        shown = self.cards[self._page * across :][:across]
        if card := draw_cards(ui, grid.place(grid.w, CARD_HEIGHT + 1), shown, self.plan.card):
            self._choose(card)

    def _draw_count(self, ui: Ui, box: Box) -> None:
        if self.plan.named:
            if ui.button(box, plural(self.plan.marbles, "named marble"), "quiet"):
                self.app.push(RaceSetup(self.plan))
        else:
            button, box = box.cut_left(62, 6)
            if draw_cast_button(ui, button, self.plan.count):
                self.app.push(CastPicker())
            self.plan.count = ui.stepper(box, "Marbles", self.plan.count, 1, MAX_MARBLES)

    def _draw_shelf(self, ui: Ui, shelf: Box) -> None:
        for mode, box in zip(_SHELF, shelf.columns(len(_SHELF), 14), strict=True):
            if art.tile(ui, box, mode):
                self.app.push(_setup_of(mode))
            saved = self._unfinished.get(mode.kind)
            corner = box.inset(8).place(108, 30, "bottomright").moved(-2, -48)
            if saved and ui.button(corner, "Continue", "chosen", icon="play"):
                self.app.push(modes.record(saved))

    def _new_track(self) -> None:
        self.app.push(modes.new_track())

    def _open_history(self) -> None:
        from whirly.view.menu.history import History

        self.app.push(History())

    def _choose(self, card: TrackCard) -> None:
        if card.broken:
            self.app.push(card.explain_fault(lambda: self.app.push(modes.editor(card.source))))
        else:
            self.plan.card = self._usable_card(card.source)

    def _open_dropped(self, path: Path) -> None:
        if path.suffix.lower() in (".yaml", ".yml"):
            self._choose(TrackCard(path))
        elif path.suffix.lower() == ".json":
            self.app.push(modes.record(path))
        elif _is_long_list(path):
            from whirly.view.menu.draw_setup import DrawSetup

            self.app.push(draw := DrawSetup())
            draw.load(path)
        else:
            self.app.push(race := RaceSetup(self.plan))
            race.load(path)


def _setup_of(mode: modes.Mode) -> Screen:
    if mode is modes.DRAW:
        from whirly.view.menu.draw_setup import DrawSetup

        return DrawSetup()
    if mode is modes.SEASON:
        from whirly.view.menu.season_setup import SeasonSetup

        return SeasonSetup()
    if mode is modes.SHOW:
        from whirly.view.menu.show_setup import ShowSetup

        return ShowSetup()
    return modes.new_game(mode.kind)


def _is_long_list(path: Path) -> bool:
    """Too long for one race, so that it can only be meant for a draw."""
    try:
        return read_list(path, most=MOST_TICKETS).tickets > MAX_MARBLES
    except ListError:  # the set-up screen asks for the column or the encoding
        return False
