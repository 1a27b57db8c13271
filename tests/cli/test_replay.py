import json

import pytest

from tests.games.tables import advance, new_session
from whirly.games.saves import SaveFile


@pytest.fixture
def shown(monkeypatch):
    """The screens that the window would have opened on."""
    screens = []
    for module in ("whirly.view.games.launch", "whirly.view.race.watch"):
        monkeypatch.setattr(f"{module}.show", lambda screen, *_: screens.append(screen))
    return screens


def printed(cli, path, *command):
    path.write_text(cli(*command, "--json", "--seed", 4).out, encoding="utf-8")
    return path


def test_a_printed_game_is_replayed(cli, shown, tmp_path):
    assert cli("replay", printed(cli, tmp_path / "g.json", "polar")).status == 0
    assert (shown[0].flow.replaying, shown[0].flow.session.seed) == (True, 4)


def test_a_printed_race_goes_to_the_race_screen(cli, shown, tmp_path):
    assert cli("replay", printed(cli, tmp_path / "r.json", "race", "--marbles", 1)).status == 0
    assert type(shown[0]).__name__ == "RaceScreen"


def test_a_save_is_continued_in_place(cli, shown):
    session = advance(new_session("polar", "Ann,Bob"), 8)
    path = SaveFile().write(session)
    assert "Continue it with: whirly replay" in cli("replay", path).err
    assert (shown[0].flow.session.state, shown[0].flow.save.path) == (session.state, path)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "empty"),
        ("name: Cone", "not valid JSON"),
        (json.dumps({"kind": "balance", "format": 1}), "of the kind 'balance'"),
        (json.dumps({"kind": "polar", "format": 2}), "newer"),
        (json.dumps({"kind": "derby", "format": 1}), "is damaged"),
    ],
)
def test_anything_else_is_refused_and_left_alone(cli, shown, tmp_path, content, cause):
    path = tmp_path / "x.json"
    path.write_text(content)
    ran = cli("replay", path)
    assert (ran.status, shown, path.read_text()) == (2, [], content)
    assert cause in ran.err
