"""The server's guards, on loopback."""

import asyncio
import http.client
import socket
from contextlib import ExitStack, closing
from dataclasses import replace
from urllib.parse import urlsplit

import aiohttp
import pytest

from tests.audience.phones import ON_LOOPBACK, Phone, eventually
from whirly.audience.desk import EntryDesk, News, Own
from whirly.audience.doors import Doors, Ways
from whirly.audience.guests import GuestList
from whirly.audience.marbles import cast_marbles
from whirly.audience.phones import server
from whirly.errors import WhirlyError


@pytest.fixture(scope="module")
def served():
    with Doors(EntryDesk(GuestList(), "Test"), ON_LOOPBACK) as doors:
        yield doors


@pytest.fixture
def desk(served):
    served.desk = EntryDesk(GuestList(), "Test")
    return served.desk


@pytest.fixture
def phone(served, desk):
    with ExitStack() as stack:
        yield lambda: stack.enter_context(closing(Phone(served.phones.url)))


def fetch(doors, path, method="GET"):
    with closing(http.client.HTTPConnection(urlsplit(doors.phones.url).netloc)) as connection:
        connection.request(method, path)
        response = connection.getresponse()
        return response.status, response.read()


def test_nothing_listens_unless_asked():
    with Doors(EntryDesk(GuestList(), "Test"), Ways()) as doors:
        assert (doors.phones, doors.chat, doors.file) == (None, None, None)


def test_nothing_is_served_without_the_code(served):
    code = served.code
    assert fetch(served, f"/{code}/page.js")[0] == 200
    assert fetch(served, f"/{code}")[0] == 302
    for path in ("/", "/page.js", f"/{code[:-1]}/", "/%ff/", f"/{code}/../derby.yaml", "/x/live"):
        assert fetch(served, path) == (404, b"")
    assert fetch(served, f"/{code}/", "POST") == (404, b"")
    assert fetch(served, f"/{code}/live")[0] == 403


def test_a_taken_port_says_what_to_do(served):
    ways = replace(ON_LOOPBACK, port=urlsplit(served.phones.url).port)
    with pytest.raises(WhirlyError, match=r"is taken.*--port"):
        Doors(EntryDesk(GuestList(), "Test"), ways)


def test_a_guest_has_one_marble_and_acts_only_for_it(desk, phone):
    otter, badger = phone(), phone()
    otter.join("Otter")
    assert otter.sees("me")["sprite"] == 2
    otter.connect()
    otter.join("Vole")
    assert otter.refusal() == "You are already in."
    key = desk.guests.guests[0].key
    for request in ({"do": "leave", "key": key, "name": "Otter"}, "{", "[" * 900, '"x"', {"do": 1}):
        badger.send(request)
    badger.join("Badger", marble="url(x)")
    assert "Pick one" in badger.refusal()
    assert [guest.name for guest in desk.guests.guests] == ["Otter"]
    assert key.partition(":")[2] not in str(badger.received + otter.received)
    with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
        otter.connect(origin="http://elsewhere.test")


def test_a_guest_sees_their_own_place_and_chance(desk, phone):
    (otter := phone()).join("Otter")
    otter.sees("me")
    desk.news = News(own={"Vole": Own("1st", chance=0.75), "Otter": Own("2nd", chance=0.25)})
    eventually(lambda: otter.view()["me"]["big"] == "2nd")
    assert otter.view()["me"]["odds"] == "25% chance to win"


def test_a_marble_that_somebody_has_is_marked_and_is_not_dealt(desk, phone):
    (otter := phone()).join("Otter", [*cast_marbles()][1])
    otter.sees("me")
    for name in ("Vole", "Mole"):
        desk.guests.join(f"chat:{name}", name)
    assert desk.views()[0]["form"]["taken"] == [0, 1, 2]


def test_a_page_that_sends_too_much_is_cut_off(phone):
    large, quick = phone(), phone()
    large.join("x" * server.LARGEST_MESSAGE)
    with pytest.raises(ConnectionError):
        for _ in range(10**6):
            quick.send("{}")
    eventually(lambda: large.view() is None)
    assert phone().sees("form")


def test_connections_are_limited_and_a_silent_one_is_dropped(monkeypatch):
    monkeypatch.setattr(server, "MOST_CONNECTIONS", 2)
    monkeypatch.setattr(server, "LONGEST_REQUEST", 1.0)

    async def order_of_drops():
        loop, dropped = asyncio.get_running_loop(), []

        async def stall(number):
            await asyncio.sleep(0.05 * number)
            with socket.create_connection(listener.sockets[0].getsockname()) as link:
                link.setblocking(False)
                assert await loop.sock_recv(link, 1) == b""
            dropped.append(number)

        async with await loop.create_server(
            server.PhoneServer("c", {}), "127.0.0.1", 0
        ) as listener:
            await asyncio.wait_for(asyncio.gather(*map(stall, range(3))), 30)
        return dropped

    assert asyncio.run(order_of_drops())[0] == 2
