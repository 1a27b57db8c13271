"""The way from the menu to each screen. A route's first word is its screen's class."""

from whirly.games.derby.game import make_derby
from whirly.games.polar.game import make_polar
from whirly.games.saves import SaveFile
from whirly.games.seats import make_seats
from whirly.games.session import Session
from whirly.racing.field import make_field
from whirly.racing.race import Race
from whirly.track.load import load_track
from whirly.view.games.screen import GameScreen
from whirly.view.race.history import keep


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


def game(make, players, *labels):
    def follow(window):
        window.app.push(GameScreen(Session(make(2), make_seats(players), 1)))
        clicks(*labels)(window)

    return follow


def finished_game(window):
    session = Session(make_polar(2), make_seats("bot:random,bot:random"), 1)
    session.play_out()
    SaveFile().write(session)
    clicks("Your games", "Watch")(window)
    replay = window.screen
    for _ in range(5000):
        if window.screen is replay:
            replay.flow.skip()
            replay.update(0.05)


ROUTES = {
    "Home": clicks(),
    "Help": clicks("Keys (F1)"),
    "RaceSetup": clicks("Names and seed"),
    "TrackPicker": clicks("Names and seed", "Speedway"),
    "RaceScreen": clicks("Thunderball", "Race"),
    "RaceScreen replay": kept_race("Ann won"),
    "RecentRaces": kept_race("See all"),
    "EditorScreen": clicks("Track editor"),
    "SetupScreen": clicks("Whirly Derby"),
    "Dialog": clicks("Polar Derby", "Rule file…"),
    "IceCreamQuestion": clicks("Polar Derby", "Start"),
    "GameScreen derby": game(make_derby, "Ann,Bo"),
    "GameScreen polar": game(make_polar, "Ann,bot:casual"),
    "Reader": game(make_polar, "Ann,Bo", "Rules"),
    "ShelfScreen": clicks("Your games"),
    "Standings": finished_game,
}
