from pathlib import Path

from tests.track.samples import CONE, RING, SPIRAL
from whirly.track.catalog import shipped_tracks

SHIPPED = [entry.name for entry in shipped_tracks()]
LONE, WALLS = CONE.with_name("lone.yaml"), CONE.with_name("walls.yaml")
SAMPLER = CONE.parents[1] / "format2" / "track.yaml"
CIRCUIT = CONE.with_name("circuit.yaml")
EVERY_TRACK = [*SHIPPED, *map(str, (CONE, RING, SPIRAL, LONE, WALLS, SAMPLER))]


def short_name(source):
    return Path(source).name


def stopped(result):
    return sum(marble.outcome == "stopped" for marble in result.marbles)
