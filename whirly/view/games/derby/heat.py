"""One race of the game, shown as the race window shows any race."""

from collections.abc import Sequence

from whirly.games.derby.actions import Finish, Stall
from whirly.games.derby.chance import heat_field, race_outcome, team_of
from whirly.games.derby.state import Heat, State
from whirly.racing.field import Entrant, Field
from whirly.racing.race import Race
from whirly.view.games.derby.cards import ASPECT, draw_card
from whirly.view.kit import Box, Canvas, Look, theme
from whirly.view.race.embedded import EmbeddedRace
from whirly.view.race.picture.course_tiles import Speedway
from whirly.view.race.story.labelling import Labelling
from whirly.words import ordinal


class HeatShow(EmbeddedRace):
    """In a replay, `recorded` is how the race ended when it counted."""

    def __init__(
        self,
        state: State,
        speedway: Speedway,
        names: Sequence[str],
        looks: Sequence[Look],
        recorded: Finish | Stall | None = None,
    ) -> None:
        assert state.seed is not None
        self._state, self._looks, self._recorded = state, looks, recorded
        self._seats = [seat for seat, count in enumerate(state.heat.entries) for _ in range(count)]
        title = "Race-off" if state.leaders else f"Race {state.race} of {state.rules.races}"
        by_team = {team_of(seat): look for seat, look in enumerate(looks)}
        race = Race(speedway.track, _named_field(state.heat, names), state.seed)
        super().__init__(race, Labelling(title, speedway.track.name, looks=by_team), speedway)
        if not state.leaders:
            self.running_order.keep_to_prizes(max(len(state.prizes), 1))
            self.time = self.running_order.start

    @property
    def outcome(self) -> Finish | Stall | None:
        return race_outcome(self.race.result) if self.race.result else None

    @property
    def differs(self) -> bool:
        """Whether it has parted from its record, as it may on another kind of computer."""
        return None not in (self._recorded, self.outcome) and self.outcome != self._recorded

    def update(self, dt: float) -> None:
        super().update(dt)
        if self._recorded and self.differs:
            self.disown("Reconstruction", "This computer races it differently. The record stands.")

    def draw_stakes(self, canvas: Canvas, box: Box) -> None:
        """The prizes, and who has earned a pick so far."""
        state = self._state
        for card in state.prizes:
            spot, box = box.cut_left(box.h / ASPECT, 5)
            draw_card(canvas, card, spot)
        box = box.cut_left(6)[1]
        out = [] if self.differs else self._out_so_far()
        for place in range(min(1 if state.leaders else len(state.prizes), len(self._seats))):
            cell, box = box.cut_left(32, 2)
            label, (x, y) = cell.cut_bottom(14)[0], cell.moved(0, -7).centre
            canvas.circle((x, y), 14, theme.MEDALS[place] if place < 3 else theme.EDGE)
            canvas.circle((x, y), 11.5, theme.WOOD_DARK)
            if place < len(out):
                canvas.badge(self._looks[out[place]], (x, y), 12)
            canvas.text(ordinal(place + 1), label, theme.TAG, theme.CREAM_SOFT, "centre")
        canvas.paragraph(_aim(state), box.cut_left(8)[1], theme.STRONG, theme.PAPER, "left")

    def _out_so_far(self) -> list[int]:
        result, outcome = self.race.result, self.outcome
        if result and self.time >= result.duration and isinstance(outcome, Finish):
            return list(outcome.order)
        return [
            self._seats[event.ball]
            for event in self.race.timeline.events
            if event.kind == "drop" and event.time <= self.time
            if event.ball is not None and event.ball < len(self._seats)
        ]


def _named_field(heat: Heat, names: Sequence[str]) -> Field:
    """The game's own field, with its marbles called after their owners."""
    numbered = max(heat.entries) > 1
    entrants = tuple(
        Entrant(f"{names[seat]} #{number}" if numbered else names[seat], team_of(seat))
        for seat, count in enumerate(heat.entries)
        for number in range(1, count + 1)
    )
    field = heat_field(heat)
    return Field(entrants, field.thunderball, field.load)


def _aim(state: State) -> str:
    if state.leaders:
        return "The first to finish wins the game"
    if state.heat.thunderball is not None:
        return "Finish before the Thunderball plugs the hole!"
    if len(state.prizes) < 2:
        return "The first to finish wins the prize" if state.prizes else "Racing for no prizes"
    return f"The first {len(state.prizes)} to finish pick the prizes"
