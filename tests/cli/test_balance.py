import json
from pathlib import Path

import pandas as pd
import pytest

from whirly.games.game import StalledError
from whirly.lab.balance.tally import BalanceTally

POLAR = ("balance", "polar", "--players", "bot:casual,bot:random,bot:random", "--seed", 3)
DERBY = ("balance", "derby", "--players", "bot:casual,bot:random", "--seed", 3)
HERE = ("--workers", 1)


def test_the_record_agrees_with_the_table_and_seats_rotate(cli, tmp_path):
    ran = cli(*POLAR, *HERE, "--kids", "--games", 30, "--json", "--csv", tmp_path / "g.csv")
    record, table = json.loads(ran.out), pd.read_csv(tmp_path / "g.csv")
    assert (ran.status, record["kind"], record["games"]) == (0, "balance", 30)
    assert set(pd.crosstab(table.seat, table.entry).to_numpy().flat) == {10}
    assert table.groupby("game").win.sum().tolist() == pytest.approx([1] * 30)
    for key, column in (("seats", "seat"), ("players", "entry")):
        rates = [row["rate"] for row in record[key]]
        assert rates == pytest.approx(table.groupby(column).win.mean().tolist())
        assert all(row["low"] <= row["rate"] <= row["high"] for row in record[key])
    assert record["length"]["turns"]["value"] == pytest.approx(table.turns.sum() / 30)
    busts = table.busts.sum() / table.turns.sum()
    assert record["bust_rate"]["per_turn"]["value"] == pytest.approx(busts)


def test_a_row_of_the_table_is_a_game_that_can_be_played_again(cli, tmp_path):
    cli(*POLAR, *HERE, "--match", "--games", 2, "--csv", tmp_path / "g.csv")
    rows = pd.read_csv(tmp_path / "g.csv").query("game == 2")
    again = cli(
        "polar", "--match", "--json", "--seed", rows.seed.max(), "--players", ",".join(rows.player)
    )
    assert json.loads(again.out)["scores"] == rows.score.tolist()


def test_workers_do_not_change_the_result(cli):
    one, two = (cli(*POLAR, "--games", 12, "--json", "--workers", n).out for n in (1, 2))
    assert json.loads(one) == json.loads(two)


def test_derby_reports_its_bonuses_and_the_thunderball(cli, tmp_path):
    report = tmp_path / "r.html"
    ran = cli(*DERBY, *HERE, "--advanced", "--games", 4, "--json", "--report", report)
    record = json.loads(ran.out)
    parts = {key: figure["value"] for key, figure in record["winning_score"].items()}
    assert parts.pop("total") == pytest.approx(sum(parts.values()))
    ball = {key: figure["value"] for key, figure in record["thunderball"].items()}
    gain = ball["trailing_wins_with"] - ball["trailing_wins_without"]
    assert ball["trailing_gain"] == pytest.approx(gain)
    assert ball["points_per_use_with_bonuses"] >= ball["points_per_use"]
    page = report.read_text(encoding="utf-8")
    assert page.count("<svg") == 6
    assert "--advanced --games 4 --seed 3" in page


def test_one_game_is_enough_for_a_summary_and_a_report(cli, tmp_path):
    ran = cli(*POLAR, *HERE, "--games", 1, "--report", tmp_path / "r.html")
    assert ran.status == 0
    assert "Wins by seat" in ran.out
    assert "Bust rate" in (tmp_path / "r.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(("stop", "status"), [(KeyboardInterrupt, 130), (StalledError, 2)])
def test_a_batch_cut_short_keeps_the_games_that_are_done(cli, tmp_path, monkeypatch, stop, status):
    add = BalanceTally.add

    def add_five(tally, played):
        if tally.games == 5:
            raise stop
        add(tally, played)

    monkeypatch.setattr(BalanceTally, "add", add_five)
    ran = cli(*POLAR, *HERE, "--games", 99, "--json", "--csv", tmp_path / "g.csv")
    record = json.loads(ran.out)
    assert (ran.status, record["games"], record["interrupted"]) == (status, 5, True)
    assert pd.read_csv(tmp_path / "g.csv").game.max() == 5


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (("--games", 0), "--games must be from 1"),
        (("--games", 10**20), "--games must be from 1"),
        (("--workers", 0), "workers must be"),
        (("--players", "Ann,bot:casual"), "is a person"),
        (("--csv", "."), "folder"),
        (("--seed", -1), "seed"),
    ],
)
def test_bad_flags_are_refused_before_any_game(cli, flags, cause):
    ran = cli("balance", "polar", *flags)
    assert (ran.status, ran.out) == (2, "")
    assert cause in ran.err
    assert "Playing" not in ran.err


def test_every_key_of_format_1_is_still_written(cli):
    def keys(value, path=()):
        if isinstance(value, list):
            return {key for item in value for key in keys(item, path)}
        if isinstance(value, dict):
            return {key for name, item in value.items() for key in keys(item, (*path, name))}
        return {path}

    sample = Path(__file__).parents[1] / "fixtures" / "format1" / "balance.json"
    today = json.loads(cli(*POLAR, *HERE, "--games", 2, "--json").out)
    assert keys(json.loads(sample.read_text(encoding="utf-8"))) <= keys(today)
