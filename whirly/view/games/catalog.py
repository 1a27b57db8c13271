"""Each game's own screens, by the `kind` that its records carry."""

from typing import Any, NamedTuple

from whirly.view.games.derby.setup import DerbyOptions
from whirly.view.games.derby.table import DerbyTable
from whirly.view.games.polar.setup import PolarOptions
from whirly.view.games.polar.table import PolarTable
from whirly.view.games.shared.table import GameOptions, Table


class GameView(NamedTuple):
    table: type[Table[Any, Any, Any, Any]]
    options: type[GameOptions]


GAME_VIEWS = {
    "derby": GameView(DerbyTable, DerbyOptions),
    "polar": GameView(PolarTable, PolarOptions),
}
