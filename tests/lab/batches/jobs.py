"""Jobs that a worker can import."""

import os
import time
import warnings
from pathlib import Path

from whirly.errors import WhirlyError, WhirlyWarning


def uneven_square(index):
    time.sleep(0.02 * (index % 50 == 0))
    return index * index


def process_id(index):
    time.sleep(0.01)
    return os.getpid()


def die_once(marker: Path, index):
    if index == 40 and not marker.exists():
        marker.touch()
        os._exit(9)
    return index


def always_die(index):
    os._exit(9)


def refuse(index):
    raise WhirlyError(f"no race {index}")


def grumble(index):
    warnings.warn("the slow way", WhirlyWarning, stacklevel=1)
    print("chatter that must not reach the pipe")
    return index


def sleep_for_ever(folder: Path, index):
    (folder / str(os.getpid())).touch()
    time.sleep(600)
