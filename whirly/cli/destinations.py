"""Output paths, checked before the work that would fill them."""

from collections.abc import Iterable
from pathlib import Path

from whirly.errors import WhirlyError
from whirly.files.atomic import check_writable, is_stream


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
