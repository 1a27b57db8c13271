import csv
import json

import pygame
import pytest

from tests.events.samples import FOUR, draw_plan, finished, new_draw, new_season, quick, rigged
from tests.view.routes import in_process
from whirly.events import draw as draws
from whirly.events import trust
from whirly.events.kept import keep
from whirly.events.season import plan_season
from whirly.formats.names.entries import Entry
from whirly.history.listing import summaries
from whirly.history.opening import open_record
from whirly.racing.casts import cast_field
from whirly.racing.fast import lone_race
from whirly.racing.race import Race
from whirly.view.events.lobby import Lobby
from whirly.view.events.parts import event_looks, heat_labelling
from whirly.view.events.video import event_video
from whirly.view.kit import Canvas, entrant_looks
from whirly.view.menu.draw_setup import DrawSetup
from whirly.view.menu.history import History
from whirly.view.menu.home import Home
from whirly.view.menu.opening import record_screen
from whirly.view.race.favourite import set_favourite
from whirly.view.race.picture.scene import Scene
from whirly.view.race.screen import RaceScreen
from whirly.view.race.video.export import Card


@pytest.fixture
def quick_races(monkeypatch):
    monkeypatch.setattr("whirly.view.events.runner.background_pool", in_process)
    monkeypatch.setattr("whirly.view.events.runner.racer_for", lambda _: rigged())


def test_a_draw_is_watched_to_its_winner_with_real_workers(drive):
    plan = draw_plan(FOUR[:2])
    window = drive(Lobby(plan), (320, 200))
    assert "Phrase" not in window.labels
    window.click("With proof")
    window.type("owl")  # with no click in its box
    window.click("Start")
    race = window.screen.show.race
    assert isinstance(window.screen, RaceScreen)
    assert not {"R", "S"} & dict(window.screen.keys).keys()  # a heat is not rerun or saved alone
    window.until("Export", seconds=3000)
    (kept,) = summaries("draws")
    assert kept.winners == (race.finish().marbles[0].name,)
    assert kept.seed == trust.phrase_seed(plan.fingerprint, "owl")


def test_heats_are_skipped_and_the_winner_is_left_out_of_the_next_draw(
    drive, quick_races, monkeypatch, user_home
):
    monkeypatch.setattr(draws, "LARGEST_HEAT", 3)
    left_out = []
    window = drive(Lobby(draw_plan([*FOUR, "Ed"]), leave_out=left_out.extend))
    window.click("With proof")
    window.click("Phrase")
    window.type("owl")
    window.click("Start")
    screen = window.screen
    window.click("Skip to the final")
    assert (screen.shown, screen.has_ended) == (2, False)
    window.click("Skip")
    for label in ("Export", "Table", "OK"):
        window.click(label)
    (table,) = (user_home / "exports").iterdir()
    winners = [row["name"] for row in csv.DictReader(table.read_text().splitlines())]
    assert winners == screen.event.winners
    window.click("Draw again without the winner")
    assert set(window.screen.plan.marbles) == {*FOUR, "Ed"} - {*winners}
    before, after = event_looks(screen.event.plan), event_looks(window.screen.plan)
    assert all(after[name] == before[name] for name in window.screen.plan.marbles)
    assert left_out == winners
    window.click("Back")
    assert window.screen is screen


def test_marbles_keep_their_looks_in_a_knock_out_and_borrow_none_from_a_team_mate():
    own = Entry("Ann", team="A", colour="teal", emoji="🐢")
    season = new_season([own, Entry("Al", team="A"), "Bo", "Cy", "Di", "Ed"], knockout=True)
    plan, field = season.plan, season.plan.field
    listed = dict(zip(field.entrants, entrant_looks(field.entrants), strict=True))
    shown = {}
    for heat in season.heats:
        labelling = heat_labelling(season, heat, event_looks(plan), ())
        scene = Scene(Race(heat.track, heat.field, heat.seed), labelling.looks)
        shown |= zip(heat.field.entrants, scene.looks, strict=True)
    assert shown == listed


def test_a_name_is_found_in_a_long_list_without_its_accents(drive):
    window = drive(lobby := Lobby(draw_plan(["Zoë", *(f"t{number}" for number in range(40))])))
    window.click("Find a name")
    window.type("zoe")
    assert lobby.search.found == ["Zoë"]


def test_a_season_is_saved_after_each_race_shown_and_continued_from_the_menu(drive, quick_races):
    window = drive(Lobby(new_season(races=3).plan))
    window.click("Start")
    assert isinstance(window.screen, RaceScreen)
    window.step()
    window.click("Skip")
    assert [(kept.races, kept.finished) for kept in summaries("seasons")] == [(1, False)]
    window.app.push(Home())  # as after a kill: the first screen is never closed
    window.step()
    window.click("Continue")
    assert window.screen.shown == 1
    window.click("Skip to the end")
    assert [(kept.races, kept.finished) for kept in summaries("seasons")] == [(3, True)]


@pytest.mark.parametrize(
    ("entries", "finding"), [(2, "The record holds"), (9, "The record was changed")]
)
def test_a_record_is_checked_when_it_is_opened(drive, monkeypatch, user_home, entries, finding):
    monkeypatch.setattr("whirly.view.events.runner.background_pool", in_process)
    path = keep(finished(new_draw(FOUR[:2]), lone_race))
    path.write_text(text := json.dumps({**json.loads(path.read_text()), "entries": entries}))
    window = drive(History("draws"))
    window.app.push(record_screen(path))
    window.until(finding, seconds=3000)
    window.click("Export")
    assert ("Table" in window.labels) == (finding == "The record holds")
    for label in ("Record", "OK"):
        window.click(label)
    (exported,) = (user_home / "exports").iterdir()
    assert ("Changed record" in json.loads(exported.read_text())["marks"]) == (entries == 9)
    assert open_record(exported).subject.is_changed == (entries == 9)
    window.click("Back")
    window.until("This record was changed" if entries == 9 else lambda: True, seconds=3000)
    assert path.read_text() == text


@pytest.mark.parametrize("size", [(320, 180), (180, 320)])
@pytest.mark.parametrize(
    ("make", "races"),
    [
        (lambda: new_draw([f"t{n}" for n in range(250)], winners=40), 1),
        (lambda: new_season(races=2), 2),
        (lambda: new_season(5, knockout=True), 4),
    ],
    ids=["draw", "season", "knock-out"],
)
def test_a_film_has_a_card_before_and_after_each_race(make, races, size):
    parts = event_video(finished(make(), rigged()))
    assert sum(not isinstance(part, Card) for part in parts) == races
    assert all(isinstance(parts[end], Card) for end in (0, -1))
    pictures = set()
    for card in (cards := [part for part in parts if isinstance(part, Card)]):
        picture = pygame.Surface(size, depth=32)
        next(card.frames(picture))
        pictures.add(picture.get_buffer().raw)
    assert len(pictures) == len(cards)


def test_a_long_wait_for_the_first_result_is_explained(drive, quick_races, monkeypatch):
    monkeypatch.setattr("whirly.view.events.runner.Runner.poll", lambda runner: None)
    said, text = [], Canvas.text
    monkeypatch.setattr(Canvas, "text", lambda *a, **k: said.append(a[1]) or text(*a, **k))
    monkeypatch.setattr(draws, "LARGEST_HEAT", 3)
    window = drive(Lobby(draw_plan([*FOUR, "Ed"])), (320, 200))
    window.click("Start")
    window.click("Skip")
    window.wait(1)
    assert "The very first can take a minute" not in said
    window.wait(4)
    assert "The very first can take a minute" in said


def test_going_back_after_drawing_again_does_not_bring_the_winner_back_in(
    drive, quick_races, tmp_path
):
    window = drive(setup := DrawSetup())
    (names := tmp_path / "names.txt").write_text("\n".join(FOUR))
    window.drop(names)
    for label in ("Start", "Skip", "Draw again without the winner"):
        window.until(label)
        window.click(label)
    others = set(window.screen.show.race.field.teams)
    window.press(pygame.K_ESCAPE)
    window.press(pygame.K_ESCAPE)
    assert window.screen is setup
    window.click("With proof…")
    assert set(window.screen.plan.marbles) == others and len(others) == 3


def test_a_phrase_is_typed_as_soon_as_the_proof_opens(drive, quick_races):
    window = drive(Lobby(draw_plan(FOUR), proving=True))
    window.type("owl")
    window.press(pygame.K_RETURN)
    assert window.app.screens[0].event.seeding.phrase == "owl"


@pytest.mark.parametrize(
    ("knockout", "first", "last"),
    [(False, "is 3rd in the table", "ends 3rd of 4"), (True, "is out", "ends 3rd of 4")],
)
def test_a_skipped_race_says_how_the_pick_did(drive, monkeypatch, knockout, first, last):
    field = cast_field("toybox", 4)
    by_name = rigged(lambda entrants: sorted(entrants, key=lambda each: each.name))
    monkeypatch.setattr("whirly.view.events.runner.background_pool", in_process)
    monkeypatch.setattr("whirly.view.events.runner.racer_for", lambda _: by_name)
    set_favourite("Midnight")
    window = drive(Lobby(plan_season([quick()] * 2, field, knockout=knockout)))
    window.click("Start")
    window.until("Start")  # on the line-up
    window.click("Start")
    window.until("Skip")
    window.click("Skip")
    assert window.app.toast_text == f"Your pick, Midnight, was 3rd in that race, and {first}"
    window.click("Skip to the end")
    assert window.app.toast_text == f"Your pick, Midnight, {last}"
