"""Lists as files: their encodings, workbooks, and the pictures beside them."""

import pytest
from PIL import Image

from tests.formats.names.workbooks import write_ods, write_xlsx
from whirly.cli.name_options import read_name_options
from whirly.errors import WhirlyError
from whirly.formats.names import workbooks
from whirly.formats.names.entries import Answers, Entry, ListError
from whirly.formats.names.read import read_list


@pytest.fixture
def path(tmp_path):
    return tmp_path / "names"


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
def test_unicode_needs_no_word(path, encoding):
    path.write_bytes("Zoë\r\nRené*2\r\n".encode(encoding))
    read = read_list(path)
    assert (read.names, read.notes) == (["Zoë", "René", "René"], ())


@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        (["Søren", "Tom"], "cp1252"),
        (["Жанна", "Иван"], "cp1251"),
        (["Łukasz", "Małgorzata", "Jiří"], "cp1250"),
        (["熊猫", "老虎"], "gbk"),
        (["田中", "山本"], "cp932"),
        (["김민준", "이서연"], "cp949"),
    ],
)
def test_a_code_page_is_asked_for_with_a_name_as_each_would_spell_it(path, names, encoding):
    path.write_bytes("\r\n".join(names).encode(encoding))
    with pytest.raises(ListError, match=r"not Unicode.*--encoding") as raised:
        read_list(path)
    assert names[0] in raised.value.choices[encoding,]
    assert read_list(path, encoding=encoding).names == names


@pytest.mark.parametrize(
    ("content", "encoding", "complaint"),
    [
        (b"Ann", "klingon", "no encoding is called 'klingon'"),
        (b"Ann", "base64", "no encoding is called"),
        (b"Zo\xeb", "utf-8", "is not in utf-8"),
        ("Ann".encode("utf-16"), "cp1252", "is not in cp1252"),
        (bytes(100), None, "binary data"),
        (b"Otter\nHer\x1bon", None, ":2:4: this is binary data"),
        (b"PK\x03\x04 cut short", None, "damaged, locked with a password, or not a spreadsheet"),
    ],
)
def test_what_cannot_be_read_says_why(path, content, encoding, complaint):
    path.write_bytes(content)
    with pytest.raises(WhirlyError, match=complaint):
        read_list(path, encoding=encoding)


@pytest.mark.parametrize("write", [write_xlsx, write_ods])
def test_a_workbook_reads_as_its_table_of_names(path, write):
    rows = [["Raffle"], ["Name", "Team", "Tickets"], ['Roy, "Bob"', "River", 3], [7, "Marsh", ""]]
    write(path, {"Read me": [["Sold at the fair"]], "Sales": rows})
    read = read_list(path)
    assert read.entries == (Entry('Roy, "Bob"', 3, "River"), Entry("7", 1, "Marsh"))


def test_sheets_with_different_people_raise_a_question(path):
    write_xlsx(path, {"4A": [["Name", "Age"], ["Ann", 9]], "4B": [["Name", "Age"], ["Bob", 9]]})
    with pytest.raises(ListError, match=r"part=2 \(4B: 1 row"):
        read_list(path)
    assert read_list(path, Answers(where=("part=2",))).names == ["Bob"]


def test_a_workbook_s_cell_is_one_name_and_its_errors_are_mentioned(path):
    write_xlsx(path, {"A": [["Crosby, Stills, Nash"], ["#REF!"]]})
    read = read_list(path)
    assert read.names == ["Crosby, Stills, Nash"]
    assert "2: #REF! is a spreadsheet's error" in read.notes[0]


@pytest.mark.parametrize("write", [write_xlsx, write_ods])
def test_an_error_under_tickets_is_refused_as_in_a_csv(path, write):
    write(path, {"A": [["Name", "Tickets"], ["Ann", 2], ["Bob", "#DIV/0!"]]})
    with pytest.raises(WhirlyError, match=r"3: 'Bob' needs .* not '#DIV/0!'") as in_workbook:
        read_list(path)
    path.write_text("Name,Tickets\nAnn,2\nBob,#DIV/0!\n")
    with pytest.raises(WhirlyError) as in_csv:
        read_list(path)
    assert str(in_workbook.value) == str(in_csv.value)


@pytest.mark.parametrize("limit", ["UNPACKED_LIMIT", "MOST_CELLS"])
def test_a_huge_workbook_is_refused(path, monkeypatch, limit):
    write_xlsx(path, {"A": [["Ann"], ["Bob"], ["Cy"]]})
    monkeypatch.setattr(workbooks, limit, 2)
    with pytest.raises(WhirlyError, match="too large"):
        read_list(path)


@pytest.mark.parametrize(
    ("picture", "fault"), [("gone.png", "is not in"), ("names", "not a PNG"), (".", "is not in")]
)
def test_pictures_lie_beside_the_list_and_a_bad_one_costs_only_itself(path, picture, fault):
    Image.new("RGB", (4, 4)).save(photo := path.with_name("ann.jpg"))
    path.write_text(f"Name,Picture\nAnn,ann.jpg\nBob,{picture}\nCy,🦊", encoding="utf-8")
    read = read_list(path)
    assert read.entries == (Entry("Ann", picture=str(photo)), Entry("Bob"), Entry("Cy", emoji="🦊"))
    assert f"names:3: the picture '{picture}' is not shown" in read.notes[0]
    assert fault in read.notes[0]


def test_the_options_refuse_what_would_be_ignored(path):
    assert read_name_options(None, None, None, marbles="3") is None
    with pytest.raises(WhirlyError, match="add --names"):
        read_name_options(None, "Name", None)
    with pytest.raises(WhirlyError, match="give only one"):
        read_name_options(path, None, None, marbles="3")


def test_a_stray_nul_does_not_turn_a_list_into_one_chinese_name(tmp_path):
    path = tmp_path / "names.csv"
    path.write_bytes("Name,Team,Tickets\nAnn\0,River,3\nZoë,Marsh,1\nBob Lee,River,2\n".encode())
    with pytest.raises(WhirlyError, match="binary data"):
        read_list(path)
