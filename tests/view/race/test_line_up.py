import math

import pygame

from whirly.history.opening import open_record
from whirly.racing.casts import cast_field
from whirly.racing.race import Race
from whirly.track.load import load_track
from whirly.view import sound
from whirly.view.kit import Canvas
from whirly.view.menu.history import History
from whirly.view.menu.home import Home
from whirly.view.race import presentation
from whirly.view.race.hud import banners
from whirly.view.race.hud.course_map import CourseMap
from whirly.view.race.keeping import keep
from whirly.view.race.line_up import LineUp
from whirly.view.race.screen import RaceScreen, record_screen

SMALL = 320, 200
RACE = load_track("classic"), cast_field("gems", 2), 1


def test_the_race_waits_for_the_line_up_and_then_starts_by_itself(drive):
    window = drive(race := RaceScreen(*RACE), SMALL)
    window.wait(7)
    assert isinstance(window.screen, LineUp)
    assert race.playback.time == race.show.start
    window.wait(1.5)
    assert window.screen is race


def test_a_stream_s_line_up_has_no_buttons(drive):
    window = drive(race := RaceScreen(*RACE, streaming=True), SMALL)
    assert window.labels == ["Ruby", "Sapphire"]
    window.press(pygame.K_RETURN)
    assert window.screen is race


def test_the_viewer_hears_once_how_their_pick_did(drive, monkeypatch):
    window, said, played = drive(race := RaceScreen(*RACE), SMALL), set(), []
    second = race.show.race.finish().marbles[1]
    window.click(second.name)
    window.click("Start")
    monkeypatch.setattr(banners, "draw_caption", lambda canvas, strip, text, *_: said.add(text))
    monkeypatch.setattr(sound, "play", played.append)
    news = f"Your pick, {second.name}, is 2nd of 2"
    race.playback.seek(second.time - 0.5)
    window.step()
    assert news not in said
    window.wait(1.2)
    assert news in said
    race.playback.skip()
    window.step(2)
    said.clear()
    window.step()
    assert (said, played) == ({news}, ["score"])


def test_a_pick_that_is_knocked_out_is_told_of_at_once(drive, monkeypatch):
    track = load_track("showdown", overrides={"laps": 2})
    window, said = drive(race := RaceScreen(track, cast_field("gems", 3), 1), SMALL), set()
    race.show.running_order.reach(math.inf)
    (out,) = race.show.scene.motion.events("out")
    window.click(name := race.show.story.names[out.ball])
    window.click("Start")
    monkeypatch.setattr(banners, "draw_caption", lambda canvas, strip, text, *_: said.add(text))
    race.playback.seek(out.time - 0.5)
    window.step(2)
    assert not any("Your pick" in text for text in said)
    window.wait(1.2)
    assert f"Your pick, {name}, was knocked out" in said


def test_the_heart_is_beside_a_small_marble_and_under_the_map(drive, monkeypatch):
    window, drawn = drive(race := RaceScreen(load_track("speedway"), *RACE[1:])), []
    window.click("Ruby")
    window.click("Start")
    race.playback.seek(2)
    window.until(lambda: race.playback.time >= 2)
    monkeypatch.setattr(CourseMap, "draw", lambda _, ui, boxes, *a: drawn.append("map") or boxes[0])
    monkeypatch.setattr(
        Canvas, "icon", lambda _, name, at, *a: drawn.extend([at] * (name == "heart"))
    )
    window.step()
    assert drawn[2:] == ["map"]
    race.show.viewpoint.show_whole_track()
    window.wait(1.5)
    show = race.show
    centre = show.camera.to_screen(show.scene.positions(race.playback.time)[0].tolist())
    radius = show.scene.motion.radii[0] * show.camera.scale
    assert radius < 8
    assert 9 < math.dist(drawn[-1], centre) - radius < 11


def test_a_podium_without_a_chart_leaves_room_for_word_of_the_pick(drive, monkeypatch):
    window, boxes = drive(race := RaceScreen(*RACE), SMALL), {}
    window.click("Ruby")
    window.click("Start")
    race.playback.skip()
    window.until("Race again")
    monkeypatch.setattr(banners, "draw_caption", lambda _, box, *a: boxes.update(strip=box))
    monkeypatch.setattr(presentation, "draw_podium", lambda _, box, *a: boxes.update(podium=box))
    window.step()
    assert not race.show.story.has_chart
    assert boxes["podium"].bottom <= boxes["strip"].y


def test_history_ranks_the_marbles_by_their_form(drive):
    window = drive(history := History("form"), SMALL)
    assert history.form.rows == []
    keep(race := Race(*RACE))
    window.click("Races")
    window.click("Form")
    placed = [(marble.name, [marble.place]) for marble in race.result.marbles]
    assert [(name, form) for name, _, form in history.form.rows] == placed


def test_a_replay_keeps_the_looks_and_has_no_line_up(drive):
    window = drive(replay := record_screen(open_record(keep(Race(*RACE))).subject), SMALL)
    assert window.screen is replay
    assert all(look.design for look in replay.show.scene.looks)


def test_the_menu_races_the_chosen_cast_and_escape_goes_back_to_it(drive):
    window = drive(home := Home())
    for label in ("Cast", "Planets", "Watch"):
        window.click(label)
    assert "Saturn" in window.labels
    window.press(pygame.K_ESCAPE)
    assert window.screen is home
