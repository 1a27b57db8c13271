import pygame
import pytest

from whirly.view.kit import Screen, TextEntry, clipboard


class Form(Screen):
    def __init__(self):
        self.presses, self.unhandled = [], []
        self.on, self.level, self.count, self.share = False, "low", 1, 0.0
        self.line, self.notes = TextEntry(limit=12), TextEntry(multiline=True)

    def draw(self, ui):
        left, right = ui.box.inset(20).columns(2, 20)
        rows = left.rows(8, 8)
        if ui.button(rows[0], "Go", key=pygame.K_g):
            self.presses.append("Go")
        if ui.button(rows[1], "Off", enabled=False):
            self.presses.append("Off")
        self.on = ui.toggle(rows[2], "Switch", self.on)
        self.level = ui.choice(rows[3], ["low", "high"], self.level)
        self.count = ui.stepper(rows[4], "Count", self.count, 1, 2)
        self.share = ui.slider(rows[5], "Share", self.share, 0, 1, step=0.25)
        ui.entry(rows[6], "Line", self.line)
        ui.entry(rows[7], "Notes", self.notes)
        for number, row in ui.rows(right, "List", 100, 40):
            if ui.button(row, f"Row {number}"):
                self.presses.append(number)

    def handle(self, event):
        if event.type == pygame.MOUSEBUTTONDOWN:
            self.unhandled.append(event.pos)


@pytest.mark.parametrize("size", [(960, 600), (1920, 1080)])
def test_the_mouse_works_every_widget(drive, size):
    window = drive(form := Form(), size)
    for label in ("Go", "Switch", "high", "Count +"):
        window.click(label)
    rail = window.find("Share")
    window.drag(rail.centre, (rail.right + 300, 0))
    assert (form.presses, form.on, form.level) == (["Go"], True, "high")
    assert (form.count, form.share) == (2, 1)
    assert not {"Off", "Count +"} & set(window.labels)
    window.click((10, 10))
    assert form.unhandled == [pytest.approx((10, 10), abs=1)]


def test_the_keyboard_works_every_widget(drive):
    window = drive(form := Form())
    tab, space = pygame.K_TAB, pygame.K_SPACE
    for key in (tab, pygame.K_RETURN, tab, space, tab, tab, space, tab, space):
        window.press(key)
    assert (form.presses, form.on, form.level, form.count) == (["Go"], True, "high", 2)


def test_a_press_that_slides_off_a_button_is_no_click(drive):
    window = drive(form := Form())
    window.drag(window.find("Go").centre, (5, 5))
    assert form.presses == []


def test_clicks_and_typing_in_one_slow_frame_keep_their_order(drive):
    window = drive(form := Form())
    for label, text in (("Line", "a"), ("Notes", "b")):
        for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            window.post(kind, pos=window.find(label).centre, button=1)
        window.post(pygame.TEXTINPUT, text=text)
    window.settle()
    assert (form.line.text, form.notes.text) == ("a", "b")


def test_a_list_scrolls_by_wheel_and_to_the_focus(drive):
    window = drive(form := Form())
    window.wheel(-200, window.find("Row 3").centre)
    window.wait(0.6)
    assert "Row 3" not in window.labels
    window.click("Row 99")
    assert form.presses == [99]
    window.press(pygame.K_TAB, pygame.KMOD_SHIFT)
    for _ in range(20):
        window.press(pygame.K_TAB, pygame.KMOD_SHIFT)
        window.wait(0.2)
    assert "Row 79" in window.labels


def test_typing_takes_the_shortcuts(drive):
    window = drive(form := Form())
    window.press(pygame.K_g)
    window.click("Line")
    for key in (pygame.K_g, pygame.K_m, pygame.K_ESCAPE):
        window.press(key)
    assert (form.presses, form.line.text, window.app.toast_text) == (["Go"], "gm", "")
    assert window.is_open


def test_editing_pasting_and_undoing(drive):
    window = drive(form := Form())
    window.click("Notes")
    clipboard.copy("Zoë\r\n李雷")
    window.press(pygame.K_v, pygame.KMOD_CTRL)
    assert form.notes.text == "Zoë\n李雷"
    for key, mod in ((pygame.K_UP, 0), (pygame.K_HOME, pygame.KMOD_SHIFT), (pygame.K_DELETE, 0)):
        window.press(key, mod)
    assert form.notes.text == "ë\n李雷"
    window.press(pygame.K_z, pygame.KMOD_CTRL)
    assert form.notes.text == "Zoë\n李雷"
    window.click("Line")
    for _ in range(3):
        window.press(pygame.K_v, pygame.KMOD_CTRL)
    assert form.line.text == "Zoë 李雷Zoë 李雷"


def test_an_input_method_s_draft_is_not_text_until_it_is_confirmed(drive):
    window = drive(form := Form())
    window.click("Line")
    window.type("a")
    window.post(pygame.TEXTEDITING, text="li", start=2, length=0)
    window.press(pygame.K_BACKSPACE)
    window.type("李")
    assert form.line.text == "a李"
