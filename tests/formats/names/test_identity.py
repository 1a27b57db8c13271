import pytest

from whirly.formats.names.identity import clean_name, name_key
from whirly.formats.names.read import parse_list
from whirly.racing.field import make_field, stored_field


@pytest.mark.parametrize(
    "other",
    ["river 4a", "Ｒｉｖｅｒ　４Ａ", "River 4\u0410", " River\u200b  4A\u202e"],  # noqa: RUF001
)
def test_names_that_look_alike_are_one_name_and_one_team(other):
    assert name_key(other) == name_key("River 4A")
    assert make_field([other, "River 4A"]).teams == {"River 4A": 2}
    assert make_field({other: 1, "River 4A": 2}).teams == {"River 4A": 3}
    assert parse_list(f"{other}\nRiver 4A").names == ["River 4A"] * 2


def test_accents_and_flags_tell_names_apart():
    flag = "🏴\U000e0067\U000e0062{}\U000e007f".format
    names = ["Zoe", "Zoë", flag("\U000e0065"), flag("\U000e0073")]
    assert len(set(map(name_key, names))) == 4


def test_a_name_keeps_its_joiners_and_loses_what_would_disturb_other_text():
    assert clean_name("\u202eOt\x1b\x00ter\u2066\n👨\u200d👩") == "Otter 👨\u200d👩"


def test_a_stored_field_keeps_its_spellings():
    assert stored_field(["Ann", "ann"]).teams == {"Ann": 1, "ann": 1}
