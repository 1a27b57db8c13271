import pytest

from tests.events.samples import finished, rigged
from tests.view.routes import in_process
from whirly.cli.main import run
from whirly.events.draw import Draw
from whirly.events.records import event_record, restore
from whirly.events.trust import Seeding
from whirly.racing.field import make_field
from whirly.store import settings
from whirly.view.events.parts import event_looks, heat_labelling
from whirly.view.kit import Canvas, clipboard, entrant_looks
from whirly.view.menu.draw_setup import DrawSetup
from whirly.view.menu.season_setup import SeasonSetup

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


@pytest.mark.parametrize("setup", [DrawSetup, SeasonSetup])
def test_unticking_people_changes_nobody_else_s_marble(drive, setup):
    settings.remember("names", "Name,Team\nZed,A\nred,\nAnn,B\nMo,A\nBo,\nCy,\n")
    window = drive(screen := setup())
    entries = screen.roster.entries()
    listed = dict(zip((each.name for each in entries), screen.looks_of(entries), strict=True))
    for name in ("red", "Ann", "Zed"):
        window.click(name)
        del listed[name]
    window.click("With proof…")
    plan = window.screen.plan
    if setup is DrawSetup:
        kept = restore(event_record(finished(Draw(plan, Seeding(1)), rigged())), "kept")
        assert "Zed" not in str(event_record(kept))
        assert event_looks(kept.plan) == listed
        assert heat_labelling(kept, kept.heats[0], listed, ()).looks == listed
    else:
        assert plan.field == make_field(screen.roster.entries())  # as a single race has it
        assert entrant_looks(plan.field.entrants) == [*listed.values()]


def test_earlier_winners_are_unticked(window, tmp_path, monkeypatch):
    monkeypatch.setattr("whirly.view.background.background_pool", in_process)
    (tmp_path / "one.txt").write_text("LYNX")
    assert run(["draw", "classic", "--names", str(tmp_path / "one.txt"), "--headless"]) == 0
    answer(window)
    window.click("Leave out earlier winners")
    window.click(next(label for label in window.labels if "draw" in label))
    window.until("With proof…")
    assert window.screen.roster.present.names == ["Otter", "Vole"]
