"""The tracks on offer, each as a card with its picture."""

from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path

import pygame

from whirly.errors import WhirlyError
from whirly.events.draw import DRAW_TRACK
from whirly.track.catalog import list_tracks
from whirly.track.load import load_track
from whirly.track.model import Track
from whirly.view.kit import Box, Dialog, Ui, theme
from whirly.view.race.picture.miniature import course_picture

CARD_HEIGHT = 138
CARD_WIDTH = 100


class TrackCard:
    """The file is read, and the picture painted, only when first wanted."""

    def __init__(self, path: Path, *, shipped: bool = False) -> None:
        self.path = path
        self.shipped = shipped
        self.picture: pygame.Surface | None = None

    @property
    def source(self) -> str:
        return str(self.path)

    @property
    def track(self) -> Track:
        if isinstance(self._loaded, WhirlyError):
            raise WhirlyError(str(self._loaded))
        return self._loaded

    @property
    def broken(self) -> bool:
        return isinstance(self._loaded, WhirlyError)

    @property
    def title(self) -> str:
        """A user's copy keeps the title of the original, so it goes by its file's name."""
        return self.track.name if self.shipped and not self.broken else self.path.stem

    def explain_fault(self, edit: Callable[[], None] | None = None) -> Dialog:
        answers = {"OK": None, "Open in the editor": edit} if edit else None
        return Dialog(f"{self.path.name} has a fault", str(self._loaded), answers)

    @cached_property
    def _loaded(self) -> Track | WhirlyError:
        try:
            return load_track(self.path)
        except WhirlyError as error:
            return error


def track_cards() -> list[TrackCard]:
    return [TrackCard(entry.path, shipped=entry.shipped) for entry in list_tracks()]


def crowd_card() -> TrackCard | None:
    """The shipped track that is fair for any field, and on which draws are held."""
    return next((c for c in track_cards() if c.shipped and c.path.stem == DRAW_TRACK), None)


def draw_cards(
    ui: Ui, box: Box, cards: Sequence[TrackCard], chosen: TrackCard | None = None
) -> TrackCard | None:
    """A scrolling grid. Returns the card that was clicked."""
    across = max(int(box.w / CARD_WIDTH), 1)
    clicked, may_paint = None, True
    for number, row in ui.rows(box, "Tracks", -(-len(cards) // across), CARD_HEIGHT):
        for card, cell in zip(cards[number * across :], row.columns(across), strict=False):
            # One new picture a frame keeps the window quick to open and to resize.
            if may_paint and _paint(card, ui.px(_disc(cell).w)):
                may_paint = False
            if _draw_card(ui, cell, card, chosen=card is chosen):
                clicked = card
    return clicked


def _disc(cell: Box) -> Box:
    return cell.inset(0, 12).place(88, 88, "top")


def _paint(card: TrackCard, size: int) -> bool:
    """Returns whether there was work to do."""
    if card.broken or (card.picture and card.picture.get_width() == size):
        return False
    card.picture = pygame.transform.smoothscale(
        course_picture(card.track, (2 * size,) * 2), (size, size)
    )
    return True


def _draw_card(ui: Ui, cell: Box, card: TrackCard, *, chosen: bool) -> bool:
    face, disc = cell.inset(4), _disc(cell)
    touch = ui.touch(face, card.title)
    if chosen or touch.hovered:
        ui.rect(face, theme.lighten(theme.TEAL, 0.8) if chosen else theme.PAPER_SHADE, 12)
    if chosen:
        ui.rect(face, theme.TEAL, 12, width=3)
    disc = disc.moved(0, -3 * ui.glide(touch.identity, float(touch.hovered)))
    if card.picture:
        ui.image(pygame.transform.scale(card.picture, ui.pixels(disc).size), disc.centre)
    else:
        ui.circle(disc.centre, disc.w / 2, theme.EDGE)
    if card.broken:
        ui.icon("alert", disc.moved(0, -10).centre, 34, theme.BAD)
        ui.text("Broken", disc.moved(0, 20), theme.TAG, theme.BAD, "centre")
    label = face.cut_bottom(32)[0].inset(4, 0)
    shown = ui.text(card.title, label, theme.LABEL, theme.INK, "centre")
    if touch.hovered and shown.w < ui.measure(card.title, theme.LABEL):
        ui.tip = (card.title, face)
    ui.focus_ring(touch, face.inset(1), 11)
    return touch.clicked
