import pytest

from whirly.errors import WhirlyError
from whirly.games.seats import make_seats, require_bots


def test_people_and_bots_are_told_apart_however_they_are_typed():
    seats = make_seats(" Ann Lee , BOT: Expert,bot:random")
    assert [seat.player for seat in seats] == ["Ann Lee", "bot:expert", "bot:random"]
    assert [seat.is_person for seat in seats] == [True, False, False]


def test_repeated_names_are_numbered_without_clashing():
    seats = make_seats("Ann,Ann,Ann 1,bot:casual,bot:casual")
    names = [seat.name for seat in seats]
    assert names == ["Ann 2", "Ann 3", "Ann 1", "Casual bot 1", "Casual bot 2"]


@pytest.mark.parametrize(
    ("players", "cause"),
    [
        ("", "from 2 to 6 players"),
        ("Ann Bob", "with commas"),
        ("a,b,c,d,e,f,g", "not 7"),
        ("Ann,,Bob", "seat 2 is empty"),
        ("Ann,bot:genius", "random, casual, expert"),
        ("Ann,bot:", "is not a bot"),
        ("Ann,B\x1bob", "visible characters"),
        ("Ann,\u200b", "visible characters"),
        ("Ann," + "B" * 41, "over 40 characters"),
        (["bot:random", 7], r"choose\(view, moves\)"),
        (4, "a list of seats"),
    ],
)
def test_bad_seats_are_refused_with_the_cause(players, cause):
    with pytest.raises(WhirlyError, match=cause):
        make_seats(players)


@pytest.mark.parametrize("colors", [["red", "red"], ["red"], ["red", "mauve"]])
def test_each_seat_needs_its_own_known_colour(colors):
    with pytest.raises(WhirlyError, match="colour of its own"):
        make_seats("Ann,Bob", colors)


def test_a_level_without_its_prefix_gets_the_cure():
    with pytest.raises(WhirlyError, match="write bot:expert"):
        require_bots(make_seats("expert,bot:random"))
