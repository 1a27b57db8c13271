"""A list of names for a Python program, less the winners of earlier draws."""

import warnings
from collections.abc import Iterable, Mapping, Sequence

from whirly.checks import checked_path
from whirly.errors import WhirlyError, WhirlyWarning
from whirly.events.absentees import Winner, leave_out
from whirly.events.draw import Draw
from whirly.formats.names.entries import Answers, NameList
from whirly.formats.names.people import public_name
from whirly.formats.names.read import MOST_TICKETS, read_list
from whirly.formats.text import Source
from whirly.history.opening import open_record


def read_names(
    path: Source,
    *,
    column: str | int | None = None,
    tickets: str | int | None = None,
    repeats: str | None = None,
    where: str | Sequence[str] | Mapping[str, object] = (),
    encoding: str | None = None,
    without: str | Sequence[str] = (),
    without_winners: Source | Sequence[Source] = (),
) -> list[str]:
    """Read a list as `--names` does, and return one name for each ticket.

    Each keyword is the command's option of that name. `where` may also map columns to values.
    """
    if isinstance(where, Mapping):
        where = [f"{heading}={value}" for heading, value in where.items()]
    given = column, tickets, repeats, encoding
    column, tickets, repeats, encoding = (None if each is None else str(each) for each in given)
    answers = Answers(column, tickets, repeats, tuple(_texts(where)))
    read = read_list(checked_path(path), answers, encoding=encoding, most=MOST_TICKETS)
    for note in read.notes:
        warnings.warn(note, WhirlyWarning, stacklevel=2)
    left = leave_out(read.entries, _texts(without), earlier_winners(_texts(without_winners)))
    return NameList(tuple(left)).names


def earlier_winners(paths: Iterable[Source]) -> list[Winner]:
    """The winners in these draws' records, none of which may have been changed."""
    winners = []
    for path in paths:
        opened = open_record(path, ["draw"])
        if opened.verification.outcome == "changed":
            cause = f"{path} was changed, so its winners cannot be believed"
            raise WhirlyError(f"{cause}: {opened.verification.reason}")
        assert isinstance(opened.subject, Draw)
        names, plan = list(opened.subject.winners), opened.subject.plan
        if plan.engine_version < 3:  # which left the address in a name
            names += [public_name(name) for name in names if public_name(name) != name]
        rivals = (*plan.marbles, *plan.earlier_winners)
        winners += [Winner(name, rivals) for name in names]
    return winners


def _texts(given: Source | Sequence[Source]) -> list[str]:
    if isinstance(given, str) or not isinstance(given, Iterable):
        return [str(given)]
    return [str(each) for each in given]
