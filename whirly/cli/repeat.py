"""The words of a command that repeats a batch, or one of its races."""

from collections.abc import Sequence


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
