"""Commands to copy: those that repeat a batch, or open a race or a file again."""

import re
import shlex
import sys
from collections.abc import Iterable, Sequence

_PLAIN_ON_WINDOWS = re.compile(r"[\w.:=/\\+-]+")


def command_line(words: Iterable[object]) -> str:
    """Quoted for this platform's shell."""
    texts = [str(word) for word in words]
    if sys.platform != "win32":
        return shlex.join(texts)
    return " ".join(
        text if _PLAIN_ON_WINDOWS.fullmatch(text) else '"' + text.replace('"', '""') + '"'
        for text in texts
    )


def track_word(source: str) -> str:
    """A path that starts with a dash would be read as an option."""
    return f"./{source}" if source.startswith("-") else source


def race_words(
    marbles: Sequence[str], *, thunderball: bool, load: str, overrides: Sequence[str] | None
) -> list[str]:
    """The options that shape a race, as they were typed, apart from the seed."""
    words = [word for field in marbles for word in ("--marbles", field)]
    if thunderball:
        words.append("--thunderball")
    if load != "shuffled":
        words += ["--load", load]
    return words + [word for override in overrides or () for word in ("--set", override)]
