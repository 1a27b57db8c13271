"""A race before its first step, as the drivers take it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from whirly.physics.build import build_model
from whirly.physics.engine.model import Index, Model
from whirly.physics.engine.state import (
    LOOK_AHEAD,
    NOBODY,
    BallState,
    BarState,
    Contact,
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


@lru_cache(maxsize=8)
def setting_of(track: Track, rate: int | None = None) -> Setting:
    model = build_model(track, rate or step_rate(track))
    return Setting(model, build_scene(track, model))


@dataclass(frozen=True)
class Start:
    """Lists are in the order of loading. `listed` gives each ball's place in the field."""

    seed: int
    setting: Setting
    race: RaceState
    balls: list[BallState]
    listed: list[int]

    def slot(self, index: int) -> int | None:
        thunderball = self.race.thunderball
        return None if index == thunderball else index + 1 - (NOBODY < thunderball < index)

    def state(self, blanks: Callable[[Any, int], Any]) -> State:
        """It shares the race and the balls, so a start serves one race.

        `blanks` makes the driver's own kind of table, for those that are written before being read.
        """
        model, count = self.setting.model, len(self.balls)
        return State(
            self.race,
            self.balls,
            stages=[StageState(lidded=stage.opens > 0) for stage in model.stages],
            bars=[BarState(bar.dx, bar.dy, bar.dx, bar.dy) for bar in model.bars],
            contacts=blanks(Contact, _CONTACTS_A_BALL * count),
            order=blanks(Index, count),
            xs=blanks(float, count + LOOK_AHEAD),
            ys=blanks(float, count + LOOK_AHEAD),
            touching=blanks(Index, count),
        )
