"""The blocks that a result is shown in. All their text is plain text, never markup."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

from whirly.racing.field import Field
from whirly.track.model import Track

Tone = Literal["good", "bad", "unsure"]


@dataclass(frozen=True)
class Answer:
    """A verdict in one sentence, and the sentences that back it."""

    headline: str
    tone: Tone
    details: Sequence[str] = ()


@dataclass(frozen=True)
class Sentence:
    """An empty sentence is left out. A `note` is small print, such as the key to a table."""

    text: str
    note: bool = False


@dataclass(frozen=True)
class Table:
    """The first cell of a row names it. Other cells are set to the right, unless they are `prose`.

    A table with no rows is left out.
    """

    headings: Sequence[str]
    rows: Sequence[Sequence[str]]
    prose: bool = False


@dataclass(frozen=True)
class Figure:
    """One figure of a result: `data` goes under `key` in its JSON, and people read the rest.

    A figure with no `text` is in the JSON alone.
    """

    key: str
    data: object
    label: str = ""
    text: str = ""
    note: str = ""


@dataclass(frozen=True)
class Figures:
    figures: Sequence[Figure]


@dataclass(frozen=True)
class Chart:
    """`draw` returns SVG, as the functions in charts.py do. A terminal never calls it."""

    draw: Callable[[], str]
    caption: str = ""


@dataclass(frozen=True)
class Picture:
    """A track from above, with the field at its start. A terminal leaves it out."""

    track: Track
    caption: str = ""
    field: Field | None = None


@dataclass(frozen=True)
class Command:
    """A line for the reader to copy."""

    label: str
    line: str


@dataclass(frozen=True)
class Columns:
    """Blocks that stand side by side on a wide page."""

    blocks: Sequence["Block"]


@dataclass(frozen=True)
class Section:
    """A section with nothing to show is left out, title and all."""

    title: str
    blocks: Sequence["Block"]


@dataclass(frozen=True)
class Abridged:
    """A page shows the block in `full`. A terminal shows `brief` in its place, or nothing."""

    full: "Block"
    brief: Sequence["Block"] = ()


@dataclass(frozen=True)
class Folded:
    """Detail that a page opens on a click, and a terminal leaves out."""

    title: str
    tone: Tone
    blocks: Sequence["Block"]


Block: TypeAlias = (
    Answer
    | Sentence
    | Table
    | Figures
    | Chart
    | Picture
    | Command
    | Columns
    | Section
    | Abridged
    | Folded
)
