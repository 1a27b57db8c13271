"""Output paths: checked before the work that would fill them, and spared if it is cut short."""

from collections.abc import Iterable
from pathlib import Path

from whirly.cli import output
from whirly.errors import WhirlyError
from whirly.formats.atomic import check_writable, holds_something, is_stream, write_file


def check_destinations(
    outputs: Iterable[Path | None], *, inputs: Iterable[Path | None] = ()
) -> None:
    """Refuse an output that cannot be written, or would replace an input or another output."""
    taken = {path.resolve(): "this command reads it" for path in inputs if path}
    for path in filter(None, outputs):
        check_writable(path)
        if not is_stream(path) and path.resolve() in taken:
            raise WhirlyError(f"cannot write {path}: {taken[path.resolve()]}; name another file")
        taken[path.resolve()] = "another of this command's outputs goes there"


def write_report(path: Path, page: str, *, cut_short: bool) -> None:
    """One of unfinished work goes beside an older report, never over it."""
    if cut_short and holds_something(path):
        path = path.with_stem(f"{path.stem}.part")
    output.note(f"Wrote {write_file(path, page)}")
