import pytest

from whirly.audience.guests import GuestList, RefusedError
from whirly.formats.names.entries import Entry


def names(guests):
    return [entry.name for entry in guests.entries]


def refusal(guests, *entry):
    with pytest.raises(RefusedError) as refused:
        guests.join(*entry)
    return str(refused.value)


def test_one_entry_for_each_key_and_each_name():
    guests = GuestList()
    guests.add_listed([Entry("Vole", team="Reds")])
    guests.join("phone:1", "Otter")
    assert "already in" in refusal(guests, "phone:1", "Badger")
    for alike in ("OTTER", " otter\u200b", "\N{CYRILLIC CAPITAL LETTER O}tter", "vole", "reds"):
        assert "has that name" in refusal(guests, "chat:2", alike)
    assert names(guests) == ["Vole", "Otter"]


@pytest.mark.parametrize(
    ("typed", "kept"),
    [("\u202eOt\x1bter\n  Two", "Otter Two"), ("x" + "\u0316" * 30, "x" + "\u0316" * 4)],
)
def test_a_name_cannot_disturb_other_text(typed, kept):
    guests = GuestList()
    guests.join("phone:1", typed)
    assert names(guests) == [kept]


@pytest.mark.parametrize("name", ["", " \t", "\u200d\u2800", "\U000e0041", "x" * 41, "x" * 10**6])
def test_a_name_must_be_visible_and_short(name):
    assert "name" in refusal(GuestList(), "phone:1", name)


def test_the_host_removes_bars_closes_and_approves():
    guests = GuestList(most=2)
    guests.join("phone:1", "Otter")
    guests.remove("phone:1")
    guests.join("phone:1", "Otter")
    guests.remove("phone:1", bar=True)
    assert "barred" in refusal(guests, "phone:1", "Badger")
    assert "barred" in refusal(guests, "phone:2", "otter")
    guests.unbar("phone:1")
    guests.set_open(False)
    assert "closed" in refusal(guests, "phone:1", "Otter")
    guests.set_open(True)
    guests.require_approval(True)
    guests.join("phone:1", "Otter")
    guests.join("phone:2", "Badger")
    assert "full" in refusal(guests, "phone:3", "Vole")
    guests.approve("phone:2")
    assert names(guests) == ["Badger"]


def test_points_stay_with_the_guest_who_raced_for_them():
    guests = GuestList()
    guests.join("phone:1", "Otter")
    guests.take_entries()
    guests.leave("phone:1")
    assert "has that name" in refusal(guests, "phone:2", "Otter")
    guests.join("phone:1", "OTTER")
    assert names(guests) == ["Otter"]
