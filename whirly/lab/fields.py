"""Several fields at once, as `--marbles 6 --marbles 10-14` asks for."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import cast

from whirly.errors import WhirlyError
from whirly.formats.names.entries import Entry
from whirly.formats.records import Record
from whirly.racing.field import Field, Marbles, make_field
from whirly.words import listed, plural

# From Python: one field, or several. A list of text is one field's names, as it is for a race.
Fields = Marbles | Sequence[Marbles]

_RANGE = re.compile(r"\s*(\d{1,9})\s*(?:[-–]|\.\.)\s*(\d{1,9})\s*")


def make_fields(
    wanted: Iterable[Marbles], *, thunderball: bool = False, load: str = "shuffled"
) -> tuple[Field, ...]:
    """In the order given, each once. Text may be a range of counts."""
    return tuple(
        dict.fromkeys(
            make_field(marbles, thunderball=thunderball, load=load)
            for each in wanted
            for marbles in _spelt_out(each)
        )
    )


def several(marbles: Fields) -> Sequence[Marbles]:
    """A Python caller's `marbles` as the list that `make_fields` takes."""
    if isinstance(marbles, Sequence) and not all(isinstance(each, str | Entry) for each in marbles):
        return cast("Sequence[Marbles]", marbles)
    return [cast("Marbles", marbles)]


def common_options(several: Sequence[Record]) -> Record:
    """The options that every field of a study shares."""
    first = several[0]
    return {key: first[key] for key in first if all(each[key] == first[key] for each in several)}


def field_words(field: Field) -> str:
    return plural(len(field.entrants), "marble") + " and the Thunderball" * field.thunderball


def fields_words(fields: Sequence[Field]) -> str:
    """Such as "4–6 and 9 marbles"."""
    if len(fields) == 1:
        return field_words(fields[0])
    runs: list[list[str]] = []
    for label in map(field_label, fields):
        if runs and runs[-1][-1].isdecimal() and label == str(int(runs[-1][-1]) + 1):
            runs[-1].append(label)
        else:
            runs.append([label])
    words = [word for run in runs for word in (run if len(run) < 3 else [f"{run[0]}–{run[-1]}"])]
    return f"{listed(words)} marbles" + " and the Thunderball" * fields[0].thunderball


def field_label(field: Field) -> str:
    """What `--marbles` takes to race this field."""
    count = len(field.entrants)
    if field.entrants == make_field(count).entrants:
        return str(count)
    return ",".join(f"{team}={marbles}" for team, marbles in field.teams.items())


def _spelt_out(marbles: Marbles) -> Iterator[Marbles]:
    if not isinstance(marbles, str) or not (ends := _RANGE.fullmatch(marbles)):
        yield marbles
        return
    fewest, most = map(int, ends.groups())
    if fewest > most:
        raise WhirlyError(f"the range {marbles.strip()} runs backwards; write {most}-{fewest}")
    make_field(most)  # so that a refusal names the number that was typed
    yield from range(fewest, most + 1)
