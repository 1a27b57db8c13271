from pathlib import Path

from whirly.track.load import load_track

FOLDER = Path(__file__).parent.parent / "fixtures" / "tracks"
CONE, RING, SPIRAL = (FOLDER / f"{name}.yaml" for name in ("cone", "ring", "spiral"))
SAMPLER = FOLDER.parent / "format2" / "track.yaml"
# Races on this are over in about three seconds.
QUICK = """\
# A small steep bowl.
surface: {radius: 80, slope: 0.3, rolling_resistance: 0.04}
launcher:
  radius: 70
  speed: 380  # mm/s
"""


def cone(**changes):
    """`hole__radius=14` sets hole.radius."""
    return load_track(CONE, overrides={key.replace("__", "."): v for key, v in changes.items()})
