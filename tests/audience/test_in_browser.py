"""The page in a real browser at a phone's size, beside the window, through a show and a game."""

import shutil
from contextlib import closing
from functools import partial

import pytest
from playwright.sync_api import sync_playwright

from tests.audience.phones import ON_LOOPBACK
from tests.view.driver import Driver
from whirly.audience.marbles import marble_keys
from whirly.audience.running_show import RunningShow
from whirly.events.show import new_show
from whirly.games.derby.actions import Enter, Pick, Reload
from whirly.games.derby.game import make_derby
from whirly.games.seats import make_seats
from whirly.track.load import load_track
from whirly.view.audience.derby_seats import DerbySeats
from whirly.view.audience.show_screen import ShowScreen, Staging

CHROMIUM = shutil.which("chromium")
MARKUP = "<img src=x onerror=alert(1)>"

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="chromium is not installed")


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as tool, closing(tool.chromium.launch(executable_path=CHROMIUM)) as it:
        yield it


@pytest.fixture
def join(browser):
    faults, phones = [], []

    def open_page(url, name):
        size = {"width": 360, "height": 740}
        phones.append(browser.new_context(viewport=size, is_mobile=True, has_touch=True))
        page = phones[-1].new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda sent: sent.url.startswith(url) or faults.append(sent.url))
        page.goto(url)
        page.fill("#name", name)
        page.tap("label:has([value='3'])")
        page.tap("text=Join")
        page.wait_for_selector("#me")
        return page

    yield open_page
    for phone in phones:
        phone.close()
    assert not faults


def says(page, part, text):
    page.wait_for_selector(f"{part}:has-text('{text}')")
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_whole_show(join):
    show = new_show([load_track("classic")], seed=1)
    show.limit = 2
    running = RunningShow(show, ON_LOOPBACK)
    with closing((window := Driver(ShowScreen(running, Staging()))).app):
        pages = {name: join(running.doors.phones.url, name) for name in (MARKUP, "W" * 40)}
        page = pages[MARKUP]
        page.reload()
        says(page, "#my-name", MARKUP)
        assert {marble_keys(entry)["sprite"] for entry in running.guests.entries} == {3}
        for race in (1, 2):
            window.until("Race now")
            window.click("Race now")
            window.until(lambda: window.screen.playback.time > 1)
            window.until(lambda: "and racing" in page.inner_text("#line"))
            window.click("Skip")
            window.until(lambda race=race: show.races == race)
            first, second = (pages[each.name] for each in show.standings())
            says(first, "#big", "Champion!" if show.is_over else "You won!")
            says(second, "#big", "2nd")
        says(page, "#rows", MARKUP)
        assert not page.query_selector("img")
    says(page, "#status", "The show is over")


def test_a_whole_game(join):
    rules = {"races": 3, "marbles": 3, "thunderball_tokens": 2, "standard_tokens_first": 1}
    make_game = partial(make_derby, track="classic", rules=rules, advanced=True)
    seats = DerbySeats(make_game, make_seats("Player 1,bot:casual"), ON_LOOPBACK, seed=3)
    with closing((window := Driver(seats)).app):
        pages = [join(seats.doors.phones.url, name) for name in ("Otter", "Vole")]
        window.click("Start")
        flow = window.screen.flow

        def play_on():
            flow.skip()
            for page in pages if flow.asking is not None else ():
                if page.query_selector("#question .primary:disabled"):
                    page.locator(".options button").last.tap()
                    if ball := page.query_selector("text=Add the Thunderball"):
                        ball.tap()
                    page.tap("#question .primary")
            return flow.revealed

        window.until(play_on, 600)
        window.step(2)
        moves = [step.action for step in flow.session.steps if step.seat in (0, 2)]
        assert {Enter, Reload, Pick} == set(map(type, moves))
        assert any(isinstance(move, Enter) and move.thunderball for move in moves)
        for page, seat in zip(pages, (0, 2), strict=True):
            says(page, "#status", "The game is over")
            assert (page.inner_text("#big") == "You won!") == (seat in flow.session.state.leaders)
