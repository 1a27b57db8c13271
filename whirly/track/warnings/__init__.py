"""What may spoil the races of a track that loads."""

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import islice

from whirly.track.model import Track
from whirly.track.warnings.crowding import crowding_warnings
from whirly.track.warnings.placement import placement_warnings, thunderball_warning
from whirly.track.warnings.stalls import stall_warnings
from whirly.track.warnings.warning import TooIntricateError, TrackWarning

__all__ = ["TrackWarning", "thunderball_warning", "track_warnings"]


_MOST_OF_A_SORT = 200


@lru_cache(maxsize=4)
def track_warnings(track: Track) -> tuple[TrackWarning, ...]:
    """Found from the geometry alone, with no race run."""
    falls = thunderball_warning(track)
    return (
        *_bounded(track, stall_warnings(track), "stalls"),
        *_bounded(track, crowding_warnings(track), "pinches and overlaps"),
        *_bounded(track, placement_warnings(track), "misplaced parts"),
        *([falls] if falls else []),
    )


def _bounded(track: Track, found: Iterator[TrackWarning], what: str) -> Iterator[TrackWarning]:
    """A search that is cut short says so."""
    with suppress(TooIntricateError):
        yield from islice(found, _MOST_OF_A_SORT)
        if next(found, None) is None:
            return
    message = f"the track is too crowded to look for all its {what}; race it to find the rest"
    yield TrackWarning("unchecked", "surface", message, radius=track.surface.radius)
