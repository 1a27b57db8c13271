"""What the schema's blocks are made of. Millimetres, grams, seconds and degrees throughout.

docs/reference/track-file.md is made from the descriptions. A required key's example is also what
error messages suggest.
"""

from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field

from whirly.track.primitives import Material

MAX_KICK = 5_000
MAX_LENGTH = 10_000
MAX_PUSH = 50_000
MAX_SLOPE = 50
MAX_SPEED = 20_000
MAX_TILT = 30
MAX_TIME = 600


def key(description: str, unit: str = "", **limits: Any) -> Any:
    return Field(description=description, json_schema_extra={"unit": unit}, **limits)


def length(description: str, **limits: Any) -> Any:
    return key(description, "mm", **({"gt": 0, "le": MAX_LENGTH} | limits))


def angle(description: str) -> Any:
    return key(f"{description}, anticlockwise from the x axis.", "°", ge=-3600, le=3600)


def seconds(description: str, **limits: Any) -> Any:
    return key(description, "s", **({"ge": 0, "le": MAX_TIME} | limits))


def resistance(description: str, **limits: Any) -> Any:
    return key(description, ge=0, le=1, **limits)


Coordinate = Annotated[float, Field(ge=-MAX_LENGTH, le=MAX_LENGTH)]
Place = tuple[Coordinate, Coordinate]
Thickness = Annotated[float, length("From face to face. The ends are round.")]
Line = Annotated[
    tuple[Place, ...], key("`[x, y]` points.", "mm", min_length=2, examples=[[[60, 0], [90, 20]]])
]


class Block(BaseModel):
    model_config = ConfigDict(
        frozen=True, extra="forbid", allow_inf_nan=False, validate_default=True
    )


class Solid(Block):
    """Anything that a ball can hit."""

    restitution: Annotated[
        float, key("Bounce, from none at 0 to perfect at 1. Rolling glass is 0.39.", ge=0, le=1)
    ] = 0.39
    friction: Annotated[float, key("Grip in a sideways rub.", ge=0, le=10)] = 0.1

    @property
    def material(self) -> Material:
        return Material(self.restitution, self.friction)
