"""The host's end of the phones' server: it passes requests to a desk, and the desk's views back."""

import base64
import errno
import json
import os
import secrets
import subprocess
import threading
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any, Protocol

from whirly.audience.guests import RefusedError
from whirly.audience.phones.address import choose_address
from whirly.child_process import start_child
from whirly.formats.advice import AdviceError

USUAL_PORT = 8642
# Twelve of these make 60 bits. No two of them look alike, since a guest may have to type them.
_CODE_LETTERS, _CODE_LENGTH = "abcdefghijkmnpqrstuvwxyz23456789", 12
_REFRESH_SECONDS, _SECONDS_TO_STOP = 0.2, 2.0

Message = dict[str, Any]


class Desk(Protocol):
    """What the phones talk to. It is called from the link's threads."""

    def act(self, key: str, request: Message) -> None:
        """Do as the guest with this key asks, or raise RefusedError. Trust nothing in `request`."""

    def views(self) -> tuple[Message, dict[str, Message]]:
        """What every phone is sent, and by key, what only that guest's phone is sent."""


def new_code() -> str:
    return "".join(secrets.choice(_CODE_LETTERS) for _ in range(_CODE_LENGTH))


class Phones:
    """The server listens at `url` until `close`. `pictures` are further files for the page."""

    def __init__(
        self,
        desk: Callable[[], Desk],
        code: str,
        host: str | None,
        port: int | None,
        pictures: Mapping[str, bytes],
    ) -> None:
        host, port = choose_address(host), USUAL_PORT if port is None else port
        self._desk, self._closed, self._writing = desk, threading.Event(), threading.Lock()
        self._server = start_child(_serve)
        assert self._server.stdin
        assert self._server.stdout
        self._to_server, self._from_server = self._server.stdin, self._server.stdout
        encoded = {name: base64.b64encode(content).decode() for name, content in pictures.items()}
        self._write({"host": host, "port": port, "code": code, "pictures": encoded})
        answer = json.loads(self._from_server.readline() or "{}")
        if "port" not in answer:
            self.close()
            self._from_server.close()
            raise _cannot_listen(host, port, answer.get("errno"))
        self.url = f"http://{host}:{answer['port']}/{code}/"
        for work in (self._take_requests, self._send_views):
            threading.Thread(target=work, daemon=True).start()

    def close(self) -> None:
        """The phones are sent their last view first."""
        self._closed.set()
        shared, own = self._desk().views()
        self._write({"shared": shared | {"is_last": True}, "own": own})
        with self._writing, suppress(OSError):
            self._to_server.close()
        with suppress(subprocess.TimeoutExpired):
            self._server.wait(_SECONDS_TO_STOP)
        self._server.kill()
        self._server.wait()

    def _take_requests(self) -> None:
        with self._from_server:
            for line in self._from_server:
                with suppress(ValueError, RecursionError):  # what is not JSON gets no answer
                    sent = json.loads(line)
                    if isinstance(request := json.loads(sent["text"]), dict):
                        self._act(sent["key"], request)

    def _act(self, key: str, request: Message) -> None:
        try:
            self._desk().act(key, request)
        except RefusedError as refusal:
            self._write({"key": key, "refusal": str(refusal)})

    def _send_views(self) -> None:
        sent = None
        while not self._closed.is_set():
            if (views := self._desk().views()) != sent:
                sent = views
                self._write({"shared": views[0], "own": views[1]})
            self._closed.wait(_REFRESH_SECONDS)

    def _write(self, message: Message) -> None:
        with self._writing, suppress(OSError, ValueError):  # the server has been stopped
            print(json.dumps(message), file=self._to_server, flush=True)


def _serve() -> None:
    from whirly.audience.phones.server import main

    main()


def _cannot_listen(host: str, port: int, number: int | None) -> AdviceError:
    if number == errno.EADDRINUSE:
        return AdviceError(
            f"port {port} on {host} is taken, perhaps by another Whirly",
            "close that, or give another with --port, where 0 takes any that is free",
            "close that and try again",
        )
    why = os.strerror(number) if number else "the server did not start"
    return AdviceError(f"phones cannot be served at {host}:{port}: {why}", "try another --port")
