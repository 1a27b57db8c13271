import math
from types import SimpleNamespace

import numpy as np
import pytest

from whirly.racing.field import make_field
from whirly.racing.race import Race
from whirly.track.load import load_track
from whirly.view.audience.following import race_news
from whirly.view.race.presentation import Presentation
from whirly.view.race.story.labelling import Labelling

NAMES = ["Otter", "Vole", "Mole", "Vole"]


def shown_race(track, **labels):
    """Its odds never change, and are 10%, 20%, 30% and 40% as the marbles are listed."""
    race = Race(load_track(track), make_field(NAMES), 1)
    shown = Presentation(race, labelling=Labelling("Race 1", **labels))
    shown.running_order.reach(math.inf)
    shown.running_order.odds = SimpleNamespace(exist=True, chances=lambda _: np.arange(1, 5) / 10)
    return shown


def test_each_guest_has_their_best_place_and_their_whole_chance():
    shown = shown_race("classic")
    before, during = race_news(shown, -1), race_news(shown, 3)
    assert before.rows == [("Vole", "60%"), ("Mole", "30%"), ("Otter", "10%")]
    assert during.own["Vole"].chance == pytest.approx(0.6)
    order = [NAMES[ball] for ball in shown.story.order(3)]
    assert {name: int(own.big[0]) for name, own in during.own.items()} == {
        name: order.index(name) + 1 for name in NAMES
    }
    winner = race_news(shown, math.inf).own[shown.race.result.marbles[0].team]
    assert (winner.big, winner.medal, winner.chance) == ("1st", 1, None)
    shown.story.hides_odds = True
    assert {own.chance for own in race_news(shown, 3).own.values()} == {None}


def test_nobody_has_a_place_under_a_lid():
    assert {own.big for own in race_news(shown_race("lottery"), 1).own.values()} == {
        "Under the lid"
    }


def test_the_first_out_gets_no_medal_when_the_last_wins():
    shown = shown_race("classic", last_wins=True)
    *_, third, last = shown.race.result.marbles
    news = race_news(shown, (third.time + last.time) / 2)
    assert {name: own.big for name, own in news.own.items()} == {
        name: "Still in" if name == last.team else "Out" for name in NAMES
    }
    assert not any(own.medal for own in news.own.values())
