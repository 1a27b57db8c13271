"""All that the table says: the news and the prompts."""

from collections.abc import Sequence
from itertools import groupby

from whirly.games.polar.actions import Event, GameEnded, GameStarted, Pulled, Rolled, TurnEnded
from whirly.games.polar.record import PolarResult
from whirly.games.polar.state import SKATE, Bear, Phase, Position, Rules, points
from whirly.view.games.polar.looks import face_name
from whirly.words import listed, plural

_THINKING = {
    Phase.TAKING: "Choosing from the glowing bears…",
    Phase.DECIDING: "Stop, or roll again?",
}


def bear_name(bear: Bear, rules: Rules) -> str:
    return f"{bear.color} bear" if rules.kids else f"{bear.color} {bear.value}"


def bear_label(bear: Bear, position: Position, names: Sequence[str]) -> str:
    name = bear_name(bear, position.rules)
    owner = next((seat for seat, pile in enumerate(position.piles) if bear in pile), None)
    return f"Take {name}" if owner is None else f"Steal {name} from {names[owner]}"


def news(event: Event, names: Sequence[str]) -> str | None:
    """A roll is told with what came of it, so the words never get ahead of the dice."""
    match event:
        case Pulled():
            return _take_news(event, names)
        case TurnEnded():
            return _turn_news(event, names[event.seat])
        case GameEnded(winners, after):
            scores = after.scores
            line = f"{winner_line(winners, names)} with {plural(max(scores), 'point')}"
            tie_break = scores.count(max(scores)) > len(winners)
            return f"The rink is empty. {line}{', and the most bears' * tie_break}."
        case GameStarted(after):
            return f"{game_title(after)}: the bears are back, and {names[after.seat]} starts."
    return None


def winner_line(winners: Sequence[int], names: Sequence[str]) -> str:
    verb = "wins" if len(winners) == 1 else "share"
    return f"{listed(names[seat] for seat in winners)} {verb} the game"


def closing_words(result: PolarResult, names: Sequence[str]) -> str:
    winners = [seat - 1 for seat in result.winners]
    best, bears = max(result.scores), result.bears[winners[0]]
    haul = f"{plural(best, 'point')} from {plural(bears, 'bear')}"
    if len(winners) > 1:
        return f"Three cheers for {listed(names[seat] for seat in winners)}, each with {haul}!"
    lead = best - sorted(result.scores)[-2]
    margin = f"{lead} clear" if lead else "level on points but with more bears"
    return f"Three cheers for {names[winners[0]]}: {haul}, {margin}!"


def game_title(position: Position) -> str:
    return f"Game {len(position.earlier) + 1} of {position.rules.games}"


def status(position: Position, event: Event | None) -> tuple[str, str]:
    """A heading and a line, for when nobody is being asked. A `{}` stands for the mover."""
    if isinstance(event, GameStarted):
        return game_title(event.after), "The bears skate back to the rink."
    if not position.middle:
        return "The rink is empty", "The most points win."
    match event:
        case Rolled():
            doing = "The dice are rolling…"
        case Pulled(pulls=pulls):
            doing = "Here they come!" if pulls[0].source is None else "A steal!"
        case TurnEnded(end="bust", before=before):
            doing = f"Nothing can be taken: {_why_bust(before)}."
        case TurnEnded(end="double_skate"):
            doing = "Two Free Skates: a new turn, with every colour open."
        case TurnEnded():
            doing = "Safe in the pile."
        case _:
            doing = _THINKING.get(position.phase, "Ready to roll.")
    return "{}’s turn", doing


def take_prompt(position: Position, *, can_steal: bool) -> str:
    first, second = position.dice or (SKATE, SKATE)
    if first == second:
        return f"A double! Steal one or two {first} bears from the other players."
    if SKATE in (first, second):
        shown = second if first == SKATE else first
        if shown in position.closed:
            return f"Free Skate! {shown.capitalize()} is closed, so click any glowing bear."
        extra = f", or steal {shown} bears" if can_steal else ""
        return f"Free Skate! It is any colour you like. Click a glowing bear{extra}."
    return "Click a glowing bear. You may take one of each colour that glows."


def _take_news(event: Pulled, names: Sequence[str]) -> str:
    rules, first = event.after.rules, event.pulls[0]
    taken = []
    for source, pulls in groupby(event.pulls, lambda pull: pull.source):
        bears = listed("one " * rules.kids + bear_name(pull.bear, rules) for pull in pulls)
        taken.append(bears if source is None else f"{bears} from {names[source]}")
    verb = "pulled" if first.source is None else "stole"
    return f"{names[event.seat]} rolled {_roll(event.after)}, and {verb} {listed(taken)}."


def _turn_news(event: TurnEnded, name: str) -> str:
    bears = [pull.bear for pull in event.before.pulled]
    haul = plural(len(bears), "bear")
    if not event.before.rules.kids:
        haul += f" worth {points(bears)}"
    keeps = f", and keeps {haul}" if bears else ""
    match event.end:
        case "stop":
            return f"{name} stops{keeps}."
        case "double_skate":
            return f"Two Free Skates! {name} gets a new turn{keeps}."
        case "last_bear":
            return f"{name} has pulled the last bear{keeps}."
    lost = f" Back {'goes' if len(bears) == 1 else 'go'} {haul}." if bears else ""
    return f"Bust! {name} rolled {_roll(event.before)}, but {_why_bust(event.before)}.{lost}"


def _why_bust(position: Position) -> str:
    faces = list(dict.fromkeys(position.dice or ()))
    if SKATE in faces:
        return "every colour on the rink is closed"
    if all(color in position.closed for color in faces):
        return "both colours are closed" if len(faces) == 2 else f"{faces[0]} is closed"
    if len(faces) == 1:
        return f"there is no {faces[0]} bear to steal"
    closed = [f"{color} is closed" for color in faces if color in position.closed]
    gone = " or ".join(color for color in faces if color not in position.closed)
    return listed([*closed, f"the rink has no {gone} bear"])


def _roll(position: Position) -> str:
    first, second = map(face_name, position.dice or (SKATE, SKATE))
    return f"double {first}" if first == second else f"{first} and {second}"
