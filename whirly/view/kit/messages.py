"""Errors and warnings in the window's own terms."""

import re

from whirly.formats.advice import AdviceError

_COMMAND_LINE = re.compile(r"(?:^|[\s`(])(?:--[a-z]{2,}|whirly [a-z]+\b)")
_QUOTED = re.compile(r"(?<!\w)'[^']*'")


def window_text(error: Exception | str) -> str:
    """The message, without the clauses that tell the user what to type in a terminal."""
    text = error.in_window if isinstance(error, AdviceError) else str(error)
    return "\n".join(map(_without_flags, text.split("\n")))


def _without_flags(line: str) -> str:
    cause, *clauses = re.split(r"(?=; |\. [A-Z])", line)
    # A flag in the cause names a setting, which the window calls by the bare word.
    cause = re.sub(r"(?:^|(?<=\s))--([a-z]{2,}[a-z-]*)", lambda m: m[1].replace("-", " "), cause)
    kept = (clause for clause in clauses if not _COMMAND_LINE.search(_QUOTED.sub("", clause)))
    return cause + "".join(kept)
