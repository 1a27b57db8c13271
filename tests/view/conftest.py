import pytest

from tests.view.driver import Driver


@pytest.fixture
def drive():
    """Open a screen in an unseen window: `window = drive(screen)`."""
    drivers = []

    def open_window(screen, size=(960, 600)):
        drivers.append(Driver(screen, size))
        return drivers[-1]

    yield open_window
    for driver in drivers:
        driver.app.close()
