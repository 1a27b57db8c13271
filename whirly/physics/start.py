"""A race before its first step, as the drivers take it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from whirly.physics.build import build_model
from whirly.physics.engine.chance import MODULUS
from whirly.physics.engine.model import Index, Model
from whirly.physics.engine.state import (
    LOOK_AHEAD,
    NOBODY,
    BallState,
    BarState,
    Contact,
    MoverState,
    RaceState,
    StageState,
    State,
)
from whirly.physics.scene import Scene, build_scene
from whirly.track.model import Track
from whirly.track.pace import step_rate

# Packed discs have three each, and a wall. Any more, in a crush, feel no friction.
_CONTACTS_A_BALL = 4


@dataclass(frozen=True, eq=False)
class Setting:
    """A track as every race on it needs it: the step's tables, and pymunk's shapes."""

    model: Model
    scene: Scene


def setting_of(track: Track, rate: int | None = None) -> Setting:
    model = build_model(track, rate or step_rate(track))
    return Setting(model, build_scene(track, model))


def chance_states(chance: np.random.Generator) -> tuple[int, int]:
    """First states for the engine's two generators: that of taps, and that of inlets."""
    taps, inlets = (1 + (chance.bit_generator.random_raw() >> 2) % (MODULUS - 1) for _ in range(2))
    return taps, inlets


@dataclass(frozen=True)
class Start:
    """Lists are in the order of loading. `listed` gives each ball's place in the field."""

    seed: int
    setting: Setting
    race: RaceState
    balls: list[BallState]
    listed: list[int]
    lap_places: list[int]

    @property
    def most_contacts(self) -> int:
        return _CONTACTS_A_BALL * len(self.balls)

    def slot(self, index: int) -> int | None:
        thunderball = self.race.thunderball
        return None if index == thunderball else index + 1 - (NOBODY < thunderball < index)

    def state(self, blanks: Callable[[Any, int], Any]) -> State:
        """It shares the race and the balls, so a start serves one race.

        `blanks` makes the driver's own kind of table, for those that are written before being read.
        """
        model, count = self.setting.model, len(self.balls)
        lap_places = blanks(int, model.laps)
        lap_places[:] = self.lap_places
        return State(
            self.race,
            self.balls,
            stages=blanks(StageState, len(model.stages)),
            movers=blanks(MoverState, len(model.movers)),
            bars=blanks(BarState, len(model.bars)),
            lap_places=lap_places,
            contacts=blanks(Contact, self.most_contacts),
            order=blanks(Index, count),
            xs=blanks(float, count + LOOK_AHEAD),
            ys=blanks(float, count + LOOK_AHEAD),
            touching=blanks(Index, count),
        )
