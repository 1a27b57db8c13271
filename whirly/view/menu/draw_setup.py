"""Setting up a draw: the list, the track, and how many win."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from functools import partial
from pathlib import Path

from whirly.events.absentees import Winner, in_doubt
from whirly.events.draw import MOST_WINNERS, plan_draw
from whirly.formats.names.entries import Entry
from whirly.formats.names.identity import name_key
from whirly.formats.names.read import MOST_TICKETS
from whirly.history.entrants import earlier_winners
from whirly.history.listing import summaries
from whirly.store import settings
from whirly.view.background import in_process
from whirly.view.events.lobby import opening_screen
from whirly.view.kit import Box, Dialog, Look, Screen, Ui, entrant_looks, theme
from whirly.view.kit.choosers import OptionChooser
from whirly.view.kit.job_card import JobCard
from whirly.view.menu.form import aside, labelled
from whirly.view.menu.history import History
from whirly.view.menu.list_setup import ListSetup
from whirly.view.menu.roster import Roster
from whirly.view.tracks.cards import TrackCard, crowd_card, track_cards
from whirly.view.tracks.picker import TrackPicker
from whirly.words import plural


class DrawSetup(ListSetup):
    caption = "Draw winners"
    heading = "The draw"
    onward, offers_proof = ("Start", "flag"), True

    def __init__(self) -> None:
        super().__init__(Roster("draw_names", MOST_TICKETS), "holds three tickets")
        self.card = crowd_card() or track_cards()[0]
        self.winners = min(max(settings.recall("draw_winners", 1), 1), MOST_WINNERS)
        self.is_open = False
        self.last_wins = settings.recall("draw_last_wins", False)

    def looks_of(self, entries: Sequence[Entry]) -> list[Look]:
        """A draw sorts its names, ignores teams, and goes by each name's first row."""
        first_rows = {entry.name: entry for entry in reversed(entries)}
        names = sorted(first_rows)
        marbles = [replace(first_rows[name], team=None) for name in names]
        looks = dict(zip(names, entrant_looks(marbles), strict=True))
        return [looks[entry.name] for entry in entries]

    def draw_options(self, ui: Ui, box: Box) -> None:
        past, box = box.cut_bottom(34, theme.GAP)
        earlier, box = box.cut_bottom(34, 6)
        row, box = box.cut_top(26, 4)
        self.is_open = ui.toggle(row, "The audience joins", self.is_open)
        row, box = labelled(ui, box, "Winners (nobody wins twice)")
        self.winners = ui.stepper(row, "Winners", self.winners, 1, MOST_WINNERS)
        row, box = labelled(ui, box, "Who wins")
        self.last_wins = ui.choice(
            row, (False, True), self.last_wins, ("First to finish", "Last to finish")
        )
        row, box = labelled(ui, box, "Track")
        if ui.button(row, self.card.title, icon="down"):
            self.app.push(TrackPicker(self._choose))
        aside(ui, box, "Every ticket has the same chance on any track.")
        if ui.button(earlier, "Leave out earlier winners", "quiet", enabled=self._has_names):
            self._offer_past_draws()
        if ui.button(past, "Past draws", "quiet", icon="clock"):
            self.app.push(History("draws"))

    @property
    def _has_names(self) -> bool:
        return self.roster.reading.names is not None

    def _offer_past_draws(self) -> None:
        draws = [draw for draw in summaries("draws") if draw.kind]
        if not draws:
            self.app.toast("No draw has been held yet")
            return
        today = tuple(draw.path for draw in draws if draw.when.date() == date.today())
        options = {today: "All of today's draws"} if len(today) > 1 else {}
        options.setdefault(tuple(draw.path for draw in draws), "All past draws")
        for draw in draws:
            options[draw.path,] = f"The draw of {draw.when:%d %B, %H:%M}, among {draw.entries:,}"
        self.app.push(OptionChooser("Leave out the winners of", options, None, self._check))

    def _check(self, paths: tuple[Path, ...]) -> None:
        """A record that has not been checked is raced again, which takes a while."""
        steps = in_process(partial(earlier_winners, paths))
        title, failure = "Checking the draws", "The winners were not left out"
        self.app.push(JobCard(title, failure, steps, self._leave_out))

    def _leave_out(self, winners: Sequence[Winner]) -> None:
        names = self.roster.reading.names
        listed = {name_key(entry.name): entry.name for entry in (names.entries if names else ())}
        sure = (name_key(each.name) for each in winners if not in_doubt(each, listed))
        found = {listed[key] for key in sure if key in listed}
        self.roster.leave_out(found)
        self.app.toast(f"Left out {plural(len(found), 'earlier winner')}")
        for winner in winners:
            if alike := " or ".join(in_doubt(winner, listed)):
                advice = f"{winner.name} has won, and may be {alike} now. Untick the right one."
                self.app.push(Dialog("Which one won?", advice))

    def _choose(self, card: TrackCard) -> None:
        self.card = card

    def remember(self) -> None:
        self.roster.remember()
        settings.remember("draw_winners", self.winners)
        settings.remember("draw_last_wins", self.last_wins)

    def next_screen(self) -> Screen:
        if not self.is_open:
            return self._begin(self.roster.entries(for_a_draw=True))
        from whirly.audience.doors import Ways, draw_doors
        from whirly.view.audience.entries_screen import DrawEntries

        listed = () if self.roster.is_empty else self.roster.entries(for_a_draw=True)
        return DrawEntries(draw_doors(Ways(), listed), self._begin)

    def _begin(self, entries: Sequence[Entry]) -> Screen:
        pick = "last" if self.last_wins else "first"
        plan = plan_draw(self.card.track, entries, winners=self.winners, pick=pick)
        return opening_screen(plan, proving=self.proving, leave_out=self.roster.leave_out)
