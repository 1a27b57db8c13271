"""The list of saved and finished games."""

from whirly.games.catalog import GAMES
from whirly.games.saves import ListedGame, discard, listed_games
from whirly.view.games.launch import kept_game_screen
from whirly.view.kit import Box, Dialog, Screen, Ui, page, theme
from whirly.words import listed

_ROW = 58


def _describe(kept: ListedGame) -> tuple[str, str]:
    """A title, and a line of detail."""
    when = f"{kept.when.day} {kept.when:%b %H:%M}"
    if kept.damaged:
        return "A file that cannot be read", f"{when} · {kept.path.name}"
    title = GAMES[kept.kind].title
    if kept.winners:
        title += f", won by {listed(kept.winners)}"
    return title, f"{when} · {', '.join(kept.names)}"


class SavedGamesScreen(Screen):
    caption = "Your games"
    resting = True

    def opened(self) -> None:
        self.games = listed_games()

    def resumed(self) -> None:
        self.opened()

    def draw(self, ui: Ui) -> None:
        left, right = page(ui, self, self.caption).columns(2, 16)
        unfinished = [game for game in self.games if not game.finished]
        finished = [game for game in self.games if game.finished]
        self._draw_list(ui, left, "To continue", unfinished, "A game is saved after every move.")
        self._draw_list(ui, right, "Finished", finished, "A finished game can be watched again.")

    def _draw_list(self, ui: Ui, box: Box, title: str, games: list[ListedGame], empty: str) -> None:
        ui.panel(box)
        heading, box = box.inset(16, 14).cut_top(30, 6)
        ui.text(title, heading, theme.HEADING)
        if not games:
            ui.paragraph(f"None yet. {empty}", box, theme.BODY, theme.INK_SOFT, "centre")
        for number, row in ui.rows(box, title, len(games), _ROW):
            self._draw_game(ui, row.inset(0, 3), games[number])

    def _draw_game(self, ui: Ui, row: Box, game: ListedGame) -> None:
        ui.rect(row, theme.PAPER_SHADE, 10)
        bin_, row = row.inset(10, 8).cut_right(34, 6)
        action, text = row.cut_right(88, 8)
        title, detail = _describe(game)
        top, bottom = text.rows(2)
        ui.text(title, top, theme.STRONG, theme.BAD if game.damaged else theme.INK)
        ui.text(detail, bottom, theme.SMALL, theme.INK_SOFT)
        if ui.button(action, "Why?" if game.damaged else "Watch" if game.finished else "Continue"):
            self.app.push(kept_game_screen(game.path))
        if ui.button(bin_, "Delete", "quiet", icon="trash"):
            answers = {"Keep it": None, "Delete": lambda: self._delete(game)}
            self.app.push(Dialog("Delete this game for good?", f"{title}\n{detail}", answers))

    def _delete(self, game: ListedGame) -> None:
        discard(game)
        self.opened()
