"""The Python interface is a promise: a change here breaks somebody's program."""

import dataclasses
import inspect
import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

import whirly

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
EXAMPLES = {
    f"{page.stem}-{number}": code
    for page in PAGES
    for number, code in enumerate(re.findall(r"(?s)```python\n(.*?)```", page.read_text("utf-8")))
}

SIGNATURES = {
    "load_track": "(source='speedway', *, overrides=None)",
    "race": "(track='speedway', *, marbles=12, thunderball=False, load='shuffled', seed=None)",
    "odds": "(track='speedway', *, marbles=12, thunderball=False, load='shuffled', seed=None)",
    "trace": "(track='speedway', *, marbles=12, thunderball=False, load='shuffled', seed=None)",
    "save_track": "(track, path)",
    "verify": "(path)",
    "check": "(source, *, overrides=None)",
    "export": "(track, path)",
    "sweep": "(track, vary, *, marbles=12, thunderball=False, load='shuffled', judge=None, "
    "races=500, seed=None, workers=None)",
    "fairness": "(track, *, marbles=12, thunderball=False, load='shuffled', judge=None, "
    "races=None, "
    "max_races=None, tolerance=0.1, by='slot', real_table=False, rows=False, seed=None, "
    "workers=None)",
    "compare": "(a, b, *, marbles=12, thunderball=False, load='shuffled', judge=None, races=2000, "
    "seed=None, workers=None)",
    "balance": "(game, track=None, *, players='bot:casual,bot:casual,bot:casual,bot:casual', "
    "rules=None, set=None, against=None, advanced=False, quick=False, kids=False, no_risk=False, "
    "match=False, games=2000, seed=None, workers=None)",
    "fit": "(track, *paths, unit=None, slope=None, time=None, laps=None)",
    "draw": "(track='lottery', *, names, without=(), winners=1, pick='first', phrase=None, "
    "seed=None)",
    "read_names": "(path, *, column=None, tickets=None, repeats=None, where=(), encoding=None, "
    "without=(), without_winners=())",
    "season": "(tracks, *more_tracks, names=None, marbles=None, points=(10, 6, 4, 3, 2, 1), "
    "knockout=False, phrase=None, seed=None)",
    "tune": "(track, *, goal=(), vary=None, shape=False, marbles=12, thunderball=False, "
    "load='shuffled', by='slot', judge=None, real_table=False, trials=None, races=None, "
    "seed=None, workers=None)",
    "play_derby": "(*, players, track='speedway', rules=None, advanced=False, seed=None)",
    "play_polar": "(*, players, rules=None, kids=False, no_risk=False, match=False, seed=None)",
}
FIELDS = {
    "RaceResult": "seed ending duration taps lead_changes marbles",
    "OddsResult": "race names time win stopped",
    "TraceResult": "race names time x y vx vy stage lap",
    "MarbleResult": "name team slot outcome place time mass radius laps",
    "FairnessResult": "seed races no_winner verdicts slots teams summary sound timed_out bias "
    "trend groups real_table durations rows fields complete story biases ratios",
    "CompareResult": "seed marbles races verdict summary figures fields verdicts story sound "
    "complete",
    "BalanceResult": "house_rules shared_wins seats players figures seed games against differences "
    "notes summary",
    "FitResult": "values residual track warnings notes poor",
    "CheckResult": "name warnings track",
    "SweepResult": "seed races keys rows description",
    "FittedValue": "value low high",
    "DrawResult": "seed fingerprint entries winners heats",
    "SeasonResult": "seed fingerprint standings races",
    "Verification": "outcome reason",
    "Standing": "place name points wins scores",
    "TuneResult": "seed verdict summary best goals track confirmation screened complete",
    "DerbyResult": "seed players scores winners races race_off card_points bonuses",
    "DerbyView": "seat rules advanced race players prizes tokens holder heats pickers unseen "
    "discards",
    "Reload": "reload",
    "Enter": "marbles thunderball",
    "Pick": "slot card",
    "PolarResult": "seed players scores winners bears games",
    "PolarView": "rules seat middle piles earlier phase pulled closed dice rolls",
    "Roll": "",
    "Take": "bears",
    "Stop": "",
}
OTHERS = ["Bot", "DerbyMove", "PolarMove", "Track", "WhirlyError", "WhirlyWarning"]


def test_the_public_names_are_pinned_and_documented():
    assert sorted(whirly.__all__) == sorted([*SIGNATURES, *FIELDS, *OTHERS])
    manual = (ROOT / "docs" / "reference" / "python.md").read_text("utf-8")
    for name in whirly.__all__:
        assert getattr(whirly, name) is not None
        assert re.search(rf"(whirly\.|`){name}\b", manual), name
    assert not hasattr(whirly, "run_race")


@pytest.mark.parametrize("name", SIGNATURES)
def test_signatures_are_pinned(name):
    signature = inspect.signature(getattr(whirly, name))
    assert "pymunk" not in str(signature)
    bare = [p.replace(annotation=p.empty) for p in signature.parameters.values()]
    assert str(inspect.Signature(bare)) == SIGNATURES[name]


@pytest.mark.parametrize("name", FIELDS)
def test_results_views_and_moves_are_frozen_and_pinned(name):
    kind = getattr(whirly, name)
    assert kind.__dataclass_params__.frozen
    assert " ".join(field.name for field in dataclasses.fields(kind)) == FIELDS[name]


@pytest.mark.parametrize("name", EXAMPLES)
def test_the_manuals_examples_run(name, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    exec(compile(EXAMPLES[name], name, "exec"), {"__name__": "__main__"})
    assert capsys.readouterr().out


def test_a_race_is_the_commands_race(cli):
    record = json.loads(cli("race", "classic", "--marbles", "red=2,blue=1", "--json").out)
    result = whirly.race("classic", marbles={"red": 2, "blue": 1}, seed=record["seed"])
    assert [dataclasses.asdict(marble) for marble in result.marbles] == record["marbles"]


@pytest.mark.parametrize(
    "options", [{"marbles": 0}, {"marbles": 2.5}, {"seed": -1}, {"seed": "7"}, {"load": "sorted"}]
)
def test_bad_options_raise_the_one_error(options):
    with pytest.raises(whirly.WhirlyError):
        whirly.race("classic", **options)


CONE = {"surface": {"radius": 150, "slope": 0.2}, "launcher": {"radius": 138, "speed": 430}}
OUTSIDE = {"radius": 400, "speed": 430}
TAKERS = {
    "load_track": whirly.load_track,
    "save_track": lambda track: whirly.save_track(track, "nowhere/track.yaml"),
    "race": whirly.race,
    "trace": whirly.trace,
    "draw": lambda track: whirly.draw(track, names=["Ann", "Bo"]),
    "season": lambda track: whirly.season(["classic", track]),
    "fairness": whirly.fairness,
    "compare": lambda track: whirly.compare("classic", track),
    "tune": lambda track: whirly.tune(track, goal="fair"),
    "balance": lambda track: whirly.balance("derby", track),
    "fit": lambda track: whirly.fit(track, slope=0.2, time=10),
    "play_derby": lambda track: whirly.play_derby(players=["bot:random"] * 2, track=track),
}


@pytest.mark.parametrize("name", TAKERS)
def test_a_track_built_in_code_is_checked_as_a_file_is(name):
    for track in (
        whirly.Track(**CONE | {"launcher": OUTSIDE}),
        whirly.Track.model_validate(CONE | {"launcher": OUTSIDE}),
        whirly.load_track(CONE).model_copy(update={"launcher": OUTSIDE}),
    ):
        with pytest.raises(whirly.WhirlyError, match=r"launcher\.radius"):
            TAKERS[name](track)


@pytest.mark.parametrize(
    ("update", "complaint"),
    [
        ({"time_limit": -1}, "time_limit: cannot be negative"),
        ({"time_limit": float("nan")}, "time_limit"),
        ({"pgs": []}, "did you mean pegs"),
        ({"hole": 14}, "hole: must be a block"),
    ],
)
def test_a_copy_is_checked_for_what_pydantic_lets_through(update, complaint):
    with pytest.raises(whirly.WhirlyError, match=complaint):
        whirly.load_track(whirly.load_track(CONE).model_copy(update=update))


def test_a_track_loads_from_a_mapping_or_a_track_and_is_checked_only_once():
    cone = whirly.load_track(CONE)
    assert whirly.load_track(cone) is cone
    assert whirly.load_track(whirly.Track(**CONE)) == cone
    wider = whirly.load_track(cone, overrides={"hole.radius": 14})
    assert (wider.hole.radius, cone.hole.radius) == (14, 13)
    assert whirly.load_track(cone.model_copy(update={"hole": {"radius": 14}})) == wider


@pytest.mark.parametrize(
    "source",
    [
        CONE,
        CONE | {"name": 'no: "Zoë" #1 😀', "tilt": {"angle": 1e-7}},
        *(ROOT / "tests" / "fixtures" / each / "track.yaml" for each in ("format1", "format2")),
    ],
)
def test_a_saved_track_loads_as_the_same_track(source, tmp_path):
    track = whirly.load_track(source)
    whirly.save_track(track, tmp_path / "saved.yaml")
    assert whirly.load_track(tmp_path / "saved.yaml") == track


def test_a_race_imports_nothing_heavy():
    program = (
        "import sys, whirly; whirly.race('classic', marbles=1);"
        "print(*{'pygame', 'numba', 'scipy', 'matplotlib'} & set(sys.modules))"
    )
    ran = subprocess.run([sys.executable, "-c", program], capture_output=True, check=True)
    assert ran.stdout.strip() == b""
