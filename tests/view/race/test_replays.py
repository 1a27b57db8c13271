"""Kept races shown again: exactly, as a reconstruction, or as a record that was changed."""

import json
from pathlib import Path

import pygame
import pytest

from tests.history.samples import stored_result
from tests.view.race.samples import SMALL, blocked_race, close_race
from whirly.errors import WhirlyError
from whirly.formats import records
from whirly.history.listing import summaries
from whirly.racing import replay as replaying
from whirly.racing.build import trial
from whirly.racing.race import Race
from whirly.racing.timeline import COLUMNS, STAGE, X, Y
from whirly.store.kept import motion_path
from whirly.track.course import compile_course
from whirly.view.kit import Canvas, theme
from whirly.view.race.keeping import finish_keeping, keep
from whirly.view.race.presentation import present
from whirly.view.race.screen import RaceScreen, record_screen
from whirly.view.race.story.labelling import Labelling
from whirly.view.race.story.wording import results_table, results_text

FIXTURES = Path(__file__).parents[2] / "fixtures"
EARLIER = "Run by an earlier version of Whirly"


@pytest.fixture
def words_at_the_end(monkeypatch):
    def drawn(show):
        texts, text = [], Canvas.text
        with monkeypatch.context() as patch:
            patch.setattr(
                Canvas, "text", lambda c, t, *a, **k: texts.append(t) or text(c, t, *a, **k)
            )
            show.race.finish()
            show.running_order.reach(9999)
            show.draw(pygame.Surface(SMALL, depth=32), show.running_order.podium + 3)
        return texts

    return drawn


def upgrade(monkeypatch):
    monkeypatch.setattr(records, "ENGINE_VERSION", records.ENGINE_VERSION + 1)


def swap_the_first_two(path):
    """With their slots, so that only racing or the kept motion can show it."""
    record = json.loads(path.read_text())
    first, second = record["marbles"][:2]
    for key in ("name", "team", "slot"):
        first[key], second[key] = second[key], first[key]
    path.write_text(json.dumps(record))
    return first["name"]


def test_the_window_keeps_a_race_that_a_later_version_shows_exactly(drive, monkeypatch):
    race = close_race()
    window = drive(RaceScreen(race.track, race.field, race.seed), SMALL)
    window.press(pygame.K_END)
    window.until("Race again")
    finish_keeping()
    [kept] = summaries("races")
    kept.path.write_text(json.dumps(json.loads(kept.path.read_text())), encoding="utf-16")
    upgrade(monkeypatch)
    monkeypatch.setattr(replaying, "Race", None)

    window.app.replace(window.screen, record_screen(stored_result(kept.path)))
    window.press(pygame.K_END)
    window.until("Photo finish")
    show = window.screen.show
    assert show.race.timeline.frames.tobytes() == race.timeline.frames.tobytes()
    assert (show.story.doubt, show.story.marks, show.labelling.marks) == (
        None,
        [EARLIER],
        ("Changed track", "Record not checked", "Replay"),
    )
    window.press(pygame.K_ESCAPE)
    assert len(summaries("races")) == 1


@pytest.mark.parametrize(("later", "motion"), [(False, False), (False, True), (True, True)])
def test_an_edited_record_is_called_changed_and_has_no_podium(
    monkeypatch, words_at_the_end, later, motion
):
    swap_the_first_two(path := keep(close_race()))
    if not motion:
        motion_path(path).unlink()
    if later:
        upgrade(monkeypatch)
    words = words_at_the_end(show := present(stored_result(path)))
    assert {"This record was changed", "Changed record", "The record says"} <= set(words)
    assert not any("wins" in text for text in words)
    assert show.running_order.podium == show.running_order.race_end


def test_a_sound_heat_of_a_changed_event_has_the_mark_in_red(monkeypatch):
    fills, rect = [], Canvas.rect
    monkeypatch.setattr(Canvas, "rect", lambda *a, **k: fills.append(a[2]) or rect(*a, **k))
    show = present(close_race(), Labelling(marks=("Changed record",)))
    show.draw(pygame.Surface(SMALL, depth=32), show.start)
    assert theme.BAD in fills and theme.GOLD not in fills


def test_another_machine_s_race_is_a_reconstruction_and_its_results_stand(words_at_the_end):
    winner = swap_the_first_two(path := keep(close_race()))
    motion_path(path).unlink()
    path.write_text(path.read_text().replace(trial(), "another"))
    show = present(stored_result(path))
    assert f"{winner} wins!" in words_at_the_end(show)
    assert "This machine" in show.story.doubt[1]
    assert show.story.names[show.story.order(1)[0]] == winner
    assert show.story.caption(show.running_order.key_moments.win.time + 0.1) is None


@pytest.mark.parametrize("can_start", [True, False])
def test_the_first_engine_s_record_opens_whole_and_says_so(
    monkeypatch, words_at_the_end, can_start
):
    def refuse(*_, **__):
        raise WhirlyError("the field does not fit")

    upgrade(monkeypatch)
    if not can_start:
        monkeypatch.setattr(replaying, "Race", refuse)
    show = present(record := stored_result(FIXTURES / "format1" / "race.json"))
    show.draw(pygame.Surface(SMALL, depth=32), show.start)
    assert show.story.final(show.start) == record.result
    assert "An earlier version" in show.story.doubt[1]
    assert {EARLIER, f"{record.result.marbles[0].name} wins!"} <= set(words_at_the_end(show))


def test_damaged_motion_costs_only_itself(drive):
    path = keep(race := blocked_race())
    motion_path(path).write_bytes(motion_path(path).read_bytes()[:-999])
    window = drive(record_screen(stored_result(path)), SMALL)
    assert "damaged, so the race is run again" in window.app.toast_text
    assert window.screen.show.race.finish() == race.result


def test_a_race_that_ended_once_it_was_decided_runs_again_as_itself():
    race = close_race()
    motion_path(path := keep(Race(race.track, race.field, race.seed, places=1))).unlink()
    show = present(stored_result(path))
    assert show.race.finish().ending == "decided"
    assert show.story.doubt is None


def test_the_sample_of_kept_motion_still_lies_on_its_course(words_at_the_end):
    show = present(record := stored_result(FIXTURES / "format2" / "race.json"))
    assert isinstance(show.race, replaying.FinishedRace)
    assert f"{record.result.marbles[0].name} wins!" in words_at_the_end(show)
    rows, course = show.race.timeline.frames.reshape(-1, COLUMNS), compile_course(record.track)
    for number, stage in enumerate(course.stages):
        places = rows[rows[:, STAGE] == number, X : Y + 1] - stage.origin
        assert stage.floor.room(*places.T).min() > 7
        assert abs(stage.floor.way_to_go(*places.T)).min() < 15


def test_a_table_and_a_copy_of_a_record_that_is_not_checked_say_so():
    show = present(record := stored_result(FIXTURES / "format2" / "race.json"))
    headings, *rows = results_table(record.result, show.labelling.marks)
    assert (headings[-1], {row[-1] for row in rows}) == ("marks", {"Record not checked"})
    assert "Record not checked" in results_text("A track", record.result, show.labelling.marks)
    assert "marks" not in results_table(record.result, ["Replay"])[0]
