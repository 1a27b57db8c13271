import itertools

import pygame
import pytest

from tests.track.samples import QUICK
from tests.view.routes import in_process
from whirly.racing.casts import cast_field
from whirly.racing.field import make_field
from whirly.racing.race import Race
from whirly.store import settings
from whirly.track.load import load_track
from whirly.view.kit import Canvas, Dialog, clipboard
from whirly.view.menu.draw_setup import DrawSetup
from whirly.view.menu.home import Home
from whirly.view.race import screen as race_screen
from whirly.view.race.keeping import keep


@pytest.fixture
def started(monkeypatch):
    """The arguments of each race that the menu starts."""
    calls = []

    def record(track, field, seed, *, wait_for_key, labelling):
        calls.append((track, field, seed, wait_for_key, labelling.marks))
        return Dialog("Racing")

    monkeypatch.setattr(race_screen, "RaceScreen", record)
    return calls


def turn_to(window, title):
    for _ in range(5):
        if title not in window.labels:
            window.click("More tracks")
    window.click(title)


@pytest.mark.parametrize(
    ("label", "package"),
    [
        ("Watch", "race"),
        ("Draw", "menu"),
        ("Season", "menu"),
        ("History", "menu"),
        ("Names and seed", "menu"),
        ("Whirly Derby", "games"),
        ("Polar Derby", "games"),
        ("Tune", "editor"),
        ("New track", "editor"),
    ],
)
def test_the_mouse_alone_reaches_each_mode_and_comes_back(drive, label, package):
    window = drive(home := Home())
    window.click(label)
    assert window.screen is not home
    assert type(window.screen).__module__.startswith(f"whirly.view.{package}.")
    window.click("Back")
    assert window.screen is home


def test_choices_reach_the_race_and_are_remembered(drive, started):
    window = drive(Home())
    turn_to(window, "Ring")
    for label in ("Marbles -", "Thunderball", "Watch"):
        window.click(label)
    window.app.push(Home())
    window.step()
    window.click("Watch")
    for track, field, _, waits, marks in started:
        assert not marks
        assert (track, field, waits) == (
            load_track("ring"),
            cast_field(count=11, thunderball=True),
            False,
        )
    assert len(started) == 2


def test_names_typed_and_pasted_with_a_seed(drive, started):
    window = drive(Home())
    window.press(pygame.K_n)
    window.type("Zoë*2")
    clipboard.copy("Жанна\r\n李雷\r\n")
    window.click("Paste")
    window.click("Seed")
    window.type("42")
    window.click("Race")
    assert [call[1:] for call in started] == [
        (make_field(["Zoë", "Zoë", "Жанна", "李雷"]), 42, True, ("Chosen seed",))
    ]


@pytest.mark.parametrize(
    ("box", "text", "complaint"),
    [("Names", "Ann*0", "Line 1"), ("Seed", "x", "whole number"), ("Seed", "9" * 16, "15 digits")],
)
def test_bad_input_is_explained_and_kept(drive, started, box, text, complaint):
    window = drive(home := Home())
    window.click("Names and seed")
    window.click(box)
    window.type(text)
    window.click("Race")
    assert complaint in window.screen.message and not started
    assert text in (home.plan.roster.text, home.plan.seed)


def test_dropped_files(drive, tmp_path):
    window = drive(home := Home())
    (tmp_path / "bowl.yaml").write_bytes(home.cards[1].path.read_bytes())
    window.drop(tmp_path / "bowl.yaml")
    assert home.plan.card.title == "bowl" and "bowl" in window.labels
    (tmp_path / "picture.png").write_bytes(b"\x89PNG\0\0\1")
    window.drop(tmp_path / "picture.png")
    assert "not text" in window.screen.message
    window.press(pygame.K_ESCAPE)
    (tmp_path / "class.csv").write_text("Ann\nBo", encoding="utf-16")
    window.drop(tmp_path / "class.csv")
    assert home.plan.field() == make_field(["Ann", "Bo"])


def test_a_list_is_opened_with_the_mouse_and_its_column_and_alphabet_picked(drive, tmp_path):
    (tmp_path / "lists").mkdir()
    (tmp_path / "lists" / "pets.csv").write_text("Name;Pet\nAnn;Łoś\nBo;Żuk", encoding="cp1250")
    settings.remember("folder", str(tmp_path))
    window = drive(Home())
    for label in ("Draw", "Open", "lists", "pets.csv"):
        window.click(label)
    for label in ("Central European: Łoś, Żuk", "Other column", "Pet: Łoś, Żuk…"):
        window.click(label)
    for label in ("Winners +", "Last to finish", "With proof…"):
        window.click(label)
    plan = window.screen.plan
    assert (list(plan.marbles), plan.winners, plan.pick) == (["Łoś", "Żuk"], 2, "last")


@pytest.mark.parametrize(
    "text", ["Zed\nAnn\nMo\nZed", "Name,Team,Colour\nZed,A,teal\nMo,A,\nAnn,A,\nZed,A,pink"]
)
def test_a_marble_looks_the_same_in_a_draw_s_list_and_in_its_lobby(drive, monkeypatch, text):
    listed, waiting = set(), set()
    for module, seen in (("menu.list_setup", listed), ("events.lobby", waiting)):
        monkeypatch.setattr(
            f"whirly.view.{module}.draw_name",
            lambda ui, box, name, look, among, seen=seen: seen.add((name, look)) or box,
        )
    settings.remember("draw_names", text)
    drive(DrawSetup()).click("With proof…")
    assert listed == waiting and len(listed) == 3


def test_a_dropped_list_too_long_for_a_race_goes_whole_to_a_draw(drive, tmp_path):
    names = [f"Holder of ticket number {number}" for number in range(8000)]
    (tmp_path / "raffle.txt").write_text("\n".join(names))
    window = drive(Home())
    window.drop(tmp_path / "raffle.txt")
    assert window.screen.roster.reading.names.names == names


def test_a_large_field_is_offered_the_track_for_crowds(drive, monkeypatch):
    monkeypatch.setattr("whirly.view.tracks.cards.DRAW_TRACK", "ring")
    window, offer = drive(home := Home()), "Large field? Ring is fairer"
    assert offer not in window.labels
    home.plan.count = 60
    window.step()
    window.click(offer)
    assert home.plan.card.title == "Ring" and offer not in window.labels


def test_check_races_the_chosen_track_to_a_verdict(drive, user_home, monkeypatch):
    monkeypatch.setattr("whirly.view.background.background_pool", in_process)
    (user_home / "bowl.yaml").write_text(QUICK + "  lanes: 1\n  interval: 0.5\n")
    settings.remember("marbles", 3)
    window = drive(Home(), (320, 200))
    window.drop(user_home / "bowl.yaml")
    window.click("Check")
    check = window.screen
    window.until(lambda: not check.running)
    assert check.findings.standing == "biased" and check.batch.finished
    assert check.findings.rulings["last"].contenders[-1].outside
    window.click("Last place: not fair")
    assert check.chosen == "last"


def test_a_broken_track_is_listed_and_says_why(drive, user_home):
    (user_home / "tracks").mkdir()
    (user_home / "tracks" / "oops.yaml").write_text("surfase: {}")
    window = drive(home := Home())
    turn_to(window, "oops")
    assert "oops.yaml:1:1" in window.screen.message
    assert home.plan.card is home.cards[0]


def test_a_kept_race_is_listed_and_replayed(drive):
    keep(Race(load_track("classic"), make_field(["Ann"]), 1))
    window = drive(Home())
    window.click("History")
    window.click("Ann won")
    assert isinstance(window.screen, race_screen.RaceScreen)


@pytest.mark.parametrize("size", [(960, 600), (1920, 1080), (960, 1000)])
@pytest.mark.parametrize(
    "clicks", [[], ["Names and seed"], ["Draw"], ["Season"], ["Season", "With proof…"], ["Watch"]]
)
def test_no_control_is_clipped_or_overlaps_another(drive, size, clicks):
    window = drive(Home(), size)
    for label in clicks:
        window.click(label)
    whole, boxes = Canvas(window.app.window.surface).box, [c.box for c in window.controls()]
    assert all(whole.overlap(box) == pytest.approx(box) for box in boxes)
    assert all(min(a.overlap(b)[2:]) < 0.01 for a, b in itertools.combinations(boxes, 2))
