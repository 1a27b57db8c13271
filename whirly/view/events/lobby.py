"""Starting a draw or a season: at once, or by way of its fingerprint and the audience's phrase."""

from collections.abc import Callable, Sequence
from functools import partial

import pygame

from whirly.events import trust, wording
from whirly.events.draw import Draw, DrawPlan
from whirly.events.season import Season
from whirly.history.opening import Opened
from whirly.view.events.parts import Plan, draw_pills, event_looks, event_title
from whirly.view.events.screen import EventScreen
from whirly.view.kit import Box, Screen, TextEntry, Ui, page, theme
from whirly.view.kit.listing import cells, draw_name, section
from whirly.view.kit.search import NameSearch, in_order

_FINGERPRINT = theme.Style("bold", 28)
_SHOW_IT = "It stands for this list, {tracks} and these rules. Change any, and it changes."
_ASK = (
    "The phrase and the fingerprint together decide the result, so nobody can rehearse it. "
    "Leave it empty to trust to chance."
)
_WHY_PROVE = "To prove it fair, show a fingerprint, then take a phrase from the audience."

LeaveOut = Callable[[Sequence[str]], None]


def opening_screen(plan: Plan, *, proving: bool, leave_out: LeaveOut | None = None) -> Screen:
    """For a host who has just seen the names: the event itself, unless they want proof."""
    if proving:
        return Lobby(plan, leave_out=leave_out, proving=True)
    return _event_screen(plan, None, None, streaming=False, leave_out=leave_out)


class Lobby(Screen):
    """Who is in, and Start. The steps of the proof show for a host who wants them.

    `seed` is one that the host chose, which leaves no room for a phrase. `leave_out` is told the
    winners' names when the host draws again without them.
    """

    keys = (("Enter", "Start"),)
    resting = True

    def __init__(
        self,
        plan: Plan,
        *,
        phrase: str = "",
        seed: int | None = None,
        streaming: bool = False,
        leave_out: LeaveOut | None = None,
        after: Screen | None = None,
        proving: bool = False,
    ) -> None:
        self.plan, self.caption = plan, event_title(plan)
        self._proving = proving or bool(phrase)
        self._seed, self._streaming = seed, streaming
        self._leave_out, self._after = leave_out, after
        self._phrase = TextEntry(
            phrase, placeholder="A word, a number, a line from the chat", limit=trust.LONGEST_PHRASE
        )
        self._looks = event_looks(plan)
        if isinstance(plan, DrawPlan):
            counts = {holder.marble.team: holder.tickets for holder in plan.holders}
            self._shape = wording.shape_words(plan)
        else:
            counts, self._shape = plan.field.teams, ""
        self._counts, self._names = counts, tuple(in_order(counts))
        self.search = NameSearch(self._names)

    def opened(self) -> None:
        self._await_phrase()

    def draw(self, ui: Ui) -> None:
        space = page(ui, self, self.caption)
        left, right = space.cut_left(space.w * (0.34 if self._proving else 0.62), 14)
        self._draw_entered(ui, section(ui, left, "Who is in"))
        ui.panel(right)
        box = right.inset(24, 18)
        start, box = box.cut_bottom(54, 12)
        switch, box = box.cut_bottom(30, 6)
        terms, box = box.cut_top((2 if self._proving else 5) * theme.STRONG.line, 4)
        rules = wording.rule_words(self.plan).capitalize()
        chosen = [trust.CHOSEN_SEED] * (self._seed is not None)
        words = f"{rules}, on {wording.track_words(self.plan)}. {self._shape}"
        ui.paragraph(words, terms, theme.STRONG)
        marks, box = box.cut_top(24, 8)
        draw_pills(ui, marks, [*chosen, *self.plan.track_marks])
        if ui.toggle(switch._replace(w=140), "With proof", self._proving) != self._proving:
            self._proving = not self._proving
            self._await_phrase()
        if self._proving:
            self._draw_proof(ui, box)
        else:
            why = box.cut_bottom(2 * theme.SMALL.line)[0]
            ui.paragraph(_WHY_PROVE, why, theme.SMALL, theme.INK_SOFT)
        is_pressed = ui.button(start, "Start", "primary", icon="flag", key=pygame.K_RETURN)
        if is_pressed or self._phrase.submitted:
            self._start()

    def _await_phrase(self) -> None:
        """Or a phrase typed without a click would be lost, and Enter would draw by chance."""
        if self._proving and self._seed is None:
            self.controls.focus = ("Phrase", 0)

    def _draw_proof(self, ui: Ui, box: Box) -> None:
        upper, lower = box.rows(2, 12)
        self._draw_fingerprint(ui, _step(ui, upper, 1, "Show everyone the fingerprint"))
        if self._seed is None:
            self._draw_phrase(ui, _step(ui, lower, 2, "Then ask them for a phrase"))
        else:
            why = f"The host chose the seed {self._seed}, and so may know the result."
            ui.paragraph(why, _step(ui, lower, 2, "There is no phrase"), theme.BODY)

    def _draw_entered(self, ui: Ui, box: Box) -> None:
        summary, box = box.cut_top(20, 6)
        ui.text(wording.entry_words(self.plan), summary, theme.BODY, theme.INK_SOFT)
        if len(self._names) * 28 > box.h:
            search, box = box.cut_top(32, 6)
            self.search.draw(ui, search)
        names = self._names if self.search.found is None else self.search.found
        for number, row in cells(ui, box, "Names", len(names), 28, 1 if self._proving else 2):
            name, near = names[number], names[max(number - 8, 0) : number + 8]
            count = f"×{self._counts[name]:,}" * (self._counts[name] > 1)
            label = row.cut_right(ui.measure(count, theme.BODY), 8)[1] if count else row
            used = draw_name(ui, label, name, self._looks[name], among=near)
            ui.text(count, row.cut_left(used.right - row.x, 6)[1], theme.BODY, theme.INK_SOFT)

    def _draw_fingerprint(self, ui: Ui, box: Box) -> None:
        row, note = box.cut_top(54, 6)
        copy, plate = row.cut_right(44, 8)
        ui.rect(plate, theme.INK, 10)
        style = _FINGERPRINT
        while ui.measure(self.plan.fingerprint, style) > plate.w - 16 and style.size > 12:
            style = style._replace(size=style.size - 2)
        ui.text(self.plan.fingerprint, plate, style, theme.GOLD, "centre")
        if ui.button(copy.place(44, 44), "Copy the fingerprint", icon="copy"):
            self.app.copy(self.plan.fingerprint, "Fingerprint")
        tracks = "this track" if isinstance(self.plan, DrawPlan) else "these tracks"
        ui.paragraph(_SHOW_IT.format(tracks=tracks), note, theme.SMALL, theme.INK_SOFT)

    def _draw_phrase(self, ui: Ui, box: Box) -> None:
        row, note = box.cut_top(44, 6)
        ui.entry(row, "Phrase", self._phrase)
        ui.paragraph(_ASK, note, theme.SMALL, theme.INK_SOFT)

    def _start(self) -> None:
        phrase = self._phrase.text.strip() if self._proving else ""
        screen = _event_screen(
            self.plan,
            phrase or None,
            self._seed,
            streaming=self._streaming,
            leave_out=self._leave_out,
        )
        self.app.replace(self._after or self, screen)


def _event_screen(
    plan: Plan, phrase: str | None, seed: int | None, *, streaming: bool, leave_out: LeaveOut | None
) -> EventScreen:
    seeding = trust.settle_seeding(plan.fingerprint, phrase=phrase, seed=seed)
    event = Draw(plan, seeding) if isinstance(plan, DrawPlan) else Season(plan, seeding)
    again = partial(_draw_again, streaming=streaming, leave_out=leave_out)
    return EventScreen(event, again=again, streaming=streaming)


def _draw_again(
    result: Screen, draw: Draw, *, streaming: bool, leave_out: LeaveOut | None = None
) -> None:
    """A draw that had a phrase asks for a new one. Going back from that returns to the result."""
    plan = draw.plan.without(draw.winners)
    if leave_out:
        leave_out(draw.winners)
    if draw.seeding.phrase is not None:
        lobby = Lobby(plan, streaming=streaming, leave_out=leave_out, after=result, proving=True)
        result.app.push(lobby)
    else:
        again = _event_screen(plan, None, None, streaming=streaming, leave_out=leave_out)
        result.app.replace(result, again)


def _step(ui: Ui, box: Box, number: int, title: str) -> Box:
    heading, rest = box.cut_top(28, 8)
    disc, label = heading.cut_left(26, 8)
    ui.circle(disc.centre, 13, theme.TEAL)
    ui.text(str(number), disc, theme.LABEL, theme.WHITE, "centre")
    ui.text(title, label, theme.HEADING)
    return rest


def kept_screen(
    opened: Opened, *, from_start: bool = False, streaming: bool = False
) -> EventScreen:
    """A record's outcome, or a saved season where it was left."""
    assert isinstance(opened.subject, Draw | Season)
    screen = EventScreen(
        opened.subject,
        again=partial(_draw_again, streaming=streaming),
        record=opened.record,
        path=opened.path,
        streaming=streaming,
    )
    if from_start and screen.has_ended:
        screen.rewind()
    return screen
