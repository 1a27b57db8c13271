import numpy as np
import pytest

from tests.track.samples import cone
from whirly.lab.comparison import summary
from whirly.lab.comparison.run import Contest
from whirly.lab.tally import RaceJob
from whirly.racing.field import make_field
from whirly.racing.result import MarbleResult, RaceResult

EVEN, SKEWED = [0.25] * 4, [0.55, 0.15, 0.15, 0.15]


def made_up(random, a, b, races):
    """A contest of invented races. Each side is (chances by slot, duration, chance of a tap)."""
    contest = Contest(RaceJob(cone(), make_field("red=4"), 1), cone(), judged=["win"])
    for tally, (chances, seconds, taps) in zip(contest.tallies, (a, b), strict=True):
        for slot in random.choice(4, races, p=chances):
            winner = MarbleResult("red 1", "red", slot + 1, "finished", 1, 1, 5, 8, 3)
            tapped, leads = int(random.random() < taps), int(random.poisson(3))
            duration = random.normal(seconds)
            tally.add(RaceResult(1, "all_finished", duration, tapped, leads, (winner,)))
    return contest


@pytest.mark.parametrize(
    ("a", "b", "word", "detail"),
    [
        ((SKEWED, 20, 0), (EVEN, 20, 0), "better", "B has less bias in wins."),
        ((EVEN, 20, 0), (EVEN, 20, 0.3), "worse", "B has more taps."),
        ((SKEWED, 20, 0), (EVEN, 20, 0.3), "mixed", "B has less bias in wins and more taps."),
        ((EVEN, 20, 0), (EVEN, 18, 0), "neither", "B has shorter races."),
    ],
)
def test_planted_differences_are_found_and_judged(a, b, word, detail):
    verdict = summary.preference([made_up(np.random.default_rng(1), a, b, 500)])
    assert verdict.word == word
    assert verdict.detail.endswith(detail)


def test_chance_alone_is_seldom_called_real():
    random, side = np.random.default_rng(2), (SKEWED, 20, 0.02)
    alarms = sum(
        any(row.direction for row in made_up(random, side, side, 60).rows()) for _ in range(200)
    )
    assert alarms <= 16  # 5% of 200 is 10


def test_a_count_that_never_varied_in_a_few_races_proves_nothing():
    contest = made_up(np.random.default_rng(3), (EVEN, 20, 0), (EVEN, 20, 1), 2)
    assert not any(row.direction for row in contest.rows())


@pytest.mark.parametrize(
    ("other", "word"), [((EVEN, SKEWED), "mixed"), ((EVEN, EVEN), "better")], ids=["worse", "alike"]
)
def test_better_with_one_field_and_worse_with_another_is_mixed(other, word):
    random = np.random.default_rng(4)
    pairs = (SKEWED, EVEN), other
    contests = [made_up(random, (a, 20, 0), (b, 20, 0), 500) for a, b in pairs]
    assert summary.preference(contests).word == word
