"""Any script, and marbles with emoji and pictures. A made-up font stands for the system's."""

import subprocess
import sys

import numpy as np
import pygame
import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen

from tests.view.driver import Driver
from whirly.errors import WhirlyWarning
from whirly.formats.names.entries import Entry
from whirly.racing.field import make_field
from whirly.view.kit import (
    Box,
    Screen,
    TextEntry,
    entrant_looks,
    fonts,
    shaping,
    system_fonts,
    teams,
    theme,
)
from whirly.view.race.picture.marble_sprites import Glass

ALEF, BET, BEH, KA, SIGN_I, FOX, FLAG = "\u05d0", "\u05d1", "\u0628", "क", "\u093f", "🦊", "🇫🇷"
CHARACTERS = {ALEF: "alef", BET: "bet", BEH: "beh", KA: "ka", SIGN_I: "i", FOX: "fox"}
CHARACTERS |= {FLAG[0]: "F", FLAG[1]: "R"}
GLYPHS = [".notdef", *CHARACTERS.values(), "beh.init", "beh.fina", "flag", "fill"]
FEATURES = """
languagesystem DFLT dflt; languagesystem arab dflt; languagesystem dev2 dflt;
feature init { sub beh by beh.init; } init;
feature fina { sub beh by beh.fina; } fina;
feature ccmp { sub F R by flag; } ccmp;
"""
ORANGE = (255, 102, 0)


@pytest.fixture(scope="module")
def font_file(tmp_path_factory):
    pen = TTGlyphPen(None)
    pen.moveTo((0, 0))
    for corner in ((0, 800), (800, 800), (800, 0)):
        pen.lineTo(corner)
    pen.closePath()
    font = FontBuilder(1000)
    font.setupGlyphOrder(GLYPHS)
    font.setupCharacterMap({ord(character): name for character, name in CHARACTERS.items()})
    font.setupGlyf(dict.fromkeys(GLYPHS, pen.glyph()))
    font.setupHorizontalMetrics(dict.fromkeys(GLYPHS, (1000, 0)))
    font.setupHorizontalHeader()
    font.setupPost()
    font.addOpenTypeFeatures(FEATURES)
    font.setupCOLR({"fox": [("fill", 0)]})
    font.setupCPAL([[(1, 0.4, 0, 1)]])
    font.save(path := tmp_path_factory.mktemp("fonts") / "blocks.ttf")
    return str(path)


@pytest.fixture(autouse=True)
def only_that_font(font_file, monkeypatch):
    def forget():
        for cached in (shaping.shape, shaping._font_for, fonts._width):
            cached.cache_clear()

    monkeypatch.setattr(system_fonts, "candidates", lambda *_, **__: iter([font_file]))
    forget()
    yield
    forget()


def drawn(text):
    """The glyphs' names, from left to right."""
    glyphs = fonts._shaped(text, "regular").glyphs
    return " ".join(glyph.font.glyph_to_string(glyph.number) for glyph in glyphs)


@pytest.mark.parametrize(
    ("text", "glyphs"),
    [
        (ALEF + BET, "bet alef"),
        (f"{ALEF}{BET} 12", "one two space bet alef"),
        (f"{ALEF}{BET}…", "ellipsis bet alef"),
        (f"{ALEF} {BET} is", "bet space alef space i s"),
        (f"x {ALEF}({BET})", "x space parenleft bet parenright alef"),
        (BEH * 2, "beh.fina beh.init"),
        (KA + SIGN_I, "i ka"),
        (FLAG, "flag"),
    ],
)
def test_letters_are_ordered_and_joined(text, glyphs):
    assert drawn(text) == glyphs


def test_an_emoji_keeps_its_colours_beside_letters_in_the_ink():
    line = fonts.render(ALEF + "a" + FOX, "regular", 40, (0, 0, 200))
    assert line.get_at((16, 30)) == (0, 0, 200, 255)
    assert line.get_at((line.get_width() - 24, 30)) == (*ORANGE, 255)
    assert line.get_at((16, 50)).a == 0


@pytest.mark.parametrize("letter", [FLAG, KA + SIGN_I, "👍🏽"])
def test_no_cut_falls_inside_a_letter(letter):
    for room in range(20, 200, 9):
        cut = fonts.shorten(letter * 12, "regular", 20, room)
        assert cut.replace(letter, "") == "…"


def test_latin_greek_and_cyrillic_load_no_shaper():
    script = (
        "import sys; from whirly.view.kit import fonts;"
        "cut = fonts.shorten('Zoë Nguyễn Жанна Ωξ', 'display', 20, 150);"
        "fonts.render(cut, 'display', 20, (0, 0, 0));"
        "assert not {'uharfbuzz', 'bidi', 'regex', 'PIL'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True, capture_output=True)


class Form(Screen):
    def __init__(self, text):
        self.entry = TextEntry(text)

    def draw(self, ui):
        ui.entry(Box(0, 0, 400, 40), "Name", self.entry)


def test_a_text_box_follows_right_to_left_text_and_deletes_a_flag_whole():
    form = Form(ALEF + BET)
    driver = Driver(form)
    driver.click((11, 20))  # the left is the end
    driver.type(FLAG)
    assert form.entry.text == ALEF + BET + FLAG
    driver.press(pygame.K_BACKSPACE)
    driver.press(pygame.K_RIGHT)
    driver.type("1")
    assert form.entry.text == ALEF + "1" + BET
    driver.app.close()


def marble(look):
    axes = np.array([[[1, 0, 0], [0, 0, 1]]], np.float32)
    place = np.array([0]), np.array([[50.0, 50.0]]), np.array([30.0])
    return Glass([look]).sprites(*place, axes, np.ones(1))[0][0]


def colour_at(picture, across, down):
    w, h = picture.get_size()
    return np.array(picture.get_at((int(w * across), int(h * down)))[:3])


@pytest.mark.parametrize("paint", [marble, lambda look: teams.badge(look, 60)])
def test_a_marble_carries_its_picture_upright_in_a_ring_of_its_colour(tmp_path, paint):
    photo = pygame.Surface((40, 40))
    photo.fill((255, 0, 0))
    photo.fill((0, 0, 255), (0, 20, 40, 20))
    pygame.image.save(photo, path := str(tmp_path / "ann.png"))
    picture = paint(entrant_looks([Entry("Ann", colour="#00c000", picture=path)])[0])
    brightest = [colour_at(picture, 0.55, down).argmax() for down in (0.3, 0.7, 0.95)]
    assert brightest == [0, 2, 1]


@pytest.mark.parametrize("entry", [Entry("Ann", emoji=FOX), Entry(f"Ann {FOX}")])
def test_a_marble_carries_its_emoji(entry):
    assert abs(colour_at(marble(entrant_looks([entry])[0]), 0.5, 0.5) - ORANGE).max() < 30


def test_without_its_picture_or_a_font_a_marble_keeps_its_symbol_and_the_window_says_so(tmp_path):
    look = entrant_looks([Entry("Ann", emoji="🦉", picture=str(tmp_path / "gone.png"))])[0]
    with pytest.warns(WhirlyWarning, match="'gone.png' is not shown: it is not in"):
        picture = marble(look)
    plain = marble(teams.Look(look.colour, look.symbol))
    assert pygame.image.tobytes(picture, "RGBA") == pygame.image.tobytes(plain, "RGBA")
    driver = Driver(Form(""))
    assert "gone.png" in driver.app.toast_text
    driver.app.close()


def test_a_team_shares_a_look_but_for_what_a_marble_brings():
    entries = [Entry("Ann", 2, "River"), Entry("Bo", 1, "River", "gold"), Entry("Cy")]
    ann, ann_again, bo, cy = entrant_looks(make_field(entries).entrants)
    assert ann == ann_again != cy
    assert (bo.colour, bo.symbol) == (theme.GOLD, ann.symbol)
