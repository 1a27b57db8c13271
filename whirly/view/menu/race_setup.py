"""Setting up a race in full: names or a count, the track, the Thunderball and the seed."""

from functools import lru_cache
from pathlib import Path

import pygame

from whirly.files.names import read_name_text
from whirly.racing.field import MAX_MARBLES, make_field
from whirly.view.kit import Box, Look, Screen, TextEntry, Ui, clipboard, page, team_looks, theme
from whirly.view.kit.controls import COMMAND, ENTER_KEYS
from whirly.view.menu.plan import RacePlan, name_list
from whirly.view.tracks.cards import TrackCard
from whirly.view.tracks.picker import TrackPicker

_PLACEHOLDER = "Ann\nBoris\nChen*3\n\nOne name a line. Chen*3 enters three marbles."
_ADVICE = "Type, paste, or drop a file here. Names are shuffled, so their order gives no edge."
_MOST_CHARACTERS = 200_000


class RaceSetup(Screen):
    caption = "Your own field"
    keys = (("Ctrl+Enter", "Race"), ("Ctrl+V", "Paste names"))
    resting = True

    def __init__(self, plan: RacePlan) -> None:
        self.plan = plan
        self.names = TextEntry(
            plan.names, placeholder=_PLACEHOLDER, multiline=True, limit=_MOST_CHARACTERS
        )
        self._seed = TextEntry(plan.seed, placeholder="Random", limit=40)
        self._count = TextEntry(str(plan.count), limit=3)

    def opened(self) -> None:
        if not self.plan.named:
            self.controls.focus = ("Names", 0)

    def closed(self) -> None:
        self.plan.remember()

    def draw(self, ui: Ui) -> None:
        left, middle, right = page(ui, self, self.caption).columns(3, 14)
        self._draw_names(ui, _section(ui, left, "Names"))
        self._draw_field(ui, middle)
        self._draw_options(ui, _section(ui, right, "The race"))
        if self.controls.escaped:  # what was typed is remembered, so one press is enough
            self.back()

    def handle(self, event: pygame.event.Event) -> None:
        if event.type == pygame.DROPFILE:
            self.load(Path(event.file))
        elif event.type == pygame.KEYDOWN and event.mod & COMMAND:
            if event.key == pygame.K_v:
                self._paste()
            elif event.key in ENTER_KEYS:
                self.app.push(self.plan.race_screen())

    def load(self, path: Path) -> None:
        self._put(read_name_text(path))

    def _paste(self) -> None:
        if pasted := clipboard.paste().strip("\r\n"):
            self._put("\n".join(filter(None, (self.names.text.rstrip(), pasted))))
        else:
            self.app.toast("There is no text on the clipboard")

    def _put(self, text: str) -> None:
        """Through the entry's own editing, so that Ctrl+Z brings the old list back."""
        self.names.select_all()
        self.names.insert(text)
        self.plan.names = self.names.text

    def _draw_names(self, ui: Ui, box: Box) -> None:
        buttons, box = box.cut_bottom(theme.CONTROL_HEIGHT, 8)
        note_box, box = box.cut_bottom(3 * theme.SMALL.line, 6)
        names, note = name_list(self.plan.names) if self.plan.named else ((), "")
        ui.entry(box, "Names", self.names, invalid=self.plan.named and not names)
        self.plan.names = self.names.text
        colour = theme.INK_SOFT if not note else theme.WARNING if names else theme.BAD
        ui.paragraph(note or _ADVICE, note_box, theme.SMALL, colour)
        paste, clear = buttons.columns(2, theme.GAP)
        if ui.button(paste, "Paste", icon="copy"):
            self._paste()
        if ui.button(clear, "Clear", icon="trash", enabled=bool(self.names.text)):
            self._put("")

    def _draw_field(self, ui: Ui, panel: Box) -> None:
        plan = self.plan
        marbles = _marbles(name_list(plan.names).names if plan.named else plan.count)
        box = _section(ui, panel, "1 marble" if len(marbles) == 1 else f"{len(marbles)} marbles")
        across = 1 if len(marbles) <= box.h / 30 else 2
        for number, row in ui.rows(box, "Marbles", -(-len(marbles) // across), 30):
            in_row = marbles[number * across :]
            for (name, look), cell in zip(in_row, row.columns(across, 6), strict=False):
                icon, label = cell.cut_left(24, 7)
                ui.badge(look, icon.centre, 12)
                ui.text(name, label, theme.STRONG)

    def _draw_options(self, ui: Ui, box: Box) -> None:
        plan = self.plan
        start, box = box.cut_bottom(54, theme.GAP)
        row, box = _labelled(ui, box, "Track")
        if ui.button(row, plan.card.title, icon="down"):
            self.app.push(TrackPicker(self._choose))
        row, box = _labelled(ui, box, "Marbles")
        self._draw_count(ui, row)
        row, box = box.cut_top(30)
        plan.thunderball = ui.toggle(row, "Thunderball", plan.thunderball)
        row, box = box.cut_top(2 * theme.SMALL.line, 14)
        about = "Wider than the hole. It plugs the finish and stops every marble behind it."
        ui.paragraph(about, row, theme.SMALL, theme.INK_SOFT)
        row, box = _labelled(ui, box, "Seed")
        ui.entry(row, "Seed", self._seed, invalid=not (plan.seed.strip() or "0").isdecimal())
        plan.seed = self._seed.text
        about = "The same seed gives the same race."
        ui.paragraph(about, box.moved(0, -8), theme.SMALL, theme.INK_SOFT)
        if ui.button(start, "Race", "primary", icon="flag", key=pygame.K_RETURN):
            self.app.push(plan.race_screen())

    def _draw_count(self, ui: Ui, row: Box) -> None:
        plan = self.plan
        if plan.named:
            ui.rect(row, theme.PAPER_SHADE, 10)
            ui.text("One for each name", row, theme.BODY, theme.INK_SOFT, "centre")
            return
        box, rail = row.cut_left(56, 6)
        typed = int(self._count.text) if self._count.text.isdecimal() else 0
        if 1 <= typed <= MAX_MARBLES and self._count.focused:
            plan.count = typed
        elif not self._count.focused:
            self._count.text = str(plan.count)
        ui.entry(box, "Marbles", self._count, invalid=self._count.focused and typed != plan.count)
        # Small fields are the usual ones, so they get most of the rail.
        root = ui.slider(rail, "More or fewer", plan.count ** (1 / 3), 1, MAX_MARBLES ** (1 / 3))
        plan.count = round(root**3)

    def _choose(self, card: TrackCard) -> None:
        self.plan.card = card


def _section(ui: Ui, panel: Box, title: str) -> Box:
    ui.panel(panel)
    heading, rest = panel.inset(16, 14).cut_top(28, 8)
    ui.text(title, heading, theme.HEADING)
    return rest


def _labelled(ui: Ui, box: Box, label: str) -> tuple[Box, Box]:
    heading, box = box.cut_top(20, 3)
    ui.text(label, heading, theme.STRONG)
    return box.cut_top(theme.CONTROL_HEIGHT, 14)


@lru_cache(maxsize=1)
def _marbles(names_or_count: tuple[str, ...] | int) -> list[tuple[str, Look]]:
    if not names_or_count:
        return []
    field = make_field(names_or_count)
    looks = team_looks(field.teams)
    return [(entrant.name, looks[entrant.team]) for entrant in field.entrants]
