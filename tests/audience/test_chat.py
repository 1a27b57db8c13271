"""Every server here is started by the test, on loopback."""

import shutil
import socket
import subprocess
from contextlib import ExitStack, closing, suppress

import pytest

from tests.audience.phones import eventually
from whirly.audience import chat
from whirly.audience.chat import Channel, Chat, parse_channel
from whirly.audience.guests import GuestList
from whirly.errors import WhirlyError

NGIRCD = shutil.which("ngircd") or shutil.which("ngircd", path="/usr/sbin")
NGIRCD_SETTINGS = """
[Global]
Name = irc.test
Info = Test
Listen = 127.0.0.1
Ports = {port}
MotdPhrase = Hello
[Limits]
MaxPenaltyTime = 0
[Options]
DNS = no
Ident = no
PAM = no
IncludeDir =
"""


@pytest.fixture(autouse=True)
def quick_retries(monkeypatch):
    monkeypatch.setattr(chat, "_FIRST_RETRY", 0.02)
    monkeypatch.setattr(chat, "_LONGEST_RETRY", 0.2)


class Line:
    def __init__(self, link):
        link.settimeout(30)
        self.link, self.heard, self._lines = link, [], link.makefile("rb")

    def say(self, *lines):
        self.link.sendall("".join(f"{line}\r\n" for line in lines).encode())

    def hear(self, word):
        while line := self._lines.readline().decode().strip():
            self.heard.append(line)
            if word in line.split():
                return line
        raise AssertionError(f"no {word} in {self.heard}")

    def close(self):
        self._lines.close()
        self.link.close()


def names(guests):
    return [guest.name for guest in guests.guests]


def test_channels():
    assert parse_channel("twitch:Otter_1") == ("irc.chat.twitch.tv", 6697, True, "#otter_1")
    assert parse_channel("irc://127.0.0.1:70/#race") == ("127.0.0.1", 70, False, "#race")
    assert parse_channel("ircs://chat.test/race") == ("chat.test", 6697, True, "#race")
    for bad in ("otter", "twitch:", "irc://a:x/b", "irc://a/", "irc://a/b%0d%0aPRIVMSG", "x://a/b"):
        with pytest.raises(WhirlyError, match="twitch:CHANNEL"):
            parse_channel(bad)


def twitch_says(login, shown, text):
    tags = f"@badges=;color=#FF0000;display-name={shown};emotes=;mod=0;user-id=1;user-type="
    return f"{tags} :{login}!{login}@{login}.tmi.twitch.tv PRIVMSG #race :{text}"


def test_a_mock_of_twitch():
    guests = GuestList()

    def welcome():
        line = stack.enter_context(closing(Line(server.accept()[0])))
        nick = line.hear("NICK").split()[1]
        assert nick.removeprefix("justinfan").isdecimal()
        line.say(":tmi.twitch.tv CAP * ACK :twitch.tv/tags", f":tmi.twitch.tv 001 {nick} :Welcome")
        assert line.hear("JOIN") == "JOIN #race"
        line.say(f":{nick}.tmi.twitch.tv 366 {nick} #race :End of /NAMES list")
        return line

    with ExitStack() as stack:
        server = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
        server.settimeout(30)
        channel = Channel(*server.getsockname(), False, "#race")
        stack.enter_context(closing(Chat(channel, guests, print)))
        first = welcome()
        first.say(
            "",
            "@broken",
            twitch_says("otter", "Otter", "!JOIN \U000e0000"),
            twitch_says("otter", "Other", "!join"),
            twitch_says("kawa", "カワウソ", "!play now"),
            twitch_says("vole", "", "!join"),
            twitch_says("mole", "Mole", "please !join"),
            twitch_says("mole", "Mole", "\x01VERSION\x01"),
            twitch_says("mole", "Mole", "!leave"),
            "PING :tmi.twitch.tv",
        )
        assert first.hear("PONG") == "PONG tmi.twitch.tv"
        assert names(guests) == ["Otter", "カワウソ", "vole"]
        first.say(":tmi.twitch.tv RECONNECT")
        second = welcome()
        second.say(twitch_says("otter", "Otter", "!Leave"), "PING :x")
        second.hear("PONG")
        assert names(guests) == ["カワウソ", "vole"]
        sent = {line.split()[0] for line in first.heard + second.heard}
        assert sent == {"CAP", "NICK", "USER", "JOIN", "PONG"}


@pytest.mark.skipif(not NGIRCD, reason="ngircd is not installed")
def test_a_real_server_that_restarts(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        address = free.getsockname()
    (settings := tmp_path / "ngircd.conf").write_text(NGIRCD_SETTINGS.format(port=address[1]))
    guests, told = GuestList(), []

    def connect():
        with suppress(ConnectionRefusedError):
            return socket.create_connection(address)

    def visit(nick, *lines):
        with subprocess.Popen([NGIRCD, "-n", "-f", settings], stdout=subprocess.DEVNULL) as server:
            try:
                with closing(Line(eventually(connect))) as guest:
                    guest.say(f"NICK {nick}", "USER guest 0 * :Guest")
                    guest.hear("001")
                    eventually(lambda: reader.is_listening)
                    guest.say("JOIN #race", *lines)
                    eventually(lambda: nick in names(guests))
            finally:
                server.kill()
        eventually(lambda: not reader.is_listening)

    with closing(Chat(Channel(*address, False, "#race"), guests, told.append)) as reader:
        visit("Otter", "PRIVMSG #race :!join")
        visit("Vole", "NICK Mole", "PRIVMSG #race :!play", "NICK Vole", "PRIVMSG #race :!join",
              "PRIVMSG #race :!leave", "PRIVMSG #race :!join")  # fmt: skip
    assert names(guests) == ["Otter", "Vole"]
    assert "Reading the chat in #race." in told
    assert any("keeps trying" in each for each in told)
