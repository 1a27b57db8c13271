"""The rule file: the bears, the dice and two options."""

from collections.abc import Iterator
from functools import cache
from itertools import product
from typing import Annotated

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    ValidationInfo,
    field_validator,
)

from whirly.formats.records import Record
from whirly.formats.yaml.load import Document, load_yaml
from whirly.games.polar.state import SKATE, Bear, Rules
from whirly.games.rule_files import Overrides, RulesSource, overridden, read_rules
from whirly.store.folders import shipped_folder

MAX_BEARS, MAX_COLORS, MAX_OF_A_COLOR = 100, 10, 25
MAX_FACES, MAX_VALUE, MAX_NAME_LENGTH = 20, 99, 20


def _tidy_name(text: str) -> str:
    name = " ".join(text.lower().split())
    if not (0 < len(name) <= MAX_NAME_LENGTH and name.isprintable()):
        raise ValueError(f"a colour's name has from 1 to {MAX_NAME_LENGTH} visible characters")
    return SKATE if name in ("free skate", "free_skate", "free-skate", "freeskate") else name


BearSet = dict[str, tuple[Annotated[int, Field(ge=0, le=MAX_VALUE)], ...]]
Die = tuple[Annotated[str, AfterValidator(_tidy_name)], ...]


class Rulebook(BaseModel):
    """Left out, the bears are the shipped ones, and each die has every colour and a Free Skate."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    format: int = Field(1, ge=1, le=1)
    bears: BearSet = Field(default_factory=lambda: load_rulebook().bears)
    dice: tuple[Die, ...] = ()
    skate_pair_from_middle: bool = False
    bust_to_middle: bool = False

    @field_validator("bears")
    @classmethod
    def _check_bears(cls, bears: BearSet) -> BearSet:
        tidy = {_tidy_name(color): values for color, values in bears.items()}
        count = sum(map(len, bears.values()))
        if len(tidy) < len(bears):
            raise ValueError("a colour is listed twice")
        if SKATE in tidy:
            raise ValueError(f"{SKATE!r} is the Free Skate's face, so it cannot be a colour")
        if len(tidy) < 2:
            raise ValueError("the game could not end: only two different colours empty the middle")
        if len(tidy) > MAX_COLORS:
            raise ValueError(f"there may be at most {MAX_COLORS} colours, not {len(tidy)}")
        if not 0 < count <= MAX_BEARS:
            raise ValueError(f"there must be from 1 to {MAX_BEARS} bears, not {count}")
        for color, values in tidy.items():
            if len(values) > MAX_OF_A_COLOR:
                raise ValueError(f"{color} has {len(values)} bears; the most is {MAX_OF_A_COLOR}")
        return tidy

    @field_validator("dice")
    @classmethod
    def _check_dice(cls, dice: tuple[Die, ...], info: ValidationInfo) -> tuple[Die, ...]:
        if len(dice) != 2:
            raise ValueError(f"there must be two dice, each a list of faces, not {len(dice)}")
        for die in dice:
            if not 0 < len(die) <= MAX_FACES:
                raise ValueError(f"a die has from 1 to {MAX_FACES} faces, not {len(die)}")
        if "bears" in info.data:
            _check_faces(dice, info.data["bears"])
        return dice

    @property
    def usual_dice(self) -> tuple[Die, ...]:
        return ((*self.bears, SKATE),) * 2

    def in_full(self) -> Record:
        return self.model_copy(update={"dice": self.dice or self.usual_dice}).model_dump(
            mode="json"
        )

    def warnings(self) -> Iterator[tuple[str, str]]:
        """What is allowed but probably not meant, each with its key."""
        faces = sum(self.dice or self.usual_dice, ())
        for color, values in self.bears.items():
            if values and color not in faces:
                yield "dice", f"neither shows {color}, so only a Free Skate can take those bears"

    def settle(self, seats: int, *, kids: bool, no_risk: bool, match: bool) -> Rules:
        bears = [(color, value) for color in self.bears for value in sorted(self.bears[color])]
        first, second = self.dice or self.usual_dice
        return Rules(
            seats=seats,
            colors=tuple(self.bears),
            bears=tuple(Bear(n, color, 1 if kids else v) for n, (color, v) in enumerate(bears)),
            dice=(first, second),
            skate_pair_from_middle=self.skate_pair_from_middle,
            bust_to_middle=self.bust_to_middle,
            kids=kids,
            no_risk=no_risk,
            match=match,
        )


def load_rulebook(
    source: RulesSource | Document | None = None, overrides: Overrides | None = None
) -> Rulebook:
    book = _shipped() if source is None else read_rules(source, Rulebook)
    if not overrides:
        return book
    rules = book.in_full()
    sets_dice = any(str(key).strip().lower().startswith("dice") for key in overrides)
    if book.dice in ((), book.usual_dice) and not sets_dice:
        del rules["dice"]  # so that they follow a change of colours
    return overridden(rules, Rulebook, overrides)


@cache
def _shipped() -> Rulebook:
    return load_yaml(shipped_folder("assets") / "polar.yaml", Rulebook)


def _check_faces(dice: tuple[Die, ...], bears: BearSet) -> None:
    for face in sum(dice, ()):
        if face != SKATE and face not in bears:
            raise ValueError(
                f"the face {face!r} is neither {SKATE} nor a colour of bears ({', '.join(bears)})"
            )
    # A double never takes from the middle, and one Free Skate can name any colour.
    splits = {face for roll in product(*dice) if roll[0] != roll[1] for face in roll}
    stranded = [color for color, values in bears.items() if values and color not in splits]
    if stranded and SKATE not in splits:
        raise ValueError(
            f"the game could not end: no roll takes {' or '.join(stranded)} bears from the middle."
            " That needs two different faces, one of them that colour or a Free Skate"
        )
