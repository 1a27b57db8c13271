"""The table of Whirly Derby: it shows each event in turn, and asks people for their moves."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

import pygame

from whirly.audience.derby_desk import DerbyDesk
from whirly.games.derby import events as saw
from whirly.games.derby.actions import Action, DerbyMove, Enter, Finish, Pick, Reload, Stall
from whirly.games.derby.game import Derby
from whirly.games.derby.moves import choosers, legal_moves, mover
from whirly.games.derby.narration import describe
from whirly.games.derby.record import DerbyResult
from whirly.games.derby.state import State
from whirly.view import sound
from whirly.view.games.derby import prompts
from whirly.view.games.derby.bowl import draw_bowl
from whirly.view.games.derby.entry import EntryForm, typed_digit
from whirly.view.games.derby.flights import Flights, at_rest
from whirly.view.games.derby.heat import HeatShow
from whirly.view.games.derby.help import how_to_play
from whirly.view.games.derby.layout import Layout
from whirly.view.games.derby.mat import draw_mat
from whirly.view.games.derby.panel import Panel
from whirly.view.games.derby.reloads import ReloadForm
from whirly.view.games.derby.supply import draw_spare_thunderball, draw_supply
from whirly.view.games.shared.reader import Section
from whirly.view.games.shared.table import AnyPacing, Table
from whirly.view.kit import Box, Ui, theme
from whirly.view.race.picture.course_tiles import Speedway

# How many seconds each kind of event is shown for, and its sound. The rest pass at once.
_STAGING: dict[type[saw.Event], tuple[float, str]] = {
    saw.PrizesDealt: (1.8, "shuffle"),
    saw.TokenTurned: (1.2, "token"),
    saw.ThunderballTaken: (2.6, "thud"),
    saw.ReloadsShown: (2.0, "token"),
    saw.EntriesClosed: (1.0, "click"),
    saw.RaceSkipped: (2.6, "bust"),
    saw.Launched: (2.6, "clack"),
    saw.Stalled: (2.6, "bust"),
    saw.Finished: (2.4, "clack"),
    saw.PrizePicked: (1.4, "card"),
    saw.PrizesCleared: (1.8, "card"),
    saw.CardsDrawn: (3.6, "shuffle"),
    saw.Counted: (1.2, "score"),
    saw.RaceOffWon: (1.5, "score"),
}
_BOT_PAUSE = 0.3
_layout = lru_cache(maxsize=1)(Layout)


class DerbyTable(Table[State, Action, saw.Event, DerbyResult]):
    keys = (("1–9", "Marbles or prize"), ("Enter", "Go on"), ("O", "Odds"))

    def __init__(self, flow: AnyPacing) -> None:
        super().__init__(flow)
        game = flow.session.game
        assert isinstance(game, Derby)
        self._game = game
        self._shared = sum(seat.is_person for seat in flow.session.seats) > 1
        self._speedway = Speedway(game.track)
        self._state = game.start()
        self._heat: HeatShow | None = None
        self._form: EntryForm | None = None
        self._reloads: ReloadForm | None = None
        self._finish: Finish | None = None
        self._told_to_go_on = False
        # What must be said of the last race's finish, if it was not the one that was shown.
        self._caveat: str | None = None
        self.phones: DerbyDesk | None = None
        self._taken_over: int | None = None  # a phone's seat, for one move at the keyboard

    def snap(self, state: State) -> None:
        self._state, self._told_to_go_on = state, False
        self._heat = self._form = self._reloads = self._taken_over = None
        if self.phones:
            self.phones.ask_again(state)
        finishes = [s.action for s in self.flow.session.steps if isinstance(s.action, Finish)]
        self._finish = finishes[-1] if state.phase == "pick" else None
        if state.phase == "race":
            self._start_race(state)

    def begin(self, event: saw.Event) -> float:
        self._form, self._taken_over, self._told_to_go_on = None, None, False
        if isinstance(event, saw.PrizesDealt | saw.Launched | saw.Counted):
            self._finish = None
        elif isinstance(event, saw.Finished):
            self._finish = Finish(event.order, event.stopped)
        if type(event) not in _STAGING or not self.describe(event):
            return 0
        seconds, noise = _STAGING[type(event)]
        if isinstance(event, saw.ReloadsShown) and not event.seats:
            return seconds / 3
        sound.play(noise)
        return seconds

    def end(self, event: saw.Event) -> None:
        self._state = event.state
        if isinstance(event, saw.Launched):
            self._start_race(event.state)
        elif isinstance(event, saw.Finished | saw.Stalled | saw.RaceOffWon):
            self._heat = None
        elif isinstance(event, saw.ReloadsShown):
            self._reloads = None

    @property
    def busy(self) -> bool:
        return self._heat is not None and not self._heat.over

    @property
    def takes_the_screen(self) -> bool:
        return self.busy

    @property
    def running_heat(self) -> HeatShow | None:
        return self._heat if self.busy else None

    def skip(self) -> None:
        if self._heat:
            self._heat.skip()

    def tell_phones(self, news: str) -> None:
        if self.phones:
            # A pick that is still being shown may be a forced one, for which nobody is asked.
            state = self._state if self.flow.idle else replace(self._state, pickers=())
            self.phones.show(state, news, is_revealed=self.flow.revealed)

    def update(self, dt: float) -> None:
        seat = self.flow.asking
        if self.phones and seat is not None and (move := self.phones.take(self._state, seat)):
            self.flow.play(move)
        if self._heat and self.busy:
            self._heat.update(dt)
            if self._heat.differs:
                self._caveat = "The finish as recorded, which this computer’s race did not repeat"

    def delay(self, state: State) -> float:
        if self._holds(state):
            return math.inf
        return 0 if mover(state) is None or state.phase == "reload" else _BOT_PAUSE

    def supply(self, state: State) -> Action | None:
        return self._heat.outcome if self._heat and state.phase == "race" else None

    def cancel(self) -> bool:
        return any(form and form.clear() for form in (self._form, self._reloads))

    def handle(self, event: pygame.event.Event) -> bool:
        if event.type == pygame.KEYDOWN and event.key == pygame.K_o and (heat := self.running_heat):
            heat.show.story.toggle_odds()
            return True
        if self._asked_here is None or event.type != pygame.KEYDOWN:
            return False
        for move in legal_moves(self._state):
            if isinstance(move, Pick) and move.slot + 1 == typed_digit(event):
                self.flow.play(move)
                return True
        return self._form is not None and self._form.handle(event)

    def draw(self, ui: Ui, box: Box) -> None:
        game, event, asked = self._game, self.flow.event, self._asked_here
        layout = _layout(box, game.seats, game.rules, advanced=game.advanced)
        state = self._state if event is None else at_rest(self._state, event.state)
        self._draw_pieces(ui, layout, state)
        picked = prompts.offer_prizes(ui, layout, state, asked if state.phase == "pick" else None)
        move = self._draw_panel(Panel(ui, layout, self.names, self.looks), asked) or picked
        if event is not None:
            Flights(ui, layout, self.names, self.looks, self.progress).draw(self._state, event)
        if move is not None:
            self.flow.play(move)

    def draw_alone(self, ui: Ui, box: Box, strip: Box) -> None:
        if self._heat:
            self._heat.draw(ui, box)
            self._heat.draw_stakes(ui, strip)

    def names_winner(self, event: saw.Event) -> bool:
        return isinstance(event, saw.Counted) and event.state.phase == "over"

    def describe(self, event: saw.Event) -> str | None:
        return describe(event, self.names)

    def help(self) -> Sequence[Section]:
        return how_to_play(self._game.rules, self.looks, advanced=self._game.advanced)

    def breakdown(self, result: DerbyResult) -> Mapping[str, Sequence[int]]:
        return {
            "Card points": result.card_points,
            "Most cacti": [bonus.cactus for bonus in result.bonuses],
            "Lava lamps": [bonus.lava_lamp for bonus in result.bonuses],
            "Food sets": [bonus.food for bonus in result.bonuses],
        }

    @property
    def _asked_here(self) -> int | None:
        """The seat that may move now by keyboard and mouse."""
        return None if self._is_on_phone(self.flow.asking) else self.flow.asking

    def _is_on_phone(self, seat: int | None) -> bool:
        return bool(self.phones and seat in self.phones.seats and seat != self._taken_over)

    def _holds(self, state: State) -> bool:
        """Nothing new is shown while a choice could still be taken back, until someone says so.

        A phone's choice is final, so a game among phones needs nobody at the keyboard.
        """
        if state.phase not in prompts.GATES or not self.flow.can_undo or self._told_to_go_on:
            return False
        session = self.flow.session
        moved = (step.seat for step in reversed(session.steps) if step.seat is not None)
        return not self._is_on_phone(next(s for s in moved if session.seats[s].is_person))

    def _draw_pieces(self, ui: Ui, layout: Layout, state: State) -> None:
        event = self.flow.event
        draw_bowl(ui, layout.bowl, self._game.track)
        draw_supply(ui, layout, state, self.looks)
        racing = self._state.phase == "race" or isinstance(event, saw.Launched)
        entered = racing and state.heat.thunderball is not None
        moving = isinstance(event, saw.ThunderballTaken)
        if state.advanced and state.holder is None and not (entered or moving):
            draw_spare_thunderball(ui, layout)
        active = [mover(state) if event is None else getattr(event, "seat", None)]
        if self._reloads and not self._reloads.settled:
            active += self._reloads.seats
        for seat, (place, look) in enumerate(zip(layout.mats, self.looks, strict=True)):
            draw_mat(ui, place, state, seat, self.names, look)
            if seat in active:
                ui.rect(place.box.inset(-4), theme.GOLD, 16, width=3.5)

    def _draw_panel(self, panel: Panel, asked: int | None) -> DerbyMove | None:
        state = self._state
        if asked is not None and state.phase == "reload":
            return self._ask_reloads(panel, asked)
        if asked is not None and state.phase == "entry":
            self._form = self._form or self._new_form(asked)
            return self._form.draw(panel)
        if asked is None and (seat := self.flow.asking) is not None:
            self._taken_over = seat if prompts.wait_for_phone(panel, seat) else None
        elif self.flow.idle and not self.flow.paused and self._holds(state):
            self._told_to_go_on = prompts.ask_to_go_on(panel, state)
        elif self._finish and state.phase in ("race", "pick"):
            if state.pickers:
                panel.address(
                    state.pickers[0], prompts.pick_heading(state, asked=asked is not None)
                )
            else:
                panel.heading(self._caveat or "The finish")
            panel.finishers(state, self._finish.order, self._finish.stopped)
        else:
            prompts.show_waiting(panel, state, revealed=self.flow.revealed)
        return None

    def _ask_reloads(self, panel: Panel, asked: int) -> Reload | None:
        """The rules take the seats one by one, so one form answers for each person in turn."""
        state, seats = self._state, self.flow.session.seats
        if self._reloads is None or asked not in self._reloads.seats:
            people = [seat for seat in choosers(state) if seats[seat].is_person and seat >= asked]
            self._reloads = ReloadForm(state, [s for s in people if not self._is_on_phone(s)])
        if not self._reloads.settled:
            self._reloads.draw(panel)
        return Reload(asked in self._reloads.reloading) if self._reloads.settled else None

    def _new_form(self, seat: int) -> EntryForm:
        moves = [move for move in legal_moves(self._state) if isinstance(move, Enter)]
        return EntryForm(seat, moves, shared=self._shared)

    def _start_race(self, state: State) -> None:
        """This engine would make another race of an earlier one's, so that is not run again."""
        session, upcoming = self.flow.session, self.flow.upcoming
        if upcoming and session.earlier_engine(len(session.steps)):
            self._heat, self._caveat = None, "As recorded: an earlier version ran this race"
            return
        recorded = upcoming if isinstance(upcoming, Finish | Stall) else None
        self._heat = HeatShow(state, self._speedway, self.names, self.looks, recorded)
        self._caveat = None
