import pytest

from tests.games.polar.scripts import Script
from whirly.view.games.polar.help import how_to_play
from whirly.view.games.polar.words import news


@pytest.mark.parametrize(
    ("script", "line"),
    [
        ("gb g1 b2", "Ann rolled green and blue, and pulled green 1 and blue 2."),
        ("ww w4 w5", "Ann rolled double white, and stole white 4 and white 5 from Bo."),
        ("sw w5 w6", "and stole white 5 from Bo and white 6 from Cy."),
        ("gb g1, stop", "Ann stops, and keeps 1 bear worth 1."),
        ("ss", "Two Free Skates! Ann gets a new turn."),
        ("gg", "Bust! Ann rolled double green, but there is no green bear to steal."),
        ("gb g1 b2, gb", "but both colours are closed. Back go 2 bears worth 3."),
        (
            "gb g1, gp",
            "but green is closed and the rink has no pink bear. Back goes 1 bear worth 1.",
        ),
        ("gb g1 b2, gs", "but every colour on the rink is closed. Back go 2 bears worth 3."),
        ("gb g1 b2, ss, gb g3", "The rink is empty. Bo wins the game with 9 points."),
    ],
)
def test_the_news_says_what_happened_and_why(script, line):
    game = Script("", "w4 w5", "w6", middle="g1 g3 b2").run(script)
    assert news(game.events[-1], ["Ann", "Bo", "Cy"]).endswith(line)


@pytest.mark.parametrize(
    ("settings", "phrase"),
    [
        ({"kids": True}, "worth 1 point"),
        ({"no_risk": True}, "lose nothing"),
        ({"match": True}, "match of 2 games"),
        ({"rules": {"bust_to_middle": True}}, "even stolen ones"),
        ({"rules": {"skate_pair_from_middle": True}}, "two of that colour from the rink"),
    ],
)
def test_the_help_follows_the_rules_in_play(settings, phrase):
    assert phrase in str(how_to_play(Script(**settings).state.rules))
    assert phrase not in str(how_to_play(Script().state.rules))
