"""Polar Derby's table. It moves the bears from one event's position to the next."""

from collections.abc import Mapping, Sequence

from whirly.games.polar.actions import (
    Action,
    Event,
    GameEnded,
    Roll,
    Rolled,
    TurnEnded,
)
from whirly.games.polar.record import PolarResult
from whirly.games.polar.state import Bear, Phase, Position
from whirly.view import sound
from whirly.view.games.polar import panels, prompt, skaters, words
from whirly.view.games.polar.choice import Choice
from whirly.view.games.polar.cues import Cue, cue_for
from whirly.view.games.polar.dice import draw_dice
from whirly.view.games.polar.help import how_to_play
from whirly.view.games.polar.layout import BOARDS, Layout, bear_boxes, lay_out
from whirly.view.games.polar.rink import draw_banner, draw_rink
from whirly.view.games.polar.skaters import Glide, Pose, Skaters
from whirly.view.games.shared.naming import fit_sentence
from whirly.view.games.shared.reader import Section
from whirly.view.games.shared.table import Table
from whirly.view.kit import Box, Ui, ease, theme

_BOT_SECONDS = {Phase.READY: 0.45, Phase.TAKING: 1.0, Phase.DECIDING: 0.6}
# The share of a move's time over which the bears set off, one after another.
_STAGGER = 0.3


class PolarTable(Table[Position, Action, Event, PolarResult]):
    """`shown` is the position before the event on show, and `coming` the one after it."""

    keys = (
        ("R", "Roll"),
        ("K", "Stop and keep"),
        ("← → Enter", "Pick a bear"),
        ("J", "Just this one"),
        ("B", "Bust chance"),
    )

    def snap(self, state: Position) -> None:
        self.skaters = Skaters(state.rules)
        self.dice, self._throw = state.dice, state.rolls
        self._settle(state)

    def begin(self, event: Event) -> float:
        self.coming, self.choice = event.after, Choice()
        self._cue = cue_for(event, self.names)
        if isinstance(event, Rolled):
            self.dice, self._throw = event.dice, event.after.rolls
        if self._cue.sound:
            sound.play(self._cue.sound)
        return self._cue.seconds

    def end(self, event: Event) -> None:
        if isinstance(event, TurnEnded):
            self.dice = None
        self._settle(event.after)

    def update(self, dt: float) -> None:
        self.skaters.time += dt

    def cancel(self) -> bool:
        chosen, self.choice.first = self.choice.first, None
        return chosen is not None

    def delay(self, state: Position) -> float:
        return _BOT_SECONDS.get(state.phase, 0)

    def describe(self, event: Event) -> str | None:
        return words.news(event, self.names)

    def names_winner(self, event: Event) -> bool:
        return isinstance(event, GameEnded) and not event.after.rules.match

    def count_places(self, box: Box) -> tuple[Box, Box]:
        """On the empty rink, so that every pile stays in sight."""
        layout = lay_out(box, len(self.names))
        return layout.rink.inset(BOARDS + 8), layout.tray.inset(0, 12).place(760, 42, "bottom")

    def help(self) -> Sequence[Section]:
        return how_to_play(self.shown.rules)

    def breakdown(self, result: PolarResult) -> Mapping[str, Sequence[int]]:
        rules = self.shown.rules
        parts = {f"Game {n}": game.scores for n, game in enumerate(result.games, 1) if rules.match}
        return (
            parts
            if rules.kids
            else {**parts, "Bears" if rules.match else "Bears (tie-break)": result.bears}
        )

    def draw(self, ui: Ui, box: Box) -> None:
        layout = lay_out(box, len(self.names))
        boxes = bear_boxes(layout, self.shown, self.flow.session.seed)
        draw_rink(ui, layout.rink)
        self._draw_seats(ui, layout)
        if self._result:
            self._draw_ending(ui, layout, boxes, self._result)
            return
        panels.draw_pulled(ui, layout.pulled, self.shown, self.names)
        panels.draw_colors(ui, layout.colors, self.shown)
        move = self._draw_prompt(ui, layout)
        self._draw_bears(ui, layout, boxes)
        tumble = self.progress if isinstance(self.flow.event, Rolled) else 1
        draw_dice(ui, layout.dice, self.shown.rules, self.dice, self._throw, tumble)
        if self._cue.banner:
            draw_banner(ui, layout.rink, self._cue.banner, self._cue.colour, self.progress)
        if self.flow.asking is not None:
            labels = {bear: words.bear_label(bear, self.shown, self.names) for bear in boxes}
            if move := self.choice.offer(ui, boxes, labels) or move:
                self.flow.play(move)

    def _settle(self, position: Position) -> None:
        session = self.flow.session
        self.shown = self.coming = position
        self.choice = Choice(session.game.legal_moves(position))
        self._cue = Cue(0)
        # Every game of a match ends in this phase, but only the last is followed by the count.
        is_last = position.phase is Phase.OVER and session.is_over
        self._result = session.result() if is_last else None

    @property
    def _travel(self) -> float:
        """From 0 to 1 as the bears move."""
        return ease.clamp((self.progress - self._cue.wait) / (1 - self._cue.wait))

    @property
    def _winners(self) -> Sequence[int]:
        """The seats to celebrate just now."""
        event = self.flow.event
        if isinstance(event, GameEnded) and self.shown.rules.match:
            return event.winners
        revealed = self._result if self.flow.revealed else None
        return [seat - 1 for seat in revealed.winners] if revealed else []

    def _draw_seats(self, ui: Ui, layout: Layout) -> None:
        counted = self.coming if self._travel > 0.8 else self.shown
        in_the_light = [self.shown.seat] if self.shown.middle else self._winners
        for seat, (box, look) in enumerate(zip(layout.seats, self.looks, strict=True)):
            panels.draw_seat(ui, box, counted, seat, self.names, look, active=seat in in_the_light)

    def _draw_ending(
        self, ui: Ui, layout: Layout, boxes: Mapping[Bear, Box], result: PolarResult
    ) -> None:
        told = words.closing_words(result, self.names) if self.flow.revealed else "Counting…"
        panels.draw_closing_words(ui, layout.tray, told)
        self._draw_bears(ui, layout, boxes)

    def _draw_prompt(self, ui: Ui, layout: Layout) -> Action | None:
        heading, text = words.status(self.shown, self.flow.event)
        if self.flow.asking is not None:
            heading = "Your turn, {}!"
        if "{}" in heading:
            room, styles = layout.prompt.w - 24, (theme.LABEL, theme.TAG)
            heading, _ = fit_sentence(ui, heading, self.names, self.shown.seat, room, *styles)
        if self.flow.asking is None:
            prompt.draw_status(ui, layout.prompt, heading, text)
            return None
        move = prompt.ask(ui, layout.prompt, self.shown, self.choice, heading)
        may_roll = self.shown.phase is not Phase.TAKING
        return Roll() if may_roll and ui.touch(layout.dice, "Dice", kind="cover").clicked else move

    def _draw_bears(self, ui: Ui, layout: Layout, boxes: Mapping[Bear, Box]) -> None:
        ends = boxes
        if self.coming is not self.shown:
            ends = bear_boxes(layout, self.coming, self.flow.session.seed)
        glides = self._glides(boxes, ends)
        with ui.clipped(layout.rink.inset(BOARDS + 6)):
            for glide in glides:
                skaters.draw_trail(ui, glide)
        staying = boxes.keys() - {glide.bear for glide in glides}
        lit, making_room = self.choice.lit, ease.in_out(self._travel * 1.6)
        for bear in sorted(staying, key=lambda bear: (bear in lit, bear)):
            box = skaters.between(boxes[bear], ends[bear], making_room)
            self.skaters.stand(ui, bear, box, self._pose(bear, lit))
        for glide in glides:
            self.skaters.skate(ui, glide, self._cue.mood)

    def _glides(self, starts: Mapping[Bear, Box], ends: Mapping[Bear, Box]) -> list[Glide]:
        before, after = _places(self.shown), _places(self.coming)
        movers = [bear for bear in starts if before[bear] != after[bear]]
        return [
            Glide(bear, starts[bear], ends[bear], ease.clamp(under_way / (1 - _STAGGER)))
            for order, bear in enumerate(movers)
            for under_way in [self._travel - _STAGGER * order / len(movers)]
        ]

    def _pose(self, bear: Bear, lit: set[Bear]) -> Pose:
        position = self.shown
        if any(bear in position.piles[seat] for seat in self._winners):
            return skaters.CHEERING
        if bear == self.choice.first:
            return skaters.CHOSEN
        if bear in lit:
            return skaters.LIT
        own = bear in position.piles[position.seat] or any(bear == p.bear for p in position.pulled)
        return skaters.DOZING if bear.color in position.closed and not own else skaters.STANDING


def _places(position: Position) -> dict[Bear, int]:
    """A number for each bear's place: the middle, the pulled area or one of the piles."""
    groups = [position.middle, [pull.bear for pull in position.pulled], *position.piles]
    return {bear: place for place, bears in enumerate(groups) for bear in bears}
