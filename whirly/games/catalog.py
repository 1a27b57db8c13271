"""The board games, by the `kind` that their records carry."""

from whirly.games.derby.game import Derby
from whirly.games.game import AnyGame
from whirly.games.polar.game import Polar

GAMES: dict[str, type[AnyGame]] = {Derby.kind: Derby, Polar.kind: Polar}
