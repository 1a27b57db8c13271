"""The table of kinds of stage. Each is a floor, an inlet and any parts."""

from typing import Annotated, Literal

from pydantic import Field

from whirly.track.keys import key
from whirly.track.parts import PartLists
from whirly.track.stages.bowl import BowlKeys
from whirly.track.stages.floor import Inlet
from whirly.track.stages.ramp import RampKeys

MAX_STAGES = 12


class BowlStage(PartLists, BowlKeys):
    """A further bowl, with a `surface` and a `hole` as at the top level."""

    kind: Annotated[Literal["bowl"], key("Which kind of stage this is.", examples=["bowl"])]
    inlet: Inlet = Inlet()


class RampStage(PartLists, RampKeys):
    """A flat board with sides. Its origin is the middle of its top edge, and balls roll to −y."""

    kind: Annotated[Literal["ramp"], key("Which kind of stage this is.", examples=["ramp"])]
    inlet: Inlet = Inlet()


LaterStage = Annotated[BowlStage | RampStage, Field(discriminator="kind")]
