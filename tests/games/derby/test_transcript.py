"""A whole scripted game, kept as it reads on the screen. A change of rule shows as a diff."""

from pathlib import Path

from tests.games.derby.script import Script, cards
from whirly.games.derby import actions as do
from whirly.games.derby.narration import describe, story
from whirly.games.derby.record import PickResult, result_of

NAMES = ("Ann", "Ben", "Cat")
ANN, BEN, CAT = range(3)
TRANSCRIPT = Path(__file__).with_name("transcript.txt")


def scripted_game():
    game = Script(3, advanced=True)
    game.begin("cactus 3, 7, donut 2").enter(2, 1, 3).finish(CAT, ANN, CAT, BEN, CAT, ANN)
    game.pick("7, donut 2")
    game.begin("lava_lamp 2, cheese 1, 10").reload(CAT).enter(4, 1, 5).do(do.Stall())
    game.do(do.Launch(81)).finish(ANN, CAT, CAT, ANN, ANN, ANN, CAT, CAT, CAT, BEN)
    game.pick("cheese 1, 10")
    game.begin("jelly 3, 5, cactus 2", "thunderball").enter(5, 1, 5)
    game.finish(ANN, BEN, CAT, *[ANN, CAT] * 3, CAT, ANN).pick("jelly 3, 5")
    game.begin("4, lava_lamp 1, 6").reload(ANN).enter(5, 3, 0, thunderball=BEN)
    game.finish(ANN, stopped=(ANN,) * 4 + (BEN,) * 3).pick("4")
    game.do(do.Draw(cards("lava_lamp 3, lava_lamp 3, 9, 4")))
    game.begin("8, cactus 4, jelly 1").reload(BEN).run(BEN, BEN, BEN, BEN, BEN)
    game.begin("donut 1, 6, 7", "thunderball").reload().enter(0, 1, 0).finish(BEN).pick("donut 1")
    game.begin("lava_lamp 1, cheese 2, 5").reload().enter(0, 1, 0).finish(BEN).pick("lava_lamp 1")
    game.begin("cactus 5, 8, 7").reload().enter(0, 1, 0).finish(BEN).pick("8")
    return game.do(do.Count())


def result(game):
    return result_of(game.state, game.events, seed=0, players=NAMES)


def transcript(game):
    lines = filter(None, (describe(event, NAMES) for event in game.events))
    told = "\n".join(lines).replace("\nThe prizes", "\n\nThe prizes")
    return "\n".join([told, "", *story(result(game), NAMES), ""])


def test_the_game_reads_as_its_transcript():
    assert transcript(scripted_game()) == TRANSCRIPT.read_text(encoding="utf-8")


def test_the_record_counts_seats_from_one():
    _, second, third, fourth, *_ = result(scripted_game()).races
    assert (second.seed, len(second.timed_out), second.reloads) == (81, 1, (3,))
    assert (third.token, third.holder, third.thunderball) == ("thunderball", 2, None)
    assert (fourth.token, fourth.holder, fourth.thunderball) == ("standard", 2, 2)
    assert (fourth.entries, fourth.paddocks) == ((5, 3, 0), (0, 0, 0))
    assert (fourth.finish, fourth.stopped) == ((1,), (1, 1, 1, 1, 2, 2, 2))
    assert fourth.picks == (PickResult(1, *cards("4")),)
    assert fourth.drawn == cards("lava_lamp 3, lava_lamp 3, 9, 4")


def test_the_record_of_a_skipped_race_and_a_race_off():
    game = Script(3, races=1)
    for seat, hand in enumerate(["9", "4", "9"]):
        game.give(seat, paddock=0, reloads=0, cards=hand)
    game.begin().do(do.Count())
    ended = result(game.do(do.Launch(5)).do(do.Stall()).do(do.Launch(6)).finish(CAT, ANN))
    (race,) = ended.races
    assert (race.seed, race.entries, race.finish, race.picks) == (None, (0, 0, 0), (), ())
    assert (ended.race_off.seed, ended.race_off.timed_out) == (6, (5,))
    assert (ended.race_off.finish, ended.scores, ended.winners) == ((3, 1), (9, 4, 9), (3,))
