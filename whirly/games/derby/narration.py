"""The game in words: what each event did and why, and a whole game in brief."""

from collections.abc import Sequence

from whirly.games.derby import events as saw
from whirly.games.derby.actions import Enter
from whirly.games.derby.moves import entry_options
from whirly.games.derby.record import DerbyRace, DerbyResult
from whirly.games.derby.scoring import scores
from whirly.games.derby.state import State
from whirly.words import listed, ordinal, plural

_WHY_THUNDERBALL = {
    "points": "for having the fewest card points",
    "marbles": "tied for the fewest card points, with fewer marbles",
    "lot": "by lot, tied for the fewest card points and marbles",
}


def describe(event: saw.Event, names: Sequence[str]) -> str | None:
    """None if there is nothing to say. No line gives away a secret choice."""
    state = event.state
    match event:
        case saw.PrizesDealt(cards=()):
            return "There are no cards left, so this race has no prizes."
        case saw.PrizesDealt():
            return f"{_reshuffle(event.reshuffled)}The prizes are {listed(event.cards)}."
        case saw.TokenTurned():
            token = "A Thunderball token" if state.phase == "thunderball" else "Green flag"
            return f"{token}! Race {state.race} of {state.rules.races} begins."
        case saw.ThunderballTaken():
            return _thunderball(event, names)
        case saw.ReloadsShown():
            return _reloads(event, names)
        case saw.EntriesClosed():
            return _lone_marbles(state, names)
        case saw.RaceSkipped():
            return "Nobody has a marble to enter, so this race is skipped. It still counts."
        case saw.Launched():
            return _launch(state, names)
        case saw.Stalled():
            return "The race hit the track's time limit, so it does not count."
        case saw.Finished():
            return _finish(event, names)
        case saw.PrizePicked():
            verb = "gets the last prize," if event.forced else "picks"
            return f"{names[event.seat]} came {ordinal(event.place)} and {verb} {event.card}."
        case saw.PrizesCleared(discarded=cards) if cards:
            return f"No marble is left to claim {listed(cards)}: discarded."
        case saw.CardsDrawn():
            return _draw(event, names)
        case saw.Counted():
            return _count(state, names)
        case saw.RaceOffWon():
            return f"{names[event.order[0]]} wins the race-off, and the game!"
    return None


def story(result: DerbyResult, names: Sequence[str]) -> list[str]:
    lines = [f"Race {n}: {_in_brief(race, names)}" for n, race in enumerate(result.races, 1)]
    for name, points, bonus in zip(names, result.card_points, result.bonuses, strict=True):
        lines.append(
            f"{name}: cards {points}, cactus {bonus.cactus}, lava lamps {bonus.lava_lamp},"
            f" food {bonus.food}"
        )
    if result.race_off:
        lines.append(f"Race-off: {', '.join(names[seat - 1] for seat in result.race_off.finish)}")
    return lines


def _reshuffle(reshuffled: bool) -> str:
    return "The discards are shuffled into a new deck. " if reshuffled else ""


def _thunderball(event: saw.ThunderballTaken, names: Sequence[str]) -> str:
    if event.previous is None:
        deed = "takes the Thunderball"
    elif event.previous == event.seat:
        deed = "keeps the Thunderball"
    else:
        deed = f"takes the Thunderball from {names[event.previous]}"
    return f"{names[event.seat]} {deed}, {_WHY_THUNDERBALL[event.reason]}."


def _reloads(event: saw.ReloadsShown, names: Sequence[str]) -> str | None:
    chose = [names[seat] for seat in event.seats if seat not in event.forced]
    forced = [names[seat] for seat in event.forced]
    out = [name for name, p in zip(names, event.state.players, strict=True) if not p.paddock]
    sentences = [
        f"{listed(who)} {one if len(who) == 1 else several}"
        for who, one, several in (
            (chose, "reloads.", "reload."),
            (forced, "must reload, with an empty paddock.", "must reload, with empty paddocks."),
            (out, "sits out, with no marbles or reloads.", "sit out, with no marbles or reloads."),
        )
        if who
    ]
    return " ".join(sentences) or ("Nobody reloads." if event.choosers else None)


def _lone_marbles(state: State, names: Sequence[str]) -> str | None:
    """Why some players were not asked for an entry."""
    who = [name for seat, name in enumerate(names) if entry_options(state, seat) == (Enter(1),)]
    if not who:
        return None
    have = "has only one marble, and" if len(who) == 1 else "have only one marble each, and"
    return f"{listed(who)} {have} must enter it."


def _launch(state: State, names: Sequence[str]) -> str:
    if state.stalls:
        return "The same marbles race again."
    if state.leaders:
        return f"Race-off: {listed(names[seat] for seat in state.leaders)}, one marble each."
    heat = state.heat
    entries = (
        f"{names[seat]} ×{marbles}{' with the Thunderball' if seat == heat.thunderball else ''}"
        for seat, marbles in enumerate(heat.entries)
        if marbles
    )
    return f"Entered: {', '.join(entries)}."


def _finish(event: saw.Finished, names: Sequence[str]) -> str:
    first = f"{names[event.order[0]]} wins the race." if event.order else "No marble finishes."
    if event.returned is not None:
        others = ", and the others go to the box" if len(event.order) > 1 else ""
        return f"{first} The last marble goes back to {names[event.returned]}{others}."
    stops = plural(len(event.stopped), "marble") if event.stopped else "no marbles"
    return f"{first} The Thunderball stops {stops}, and nobody gets a marble back."


def _draw(event: saw.CardsDrawn, names: Sequence[str]) -> str:
    earned = f"The Thunderball earns {plural(event.owed, 'card')} for {names[event.seat]}"
    if not event.cards:
        return f"{earned}, but there are none left."
    short = ", all that there is" if len(event.cards) < event.owed else ""
    return f"{_reshuffle(event.reshuffled)}{earned}: {listed(event.cards)}{short}."


def _count(state: State, names: Sequence[str]) -> str:
    best = plural(max(scores(state.rules, state.players)), "point")
    leaders = listed(names[seat] for seat in state.leaders)
    if len(state.leaders) > 1:
        return f"{leaders} tie on {best}. A race-off decides it."
    return f"{leaders} wins with {best}!"


def _in_brief(race: DerbyRace, names: Sequence[str]) -> str:
    if race.seed is None:
        return "skipped, as nobody could enter"
    parts = [f"entries {' '.join(map(str, race.entries))}"]
    if race.timed_out:
        parts.append(f"run again after {plural(len(race.timed_out), 'time-out')}")
    parts += [f"{names[pick.seat - 1]} takes {pick.card}" for pick in race.picks]
    if race.thunderball:
        drawn = f" and draws {listed(race.drawn)}" if race.drawn else ""
        parts.append(
            f"{names[race.thunderball - 1]}'s Thunderball stops {len(race.stopped)}{drawn}"
        )
    return "; ".join(parts)
