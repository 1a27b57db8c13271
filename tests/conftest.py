import os
from typing import NamedTuple

import pytest

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["SDL_AUDIODRIVER"] = "dummy"
os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"


class Ran(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture(autouse=True)
def user_home(tmp_path_factory, monkeypatch):
    """Keep saves, settings and kept races out of the real user's folder."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("WHIRLY_HOME", str(home))
    return home


@pytest.fixture(autouse=True)
def phones_on_loopback(monkeypatch):
    """Whatever a test clicks, no server listens on a network."""
    monkeypatch.setattr("whirly.audience.phones.link.choose_address", lambda host: "127.0.0.1")
    monkeypatch.setattr("whirly.audience.phones.link.USUAL_PORT", 0)


@pytest.fixture(autouse=True)
def odds_only_if_wanted(request, monkeypatch):
    """Roll-outs take seconds, so a race is shown with odds only in a test marked `odds`."""
    if not request.node.get_closest_marker("odds"):
        monkeypatch.setattr("whirly.view.race.story.live_odds.MOST_MARBLES", 0)


@pytest.fixture
def cli(capsys):
    """Run a command line in this process: `cli("race", "--json")`."""
    from whirly.cli.main import run

    def run_command(*arguments):
        capsys.readouterr()
        status = run([str(argument) for argument in arguments])
        return Ran(status, *capsys.readouterr())

    return run_command
