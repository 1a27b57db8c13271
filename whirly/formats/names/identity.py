"""When two names are the same, and what of a name may be shown."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from whirly.formats.faults import quoted

ADDRESS = re.compile(r"(?<![\w.%+'=#&-])[\w.%+'=#&-]++[@\uff20][\w-]++(?:\.[\w-]++)++")

# Control characters, fillers, and the marks that would turn the text around a name backwards.
UNSEEN = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u061c\u115f\u1160\u200b\u200e\u200f\u202a-\u202e"
    "\u2060-\u206f\u3164\ufeff\uffa0\ud800-\udfff]"
)
_JOINERS = re.compile("[\u200c\u200d\ufe00-\ufe0f]")
# Cyrillic and Greek letters whose capitals look like Latin ones, and curly punctuation.
_LOOK_ALIKES = str.maketrans(
    "авекмнорстухіјѕ" + "αβεζηικμνορτυχ" + "’‘ʼ‐–—",  # noqa: RUF001
    "abekmhopctyxijs" + "abezhikmnoptyx" + "'''---",
)


def clean_name(text: str) -> str:
    """The text on one line, with single spaces and nothing that disturbs the text beside it."""
    return " ".join(unicodedata.normalize("NFC", UNSEEN.sub("", " ".join(text.split()))).split())


@lru_cache(maxsize=1 << 16)
def name_key(text: str) -> str:
    """Names or teams with one key are the same: case, width and look-alike letters do not count."""
    plain = unicodedata.normalize("NFKC", _JOINERS.sub("", clean_name(text)))
    return plain.casefold().translate(_LOOK_ALIKES)


def spellings(names: Iterable[str]) -> dict[str, str]:
    """Maps each name to the one spelling that stands for its key, whatever their order."""

    def oddness(name: str) -> tuple[bool, bool, str]:
        return not unicodedata.is_normalized("NFKC", name), name.isupper(), clean_name(name)

    best: dict[str, str] = {}
    ordered = sorted(set(names), key=oddness)
    return {name: best.setdefault(name_key(name), clean_name(name)) for name in ordered}


def without_addresses(text: str) -> str:
    return ADDRESS.sub("(address)", text)


def shown(text: str) -> str:
    """A cell as a message may quote it."""
    return quoted(without_addresses(text))
