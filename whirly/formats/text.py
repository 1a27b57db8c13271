"""Text files in whatever encoding an editor or a shell gave them."""

import codecs
import os
import re
import stat
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from whirly.errors import WhirlyError
from whirly.formats.faults import place, refusal

MEGABYTE = 1_000_000
UNICODE = ("utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-8-sig", "utf-8")
NOT_TEXT = re.compile(r"[\x00-\x08\x0e-\x1f\x7f\ufffe\uffff]")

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
    return decode(read_bytes(path, limit=limit), os.fspath(path))


def read_bytes(path: Source, *, limit: int = MEGABYTE) -> bytes:
    name = os.fspath(path)
    try:
        mode = os.stat(name).st_mode  # noqa: PTH116 (Path would turn "" into ".")
        if not (stat.S_ISREG(mode) or stat.S_ISFIFO(mode)):
            kind = "folder" if stat.S_ISDIR(mode) else "device"
            raise WhirlyError(f"cannot read {name}: it is a {kind}; name a file")
        with open(name, "rb") as file:  # noqa: PTH123
            content = file.read(limit + 1)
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
    return content


def detect_encoding(content: bytes, among: Sequence[str]) -> str | None:
    """None for binary data. Text that fits no encoding is given the last."""
    with suppress(UnicodeDecodeError):  # chardet loads 25 MB, and takes plain ASCII for cp1252
        if not NOT_TEXT.search(content.decode("utf-8")):
            return "utf-8-sig" if content.startswith(codecs.BOM_UTF8) else "utf-8"
    import chardet

    return chardet.detect(
        content,
        include_encodings=among,
        max_bytes=len(content) + 1,
        compat_names=False,
        no_match_encoding=among[-1],
    )["encoding"]


def decode(content: bytes, name: str) -> TextFile:
    encoding, mark = detect_encoding(content, (*UNICODE, "cp1252")) or "utf-8", b""
    advice = "this is binary data, not text; save the file as plain text in UTF-8"
    try:
        text = content.decode(encoding).lstrip("\ufeff").removesuffix(_DOS_END_OF_FILE)
    except UnicodeDecodeError as error:
        raise refusal(place(name, content.decode("latin-1"), error.start), advice) from None
    if control := NOT_TEXT.search(text):
        raise refusal(place(name, text, control.start()), advice)
    # Python would write these back in the machine's own byte order.
    if content.startswith((codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)):
        encoding += "-be"
        mark = "\ufeff".encode(encoding)
    return TextFile(text, encoding, mark)
