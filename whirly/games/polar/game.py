"""Polar Derby as a game that seats, saves, screens and batches can play."""

from collections.abc import Mapping, Sequence
from typing import ClassVar, Self

from pydantic import BaseModel, ConfigDict

from whirly.errors import WhirlyError
from whirly.formats.records import Record
from whirly.formats.yaml.load import Document
from whirly.games.game import Game, Policy
from whirly.games.polar import bots, record, rules
from whirly.games.polar.actions import Action, Event, Land, Move, Roll, Stop, Take
from whirly.games.polar.record import PolarResult
from whirly.games.polar.rulebook import Rulebook, load_rulebook
from whirly.games.polar.state import Phase, Position
from whirly.games.polar.trial import check_middle_empties
from whirly.games.rule_files import Overrides, RuleChange, RulesSource, rule_changes
from whirly.games.seats import Player, make_seats
from whirly.games.session import Session

__all__ = ["Polar", "PolarMove", "PolarResult", "PolarView", "make_polar", "play_polar"]

PolarView = Position
PolarMove = Move


class Polar(Game[Position, Action, Event, PolarResult]):
    kind = "polar"
    title = "Polar Derby"
    actions: ClassVar[Mapping[str, type]] = {"roll": Roll, "land": Land, "take": Take, "stop": Stop}
    policies: ClassVar[Mapping[str, Policy]] = {"casual": bots.casual, "expert": bots.expert}

    def __init__(
        self,
        rulebook: Rulebook,
        seats: int,
        *,
        kids: bool = False,
        no_risk: bool = False,
        match: bool = False,
    ) -> None:
        self.rulebook = rulebook
        self.rules = rulebook.settle(seats, kids=kids, no_risk=no_risk, match=match)

    def start(self) -> Position:
        return rules.start(self.rules)

    def is_over(self, state: Position) -> bool:
        return state.phase is Phase.OVER

    def mover(self, state: Position) -> int | None:
        return None if state.phase is Phase.ROLLING else state.seat

    def legal_moves(self, state: Position) -> Sequence[Action]:
        return rules.legal_moves(state)

    def view(self, state: Position, seat: int) -> Position:
        return state

    def chance(self, state: Position, seed: int) -> Action:
        return rules.throw(state, seed)

    def apply(self, state: Position, action: Action) -> tuple[Position, Sequence[Event]]:
        return rules.apply(state, action)

    def result(
        self, state: Position, events: Sequence[Event], *, seed: int, players: tuple[str, ...]
    ) -> PolarResult:
        return record.polar_result(state, events, seed=seed, players=players)

    def outcome(self, result: PolarResult) -> Record:
        body = super().outcome(result)
        single: Record = body["games"][0]
        return body if self.rules.match else single

    def story(self, result: PolarResult, names: Sequence[str]) -> Sequence[str]:
        return list(record.story(result, names))

    def options(self) -> Record:
        return {"kids": self.rules.kids, "no_risk": self.rules.no_risk, "match": self.rules.match}

    def components(self) -> Record:
        return {"rules": self.rulebook.in_full()}

    def house_rules(self) -> tuple[RuleChange, ...]:
        return rule_changes(load_rulebook().in_full(), self.rulebook.in_full())

    @classmethod
    def from_record(cls, record: Record, seats: int) -> Self:
        stored = _Stored.model_validate(record)
        return cls(stored.rules, seats, **stored.options.model_dump())


def make_polar(
    seats: int,
    *,
    rules: RulesSource | Document | None = None,
    overrides: Overrides | None = None,
    kids: bool = False,
    no_risk: bool = False,
    match: bool = False,
) -> Polar:
    game = Polar(load_rulebook(rules, overrides), seats, kids=kids, no_risk=no_risk, match=match)
    try:
        check_middle_empties(game.rules)
    except WhirlyError as error:
        if rules is None or isinstance(rules, Mapping):
            raise
        name = rules.name if isinstance(rules, Document) else rules
        raise WhirlyError(f"{name}: {error}") from None
    return game


def play_polar(
    *,
    players: str | Sequence[Player],
    rules: RulesSource | None = None,
    kids: bool = False,
    no_risk: bool = False,
    match: bool = False,
    seed: int | None = None,
) -> PolarResult:
    """Play a whole game, or a match. Each player is "bot:LEVEL" or a Bot of your own."""
    seats = make_seats(players)
    game = make_polar(len(seats), rules=rules, kids=kids, no_risk=no_risk, match=match)
    return Session(game, seats, seed).play_out()


class _Variants(BaseModel):
    model_config = ConfigDict(strict=True)
    kids: bool
    no_risk: bool
    match: bool


class _Stored(BaseModel):
    options: _Variants
    rules: Rulebook
