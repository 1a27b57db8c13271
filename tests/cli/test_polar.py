import json

import pytest

BOTS = ("--players", "bot:expert,bot:casual,bot:random")


def test_json_is_one_record_and_a_seed_repeats_it(cli):
    first, second = (cli("polar", *BOTS, "--json", "--seed", 5) for _ in range(2))
    record = json.loads(first.out)
    assert (first.status, first.out) == (0, second.out)
    assert {"kind", "format", "seed", "options", "engine", "rules", "turns"} <= record.keys()
    assert sum(record["scores"]) == 105 and "games" not in record


def test_a_match_holds_a_record_for_each_game(cli):
    record = json.loads(cli("polar", *BOTS, "--json", "--match", "--kids", "--no-risk").out)
    games = record["games"]
    assert [game["turns"][0]["seat"] for game in games] == [1, 2, 3]
    assert record["scores"] == [sum(game["scores"][seat] for game in games) for seat in range(3)]
    assert sum(record["scores"]) == 90
    assert record["options"].items() >= {"kids": True, "no_risk": True, "match": True}.items()


def test_headless_tells_how_the_game_went(cli):
    ran = cli("polar", *BOTS, "--headless", "--seed", 5)
    assert ran.status == 0
    assert all(words in ran.out for words in ("seed 5", "pulled the last bear", "win"))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("--players", "Ann,bot:casual"), "must be a bot"),
        (("--players", "bot:casual"), "from 2 to 6"),
        (("--rules", "missing.yaml"), "missing.yaml"),
        (("--seed", "-1"), "seed"),
    ],
)
def test_bad_input_is_refused(cli, arguments, cause):
    ran = cli("polar", "--json", *arguments)
    assert (ran.status, ran.out) == (2, "")
    assert cause in ran.err
