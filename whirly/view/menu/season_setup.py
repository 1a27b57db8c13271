"""Setting up a season: who races, on which tracks, and for what."""

from whirly.events.season import DEFAULT_POINTS, MOST_TRACKS, parse_points, plan_season
from whirly.racing.field import make_field
from whirly.store import settings
from whirly.view.events.lobby import opening_screen
from whirly.view.kit import Box, Screen, TextEntry, Ui, theme
from whirly.view.kit.listing import cells
from whirly.view.menu.cast_picker import chosen_cast, field_of
from whirly.view.menu.form import CountControl, labelled
from whirly.view.menu.list_setup import ListSetup
from whirly.view.menu.roster import Roster
from whirly.view.tracks.cards import TrackCard, track_cards
from whirly.view.tracks.picker import TrackPicker

_USUAL_RACES = 4


class SeasonSetup(ListSetup):
    caption = "Run a season"
    heading = "The season"
    onward, offers_proof = ("Start", "flag"), True

    def __init__(self) -> None:
        super().__init__(Roster("season_names"), "enters three marbles that score together")
        known = {card.source: card for card in track_cards()}
        sources = settings.recall("season_tracks", "").split("\n")[:MOST_TRACKS]
        self.cards = [known[source] for source in sources if source in known]
        self.cards = self.cards or [*known.values()][:_USUAL_RACES]
        self.knockout = settings.recall("season_knockout", False)
        self.count, self._count = 12, CountControl()
        usual = ", ".join(map(str, DEFAULT_POINTS))
        self._points = TextEntry(settings.recall("season_points", usual), limit=4000)

    @property
    def unnamed(self) -> int:
        return self.count

    def draw_options(self, ui: Ui, box: Box) -> None:
        row, box = box.cut_top(theme.CONTROL_HEIGHT, 10)
        self.knockout = ui.choice(row, (False, True), self.knockout, ("Points", "Knock-out"))
        if self.roster.is_empty:
            row, box = labelled(ui, box, "Marbles")
            self.count = self._count.draw(ui, row, self.count, named=False)
        if not self.knockout:
            row, box = labelled(ui, box, "Points for each place")
            ui.entry(row, "Points for each place", self._points)
        heading, box = box.cut_top(26, 4)
        ui.text(f"Tracks, one a {'round' if self.knockout else 'race'}", heading, theme.STRONG)
        room = len(self.cards) < MOST_TRACKS
        if ui.button(heading.place(76, 26, "right"), "Add", "quiet", icon="plus", enabled=room):
            self.app.push(TrackPicker(self.cards.append))
        self._draw_tracks(ui, box)

    def _draw_tracks(self, ui: Ui, box: Box) -> None:
        cards: list[TrackCard] = [*self.cards]
        for number, cell in cells(ui, box, "Tracks", len(cards), 30):
            remove, label = cell.inset(0, 2).cut_right(28, 6)
            ui.text(f"{number + 1}.  {cards[number].title}", label)
            if ui.button(remove, "Remove", "quiet", icon="close", enabled=len(cards) > 1):
                del self.cards[number]

    def remember(self) -> None:
        self.roster.remember()
        settings.remember("season_tracks", "\n".join(card.source for card in self.cards))
        settings.remember("season_knockout", self.knockout)
        settings.remember("season_points", self._points.text)

    def next_screen(self) -> Screen:
        if self.roster.is_empty:
            field = field_of(chosen_cast(self.count), self.count)
        else:
            field = make_field(self.roster.entries())
        points = DEFAULT_POINTS if self.knockout else parse_points(self._points.text)
        tracks = [card.track for card in self.cards]
        plan = plan_season(tracks, field, points=points, knockout=self.knockout)
        return opening_screen(plan, proving=self.proving)
