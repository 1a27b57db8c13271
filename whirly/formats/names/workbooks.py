"""A spreadsheet's sheet of names, as the text that copying its cells would give."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from typing import TYPE_CHECKING

from whirly.errors import WhirlyError
from whirly.formats.faults import quoted
from whirly.formats.names.headings import NAMES, PEOPLE, says
from whirly.formats.text import MEGABYTE

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

UNPACKED_LIMIT = 50 * MEGABYTE
MOST_CELLS = 2_000_000

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
# calamine reads a cell that shows an error as blank. Marked as text, it reads as it does in a CSV.
_ERRORS_AS_TEXT = {b' t="e"': b' t="str"', b' office:string-value=""': b""}


def is_workbook(content: bytes) -> bool:
    return content.startswith((_ZIP, _OLD_EXCEL))


def sheet_texts(content: bytes, name: str) -> Iterator[tuple[str, str]]:
    """The title and the text of each sheet that is not empty."""
    return ((sheet.name, _text(sheet, name)) for sheet in _sheets(content, name))


def workbook_text(content: bytes, name: str) -> tuple[str, tuple[str, ...]]:
    """All the sheets that have a heading for names, or else the first, with any notes."""
    sheets = _sheets(content, name)
    headed = [sheet for sheet in sheets if _has_heading(sheet)]
    if len(headed) > 1:
        text = "\n".join(f"{_cell(sheet.name)}\n{_text(sheet, name)}" for sheet in headed)
        return text.replace("\n", "\t\n"), ()  # so that a lone column is a table too
    if headed or len(sheets) < 2:
        return "".join(_text(sheet, name) for sheet in headed or sheets), ()
    note = f"{name}: read only the sheet {quoted(sheets[0].name)}; to read another, save it alone"
    return _text(sheets[0], name), (note,)


def _sheets(content: bytes, name: str) -> list["CalamineSheet"]:
    import python_calamine as calamine

    damage = calamine.CalamineError, zipfile.BadZipFile, zlib.error, OSError, ValueError
    try:
        readable = _errors_as_text(content, name) if content.startswith(_ZIP) else content
        book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(readable))
        visible = calamine.SheetVisibleEnum.Visible
        shown = [about.name for about in book.sheets_metadata if about.visible == visible]
        sheets = (book.get_sheet_by_name(each, load_merged_cells=False) for each in shown)
        return [sheet for sheet in sheets if sheet.end]
    except WhirlyError:
        raise
    except (*damage, RuntimeError):
        cause = f"{name} is damaged, locked with a password, or not a spreadsheet"
        raise WhirlyError(f"{cause}; save the list as xlsx, ods or CSV") from None


def _text(sheet: "CalamineSheet", name: str) -> str:
    """Cells are parted by tabs, and each row keeps its number as a line."""
    rows, columns = sheet.end or (0, 0)
    if (rows + 1) * (columns + 1) > MOST_CELLS:
        raise _too_large(name)
    return "".join("\t".join(map(_cell, r)) + "\n" for r in sheet.to_python(skip_empty_area=False))


def _too_large(name: str) -> WhirlyError:
    return WhirlyError(f"{name} is too large for a list; copy the names to a new workbook")


def _errors_as_text(content: bytes, source: str) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as archive, zipfile.ZipFile(packed, "w") as copy:
        if sum(part.file_size for part in archive.infolist()) > UNPACKED_LIMIT:
            raise _too_large(source)
        for name in dict.fromkeys(archive.namelist()):
            part = archive.read(name)
            for error, text in _ERRORS_AS_TEXT.items():
                part = part.replace(error, text) if name.endswith(".xml") else part
            copy.writestr(name, part)
    return packed.getvalue()


def _has_heading(sheet: "CalamineSheet") -> bool:
    top = sheet.to_python(nrows=12)
    return any(says(str(cell), f"{NAMES}|{PEOPLE}") for row in top for cell in row)


def _cell(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    text = " ".join(str(value).split())
    return '"' + text.replace('"', '""') + '"' if re.search('[",;|]', text) else text
