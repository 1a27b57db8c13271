"""The table of the kinds of stage that can be edited, by their `kind` in `track.stages`."""

from typing import Any

from whirly.track.model import StageKeys
from whirly.view.editor.stages.bowl import BowlEditor
from whirly.view.editor.stages.ramp import RampEditor
from whirly.view.editor.stages.stage import StageEditor

STAGE_EDITORS: dict[str, StageEditor[Any]] = {"bowl": BowlEditor(), "ramp": RampEditor()}


def stage_editor(keys: StageKeys) -> StageEditor[Any]:
    return STAGE_EDITORS[keys.kind]
