import json

import pytest

from whirly.cli.commands import NAMES

RACE = ["race", "--marbles", 1, "--set", "time_limit=1", "--json"]


@pytest.mark.parametrize("command", ["", *NAMES, "balance polar"])
def test_help_shows_no_value_after_a_switch(cli, command):
    ran = cli(*command.split(), "--help")
    assert "--help" in ran.out
    assert "<bool" not in ran.out


def test_a_flag_given_two_values_warns_and_the_last_wins(cli):
    ran = cli(*RACE, "--seed", 1, "--seed=2")
    assert json.loads(ran.out)["seed"] == 2
    assert ran.err.count("warning: --seed is given more than once; the last, '2', is used") == 1


def test_a_subcommand_warns_too(cli):
    assert "--games is given more" in cli("balance", "polar", "--games", 5, "--games", 0).err


def test_the_same_value_a_switch_and_a_repeating_flag_do_not_warn(cli):
    ran = cli(*RACE, "--seed", 1, "--seed=1", "--json", "--set", "name=--seed")
    assert ran.status == 0
    assert "more than once" not in ran.err
