import json

from whirly.events.kept import keep as keep_event
from whirly.events.season import Season, plan_season
from whirly.events.trust import Seeding
from whirly.history.form import recent_form
from whirly.racing.casts import cast_field
from whirly.racing.fast import lone_race
from whirly.racing.field import make_field
from whirly.racing.result import race_record
from whirly.store.kept import KeptFile
from whirly.store.verification import HOLDS, Verification
from whirly.track.load import load_track

PAIR, TRACK = cast_field("gems", 2), load_track("classic")


def kept(seed, field=PAIR, found=HOLDS):
    result = lone_race(TRACK, field, seed)
    return KeptFile().keep(race_record(TRACK, field, result), found), result


def test_a_race_counts_once_however_often_it_is_run():
    kept(1)
    first, second = kept(1)[1].marbles
    assert recent_form() == {first.name: [1], second.name: [2]}


def test_a_season_s_races_count_with_the_latest_first():
    season = Season(plan_season([TRACK] * 3, PAIR), Seeding(2))
    list(season.run(lone_race))
    keep_event(season)
    places = [m.place for raced in season.raced for m in raced.result.marbles if m.name == "Ruby"]
    assert recent_form()["Ruby"] == places[::-1]


def test_only_a_cast_s_records_that_hold_count():
    kept(1, make_field(["Ruby", "Sapphire"]))
    kept(2, found=Verification("unknown", "another engine ran it"))
    path, _ = kept(3)
    assert recent_form()
    path.write_text(json.dumps({**json.loads(path.read_text()), "seed": 4}))
    assert recent_form() == {}
