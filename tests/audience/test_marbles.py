import numpy as np
from PIL import Image

from tools.phone_marbles import SHEET, painted, place
from whirly.audience.guests import GuestList
from whirly.audience.marbles import cast_marbles, marble_keys
from whirly.racing.field import make_field


def test_the_phones_sheet_shows_the_marbles_as_the_window_paints_them():
    """If this fails, run tools/phone_marbles.py."""
    with Image.open(SHEET) as sheet:
        for number in range(len(cast_marbles())):
            now, kept = np.array(painted(number), int), np.array(sheet.crop(place(number)), int)
            assert np.abs(now - kept)[now[..., 3] > 245].mean() < 6, number


def test_dealt_marbles_differ_and_race_as_they_look():
    guests, count = GuestList(), len(cast_marbles())
    for number in range(count):
        guests.join(f"chat:{number}", f"guest {number}")
    assert [marble_keys(entry)["sprite"] for entry in guests.entries] == [*range(count)]
    assert [e.look for e in make_field(guests.entries).entrants] == [e.look for e in guests.entries]
