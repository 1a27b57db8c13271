"""What every JSON document shares. Its header is made in racing/build.py."""

import json
from typing import Any

RECORD_FORMAT = 1
# Raised whenever a change alters the result of any seeded race or game.
ENGINE_VERSION = 3

Record = dict[str, Any]


def record_json(record: Record) -> str:
    """ASCII only, so that no locale or pipe can damage a name."""
    return json.dumps(record, indent=2, allow_nan=False) + "\n"
