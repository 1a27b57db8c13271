import threading

import pygame
import pytest

from tests.games.tables import advance, new_session, next_action
from tests.history.samples import stored_result
from whirly.games.game import StalledError
from whirly.games.polar.actions import Stop
from whirly.games.saves import SaveFile
from whirly.history.listing import summaries
from whirly.view.games.polar.layout import lay_out
from whirly.view.games.shared.screen import GameScreen
from whirly.view.kit import Box, chrome
from whirly.view.menu.opening import record_screen

BOTS = "bot:casual,bot:casual"


def near_the_end(players=BOTS):
    length = len(advance(new_session("polar", players)).steps)
    return advance(new_session("polar", players), length - 3)


def about_to_stop():
    session = new_session("polar", "Ann,Bob")
    while Stop() not in session.game.legal_moves(session.state):
        session.play(next_action(session))
    return session


def saved_steps():
    (kept,) = summaries("games")
    return len(stored_result(kept.path).steps)


def test_a_move_and_its_undoing_are_both_saved(drive):
    session = about_to_stop()
    window, before = drive(GameScreen(session)), session.state
    window.click("Stop")
    assert saved_steps() == len(session.steps)
    window.press(pygame.K_z, pygame.KMOD_CTRL)
    assert session.state == before
    assert saved_steps() == len(session.steps)
    assert "Stop" in window.labels


def test_a_pause_stops_the_bots(drive):
    session = new_session("polar", BOTS)
    window = drive(GameScreen(session))
    window.press(pygame.K_SPACE)
    window.wait(1)
    assert not session.steps
    window.click("Carry on (P)")
    window.until(lambda: session.steps)


def test_the_window_keeps_drawing_while_a_bot_thinks(drive, monkeypatch):
    session, thinking, done = new_session("polar", BOTS), threading.Event(), threading.Event()
    decide = session.decide

    def slowly():
        thinking.set()
        done.wait(30)
        return decide()

    monkeypatch.setattr(session, "decide", slowly)
    window = drive(GameScreen(session))
    window.until(thinking.is_set)
    window.click("1×")
    assert (window.screen.speed, session.steps) == (2, [])
    done.set()
    window.until(lambda: session.steps)


def test_a_continued_game_ends_in_its_own_file_and_can_be_played_again(drive):
    path = SaveFile().write(near_the_end())
    screen = record_screen(path)
    screen.speed = 8
    window = drive(screen)
    window.until("Play again")
    result = screen.flow.session.result()
    assert result == advance(new_session("polar", BOTS)).result()
    assert window.screen.columns["Score"] == result.scores
    assert [(game.path, game.finished) for game in summaries("games")] == [(path, True)]
    window.click("Play again")
    assert window.screen.flow.session.seats == screen.flow.session.seats
    window.until(lambda: len(summaries("games")) == 2)


def test_a_replay_asks_nobody_and_writes_nothing(drive):
    finished = advance(new_session("polar", "Ann,bot:casual"))
    window = drive(GameScreen(finished))
    flow = window.screen.flow
    while not flow.finished:
        assert flow.asking is None
        assert not flow.can_undo
        flow.update(5)
    window.until("Play again")
    assert flow.session.result() == finished.result()
    assert summaries("games") == []


def test_a_failed_save_is_shown_and_leaving_asks_first(drive, user_home):
    obstacle = user_home / "games"
    obstacle.write_text("in the way")
    window = drive(GameScreen(about_to_stop()))
    window.click("Stop")
    assert window.app.toast_text.startswith("Not saved: cannot make the folder")
    window.quit()
    window.click("Stay")
    obstacle.unlink()
    window.quit()
    assert not window.is_open
    assert saved_steps()


def test_a_stall_is_explained_and_the_game_kept(drive, monkeypatch):
    def stall():
        raise StalledError("the track stalls")

    session = about_to_stop()
    window = drive(GameScreen(session))
    monkeypatch.setattr(session, "decide", stall)
    window.click("Roll again")
    window.until("Leave")
    assert window.screen.message == "The track stalls.\n\nThe game is saved."
    assert saved_steps() == len(session.steps)


@pytest.mark.parametrize("opener", ["Rules", "What has happened"])
def test_the_rules_and_the_log_open_and_close(drive, opener):
    screen = GameScreen(advance(new_session("polar", "Ann,Bob"), 30))
    window = drive(screen)
    window.click(opener)
    assert len(window.screen.sections) > 1
    window.press(pygame.K_PAGEDOWN)
    window.click("Close")
    assert window.screen is screen


@pytest.mark.parametrize("seats", [2, 6])
def test_polar_derbys_final_count_leaves_every_pile_in_sight(drive, seats):
    table = drive(GameScreen(new_session("polar", ",".join(["Ann"] * seats)))).screen.flow.table
    box = Box(20, 60, 920, 504)
    for place in table.count_places(box):
        assert all(min(place.overlap(pile)[2:]) <= 0 for pile in lay_out(box, seats).seats)


def test_a_toast_covers_no_control(drive, monkeypatch):
    window, places = drive(GameScreen(about_to_stop())), []
    monkeypatch.setattr(chrome, "draw_toast", lambda _, __, place, ___: places.append(place))
    window.app.toast("An earlier version of Whirly ran 3 races of this game. The results stand.")
    window.step()
    assert "What has happened" in window.labels
    assert all(min(places[0].overlap(control.box)[2:]) == 0 for control in window.controls())
