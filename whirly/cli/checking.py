"""Opening a stored result from a terminal, with a bar while it is raced again."""

from collections.abc import Iterator
from contextlib import contextmanager

from whirly.cli import output
from whirly.cli.progress import ProgressBar
from whirly.history.opening import Opened, Progress, Unopened


@contextmanager
def checking() -> Iterator[Progress]:
    with ProgressBar(1, "races checked") as bar:

        def progress(_: int, total: int) -> None:
            bar.expect(total)
            bar.advance()

        yield progress


def open_checked(unopened: Unopened) -> Opened:
    """Warns unless the record holds."""
    with checking() as progress:
        opened = unopened.open(progress)
    found = opened.verification
    if found.outcome != "holds":
        what = "was changed" if found.outcome == "changed" else "is not checked"
        output.warn(f"{opened.path} {what}, and is marked so: {found.reason}")
    return opened
