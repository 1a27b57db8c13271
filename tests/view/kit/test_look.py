import pygame
import pytest

from whirly.view.kit import Box, Canvas, fonts, team_looks, theme
from whirly.view.kit.icons import ICONS, icon
from whirly.view.kit.search import in_order


@pytest.fixture
def canvas():
    return Canvas(pygame.Surface((960, 600), depth=32))


def pixels(text, face):
    return pygame.image.tobytes(fonts.render(text, face, 20, theme.INK), "RGBA")


@pytest.mark.parametrize("face", ["display", "regular", "bold"])
@pytest.mark.parametrize("letters", ["éłệ", "ЖЯю", "λΩξ", "李雷の한"])
def test_each_letter_has_a_glyph_of_its_own(face, letters):
    if letters[0] == "李" and not any("cjk" in name for name in pygame.font.get_fonts()):
        pytest.skip("this system has no CJK font")
    missing = "\U0010fffd"
    assert len({pixels(letter, face) for letter in letters + missing}) == len(letters) + 1


@pytest.mark.parametrize("text", ["", "\0", "\u200d", "\u0301", "\ud800", "🎉", "a\n" * 9000])
def test_odd_text_stays_in_its_box(canvas, text):
    assert canvas.text(text, Box(0, 0, 80, 20)).w <= 81


def test_wrapping_keeps_every_character_within_the_width(canvas):
    text = "A short start, then " + "a/long/path/" * 12 + "\n" + "李雷" * 30
    lines = canvas.wrap(text, 150)
    assert all(canvas.measure(line) <= 150 for line in lines)
    assert "".join("".join(lines).split()) == "".join(text.split())


def test_a_team_named_after_a_colour_has_it_to_itself():
    looks = team_looks(["Ann", "Blue", "red", "Bo"])
    red, green, blue = looks["red"].colour
    assert red > 2 * max(green, blue)
    assert len({look.colour for look in looks.values()}) == 4


def test_two_hundred_teams_look_different_and_thirteen_need_no_colour():
    looks = list(team_looks(map(str, range(200))).values())
    assert len(set(looks)) == 200
    assert len({look.symbol for look in looks[:13]}) == 13


def test_icons_differ():
    drawn = {pygame.image.tobytes(icon(name, 24, theme.INK), "RGBA") for name in ICONS}
    assert len(drawn) == len(ICONS)


def test_edges_are_smooth(canvas):
    canvas.circle((50, 50), 30, theme.WHITE)
    assert len(set(pygame.surfarray.array_red(canvas.surface).flat)) > 10


@pytest.mark.parametrize("size", [(960, 600), (1920, 1080), (1000, 1400), (300, 200)])
def test_every_window_has_room_for_the_smallest_layout(size):
    canvas = Canvas(pygame.Surface(size))
    assert canvas.box.w >= 960 and canvas.box.h >= 600
    assert canvas.pixels(canvas.box).size == size


def test_a_panel_is_drawn_the_same_by_its_shortcuts(monkeypatch):
    box = Box(-20, 40, 300.4, 200.2)

    def picture(draw):
        surface = pygame.Surface((1280, 720), 0, 32)
        surface.fill((90, 120, 60))
        draw(Canvas(surface))
        return pygame.surfarray.array3d(surface).astype(int)

    def in_parts(canvas):
        canvas.shadow(box)
        canvas.rect(box, theme.PAPER, theme.RADIUS)

    packed, filled = picture(lambda canvas: canvas.panel(box)), picture(in_parts)
    monkeypatch.setattr("whirly.view.kit.canvas._WORTH_FILLING", 10**6)
    plain = picture(in_parts)
    assert abs(filled - plain).max() <= 1
    assert abs(packed - plain).max() <= 3


def test_the_key_that_lists_all_keys_keeps_its_hint_in_a_full_row(canvas, monkeypatch):
    drawn = []
    keycap = Canvas.keycap
    monkeypatch.setattr(Canvas, "keycap", lambda *args: drawn.append(args[1]) or keycap(*args))
    canvas.hints(
        [*((key, "Something") for key in "ABCDEFG"), ("F1", "All keys")], Box(0, 0, 300, 24)
    )
    assert drawn == ["A", "B", "F1"]


def test_names_are_listed_with_their_numbers_in_order():
    names = ["ann", "Bo", "marble 2", "marble 10"]
    assert in_order(reversed(names)) == names
