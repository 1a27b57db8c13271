from dataclasses import dataclass

import pytest

from whirly import WhirlyError, load_track
from whirly.lab.intervals import Sample
from whirly.lab.report import blocks as b
from whirly.lab.report import charts
from whirly.lab.report.result import StudyResult
from whirly.lab.report.terminal import terminal_lines

NASTY = "<i>{Otter}</i>"


@dataclass(frozen=True)
class Count(StudyResult):
    laps: int

    def _heading(self):
        return f"Laps of {NASTY}", "3 races"

    def _record(self):
        return {"kind": "count"}

    def _figures(self):
        return [b.Figure("laps", self.laps, "Laps", f"{self.laps} laps"), b.Figure("taps", 0)]

    def blocks(self):
        chart = b.Chart(lambda: charts.histogram({"": Sample([1, 2, 2])}, x_label="laps"))
        inside = [
            b.Sentence(NASTY),
            b.Table([NASTY, "n"], [[NASTY, NASTY]]),
            b.Command(NASTY, NASTY),
            b.Columns([chart, b.Picture(load_track("classic"), NASTY)]),
        ]
        return [
            b.Answer("Enough laps.", "good", [NASTY]),
            b.Figures(self._figures()),
            b.Section(NASTY, inside),
            b.Folded(NASTY, "bad", [b.Sentence("Folded away.")]),
            b.Section("Hollow", [b.Sentence(""), b.Table(["a"], []), b.Figures([])]),
        ]


def test_a_result_shows_its_figures_everywhere_and_keeps_text_as_text(tmp_path):
    result = Count(7)
    page, text = result.report(tmp_path / "laps.html").read_text(encoding="utf-8"), str(result)
    assert result.document() == {"kind": "count", "laps": 7, "taps": 0}
    assert text.startswith("Enough laps.\n3 races\n") and "Laps: 7 laps" in text
    assert "7 laps" in page and "<svg" in page and "Folded away." in page
    assert "<i>" not in page and "&lt;i&gt;{Otter}" in page
    assert "Hollow" not in page + text and "Folded away." not in text
    assert result._repr_html_() in page


def test_a_report_needs_a_path():
    with pytest.raises(WhirlyError, match="by its path"):
        Count(1).report(3)


def test_columns_line_up_whatever_the_script():
    table = b.Table(["team", "wins"], [["カワウソ", "1"], ["Owl", "20"]])
    lines = [line.text for line in terminal_lines([table])]
    assert lines == ["team      wins", "カワウソ     1", "Owl         20"]
