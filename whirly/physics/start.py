"""A race before its first step, as the drivers take it."""

from dataclasses import dataclass
from functools import lru_cache

from whirly.physics.drivers.scene import Material
from whirly.physics.engine.state import NOBODY, BallState, Piece, RaceState
from whirly.track.model import Track
from whirly.track.stages.bowl import surface_profile


@dataclass(frozen=True)
class Start:
    """Lists are in the order of loading. `listed` gives each ball's place in the field."""

    seed: int
    race: RaceState
    balls: list[BallState]
    materials: list[Material]
    listed: list[int]

    def slot(self, index: int) -> int | None:
        thunderball = self.race.thunderball
        return None if index == thunderball else index + 1 - (NOBODY < thunderball < index)


@lru_cache(maxsize=8)
def profile_pieces(track: Track) -> tuple[Piece, ...]:
    profile = surface_profile(track.surface)
    rows = zip(profile.starts.tolist(), profile.coefficients.tolist(), strict=True)
    return tuple(Piece(start, *coefficients) for start, coefficients in rows)
