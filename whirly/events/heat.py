"""One race of an event."""

from dataclasses import dataclass, replace
from typing import Literal, Protocol

from whirly.racing.fast import fast_race, lone_race
from whirly.racing.field import Field
from whirly.racing.result import MarbleResult, RaceResult
from whirly.track.model import Track

Pick = Literal["first", "last"]

# So few marbles are raced plainly in about the time that the compiled driver takes to load.
_FEW_MARBLES = 30


class Racer(Protocol):
    """`lone_race` or `fast_race`."""

    def __call__(
        self, track: Track, field: Field, seed: int, *, places: int | None = None
    ) -> RaceResult: ...


@dataclass(frozen=True)
class Heat:
    """It stops once `places` marbles are out. The best `through` go on to the next round.

    A draw's final gives `prizes` instead, each to another name. Where a name has several marbles
    in it, the heat is `open_ended`: only racing shows how soon it is decided.
    """

    title: str
    round: int
    track: Track
    field: Field
    seed: int
    places: int | None = None
    through: int = 0
    prizes: int = 0
    pick: Pick = "first"
    open_ended: bool = False


@dataclass(frozen=True)
class Raced:
    heat: Heat
    result: RaceResult

    @property
    def ranking(self) -> tuple[MarbleResult, ...]:
        """Best first. Marbles that are not out rank by their slots, which were drawn by lot."""
        return self.result.marbles if self.heat.pick == "first" else self.result.marbles[::-1]

    @property
    def prize_winners(self) -> list[str]:
        return list(dict.fromkeys(marble.team for marble in self.ranking))[: self.heat.prizes]

    @property
    def timed_out(self) -> bool:
        return self.result.ending == "time_limit"


def racer_for(marbles: int) -> Racer:
    """The quicker way for a fresh process to race this many in all. The results are the same."""
    return lone_race if marbles <= _FEW_MARBLES else fast_race


def run_heat(heat: Heat, race: Racer) -> Raced:
    raced = Raced(heat, race(heat.track, heat.field, heat.seed, places=heat.places))
    if not heat.open_ended:
        return raced
    settled = replace(heat, places=_deciding_place(raced), open_ended=False)
    return (
        Raced(settled, raced.result) if settled.places == heat.places else run_heat(settled, race)
    )


def _deciding_place(final: Raced) -> int:
    names = [marble.team for marble in final.result.marbles]
    if final.heat.pick == "first":
        return names.index(final.prize_winners[-1]) + 1
    return max((place for place, name in enumerate(names, 1) if name != names[-1]), default=1)
