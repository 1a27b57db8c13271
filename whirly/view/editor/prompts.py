"""Saving, leaving and clashes: the questions that keep work from being lost."""

from collections.abc import Callable
from functools import partial

from whirly.errors import WhirlyError
from whirly.view.editor.document import Document
from whirly.view.kit import Dialog, window_text
from whirly.view.kit.dialogs import Answers
from whirly.view.kit.screen import Host
from whirly.words import plural

Then = Callable[[], None]


def save(app: Host, document: Document, then: Then | None = None) -> None:
    """`then` is called only once the work is on disk."""
    write = partial(_write, app, document, then)
    if not document.now.faults:
        write()
        return
    message = (
        f"It has {plural(len(document.now.faults), 'fault')}, so it cannot race until that is put "
        "right. The editor can open it again."
    )
    app.push(
        Dialog("Save a track with faults?", message, {"Keep editing": None, "Save anyway": write})
    )


def ask_before_leaving(app: Host, document: Document, leave: Then) -> None:
    copy = " A shipped track is saved as a copy." if document.is_shipped else ""
    answers: Answers = {
        "Save": partial(save, app, document, leave),
        "Discard": leave,
        "Keep editing": None,
    }
    app.push(
        Dialog("Save your changes?", f"{document.path.name} has unsaved changes.{copy}", answers)
    )


def ask_about_clash(app: Host, document: Document) -> None:
    assert document.clash
    texts = {
        "Keep both": document.combined(),
        "Keep mine": document.now.text,
        "Load the file": document.clash.text,
    }
    fit = "touch different lines, so both can be kept" if texts["Keep both"] else "clash"
    message = (
        f"{document.path.name} was changed outside the editor while you had unsaved work here. The "
        f"changes {fit}. If you keep only yours, the next save replaces the file's. If you load "
        "the file, Undo brings yours back."
    )
    answers = {
        label: partial(document.settle, text) for label, text in texts.items() if text is not None
    }
    app.push(Dialog("The file has changed", message, answers))


def _write(app: Host, document: Document, then: Then | None, *, as_copy: bool = False) -> None:
    before, was_new = document.path, document.is_new
    try:
        if as_copy:
            document.save_copy()
        elif not document.save():
            ask_about_clash(app, document)
            return
    except WhirlyError as error:
        copy = {"Save a copy": partial(_write, app, document, then, as_copy=True)}
        answers = {"Keep editing": None, **({} if as_copy or document.is_shipped else copy)}
        app.push(Dialog("The track was not saved", window_text(error), answers))
        return
    if was_new:
        app.toast(f"Saved as {document.path}")
    elif document.path != before:
        app.toast(f"Saved as a copy: {document.path}")
    else:
        app.toast("Saved")
    if then:
        then()
