"""How each event is staged: its length, its sound and its banner."""

from collections.abc import Sequence
from typing import NamedTuple

from whirly.games.polar.actions import Event, GameEnded, GameStarted, Pulled, Rolled, TurnEnded
from whirly.view.games.polar import words
from whirly.view.games.polar.bear import Mood
from whirly.view.games.polar.looks import NIGHT
from whirly.view.kit import Colour, theme


class Cue(NamedTuple):
    """The bears stand still for the first `wait` of it, and then skate in this `mood`."""

    seconds: float
    sound: str = ""
    banner: str = ""
    colour: Colour = NIGHT
    wait: float = 0
    mood: Mood = "eager"


def cue_for(event: Event, names: Sequence[str]) -> Cue:
    match event:
        case Rolled():
            return Cue(1.15, "dice")
        case Pulled(pulls=pulls):
            return Cue(1.1, "skate", mood="eager" if pulls[0].source is None else "startled")
        case TurnEnded(end="bust", before=before):
            return Cue(2.4 if before.pulled else 1.7, "bust", "Bust!", theme.BAD, 0.45, "startled")
        case TurnEnded(end="double_skate"):
            return Cue(2.2, "go", "Two Free Skates! Go again", theme.TEAL, 0.4)
        case TurnEnded(end="last_bear"):
            return Cue(2, "score", "The last bear!", wait=0.35)
        case TurnEnded(before=before):
            return Cue(1 if before.pulled else 0.2, "score")
        case GameEnded(after=after) if not after.rules.match:
            return Cue(0.8)
        case GameEnded(winners=winners):
            return Cue(3, "go", words.winner_line(winners, names), theme.GOLD)
        case GameStarted(after=after):
            return Cue(2.6, "skate", words.game_title(after))
