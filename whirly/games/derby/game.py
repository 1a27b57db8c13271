"""Whirly Derby as a game that seats, saves, screens and batches can play."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, Self

from whirly.errors import WhirlyError
from whirly.formats.records import Record
from whirly.formats.yaml.load import build, data_document
from whirly.games.derby import actions as do
from whirly.games.derby import events as saw
from whirly.games.derby import moves, rules
from whirly.games.derby.actions import DerbyMove
from whirly.games.derby.bots import casual
from whirly.games.derby.chance import chance, heat_field
from whirly.games.derby.expert import expert
from whirly.games.derby.narration import story
from whirly.games.derby.record import DerbyResult, result_of
from whirly.games.derby.rulebook import Rulebook, load_rules
from whirly.games.derby.state import DerbyView, Heat, State, new_state, view_of
from whirly.games.game import Game, Policy
from whirly.games.rule_files import RuleChange, RulesSource, rule_changes
from whirly.games.seats import Player, make_seats
from whirly.games.session import Session
from whirly.racing.launcher import check_field
from whirly.track.load import TrackSource, load_track, track_from_record
from whirly.track.model import Track, track_record

__all__ = ["Derby", "DerbyMove", "DerbyResult", "DerbyView", "make_derby", "play_derby"]


@dataclass(frozen=True)
class Derby(Game[State, do.Action, saw.Event, DerbyResult]):
    """A game that could not be played to its end is refused here, before it starts."""

    seats: int
    track: Track
    rules: Rulebook
    advanced: bool = False

    kind = "derby"
    title = "Whirly Derby"
    actions: ClassVar[dict[str, type]] = {
        "deal": do.Deal,
        "turn": do.Turn,
        "lot": do.Lot,
        "reload": do.Reload,
        "enter": do.Enter,
        "launch": do.Launch,
        "stall": do.Stall,
        "finish": do.Finish,
        "pick": do.Pick,
        "draw": do.Draw,
        "count": do.Count,
    }
    policies: ClassVar[dict[str, Policy]] = {"casual": casual, "expert": expert}

    def __post_init__(self) -> None:
        _check_rules(self.rules, self.seats, advanced=self.advanced)
        _check_launcher(self)

    def start(self) -> State:
        return new_state(self.rules, self.seats, advanced=self.advanced)

    def is_over(self, state: State) -> bool:
        return state.phase == "over"

    def mover(self, state: State) -> int | None:
        return moves.mover(state)

    def legal_moves(self, state: State) -> Sequence[DerbyMove]:
        return moves.legal_moves(state)

    def view(self, state: State, seat: int) -> DerbyView:
        return view_of(state, seat)

    def chance(self, state: State, seed: int) -> do.Action:
        return chance(state, seed, self.track)

    def apply(self, state: State, action: do.Action) -> tuple[State, Sequence[saw.Event]]:
        return rules.apply(state, action)

    def reveals(self, event: saw.Event) -> bool:
        """A lone player's reload shows them nothing that they did not know."""
        return isinstance(event, saw.ReloadsShown) and len(event.choosers) > 1

    def ends_race(self, action: do.Action) -> bool:
        return isinstance(action, do.Finish | do.Stall)

    def result(
        self, state: State, events: Sequence[saw.Event], *, seed: int, players: tuple[str, ...]
    ) -> DerbyResult:
        return result_of(state, events, seed=seed, players=players)

    def story(self, result: DerbyResult, names: Sequence[str]) -> Sequence[str]:
        return story(result, names)

    def options(self) -> Record:
        return {"advanced": self.advanced}

    def components(self) -> Record:
        return {"track": track_record(self.track), "rules": self.rules.model_dump(mode="json")}

    def house_rules(self) -> tuple[RuleChange, ...]:
        return rule_changes(load_rules().model_dump(mode="json"), self.components()["rules"])

    @classmethod
    def from_record(cls, record: Record, seats: int) -> Self:
        advanced = record["options"]["advanced"]
        if not isinstance(advanced, bool):
            raise WhirlyError(f"options.advanced must be true or false, not {advanced!r}")
        track = track_from_record(record["track"])
        return cls(seats, track, build(data_document(record["rules"], "rules"), Rulebook), advanced)


def make_derby(
    seats: int,
    *,
    track: TrackSource = "speedway",
    rules: RulesSource | None = None,
    advanced: bool = False,
) -> Derby:
    return Derby(seats, load_track(track), load_rules(rules), bool(advanced))


def play_derby(
    *,
    players: str | Sequence[Player],
    track: TrackSource = "speedway",
    rules: RulesSource | None = None,
    advanced: bool = False,
    seed: int | None = None,
) -> DerbyResult:
    """Play a whole game between bots: built-in ones such as "bot:expert", or your own."""
    seats = make_seats(players)
    game = make_derby(len(seats), track=track, rules=rules, advanced=advanced)
    return Session(game, seats, seed).play_out()


def _check_rules(book: Rulebook, seats: int, *, advanced: bool) -> None:
    if not book.min_players <= seats <= book.max_players:
        raise WhirlyError(
            f"these rules take from {book.min_players} to {book.max_players} players, not {seats}"
        )
    if advanced and book.tokens_fault:
        raise WhirlyError(book.tokens_fault)


def _check_launcher(game: Derby) -> None:
    """Everyone may enter every marble at once."""
    entries = (game.rules.marbles,) * game.seats
    for thunderball in (None, 0) if game.advanced else (None,):
        try:
            check_field(game.track, heat_field(Heat(entries, thunderball)))
        except WhirlyError as error:
            also = "" if thunderball is None else " and the Thunderball"
            raise WhirlyError(
                f"{game.seats} players may enter {sum(entries)} marbles{also} in one race, which"
                f" the track {game.track.name!r} cannot start: {error}"
            ) from None
