"""The race screen, worked as a viewer works it."""

import csv
import json
import math
import weakref
from dataclasses import replace

import av
import pygame
import pytest

from tests.view.race.samples import NAMES, SMALL, blocked_race, clear_race
from whirly.history.listing import summaries
from whirly.racing.fast import fast_race
from whirly.racing.field import make_field
from whirly.racing.start import draw_start
from whirly.racing.timeline import FRAME_RATE
from whirly.track.load import load_track
from whirly.view.kit import Canvas, clipboard
from whirly.view.kit.ui import _fit_label
from whirly.view.race.keeping import finish_keeping
from whirly.view.race.screen import RaceScreen
from whirly.view.race.story.wording import results_text
from whirly.view.race.video import saving


@pytest.fixture
def watch(drive):
    """Open a race afresh, paused at race time `at` if that is given."""

    def open_race(race, at=None, **options):
        window = drive(RaceScreen(race.track, race.field, race.seed, **options), SMALL)
        if at is not None:
            window.press(pygame.K_SPACE)
            window.screen.playback.seek(at)
            window.until(lambda: window.screen.playback.time == at)
            window.step()
        return window

    return open_race


@pytest.fixture
def copied(monkeypatch):
    texts = []
    monkeypatch.setattr(clipboard, "copy", lambda text: texts.append(text) or True)
    return texts


def skip_to_results(window):
    window.press(pygame.K_END)
    window.until("Race again")


@pytest.mark.parametrize(("key", "presses", "speed"), [("down", 3, 0.25), ("up", 4, 8)])
def test_the_kept_record_is_the_headless_one_at_any_speed(watch, cli, key, presses, speed):
    window = watch(race := blocked_race(), at=0.5)
    for _ in range(presses):
        window.press(pygame.key.key_code(key))
    assert window.screen.playback.speed == speed
    for meddling in (pygame.K_SPACE, pygame.K_RIGHT, pygame.K_LEFT, pygame.K_w):
        window.press(meddling)
        window.wait(0.2)
    skip_to_results(window)

    [kept] = summaries("races")
    record = json.loads(kept.path.read_text(encoding="utf-8"))
    names, track = kept.path.with_name("names.txt"), kept.path.with_name("track.yaml")
    names.write_text("\n".join(NAMES), encoding="utf-8")
    track.write_text(json.dumps(record["track"]))
    ran = cli("race", track, "--names", names, "--thunderball", "--seed", race.seed, "--json")
    assert json.loads(ran.out) == record | {"marks": ["Chosen seed", *record["marks"]]}


def test_pause_step_speed_and_scrub(watch):
    window = watch(clear_race(), at=1)
    playback = window.screen.playback
    window.wait(0.2)
    assert playback.time == 1
    window.click("Step (.)")
    assert playback.time == pytest.approx(1 + 1 / FRAME_RATE)
    window.press(pygame.K_COMMA)
    window.press(pygame.K_LEFT)
    assert playback.time == pytest.approx(0)

    window.click("Slower (Down)")
    window.click("Play (Space)")
    before = playback.time
    window.wait(0.4)
    assert playback.time - before == pytest.approx(0.2)

    window.click("Pause (Space)")
    skip_to_results(window)
    window.click("Time")
    assert playback.time == pytest.approx(
        (playback.running_order.start + playback.running_order.podium) / 2
    )
    assert "Play (Space)" in window.labels


def test_the_podium_rises_even_when_paused(watch):
    window = watch(clear_race(), at=1)
    skip_to_results(window)
    window.wait(0.5)
    assert window.screen.playback.time > window.screen.show.running_order.podium + 0.4


def test_a_named_race_waits_for_a_key_and_is_not_kept_until_it_starts(watch):
    window = watch(clear_race(), wait_for_key=True)
    window.screen.playback.seek(-1)
    window.press(pygame.K_LALT)
    assert window.screen.playback.time < -3
    assert "Start" in window.labels
    window.press(pygame.K_x)
    window.wait(0.3)
    assert window.screen.playback.time > -3
    window.press(pygame.K_ESCAPE)
    assert summaries("races") == []


def test_a_race_left_midway_is_kept_whole(watch):
    window = watch(race := clear_race(), at=0.1)
    window.press(pygame.K_ESCAPE)
    finish_keeping()
    assert [kept.winners[0] for kept in summaries("races")] == [race.result.marbles[0].name]


def test_following_zooming_and_the_whole_track(watch):
    window = watch(clear_race(), at=1)
    show = window.screen.show
    whole, place = show.camera.scale, show.scene.positions(1)[2]
    scale = Canvas(window.app.window.surface).scale

    window.click([pixel / scale for pixel in show.camera.to_screen(place)])
    window.wait(1)
    assert show.viewpoint.followed == 2
    assert show.camera.centre == pytest.approx(place, abs=8)
    assert show.camera.scale == pytest.approx(2**0.5 * whole, rel=0.01)

    window.click(show.board.shown[1].centre)
    assert show.viewpoint.followed == 1

    window.press(pygame.K_w)
    window.wait(1)
    assert show.camera.scale == pytest.approx(whole, rel=0.01)
    assert show.camera.centre == pytest.approx((0, 0), abs=0.5)

    window.wheel(1, (300, 300))
    window.wait(0.2)
    assert show.camera.scale > 1.2 * whole


def test_results_are_copied_once_there_are_any_and_race_again_draws_a_seed(watch, copied):
    window = watch(race := blocked_race(), at=0.5)
    window.press(pygame.K_c)
    assert not copied
    skip_to_results(window)
    window.click("Copy results")
    title, *rows = (line.split("\t") for line in copied[0].splitlines())
    assert title == [f"Classic, seed {race.seed}"]
    assert [row[1] for row in rows] == [marble.name for marble in race.result.marbles]
    assert (rows[0][0], rows[-1][2]) == ("1", "stopped")

    window.click("Race again")
    again = window.screen.show.race
    assert (again.track, again.field) == (race.track, race.field)
    assert again.seed != race.seed
    assert window.screen.playback.time < 0


def test_a_search_lists_and_follows_a_name_whatever_its_case_and_accents(watch):
    window = watch(clear_race(), at=1)
    show = window.screen.show
    window.press(pygame.K_f)
    for letter in "zoe":
        window.press(ord(letter))
    assert [show.story.names[ball] for ball in show.board.shown] == ["Zoë"]
    window.press(pygame.K_w)
    assert (show.board.shown, show.viewpoint.shot) == ({}, None)
    window.press(pygame.K_BACKSPACE)
    window.press(pygame.K_RETURN)
    assert show.story.names[show.viewpoint.followed] == "Zoë"
    window.press(pygame.K_ESCAPE)
    assert len(show.board.shown) == len(NAMES)


def test_the_streaming_view_has_no_buttons_and_its_keys_work(watch):
    window = watch(clear_race(), at=1, streaming=True)
    assert window.labels == []
    window.press(pygame.K_END)
    window.until(lambda: window.screen.show.at_podium(window.screen.playback.time))
    assert window.labels == []
    window.press(pygame.K_ESCAPE)
    assert "Race again" in window.labels
    window.press(pygame.K_h)
    assert window.labels == []


@pytest.mark.parametrize(("leave", "calls"), [("Skip", 1), ("Back", 0), (None, 1)])
def test_a_race_within_an_event_hands_control_back_and_is_not_kept(watch, leave, calls):
    called = []
    window = watch(clear_race(), at=1, places=2, then=lambda: called.append(True))
    if leave:
        window.click(leave)
    else:
        window.screen.playback.seek(math.inf)
        window.until(lambda: not window.is_open)
    assert (window.is_open, len(called), summaries("races")) == (False, calls, [])


def test_the_results_are_saved_as_a_table_a_picture_and_a_clip(watch, user_home, monkeypatch):
    monkeypatch.setitem(saving.SIZES, "Wide", (160, 100))
    window = watch(race := clear_race())
    skip_to_results(window)
    for choice in ("Table", "Picture", "Highlights"):
        window.click("Save…")
        window.click(choice)
        window.until("Copy the path")
        window.click("OK")
    window.click("Save…")
    window.click("Video")
    window.click("Cancel")
    saved = {path.suffix: path for path in (user_home / "exports").iterdir()}
    assert len(saved) == len(list((user_home / "exports").iterdir())) == 3
    rows = list(csv.DictReader(saved[".csv"].read_text("utf-8-sig").splitlines()))
    assert [row["name"] for row in rows] == [marble.name for marble in race.result.marbles]
    assert pygame.image.load(saved[".png"]).get_size() == (160, 100)
    with av.open(str(saved[".mp4"])) as clip:
        assert 5 < clip.duration / av.time_base <= 30


def test_a_copied_name_stays_text_in_a_spreadsheet():
    result = clear_race().result
    formula = replace(result, marbles=(replace(result.marbles[0], name="=1+1"),))
    assert "\t'=1+1\t" in results_text("Classic", formula)


def test_a_folder_that_cannot_be_written_costs_only_the_record(watch, user_home):
    (user_home / "races").write_text("in the way")
    window = watch(clear_race())
    skip_to_results(window)
    assert "not kept" in window.app.toast_text


@pytest.mark.parametrize("size", [(640, 400), (960, 600), (1280, 720), (450, 800)])
def test_the_camera_s_buttons_have_whole_words_and_the_clock_s_have_none(drive, size):
    race = clear_race()
    window = drive(RaceScreen(race.track, race.field, race.seed), size)
    canvas = Canvas(window.app.window.surface)
    for label in ("Auto", "Whole", "Names"):
        assert _fit_label(canvas, window.find(label), label, "chosen", None).whole
    assert not _fit_label(canvas, window.find("Step (.)"), "Step (.)", "plain", "step").whole


def test_a_race_frees_the_tables_of_the_tracks_before_it(watch):
    earlier = load_track("ring", overrides={"time_limit": 77}), make_field(2), 1
    tables = weakref.ref(draw_start(*earlier).setting)
    fast_race(*earlier)
    watch(clear_race())
    assert tables() is None
