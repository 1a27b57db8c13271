import signal

import pytest


@pytest.fixture
def ctrl_c():
    """A test run started in the background inherits SIGINT ignored."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)
