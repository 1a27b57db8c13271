"""Whirly Derby through the real screens, by posted clicks and keys."""

import random
import zlib
from pathlib import Path

import pygame
import pytest

from tests.games.derby.script import quick_derby, rulebook
from tests.history.samples import stored_result
from whirly.games.derby import actions as do
from whirly.games.derby.game import Derby, make_derby
from whirly.games.derby.moves import choosers
from whirly.games.seats import make_seats
from whirly.games.session import Session
from whirly.history.listing import summaries
from whirly.track.load import load_track
from whirly.view.games.derby.layout import Layout
from whirly.view.games.shared.screen import GameScreen
from whirly.view.games.shared.setup import setup_screen
from whirly.view.kit import Box
from whirly.view.menu.opening import record_screen

GOING_ON = ("I'm ready", "Reveal and race", "Next race", "Draw", "Count the trophies")
CHOICES = ("Reload", "Not yet", "Prize")
FIXTURES = Path(__file__).parents[3] / "fixtures"


@pytest.fixture(autouse=True)
def unhurried_frames(monkeypatch):
    """Physics stops at a deadline, which would make frames depend on the machine."""
    monkeypatch.setattr("whirly.view.race.playback._HURRIED_BUDGET", 60)


def session_at(players, reached, *, seed=1, **rules):
    """A game that bots have played, with no physics, as far as the first state `reached`."""
    seats = make_seats(players)
    quick = quick_derby(len(seats), advanced=True, **rules)
    bots = Session(quick, make_seats(["bot:casual"] * len(seats)), seed)
    session = Session(
        Derby(quick.seats, load_track("classic"), quick.rules, advanced=True), seats, seed
    )
    while not reached(bots.state):
        session.play(bots.play(bots.decide()).action)
    return session


def first_entry(state):
    return state.phase == "entry"


def picture(window):
    window.step(1, 1 / 20)
    return zlib.crc32(pygame.image.tobytes(window.app.window.surface, "RGB"))


def hurry(window, until):
    flow = window.screen.flow
    window.until(lambda: until() or flow.skip())


def click_on(window, rng):
    """Do whatever the table asks, or else hurry it along."""
    labels = window.labels
    if marbles := [label for label in labels if label.endswith(("marble", "marbles"))]:
        window.click(rng.choice(marbles[:3]))
        if "Thunderball" in labels:
            window.click("Thunderball")
        window.click("Lock in")
    elif asked := [x for x in labels if x in GOING_ON or x.startswith(CHOICES)]:
        window.click(rng.choice(asked))
    else:
        window.screen.flow.skip()


def test_a_whole_advanced_game_is_played_by_clicks_and_matches_the_headless_one(drive):
    rules = {"races": 4, "standard_tokens_first": 1}
    game = make_derby(3, track="classic", rules=rules, advanced=True)
    session = Session(game, make_seats("Ann,Ben,bot:expert"), 5)
    window, rng = drive(GameScreen(session)), random.Random(1)
    flow = window.screen.flow
    window.until(lambda: flow.finished or click_on(window, rng))
    window.until("Play again")
    assert len(session.result().races) == 4
    assert list(window.screen.columns) == [
        "Card points", "Most cacti", "Lava lamps", "Food sets", "Score",
    ]  # fmt: skip
    by_chance = [step for step in session.steps if step.seat is None]
    assert all(game.chance(step.before, 5) == step.action for step in by_chance)


def test_a_typed_entry_never_shows(drive):
    pictures = []
    for keys in ([pygame.K_1], [pygame.K_4, pygame.K_t]):
        session = session_at("Ann,Ben", first_entry, standard_tokens_first=0, thunderball_tokens=8)
        window = drive(GameScreen(session))
        seen = []
        for _ in range(2):
            assert "1 marble" not in window.labels
            window.click("I'm ready")
            for key in keys:
                window.press(key)
            seen.append(picture(window))
            window.press(pygame.K_RETURN)
            seen.append(picture(window))
        pictures.append(seen)
    assert pictures[0] == pictures[1]
    holder = session.state.holder
    assert session.state.choices == tuple(do.Enter(4, seat == holder) for seat in range(2))


def test_only_a_legal_entry_can_be_locked_in(drive):
    session = session_at("Ann,bot:casual", first_entry)
    window = drive(GameScreen(session))
    for key in (pygame.K_RETURN, pygame.K_0, pygame.K_RETURN, pygame.K_6, pygame.K_RETURN):
        window.press(key)
    assert "Lock in" not in window.labels
    assert session.state.choices == (None, None)


def test_two_digits_make_one_entry(drive):
    session = session_at("Ann,Ben", first_entry, marbles=12)
    window = drive(GameScreen(session))
    for key in (pygame.K_RETURN, pygame.K_1, pygame.K_2, pygame.K_RETURN):
        window.press(key)
    assert session.state.choices[0] == do.Enter(12)


def test_an_entry_can_be_undone_until_the_reveal(drive):
    session = session_at("Ann,bot:casual", first_entry)
    window = drive(GameScreen(session))
    for marbles in ("5 marbles", "2 marbles"):
        window.press(pygame.K_u)
        window.click(marbles)
        window.click("Lock in")
        window.until("Reveal and race")
    window.click("Reveal and race")
    window.until(lambda: session.state.phase == "race")
    assert session.state.heat.entries[0] == 2
    assert "Undo (U)" not in window.labels


def test_the_last_pick_of_the_game_can_be_undone(drive):
    session = session_at("Ann,Ben", lambda state: state.race == 8 and state.pickers)
    window, before = drive(GameScreen(session)), session.state
    while session.state.phase == "pick":
        before = session.state
        hurry(window, lambda: window.screen.flow.asking is not None)
        window.press(pygame.K_1 + session.game.legal_moves(before)[0].slot)
    hurry(window, lambda: set(window.labels) & set(GOING_ON))
    window.press(pygame.K_u)
    assert session.state == before


def test_a_game_closed_during_a_race_goes_on_with_that_race(drive):
    session = session_at("Ann,bot:casual", lambda state: state.phase == "launch")
    window = drive(GameScreen(session))
    window.click("Reveal and race")
    hurry(window, lambda: session.state.phase == "race")
    window.quit()
    (kept,) = summaries("games")
    window = drive(record_screen(kept.path))
    resumed = window.screen.flow.session
    hurry(window, lambda: resumed.state.phase != "race")
    assert resumed.steps[-1].action == session.decide()


def test_a_track_that_stalls_stops_the_show(drive):
    game = Derby(2, load_track("classic", overrides={"time_limit": 1}), rulebook())
    window = drive(GameScreen(Session(game, make_seats("bot:random,bot:random"), 1)))
    flow = window.screen.flow
    hurry(window, lambda: flow.stall)
    assert "stalls" in flow.stall
    assert "whirly" not in flow.stall


def test_a_replay_shows_a_race_off_and_keeps_to_the_record(drive):
    session = session_at(
        "Ann,Ben",
        lambda state: state.phase == "over",
        deck={"plain": [0]},
        races=1,
        standard_tokens_first=0,
        thunderball_tokens=1,
    )
    assert session.result().race_off
    window = drive(GameScreen(session))
    flow = window.screen.flow
    hurry(window, lambda: flow.finished)
    assert flow.session.result() == session.result()


def all_may_reload(state):
    return state.phase == "reload" and len(choosers(state)) == len(state.players)


def test_one_key_passes_the_reloads_of_the_whole_table(drive):
    session = session_at("Ann,bot:casual,Ben,Cat", all_may_reload)
    window, before = drive(GameScreen(session)), session.state.players
    window.press(pygame.K_RETURN)
    window.until("I'm ready")
    assert session.state.players == before


def test_several_people_reload_in_one_step(drive):
    session = session_at("Ann,bot:casual,Ben,Cat", all_may_reload)
    window = drive(GameScreen(session))
    for key in (pygame.K_3, pygame.K_ESCAPE, pygame.K_1, pygame.K_2):
        window.press(key)
    window.click("Reload Cat")
    window.press(pygame.K_RETURN)
    window.until("I'm ready")
    assert [player.reloads for player in session.state.players] == [1, 2, 2, 1]


def test_a_race_takes_the_screen_and_then_gives_it_back(drive):
    session = session_at("Ann,Ben", lambda state: state.phase == "race")
    window, expected = drive(GameScreen(session)), session.decide()
    assert "Rules" not in window.labels
    window.press(pygame.K_o)
    assert window.screen.flow.table.running_heat.show.story.hides_odds
    window.click("Skip ahead (S)")
    window.until("Rules")
    window.until(lambda: session.state.phase != "race")
    assert session.steps[-1].action == expected


def test_the_winner_is_not_named_before_the_count_shows_it(drive):
    session = session_at("bot:casual,bot:casual", lambda state: state.phase == "count")
    window = drive(GameScreen(session))
    flow = window.screen.flow
    window.until("Play again")
    assert "wins" not in flow.history[-1]
    window.until(lambda: flow.revealed)
    assert "wins with" in flow.history[-1]


def test_a_replay_shows_an_earlier_engines_finishes_without_running_its_races(drive, monkeypatch):
    monkeypatch.setattr("whirly.formats.records.ENGINE_VERSION", 99)
    monkeypatch.setattr("whirly.view.games.derby.table.HeatShow", lambda *_: pytest.fail("raced"))
    session = stored_result(FIXTURES / "format1" / "derby-record.json")
    window = drive(GameScreen(session))
    assert window.app.toast_text.startswith("An earlier version of Whirly ran 8 races")
    flow = window.screen.flow
    while not flow.finished:
        flow.update(5)
    assert flow.session.result() == session.result()


def test_the_track_and_the_advanced_game_are_chosen_at_set_up(drive):
    window = drive(setup_screen("derby"))
    window.click("Advanced game")
    window.click("Change track")
    window.click(load_track("classic").name)
    window.click("Start")
    game = window.screen.flow.session.game
    assert (game.advanced, game.track) == (True, load_track("classic"))


@pytest.mark.parametrize("size", [(920, 504), (1027, 504), (920, 1100), (2100, 504)])
@pytest.mark.parametrize("seats", range(2, 7))
def test_nothing_on_the_table_overlaps_or_leaves_it(seats, size):
    table = Box(20, 60, *size)
    layout = Layout(table, seats, rulebook(), advanced=True)
    boxes = [
        *(mat.box for mat in layout.mats),
        *layout.tokens,
        *layout.prizes,
        *(layout.bowl, layout.prompt, layout.deck, layout.discards, layout.marble_box),
        Box.at(layout.thunderball, 30, 30),
    ]
    for number, box in enumerate(boxes):
        assert box.overlap(table) == pytest.approx(box)
        assert all(min(box.overlap(other)[2:]) < 0.01 for other in boxes[:number])
