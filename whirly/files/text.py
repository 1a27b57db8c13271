"""Text files in whatever encoding an editor or a shell gave them."""

import codecs
import os
import re
import select
import stat
import time
from dataclasses import dataclass

from whirly.errors import WhirlyError
from whirly.files.faults import place, refusal

MEGABYTE = 1_000_000
PIPE_PATIENCE_SECONDS = 5

# UTF-32's little-endian mark begins with UTF-16's, so it comes first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_NOT_TEXT = re.compile(r"[\x00-\x08\x0e-\x1f\x7f\ufffe\uffff]")
_DOS_END_OF_FILE = "\x1a"

Source = str | os.PathLike[str]


@dataclass(frozen=True)
class TextFile:
    """`text` keeps its line ends, and has no byte order mark."""

    text: str
    encoding: str = "utf-8"
    mark: bytes = b""

    def encode(self, text: str) -> bytes:
        """New text in this file's encoding, or in UTF-8 if that cannot hold it."""
        try:
            return self.mark + text.encode(self.encoding)
        except UnicodeEncodeError:
            return text.encode()


def read_text(path: Source, *, limit: int = MEGABYTE) -> str:
    return read_text_file(path, limit=limit).text


def read_text_file(path: Source, *, limit: int = MEGABYTE) -> TextFile:
    name = os.fspath(path)
    try:
        content = _read(name, limit + 1)
    except FileNotFoundError:
        raise WhirlyError(f"cannot read {name}: there is no such file") from None
    except OSError as error:
        raise WhirlyError(f"cannot read {name}: {error.strerror or error}") from None
    except ValueError:
        raise WhirlyError(f"cannot read {name!r}: no file can have that name") from None
    if len(content) > limit:
        raise refusal(
            f"{name}:1:1",
            f"the file is over the limit of {limit / MEGABYTE:g} MB; "
            "make it smaller, or check that it is the right file",
        )
    return decode(content, name)


def decode(content: bytes, name: str) -> TextFile:
    mark, encodings = _likely_encodings(content)
    where = f"{name}:1:1"
    for encoding in encodings:
        try:
            text = content[len(mark) :].decode(encoding)
        except UnicodeDecodeError:
            continue
        text = text.lstrip("\ufeff").removesuffix(_DOS_END_OF_FILE)
        if not (control := _NOT_TEXT.search(text)):
            return TextFile(text, encoding, mark)
        where = place(name, text, control.start())
        break
    raise refusal(where, "this is binary data, not text; save the file as plain text in UTF-8")


def _likely_encodings(content: bytes) -> tuple[bytes, tuple[str, ...]]:
    for mark, encoding in _MARKS:
        if content.startswith(mark):
            return mark, (encoding,)
    # Unmarked UTF-16 shows itself by the zero half of each Latin letter.
    even, odd = content[0::2].count(0), content[1::2].count(0)
    if max(even, odd) > len(content) / 4:
        return b"", ("utf-16-le" if odd > even else "utf-16-be",)
    return b"", ("utf-8", "cp1252")


def _read(name: str, most: int) -> bytes:
    mode = os.stat(name).st_mode  # noqa: PTH116 (Path would turn "" into ".")
    if stat.S_ISDIR(mode):
        raise WhirlyError(f"cannot read {name}: it is a folder; name a file")
    if stat.S_ISFIFO(mode) and hasattr(os, "O_NONBLOCK"):
        return _read_pipe(name, most)
    if not stat.S_ISREG(mode):
        raise WhirlyError(f"cannot read {name}: it is a device; name a file")
    with open(name, "rb") as file:  # noqa: PTH123
        return file.read(most)


def _read_pipe(name: str, most: int) -> bytes:
    deadline = time.monotonic() + PIPE_PATIENCE_SECONDS
    content = bytearray()
    pipe = os.open(name, os.O_RDONLY | os.O_NONBLOCK)
    try:
        while (left := deadline - time.monotonic()) > 0 and select.select([pipe], [], [], left)[0]:
            chunk = os.read(pipe, 1 << 16)
            content += chunk
            if not chunk or len(content) >= most:
                return bytes(content)
    finally:
        os.close(pipe)
    raise WhirlyError(
        f"cannot read {name}: it is a pipe that did not end within {PIPE_PATIENCE_SECONDS} s; "
        "save its text to a file first"
    )
