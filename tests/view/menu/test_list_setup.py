import pytest

from tests.view.routes import in_process
from whirly.cli.main import run
from whirly.view.kit import Canvas, clipboard
from whirly.view.menu.draw_setup import DrawSetup

ORDERS = (
    "Name,Email,Status\nOtter,o@example.org,Paid\nHeron,h@example.org,Refunded\n"
    "Lynx,l@example.org,Paid\nLynx,l@example.org,Paid\nVole,v@example.org,Paid\n"
)


@pytest.fixture
def window(drive):
    window = drive(DrawSetup())
    clipboard.copy(ORDERS)
    return window


def answer(window):
    for label in ("Paste", "All but Refunded", "One person, entered once"):
        window.click(label)


def test_questions_are_answered_by_clicks_and_no_address_is_drawn(window, monkeypatch):
    drawn, draw_text = [], Canvas.text

    def text(canvas, words, *rest, **options):
        drawn.append(words)
        return draw_text(canvas, words, *rest, **options)

    monkeypatch.setattr(Canvas, "text", text)
    answer(window)
    assert "Names" not in window.labels  # the text box, which would show them
    window.click("Otter")
    window.click("With proof…")
    assert list(window.screen.plan.marbles) == ["Lynx", "Vole"]
    assert "Refunded" in drawn and "example.org" not in "".join(drawn)


def test_a_list_is_kept_with_its_answers_and_without_its_absentees(window):
    answer(window)
    for label in ("Otter", "Your lists", "Name of the list"):
        window.click(label)
    window.type("Fair")
    for label in ("Keep this list", "Clear", "Your lists", "Fair"):
        window.click(label)
    assert window.screen.roster.present.names == ["Otter", "Lynx", "Vole"]
    for label in ("Fair", "Delete", "Delete"):
        window.click(label)
    assert "Fair" not in window.labels


def test_earlier_winners_are_unticked(window, tmp_path, monkeypatch):
    monkeypatch.setattr("whirly.view.background.background_pool", in_process)
    (tmp_path / "one.txt").write_text("LYNX")
    assert run(["draw", "classic", "--names", str(tmp_path / "one.txt"), "--headless"]) == 0
    answer(window)
    window.click("Leave out earlier winners")
    window.click(next(label for label in window.labels if "draw" in label))
    window.until("With proof…")
    assert window.screen.roster.present.names == ["Otter", "Vole"]
