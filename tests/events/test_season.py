import pytest

import whirly
from tests.events.samples import FOUR, finished, new_season, quick, rigged
from tests.track.samples import RING
from whirly.errors import WhirlyError
from whirly.events.records import event_record, restore
from whirly.formats.names.entries import Entry


def scripted(*orders, most=500):
    """Each race's order, as its marbles' initials."""
    scripts = iter(orders)

    def order(entrants):
        initials = next(scripts)
        return sorted(entrants, key=lambda entrant: initials.index(entrant.name[0]))

    return rigged(order, most)


def table(season):
    return [(standing.name, standing.points) for standing in season.standings()]


def test_points_add_up_and_a_tie_goes_to_the_better_places():
    season = finished(new_season(points=(4, 3, 2, 1)), scripted("ABCD", "DBCA"))
    assert table(season) == [("Bo", 6), ("Di", 5), ("Ann", 5), ("Cy", 4)]
    season = finished(new_season(points=(3, 2, 1)), scripted("ABCD", "CBAD"))
    assert table(season) == [("Cy", 4), ("Ann", 4), ("Bo", 4), ("Di", 0)]


def test_teams_score_together_and_marbles_that_are_not_out_score_nothing():
    entries = [Entry("Ann", team="Hill"), *(Entry(name, team="River") for name in FOUR[1:])]
    season = finished(new_season(entries, races=1, points=(5, 4, 3, 2)), scripted("ABCD", most=3))
    assert table(season) == [("River", 7), ("Hill", 5)]


@pytest.mark.parametrize("marbles", [2, 3, 5, 12, 41])
def test_a_knockout_halves_the_field_down_to_one_champion(marbles):
    season = finished(new_season(marbles, knockout=True), rigged(reversed))
    left = set(season.plan.field.teams)
    for number in range(1, len(season.plan.bracket) + 1):
        heats = [raced.result.marbles for raced in season.raced if raced.heat.round == number]
        assert sorted(marble.team for heat in heats for marble in heat) == sorted(left)
        left = {marble.team for heat in heats for marble in heat[: (len(heat) + 1) // 2]}
    standings = season.standings()
    assert [marble.team for marble in heats[0]] == [standing.name for standing in standings[:2]]
    assert (left, len(season.raced)) == ({standings[0].name}, season.plan.races)
    assert table(season) == sorted(table(season), key=lambda row: -row[1])


def test_a_team_goes_through_a_knockout_on_its_points_and_stays_whole():
    season = new_season({"red": 1, "blue": 3}, knockout=True)
    assert table(finished(season, rigged())) == [("blue", 1), ("red", 0)]


@pytest.mark.parametrize("knockout", [False, True])
def test_a_season_saved_after_any_race_goes_on_to_the_same_end(knockout):
    race = rigged(reversed)
    whole = finished(new_season(6, races=3, knockout=knockout), race)
    for races in range(whole.plan.races):
        saved = event_record(whole, races)
        assert (saved["finished"], len(saved["races"])) == (False, races)
        assert event_record(finished(restore(saved, "save"), race)) == event_record(whole)


def test_the_library_races_each_track_with_a_seed_of_its_own():
    league = whirly.season([quick(), quick()], marbles={"red": 2, "blue": 1}, points=[3, 1], seed=1)
    assert len({race.seed for race in league.races}) == 2
    assert sum(standing.points for standing in league.standings) == 8
    assert league.races[0] == whirly.race(
        quick(), marbles={"red": 2, "blue": 1}, seed=league.races[0].seed
    )


@pytest.mark.parametrize(
    ("tracks", "options", "cause"),
    [
        ([], {}, "from 1 to 100 tracks"),
        (RING, {"marbles": 400}, "^.*: this track's ring launcher fits"),
        (RING, {"marbles": 1, "knockout": True}, "at least two"),
        (RING, {"points": [3, -1]}, "whole numbers"),
        (RING, {"points": "ten"}, "10,6,4"),
        (RING, {"points": []}, "1 to 500 places"),
        (RING, {"names": FOUR, "marbles": 4}, "only one"),
    ],
)
def test_bad_options_are_refused(tracks, options, cause):
    with pytest.raises(WhirlyError, match=cause):
        whirly.season(tracks, **options)
