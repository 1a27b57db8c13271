"""The way from the menu to each screen. A route's first word is its screen's class."""

import time
from functools import partial

import pytest

from tests.events.samples import finished, new_draw, new_season, rigged
from tests.view.race.samples import clear_race
from whirly.events.kept import keep as keep_event
from whirly.games.derby.game import make_derby
from whirly.games.polar.game import make_polar
from whirly.games.saves import SaveFile
from whirly.games.seats import make_seats
from whirly.games.session import Session
from whirly.lab.batches import open_pool
from whirly.lab.fitting.findings import FittedValue
from whirly.lab.fitting.plan import FitPlan
from whirly.lab.fitting.result import FitResult
from whirly.racing.casts import cast_field
from whirly.racing.field import make_field
from whirly.racing.race import Race
from whirly.store import settings
from whirly.store.folders import user_folder
from whirly.store.kept import export_path
from whirly.track.load import load_track
from whirly.view import background
from whirly.view.editor.fit_cards import FitResultCard
from whirly.view.games.shared.screen import GameScreen
from whirly.view.kit.job_card import JobCard
from whirly.view.race.keeping import keep
from whirly.view.race.presentation import Presentation
from whirly.view.race.video.export import Card
from whirly.view.race.video.progress_card import VideoProgressCard
from whirly.view.race.video.saving import SaveScreen


def clicks(*labels):
    def follow(window):
        for label in labels:
            window.until(label)
            window.click(label)

    return follow


def kept_race(*labels):
    def follow(window):
        keep(Race(load_track("classic"), make_field(["Ann"]), 1))
        window.screen.resumed()
        clicks(*labels)(window)

    return follow


def kept_form(window):
    keep(Race(load_track("classic"), cast_field(count=2), 1))
    clicks("History", "Form")(window)


def kept_event(make, races, *labels):
    def follow(window):
        event = finished(make(), rigged())
        keep_event(event, races=races)
        window.screen.resumed()
        clicks(*(f"{event.winners[0]} won" if label == "won" else label for label in labels))(
            window
        )

    return follow


def show_with_guests(window):
    clicks("Show", "Open the show")(window)
    for name in ("Otter", "Vole"):
        window.screen.running.guests.join(f"chat:{name}", name)


def choice_of_file(window):
    settings.remember("folder", str(user_folder()))
    clicks("Names and seed", "Open")(window)


def choice_of_column(window):
    settings.remember("draw_names", "Name,Pet\nAnn,Cat\nBo,Dog")
    clicks("Draw", "Other column")(window)


def question_about_a_list(window):
    settings.remember("draw_names", "Name,Email,Paid\nAnn,a@example.org,Yes\nBo,,No\nBo,,No")
    clicks("Draw")(window)


def video(window):
    pytest.importorskip("av")
    parts = [Card(600, lambda canvas, age: None)]
    window.app.push(VideoProgressCard(parts, export_path("video", ".mp4"), (160, 160)))


def save(window):
    window.app.push(SaveScreen(Presentation(clear_race())))


def fit_result(window):
    track, values = load_track("classic"), {"surface.slope": FittedValue(0.2, 0.19, 0.21)}
    result = FitResult(values, 1.2, track, ("A warning.",), ("A note.",), False, FitPlan(track), ())
    window.app.push(FitResultCard(result, lambda: None))


def slow_task(window):
    steps = background.in_process(partial(time.sleep, 60))
    window.app.push(JobCard("Waiting…", "It failed", steps, print))


def in_process(workers):
    """In place of `background_pool`, where a test has no need of other processes."""
    return open_pool(1)


def game(make, players, *labels):
    def follow(window):
        window.app.push(GameScreen(Session(make(2), make_seats(players), 1)))
        clicks(*labels)(window)

    return follow


def finished_game(window):
    session = Session(make_polar(2), make_seats("bot:random,bot:random"), 1)
    session.play_out()
    SaveFile().write(session)
    clicks("History", "Games", f"{session.seats[session.result().winners[0] - 1].name} won")(window)
    replay = window.screen
    for _ in range(5000):
        if window.screen is replay:
            replay.flow.skip()
            replay.update(0.05)


ROUTES = {
    "Home": clicks(),
    "Help": clicks("Keys (F1)"),
    "VolumeCard": clicks("Sound (M mutes)"),
    "RaceSetup": clicks("Names and seed"),
    "TrackPicker": clicks("Names and seed", "Speedway"),
    "FileChooser": choice_of_file,
    "OptionChooser": choice_of_column,
    "RaceScreen": clicks("Thunderball", "Watch", "Start"),
    "LineUp": clicks("Watch"),
    "CastPicker": clicks("Cast"),
    "RaceScreen replay": kept_race("History", "Ann won"),
    "History": kept_race("History"),
    "History form": kept_form,
    "CheckScreen": clicks("Check"),
    "DrawSetup": clicks("Draw"),
    "DrawSetup question": question_about_a_list,
    "KeptLists": clicks("Draw", "Your lists"),
    "SeasonSetup": clicks("Season"),
    "ShowSetup": clicks("Show"),
    "ShowScreen": show_with_guests,
    "DrawEntries": clicks("Draw", "The audience joins", "Start"),
    "DerbySeats": clicks("Whirly Derby", "Seats by phone", "Start"),
    "Lobby": clicks("Season", "With proof…"),
    "EventScreen season": kept_event(lambda: new_season(6, knockout=True), 2, "Continue"),
    "EventScreen draw": kept_event(new_draw, None, "History", "Draws", "won"),
    "VideoProgressCard": video,
    "SaveScreen": save,
    "EditorScreen": clicks("Tune"),
    "FitCard": clicks("Tune", "Fit"),
    "ShapeCard": clicks("Tune", "Shape"),
    "FitResultCard": fit_result,
    "JobCard": slow_task,
    "SetupScreen": clicks("Whirly Derby"),
    "Dialog": clicks("Polar Derby", "Rule file…"),
    "IceCreamQuestion": clicks("Polar Derby", "Start"),
    "GameScreen derby": game(make_derby, "Ann,Bo"),
    "GameScreen polar": game(make_polar, "Ann,bot:casual"),
    "Reader": game(make_polar, "Ann,Bo", "Rules"),
    "Standings": finished_game,
}
