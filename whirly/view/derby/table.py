"""The table of Whirly Derby: it shows each event in turn, and asks people for their moves."""

import math
from collections.abc import Mapping, Sequence
from functools import lru_cache

import pygame

from whirly.games.derby import events as saw
from whirly.games.derby.actions import Action, DerbyMove, Enter, Finish, Pick
from whirly.games.derby.game import Derby
from whirly.games.derby.moves import legal_moves, mover
from whirly.games.derby.narration import describe
from whirly.games.derby.record import DerbyResult
from whirly.games.derby.state import State
from whirly.view import sound
from whirly.view.derby import prompts
from whirly.view.derby.bowl import Bowl
from whirly.view.derby.entry import EntryForm, typed_digit
from whirly.view.derby.flights import Flights, at_rest
from whirly.view.derby.help import how_to_play
from whirly.view.derby.layout import Layout
from whirly.view.derby.mat import draw_mat
from whirly.view.derby.panel import Panel
from whirly.view.derby.supply import draw_spare_thunderball, draw_supply
from whirly.view.kit import Box, Ui, theme
from whirly.view.tabletop.reader import Section
from whirly.view.tabletop.table import AnyPacing, Table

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
    saw.Counted: (0.6, "score"),
    saw.RaceOffWon: (1.5, "score"),
}
_BOT_PAUSE = 0.3
_layout = lru_cache(maxsize=1)(Layout)


class DerbyTable(Table[State, Action, saw.Event, DerbyResult]):
    keys = (("1–9", "Marbles or prize"), ("Enter", "Go on"))

    def __init__(self, flow: AnyPacing) -> None:
        super().__init__(flow)
        game = flow.session.game
        assert isinstance(game, Derby)
        self._game = game
        self._shared = sum(seat.is_person for seat in flow.session.seats) > 1
        self._bowl = Bowl(game.track, self.looks)
        self._state = game.start()
        self._form: EntryForm | None = None
        self._finish: Finish | None = None
        self._told_to_go_on = False

    def snap(self, state: State) -> None:
        self._state, self._form, self._told_to_go_on = state, None, False
        finishes = [s.action for s in self.flow.session.steps if isinstance(s.action, Finish)]
        self._finish = finishes[-1] if state.phase == "pick" else None
        self._bowl.clear()
        if state.phase == "race":
            self._bowl.start(state)

    def begin(self, event: saw.Event) -> float:
        self._form, self._told_to_go_on = None, False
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
            self._bowl.start(event.state)
        elif isinstance(event, saw.Finished | saw.Stalled | saw.RaceOffWon):
            self._bowl.clear()

    @property
    def busy(self) -> bool:
        return self._bowl.racing

    def skip(self) -> None:
        self._bowl.skip()

    def update(self, dt: float) -> None:
        self._bowl.update(dt)

    def delay(self, state: State) -> float:
        if self._holds(state):
            return math.inf
        return 0 if mover(state) is None else _BOT_PAUSE

    def supply(self, state: State) -> Action | None:
        return self._bowl.outcome if state.phase == "race" else None

    def cancel(self) -> bool:
        return self._form is not None and self._form.clear()

    def handle(self, event: pygame.event.Event) -> bool:
        if self.flow.asking is None or event.type != pygame.KEYDOWN:
            return False
        for move in legal_moves(self._state):
            if isinstance(move, Pick) and move.slot + 1 == typed_digit(event):
                self.flow.play(move)
                return True
        return self._form is not None and self._form.handle(event)

    def draw(self, ui: Ui, box: Box) -> None:
        game, event, asked = self._game, self.flow.event, self.flow.asking
        layout = _layout(box, game.seats, game.rules, advanced=game.advanced)
        state = self._state if event is None else at_rest(self._state, event.state)
        self._draw_pieces(ui, layout, state)
        picked = prompts.offer_prizes(ui, layout, state, asked if state.phase == "pick" else None)
        move = self._draw_panel(Panel(ui, layout), asked) or picked
        if event is not None:
            Flights(ui, layout, self.names, self.looks, self.progress).draw(self._state, event)
        if move is not None:
            self.flow.play(move)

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

    def _holds(self, state: State) -> bool:
        """Nothing new is shown while a choice could still be taken back, until someone says so."""
        return state.phase in prompts.GATES and self.flow.can_undo and not self._told_to_go_on

    def _draw_pieces(self, ui: Ui, layout: Layout, state: State) -> None:
        event = self.flow.event
        self._bowl.draw(ui, layout.bowl)
        draw_supply(ui, layout, state, self.looks)
        racing = self._state.phase == "race" or isinstance(event, saw.Launched)
        entered = racing and state.heat.thunderball is not None
        moving = isinstance(event, saw.ThunderballTaken)
        if state.advanced and state.holder is None and not (entered or moving):
            draw_spare_thunderball(ui, layout)
        active = mover(state) if event is None else getattr(event, "seat", None)
        for seat, (place, look) in enumerate(zip(layout.mats, self.looks, strict=True)):
            draw_mat(ui, place, state, seat, self.names[seat], look)
            if seat == active:
                ui.rect(place.box.inset(-4), theme.GOLD, 16, width=3.5)

    def _draw_panel(self, panel: Panel, asked: int | None) -> DerbyMove | None:
        state = self._state
        if asked is not None and state.phase == "reload":
            return prompts.ask_reload(panel, state, asked, self.names[asked], self.looks[asked])
        if asked is not None and state.phase == "entry":
            self._form = self._form or self._new_form(asked)
            return self._form.draw(panel)
        if self.flow.idle and not self.flow.paused and self._holds(state):
            self._told_to_go_on = prompts.ask_to_go_on(panel, state)
        elif state.phase == "race" or (state.phase == "pick" and self._finish):
            self._draw_places(panel, state, asked)
        else:
            prompts.show_waiting(panel, state, self.names)
        return None

    def _new_form(self, seat: int) -> EntryForm:
        moves = [move for move in legal_moves(self._state) if isinstance(move, Enter)]
        return EntryForm(self.names[seat], self.looks[seat], moves, shared=self._shared)

    def _draw_places(self, panel: Panel, state: State, asked: int | None) -> None:
        finish = self._finish or Finish(tuple(self._bowl.out_so_far))
        if state.pickers:
            seat = state.pickers[0]
            heading = prompts.pick_heading(state, self.names[seat], asked=asked is not None)
            panel.heading(heading, self.looks[seat])
        elif self._finish is None:
            panel.heading(prompts.race_heading(state))
        elif self._bowl.outcome in (None, self._finish):
            panel.heading("The finish")
        else:
            panel.heading("The finish as recorded, which this computer's race did not repeat")
        panel.finishers(state, finish.order, finish.stopped, self.looks)
