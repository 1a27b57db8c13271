"""What may spoil the races of a track that loads."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from itertools import islice

from whirly.track.course import compile_course
from whirly.track.model import Track
from whirly.track.warnings.crowding import crowding_warnings
from whirly.track.warnings.floors import floor_warnings
from whirly.track.warnings.ground import Ground
from whirly.track.warnings.laps import lap_warnings
from whirly.track.warnings.placement import placement_warnings, thunderball_warning
from whirly.track.warnings.stalls import stall_warnings
from whirly.track.warnings.warning import TooIntricateError, TrackWarning

__all__ = ["TrackWarning", "thunderball_warning", "track_warnings"]

_Search = Callable[[Ground], Iterator[TrackWarning]]
_SEARCHES: dict[str, _Search] = {
    "flaws in the floor": floor_warnings,
    "stalls": stall_warnings,
    "pinches and overlaps": crowding_warnings,
    "misplaced parts": placement_warnings,
}
_MOST_OF_A_SORT = 200


@lru_cache(maxsize=4)
def track_warnings(track: Track) -> tuple[TrackWarning, ...]:
    """Found from the geometry alone, with no race run."""
    found: list[TrackWarning] = []
    for index in range(len(compile_course(track).stages)):
        ground = Ground(track, index)
        for what, search in _SEARCHES.items():
            found += (replace(each, stage=index) for each in _bounded(ground, search, what))
    # On a circuit, a Thunderball that plugged a hole would stop every marble.
    falls = thunderball_warning(track) if track.laps == 1 else None
    return (*found, *lap_warnings(track), *([falls] if falls else []))


def _bounded(ground: Ground, search: _Search, what: str) -> Iterator[TrackWarning]:
    """A search that is cut short says so."""
    found = search(ground)
    with suppress(TooIntricateError):
        yield from islice(found, _MOST_OF_A_SORT)
        if next(found, None) is None:
            return
    message = (
        f"the {ground.floor.noun} is too crowded to look for all its {what}; "
        "race it to find the rest"
    )
    yield TrackWarning("unchecked", ground.key() or "surface", message, ground.floor.exit)
