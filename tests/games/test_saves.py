import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.games.tables import KINDS, advance, new_session, stored
from tests.history.samples import stored_result
from whirly.errors import WhirlyError
from whirly.games.saves import SaveFile
from whirly.history.listing import summaries

SAMPLES = Path(__file__).parents[1] / "fixtures" / "format1"
ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize("kind", KINDS)
def test_one_file_follows_a_game_to_its_end(kind):
    session, save = advance(new_session(kind, "Zoë,bot:casual"), 10), SaveFile()
    path = save.write(session)
    assert stored_result(path).state == session.state
    assert [(game.finished, game.players) for game in summaries("games")] == [
        (False, ("Zoë", "Casual bot"))
    ]
    assert save.write(advance(session)) == path
    (kept,) = summaries("games")
    assert kept.finished
    assert kept.winners == tuple(kept.players[seat - 1] for seat in session.result().winners)


def test_games_never_overwrite_each_other():
    paths = {SaveFile().write(new_session("polar")) for _ in range(5)}
    assert {game.path for game in summaries("games")} == paths
    assert len(paths) == 5


def test_two_windows_on_one_save_both_keep_their_moves():
    path = SaveFile().write(new_session("polar"))
    first, second = SaveFile(path), SaveFile(path)
    assert first.write(advance(stored_result(path), 3)) == path
    other = second.write(advance(new_session("polar"), 7))
    assert [len(stored_result(each).steps) for each in (path, other)] == [3, 7]


def test_a_save_from_elsewhere_is_left_as_it_is(tmp_path):
    elsewhere = shutil.move(SaveFile().write(new_session("polar")), tmp_path / "sent.json")
    before = elsewhere.read_bytes()
    kept = SaveFile(elsewhere).write(advance(stored_result(elsewhere), 4))
    assert elsewhere.read_bytes() == before
    assert [game.path for game in summaries("games")] == [kept]


def test_a_damaged_save_is_listed_explained_and_left_alone():
    path = SaveFile().write(advance(new_session("polar"), 5))
    path.write_bytes(cut := path.read_bytes()[:-30])
    assert [not game.kind for game in summaries("games")] == [True]
    with pytest.raises(WhirlyError, match="cut short"):
        stored_result(path)
    assert path.read_bytes() == cut


def test_a_folder_that_cannot_be_made_is_an_ordinary_error(user_home):
    (user_home / "games").write_text("in the way")
    with pytest.raises(WhirlyError, match="cannot make the folder"):
        SaveFile().write(new_session("polar"))
    assert summaries("games") == []


def test_a_record_from_another_engine_opens(tmp_path):
    session = advance(new_session("derby"))
    path = tmp_path / "old.json"
    path.write_text(json.dumps({**stored(session), "engine": {"version": 99}}), encoding="utf-16")
    assert stored_result(path).result() == session.result()


@pytest.mark.parametrize("kind", KINDS)
def test_the_format_1_record_opens_whole(kind):
    path = SAMPLES / f"{kind}-record.json"
    sample, again = json.loads(path.read_text(encoding="utf-8")), stored(stored_result(path))
    for key in ("seed", "options", "log", "scores", "winners"):
        assert again[key] == sample[key]


@pytest.mark.parametrize("kind", KINDS)
def test_the_format_1_save_can_be_played_to_its_end(kind):
    path = SAMPLES / f"{kind}-save.json"
    session = stored_result(path)
    assert stored(session)["log"] == json.loads(path.read_text(encoding="utf-8"))["log"]
    assert not session.is_over
    assert advance(session).result().winners


SAVING_FOR_EVER = """
from tests.games.tables import advance, new_session
from whirly.games.saves import SaveFile
session, save = new_session("polar"), SaveFile()
while True:
    save.write(advance(session, len(session.steps) < 40))
    print(len(session.steps), flush=True)
"""


def test_a_killed_game_continues_to_the_same_end():
    command = [sys.executable, "-c", SAVING_FOR_EVER]
    with subprocess.Popen(command, stdout=subprocess.PIPE, cwd=ROOT) as player:
        saved = [int(player.stdout.readline()) for _ in range(20)]
        player.kill()
    (kept,) = summaries("games")
    session = stored_result(kept.path)
    assert len(session.steps) >= saved[-1]
    assert advance(session).result() == advance(new_session("polar")).result()
