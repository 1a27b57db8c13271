"""The race that the menu is about to start. All but the seed is remembered."""

import warnings
from functools import lru_cache
from typing import NamedTuple

from whirly.errors import WhirlyError
from whirly.files.names import parse_names
from whirly.racing.field import MAX_MARBLES, Field, make_field
from whirly.racing.launcher import check_field
from whirly.seeds import settle_seed
from whirly.view import settings
from whirly.view.kit import Screen, ease
from whirly.view.tracks.cards import TrackCard


class NameList(NamedTuple):
    """`note` is why there are no names, or else a doubt about them."""

    names: tuple[str, ...]
    note: str = ""


class RacePlan:
    def __init__(self, card: TrackCard) -> None:
        self.card = card
        self.count = int(ease.clamp(settings.recall("marbles", 12), 1, MAX_MARBLES))
        self.thunderball = settings.recall("thunderball", False)
        self.names = settings.recall("names", "")
        self.seed = ""

    @property
    def named(self) -> bool:
        return bool(self.names.strip())

    def field(self) -> Field:
        if not self.named:
            return make_field(self.count, thunderball=self.thunderball)
        names, note = name_list(self.names)
        if not names:
            raise WhirlyError(note)
        return make_field(names, thunderball=self.thunderball)

    def remember(self) -> None:
        settings.remember("track", self.card.source)
        settings.remember("marbles", self.count)
        settings.remember("thunderball", self.thunderball)
        settings.remember("names", self.names)

    def race_screen(self) -> Screen:
        from whirly.view.race.screen import RaceScreen

        field, seed = self.field(), self.seed.strip()
        if seed and not seed.isdecimal():
            raise WhirlyError(f"The seed must be a whole number, or left empty, not {seed!r}")
        check_field(self.card.track, field)
        self.remember()
        number = settle_seed(int(seed) if seed else None)
        return RaceScreen(self.card.track, field, number, wait_for_key=self.named)


@lru_cache(maxsize=1)
def name_list(text: str) -> NameList:
    with warnings.catch_warnings(record=True) as doubts:
        warnings.simplefilter("always")
        try:
            names = parse_names(text)
        except WhirlyError as error:
            return NameList((), str(error))
    return NameList(tuple(names), str(doubts[0].message) if doubts else "")
