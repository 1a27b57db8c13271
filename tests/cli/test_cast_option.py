import json

import pytest

from whirly.events.kept import keep
from whirly.events.season import Season, plan_season
from whirly.events.trust import Seeding
from whirly.racing.fast import lone_race
from whirly.racing.field import make_field
from whirly.track.load import load_track


def names(ran):
    return [marble["name"] for marble in json.loads(ran.out)["options"]["marbles"]]


@pytest.mark.parametrize("command", ["race", "season"])
def test_a_cast_races_unless_marbles_are_counted(cli, command):
    quick = command, "classic", "--set", "time_limit=5", "--json"
    assert names(cli(*quick))[0] == "Peppermint"
    assert names(cli(*quick, "--cast", "planets", "--marbles", "2")) == ["Mercury", "Venus"]
    assert names(cli(*quick, "--marbles", "1")) == ["marble 1"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--cast", "gens"], "no cast called 'gens'"),
        (["--cast", ""], "no cast called ''"),
        (["--cast", "gems", "--marbles", "red=2"], "no teams"),
        (["--cast", "gems", "--marbles", "61"], "1 to 60"),
    ],
)
def test_a_cast_that_cannot_race_is_refused(cli, options, cause):
    assert cause in cli("race", "--headless", *options).err


def test_a_bare_resume_continues_a_season_of_numbered_marbles(cli):
    season = Season(plan_season([load_track("classic")] * 2, make_field(12)), Seeding(7))
    next(season.run(lone_race))
    keep(season)
    ran = cli("season", "classic", "classic", "--resume", "--json")
    assert (names(ran)[0], json.loads(ran.out)["seed"]) == ("marble 1", 7)
