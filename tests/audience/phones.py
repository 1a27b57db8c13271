"""A guest's phone with no browser, for the server that a test has started on loopback."""

import asyncio
import time

import aiohttp

from whirly.audience.doors import Ways
from whirly.audience.marbles import cast_marbles

ON_LOOPBACK = Ways(phones=True, host="127.0.0.1", port=0)


def eventually(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not (met := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return met


class Phone:
    """`received` holds every view that it has been sent."""

    def __init__(self, url):
        self.url, self.received = url, []
        self._loop = asyncio.new_event_loop()
        self._run = self._loop.run_until_complete
        self._run(self._open())
        self.connect()

    async def _open(self):
        self._session = aiohttp.ClientSession(cookie_jar=aiohttp.CookieJar(unsafe=True))
        async with self._session.get(self.url) as page:
            assert page.status == 200

    def connect(self, **options):
        async def connect():
            self.socket = await self._session.ws_connect(f"{self.url}live", **options)

        self._run(connect())

    def send(self, request):
        is_text = isinstance(request, str)
        self._run((self.socket.send_str if is_text else self.socket.send_json)(request))

    def join(self, name, marble=None):
        self.send({"do": "join", "name": name, "marble": marble or [*cast_marbles()][2]})

    def view(self):
        """The latest, or None once the server has hung up."""
        while True:
            try:
                message = self._run(self.socket.receive(0.005))
            except TimeoutError:
                return self.received[-1] if self.received else {}
            if message.type != aiohttp.WSMsgType.TEXT:
                return None
            self.received.append(message.json())

    def sees(self, key):
        return eventually(lambda: self.view().get(key))

    def refusal(self):
        def latest():
            self.view()
            return next((v.pop("refusal") for v in self.received if v.get("refusal")), None)

        return eventually(latest)

    def close(self):
        self._run(self._session.close())
        self._loop.close()
