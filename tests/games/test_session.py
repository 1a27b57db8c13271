import dataclasses

import pytest

from tests.games.tables import KINDS, advance, new_session, next_action, stored
from whirly.errors import WhirlyError
from whirly.games.derby.actions import Enter
from whirly.games.polar.actions import Land, Roll, Stop
from whirly.games.polar.game import play_polar
from whirly.games.records import restore


def actions(session):
    return [step.action for step in session.steps]


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("pause_after", [0, 1, 9, 30])
def test_a_restored_game_goes_on_as_if_it_had_never_stopped(kind, pause_after):
    players = "Ann,bot:random,bot:random"
    straight = advance(new_session(kind, players))
    halted = advance(new_session(kind, players), pause_after)
    assert actions(advance(restore(stored(halted)))) == actions(straight)


@pytest.mark.parametrize("kind", KINDS)
def test_undoing_at_every_chance_changes_no_luck(kind):
    players = "Ann,bot:random,bot:random"
    session, undone = new_session(kind, players), set()
    while not session.is_over:
        session.play(next_action(session))
        if session.can_undo and len(session.steps) not in undone:
            undone.add(len(session.steps))
            session.undo()
            assert session.person_to_move == 0
    assert undone
    assert actions(session) == actions(advance(new_session(kind, players)))


def test_another_move_does_not_change_the_dice():
    games = [advance(new_session("polar", f"{first},bot:casual")) for first in ("A", "bot:random")]
    one, other = ([a for a in actions(game) if isinstance(a, Land)] for game in games)
    assert actions(games[0]) != actions(games[1])
    assert all(a == b for a, b in zip(one, other, strict=False))


def test_undo_lasts_until_the_dice_land():
    session = new_session("polar", "Ann,Bob")
    assert not session.can_undo
    while Stop() not in session.game.legal_moves(session.state):
        session.play(next_action(session))
    session.play(Stop())
    session.play(Roll())
    assert session.can_undo
    session.play(session.decide())
    with pytest.raises(WhirlyError, match="no move that can be taken back"):
        session.undo()


def test_undo_takes_back_the_entries_that_bots_have_made_since():
    session = new_session("derby", "Ann,bot:random")
    while session.person_to_move is None:
        advance(session, 1)
    before = session.state
    session.play(Enter(2))
    session.play(session.decide())
    session.undo()
    assert session.state == before


class FirstMove:
    def __init__(self):
        self.turns = 0

    def choose(self, view, moves):
        self.turns += 1
        return moves[0]


def test_any_object_with_choose_can_play():
    bot = FirstMove()
    result = play_polar(players=[bot, "bot:random"], seed=1)
    assert bot.turns > 0
    assert result.players == ("FirstMove", "bot:random")
    with pytest.raises(dataclasses.FrozenInstanceError):
        result.scores = (0, 0)


@pytest.mark.parametrize("choice", [None, 0, Stop(), Land(("green", "blue"))])
def test_an_illegal_choice_names_the_bot_and_the_move(choice):
    class Cheat:
        def choose(self, view, moves):
            return choice

    with pytest.raises(WhirlyError, match=r"Cheat in seat 1 chose .* not one of"):
        play_polar(players=[Cheat(), "bot:random"], seed=1)


def test_a_person_cannot_play_without_a_window():
    with pytest.raises(WhirlyError, match="'Ann' is a person"):
        play_polar(players="Ann,bot:random")
