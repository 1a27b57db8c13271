import pytest

from whirly.audience.derby_desk import DerbyDesk, seat_guests
from whirly.audience.guests import RefusedError
from whirly.formats.names.entries import Entry
from whirly.games.derby.actions import Enter
from whirly.games.derby.game import make_derby
from whirly.games.seats import make_seats
from whirly.games.session import Session

KEYS = {"phone:a": 0, "phone:b": 1}


def test_guests_take_their_own_seats_then_unnamed_ones_then_new_ones():
    guests = [Entry("Vole", colour="green"), Entry("otter", colour="green"), Entry("bot:expert")]
    seats, by_name = seat_guests(make_seats("Player 1,bot:casual,Otter,Mole"), guests)
    assert by_name == {"Vole": 0, "otter": 2, "bot:expert": 4}
    assert [seat.is_person for seat in seats] == [True, False, True, True, True]
    assert seats[2].color == "green"
    assert [s.player for s in seat_guests((), guests[:1]).seats] == ["Vole", "bot:casual"]


def at_the_first_entry():
    session = Session(make_derby(2, track="classic"), make_seats("Otter,Vole"), 1)
    while session.person_to_move is None:
        session.play(session.decide())
    return session, DerbyDesk(session.seats, KEYS, session.state)


def choose(desk, key, option, **more):
    turn = desk.views()[1][key]["question"].get("turn")
    desk.act(key, {"turn": turn, "option": option} | more)


def test_what_other_phones_are_sent_does_not_depend_on_a_choice():
    seen = []
    for option in (0, 4):
        session, desk = at_the_first_entry()
        choose(desk, "phone:a", option)
        before = desk.views()
        session.play(desk.take(session.state, 0))
        desk.show(session.state, "", is_revealed=False)
        assert session.state.choices[0] == Enter(option + 1)
        assert f"{option + 1} marble" in desk.views()[1]["phone:a"]["question"]["hint"]
        seen.append([(shared, own["phone:b"]) for shared, own in (before, desk.views())])
    assert seen[0] == seen[1]


def test_a_seat_answers_early_once_and_only_as_the_rules_allow():
    session, desk = at_the_first_entry()
    for bad in ({"option": 99}, {"option": -1}, {"option": []}, {"turn": "0"}, {"extra": True}):
        with pytest.raises(RefusedError):
            choose(desk, "phone:b", **{"option": 0} | bad)
    with pytest.raises(RefusedError, match="no seat"):
        desk.act("phone:c", {})
    choose(desk, "phone:b", 2)
    with pytest.raises(RefusedError):
        choose(desk, "phone:b", 1)
    assert desk.take(session.state, 0) is None
    session.play(Enter(1))
    assert desk.take(session.state, 1) == Enter(3)
