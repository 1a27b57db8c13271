"""Opening the window straight onto a race."""

from whirly.racing.field import Field
from whirly.racing.record import RaceRecord
from whirly.track.model import Track
from whirly.view.kit import show
from whirly.view.race.keeping import finish_keeping
from whirly.view.race.screen import RaceScreen, record_screen
from whirly.view.race.story.labelling import PLAIN, Labelling


def watch_race(
    track: Track,
    field: Field,
    seed: int,
    *,
    wait_for_key: bool = False,
    size: tuple[int, int] | None = None,
    labelling: Labelling = PLAIN,
    streaming: bool = False,
) -> None:
    show(
        RaceScreen(
            track, field, seed, wait_for_key=wait_for_key, labelling=labelling, streaming=streaming
        ),
        size,
    )
    finish_keeping()


def watch_record(
    record: RaceRecord, *, size: tuple[int, int] | None = None, streaming: bool = False
) -> None:
    show(record_screen(record, streaming=streaming), size)
    finish_keeping()
