import pygame

from tests.games.tables import advance, new_session
from whirly.games.saves import SaveFile
from whirly.history.listing import summaries
from whirly.view.games.shared.setup import setup_screen
from whirly.view.menu.history import History


def test_seats_names_colours_and_the_seed_reach_the_game_and_are_remembered(drive):
    window = drive(setup_screen("polar"))
    window.click("Name 1")
    window.type("Zoë, Jr")
    window.click("Colour 1")
    window.click("Remove player 2")
    window.click("Add a player")
    window.click("Person", nth=2)
    window.click("Seed")
    window.type("42")
    window.click("Start")
    window.click("Zoë, Jr")
    session = window.screen.flow.session
    chosen = [("Zoë, Jr", "green"), ("bot:expert", "yellow"), ("Player 3", "red")]
    assert [(seat.player, seat.color) for seat in session.seats] == chosen
    assert session.seed == 42
    assert setup_screen("polar").seats.seats() == session.seats


def test_a_full_table_swaps_colours(drive):
    window = drive(setup_screen("polar"))
    while "Add a player" in window.labels:
        window.click("Add a player")
    window.click("Colour 1")
    assert [seat.color for seat in window.screen.seats.seats()][:3] == ["blue", "red", "yellow"]


def test_a_bad_seed_or_rule_file_is_explained_and_nothing_typed_is_lost(drive, tmp_path):
    screen = setup_screen("polar")
    window = drive(screen)
    window.drop(tmp_path / "missing.yaml")
    assert "missing.yaml" in window.screen.message
    window.press(pygame.K_RETURN)
    window.click("Seed")
    window.type("-3")
    window.click("Start")
    assert "whole number" in window.screen.message
    window.press(pygame.K_RETURN)
    assert (window.screen, screen.rules, screen.seed.text) == (screen, None, "-3")


def test_the_shelf_continues_watches_explains_and_deletes(drive):
    SaveFile().write(advance(new_session("polar", "Ann,Bob"), 6))
    SaveFile().write(advance(new_session("polar"))).with_name("broken.json").write_text("{")
    won = next(f"{game.winners[0]} won" for game in summaries("games") if game.winners)
    window = drive(History("games"))
    for label, replaying in (("To be continued", False), (won, True)):
        window.click(label)
        assert window.screen.flow.replaying == replaying
        window.press(pygame.K_ESCAPE)
    window.click("A file that cannot be read")
    assert "damaged" in window.screen.message
    window.press(pygame.K_RETURN)
    window.click("Delete", nth=2)
    window.click("Delete")
    assert [game.kind for game in summaries("games")] == ["polar", ""]
