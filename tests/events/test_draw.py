import itertools
import math
from collections import Counter
from fractions import Fraction
from pathlib import Path

import pytest

import whirly
from tests.events.samples import FOUR, draw_plan, finished, new_draw, quick, rigged
from tests.track.samples import RING
from whirly.errors import WhirlyError, WhirlyWarning
from whirly.events import draw as draws
from whirly.events.draw import Draw, expected_rounds
from whirly.events.kept import keep
from whirly.events.trust import Seeding
from whirly.formats import json_files
from whirly.racing.launcher import check_field
from whirly.store.kept import KeptFile
from whirly.track.load import load_track


class UnshuffledError(Exception):
    pass


def exact_chances(plan, race, monkeypatch):
    """Of each list of winners, over every order that every shuffle could give."""
    chances, paths = Counter(), [()]
    while paths:
        path = paths.pop()

        def shuffle(seed, round_number, count, path=path):
            if round_number > len(path):
                raise UnshuffledError(count)
            return path[round_number - 1]

        monkeypatch.setattr(draws, "_shuffle", shuffle)
        try:
            winners = finished(Draw(plan, Seeding(1)), race).winners
        except UnshuffledError as wanted:
            paths += [(*path, order) for order in itertools.permutations(range(*wanted.args))]
        else:
            chances[tuple(winners)] += Fraction(1, math.prod(math.factorial(len(o)) for o in path))
    return chances


def from_a_hat(tickets, winners):
    if not winners:
        return {(): 1}
    return {
        (name, *rest): Fraction(count, len(tickets)) * chance
        for name, count in Counter(tickets).items()
        for rest, chance in from_a_hat([t for t in tickets if t != name], winners - 1).items()
    }


@pytest.mark.parametrize("pick", ["first", "last"])
@pytest.mark.parametrize(
    ("largest_heat", "race"),
    [(3, rigged()), (3, rigged(most=0)), (5, rigged(reversed, most=2))],
    ids=["the front always wins", "nobody gets out", "time runs out in the final"],
)
def test_the_chances_are_exactly_those_of_a_hat(monkeypatch, pick, largest_heat, race):
    monkeypatch.setattr(draws, "LARGEST_HEAT", largest_heat)
    tickets = ["Ann", "Ann", "Ann", "Bo", "Cy"]
    plan = draw_plan(tickets, winners=2, pick=pick)
    assert exact_chances(plan, race, monkeypatch) == from_a_hat(tickets, 2)


def test_the_real_shuffle_gives_every_ticket_its_share():
    plan, race = draw_plan(["Ann", "Ann", "Bo", "Cy"]), rigged()
    wins = Counter(finished(Draw(plan, Seeding(seed)), race).winners[0] for seed in range(800))
    assert wins == pytest.approx({"Ann": 400, "Bo": 200, "Cy": 200}, abs=50)


def test_twenty_thousand_tickets_each_race_once_before_the_final():
    names = [f"t{number}" for number in range(20_000)]
    *heats, final = finished(new_draw(names, winners=3), rigged()).raced
    assert sorted(m.team for raced in heats for m in raced.result.marbles) == sorted(names)
    assert set(final.heat.field.teams) == {raced.result.marbles[0].team for raced in heats}
    assert len({raced.heat.seed for raced in heats}) == len(heats) == 100


def test_the_largest_draws_are_read_back_or_refused_beforehand(monkeypatch):
    names = [f"t{number}" for number in range(20_000)]
    assert draw_plan(names, winners=500).winners == 500
    with pytest.raises(WhirlyError, match="too large to check; draw fewer winners"):
        draw_plan(names, track=quick(**{"launcher.kind": "ring"}), winners=500)
    monkeypatch.setattr(json_files, "RECORD_LIMIT", 100)
    path = keep(finished(new_draw(), rigged()))
    assert json_files.read_record(path, ["race", "draw"])["entries"] == 4


def test_an_event_whose_file_is_held_open_says_where_it_went_instead(monkeypatch):
    def held_open(*_):
        raise PermissionError

    path = keep(draw := finished(new_draw(), rigged()))
    monkeypatch.setattr(Path, "replace", held_open)
    with pytest.warns(WhirlyWarning, match="open in another program"):
        assert keep(draw, KeptFile(path)) == path.with_stem(f"{path.stem}-2")


def test_heats_are_no_larger_than_a_ring_can_start():
    ring = load_track(RING)
    draw = finished(new_draw([f"t{n}" for n in range(450)], track=ring), rigged())
    assert len(draw.heats) == sum(len(each.sizes) for each in expected_rounds(draw.plan)) > 4
    for heat in draw.heats:
        check_field(ring, heat.field)


def test_a_name_with_many_tickets_wins_once_and_the_race_ends_when_that_is_known():
    drawn = whirly.draw(quick(), names=["Otter"] * 8 + ["Heron", "Lynx", "Vole"], winners=3, seed=2)
    (final,) = drawn.heats
    out = [marble.team for marble in final.marbles if marble.place]
    assert (drawn.entries, len(set(drawn.winners))) == (11, 3)
    assert tuple(dict.fromkeys(out))[:3] == drawn.winners
    deciding = final.marbles[out.index(drawn.winners[-1])]
    assert final.duration == pytest.approx(deciding.time, abs=1 / 60)


def test_the_last_one_left_wins_without_having_to_finish():
    draw = finished(new_draw(pick="last"), rigged())
    assert draw.heats[0].places == 3
    assert draw.winners == [m.name for m in draw.raced[0].result.marbles if not m.place]


def test_drawing_again_leaves_out_every_ticket_of_the_winners():
    plan = draw_plan(["Ann", "Ann", "Bo", "Cy"], winners=2).without(["Ann", "Bo"])
    assert (list(plan.marbles), plan.winners) == (["Cy"], 1)
    assert plan.fingerprint == draw_plan(["Cy"]).fingerprint


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"winners": 5}, "4 different names"),
        ({"winners": 0}, "from 1"),
        ({"winners": 1.0}, "from 1"),
        ({"pick": "middle"}, "first or last"),
        ({"names": []}, "from 1 to 20,000"),
        ({"names": ["x"] * 20_001}, "20,000"),
        ({"names": "Ann"}, "a list"),
        ({"names": ["Ann", 3]}, "cannot be a name"),
        ({"names": ["Ann", " "]}, "cannot be a name"),
        ({"phrase": " "}, "phrase"),
        ({"phrase": "owl", "seed": 1}, "cannot be both"),
    ],
)
def test_bad_options_are_refused(options, cause):
    with pytest.raises(WhirlyError, match=cause):
        whirly.draw(quick(), **{"names": FOUR, **options})
