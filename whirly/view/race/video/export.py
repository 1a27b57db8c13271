"""One video of a race, or of several races with cards between them."""

import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, closing, nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

import numpy as np
import pygame

from whirly.errors import WhirlyWarning
from whirly.formats.atomic import reported
from whirly.racing.field import Field
from whirly.racing.race import Race
from whirly.racing.record import RaceRecord
from whirly.track.model import Track
from whirly.view.kit.canvas import Canvas
from whirly.view.race.hud.layout import canvas_on
from whirly.view.race.presentation import Presentation, present
from whirly.view.race.story.labelling import PLAIN, Labelling
from whirly.view.race.story.live_odds import LiveOdds
from whirly.view.race.video.encoder import FRAME_RATE, SAMPLES_A_FRAME, ShowPart, Size, write_frames
from whirly.view.race.video.encoder import Part as Part
from whirly.view.race.video.encoder import check_video as check_video
from whirly.view.sound.effects import Samples
from whirly.view.sound.signals import lone_effect


class Progress(Protocol):
    def advance(self) -> None: ...


ProgressFactory = Callable[[int], AbstractContextManager[Progress]]


@dataclass(frozen=True)
class Card:
    """`paint` is given a canvas with the table on it, and the card's age in seconds."""

    seconds: float
    paint: Callable[[Canvas, float], None]
    sound: str | None = None

    def odds(self) -> None:
        return None

    def frame_count(self) -> int:
        return round(self.seconds * FRAME_RATE)

    def frames(self, picture: pygame.Surface) -> Iterator[Samples]:
        canvas = canvas_on(picture)
        sound = np.zeros((self.frame_count() * SAMPLES_A_FRAME, 2), np.float32)
        if self.sound:
            samples = lone_effect(self.sound)[: len(sound)]
            sound[: len(samples)] = samples
        for frame in range(self.frame_count()):
            canvas.table()
            self.paint(canvas, frame / FRAME_RATE)
            yield sound[frame * SAMPLES_A_FRAME : (frame + 1) * SAMPLES_A_FRAME]


@dataclass(frozen=True)
class RacePart:
    """Raced once to be counted and again to be drawn, so that a video holds one race at a time."""

    track: Track
    field: Field
    seed: int
    places: int | None = None
    labelling: Labelling = PLAIN

    def odds(self) -> LiveOdds:
        race = Race(self.track, self.field, self.seed, places=self.places)
        return LiveOdds(race, last_wins=self.labelling.last_wins)

    def frame_count(self) -> int:
        return self._shown().frame_count()

    def frames(self, picture: pygame.Surface) -> Iterator[Samples]:
        return self._shown().frames(picture)

    def _shown(self) -> ShowPart:
        race = Race(self.track, self.field, self.seed, places=self.places)
        return ShowPart(Presentation(race, labelling=self.labelling))


def export_video(
    race: Race | RaceRecord,
    path: Path,
    *,
    size: Size | None = None,
    progress: ProgressFactory | None = None,
    labelling: Labelling = PLAIN,
    highlights: bool = False,
) -> Path:
    check_video(path, size)
    show = present(race, labelling)
    if show.trouble:
        warnings.warn(show.trouble, WhirlyWarning, stacklevel=2)
    part = ShowPart(show, highlights=highlights)
    return export_parts([part], path, size=size, progress=progress)


def export_parts(
    parts: Sequence[Part],
    path: Path,
    *,
    size: Size | None = None,
    progress: ProgressFactory | None = None,
) -> Path:
    """Returns the file. `progress` is given the number of frames, and is advanced by each."""
    check_video(path, size)
    total = sum(part.frame_count() for part in parts)
    with (
        reported(path),
        closing(write_frames(parts, path, size)) as frames,
        progress(total) if progress else nullcontext() as bar,
    ):
        while True:
            try:
                next(frames)
            except StopIteration as end:
                return Path(end.value)
            if bar:
                bar.advance()
