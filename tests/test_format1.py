"""Tracks and races stored in format 1 open whole. The games test their own samples."""

import json
from dataclasses import asdict
from pathlib import Path

import yaml

from tests.history.samples import stored_result
from whirly.track.load import load_track
from whirly.track.model import track_record

SAMPLES = Path(__file__).parent / "fixtures" / "format1"


def holds(whole, part):
    """A later version may add keys, but must keep every stored one."""
    if isinstance(part, dict):
        return all(holds(whole[key], value) for key, value in part.items())
    if isinstance(part, list):
        return len(whole) == len(part) and all(map(holds, whole, part))
    return whole == part


def test_a_track_with_every_key():
    typed = yaml.safe_load((SAMPLES / "track.yaml").read_text())
    assert holds(track_record(load_track(SAMPLES / "track.yaml")), typed)


def test_a_format_1_track_is_recorded_with_every_key():
    stored = json.loads((SAMPLES / "race.json").read_text())["track"]
    recorded = track_record(load_track(SAMPLES / "track.yaml"))
    assert holds(recorded, stored)
    assert (recorded["stages"], recorded["hole"]["opens"], recorded["theme"]) == ([], 0, "steel")


def test_a_race_record():
    stored = json.loads((SAMPLES / "race.json").read_text())
    record = stored_result(SAMPLES / "race.json")
    assert record.track == load_track(SAMPLES / "track.yaml")
    assert (record.field.teams, record.field.thunderball) == ({"red": 3, "blue": 2}, True)
    keys = ("seed", "ending", "duration", "taps", "lead_changes", "marbles")
    assert holds(asdict(record.result), {key: stored[key] for key in keys})
