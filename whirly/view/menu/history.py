"""The races, draws and seasons that have been kept, to be watched, continued or exported."""

from collections.abc import Sequence
from datetime import datetime
from functools import partial
from pathlib import Path

from whirly.events.kept import KeptEvent, discard, kept_events
from whirly.events.tables import winners_csv
from whirly.view.events import exports
from whirly.view.kit import Box, Dialog, Screen, Ui, page, theme
from whirly.view.kit.choosers import FileChooser
from whirly.view.menu import modes
from whirly.view.race.history import KeptRace, recent_races
from whirly.words import listed, plural

_ROW = 50
_MOST_LISTED = 200
_TABS = {"race": "Races", "draw": "Draws", "season": "Seasons"}
_EMPTY = {
    "race": "Every race you watch is kept here, to see again.",
    "draw": "Every draw is kept here, with its winners.",
    "season": "A season is saved here after every race.",
}


class History(Screen):
    caption = "History"
    resting = True

    def __init__(self, kind: str = "race") -> None:
        self._kind = kind

    def opened(self) -> None:
        self._kept: Sequence[KeptRace | KeptEvent]
        if self._kind == "race":
            self._kept = recent_races(_MOST_LISTED)
        else:
            self._kept = kept_events(self._kind, _MOST_LISTED)

    def resumed(self) -> None:
        self.opened()

    def draw(self, ui: Ui) -> None:
        space = page(ui, self, self.caption)
        ui.panel(panel := space.place(720, space.h))
        tabs, box = panel.inset(16).cut_top(theme.CONTROL_HEIGHT, 10)
        foot, box = box.cut_bottom(theme.CONTROL_HEIGHT, 10)
        kind = ui.choice(tabs, list(_TABS), self._kind, list(_TABS.values()))
        if kind != self._kind:
            self._kind = kind
            self.opened()
        kept = self._kept
        if not kept:
            ui.paragraph(_EMPTY[kind], box, theme.BODY, theme.INK_SOFT, "centre")
        for number, row in ui.rows(box, _TABS[kind], len(kept), _ROW):
            self._draw_row(ui, row, kept[number])
        if ui.button(foot.cut_left(170)[0], "Open a record", icon="folder"):
            self.app.push(FileChooser("Open a record", (".json",), self._open))
        export = foot.cut_right(190)[0]
        if kind == "draw" and ui.button(
            export, "Export all winners", icon="save", enabled=bool(kept)
        ):
            exports.save(self, "draws", ".csv", winners_csv(kept_events("draw")))

    def _open(self, path: Path) -> None:
        self.app.push(modes.record(path))

    def _draw_row(self, ui: Ui, row: Box, kept: KeptRace | KeptEvent) -> None:
        headline, detail = _describe(kept)
        if isinstance(kept, KeptEvent):
            bin_, row = row.cut_right(34, 6)
            if ui.button(bin_.place(34, 34), "Delete", "quiet", icon="trash"):
                answers = {"Keep it": None, "Delete": partial(self._delete, kept)}
                self.app.push(Dialog(f"Delete this {kept.kind} for good?", headline, answers))
        touch = ui.touch(row, headline)
        if touch.hovered:
            ui.rect(row, theme.PAPER_SHADE, 10)
        icon, words = row.inset(8, 6).cut_left(28, 10)
        ui.circle(icon.centre, 14, theme.TEAL if touch.hovered else theme.PAPER_SHADE)
        ui.icon("play", icon.moved(1, 0).centre, 13, theme.WHITE if touch.hovered else theme.TEAL)
        upper, lower = words.rows(2)
        when = ui.text(_ago(kept.when), upper, theme.SMALL, theme.INK_SOFT, "right")
        ui.text(headline, upper, theme.STRONG, room=upper.w - when.w - 8)
        ui.text(detail, lower, theme.SMALL, theme.INK_SOFT)
        ui.focus_ring(touch, row.inset(4), 6)
        if touch.clicked:
            self._open(kept.path)

    def _delete(self, kept: KeptEvent) -> None:
        discard(kept)
        self.opened()


def _describe(kept: KeptRace | KeptEvent) -> tuple[str, str]:
    if isinstance(kept, KeptRace):
        headline = f"{kept.winner} won" if kept.winner else "Nobody got out"
        return headline, f"{kept.track} · {plural(kept.marbles, 'marble')}"
    if kept.kind == "draw":
        details = [plural(kept.entries, "ticket"), *kept.marks, kept.fingerprint]
        return f"{listed(kept.winners)} won", " · ".join([kept.tracks[0], *details])
    details = [plural(kept.entries, "marble"), *kept.marks, ", ".join(dict.fromkeys(kept.tracks))]
    if kept.finished:
        return f"{kept.winners[0]} is the champion", " · ".join(details)
    return f"To be continued, after {plural(kept.races, 'race')}", " · ".join(details)


def _ago(when: datetime) -> str:
    minutes = int(max(datetime.now().timestamp() - when.timestamp(), 0) / 60)
    if minutes < 60:
        return f"{minutes} min ago" if minutes else "just now"
    return f"{minutes // 60} h ago" if minutes < 24 * 60 else f"{when.day} {when:%b %Y}"
