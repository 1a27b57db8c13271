"""What may spoil the races of a track that loads."""

from functools import lru_cache

from whirly.track.model import Track
from whirly.track.warnings.crowding import crowding_warnings
from whirly.track.warnings.placement import placement_warnings, thunderball_warning
from whirly.track.warnings.stalls import stall_warnings
from whirly.track.warnings.warning import TrackWarning

__all__ = ["TrackWarning", "thunderball_warning", "track_warnings"]


@lru_cache(maxsize=4)
def track_warnings(track: Track) -> tuple[TrackWarning, ...]:
    """Found from the geometry alone, with no race run."""
    falls = thunderball_warning(track)
    return (
        *stall_warnings(track),
        *crowding_warnings(track),
        *placement_warnings(track),
        *([falls] if falls else []),
    )
