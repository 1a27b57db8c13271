from dataclasses import replace
from itertools import combinations

import pytest

from tests.games.polar.scripts import Script
from whirly.games.polar.game import Polar
from whirly.games.polar.rulebook import Rulebook
from whirly.view.games.polar.layout import bear_boxes, lay_out
from whirly.view.kit import Box

TABLES = [Box(20, 60, 920, 504), Box(20, 60, 1400, 504), Box(20, 60, 920, 1500)]


def apart(boxes):
    shared = (one.overlap(other) for one, other in combinations(boxes, 2))
    return all(min(box.w, box.h) < 0.01 for box in shared)


def within(inner, outer):
    return inner.overlap(outer) == pytest.approx(inner)


@pytest.mark.parametrize("table", TABLES)
@pytest.mark.parametrize("seats", range(2, 7))
def test_panels_fit_the_table_and_hold_even_every_bear(table, seats):
    layout = lay_out(table, seats)
    panels = [layout.rink, *layout.seats, layout.dice, layout.pulled, layout.colors, layout.prompt]
    assert apart(panels) and all(within(panel, table) for panel in panels)
    start = Polar(Rulebook(), seats, match=True).start()
    hoard = replace(start, middle=(), piles=(*start.piles[1:], start.middle))
    boxes = bear_boxes(layout, hoard, seed=1).values()
    assert apart(boxes) and all(within(box, layout.seats[-1]) for box in boxes)


@pytest.mark.parametrize("count", [1, 7, 30, 100])
def test_bears_are_scattered_on_the_rink_without_overlap(count):
    bears = {color: [1] * len(range(n, count, 4)) for n, color in enumerate("abcd")}
    start = Polar(Rulebook(bears=bears), 2).start()
    for table in TABLES:
        layout = lay_out(table, 2)
        boxes, others = (bear_boxes(layout, start, seed).values() for seed in (1, 2))
        assert apart(boxes) and all(within(box, layout.rink) for box in boxes)
        assert len(boxes) == count and list(boxes) != list(others)


def test_pulled_bears_wait_apart_and_return_to_their_own_spots():
    game, layout = Script(), lay_out(TABLES[0], 2)
    before = bear_boxes(layout, game.state, 1)
    during = bear_boxes(layout, game.run("gb g6 b6").state, 1)
    assert {b for b in before if before[b] != during[b]} == set(game.find("g6 b6"))
    assert all(within(during[bear], layout.pulled) for bear in game.find("g6 b6"))
    assert bear_boxes(layout, game.run("gg").state, 1) == before
