from pathlib import Path

from tests.track.samples import CONE, RING, SPIRAL

SHIPPED = sorted(path.stem for path in (Path(__file__).parents[2] / "tracks").glob("*.yaml"))
LONE = CONE.with_name("lone.yaml")
EVERY_TRACK = [*SHIPPED, *map(str, (CONE, RING, SPIRAL, LONE))]


def short_name(source):
    return Path(source).name


def stopped(result):
    return sum(marble.outcome == "stopped" for marble in result.marbles)
