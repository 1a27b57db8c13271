"""What is wrong with a file, and where."""

from collections.abc import Iterable
from dataclasses import dataclass

from whirly.errors import WhirlyError

# Past this many, a list of faults helps nobody, and finding more only takes time.
MAX_FAULTS = 100

KeyPath = tuple[str | int, ...]


@dataclass(frozen=True)
class Fault:
    """`message` gives the cause and the cure. The loader fills in `where`."""

    path: KeyPath
    message: str
    involves: tuple[KeyPath, ...] = ()  # other keys whose values the fault depends on
    position: tuple[float, float] | None = None  # on the track, in millimetres
    where: str = ""  # "file:line:column", or the option that gave the value

    @property
    def key(self) -> str:
        return dotted(self.path)

    def __str__(self) -> str:
        return ": ".join(filter(None, (self.where, self.key, self.message)))


class FaultsError(WhirlyError):
    """Every fault that was found, one to a line."""

    def __init__(self, faults: Iterable[Fault]) -> None:
        self.faults = tuple(faults)[:MAX_FAULTS]
        super().__init__(self.faults)

    def __str__(self) -> str:
        count = len(self.faults)
        if count == 1:
            return str(self.faults[0])
        heading = f"the first {count} faults" if count == MAX_FAULTS else f"{count} faults"
        return "\n".join([f"{heading} to put right:", *map(str, self.faults)])


def refusal(where: str, message: str) -> FaultsError:
    """A fault that leaves nothing else worth reading."""
    return FaultsError([Fault((), message, where=where)])


def place(name: str, text: str, offset: int) -> str:
    """`name:line:column` of a character, counted from 1 as editors do."""
    before = text[:offset]
    line = 1 + before.count("\n") + before.count("\r") - before.count("\r\n")
    column = len(before) - max(before.rfind("\n"), before.rfind("\r"))
    return f"{name}:{line}:{column}"


def dotted(path: KeyPath) -> str:
    return ".".join(map(str, path))


def key_path(key: str) -> KeyPath:
    """The inverse of `dotted`, for keys that the program spelt."""
    return tuple(int(part) if part.isdigit() else part for part in key.split("."))


def overlap(one: KeyPath, other: KeyPath) -> bool:
    """Whether two keys are the same, or one lies inside the other."""
    return one[: len(other)] == other[: len(one)]


def quoted(text: str) -> str:
    """The user's own text, safe to print and short enough to read."""
    return repr(text if len(text) <= 40 else text[:40] + "...")
