"""The phones' web server. It runs in a process of its own, so that no flood can slow a race.

It knows no rule of any race or game. It reads lines of JSON from `link.py` on its standard input:
first its settings, then what to show. It writes each guest's requests on its standard output.
"""

import asyncio
import base64
import hashlib
import json
import logging
import mimetypes
import os
import secrets
import signal
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

import font_fredoka_one
from aiohttp import WSMsgType, web

from whirly.store.folders import shipped_folder

MOST_CONNECTIONS = 1500
MOST_TABS = 4  # of one browser
LARGEST_MESSAGE = 1024
# Each is a burst, and then so many a second: messages from one tab, and from all together.
TAB_RATE, TOTAL_RATE = (20, 5), (600, 200)
# A connection that has not become a live page after this many seconds is dropped.
LONGEST_REQUEST = 15.0

_LAST_WORDS_SECONDS = 0.2
_COOKIE, _COOKIE_SECONDS = "whirly", 7 * 24 * 3600
_TYPES = {".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".webp": "image/webp"}
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; connect-src 'self' ws:; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
# Closing with this code tells the page not to connect again.
_REPLACED = 4000

Message = dict[str, Any]


class Allowance:
    def __init__(self, burst: float, per_second: float) -> None:
        self._burst, self._per_second = burst, per_second
        self._left, self._at = burst, time.monotonic()

    def take(self) -> bool:
        now = time.monotonic()
        self._left = min(self._left + (now - self._at) * self._per_second, self._burst)
        self._at, allowed = now, self._left >= 1
        self._left -= allowed
        return allowed


class Tab:
    """One open page. It is sent only the latest view, so nothing piles up behind a stalled one."""

    def __init__(self, socket: web.WebSocketResponse) -> None:
        self.socket, self.is_stale = socket, asyncio.Event()
        self.refusal, self.is_replaced = "", False


class PhoneServer(web.Server):
    def __init__(self, code: str, pictures: dict[str, str]) -> None:
        super().__init__(self._respond, access_log=None, auto_decompress=False)
        self._code, self._allowance = code, Allowance(*TOTAL_RATE)
        self._files = {
            p.name: p.read_bytes() for p in (shipped_folder("assets") / "phones").iterdir()
        }
        self._files["display.ttf"] = Path(font_fredoka_one.font_files["FredokaOne"]).read_bytes()
        self._files |= {name: base64.b64decode(content) for name, content in pictures.items()}
        self._shared: Message = {}
        self._own: dict[str, Message] = {}
        self._tabs: dict[str, list[Tab]] = {}
        self._deadlines: dict[object, asyncio.TimerHandle] = {}

    def connection_made(self, handler: Any, transport: asyncio.Transport) -> None:
        super().connection_made(handler, transport)
        wait = LONGEST_REQUEST if len(self._deadlines) < MOST_CONNECTIONS else 0
        self._deadlines[handler] = asyncio.get_running_loop().call_later(wait, transport.abort)

    def connection_lost(self, handler: Any, exc: BaseException | None = None) -> None:
        super().connection_lost(handler, exc)
        if deadline := self._deadlines.pop(handler, None):
            deadline.cancel()

    def take(self, message: Message) -> None:
        """A line from the host's process: a refusal for one guest, or everybody's view."""
        if "refusal" in message:
            for tab in self._tabs.get(message["key"], ()):
                tab.refusal = message["refusal"]
                tab.is_stale.set()
            return
        self._shared, self._own = message["shared"], message["own"]
        for tabs in self._tabs.values():
            for tab in tabs:
                tab.is_stale.set()

    async def _respond(self, request: web.BaseRequest) -> web.StreamResponse:
        code, slash, name = request.path[1:].partition("/")
        is_invited = secrets.compare_digest(code.encode(errors="replace"), self._code.encode())
        token = request.cookies.get(_COOKIE)
        if not is_invited or request.method != "GET" or name not in ("", "live", *self._files):
            response = web.Response(status=404)
        elif not slash:
            response = web.Response(status=302, headers={"Location": f"/{self._code}/"})
        elif name != "live":
            name = name or "page.html"
            kind = _TYPES.get(Path(name).suffix) or mimetypes.guess_type(name)[0]
            response = web.Response(body=self._files[name], content_type=kind)
            if name == "page.html" and not token:
                scope: Message = {"path": f"/{code}/", "httponly": True, "samesite": "Lax"}
                fresh = secrets.token_urlsafe(18)
                response.set_cookie(_COOKIE, fresh, max_age=_COOKIE_SECONDS, **scope)
        elif token and request.headers.get("Origin") in (None, f"http://{request.host}"):
            # The host's files hold only this hash, with which nobody can pass for the guest.
            digest = hashlib.sha256(token.encode(errors="replace")).hexdigest()
            return await self._follow(request, f"phone:{digest[:24]}")
        else:
            response = web.Response(status=403)
        response.headers.update(_HEADERS)
        response.force_close()
        return response

    async def _follow(self, request: web.BaseRequest, key: str) -> web.WebSocketResponse:
        socket = web.WebSocketResponse(heartbeat=20, max_msg_size=LARGEST_MESSAGE, compress=False)
        await socket.prepare(request)
        if deadline := self._deadlines.get(request.protocol):
            deadline.cancel()
        tabs, allowance = self._tabs.setdefault(key, []), Allowance(*TAB_RATE)
        tabs.append(tab := Tab(socket))
        for old in tabs[:-MOST_TABS]:
            old.is_replaced = True
            old.is_stale.set()
        sender = asyncio.create_task(self._keep_fresh(tab, key))
        try:
            async for message in socket:
                if message.type != WSMsgType.TEXT or not allowance.take():
                    break
                if self._allowance.take():
                    print(json.dumps({"key": key, "text": message.data}), flush=True)
                else:
                    self.take({"key": key, "refusal": "It is very busy. Try again."})
        finally:
            sender.cancel()
            tabs.remove(tab)
            if not tabs:
                del self._tabs[key]
            if request.transport:
                request.transport.abort()
        return socket

    async def _keep_fresh(self, tab: Tab, key: str) -> None:
        sent: Message = {}
        with suppress(ConnectionError):
            while not tab.is_replaced:
                tab.is_stale.clear()
                if (view := self._shared | self._own.get(key, {})) != sent or tab.refusal:
                    sent, refusal, tab.refusal = view, tab.refusal, ""
                    await tab.socket.send_json({**view, "refusal": refusal})
                await tab.is_stale.wait()
            await tab.socket.close(code=_REPLACED)


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the host's process decides when to stop
    logging.disable()  # aiohttp would log the address of a guest who sent a bad request
    if sys.platform != "win32":
        import resource

        _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (2 * MOST_CONNECTIONS, most))
    asyncio.run(_serve(json.loads(sys.stdin.readline())))


async def _serve(settings: Message) -> None:
    loop, server = asyncio.get_running_loop(), PhoneServer(settings["code"], settings["pictures"])
    try:
        listener = await loop.create_server(server, settings["host"], settings["port"], backlog=512)
    except OSError as error:
        print(json.dumps({"errno": error.errno}), flush=True)
        return
    print(json.dumps({"port": listener.sockets[0].getsockname()[1]}), flush=True)

    def read_views() -> None:
        with suppress(ValueError):  # a killed host leaves half a line
            for line in sys.stdin:
                loop.call_soon_threadsafe(server.take, json.loads(line))
        time.sleep(_LAST_WORDS_SECONDS)
        os._exit(0)

    threading.Thread(target=read_views, daemon=True).start()
    await listener.serve_forever()
