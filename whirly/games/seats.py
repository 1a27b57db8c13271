"""Who sits at the table."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from whirly.errors import WhirlyError
from whirly.games.bots import LEVELS, Bot

MIN_SEATS, MAX_SEATS = 2, 6
MAX_NAME_LENGTH = 40
COLORS = ("red", "blue", "yellow", "green", "purple", "orange")
BOT_PREFIX = "bot:"
USUAL_PLAYERS = "Player 1,bot:casual,bot:expert"
FOUR_CASUAL_BOTS = "bot:casual,bot:casual,bot:casual,bot:casual"

Player = str | Bot[Any, Any]


@dataclass(frozen=True)
class Seat:
    """A person, a built-in bot of some `level`, or the user's own `bot`.

    `player` is the entry as `--players` takes it. `name` is for showing, and no two are alike.
    """

    player: str
    name: str
    color: str
    level: str | None = None
    bot: Bot[Any, Any] | None = None

    @property
    def is_person(self) -> bool:
        return self.level is None and self.bot is None


def make_seats(
    players: str | Sequence[Player], colors: Sequence[str] | None = None
) -> tuple[Seat, ...]:
    """`players` is text such as "Otter,bot:expert", or a list of such entries and Bot objects."""
    entries = players.split(",") if isinstance(players, str) else players
    if not isinstance(entries, Sequence):
        raise WhirlyError(f"players must be a list of seats, not {players!r}")
    if not MIN_SEATS <= len(entries) <= MAX_SEATS:
        raise WhirlyError(
            f"a game takes from {MIN_SEATS} to {MAX_SEATS} players, not {len(entries)};"
            " separate them with commas, as in Otter,bot:expert"
        )
    colors = COLORS[: len(entries)] if colors is None else colors
    if not len(entries) == len(colors) == len(set(colors) & set(COLORS)):
        raise WhirlyError(f"each seat needs a colour of its own, from {', '.join(COLORS)}")
    parsed = [_parse(entry, number) for number, entry in enumerate(entries, 1)]
    names = _distinct([name for _, name, _ in parsed])
    return tuple(
        Seat(player, name, color, level, None if isinstance(entry, str) else entry)
        for entry, (player, _, level), name, color in zip(
            entries, parsed, names, colors, strict=True
        )
    )


def require_bots(seats: Sequence[Seat]) -> None:
    for seat in seats:
        if seat.is_person:
            level = seat.player.lower() if seat.player.lower() in LEVELS else "casual"
            raise WhirlyError(
                f"without a window every seat must be a bot, and {seat.player!r} is a person;"
                f" write {BOT_PREFIX}{level} for a bot"
            )


def _parse(entry: Player, number: int) -> tuple[str, str, str | None]:
    """The entry tidied, a name to show and the bot's level."""
    if not isinstance(entry, str):
        if isinstance(entry, type) or not callable(getattr(entry, "choose", None)):
            raise WhirlyError(
                f"seat {number} must be text such as 'bot:expert', or an object with a method"
                f" choose(view, moves), not {entry!r}"
            )
        return type(entry).__name__, type(entry).__name__, None
    entry = entry.strip()
    prefix, colon, level = (part.strip().lower() for part in entry.partition(":"))
    if prefix + colon == BOT_PREFIX:
        if level not in LEVELS:
            raise WhirlyError(f"{entry!r} is not a bot; the levels are {', '.join(LEVELS)}")
        return BOT_PREFIX + level, f"{level.capitalize()} bot", level
    if not entry:
        raise WhirlyError(f"seat {number} is empty; give a name, or a bot such as bot:casual")
    if len(entry) > MAX_NAME_LENGTH:
        raise WhirlyError(f"the name in seat {number} is over {MAX_NAME_LENGTH} characters long")
    categories = set(map(unicodedata.category, entry))
    if categories & {"Cc", "Cs", "Zl", "Zp"} or categories <= {"Cf", "Zs"}:
        raise WhirlyError(f"{entry!r} cannot be a name: use visible characters, on one line")
    return entry, entry, None


def _distinct(names: Sequence[str]) -> list[str]:
    """Number the names that repeat."""
    taken = {name for name in names if names.count(name) == 1}
    distinct = []
    for name in names:
        if names.count(name) > 1:
            numbered = (f"{name} {n}" for n in range(1, MAX_SEATS + 1))
            name = next(option for option in numbered if option not in taken)
            taken.add(name)
        distinct.append(name)
    return distinct
