from collections import Counter

import pytest
import yaml
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.games.derby.script import cards
from whirly.errors import WhirlyError
from whirly.games.derby.game import make_derby
from whirly.games.derby.rulebook import load_rules
from whirly.store.folders import shipped_folder

SHIPPED = (shipped_folder("assets") / "derby.yaml").read_text(encoding="utf-8")


@pytest.fixture
def typed(tmp_path):
    def write(text):
        path = tmp_path / "box.yaml"
        path.write_text(text, encoding="utf-8")
        return path

    return write


def test_the_shipped_deck_has_48_cards():
    deck = load_rules().deck.cards
    icons = Counter(card.icon for card in deck)
    assert icons == {"cactus": 9, "lava_lamp": 9, "donut": 5, "cheese": 5, "jelly": 5, None: 15}
    assert sum(card.points for card in deck) == 30 + 18 + 3 * 11 + 97


def test_a_deck_replaces_the_shipped_one_whole_and_other_keys_keep_their_values(typed):
    rules = load_rules(typed("deck:\n  Lava lamp: [1, 2]\n  plain: [7]\n"))
    assert rules.deck.cards == cards("lava_lamp 1, lava_lamp 2, 7")
    assert (rules.marbles, rules.bonus_for_lamps(3)) == (5, 9)


def test_a_tables_last_number_serves_for_any_more(typed):
    rules = load_rules(typed("lava_lamp_bonus: [1, 3, 6]\nthunderball_cards: [0, 2]\n"))
    assert [rules.bonus_for_lamps(lamps) for lamps in range(5)] == [0, 1, 3, 6, 6]
    assert [rules.cards_for_stopping(marbles) for marbles in range(4)] == [0, 0, 2, 2]


def test_the_rules_in_a_record_are_a_rule_file(typed):
    game = make_derby(2, rules=typed("lava_lamp_bonus: [2, 5]\nraces: 5"))
    assert load_rules(typed(yaml.safe_dump(game.components()["rules"]))) == game.rules


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("deck: {plain: []}", "from 1 to 500 cards, not 0"),
        ("deck: {plain: [4, -1]}", "negative"),
        ("deck: {plain: [4.5]}", "whole number"),
        ("deck: {cactos: [4]}", "did you mean cactus"),
        ("lava_lamp_bonus: []", "from 1 to 500 numbers"),
        ("lava_lamp_bonus: [1, -4]", "not -4"),
        ("lava_lamp_bonus: cubed", "squared"),
        ("marbles: 0", "at least 1"),
        ("races: 1000", "at most 20"),
        ("min_players: 5\nmax_players: 3", "more than max_players"),
        ("format: 2", "newer"),
    ],
)
def test_a_bad_file_is_refused_with_its_place_and_cause(typed, text, cause):
    with pytest.raises(WhirlyError, match=rf"box\.yaml:\d+:\d+.*{cause}"):
        load_rules(typed(text))


def test_rules_that_do_not_suit_the_game_are_refused_before_it_starts(typed):
    with pytest.raises(WhirlyError, match="from 2 to 4 players, not 5"):
        make_derby(5, rules=typed("max_players: 4"))
    assert make_derby(2, rules=typed("races: 3")).rules.races == 3
    with pytest.raises(WhirlyError, match="cannot hide 2 thunderball_tokens"):
        make_derby(2, rules=typed("races: 3"), advanced=True)


@settings(
    max_examples=120,
    derandomize=True,
    deadline=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(
    at=st.integers(SHIPPED.index("format"), len(SHIPPED)),
    cut=st.integers(0, 6),
    slip=st.text("0123456789 ,.:-[]{}#\n\t'xé", max_size=3),
)
def test_a_damaged_file_is_read_as_yaml_reads_it_or_refused_by_name(typed, at, cut, slip):
    text = SHIPPED[:at] + slip + SHIPPED[at + cut :]
    try:
        rules = load_rules(typed(text))
    except WhirlyError as error:
        assert "box.yaml" in str(error)
        return
    plain = yaml.load(text.replace("\t", " "), yaml.BaseLoader).get("deck", {}).get("plain")
    assert not plain or rules.deck.plain == tuple(int(float(points)) for points in plain)
