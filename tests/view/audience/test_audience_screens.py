import weakref
from contextlib import closing
from functools import partial

import pygame

import whirly
from tests.audience.phones import ON_LOOPBACK, Phone
from whirly.audience.doors import Ways
from whirly.audience.running_show import RunningShow
from whirly.events.show import new_show
from whirly.games.derby.actions import Enter
from whirly.games.derby.game import make_derby
from whirly.games.seats import make_seats
from whirly.history.listing import summaries
from whirly.track.load import load_track
from whirly.view.audience.derby_seats import DerbySeats
from whirly.view.audience.show_screen import ShowScreen, Staging
from whirly.view.events.screen import EventScreen
from whirly.view.menu.home import Home
from whirly.view.race.screen import RaceScreen

KEY_COLOUR = (0, 255, 0)


def test_a_show_waits_for_guests_and_then_runs_itself(drive):
    running = RunningShow(new_show([load_track("classic")]), Ways(), wait=1)
    window = drive(ShowScreen(running, Staging(KEY_COLOUR, 1, streaming=True)))
    window.wait(2)
    assert isinstance(window.screen, ShowScreen) and not window.labels
    running.guests.join("chat:otter", "Otter")
    shown = weakref.WeakSet()
    for race in (1, 2):
        assert window.app.window.surface.get_at((2, 590))[:3] == KEY_COLOUR
        window.until(lambda: isinstance(window.screen, RaceScreen))
        window.step(3)
        shown.add(window.screen.show)
        assert len(shown) == 1  # the race before has left the memory
        assert window.app.window.surface.get_at((2, 590))[:3] == KEY_COLOUR
        assert window.screen.show.scene.looks[0].design
        window.press(pygame.K_END)
        window.until(lambda race=race: running.show.races == race)
        assert summaries("shows")[0].winners == ("Otter",)
    window.quit()
    assert whirly.verify(running.path)


def test_the_host_s_controls_from_the_menu_and_again_from_the_history(drive):
    window = drive(Home())
    window.click("Show")
    window.click("Open the show")
    guests = window.screen.running.guests
    window.click("Approve each one")
    for name in ("Otter", "Vole", "Mole"):
        guests.join(f"chat:{name}", name)
    window.step()
    assert "Race now" not in window.labels
    for label in ("Let Otter in", "Vole", "Bar", "Mole", "Remove", "Take entries", "Back"):
        window.click(label)
    for label in ("Show", "Continue an earlier show"):
        window.click(label)
    window.click("To be continued, after 0 races")
    guests = window.screen.running.guests
    assert [entry.name for entry in guests.entries] == ["Otter"]
    assert ([*guests.barred.values()], guests.is_open) == (["Vole"], False)
    assert window.screen.running.doors.phones is None


def test_a_draw_closes_its_entries_before_its_fingerprint(drive):
    window = drive(Home())
    for label in ("Draw", "The audience joins"):
        window.click(label)
    window.click(window.screen.onward[0])
    doors = window.screen.doors
    window.click("Close entries")
    window.click("OK")
    assert doors.guests.is_open
    for name in ("Otter", "Vole"):
        doors.guests.join(f"chat:{name}", name)
    window.click("Close entries")
    assert not doors.guests.is_open

    def is_over():
        for label in {"Start", "Skip"}.intersection(window.labels):
            window.click(label)
        return isinstance(window.screen, EventScreen) and window.screen.has_ended

    window.until(is_over)
    window.step()
    assert doors.entry_desk.news.own[window.screen.event.winners[0]].big == "You won!"


def test_phones_the_keyboard_and_bots_share_a_game(drive):
    make_game = partial(make_derby, track="classic")
    window = drive(DerbySeats(make_game, make_seats("Otter,bot:casual,Vole,Mole"), ON_LOOPBACK, 1))
    doors = window.screen.doors
    with closing(Phone(doors.phones.url)) as otter, closing(Phone(doors.phones.url)) as mole:
        for phone, name in ((otter, "Otter"), (mole, "Mole")):
            phone.join(name, "red")
            phone.sees("me")
        window.click("Start")
        flow = window.screen.flow
        window.until(lambda: mole.view().get("question", {}).get("turn"))
        mole.send({"turn": mole.view()["question"]["turn"], "option": 3})
        window.until("Choose here")
        window.press(pygame.K_5)
        assert flow.asking == 0
        for label in ("Choose here", "I'm ready", "2 marbles", "Lock in"):
            window.click(label)
        window.until("I'm ready")
        for label in ("I'm ready", "3 marbles", "Lock in"):
            window.click(label)
        window.until(lambda: flow.session.state.heats)
    entries = {s.seat: s.action for s in flow.session.steps if isinstance(s.action, Enter)}
    assert [entries[seat].marbles for seat in (0, 2, 3)] == [2, 3, 4]
