"""The track file's `launcher`."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from pydantic import SerializerFunctionWrapHandler, model_serializer, model_validator

from whirly.track import keys
from whirly.track.keys import MAX_SPEED, Block, key, length

MAX_LANES = 500


class Launcher(Block):
    """Where and how the balls start. In a bowl they set off anticlockwise."""

    kind: Annotated[
        Literal["cup", "ring", "grid"],
        key(
            "A `cup` pours rows of `lanes` marbles. A `ring` spaces them evenly round the bowl, "
            "and refuses more than fit. A `grid` stands them in rows at the top of `stages.0`, a "
            "ramp; such a track has no first bowl, and its launcher needs no other key."
        ),
    ] = "cup"
    radius: Annotated[
        float,
        length(
            "Where the outer lane's front marble starts. A grid has none.",
            gt=None,
            ge=0,
            examples=[138],
        ),
    ]
    angle: Annotated[float, keys.angle("Where that marble starts")] = 0
    speed: Annotated[
        float,
        key(
            "Along the tangent. On a grid it is down the ramp, and 0 if left out.",
            "mm/s",
            ge=0,
            le=MAX_SPEED,
            examples=[430],
        ),
    ]
    lanes: Annotated[
        int,
        key(
            "Marbles abreast in a cup, each lane inside the last. A grid has "
            "as many as fit, unless this is given.",
            ge=1,
            le=MAX_LANES,
        ),
    ] = 2
    speed_jitter: Annotated[
        float, key("Relative standard deviation of each marble's speed.", ge=0, le=1)
    ] = 0.05
    pour_jitter: Annotated[
        float,
        key(
            "Relative standard deviation of one speed factor that a whole pour shares.", ge=0, le=1
        ),
    ] = 0.0
    interval: Annotated[
        float,
        key(
            "Above 0, a cup lets its rows go one at a time from the front place, this long apart, "
            "to the nearest 1/60 s. Fewer knocks and a head start both help the front slots.",
            "s",
            ge=0,
            le=10,
        ),
    ] = 0.0

    @model_validator(mode="before")
    @classmethod
    def _fill_in_a_grid(cls, given: Any) -> Any:
        if not (isinstance(given, Mapping) and may_be_grid(given)):
            return given
        return {"speed": 0, "lanes": MAX_LANES, **given, "radius": 0, "angle": 0}

    @model_serializer(mode="wrap")
    def _dump_a_grid(self, dump: SerializerFunctionWrapHandler) -> Any:
        """A grid has no place in a bowl, and its `lanes` has a default of its own."""
        dumped = dump(self)
        if self.kind != "grid":
            return dumped
        kept = {k: v for k, v in dumped.items() if k not in ("radius", "angle", "lanes")}
        return kept if self.lanes == MAX_LANES else kept | {"lanes": self.lanes}


def may_be_grid(launcher: object) -> bool:
    """Whether unchecked keys may mean a grid. A misspelt kind may, so that it is the only fault."""
    kind = (
        launcher.get("kind") if isinstance(launcher, Mapping) else getattr(launcher, "kind", None)
    )
    return kind not in (None, "cup", "ring")
