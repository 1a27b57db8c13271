"""A person choosing bears, one click at a time, from the takes that the rules allow."""

from collections.abc import Hashable, Iterable, Mapping

import pygame

from whirly.games.polar.actions import Take
from whirly.games.polar.state import Bear
from whirly.view import sound
from whirly.view.kit import Box, Ui
from whirly.view.kit.controls import ENTER_KEYS

_ARROWS = {
    pygame.K_LEFT: (-1, 0),
    pygame.K_RIGHT: (1, 0),
    pygame.K_UP: (0, -1),
    pygame.K_DOWN: (0, 1),
}


class Choice:
    def __init__(self, moves: Iterable[object] = ()) -> None:
        self._takes = {move.bears for move in moves if isinstance(move, Take)}
        self.candidates = sorted({bear for bears in self._takes for bear in bears})
        self.first: Bear | None = None

    @property
    def lit(self) -> set[Bear]:
        """The bears that can be taken, or that can go with the one already chosen."""
        if self.first is None:
            return set(self.candidates)
        return {b for bears in self._takes if self.first in bears for b in bears} - {self.first}

    def pick(self, bear: Bear) -> Take | None:
        """Returns the take once nothing is left to choose."""
        if self.first and bear in self.lit:
            return Take(tuple(sorted((self.first, bear))))
        self.first = None if bear == self.first else bear
        return Take((bear,)) if self.first and not self.lit else None

    def offer(self, ui: Ui, boxes: Mapping[Bear, Box], labels: Mapping[Bear, str]) -> Take | None:
        """Make each candidate a control. Returns the take, if one is completed now."""
        touches = {bear: ui.touch(boxes[bear], labels[bear]) for bear in self.candidates}
        take = None
        for bear, box in boxes.items():
            if touches and bear not in touches and box.contains(ui.mouse):
                ui.tip = ("Only glowing bears can be taken", box)
        for bear, touch in touches.items():
            ui.focus_ring(touch, boxes[bear].inset(2))
            if touch.hovered or touch.focused:
                ui.tip = ("Put it back" if bear == self.first else labels[bear], boxes[bear])
            if touch.clicked:
                sound.play("tap")
                take = self.pick(bear)
        stops = self.lit | {self.first}
        _steer(ui, {touch.identity: boxes[b] for b, touch in touches.items() if b in stops})
        return take


def _steer(ui: Ui, boxes: Mapping[Hashable, Box]) -> None:
    """Left and right visit these bears in turn; up and down go to the nearest that way."""
    order = sorted(boxes, key=lambda identity: boxes[identity].centre)
    controls = ui.controls
    if controls.focus not in boxes:
        if order and (controls.take_key(*_ARROWS) or ui.shortcut(ENTER_KEYS[0])):
            controls.focus = order[0]
        return
    for key, (across, down) in _ARROWS.items():
        if not controls.take_key(key):
            continue
        x, y = boxes[controls.focus].centre
        beyond = [other for other in order if (boxes[other].centre[1] - y) * down > 1]
        controls.focus = min(
            beyond,
            key=lambda other: abs(boxes[other].centre[1] - y) + 2 * abs(boxes[other].centre[0] - x),
            default=order[(order.index(controls.focus) + across) % len(order)],
        )
