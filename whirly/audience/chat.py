"""Entries from Twitch or any IRC channel. It only listens: it never posts a message."""

import re
import secrets
import socket
import ssl
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

from irctokens.line import Line, build, tokenise

from whirly.audience.guests import GuestList, RefusedError
from whirly.errors import WhirlyError
from whirly.formats.faults import quoted
from whirly.formats.names.identity import clean_name

_LONGEST_LINE = 16_384
# Reading this many bytes and then resting keeps a flood from slowing the window.
_CHUNK, _REST = 8192, 0.02
# Seconds of silence before the server is asked whether it is still there, and then given up.
_SILENCE = 60.0
_FIRST_RETRY, _LONGEST_RETRY = 1.0, 30.0
_NICK_REFUSED = ("432", "433", "436", "437")
_CHANNEL_REFUSED = ("403", "405", "471", "473", "474", "475", "476", "477")


class Channel(NamedTuple):
    host: str
    port: int
    tls: bool
    name: str  # with its #


def parse_channel(text: str) -> Channel:
    text = text.strip()
    if twitch := re.fullmatch(r"twitch:\s*[#@]?(\w{1,25})", text, re.ASCII | re.IGNORECASE):
        return Channel("irc.chat.twitch.tv", 6697, True, f"#{twitch[1].lower()}")
    with suppress(ValueError):
        url = urlsplit(text, allow_fragments=False)
        name, tls = unquote(url.path).removeprefix("/"), url.scheme == "ircs"
        is_name = re.fullmatch(r"#*[^\x00-\x20,#][^\x00-\x20,]{0,199}", name)
        if url.scheme in ("irc", "ircs") and url.hostname and is_name:
            name = name if name.startswith(("#", "&")) else f"#{name}"
            return Channel(url.hostname, url.port or (6697 if tls else 6667), tls, name)
    raise WhirlyError(
        "a chat is twitch:CHANNEL, irc://HOST:PORT/CHANNEL or ircs://HOST:PORT/CHANNEL, "
        f"not {quoted(text)}"
    )


class Chat:
    """A thread reads the channel until `close`, and connects again whenever the line drops."""

    def __init__(self, channel: Channel, guests: GuestList, tell: Callable[[str], None]) -> None:
        self.channel, self._guests, self._tell = channel, guests, tell
        self.is_listening = False
        self._closed, self._told, self._nick = threading.Event(), "", ""
        self._socket: socket.socket | None = None
        threading.Thread(target=self._keep_reading, daemon=True).start()

    def close(self) -> None:
        self._closed.set()
        if self._socket:
            with suppress(OSError):
                self._socket.shutdown(socket.SHUT_RDWR)

    def _keep_reading(self) -> None:
        delay = _FIRST_RETRY
        while not self._closed.is_set():
            try:
                self._read_channel()
            except (OSError, UnicodeError) as error:
                why = getattr(error, "strerror", None) or error
                if not self._closed.is_set():
                    self._report(f"The chat cannot be read ({why}). Whirly keeps trying.")
            delay = _FIRST_RETRY if self.is_listening else min(2 * delay, _LONGEST_RETRY)
            self.is_listening = False
            self._closed.wait(delay)

    def _read_channel(self) -> None:
        host, port, tls, _ = self.channel
        link = socket.create_connection((host, port), _SILENCE)
        if tls:
            link = ssl.create_default_context().wrap_socket(link, server_hostname=host)
        with link:
            self._socket = link
            # Twitch lets this nick read with no account. Other servers decline Twitch's tags.
            self._send("CAP", "REQ", "twitch.tv/tags twitch.tv/commands")
            self._send("NICK", f"justinfan{10_000 + secrets.randbelow(90_000)}")
            self._send("USER", "whirly", "0", "*", "Whirly marble races")
            self._send("CAP", "END")
            for line in self._lines(link):
                if line.command == "RECONNECT":
                    return
                self._answer(line)

    def _lines(self, link: socket.socket) -> Iterator[Line]:
        unended, has_asked = b"", False
        while not self._closed.wait(_REST):
            try:
                received, has_asked = link.recv(_CHUNK), False
            except TimeoutError:
                if has_asked:
                    raise
                self._send("PING", "whirly")
                has_asked = True
                continue
            if not received:
                raise ConnectionError("the server hung up")
            *lines, unended = (unended + received).split(b"\n")
            if len(unended) > _LONGEST_LINE:
                raise ConnectionError("it is not an IRC server")
            for line in lines:
                with suppress(ValueError, IndexError):  # a line that is not IRC is passed over
                    yield tokenise(line)

    def _answer(self, line: Line) -> None:
        nick = (line.source or "").partition("!")[0]
        match line.command, line.params:
            case "PING", words:
                self._send("PONG", *words[-1:])
            case "001", [own_nick, *_]:
                self._nick = own_nick
                self._send("JOIN", self.channel.name)
            case "366", _:
                self.is_listening = True
                self._report(f"Reading the chat in {self.channel.name}.")
            case "PRIVMSG", [target, text] if target.lower() == self.channel.name.lower():
                self._obey(nick, (line.tags or {}).get("display-name") or nick, text)
            case "NICK", [new, *_]:
                self._guests.follow(_key(nick), _key(new))
            case "KICK", [_, kicked, *_] if kicked == self._nick:
                self.is_listening = False
                raise ConnectionError("Whirly was kicked from the channel")
            case command, _ if command in _NICK_REFUSED:
                self._send("NICK", f"whirly{100 + secrets.randbelow(900)}")
            case command, [*_, why] if command in (*_CHANNEL_REFUSED, "ERROR"):
                raise ConnectionError(clean_name(why)[:200])

    def _obey(self, nick: str, name: str, text: str) -> None:
        command = text.casefold().split()[:1]
        if command in (["!join"], ["!play"]):
            with suppress(RefusedError):
                self._guests.join(_key(nick), name)
        elif command == ["!leave"]:
            self._guests.leave(_key(nick))

    def _send(self, command: str, *words: str) -> None:
        assert self._socket
        self._socket.sendall(f"{build(command, [*words]).format()}\r\n".encode())

    def _report(self, news: str) -> None:
        if news != self._told:
            self._told = news
            self._tell(news)


def _key(nick: str) -> str:
    return f"chat:{nick.casefold()}"
