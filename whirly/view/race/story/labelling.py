"""What a race is shown as: its title, and what the audience should know about it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from whirly.events.trust import CHANGED_TRACK, LISTED_ORDER, track_marks
from whirly.track.model import Track

if TYPE_CHECKING:
    from whirly.view.kit.teams import Look


@dataclass(frozen=True)
class Labelling:
    """Without a `title` or a `subtitle`, the track's name and the seed stand there.

    `marks` and `fingerprint` are in every picture, from the line-up to the end. `looks` are by
    team. Without `podium` the race is part of something larger, and nobody is said to have won it.
    """

    title: str = ""
    subtitle: str = ""
    marks: tuple[str, ...] = ()
    fingerprint: str = ""
    looks: "Mapping[str, Look] | None" = None
    podium: bool = True
    last_wins: bool = False

    def with_marks(self, *marks: str) -> "Labelling":
        return replace(self, marks=tuple(dict.fromkeys((*self.marks, *marks))))

    def with_fresh_seed(self, track: Track) -> "Labelling":
        """For a new race, of which only the marks of the track and the loading still hold."""
        marks = track_marks(track, overridden=CHANGED_TRACK in self.marks)
        return replace(self, marks=(*[LISTED_ORDER] * (LISTED_ORDER in self.marks), *marks))


PLAIN = Labelling()
