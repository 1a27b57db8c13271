import json
from pathlib import Path

from tests.history.samples import stored_result
from whirly.racing.field import Entrant, field_options

SAMPLE = Path(__file__).parents[1] / "fixtures" / "format2" / "race-with-looks.json"


def test_a_record_keeps_its_marbles_looks_and_opens_without_their_pictures():
    field = stored_result(SAMPLE).field
    assert field.entrants == (
        Entrant("marble 1", "marble 1", "teal", picture="pictures/otter.png"),
        Entrant("marble 2", "marble 2", "#1e90ff", "🦊"),
    )
    stored = json.loads(SAMPLE.read_bytes())["options"]["marbles"]
    del stored[0]["picture"]  # there is no such file, and a new record holds no path
    assert field_options(field)["marbles"] == stored
