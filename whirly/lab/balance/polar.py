"""How long Polar Derby lasts, how often players bust, and what becomes of each kind of bear."""

from collections import Counter
from collections.abc import Callable

from whirly.games.polar.game import Polar
from whirly.games.polar.record import PolarResult, TakenBear
from whirly.games.polar.state import Bear, Position, Rules
from whirly.games.records import AnySession
from whirly.lab.balance.figures import Pair
from whirly.lab.balance.metrics import Measure, Metrics, Observation, Topic, kind_topic

_TRAITS: dict[str, Callable[[Bear | TakenBear], str]] = {
    "color": lambda bear: bear.color,
    "value": lambda bear: str(bear.value),
}
_LENGTH = Topic(
    "length",
    "Game length",
    "Means for one game, in a match too. A double Free Skate starts a new turn.",
    (
        Measure("turns", "Turns"),
        Measure("rolls", "Rolls"),
        Measure("steals", "Bears stolen"),
    ),
    drawn=("turns", "rolls", "steals"),
    axis="per game",
)
_BUSTS = Topic(
    "bust_rate",
    "Bust rate",
    "A turn's first roll counts too: it busts when there is nothing to take.",
    (
        Measure("per_turn", "Turns that bust", spec=".1%", bounds=(0, 1)),
        Measure("per_roll", "Rolls that bust", spec=".1%", bounds=(0, 1)),
    ),
    drawn=("per_turn", "per_roll"),
    axis="bust rate",
)


def _observe(session: AnySession) -> Observation:
    result: PolarResult = session.result()
    cells = tuple(_seat_cells(result, seat) for seat in range(len(result.players)))
    total = {key: sum(own[key] for own in cells) for key in cells[0]}
    length = {key: (total[key], len(result.games)) for key in ("turns", "rolls", "steals")}
    busts = {f"per_{unit}": (total["busts"], total[f"{unit}s"]) for unit in ("turn", "roll")}
    final: Position = session.state
    kinds = _steals(final.rules, result) | _winners_bears(final, result)
    return Observation({_LENGTH.key: length, _BUSTS.key: busts, **kinds}, cells)


def _seat_cells(result: PolarResult, seat: int) -> dict[str, int]:
    turns = [turn for turn in result.turns if turn.seat == seat + 1]
    rolls = [roll for turn in turns for roll in turn.rolls]
    return {
        "bears": result.bears[seat],
        "turns": len(turns),
        "rolls": len(rolls),
        "busts": sum(turn.end == "bust" for turn in turns),
        "steals": sum(bear.from_ is not None for roll in rolls for bear in roll.taken),
    }


def _steals(rules: Rules, result: PolarResult) -> dict[str, dict[str, Pair]]:
    taken = [bear for turn in result.turns for roll in turn.rolls for bear in roll.taken]
    pairs: dict[str, dict[str, Pair]] = {}
    for trait, kind_of in _TRAITS.items():
        counts = Counter(map(kind_of, rules.bears * len(result.games)))
        stolen = Counter(kind_of(bear) for bear in taken if bear.from_ is not None)
        pairs[f"steals_by_{trait}"] = {kind: (stolen[kind], n) for kind, n in counts.items()}
    return pairs


def _winners_bears(final: Position, result: PolarResult) -> dict[str, dict[str, Pair]]:
    """In a match each game has its own winners. A shared win splits their bears."""
    piles = (*final.earlier, final.piles)
    pairs: dict[str, dict[str, Pair]] = {}
    for trait, kind_of in _TRAITS.items():
        counts = Counter(map(kind_of, final.rules.bears * len(piles)))
        won = dict.fromkeys(counts, 0.0)
        for game, held in zip(result.games, piles, strict=True):
            for bear in (bear for seat in game.winners for bear in held[seat - 1]):
                won[kind_of(bear)] += 1 / len(game.winners)
        pairs[f"with_winner_by_{trait}"] = {kind: (won[kind], n) for kind, n in counts.items()}
    return pairs


def polar_metrics(game: Polar) -> Metrics:
    bears = game.rules.bears
    colors = {bear.color: bear.color.capitalize() for bear in bears}
    values = {str(value): f"Worth {value}" for value in sorted({bear.value for bear in bears})}
    topics = [_LENGTH, _BUSTS]
    for trait, word, kinds in (("color", "colour", colors), ("value", "value", values)):
        topics += [
            kind_topic(
                f"steals_by_{trait}",
                f"Steals, by {word}",
                "How often one bear is stolen in a game, even if a bust then sends it back.",
                kinds,
                "steals per bear",
                ".2f",
            ),
            kind_topic(
                f"with_winner_by_{trait}",
                f"Bears that end with the winner, by {word}",
                "The share of those bears that are in the winner's pile as a game ends.",
                kinds,
                "share of bears",
            ),
        ]
    return Metrics(tuple(topics), _observe)
