"""The races that have been watched, to be watched again."""

from datetime import datetime

from whirly.view.kit import App, Box, Screen, Ui, page, theme
from whirly.view.race.history import KeptRace, recent_races
from whirly.words import plural

ROW_HEIGHT = 40
_MOST_LISTED = 200


class RecentRaces(Screen):
    caption = "Recent races"
    resting = True

    def opened(self) -> None:
        self._races = recent_races(_MOST_LISTED)

    def resumed(self) -> None:
        self.opened()

    def draw(self, ui: Ui) -> None:
        space = page(ui, self, self.caption)
        panel = space.place(640, space.h)
        ui.panel(panel)
        for number, row in ui.rows(panel.inset(14), "Races", len(self._races), ROW_HEIGHT + 8):
            draw_race_row(ui, row, self._races[number], self.app)


def draw_race_row(ui: Ui, row: Box, race: KeptRace, app: App) -> None:
    headline = f"{race.winner} won" if race.winner else "Nobody got out"
    touch = ui.touch(row, headline)
    if touch.hovered:
        ui.rect(row, theme.PAPER_SHADE, 10)
    icon, words = row.inset(6, (row.h - 34) / 2).cut_left(26, 8)
    ui.circle(icon.centre, 13, theme.TEAL if touch.hovered else theme.PAPER_SHADE)
    ui.icon("play", icon.moved(1, 0).centre, 13, theme.WHITE if touch.hovered else theme.TEAL)
    upper, lower = words.rows(2)
    when = ui.text(_ago(race.when), upper, theme.SMALL, theme.INK_SOFT, "right")
    ui.text(headline, upper, theme.STRONG, room=upper.w - when.w - 8)
    detail = f"{race.track} · {plural(race.marbles, 'marble')}"
    ui.text(detail, lower, theme.SMALL, theme.INK_SOFT)
    ui.focus_ring(touch, row.inset(4), 6)
    if touch.clicked:
        from whirly.view.race.screen import replay_screen

        app.push(replay_screen(race.path))


def _ago(when: datetime) -> str:
    minutes = int(max(datetime.now().timestamp() - when.timestamp(), 0) / 60)
    if minutes < 60:
        return f"{minutes} min ago" if minutes else "just now"
    return f"{minutes // 60} h ago" if minutes < 24 * 60 else f"{when.day} {when:%b %Y}"
