"""A game in play: the one loop behind the window, the command line, batches and the library."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic

from whirly.games.bots import choose_at_random
from whirly.games.game import ActionT, EventT, Game, IllegalActionError, ResultT, StateT
from whirly.games.seats import Seat, require_bots
from whirly.racing.build import EngineSpan
from whirly.seeds import Stream, generator, settle_seed
from whirly.store.verification import HOLDS


@dataclass(frozen=True)
class Step(Generic[StateT, ActionT, EventT]):
    """One action and what it did. `seat` is None if chance acted."""

    seat: int | None
    action: ActionT
    before: StateT
    after: StateT
    events: Sequence[EventT]


class Session(Generic[StateT, ActionT, EventT, ResultT]):
    """What happens next depends only on the seed and the steps so far.

    No generator lives between steps, so undoing or continuing a save cannot change any luck.
    """

    def __init__(
        self,
        game: Game[StateT, ActionT, EventT, ResultT],
        seats: Sequence[Seat],
        seed: int | None = None,
    ) -> None:
        self.game = game
        self.seats = tuple(seats)
        self.seed = settle_seed(seed)
        self.state = game.start()
        self.steps: list[Step[StateT, ActionT, EventT]] = []
        self.earlier_engines: tuple[EngineSpan, ...] = ()
        self.verification = HOLDS  # until a stored game's check says otherwise
        self._moves_made = [0] * len(seats)

    @property
    def is_over(self) -> bool:
        return self.game.is_over(self.state)

    @property
    def person_to_move(self) -> int | None:
        """The seat of the person whom the game is waiting for, if it is."""
        seat = None if self.is_over else self.game.mover(self.state)
        return seat if seat is not None and self.seats[seat].is_person else None

    @property
    def events(self) -> list[EventT]:
        return [event for step in self.steps for event in step.events]

    def earlier_engine(self, step: int) -> int | None:
        """The version that played step number `step`, if this build did not."""
        return next((span.version for span in self.earlier_engines if step < span.until), None)

    def from_the_start(self) -> "Session[StateT, ActionT, EventT, ResultT]":
        """The same game with no step taken, for a replay."""
        fresh = Session(self.game, self.seats, self.seed)
        fresh.earlier_engines, fresh.verification = self.earlier_engines, self.verification
        return fresh

    def decide(self) -> ActionT:
        """What chance or the bot to move does now. It changes nothing, so any thread may ask."""
        state = self.state
        index = self.game.mover(state)
        if index is None:
            return self.game.chance(state, self.seed)
        seat, view = self.seats[index], self.game.view(state, index)
        moves = tuple(self.game.legal_moves(state))
        if seat.bot is not None:
            return _offered(seat.bot.choose(view, moves), moves, seat, index)
        if len(moves) == 1:
            return moves[0]
        policy = choose_at_random if seat.level == "random" else self.game.policies[str(seat.level)]
        rng = generator(self.seed, Stream.BOTS, index, self._moves_made[index])
        return policy(view, moves, rng)

    def play(self, action: ActionT) -> Step[StateT, ActionT, EventT]:
        if self.is_over:
            raise IllegalActionError("the game is over")
        seat = self.game.mover(self.state)
        after, events = self.game.apply(self.state, action)
        step = Step(seat, action, self.state, after, events)
        self.steps.append(step)
        self.state = after
        if seat is not None:
            self._moves_made[seat] += 1
        return step

    def play_out(self) -> ResultT:
        """Let the bots finish the game."""
        require_bots(self.seats)
        while not self.is_over:
            self.play(self.decide())
        return self.result()

    def result(self) -> ResultT:
        players = tuple(seat.player for seat in self.seats)
        return self.game.result(self.state, self.events, seed=self.seed, players=players)

    @property
    def can_undo(self) -> bool:
        return self._undo_point() is not None

    def undo(self) -> None:
        """Take back a person's last move, and any that bots have made since."""
        point = self._undo_point()
        if point is None:
            raise IllegalActionError("there is no move that can be taken back")
        while len(self.steps) > point:
            step = self.steps.pop()
            self.state = step.before
            if step.seat is not None:
                self._moves_made[step.seat] -= 1
        self.earlier_engines = tuple(
            span._replace(until=min(span.until, point)) for span in self.earlier_engines
        )

    def _undo_point(self) -> int | None:
        if self.is_over:
            return None
        for index in reversed(range(len(self.steps))):
            step = self.steps[index]
            if step.seat is None or any(map(self.game.reveals, step.events)):
                return None
            if self.seats[step.seat].is_person:
                return index
        return None


def _offered(choice: object, moves: Sequence[ActionT], seat: Seat, index: int) -> ActionT:
    """Our own copy of the move that a user's bot chose."""
    for move in moves:
        if type(move) is type(choice) and move == choice:
            return move
    raise IllegalActionError(
        f"{seat.name} in seat {index + 1} chose {choice!r}, which is not one of the"
        f" {len(moves)} legal moves that it was given, such as {moves[0]!r}"
    )
