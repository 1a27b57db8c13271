"""The card that tells an audience how to join, with the host's buttons for each way in."""

from functools import lru_cache

import pygame
import segno

from whirly.audience.chat import parse_channel
from whirly.audience.doors import Doors
from whirly.store import settings
from whirly.view.kit import Box, Dialog, Screen, TextEntry, Ui, theme
from whirly.view.kit.choosers import FileChooser
from whirly.view.kit.listing import section

WIDTH = 250
_CHAT_HELP = (
    "Type twitch:CHANNEL, or irc://HOST:PORT/CHANNEL. Whoever writes !join or !play there is "
    "entered. Whirly only reads: it needs no account, and never posts."
)


def draw_join_card(
    ui: Ui, panel: Box, screen: Screen, doors: Doors, *, controls: bool, only_phones: bool = False
) -> None:
    is_open = doors.guests.is_open
    box = section(ui, panel, "Join in" if is_open else "Entries are closed")
    if controls:
        buttons, box = box.cut_bottom(34, 8)
        _draw_buttons(ui, buttons.columns(1 if only_phones else 3, 6), screen, doors)
    if doors.file and controls:
        line, box = box.cut_bottom(theme.SMALL.line, 4)
        ui.text(f"Following {doors.file.path.name}", line, theme.SMALL, theme.INK_SOFT, "centre")
    if chat := doors.chat:
        slip, box = box.cut_bottom(50 if doors.phones else box.h, 8)
        ui.rect(slip, theme.PAPER_SHADE, 10)
        upper, lower = slip.place(slip.w - 12, 42).cut_top(24)
        ui.text("Type !join", upper, theme.HEADING, theme.TEAL, "centre")
        where = f"in {chat.channel.name}" if chat.is_listening else "Connecting to the chat…"
        ui.text(where, lower, theme.SMALL, theme.INK_SOFT, "centre")
    if doors.phones:
        _draw_address(ui, box, doors.phones.url)
    elif controls and not chat:
        advice = "Press Phones to show a code that guests on this Wi-Fi can scan."
        ui.paragraph(advice, box, theme.BODY, theme.INK_SOFT, "centre")


def _draw_buttons(ui: Ui, places: list[Box], screen: Screen, doors: Doors) -> None:
    if ui.button(places[0], "Phones", "chosen" if doors.phones else "plain"):
        doors.close_phones() if doors.phones else doors.open_phones()
    if len(places) == 1:
        return
    if ui.button(places[1], "Chat", "chosen" if doors.chat else "plain"):
        doors.open_chat(None) if doors.chat else _ask_for_chat(screen, doors)
    if ui.button(places[2], "File", "chosen" if doors.file else "plain"):
        chooser = FileChooser("Follow a file of names", (".txt", ".log"), doors.follow_file)
        doors.follow_file(None) if doors.file else screen.app.push(chooser)


def _ask_for_chat(screen: Screen, doors: Doors) -> None:
    entry = TextEntry(settings.recall("chat", ""), placeholder="twitch:CHANNEL", limit=300)

    def connect() -> None:
        doors.open_chat(parse_channel(entry.text))
        settings.remember("chat", entry.text)

    answers = {"Read it": connect, "Cancel": None}
    screen.app.push(Dialog("Which chat?", _CHAT_HELP, answers, entry=entry))


def _draw_address(ui: Ui, box: Box, url: str) -> None:
    side = min(box.w, box.h - 42)
    square, words = box.place(box.w, side + 42).cut_top(side, 4)
    ui.rect(square.place(side, side), theme.WHITE, 10)
    ui.image(_qr_code(url, ui.px(side - 6)), square.centre)
    host, code = url.removeprefix("http://").split("/", 1)
    for text, row in zip((f"{host}/", code.rstrip("/")), words.rows(2), strict=True):
        ui.text(text, row, theme.STRONG, theme.INK, "centre")


@lru_cache(maxsize=2)
def _qr_code(url: str, most_pixels: int) -> pygame.Surface:
    """Every square is a whole number of pixels, which a camera reads best."""
    rows = list(segno.make_qr(url, error="l").matrix_iter(border=2))
    shades = bytes(0 if dark else 255 for row in rows for dark in row for _ in "rgb")
    small = pygame.image.frombytes(shades, (len(rows), len(rows)), "RGB")
    return pygame.transform.scale_by(small, max(most_pixels // len(rows), 1))
