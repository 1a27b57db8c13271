import json
import math
from pathlib import Path

import pymunk
import pytest

from whirly.errors import WhirlyError
from whirly.lab.batches.cluster import _check_engine
from whirly.racing.build import can_race, engine, trial


def test_only_the_version_and_the_trial_say_whether_a_race_can_be_repeated():
    ours = engine()
    assert can_race({**ours, "platform": "another", "numpy": "1.0", "pymunk": "6.0"})
    assert not can_race({**ours, "trial": "0" * 16})
    assert not can_race({**ours, "version": ours["version"] + 1})
    assert not can_race({"version": ours["version"]})


def test_the_trial_repeats_and_notices_a_pymunk_that_rounds_differently(monkeypatch):
    assert trial.__wrapped__() == trial()
    step = pymunk.Space.step

    def step_and_round_up(space, seconds):
        step(space, seconds)
        for body in space.bodies:
            body.velocity = [math.nextafter(part, math.inf) for part in body.velocity]

    monkeypatch.setattr(pymunk.Space, "step", step_and_round_up)
    assert trial.__wrapped__() != trial()


@pytest.mark.parametrize(("key", "goes_on"), [("platform", True), ("trial", False)])
def test_a_journal_goes_on_wherever_the_trial_is_the_same(cli, tmp_path, key, goes_on):
    cone = Path(__file__).parents[1] / "fixtures" / "tracks" / "cone.yaml"
    batch = [
        "fairness",
        cone,
        "--marbles",
        2,
        "--workers",
        1,
        "--csv",
        tmp_path / "t.csv",
        "--json",
    ]
    cli(*batch, "--races", 4)
    journal = tmp_path / "t.csv.journal"
    header, first, *_ = journal.read_text().splitlines(keepends=True)
    journal.write_text(header.replace(engine()[key], "another") + first, newline="")
    assert json.loads(cli(*batch, "--resume").out)["races"] == (4 if goes_on else 1)


def test_a_cluster_takes_a_worker_whose_trial_is_the_same():
    _check_engine("a worker", {**engine(), "platform": "another"}, engine())
    with pytest.raises(WhirlyError, match="trial is another there"):
        _check_engine("a worker", {**engine(), "trial": "another"}, engine())
