"""Whirly Derby by phone: who gets which seat, what each phone is asked, and what it has answered.

Only a seat's own phone is ever told its choice. The others learn only that it has chosen.
"""

import re
import threading
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from whirly.audience.desk import Own
from whirly.audience.guests import RefusedError
from whirly.audience.marbles import marble_keys
from whirly.audience.phones.link import Message
from whirly.formats.names.entries import Entry
from whirly.formats.names.identity import name_key
from whirly.games.derby.actions import DerbyMove, Enter, Pick, Reload
from whirly.games.derby.cards import Card, kind_name
from whirly.games.derby.moves import choosers, entry_options, legal_moves, mover, reload_options
from whirly.games.derby.scoring import scores, what_it_adds
from whirly.games.derby.state import State
from whirly.games.seats import BOT_PREFIX, COLORS, MIN_SEATS, Seat, make_seats
from whirly.words import ordinal, plural

_UNNAMED = re.compile(r"Player \d")


class Seating(NamedTuple):
    """`by_name` gives the seat of each guest."""

    seats: tuple[Seat, ...]
    by_name: dict[str, int]


def seat_guests(given: Sequence[Seat], guests: Sequence[Entry]) -> Seating:
    """A guest takes the seat that has their name, or else an unnamed one, or else a new one.

    Bots fill a table that is too small. Guests have the first pick of the colours.
    """
    players, wishes = [seat.player for seat in given], [seat.color for seat in given]
    named = {name_key(seat.player): n for n, seat in enumerate(given) if seat.is_person}
    by_name = {g.name: named[name_key(g.name)] for g in guests if name_key(g.name) in named}
    for guest in guests:
        unnamed = (n for n in named.values() if _UNNAMED.fullmatch(players[n]))
        free = next((n for n in unnamed if n not in by_name.values()), len(players))
        number = by_name.setdefault(guest.name, free)
        # With its colon, a name such as "bot:expert" would seat a bot.
        players[number : number + 1] = [guest.name.replace(":", ";")]
        wishes[number : number + 1] = [guest.colour or ""]
    players += [f"{BOT_PREFIX}casual"] * (MIN_SEATS - len(players))
    colours: dict[int, str] = {}
    for number in dict.fromkeys([*by_name.values(), *range(len(players))]):
        wanted = [*wishes[number : number + 1], *COLORS]
        colours[number] = next((c for c in wanted if c in COLORS and c not in colours.values()), "")
    return Seating(make_seats(players, [colours[n] for n in range(len(players))]), by_name)


class _Shown(NamedTuple):
    state: State
    news: str
    is_revealed: bool


class DerbyDesk:
    """`keys` maps each guest's key to their seat. The table calls `show`, and `take` in turn.

    While a race is on the big screen, `racing` says how each seat is doing in it.
    """

    def __init__(self, seats: Sequence[Seat], keys: Mapping[str, int], state: State) -> None:
        self._seats, self._keys = seats, keys
        self.seats = frozenset(keys.values())
        self.racing: Mapping[int, Own] = {}
        self._shown, self._lock = _Shown(state, "", False), threading.Lock()
        # Phones choose all at once, but the rules take the seats one by one.
        self._answers: dict[int, tuple[str, DerbyMove]] = {}

    def show(self, state: State, news: str, *, is_revealed: bool) -> None:
        """`state` is what the big screen shows, so that no phone is ahead of it."""
        self._shown = _Shown(state, news, is_revealed)

    def take(self, state: State, seat: int) -> DerbyMove | None:
        """This seat's answer, if it has given one for this turn."""
        turn, move = self._answers.get(seat, ("", None))
        return move if turn == _turn(state) and move in legal_moves(state) else None

    def ask_again(self, state: State) -> None:
        """The host has taken a move back, and `state` is what is left."""
        with self._lock:
            self._shown = self._shown._replace(state=state)
            self._answers.clear()

    def act(self, key: str, request: Message) -> None:
        if key not in self._keys:
            raise RefusedError("You have no seat in this game.")
        with self._lock:
            seat, state = self._keys[key], self._shown.state
            moves = () if self._choice(state, seat) else _moves(state, seat)
            plain = [move for move in moves if not (isinstance(move, Enter) and move.thunderball)]
            option = request.get("option", -1)
            if request.get("turn") != _turn(state) or option not in range(len(plain)):
                raise RefusedError("That choice is not open now.")
            move = plain[int(option)]
            if isinstance(move, Enter) and request.get("extra") is True:
                move = Enter(move.marbles, thunderball=True)
            if move not in moves:
                raise RefusedError("You do not hold the Thunderball.")
            self._answers[seat] = _turn(state), move

    def views(self) -> tuple[Message, dict[str, Message]]:
        state, news, is_revealed = self._shown
        points = [player.points for player in state.players]
        totals = scores(state.rules, state.players) if is_revealed else points
        racing, seats = self.racing, [*range(len(totals))]
        if is_revealed:
            seats.sort(key=lambda seat: (seat not in state.leaders, -totals[seat]))
        rows = []
        for seat in seats:
            is_choosing = _moves(state, seat) and not self._choice(state, seat)
            figure = "choosing…" if is_choosing else plural(totals[seat], "point")
            rows.append(self._marble(seat) | {"figure": figure})
        race = f"Race {max(state.race, 1)} of {state.rules.races}"
        shared = {
            "title": "Whirly Derby",
            "status": "The game is over" if is_revealed else race,
            "heading": "The table",
            "rows": rows,
            "notice": "The game has begun, and you have no seat in it.",
            "seated": not is_revealed,
        }
        own = {}
        for key, seat in self._keys.items():
            player, question = state.players[seat], None
            if is_revealed:
                place = 1 + sum(total > totals[seat] for total in totals)
                place = 1 if seat in state.leaders else max(place, 2)  # a race-off settles a tie
                big = "You won!" if place == 1 else ordinal(place)
                told = Own(big, f"with {plural(totals[seat], 'point')}", medal=place)
            elif seat in racing:
                told = racing[seat]
            else:
                stock = f"{plural(player.paddock, 'marble')}, {plural(player.reloads, 'reload')}"
                told = Own("", stock)
                question = self._question(state, seat, news)
            me = self._marble(seat) | told.message()
            own[key] = {"notice": "", "me": me, "question": question}
        return shared, own

    def _marble(self, seat: int) -> Message:
        return marble_keys(Entry(self._seats[seat].name, colour=self._seats[seat].color))

    def _choice(self, state: State, seat: int) -> DerbyMove | None:
        turn, move = self._answers.get(seat, ("", None))
        return state.choices[seat] or (move if turn == _turn(state) else None)

    def _question(self, state: State, seat: int, news: str) -> Message:
        prizes = [_card(state, seat, card) for card in state.prizes if card]
        moves, player = _moves(state, seat), state.players[seat]
        if choice := self._choice(state, seat):
            return {"heading": "Locked in", "hint": _choice_words(choice)}
        if not moves:
            return {"heading": "Watch the big screen", "hint": news}
        asked: Message = {"turn": _turn(state), "confirm": "Lock in"}
        if state.phase == "pick":
            heading = f"You came {ordinal(state.prizes.count(None) + 1)}: pick a prize"
            return asked | {"heading": heading, "options": prizes, "confirm": "Take it"}
        if state.phase == "reload":
            return asked | {
                "heading": "Reload before this race?",
                "hint": f"It brings back {plural(player.box, 'marble')} from the box.",
                "cards": prizes,
                "options": [{"label": "Not yet"}, {"label": "Reload"}],
            }
        return asked | {
            "heading": "How many marbles will race?",
            "hint": "Nobody else sees your choice. These are the prizes.",
            "cards": prizes,
            "options": [{"label": str(count)} for count in range(1, player.paddock + 1)],
            "extra": "Add the Thunderball" if state.holder == seat else None,
        }


def picture_name(card: Card) -> str:
    return f"{card.icon or 'cup'}.png"


def _turn(state: State) -> str:
    """It differs for each question, so that a late tap cannot answer the next one."""
    return f"{state.race} {state.phase} {state.prizes.count(None)}"


def _moves(state: State, seat: int) -> Sequence[DerbyMove]:
    if state.phase == "pick":
        return legal_moves(state) if state.pickers and mover(state) == seat else ()
    if seat not in choosers(state):
        return ()
    return reload_options(state, seat) if state.phase == "reload" else entry_options(state, seat)


def _card(state: State, seat: int, card: Card) -> Message:
    note = what_it_adds(state, seat, card) or kind_name(card.icon)
    return {"label": plural(card.points, "point"), "picture": picture_name(card), "note": note}


def _choice_words(move: DerbyMove) -> str:
    match move:
        case Enter(marbles, thunderball):
            return f"You enter {plural(marbles, 'marble')}{' and the Thunderball' * thunderball}."
        case Reload(reloads):
            return "You reload." if reloads else "You keep your reload."
        case Pick(_, card):
            return f"You take the {card}."
