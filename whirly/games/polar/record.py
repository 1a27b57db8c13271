"""What a finished game came to, in the shape of its record. Seats count from 1."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from whirly.games.game import GameResult
from whirly.games.polar.actions import Ending, Event, GameEnded, Pulled, Rolled, TurnEnded
from whirly.games.polar.rules import leaders
from whirly.games.polar.state import Dice, Position, Pull


@dataclass(frozen=True)
class TakenBear:
    """`from_` is the seat that was robbed, or None for the middle."""

    color: str
    value: int
    from_: int | None


@dataclass(frozen=True)
class PlayedRoll:
    dice: Dice
    taken: tuple[TakenBear, ...]


@dataclass(frozen=True)
class PlayedTurn:
    seat: int
    rolls: tuple[PlayedRoll, ...]
    end: Ending


@dataclass(frozen=True)
class PlayedGame:
    """`bears` counts each seat's bears, which break a tie on `scores`."""

    turns: tuple[PlayedTurn, ...]
    scores: tuple[int, ...]
    bears: tuple[int, ...]
    winners: tuple[int, ...]


@dataclass(frozen=True)
class PolarResult(GameResult):
    """`games` holds one game, or in a match one per seat. The other fields cover them all."""

    bears: tuple[int, ...]
    games: tuple[PlayedGame, ...]

    @property
    def turns(self) -> tuple[PlayedTurn, ...]:
        return tuple(turn for game in self.games for turn in game.turns)


def polar_result(
    final: Position, events: Sequence[Event], *, seed: int, players: tuple[str, ...]
) -> PolarResult:
    return PolarResult(
        seed=seed,
        players=players,
        scores=final.totals,
        winners=tuple(seat + 1 for seat in leaders(final.holdings)),
        bears=tuple(map(len, final.holdings)),
        games=tuple(_games(events)),
    )


def story(result: PolarResult, names: Sequence[str]) -> Iterator[str]:
    for number, game in enumerate(result.games, 1):
        busts = sum(turn.end == "bust" for turn in game.turns)
        taken = (bear for turn in game.turns for roll in turn.rolls for bear in roll.taken)
        steals = sum(bear.from_ is not None for bear in taken)
        line = (
            f"{names[game.turns[-1].seat - 1]} pulled the last bear on turn {len(game.turns)}."
            f" Busts: {busts}. Bears stolen: {steals}."
        )
        scores = ", ".join(map(str, game.scores))
        yield f"Game {number}: {line} Scores: {scores}." if len(result.games) > 1 else line
    if result.scores.count(max(result.scores)) > len(result.winners):
        yield f"Level on points, so bears decide it: {', '.join(map(str, result.bears))}."


def _games(events: Sequence[Event]) -> Iterator[PlayedGame]:
    turns: list[PlayedTurn] = []
    rolls: list[PlayedRoll] = []
    for event in events:
        match event:
            case Rolled(dice=dice):
                rolls.append(PlayedRoll(dice, ()))
            case Pulled(pulls=pulls):
                rolls[-1] = PlayedRoll(rolls[-1].dice, tuple(map(_taken, pulls)))
            case TurnEnded(seat=seat, end=end):
                turns.append(PlayedTurn(seat + 1, tuple(rolls), end))
                rolls = []
            case GameEnded(winners=winners, after=final):
                seats = tuple(seat + 1 for seat in winners)
                yield PlayedGame(tuple(turns), final.scores, tuple(map(len, final.piles)), seats)
                turns = []


def _taken(pull: Pull) -> TakenBear:
    bear, source = pull
    return TakenBear(bear.color, bear.value, None if source is None else source + 1)
