"""Setting up a race in full: names or a count, the track, the Thunderball and the seed."""

from whirly.view.kit import Box, Screen, TextEntry, Ui
from whirly.view.menu.form import CountControl, aside, draw_offer, labelled
from whirly.view.menu.list_setup import ListSetup
from whirly.view.menu.plan import RacePlan
from whirly.view.tracks.cards import TrackCard
from whirly.view.tracks.picker import TrackPicker


class RaceSetup(ListSetup):
    caption = "Your own field"
    heading = "The race"
    onward = "Race", "flag"

    def __init__(self, plan: RacePlan) -> None:
        self.plan = plan
        super().__init__(plan.roster, "enters three marbles")
        self._seed = TextEntry(plan.seed, placeholder="Random", limit=40)
        self._count = CountControl()

    def opened(self) -> None:
        if not self.plan.named:
            self.controls.focus = ("Names", 0)

    @property
    def unnamed(self) -> int:
        return self.plan.count

    def draw_options(self, ui: Ui, box: Box) -> None:
        plan = self.plan
        row, box = labelled(ui, box, "Track")
        if ui.button(row, plan.card.title, icon="down"):
            self.app.push(TrackPicker(self._choose))
        if better := plan.better_card:
            offer, box = box.cut_top(22, 6)
            if draw_offer(ui, offer.moved(0, -6), better):
                self._choose(better)
        row, box = labelled(ui, box, "Marbles")
        plan.count = self._count.draw(ui, row, plan.count, named=plan.named)
        row, box = box.cut_top(30, 7)
        plan.thunderball = ui.toggle(row, "Thunderball", plan.thunderball)
        box = aside(ui, box, "It plugs the finish, and stops every marble behind it.")
        row, box = labelled(ui, box, "Seed")
        ui.entry(row, "Seed", self._seed, invalid=not (plan.seed.strip() or "0").isdecimal())
        plan.seed = self._seed.text
        aside(ui, box, "The same seed gives the same race, so the picture says that it was chosen.")

    def remember(self) -> None:
        self.plan.remember()

    def next_screen(self) -> Screen:
        return self.plan.race_screen()

    def _choose(self, card: TrackCard) -> None:
        self.plan.card = card
