import pygame

from tests.games.derby.script import Script, cards
from whirly.view.games.derby.layout import MatLayout
from whirly.view.games.derby.mat import draw_mat
from whirly.view.kit import Box, Canvas, Ui, team_looks, theme


def test_the_large_number_is_the_card_points_and_the_bonus_stands_apart(monkeypatch):
    written, write = {}, Canvas.text

    def text(canvas, words, at, style=theme.BODY, *args, **options):
        written[words] = style
        return write(canvas, words, at, style, *args, **options)

    monkeypatch.setattr(Canvas, "text", text)
    state = Script().state.with_player(0, cards=cards("donut 11, cheese 12, jelly 14"))
    place = MatLayout(Box(0, 0, 204, 200), state.rules, advanced=True)
    draw_mat(Ui(pygame.Surface((960, 600))), place, state, 0, ("Owl",), team_looks(["red"])["red"])
    assert written["37"] == theme.HEADING and "+30 bonus" in written and "67" not in written
