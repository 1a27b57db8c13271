"""Exporting the track as it stands, to be printed or cut."""

from functools import partial
from pathlib import Path

from whirly.formats.atomic import free_path
from whirly.lab.exporting.api import Exported, check_export, export_track, stage_sizes
from whirly.store.folders import user_folder
from whirly.track.model import Track
from whirly.view.background import in_process
from whirly.view.editor.document import Document
from whirly.view.kit import Dialog
from whirly.view.kit.dialogs import Answers
from whirly.view.kit.job_card import JobCard
from whirly.view.kit.screen import Host

_ABOUT = "An STL is a model for a 3D printer. An SVG is a plan and a profile at true scale."


def ask_to_export(app: Host, document: Document, track: Track) -> None:
    """Beside the track's file or, if it has none of its own, among the user's data."""
    has_home = not (document.is_shipped or document.is_new)
    folder = document.path.absolute().parent if has_home else user_folder("exports")

    def export(suffix: str) -> None:
        check_export(Path(f"track{suffix}"))
        work = partial(export_track, track, free_path(folder, document.path.stem, suffix))
        done = partial(_tell, app)
        app.push(JobCard("Exporting…", "The track was not exported", in_process(work), done))

    answers: Answers = {
        "STL to print": partial(export, ".stl"),
        "SVG template": partial(export, ".svg"),
        "Cancel": None,
    }
    app.push(Dialog("Export to build", "\n".join([_ABOUT, "", *stage_sizes(track)]), answers))


def _tell(app: Host, exported: Exported) -> None:
    message = "\n\n".join([f"Written to {exported.path}", *exported.notes])
    answers: Answers = {"OK": None, "Copy the path": partial(app.copy, str(exported.path), "Path")}
    app.push(Dialog("Exported", message, answers))
