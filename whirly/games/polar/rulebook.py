"""The rule file: the bears, the dice and two options."""

import os
from functools import cache
from itertools import product
from pathlib import Path
from typing import Annotated

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    ValidationInfo,
    field_validator,
)

from whirly.files.folders import shipped_folder
from whirly.files.load import load_yaml
from whirly.games.polar.state import SKATE, Bear, Rules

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

    def settle(self, seats: int, *, kids: bool, no_risk: bool, match: bool) -> Rules:
        bears = [(color, value) for color in self.bears for value in sorted(self.bears[color])]
        first, second = self.dice or 2 * [(*self.bears, SKATE)]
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


def load_rulebook(path: str | os.PathLike[str] | None = None) -> Rulebook:
    return _shipped() if path is None else load_yaml(Path(path), Rulebook)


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
