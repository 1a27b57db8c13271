"""A draw: winners from a list of tickets, by as many heats as it takes.

Tickets are shuffled into slots, and from there until a final is over nothing looks at a name: not
the physics, nor who goes through. So a final's order is a uniform sample of the tickets, on any
track, and reading names down it is drawing from a hat.
"""

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import NamedTuple

from whirly.checks import is_whole
from whirly.errors import WhirlyError
from whirly.events.event import Event, even_sizes, split
from whirly.events.heat import Heat, Pick, Raced
from whirly.events.trust import Seeding, fingerprint_of, track_marks, track_terms
from whirly.formats.json_files import EVENT_LIMIT
from whirly.formats.names.entries import Entry, spelt_alike
from whirly.formats.names.read import MOST_TICKETS
from whirly.formats.records import ENGINE_VERSION
from whirly.racing.field import Entrant, Field, make_field, stored_field
from whirly.racing.launcher import check_field
from whirly.racing.result import MarbleResult
from whirly.seeds import Stream, generator
from whirly.track.model import Track
from whirly.words import plural

DRAW_TRACK = "lottery"
MOST_WINNERS = 500
LARGEST_HEAT = 200
# Heats aim at a final of this many, whose names can all be read.
_FINAL_SIZE = 24
# In a printed record: a heat or a marble, but for its names. And room for UTF-16 and more finals.
_ENTRY_BYTES, _RECORD_MARGIN = 300, 4


class Holder(NamedTuple):
    """One name's tickets. The name is its `marble`'s team."""

    marble: Entrant
    tickets: int


class RoundShape(NamedTuple):
    """Each heat's number of tickets, and how many go through from each. None do from a final."""

    sizes: list[int]
    through: int


@dataclass(frozen=True)
class DrawPlan:
    """All but the seed. `holders` are sorted by name, so a list's order changes nothing.

    `earlier_winners` have left the list. They decide nothing, but keep their colours from others.
    """

    track: Track
    holders: tuple[Holder, ...]
    winners: int
    pick: Pick
    track_marks: tuple[str, ...]
    engine_version: int = ENGINE_VERSION
    earlier_winners: tuple[str, ...] = ()

    @property
    def tickets(self) -> int:
        return sum(holder.tickets for holder in self.holders)

    @cached_property
    def marbles(self) -> dict[str, Entrant]:
        return {holder.marble.team: holder.marble for holder in self.holders}

    @cached_property
    def fingerprint(self) -> str:
        tickets = [[holder.marble.team, holder.tickets] for holder in self.holders]
        return fingerprint_of(
            {
                "engine": self.engine_version,
                "tickets": tickets,
                "track": track_terms(self.track),
                "winners": self.winners,
                "pick": self.pick,
            }
        )

    def without(self, names: Sequence[str]) -> "DrawPlan":
        """The same draw among everyone else."""
        left = tuple(holder for holder in self.holders if holder.marble.team not in names)
        if not left:
            raise WhirlyError("everyone on the list has won")
        # A stored draw's track may no longer be the one that is shipped.
        marks = self.track_marks or track_marks(self.track)
        plan = DrawPlan(self.track, left, min(self.winners, len(left)), self.pick, marks)
        return replace(plan, earlier_winners=(*self.earlier_winners, *names))

    def field(self, names: Sequence[str]) -> Field:
        """One marble for each ticket, in these slots."""
        numbered = stored_field(names).entrants
        entrants = (replace(self.marbles[each.team], name=each.name) for each in numbered)
        return Field(tuple(entrants), load="listed")


class Draw(Event):
    kind = "draw"

    def __init__(
        self, plan: DrawPlan, seeding: Seeding, recorded: Sequence[Raced] | None = None
    ) -> None:
        super().__init__(plan.fingerprint, seeding, plan.track_marks)
        self.plan = plan
        self.raced = list(recorded or ())
        self.heats = [raced.heat for raced in self.raced] or self._next_round()

    @property
    def winners(self) -> list[str]:
        return winners_of(self.raced)

    def _next_round(self) -> list[Heat]:
        plan, won, number = self.plan, set(self.winners), self._rounds + 1
        wanted = plan.winners - len(won)
        if not wanted:
            return []
        tickets = [marble.team for raced in self._last_round for marble in qualifiers(raced)]
        if not tickets:  # the start, or a final that held too few names
            entered = (holder for holder in plan.holders if holder.marble.team not in won)
            tickets = [marble.team for marble, count in entered for _ in range(count)]
        order = _shuffle(self.seeding.seed, number, len(tickets))
        sizes, through = self._shape(number, len(tickets), wanted)
        heats = []
        for i, names in enumerate(split([tickets[ticket] for ticket in order], sizes)):
            title = f"Heat {i + 1} of {len(sizes)}"
            title = title if number == 1 else f"Round {number}, {title.lower()}"
            heat = Heat(title, number, plan.track, plan.field(names), self._heat_seed(i))
            heats.append(replace(heat, pick=plan.pick))
        if through:
            return [_qualifying(heat, through) for heat in heats]
        return [_final(replace(heats[0], title="Further final" if won else "Final"), wanted)]

    def _shape(self, round_number: int, tickets: int, wanted: int) -> RoundShape:
        return round_shape(self.plan.track, tickets, wanted)


def plan_draw(
    track: Track,
    entries: Sequence[Entry],
    *,
    winners: int = 1,
    pick: str = "first",
    overridden: bool = False,
) -> DrawPlan:
    entries = spelt_alike(entries)
    tickets: Counter[str] = Counter()
    for entry in entries:
        tickets[entry.name] += entry.tickets
    _check_tickets(tickets.total())
    first_rows = {entry.name: entry for entry in reversed(entries)}
    marbles = (
        make_field([replace(entry, tickets=1, team=None)]).entrants[0]
        for entry in first_rows.values()
    )
    holders = [Holder(marble, tickets[marble.team]) for marble in marbles]
    plan = checked_plan(track, holders, winners, pick, track_marks(track, overridden=overridden))
    _check_record_size(plan, expected_rounds(plan))
    return plan


def checked_plan(
    track: Track, holders: Sequence[Holder], winners: int, pick: str, marks: tuple[str, ...]
) -> DrawPlan:
    _check_tickets(sum(holder.tickets for holder in holders))
    if pick not in ("first", "last"):
        raise WhirlyError(f"pick must be first or last, not {pick!r}")
    if not is_whole(winners) or not 1 <= winners <= MOST_WINNERS:
        raise WhirlyError(f"a draw has from 1 to {MOST_WINNERS} winners, not {winners!r}")
    if winners > len(holders):
        names = plural(len(holders), "different name")
        raise WhirlyError(f"cannot draw {winners} winners from {names}: nobody wins twice")
    ordered = tuple(sorted(holders, key=lambda holder: holder.marble.team))
    return DrawPlan(track, ordered, int(winners), "last" if pick == "last" else "first", marks)


def winners_of(raced: Sequence[Raced]) -> list[str]:
    return [name for each in raced for name in each.prize_winners]


def qualifiers(raced: Raced) -> Sequence[MarbleResult]:
    return raced.ranking[: raced.heat.through]


def expected_rounds(plan: DrawPlan) -> list[RoundShape]:
    """Up to the first final, which nearly always holds enough names."""
    rounds = [round_shape(plan.track, plan.tickets, plan.winners)]
    while through := rounds[-1].through * len(rounds[-1].sizes):
        rounds.append(round_shape(plan.track, through, plan.winners))
    return rounds


def round_shape(track: Track, tickets: int, winners: int) -> RoundShape:
    """The fewest heats that the launcher can start."""
    refusal = None
    for heats in range(-(-tickets // LARGEST_HEAT), max(tickets, 2)):
        larger, smaller = -(-tickets // heats), tickets // heats
        if refusal := _refusal(track, larger) or _refusal(track, smaller):
            continue
        if heats == 1:
            return RoundShape([tickets], 0)
        final = min(max(_FINAL_SIZE, 2 * winners), LARGEST_HEAT)
        return RoundShape(even_sizes(tickets, heats), max(min(final // heats, smaller // 2), 1))
    assert refusal
    raise refusal


@lru_cache(maxsize=2 * LARGEST_HEAT)
def _refusal(track: Track, marbles: int) -> WhirlyError | None:
    try:
        check_field(track, make_field(marbles))
    except WhirlyError as error:
        return error
    return None


def _shuffle(seed: int, round_number: int, count: int) -> list[int]:
    order: list[int] = generator(seed, Stream.TICKETS, round_number).permutation(count).tolist()
    return order


def _qualifying(heat: Heat, through: int) -> Heat:
    places = through if heat.pick == "first" else max(len(heat.field.entrants) - through, 1)
    return replace(heat, through=through, places=places)


def _final(heat: Heat, wanted: int) -> Heat:
    counts = sorted(heat.field.teams.values(), reverse=True)
    prizes = min(wanted, len(counts))
    if heat.pick == "first":
        places = sum(counts[: prizes - 1]) + 1
        return replace(heat, prizes=prizes, places=places, open_ended=places > prizes)
    return replace(heat, prizes=prizes, places=max(sum(counts) - 1, 1), open_ended=counts[0] > 1)


def _check_tickets(count: int) -> None:
    if not 1 <= count <= MOST_TICKETS:
        raise WhirlyError(f"a draw takes from 1 to {MOST_TICKETS:,} tickets, not {count:,}")


def _check_record_size(plan: DrawPlan, rounds: list[RoundShape]) -> None:
    """All the rounds are raced again for each further final, and a small launcher needs many."""
    finals = -(-plan.winners // rounds[-1].sizes[0])
    heats = [size for each in rounds for size in each.sizes] * finals
    names = sum(len(json.dumps(marble.team)) * count for marble, count in plan.holders)
    size = len(heats) * _ENTRY_BYTES + sum(heats) * (_ENTRY_BYTES + 2 * names / plan.tickets)
    if size * _RECORD_MARGIN > EVENT_LIMIT:
        raise WhirlyError(
            f"this draw would take about {len(heats):,} heats, and its record could be too large "
            "to check; draw fewer winners at a time, or on a track that starts more marbles"
        )
