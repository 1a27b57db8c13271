"""Surroundings in which a tool can work the window without touching the user's own folder."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from unittest import mock


@contextmanager
def scratch_environment(*, use_display: bool = False) -> Iterator[None]:
    """The user's folder is one that is thrown away. Sound is made but not heard.

    The window is unseen, unless `use_display` is set and there is one. Phones are served on
    loopback only.
    """
    with tempfile.TemporaryDirectory() as home:
        settings = {"WHIRLY_HOME": home, "SDL_AUDIODRIVER": "dummy"}
        with mock.patch.dict(os.environ, settings, PYGAME_HIDE_SUPPORT_PROMPT="1"):
            if not (use_display and _has_display()):
                os.environ["SDL_VIDEODRIVER"] = "dummy"
            with mock.patch("whirly.audience.phones.link.choose_address", return_value="127.0.0.1"):
                yield


def _has_display() -> bool:
    from whirly.errors import WhirlyError
    from whirly.view.kit.window import require_display

    try:
        require_display()
    except WhirlyError:
        return False
    return True
