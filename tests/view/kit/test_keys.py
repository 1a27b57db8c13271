import pygame
import pytest

from tests.view.driver import Driver
from whirly.errors import WhirlyError
from whirly.formats.advice import AdviceError
from whirly.view.kit import Box, Screen, TextEntry, clipboard, window_text
from whirly.view.kit.layouts import latin_key


class Form(Screen):
    def __init__(self):
        self.entry, self.pressed, self.tip = TextEntry(limit=8), [], None

    def draw(self, ui):
        ui.entry(Box(0, 0, 400, 40), "Name", self.entry)
        self.tip = ui.tip

    def handle(self, event):
        if event.type == pygame.KEYDOWN:
            self.pressed.append(event.key)


@pytest.fixture
def driver():
    driver = Driver(Form())
    yield driver
    driver.app.close()


def press(driver, letter, scancode, mod=0):
    """As X11 does, which types the letter even under Ctrl."""
    details = {"key": ord(letter), "scancode": scancode, "mod": mod, "unicode": letter}
    driver.post(pygame.KEYDOWN, **details)
    driver.post(pygame.TEXTINPUT, text=letter)
    driver.post(pygame.KEYUP, **details)
    driver.settle()


@pytest.mark.parametrize(
    ("typed", "scancode", "meant"),
    [
        ("к", pygame.KSCAN_R, "r"),
        ("ъ", pygame.KSCAN_RIGHTBRACKET, "]"),
        ("ю", pygame.KSCAN_PERIOD, "."),
        ("ψ", pygame.KSCAN_C, "c"),
        ("/", pygame.KSCAN_Q, "q"),  # Hebrew
        ("\0", pygame.KSCAN_B, "b"),  # an Arabic key that types two letters
        ("é", pygame.KSCAN_2, "2"),  # French
        ("a", pygame.KSCAN_Q, "a"),
        (",", pygame.KSCAN_M, ","),
        ("z", pygame.KSCAN_Y, "z"),  # German
    ],
)
def test_a_key_is_its_latin_letter_or_else_its_place(typed, scancode, meant):
    event = pygame.event.Event(pygame.KEYDOWN, key=ord(typed), scancode=scancode)
    assert latin_key(event).key == ord(meant)


def test_under_a_russian_layout_shortcuts_work_and_letters_still_type(driver, monkeypatch):
    monkeypatch.setattr(clipboard, "paste", lambda: "Ann")
    press(driver, "к", pygame.KSCAN_R)
    assert driver.screen.pressed == [pygame.K_r]
    driver.click("Name")
    press(driver, "м", pygame.KSCAN_V, pygame.KMOD_LCTRL)
    press(driver, "м", pygame.KSCAN_V)
    press(driver, "ł", pygame.KSCAN_L, pygame.KMOD_LCTRL | pygame.KMOD_RALT)
    assert driver.screen.entry.text == "Annмł"


def test_text_input_is_on_only_in_a_text_box(monkeypatch):
    calls = []
    monkeypatch.setattr(pygame.key, "start_text_input", lambda: calls.append("on"))
    monkeypatch.setattr(pygame.key, "stop_text_input", lambda: calls.append("off"))
    driver = Driver(Form())
    assert calls == ["off"]
    driver.click("Name")
    assert calls == ["off", "on"]
    driver.press(pygame.K_ESCAPE)
    assert calls == ["off", "on", "off"]
    driver.app.close()


def test_the_window_outlives_any_number_of_pastes(driver):
    for _ in range(600):
        clipboard.copy("Ann")
        clipboard.paste()
        assert pygame.display.get_init()
    driver.step()


def test_a_paste_that_does_not_fit_says_so(driver, monkeypatch):
    monkeypatch.setattr(clipboard, "paste", lambda: "Bartholomew")
    driver.click("Name")
    driver.press(pygame.K_v, pygame.KMOD_CTRL)
    assert "Only 8 characters fit" in driver.screen.tip[0]
    driver.press(pygame.K_BACKSPACE)
    assert driver.screen.tip is None


@pytest.mark.parametrize(
    ("error", "shown"),
    [
        (AdviceError("no room", "add --wide", "press W"), "no room; press W"),
        (WhirlyError("too many; use fewer; or add --set a.b=2"), "too many; use fewer"),
        (WhirlyError("It is odd. Run `whirly check`"), "It is odd"),
        (WhirlyError("--seed takes digits"), "seed takes digits"),
        (WhirlyError("a: bad; rename '--x --yz'\nb: bad"), "a: bad; rename '--x --yz'\nb: bad"),
    ],
)
def test_the_window_names_no_flags(error, shown):
    assert window_text(error) == shown
