"""Pin a race on each shipped track and one of every part, so that no result changes by accident.

    python tools/pin_races.py

A pin is never overwritten: if a race has changed, raise the engine version first.
"""

import json
import sys
from pathlib import Path

from whirly.formats.records import ENGINE_VERSION, Record, record_json
from whirly.racing.fast import fast_race
from whirly.racing.field import make_field
from whirly.racing.result import race_record
from whirly.track.catalog import shipped_tracks
from whirly.track.load import load_track

FOLDER = Path(__file__).parents[1] / "tests" / "fixtures" / "pinned"
CIRCUIT = FOLDER.with_name("tracks") / "circuit.yaml"
PINNED = {entry.name: entry.name for entry in shipped_tracks()} | {"every-part": str(CIRCUIT)}


def pin_path(name: str) -> Path:
    return FOLDER / f"engine{ENGINE_VERSION}" / f"{name}.json"


def pinned_race(name: str) -> Record:
    track, field = load_track(PINNED[name]), make_field(6, thunderball=True)
    record: Record = json.loads(record_json(race_record(track, field, fast_race(track, field, 1))))
    return record


def main() -> None:
    for name in PINNED:
        path = pin_path(name)
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(record_json(pinned_race(name)))
            print(f"Pinned {name}", file=sys.stderr)


if __name__ == "__main__":
    main()
