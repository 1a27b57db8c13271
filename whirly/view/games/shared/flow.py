"""The pace of a game on screen: events one at a time, bots thinking aside, and saving."""

from collections import deque
from collections.abc import Callable, Iterable
from typing import Any, Generic

from whirly.errors import WhirlyError
from whirly.games.game import ActionT, EventT, ResultT, StalledError, StateT
from whirly.games.saves import SaveFile
from whirly.games.session import Session
from whirly.view.background import Job, in_thread
from whirly.view.games.shared.table import Table
from whirly.view.kit import window_text

# Most choices take less than this, and so cost no frame. The rest finish in the background.
_THOUGHT_WITHIN_A_FRAME = 0.004


class Flow(Generic[StateT, ActionT, EventT, ResultT]):
    """A live game is written to `save`. Without one, the actions in `script` are replayed.

    `session` is ahead of the picture by the events still to be shown.
    """

    def __init__(
        self,
        session: Session[StateT, ActionT, EventT, ResultT],
        make_table: Callable[["AnyFlow"], Table[StateT, ActionT, EventT, ResultT]],
        save: SaveFile | None,
        script: Iterable[ActionT] = (),
    ) -> None:
        self.session = session
        self.save = save
        self.paused = False
        self.revealed = False  # whether the final count has named the winner
        self.event: EventT | None = None
        self.elapsed = self.duration = 0.0
        self.history: list[str] = []
        self.save_fault: str | None = None
        self.stall: str | None = None
        self._script = deque(script)
        self._waiting: deque[EventT] = deque()
        self._quiet = 0.0
        self._thought: Job[ActionT] | None = None
        self.table = make_table(self)
        self._snap()

    @property
    def replaying(self) -> bool:
        return self.save is None

    @property
    def upcoming(self) -> ActionT | None:
        """A replay's next action."""
        return self._script[0] if self._script else None

    @property
    def idle(self) -> bool:
        """Whether the picture has caught up with the game."""
        return self.event is None and not self._waiting and not self.table.busy

    @property
    def asking(self) -> int | None:
        """The seat of the person who may move now."""
        ready = self.idle and not (self.paused or self.replaying)
        return self.session.person_to_move if ready else None

    @property
    def finished(self) -> bool:
        return self.idle and self.session.is_over

    @property
    def can_undo(self) -> bool:
        return not self.replaying and self.session.can_undo

    def play(self, action: ActionT) -> None:
        self._waiting.extend(self.session.play(action).events)
        self._quiet, self._thought = 0, None
        self.write_save()
        self._show_events()

    def undo(self) -> None:
        self.session.undo()
        self.write_save()
        self._snap()

    def skip(self) -> None:
        """End the event being shown, or the quiet before the next."""
        self.elapsed = self.duration
        self._quiet += 60 * self.idle
        if self.table.busy:
            self.table.skip()

    def reveal(self, headline: str) -> None:
        """The final count has named the winner, so the table may too."""
        if not self.revealed:
            self.revealed = True
            held = filter(self.table.names_winner, self.session.events)
            self.history += list(filter(None, map(self.table.describe, held))) or [headline]

    def write_save(self) -> None:
        """A failure is kept in `save_fault`. Play goes on, and the next move tries again."""
        if self.save:
            try:
                self.save.write(self.session)
                self.save_fault = None
            except WhirlyError as error:
                self.save_fault = window_text(error)

    def update(self, dt: float) -> None:
        if self.paused:
            return
        self.elapsed += dt
        self.table.update(dt)
        self._show_events()
        if self.idle and not self.session.is_over and not self.stall:
            self._quiet += dt
            action = self._next_action()
            if action is not None:
                self.play(action)

    def _show_events(self) -> None:
        while self.elapsed >= self.duration and not self.table.busy:
            if self.event is not None:
                self.table.end(self.event)
            self.event, self.elapsed, self.duration = None, 0, 0
            if not self._waiting or self.table.busy:
                return
            self.event = self._waiting.popleft()
            if self.table.names_winner(self.event):
                self.history.append("That ends the game. Time for the final count…")
            elif line := self.table.describe(self.event):
                self.history.append(line)
            self.duration = self.table.begin(self.event)

    def _next_action(self) -> ActionT | None:
        state = self.session.state
        if self.asking is not None or self._quiet < self.table.delay(state):
            return None
        if self.replaying:
            return self._script.popleft()
        if (supplied := self.table.supply(state)) is not None:
            return supplied
        if self._thought is None:
            steps = in_thread(lambda _: self.session.decide(), _THOUGHT_WITHIN_A_FRAME)
            self._thought = Job(steps)
        if not self._thought.poll():
            return None
        try:
            return self._thought.result
        except StalledError as stall:
            self.stall = window_text(stall)
            return None

    def _snap(self) -> None:
        self._waiting.clear()
        self.event, self._thought = None, None
        self.elapsed = self.duration = self._quiet = 0
        self.table.snap(self.session.state)
        self.history = list(filter(None, map(self.table.describe, self.session.events)))


AnyFlow = Flow[Any, Any, Any, Any]
