import json
from collections import Counter
from itertools import product
from pathlib import Path

import pytest

from tests.games.playthrough import random_playthrough
from tests.games.polar.scripts import Script, named
from whirly.games.polar.actions import GameEnded, Pulled, Rolled, Stop, Take, TurnEnded
from whirly.games.polar.game import Polar, make_polar, play_polar
from whirly.games.polar.rulebook import Rulebook
from whirly.games.polar.rules import throw
from whirly.games.records import game_record, restore

FORMAT_1 = Path(__file__).parents[2] / "fixtures" / "format1"
WHOLE_GAME = """
    gb g6 b6, wp w6 p6, stop
    gg g6, so o6 w5, stop
    bo b5 o5, bb
    ps p5 g5, ss, ww w5, ob o5 b5, stop
    gw g4 w4, gs p4, gp
    sg g5 g6, wp w4 p4, stop
    bo b4 o4, gw g4, ws w3, stop
    oo o4 o5, sb b3 p3, stop
    gp g3 p2, wo w2 o3, stop
    bs b2 g2, ww w2 w4, po p1 o2, stop
    gb g1 b1, oo o2 o3, wo w1, stop
    gb
    os o1
"""


def check_invariants(position):
    pulled = tuple(pull.bear for pull in position.pulled)
    assert tuple(sorted(sum(position.piles, position.middle + pulled))) == position.rules.bears
    assert len(set(position.closed)) == len(position.closed)
    assert {bear.color for bear in pulled} == (
        set() if position.rules.no_risk else {*position.closed}
    )
    assert bool(position.middle) == (position.phase != "over")
    assert all(pull.source != position.seat for pull in position.pulled)


@pytest.mark.parametrize(("seed", "flags"), list(enumerate(product([False, True], repeat=5))))
def test_random_games_keep_every_bear_in_one_place_and_end(seed, flags):
    kids, no_risk, match, pair, to_middle = flags
    seats = 2 + seed % (2 if match else 5)
    rulebook = Rulebook(skate_pair_from_middle=pair, bust_to_middle=to_middle)
    game = Polar(rulebook, seats, kids=kids, no_risk=no_risk, match=match)
    result = random_playthrough(game, seats, seed, check_invariants).result()
    assert sum(result.scores) == (30 if kids else 105) * (seats if match else 1)


def test_the_dice_are_fair_and_independent():
    start = make_polar(2).start()
    rolls = Counter(throw(start, seed).dice for seed in range(3600))
    assert len(rolls) == 36
    assert sum((count - 100) ** 2 / 100 for count in rolls.values()) < 67  # chi-squared, p = 0.001


def transcript(game):
    names = [seat.name for seat in game.seats]
    for event in game.events:
        match event:
            case Rolled(seat, dice):
                yield f"{names[seat]} rolls {dice[0]} and {dice[1]}"
            case Pulled(pulls=pulls):
                for bear, source in pulls:
                    place = "the middle" if source is None else names[source]
                    yield f"    takes {named([bear])} from {place}"
            case TurnEnded(end=end, after=after):
                yield f"    {end}: scores {after.scores}, {len(after.middle)} in the middle"
            case GameEnded(winners, after):
                yield from (f"{names[s]} has {named(pile)}" for s, pile in enumerate(after.piles))
                yield f"Won by {' and '.join(names[seat] for seat in winners)}"


def test_a_whole_game_reads_as_its_transcript():
    expected = Path(__file__).with_name("transcript.txt").read_text(encoding="utf-8")
    assert list(transcript(Script("", "", "").run(WHOLE_GAME))) == expected.splitlines()


def test_the_record_gives_each_roll_with_seats_from_one():
    rules = {"bears": {"green": [6], "blue": [1]}}
    game = Script(rules=rules).run("gs g6, ss, gg, gg g6, stop, gb b1")
    record = json.loads(json.dumps(game_record(game)))
    green, blue = {"color": "green", "value": 6}, {"color": "blue", "value": 1}
    assert [(turn["seat"], turn["end"]) for turn in record["turns"]] == [
        (1, "double_skate"), (1, "bust"), (2, "stop"), (1, "last_bear"),
    ]  # fmt: skip
    assert [roll for turn in record["turns"] for roll in turn["rolls"]] == [
        {"dice": ["green", "skate"], "taken": [green | {"from": None}]},
        {"dice": ["skate", "skate"], "taken": []},
        {"dice": ["green", "green"], "taken": []},
        {"dice": ["green", "green"], "taken": [green | {"from": 1}]},
        {"dice": ["green", "blue"], "taken": [blue | {"from": None}]},
    ]
    assert (record["kind"], record["scores"], record["winners"]) == ("polar", [1, 6], [2])


def test_a_bot_of_the_users_own_can_play():
    class Cautious:
        def choose(self, view, moves):
            assert view.seat == 1
            takes = [move for move in moves if isinstance(move, Take)]
            return Stop() if Stop() in moves else (takes or moves)[0]

    result = play_polar(players=["bot:casual", Cautious()], seed=4)
    assert {len(turn.rolls) for turn in result.turns if turn.seat == 2} == {1}


def test_the_format_1_rule_file_opens_whole():
    rules = make_polar(2, rules=FORMAT_1 / "polar-rules.yaml").components()["rules"]
    assert rules == {
        "format": 1,
        "bears": {"red": [1, 2, 5], "teal": [2, 2], "gold": [9]},
        "dice": [["red", "teal", "gold", "skate"], ["red", "red", "teal", "skate"]],
        "skate_pair_from_middle": True,
        "bust_to_middle": True,
    }


@pytest.mark.parametrize("name", ["polar-record", "polar-match", "polar-save"])
def test_format_1_games_open_whole(name):
    stored = json.loads((FORMAT_1 / f"{name}.json").read_text(encoding="utf-8"))
    session = restore(stored)
    again = json.loads(json.dumps(game_record(session)))
    assert session.is_over == (name != "polar-save")
    assert all(again[key] == stored[key] for key in stored.keys() - {"engine", "format"})
