import pygame
import pytest

from tests.games.polar.scripts import Script, named
from tests.history.samples import stored_result
from whirly.games.polar.actions import GameStarted, Land, Roll, Take
from whirly.games.polar.game import Polar, make_polar
from whirly.games.polar.rulebook import Rulebook
from whirly.games.seats import make_seats
from whirly.games.session import Session
from whirly.history.listing import summaries
from whirly.view.games.polar import words
from whirly.view.games.shared.screen import GameScreen
from whirly.view.games.shared.setup import setup_screen
from whirly.view.kit import Ui
from whirly.view.menu.opening import record_screen

NAMES = ["Ann", "Bo", "Cy"]


@pytest.fixture
def said(monkeypatch):
    """Every line of text that has been drawn."""
    lines, original = [], Ui.text
    monkeypatch.setattr(
        Ui, "text", lambda ui, s, *a, **k: lines.append(s) or original(ui, s, *a, **k)
    )
    return lines


def catch_up(window):
    """Run at full pelt until somebody is asked to move, or the game is over."""
    flow = window.screen.flow
    while flow.asking is None and not flow.finished:
        flow.update(5)
    window.step(2)


def bears_offered(window):
    return [label for label in window.labels if label.startswith(("Take ", "Steal "))]


def skate_and_green(**rules):
    return Script("g1", "g2 g3", "g4", middle="g5 g6 b1 w1", rules=rules).run("sg")


def by_mouse(window, label):
    window.click(label)


def by_keyboard(window, label):
    if label == "Just this one":
        return window.press(pygame.K_j)
    for _ in bears_offered(window):
        window.press(pygame.K_RIGHT)
        if window.screen.controls.focus == (label, 0):
            break
    return window.press(pygame.K_RETURN)


def test_a_whole_game_is_played_by_clicks_from_the_set_up_to_the_final_count(drive):
    window = drive(setup_screen("polar"))
    window.click("Seed")
    window.type("7")
    window.click("Start")
    window.click("Casual bot")
    flow = window.screen.flow
    assert [seat.name for seat in flow.session.seats] == ["Casual bot", "Expert bot", "Player 1"]
    catch_up(window)
    while not flow.session.is_over:
        table = flow.table
        assert table.shown == flow.session.state
        if lit := table.choice.lit:
            best = max(lit, key=lambda bear: (bear.value, bear.id))
            window.click(words.bear_label(best, table.shown, table.names))
        else:
            closed = len(table.shown.closed)
            window.click(["Roll", "Roll again", "Stop"][min(closed, 2)])
        catch_up(window)
    window.until("Play again")
    [kept] = summaries("games")
    assert stored_result(kept.path).result() == flow.session.result()
    assert any(roll.taken for t in flow.session.result().turns if t.seat == 3 for roll in t.rolls)


@pytest.mark.parametrize("pick", [by_mouse, by_keyboard])
def test_every_legal_take_can_be_made(drive, pick):
    game = skate_and_green(skate_pair_from_middle=True)
    window, position = drive(GameScreen(game)), game.state
    takes = game.game.legal_moves(position)
    assert len(takes) == 15
    for take in takes:
        for bear in take.bears:
            pick(window, words.bear_label(bear, position, NAMES))
        if "Just this one" in window.labels:
            pick(window, "Just this one")
        assert game.steps[-1].action == take
        window.press(pygame.K_u)


def test_only_bears_that_may_be_taken_are_offered(drive):
    window = drive(GameScreen(Script("g1", "g2 b2", "g4").run("gg")))
    assert bears_offered(window) == ["Steal green 2 from Bo", "Steal green 4 from Cy"]


def test_a_first_bear_lights_its_partners_and_can_be_swapped_or_put_back(drive):
    game = skate_and_green()
    window = drive(GameScreen(game))
    choice = window.screen.flow.table.choice
    window.click("Take blue 1")
    assert named(sorted(choice.lit)) == "g5 g6"
    window.click("Steal green 2 from Bo")
    assert named(sorted(choice.lit)) == "g3 g4"
    for put_back in (lambda: window.click("Put it back"), lambda: window.press(pygame.K_ESCAPE)):
        put_back()
        assert choice.first is None and window.is_open and not game.state.pulled
        window.click("Take blue 1")


def test_after_a_first_bear_the_arrows_visit_only_it_and_its_partners(drive):
    window = drive(GameScreen(skate_and_green()))
    window.click("Take blue 1")
    visited = set()
    for _ in range(6):
        window.press(pygame.K_RIGHT)
        visited.add(window.screen.controls.focus[0])
    assert visited == {"Take blue 1", "Take green 5", "Take green 6"}


def test_the_help_is_drawn_for_a_set_of_one_bear(drive):
    game = Polar(Rulebook(bears={"red": (), "gold": (7,)}), 2)
    window = drive(GameScreen(Session(game, make_seats("Ann,Bo"), 1)))
    window.click("Rules")
    assert window.labels == ["Close"]


def test_keys_roll_and_stop(drive):
    game = Script().run("gb g6")
    window = drive(GameScreen(game))
    window.press(pygame.K_k)
    assert game.piles == ["g6", ""]
    catch_up(window)
    window.press(pygame.K_SPACE)
    window.until(lambda: game.state.rolls == 2)


def test_nothing_is_offered_or_told_until_the_dice_have_settled(drive):
    window = drive(GameScreen(Script()))
    flow = window.screen.flow
    flow.play(Roll())
    flow.play(Land(("green", "blue")))
    window.wait(0.5)
    assert not (bears_offered(window) or flow.table.choice.lit or flow.history)
    window.wait(1)
    assert len(bears_offered(window)) == 12


def test_the_bust_chance_is_shown_only_when_wanted(drive, said):
    window = drive(GameScreen(Script().run("gb g6 b6")))
    window.step()
    assert not any("in 36" in line for line in said)
    window.press(pygame.K_b)
    assert "7 in 36  (19%)" in said


def test_a_save_continues_in_the_middle_of_a_choice(drive):
    game = Session(make_polar(2), make_seats("Ann,Bo"), 1)
    for action in (Roll(), Land(("green", "skate"))):
        game.play(action)
    first = drive(GameScreen(game))
    first.screen.flow.write_save()
    offered = bears_offered(first)
    assert len(offered) == 30
    assert bears_offered(drive(record_screen(summaries("games")[0].path))) == offered


def test_bots_play_a_match_with_own_colors_as_a_show_and_it_replays(drive, tmp_path):
    rules = tmp_path / "rules.yaml"
    rules.write_text("bears: {light blue: [10, 2], 金: [99], rot: [0]}", encoding="utf-8")
    game = Session(make_polar(2, rules=rules, match=True), make_seats(["bot:random"] * 2), 3)
    window = drive(GameScreen(game))
    window.screen.speed = 8
    window.until("Watch the replay")
    window.click("Watch the replay")
    replay = window.screen.flow
    catch_up(window)
    assert replay.replaying and replay.table.shown == game.state


def test_the_next_game_of_a_match_is_announced_and_nothing_is_counted_yet(drive, said):
    rules = Rulebook(bears={"red": (1,), "gold": (7,)})
    game = Session(Polar(rules, 2, match=True), make_seats("Ann,Bo"), 1)
    for action in (Roll(), Land(("red", "gold"))):
        game.play(action)
    window = drive(GameScreen(game))
    flow = window.screen.flow
    flow.play(Take(game.state.middle))
    while not isinstance(flow.event, GameStarted):
        flow.update(5)
    flow.update(1)
    window.step()
    assert {"Game 2 of 2", "The bears skate back to the rink."} <= set(said)
    assert "Counting…" not in said
