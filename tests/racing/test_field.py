import json
from pathlib import Path

from whirly.racing.field import Entrant, field_options
from whirly.racing.record import read_race_record

SAMPLE = Path(__file__).parents[1] / "fixtures" / "format2" / "race-with-looks.json"


def test_a_record_keeps_its_marbles_looks_and_opens_without_their_pictures():
    field = read_race_record(SAMPLE).field
    assert field.entrants == (
        Entrant("marble 1", "marble 1", "teal", picture="pictures/otter.png"),
        Entrant("marble 2", "marble 2", "#1e90ff", "🦊"),
    )
    assert field_options(field)["marbles"] == json.loads(SAMPLE.read_bytes())["options"]["marbles"]
