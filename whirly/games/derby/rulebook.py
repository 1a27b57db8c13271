"""The rule file: the deck, the bonus tables and the counts of everything else."""

from collections.abc import Iterator
from functools import cache
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, model_validator

from whirly.formats.faults import quoted
from whirly.formats.yaml.load import Document, load_yaml
from whirly.games.derby.cards import FOODS, ICONS, Card
from whirly.games.rule_files import Overrides, RulesSource, overridden, read_rules
from whirly.games.seats import MAX_SEATS, MIN_SEATS
from whirly.store.folders import shipped_folder
from whirly.words import listed

MAX_CARDS, MAX_POINTS, MAX_BONUS = 500, 999, 9999
MAX_MARBLES, MAX_RELOADS, MAX_RACES, MAX_PRIZES = 20, 6, 20, 6

Points = tuple[Annotated[int, Field(ge=0, le=MAX_POINTS)], ...]
Bonus = Annotated[int, Field(ge=0, le=MAX_BONUS)]
# Values for 1, 2, 3... of something, or the name of a formula.
Table = tuple[int, ...] | str


def _table_or(word: str) -> AfterValidator:
    """Checked by hand, because a union would report one bad number once for each alternative."""

    def check(table: Table) -> Table:
        if isinstance(table, str):
            if table.casefold() != word:
                raise ValueError(
                    f"must be {word} or a table such as [1, 2, 4], not {quoted(table)}"
                )
            return word
        if not 1 <= len(table) <= MAX_CARDS:
            raise ValueError(f"a table has from 1 to {MAX_CARDS} numbers, not {len(table)}")
        if wrong := [number for number in table if not 0 <= number <= MAX_BONUS]:
            raise ValueError(f"a table's numbers are from 0 to {MAX_BONUS}, not {wrong[0]}")
        return table

    return AfterValidator(check)


class _Part(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Deck(_Part):
    """The points on each card, by its icon."""

    cactus: Points = ()
    lava_lamp: Points = ()
    donut: Points = ()
    cheese: Points = ()
    jelly: Points = ()
    plain: Points = ()

    @property
    def cards(self) -> tuple[Card, ...]:
        pictured = (Card(points, icon) for icon in ICONS for points in getattr(self, icon))
        return (*pictured, *map(Card, self.plain))

    @model_validator(mode="after")
    def _has_cards(self) -> Self:
        count = sum(len(points) for _, points in self)
        if not 1 <= count <= MAX_CARDS:
            raise ValueError(f"a deck has from 1 to {MAX_CARDS} cards, not {count}")
        return self


def _as_shipped(key: str, **limits: Any) -> Any:
    return Field(default_factory=lambda: getattr(_shipped(), key), **limits)


class Rulebook(_Part):
    """Whatever a file leaves out is as in the shipped one, which explains each key."""

    format: int = Field(1, ge=1, le=1)
    deck: Deck = _as_shipped("deck")
    lava_lamp_bonus: Annotated[Table, _table_or("squared")] = _as_shipped("lava_lamp_bonus")
    thunderball_cards: Annotated[Table, _table_or("half")] = _as_shipped("thunderball_cards")
    min_players: int = _as_shipped("min_players", ge=MIN_SEATS, le=MAX_SEATS)
    max_players: int = _as_shipped("max_players", ge=MIN_SEATS, le=MAX_SEATS)
    marbles: int = _as_shipped("marbles", ge=1, le=MAX_MARBLES)
    reloads: int = _as_shipped("reloads", ge=0, le=MAX_RELOADS)
    races: int = _as_shipped("races", ge=1, le=MAX_RACES)
    prizes: int = _as_shipped("prizes", ge=1, le=MAX_PRIZES)
    cactus_bonus: Bonus = _as_shipped("cactus_bonus")
    food_bonus: Bonus = _as_shipped("food_bonus")
    standard_tokens_first: int = _as_shipped("standard_tokens_first", ge=0, le=MAX_RACES)
    thunderball_tokens: int = _as_shipped("thunderball_tokens", ge=0, le=MAX_RACES)

    @model_validator(mode="after")
    def _has_players(self) -> Self:
        if self.min_players > self.max_players:
            raise ValueError(
                f"min_players ({self.min_players}) is more than max_players ({self.max_players})"
            )
        return self

    @property
    def tokens_fault(self) -> str | None:
        """Why the advanced game cannot be played, if it cannot."""
        if self.standard_tokens_first + self.thunderball_tokens <= self.races:
            return None
        return (
            f"the advanced game cannot hide {self.thunderball_tokens} thunderball_tokens after"
            f" {self.standard_tokens_first} standard_tokens_first when races is {self.races};"
            " change one of them"
        )

    def warnings(self) -> Iterator[tuple[str, str]]:
        """What is allowed but probably not meant, each with its key."""
        if self.tokens_fault:
            yield "races", self.tokens_fault
        cards, dealt = len(self.deck.cards), self.races * self.prizes
        if cards < dealt:
            yield "deck", f"{dealt} prizes are dealt from {cards}, so the last races may have none"
        lacking = [food for food in FOODS if not getattr(self.deck, food)]
        if self.food_bonus and 0 < len(lacking) < len(FOODS):
            yield "deck", f"with no {listed(lacking, 'or')}, no food set can be completed"

    def bonus_for_lamps(self, lamps: int) -> int:
        table = self.lava_lamp_bonus
        return lamps**2 if isinstance(table, str) else _look_up(table, lamps)

    def cards_for_stopping(self, marbles: int) -> int:
        table = self.thunderball_cards
        return (marbles + 1) // 2 if isinstance(table, str) else _look_up(table, marbles)


def load_rules(
    source: RulesSource | Document | None = None, overrides: Overrides | None = None
) -> Rulebook:
    book = _shipped() if source is None else read_rules(source, Rulebook)
    return overridden(book.model_dump(mode="json"), Rulebook, overrides) if overrides else book


@cache
def _shipped() -> Rulebook:
    return load_yaml(shipped_folder("assets") / "derby.yaml", Rulebook)


def _look_up(table: tuple[int, ...], count: int) -> int:
    return table[min(count, len(table)) - 1] if count else 0
