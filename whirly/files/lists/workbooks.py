"""A spreadsheet's first sheet, as the text that copying its cells would give."""

import io
import re
import zipfile

from whirly.errors import WhirlyError
from whirly.files.entries import Note
from whirly.files.faults import quoted
from whirly.files.lists.rows import tidy
from whirly.files.text import MEGABYTE

UNPACKED_LIMIT = 50 * MEGABYTE
MOST_CELLS = 2_000_000

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def is_workbook(content: bytes) -> bool:
    return content.startswith((_ZIP, _OLD_EXCEL))


def workbook_text(content: bytes, name: str) -> tuple[str, tuple[Note, ...]]:
    """Cells are parted by tabs, and each row keeps its number as a line."""
    import python_calamine as calamine

    too_large = WhirlyError(f"{name} is too large for a list; copy the names to a new workbook")
    try:
        if content.startswith(_ZIP) and _unpacked_size(content) > UNPACKED_LIMIT:
            raise too_large
        book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(content))
        visible = calamine.SheetVisibleEnum.Visible
        shown = [about.name for about in book.sheets_metadata if about.visible == visible]
        sheets = [sheet for sheet in map(book.get_sheet_by_name, shown) if sheet.end]
    except (calamine.CalamineError, zipfile.BadZipFile, OSError, ValueError, NotImplementedError):
        raise WhirlyError(
            f"{name} is damaged, locked with a password, or not a spreadsheet; "
            "save the list as xlsx, ods or CSV"
        ) from None
    if not sheets:
        return "", ()
    sheet, end = sheets[0], sheets[0].end or (0, 0)
    if (end[0] + 1) * (end[1] + 1) > MOST_CELLS:
        raise too_large
    rows = sheet.to_python(skip_empty_area=False)
    text = "".join("\t".join(map(_cell, row)) + "\n" for row in rows)
    doubt = (
        f"{name}: read only the sheet {quoted(sheet.name)}; to read another, move it to the front"
    )
    return text, (Note(doubt),) if len(sheets) > 1 else ()


def _unpacked_size(content: bytes) -> int:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return sum(part.file_size for part in archive.infolist())


def _cell(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    text = tidy(str(value))
    return '"' + text.replace('"', '""') + '"' if re.search('[",;|]', text) else text
