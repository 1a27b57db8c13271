import csv
import io
import warnings

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from whirly.errors import WhirlyError, WhirlyWarning
from whirly.files.names import MOST_NAMES, parse_names, read_names
from whirly.racing.field import MAX_MARBLES, make_field

seeded = settings(derandomize=True, deadline=None, max_examples=150)
pytestmark = pytest.mark.filterwarnings("error::whirly.errors.WhirlyWarning")


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Ann\nBo", ["Ann", "Bo"]),
        ("\r\n  Ann \r\r\n\tBo\u00a0\u2028Cy\n\n", ["Ann", "Bo", "Cy"]),
        ("Ann*3\nBo * 2\nCy×1", ["Ann", "Ann", "Ann", "Bo", "Bo", "Cy"]),
        ("李\uff0a\uff12", ["李", "李"]),
        ("M*A*S*H\n5*\nAnn*2*1\n007", ["M*A*S*H", "5*", "Ann*2", "007"]),
        ('"Smith, Ann"\n"Bo ""Ace"" Li"\n""\n"Cy*2"', ["Smith, Ann", 'Bo "Ace" Li', "Cy", "Cy"]),
        ('"Ann\nSmith"\nBo', ["Ann Smith", "Bo"]),
        ('"Ace" Li\nSmith, Ann', ['"Ace" Li', "Smith, Ann"]),
        ("sep=;\nAnn;;\n;;\n;Bo;", ["Ann", "Bo"]),
        ("Zoe\u0308\u200b\n#1 fan", ["Zoë", "#1 fan"]),
        ("```text\nAnn\n```", ["Ann"]),
        ("Name*1\nAnn", ["Name", "Ann"]),
    ],
)
def test_lists_as_people_bring_them(text, names):
    assert parse_names(text) == names


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (" \n\n", "no names"),
        ("Ann\nBo*0", "Line 2: 'Bo' needs a whole number"),
        ("Ann*-2", "whole number"),
        ("Ann*1.5", "whole number"),
        ("*3", "needs a name"),
        ("Ann*" + "9" * 100, "over 500 marbles"),
        ("Ann\n" * 501, "Line 501: this makes over 500"),
        ("Ann\tLi\nBo\tWu", "several columns"),
        ('"Ann","Li"\n"Bo","Wu"', "several columns"),
        ("x" * 201, "200 characters"),
    ],
)
def test_refusals_name_the_line_and_the_cause(text, complaint):
    with pytest.raises(WhirlyError, match=complaint):
        parse_names(text)


def test_a_heading_does_not_race():
    with pytest.warns(WhirlyWarning, match="heading"):
        assert parse_names("Name\nAnn\nBo") == ["Ann", "Bo"]


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
def test_encodings(tmp_path, encoding):
    (tmp_path / "names.txt").write_bytes("Zoë\r\nRené*2\r\n".encode(encoding))
    assert read_names(tmp_path / "names.txt") == ["Zoë", "René", "René"]


def test_other_code_pages_are_never_misread_in_silence(tmp_path):
    path = tmp_path / "names.txt"
    path.write_bytes("\n".join(["Жанна", "Иван*2"]).encode("cp1251"))
    with pytest.warns(WhirlyWarning, match="Cyrillic"):
        assert read_names(path) == ["Жанна", "Иван", "Иван"]
    for encoding in ("gbk", "shift_jis", "euc_kr"):
        path.write_bytes("田中\n山本\n中村".encode(encoding))
        with pytest.raises((WhirlyError, WhirlyWarning), match="--encoding"):
            read_names(path)


def test_repeated_names_stay_distinct():
    entrants = make_field(parse_names("Ann\nAnn\nAnn 1\nBo*2")).entrants
    assert len({entrant.name for entrant in entrants}) == 5


def test_the_limit_is_the_race_s_own():
    assert MOST_NAMES == MAX_MARBLES


@seeded
@given(
    st.lists(
        st.tuples(
            st.from_regex(r"[A-ZЖ李]([é\"',]? ?[bж雷]){0,5}", fullmatch=True), st.integers(1, 9)
        ),
        min_size=1,
        max_size=12,
    ),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    st.sampled_from(["\n", "\r\n", "\r"]),
)
def test_a_spreadsheet_s_column_reads_back(rows, quoting, line_end):
    sheet = io.StringIO(newline="")
    writer = csv.writer(sheet, quoting=quoting, lineterminator=line_end)
    writer.writerows([name if count == 1 else f"{name}*{count}"] for name, count in rows)
    with warnings.catch_warnings(action="ignore"):
        names = parse_names(sheet.getvalue())
    assert names == [name for name, count in rows for _ in range(count)]


@seeded
@given(st.text() | st.text('Ab *×-.09²",;\t\n\r\x00\x1c\x85\u200b\ud800'))
def test_any_text_gives_a_field_or_a_message(text):
    with warnings.catch_warnings(action="ignore"):
        try:
            names = parse_names(text)
        except WhirlyError as error:
            assert str(error).startswith(("Line", "The list"))
        else:
            assert len({entrant.name for entrant in make_field(names).entrants}) == len(names)
