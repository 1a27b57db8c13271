"""Everything that has been kept, to be watched, continued, exported or deleted."""

from dataclasses import replace
from datetime import datetime
from functools import partial
from pathlib import Path

from whirly.games.catalog import GAMES
from whirly.history.listing import Summary, summary_of, winners_csv, with_noted_check
from whirly.history.opening import check_kept, past_draws
from whirly.store.kept import Listed, discard, kept_files
from whirly.store.verification import CHANGED_RECORD, Verification
from whirly.view.background import Job
from whirly.view.events import exports
from whirly.view.events.parts import draw_pills, pills_width
from whirly.view.kit import Box, Dialog, Screen, Ui, page, theme
from whirly.view.kit.choosers import FileChooser
from whirly.view.kit.job_card import JobCard
from whirly.view.menu.form_table import FormTable
from whirly.view.menu.opening import in_background, record_screen
from whirly.words import listed, plural

_ROW = 54
# Each shelf's tab, and what it says while it is empty.
_TABS = {
    "races": "Every race you watch is kept here, to see again.",
    "draws": "Every draw is kept here, with its winners.",
    "seasons": "A season is saved here after every race.",
    "shows": "A show is saved here after every race.",
    "games": "A game is saved here after every move.",
    "form": "Race a cast, and each marble's wins and latest places stand here.",
}


class History(Screen):
    """A row is read when it first comes into view, and names no winner until it is checked."""

    caption = "History"

    def __init__(self, shelf: str = "races") -> None:
        self._shelf = shelf
        self._rows: dict[Listed, Summary] = {}
        self._checking: tuple[Listed, Job[Verification]] | None = None

    def opened(self) -> None:
        self.form = FormTable() if self._shelf == "form" else None
        self.files = [] if self.form else kept_files(self._shelf)

    def resumed(self) -> None:
        self.opened()

    def closed(self) -> None:
        if self._checking:
            self._checking[1].cancel()

    def update(self, dt: float) -> None:
        if self._checking and self._checking[1].poll():
            (file, job), self._checking = self._checking, None
            found = Verification("unknown", str(job.error)) if job.error else job.result
            self._rows[file] = replace(self._rows[file], verification=found)

    def draw(self, ui: Ui) -> None:
        space = page(ui, self, self.caption)
        ui.panel(panel := space.place(760, space.h))
        tabs, box = panel.inset(16).cut_top(theme.CONTROL_HEIGHT, 10)
        foot, box = box.cut_bottom(theme.CONTROL_HEIGHT, 10)
        shelf = ui.choice(tabs, list(_TABS), self._shelf, [tab.capitalize() for tab in _TABS])
        if shelf != self._shelf:
            self._shelf = shelf
            self.opened()
        files = self.files
        if self.form and self.form.rows:
            self.form.draw(ui, box)
        elif not files:
            ui.paragraph(_TABS[shelf], box, theme.BODY, theme.INK_SOFT, "centre")
        for number, row in ui.rows(box, shelf.capitalize(), len(files), _ROW):
            self._draw_row(ui, row, self._summary(files[number]))
        self.resting = self._checking is None
        if ui.button(foot.cut_left(170)[0], "Open a record", icon="folder"):
            self.app.push(FileChooser("Open a record", (".json",), self._open))
        export, label = foot.cut_right(190)[0], "Export all winners"
        if shelf == "draws" and ui.button(export, label, icon="save", enabled=bool(files)):
            steps = in_background(past_draws)
            self.app.push(JobCard("Checking the draws…", "Nothing was saved", steps, self._export))

    def _summary(self, file: Listed) -> Summary:
        if file not in self._rows:
            self._rows[file] = with_noted_check(summary_of(file))
        summary = self._rows[file]
        if summary.kind and summary.verification is None and not self._checking:
            self._checking = file, Job(in_background(partial(check_kept, file.path)))
        return summary

    def _open(self, path: Path) -> None:
        self.app.push(record_screen(path))

    def _export(self, draws: list[Summary]) -> None:
        exports.save(self, "draws", ".csv", winners_csv(draws))

    def _draw_row(self, ui: Ui, row: Box, kept: Summary) -> None:
        headline, is_sound = _headline(kept), kept.kind and CHANGED_RECORD not in kept.marks
        bin_, row = row.cut_right(34, 6)
        if ui.button(bin_.place(34, 34), "Delete", "quiet", icon="trash"):
            answers = {"Keep it": None, "Delete": partial(self._delete, kept.path)}
            self.app.push(Dialog("Delete this for good?", f"{headline}\n{_detail(kept)}", answers))
        touch = ui.touch(row, headline)
        if touch.hovered:
            ui.rect(row, theme.PAPER_SHADE, 10)
        icon, words = row.inset(8, 5).cut_left(28, 10)
        colour = theme.TEAL if is_sound else theme.BAD
        ui.circle(icon.centre, 14, colour if touch.hovered else theme.PAPER_SHADE)
        ink = theme.WHITE if touch.hovered else colour
        ui.icon("play" if is_sound else "alert", icon.moved(bool(is_sound), 0).centre, 13, ink)
        upper, lower = words.rows(2)
        when = ui.text(_ago(kept.when), upper, theme.SMALL, theme.INK_SOFT, "right")
        ui.text(
            headline,
            upper,
            theme.STRONG,
            theme.INK if is_sound else colour,
            room=upper.w - when.w - 8,
        )
        marks = () if kept.verification is None else kept.marks
        pills, lower = lower.cut_right(pills_width(ui, marks), 4)
        draw_pills(ui, pills.moved(6, 0), marks)
        ui.text(_detail(kept), lower, theme.SMALL, theme.INK_SOFT)
        ui.focus_ring(touch, row.inset(4), 6)
        if touch.clicked:
            self._open(kept.path)

    def _delete(self, path: Path) -> None:
        discard(path)
        self.opened()


def _headline(kept: Summary) -> str:
    if not kept.kind:
        return "A file that cannot be read"
    if kept.verification is None:
        return "Checking…"
    if kept.verification.outcome == "changed":
        return "This record was changed"
    has_table = kept.kind in ("season", "show")
    if not kept.finished:
        return "To be continued" + f", after {plural(kept.races, 'race')}" * has_table
    if not kept.winners:
        return "Nobody finished"
    return f"{listed(kept.winners)} {'is the champion' if has_table else 'won'}"


def _detail(kept: Summary) -> str:
    if not kept.kind:
        return kept.path.name
    if kept.kind in GAMES:
        return f"{GAMES[kept.kind].title} · {', '.join(kept.players)}"
    if kept.kind == "draw":
        return " · ".join([*kept.tracks, plural(kept.entries, "ticket"), kept.fingerprint])
    return f"{plural(kept.entries, 'marble')} · {', '.join(kept.tracks)}"


def _ago(when: datetime) -> str:
    minutes = int(max(datetime.now().timestamp() - when.timestamp(), 0) / 60)
    if minutes < 60:
        return f"{minutes} min ago" if minutes else "just now"
    return f"{minutes // 60} h ago" if minutes < 24 * 60 else f"{when.day} {when:%b %Y}"
