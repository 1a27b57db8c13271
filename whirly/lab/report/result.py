"""What every study's result can do: give its JSON, and show itself anywhere."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from os import PathLike
from pathlib import Path

from whirly.checks import checked_path
from whirly.formats.atomic import write_file
from whirly.formats.records import Record
from whirly.lab.report.blocks import Block, Figure
from whirly.lab.report.terminal import Line, terminal_lines
from whirly.racing.build import engine


class Report(ABC):
    """Something that shows itself in a terminal, on a page and in a notebook."""

    @abstractmethod
    def _heading(self) -> tuple[str, str]:
        """A page's title, and a line that says what was run."""

    @abstractmethod
    def blocks(self) -> list[Block]:
        """All that people are shown, the answer first."""

    def _engine(self) -> Record:
        return engine()

    def lines(self) -> list[Line]:
        """The summary for a terminal. The answer comes first, and then what was run."""
        lines = terminal_lines(self.blocks())
        lines.insert(lines[0].tone is not None, Line(self._heading()[1]))
        return lines

    def page(self, *more: Block) -> str:
        from whirly.lab.report.html import page_html

        return page_html(self._heading()[0], self._repr_html_(*more))

    def report(self, path: str | PathLike[str]) -> Path:
        """Write the report as one HTML page, and return where it went."""
        return write_file(checked_path(path), self.page())

    def __str__(self) -> str:
        return "\n".join(line.text for line in self.lines())

    def _repr_html_(self, *more: Block) -> str:
        from whirly.lab.report.html import fragment_html

        return fragment_html(*self._heading(), [*self.blocks(), *more], self._engine())


class StudyResult(Report):
    """The base of a study's frozen result. Its blocks place `Figures(self._figures())`."""

    @abstractmethod
    def _record(self) -> Record:
        """The JSON document, less the figures."""

    def _figures(self) -> Sequence[Figure]:
        """A figure that is listed here is in the JSON, the terminal's summary and the page."""
        return ()

    def document(self) -> Record:
        """The JSON document that the study's command prints with `--json`."""
        record, figures = self._record(), {figure.key: figure.data for figure in self._figures()}
        assert not (taken := record.keys() & figures), f"a figure needs a new key, not {taken}"
        return record | figures
