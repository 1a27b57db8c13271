"""Each game's own screens, by the `kind` that its records carry."""

from typing import Any, NamedTuple

from whirly.view.derby.setup import DerbyOptions
from whirly.view.derby.table import DerbyTable
from whirly.view.polar.setup import PolarOptions
from whirly.view.polar.table import PolarTable
from whirly.view.tabletop.table import GameOptions, Table


class GameView(NamedTuple):
    table: type[Table[Any, Any, Any, Any]]
    options: type[GameOptions]


GAME_VIEWS = {
    "derby": GameView(DerbyTable, DerbyOptions),
    "polar": GameView(PolarTable, PolarOptions),
}
