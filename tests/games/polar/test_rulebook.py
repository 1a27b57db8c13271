from itertools import product

import pytest
import yaml
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.games.playthrough import random_playthrough
from whirly.errors import WhirlyError
from whirly.games.polar.game import make_polar, play_polar
from whirly.games.polar.rulebook import load_rulebook

TWO = "bears: {green: [1, 2], blue: [3]}\n"
SEEDED = settings(
    max_examples=40,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)


@pytest.fixture
def rule_file(tmp_path):
    def write(text):
        path = tmp_path / "rules.yaml"
        path.write_text(text, encoding="utf-8")
        return path

    return write


def test_the_shipped_set_is_the_assumed_one():
    rulebook, colors = load_rulebook(), ("green", "blue", "white", "pink", "orange")
    assert rulebook.bears == dict.fromkeys(colors, (1, 2, 3, 4, 5, 6))
    assert rulebook.dice == ((*colors, "skate"),) * 2
    assert not rulebook.bust_to_middle and not rulebook.skate_pair_from_middle


def test_a_file_may_hold_just_an_option(rule_file):
    rules = make_polar(2, rules=rule_file("bust_to_middle: true")).components()["rules"]
    assert rules == make_polar(2).components()["rules"] | {"bust_to_middle": True}


def test_dice_left_out_follow_the_bears(rule_file):
    assert make_polar(2, rules=rule_file(TWO)).rules.dice == (("green", "blue", "skate"),) * 2


def test_names_are_read_as_people_type_them(rule_file):
    text = "bears: {Light Blue: [1], ROSÉ: [2]}\ndice: [[light  blue, Free Skate], [Rosé]]"
    rules = make_polar(2, rules=rule_file(text)).rules
    assert rules.dice == (("light blue", "skate"), ("rosé",))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("bears: {green: [1, 2]}", "could not end"),
        (TWO + "dice: [[skate], [skate]]", "could not end: no roll takes green or blue"),
        (TWO + "dice: [[green], [green]]", "could not end"),
        ("bears: {a: [1], b: [1], c: [1]}\ndice: [[a, b], [a, b]]", "no roll takes c bears"),
        (f"bears: {{green: {[1] * 26}, blue: [1]}}", "green has 26 bears"),
        ("bears: {green: [], blue: []}", "from 1 to 100 bears, not 0"),
        (f"bears: {{green: {[1] * 100}, blue: [1]}}", "from 1 to 100 bears, not 101"),
        (f"bears: { ({c: [1] for c in 'abcdefghijk'}) }", "at most 10 colours"),
        ("bears: {green: [1], Green: [2], blue: [1]}", "twice"),
        ("bears: {green: [1], skate: [2]}", "cannot be a colour"),
        ("bears: {green: [-1], blue: [2]}", "bears.green"),
        ("bears: {green: [1.5], blue: [2]}", "bears.green"),
        (TWO + "dice: [[green, bleu], [green, blue]]", "'bleu' is neither"),
        (TWO + "dice: [[green, blue]]", "two dice"),
        (TWO + "dice: []", "two dice"),
        (TWO + "dice: [[green, blue], []]", "from 1 to 20 faces"),
        ("bust_to_midle: true", "bust_to_middle"),
        ("format: 2", "newer"),
    ],
)
def test_a_bad_set_is_refused_with_its_line_and_cause(rule_file, text, cause):
    with pytest.raises(WhirlyError, match=r"rules\.yaml:\d+") as refusal:
        make_polar(2, rules=rule_file(text))
    assert cause in str(refusal.value)


def test_dice_that_refill_the_middle_too_fast_are_refused(rule_file):
    doubles = {"bears": {"a": [1] * 15, "b": [1]}, "dice": [["a"] * 19 + ["b"], ["a"]]}
    assert play_polar(players="bot:random,bot:random", rules=rule_file(yaml.dump(doubles))).winners
    with pytest.raises(WhirlyError, match=r"rules\.yaml: the game might never end"):
        make_polar(2, rules=rule_file(yaml.dump(doubles | {"bust_to_middle": True})))


@st.composite
def sets(draw):
    colors = draw(st.lists(st.sampled_from(["red", "teal", "noir", "金"]), min_size=2, unique=True))
    values = st.lists(st.integers(0, 99), max_size=3)
    die = st.lists(st.sampled_from([*colors, "skate"]), min_size=1, max_size=4)
    return {
        "bears": {color: draw(values) for color in colors},
        "dice": [draw(die), draw(die)],
        "skate_pair_from_middle": draw(st.booleans()),
    }


@SEEDED
@given(sets(), st.integers(2, 6))
def test_a_set_is_refused_exactly_when_it_could_not_end(rule_file, rules, seats):
    present = [color for color, values in rules["bears"].items() if values]
    splits = [roll for roll in product(*rules["dice"]) if roll[0] != roll[1]]
    can_end = present and all(any({color, "skate"} & set(r) for r in splits) for color in present)
    path = rule_file(yaml.dump(rules))
    if can_end:
        random_playthrough(make_polar(seats, rules=path), seats, seed=1)
    else:
        with pytest.raises(WhirlyError):
            make_polar(seats, rules=path)


@SEEDED
@given(st.integers(0, 70), st.integers(0, 6), st.text("[]{},:-#&*!'\n 0a\t", max_size=3))
def test_a_damaged_file_plays_or_is_refused(rule_file, at, cut, junk):
    sound = TWO + "dice: [[green, skate], [blue, green]]"
    path = rule_file(sound[:at] + junk + sound[at + cut :])
    try:
        game = make_polar(2, rules=path)
    except WhirlyError as refusal:
        assert "rules.yaml" in str(refusal)
    else:
        random_playthrough(game, 2, seed=1)
