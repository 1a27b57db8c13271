"""How long Polar Derby lasts, and how often players bust."""

from whirly.games.polar.record import PolarResult
from whirly.games.records import AnySession
from whirly.lab.balance.metrics import Measure, Metrics, Observation, Topic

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
    return Observation({_LENGTH.key: length, _BUSTS.key: busts}, cells)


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


POLAR_STUDY = Metrics((_LENGTH, _BUSTS), _observe)
