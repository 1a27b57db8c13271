"""Taking a draw or a season out of the window: as text, a table, a record or a video."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from whirly.events import wording
from whirly.events.draw import Draw
from whirly.events.records import AnyEvent, event_record, published
from whirly.events.tables import standings_csv
from whirly.formats.atomic import write_file
from whirly.formats.records import Record, record_json
from whirly.history.listing import summarise, winners_csv
from whirly.store.kept import export_path
from whirly.view.events.video import event_video
from whirly.view.kit import Dialog, Screen
from whirly.view.race.video.progress_card import VideoProgressCard, saved_dialog

_ABOUT = (
    "The table opens in a spreadsheet. The record lets anyone race it again and check it, "
    "by dropping it on Whirly's window."
)
_NO_TABLE = "This record was changed, so it has no results to put in a table."


def results_text(event: AnyEvent, marks: Sequence[str]) -> str:
    if isinstance(event, Draw):
        lines = [f"{number}. {name}" for number, name in enumerate(event.winners, 1)]
    else:
        lines = [f"{each.place}. {each.name}, {each.points}" for each in event.standings()]
    return "\n".join([*wording.term_lines(event, *marks), "", *lines])


def export_dialog(
    screen: Screen, event: AnyEvent, marks: Sequence[str], record: Record | None, path: Path | None
) -> Dialog:
    """A `record` that was read goes out as it came, so exporting never mends a changed one."""

    def table() -> None:
        if isinstance(event, Draw):
            when = datetime.now()
            with suppress(OSError):
                when = datetime.fromtimestamp(path.stat().st_mtime) if path else when
            kept = summarise(event_record(event), path or Path(), when)
            save(
                screen,
                "draw",
                ".csv",
                winners_csv([replace(kept, verification=event.verification)]),
            )
        else:
            save(screen, "season", ".csv", standings_csv(event))

    def whole() -> None:
        out = published(record, is_changed=event.is_changed) if record else event_record(event)
        save(screen, event.kind, ".json", record_json(out))

    def video() -> None:
        screen.app.push(
            VideoProgressCard(event_video(event, *marks), export_path(event.kind, ".mp4"))
        )

    answers = {"Record": whole, "Video": video, "Cancel": None}
    if event.is_changed:
        return Dialog("Export", _NO_TABLE, answers)
    return Dialog("Export", _ABOUT, {"Table": table, **answers})


def save(screen: Screen, stem: str, suffix: str, content: str | bytes) -> None:
    path = write_file(export_path(stem, suffix), content)
    screen.app.push(saved_dialog(screen, path))
