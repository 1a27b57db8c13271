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
    ran = cli(*DERBY, *HERE, "--advanced", "--quick", "--games", 4, "--json", "--report", report)
    record = json.loads(ran.out)
    parts = {key: figure["value"] for key, figure in record["winning_score"].items()}
    assert parts.pop("total") == pytest.approx(sum(parts.values()))
    ball = {key: figure["value"] for key, figure in record["thunderball"].items()}
    gain = ball["trailing_wins_with"] - ball["trailing_wins_without"]
    assert ball["trailing_gain"] == pytest.approx(gain)
    assert ball["points_per_use_with_bonuses"] >= ball["points_per_use"]
    page = report.read_text(encoding="utf-8")
    assert page.count("<svg") == 9
    assert "--advanced --quick --games 4 --seed 3" in page


def test_one_game_is_enough_for_a_summary_and_a_report(cli, tmp_path):
    ran = cli(*POLAR, *HERE, "--games", 1, "--report", tmp_path / "r.html")
    assert ran.status == 0
    assert "Wins by seat" in ran.out
    assert "Bust rate" in (tmp_path / "r.html").read_text(encoding="utf-8")


def stop_after_five(monkeypatch, stop):
    add = BalanceTally.add

    def add_five(tally, played):
        if tally.games == 5:
            raise stop
        add(tally, played)

    monkeypatch.setattr(BalanceTally, "add", add_five)


@pytest.mark.parametrize(("stop", "status"), [(KeyboardInterrupt, 130), (StalledError("x"), 2)])
def test_a_batch_cut_short_keeps_the_games_that_are_done(cli, tmp_path, monkeypatch, stop, status):
    stop_after_five(monkeypatch, stop)
    ran = cli(*POLAR, *HERE, "--games", 99, "--json", "--csv", tmp_path / "g.csv")
    record = json.loads(ran.out)
    assert (ran.status, record["games"], record["interrupted"]) == (status, 5, True)
    assert pd.read_csv(tmp_path / "g.csv").game.max() == 5
    assert [path.name for path in tmp_path.iterdir()] == ["g.csv"]


def test_ctrl_c_spares_a_finished_table_and_report(cli, tmp_path, monkeypatch):
    table, report = tmp_path / "g.csv", tmp_path / "r.html"
    for path in (table, report):
        path.write_text("finished")
    monkeypatch.setattr("whirly.lab.balance.result.BalanceResult.page", lambda *_: "page")
    stop_after_five(monkeypatch, KeyboardInterrupt)
    ran = cli(*POLAR, *HERE, "--games", 99, "--csv", table, "--report", report)
    assert (table.read_text(), report.read_text()) == ("finished", "finished")
    assert f"{table}.part" in ran.err
    assert pd.read_csv(f"{table}.part").game.max() == 5
    assert (tmp_path / "r.part.html").read_text() == "page"
    assert cli(*POLAR, *HERE, "--games", 3, "--csv", table).status == 0
    assert pd.read_csv(table).game.max() == 3
    assert not Path(f"{table}.part").exists()


def test_a_rule_is_tested_against_another_file_in_paired_games(cli, tmp_path):
    (tmp_path / "mean.yaml").write_text("food_bonus: 0\ncactus_bonus: 0\n")
    flags = ("--quick", "--games", 12, "--json", "--csv", tmp_path / "g.csv")
    ran = cli(*DERBY, *HERE, *flags, "--set", "food_bonus=999", "--against", tmp_path / "mean.yaml")
    record, table = json.loads(ran.out), pd.read_csv(tmp_path / "g.csv")
    assert record["house_rules"] == [{"key": "food_bonus", "value": 999, "box": 30}]
    assert [rule["value"] for rule in record["against"]["house_rules"]] == [0, 0]
    tested, against = (table[table.rules == side] for side in ("tested", "against"))
    for column in ("seed", "player", "cards"):
        assert tested[column].tolist() == against[column].tolist()
    food = record["differences"]["winning_score"]["food"]
    assert food["low"] < food["value"] == pytest.approx((tested.food * tested.win).sum() / 12)
    wins = [side.query("seat == 1").win.mean() for side in (tested, against)]
    assert record["differences"]["seats"][0]["value"] == pytest.approx(wins[0] - wins[1])
    assert "changing cactus_bonus and food_bonus changes their scores but not" in ran.err


def test_the_summary_says_where_figures_hang_on_bots_that_ignore_bonuses(cli):
    flags = (*HERE, "--quick", "--games", 2, "--set", "food_bonus=999")
    blind = cli(*DERBY, *flags)
    assert "What a card is worth *" in blind.out
    assert "* The random and casual bots ignore bonuses" in blind.out
    assert "--set food_bonus=999" in blind.out
    adapting = cli("balance", "derby", "--players", "bot:expert,bot:expert", *flags)
    assert "ignore" not in adapting.out + adapting.err


def test_set_reaches_the_track_too(cli):
    settings = ("--set", "time_limit=77", "--set", "marbles=2")
    record = json.loads(cli(*DERBY, *HERE, "--quick", "--games", 1, "--json", *settings).out)
    assert (record["track"]["time_limit"], record["rules"]["marbles"]) == (77, 2)


def test_a_report_lists_the_house_rules_and_copes_with_different_bears(cli, tmp_path):
    report = tmp_path / "r.html"
    flags = ("--set", "bears.<b>=[9]", "--against", "box", "--report", report)
    assert cli(*POLAR, *HERE, "--games", 3, *flags).status == 0
    page = report.read_text(encoding="utf-8")
    assert "bears.&lt;b&gt;</th><td>[9]</td><td>absent</td><td>absent</td>" in page
    assert "Worth 9" in page
    assert "<b>" not in page


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (("--games", 0), "--games must be from 1"),
        (("--games", 10**20), "--games must be from 1"),
        (("--workers", 0), "workers must be"),
        (("--players", "Ann,bot:casual"), "is a person"),
        (("--csv", "."), "folder"),
        (("--seed", -1), "seed"),
        (("--set", "bust_to_midle=true"), "did you mean bust_to_middle"),
        (("--set", "kids"), "as in bust_to_middle=true"),
        (("--set", "bears.green=[100]"), "at most 99"),
        (("--against", "nowhere.yaml"), "nowhere.yaml"),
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


def test_long_rules_run_on_down_their_columns(cli, tmp_path):
    die = "[green, green, blue, white, pink, skate]"
    (rules := tmp_path / "dice.yaml").write_text(f"format: 1\ndice: [{die}, {die}]\n")
    ran = cli(*POLAR, *HERE, "--games", 3, "--against", rules)
    table = ran.out.partition("differ from the box\n")[2].partition("\n\n")[0]
    assert table.count("skate") == 6
    assert max(map(len, table.splitlines())) < 100
