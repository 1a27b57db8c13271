"""The race that the menu is about to start. All but the seed is remembered."""

from whirly.errors import WhirlyError
from whirly.racing.field import MAX_MARBLES, Field, make_field
from whirly.racing.launcher import check_field
from whirly.seeds import settle_seed
from whirly.store import settings
from whirly.view.kit import Screen, ease
from whirly.view.menu.cast_picker import chosen_cast, field_of
from whirly.view.menu.roster import Roster
from whirly.view.tracks.cards import TrackCard, crowd_card

# Beyond this a cup still holds marbles when the first are well away, and they cannot catch up.
_LARGE_FIELD = 24


class RacePlan:
    def __init__(self, card: TrackCard) -> None:
        self.card = card
        self.count = int(ease.clamp(settings.recall("marbles", 12), 1, MAX_MARBLES))
        self.thunderball = settings.recall("thunderball", False)
        self.roster = Roster()
        self.seed = ""
        self._crowd_card = crowd_card()

    @property
    def named(self) -> bool:
        return not self.roster.is_empty

    @property
    def marbles(self) -> int:
        return self.roster.present.tickets if self.named else self.count

    @property
    def better_card(self) -> TrackCard | None:
        """The track to offer when the field is too large for the chosen one to be fair."""
        crowd = self._crowd_card
        return (
            crowd
            if crowd and self.marbles > _LARGE_FIELD and crowd.path != self.card.path
            else None
        )

    def field(self) -> Field:
        if self.named:
            return make_field(self.roster.entries(), thunderball=self.thunderball)
        return field_of(chosen_cast(self.count), self.count, thunderball=self.thunderball)

    def remember(self) -> None:
        settings.remember("track", self.card.source)
        settings.remember("marbles", self.count)
        settings.remember("thunderball", self.thunderball)
        self.roster.remember()

    def race_screen(self) -> Screen:
        from whirly.events.trust import race_marks
        from whirly.view.race.screen import RaceScreen
        from whirly.view.race.story.labelling import Labelling

        track, field, seed = self.card.track, self.field(), self.seed.strip()
        if seed and not seed.isdecimal():
            raise WhirlyError(f"The seed must be a whole number, or left empty, not {seed!r}")
        check_field(track, field)
        self.remember()
        number = settle_seed(int(seed) if seed else None)
        labelling = Labelling(marks=race_marks(track, field, chosen=bool(seed)))
        return RaceScreen(track, field, number, wait_for_key=self.named, labelling=labelling)
