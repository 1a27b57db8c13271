"""Make the pictures in docs/images, with no display.

    python tools/pictures.py [NAME ...]

Each is the product's own drawing of a real race or game. Names are menu, race, animation, editor,
derby, polar and tracks; the default is all of them.
"""

import argparse
import itertools
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import cache
from pathlib import Path

import numpy as np
import pygame
from PIL import Image

from tests.view.driver import Driver
from tools.scratch import scratch_environment
from whirly.games.derby.game import make_derby
from whirly.games.game import Game
from whirly.games.polar.game import make_polar
from whirly.games.seats import make_seats
from whirly.games.session import Session
from whirly.racing.fast import lone_race
from whirly.racing.field import make_field
from whirly.racing.race import Race
from whirly.track.catalog import list_tracks
from whirly.track.load import load_track
from whirly.view.editor.screen import editor_screen
from whirly.view.games.screen import GameScreen
from whirly.view.kit import Screen
from whirly.view.menu.home import Home
from whirly.view.race.director import CLOSE_FINISH
from whirly.view.race.history import keep
from whirly.view.race.presentation import Presentation
from whirly.view.race.screen import RaceScreen
from whirly.view.tracks.showpiece import Showpiece

FOLDER = Path(__file__).parent.parent / "docs" / "images"
WINDOW, ANIMATION, TRACK_SIDE = (1152, 720), (704, 440), 320
NAMES = (
    "Ann", "Boris", "Chen", "Dara", "Émile", "Fatima",
    "Gus", "Hana", "Ivo", "Jun", "Kofi", "Zoë",
)  # fmt: skip
_GIF_FRAME_RATE = 20
_GAME_SEED = 4
_EDITOR_RACES, _EDITOR_PATIENCE = 1000, 300


def menu() -> None:
    for track, seed in (("pegs", 1), ("classic", 2), ("speedway", 3)):
        keep(Race(load_track(track), make_field(NAMES), seed))
    with _window(Home()) as window:
        window.wait(3)
        _save(window.app.window.surface, "menu")


def race() -> None:
    shown = _exciting_race()
    with _window(RaceScreen(shown.track, shown.field, shown.seed)) as window:
        screen = window.screen
        window.until(lambda: screen.show.programme.shot(screen.playback.time + 0.2) > 0)
        screen.playback.update = lambda dt: None  # so that the standings settle, without a pause
        window.wait(1.5)
        _save(window.app.window.surface, "race")


def animation() -> None:
    """Three scenes, each with the camera still: a GIF stays small only where nothing changes."""
    show = Presentation(_exciting_race())
    programme, win = show.programme, show.race.finish().marbles[0].time
    programme.reach(win)
    scenes = [
        _scene(show, 0, -0.5, 4.8),
        _scene(show, programme.director.closest_shot - 1, win - 0.8, win + 0.45),
        _scene(show, 0, programme.podium + 1.3, programme.podium + 2.1),
    ]
    first, *rest = itertools.chain.from_iterable(scenes)
    milliseconds = [1000 // _GIF_FRAME_RATE] * len(rest) + [1200]
    first.save(
        FOLDER / "race.gif", save_all=True, append_images=rest, duration=milliseconds, loop=0
    )


def editor() -> None:
    with _window(editor_screen()) as window:
        live, deadline = window.screen.live, time.monotonic() + _EDITOR_PATIENCE
        while not (live.edited and live.edited.main.tally.races >= _EDITOR_RACES):
            if time.monotonic() > deadline:
                raise TimeoutError("the editor's figures did not come")
            time.sleep(0.1)
            window.step()
        window.click("Collide")
        window.move((0, 0))
        window.wait(1)
        _save(window.app.window.surface, "editor")


def derby() -> None:
    _game(make_derby(3), "derby", "pick", nth=4)


def polar() -> None:
    _game(make_polar(3), "polar", "deciding", nth=7)


def tracks() -> None:
    for entry in list_tracks():
        showpiece = Showpiece(load_track(entry.path))
        showpiece.update(2.5)
        _save(showpiece.picture(TRACK_SIDE), f"track-{entry.name}", "RGBA")


@cache
def _exciting_race() -> Race:
    """The first seed with lead changes, a photo finish, a full podium and somebody stopped."""
    track, field = load_track(), make_field(NAMES, thunderball=True)
    for seed in itertools.count(1):
        result = lone_race(track, field, seed)
        times = [marble.time for marble in result.marbles if marble.time is not None]
        close = 3 <= len(times) < len(NAMES) and times[1] - times[0] < CLOSE_FINISH
        bright = result.marbles[0].name in NAMES[:8]  # a dark winner is lost on the podium
        if close and bright and result.lead_changes >= 2:
            break
    return Race(track, field, seed)


def _scene(show: Presentation, shot: int, start: float, end: float) -> list[Image.Image]:
    show.viewpoint.shot, surface = shot, pygame.Surface(ANIMATION, depth=32)
    moment, frames = start, []
    while moment < end:
        show.draw(surface, moment, 1 / _GIF_FRAME_RATE if frames else None)
        frames.append(_image(surface, "RGB"))
        moment = show.next_time(moment, 1 / _GIF_FRAME_RATE)
    palette = _palette(Image.fromarray(np.vstack(frames[:: len(frames) // 4])))
    return [frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames]


def _game(game: Game, name: str, phase: str, *, nth: int) -> None:
    """Bots play for everybody, up to the `nth` time that the person must choose in `phase`."""
    bots = Session(game, make_seats("bot:casual,bot:expert,bot:casual"), _GAME_SEED)
    session = Session(game, make_seats("Ann,bot:expert,bot:casual"), _GAME_SEED)
    while nth := nth - (session.person_to_move is not None and session.state.phase == phase):
        session.play(bots.play(bots.decide()).action)
    with _window(GameScreen(session)) as window:
        window.wait(2)
        _save(window.app.window.surface, name)


@contextmanager
def _window(screen: Screen) -> Iterator[Driver]:
    window = Driver(screen, WINDOW)
    with closing(window.app):
        yield window


def _image(surface: pygame.Surface, mode: str) -> Image.Image:
    return Image.frombytes(mode, surface.get_size(), pygame.image.tobytes(surface, mode))


def _palette(image: Image.Image) -> Image.Image:
    """Colours spread widely first, or the bowl and the table would leave none for the marbles."""
    return image.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=200)


def _save(surface: pygame.Surface, name: str, mode: str = "RGB") -> None:
    """With a palette, which makes the file a third of the size."""
    image = _image(surface, "RGB")
    small = image.quantize(palette=_palette(image))
    if mode == "RGBA":
        small = small.convert("RGBA")
        small.putalpha(_image(surface, mode).getchannel("A"))
    small.save(FOLDER / f"{name}.png", optimize=True)


PICTURES = {make.__name__: make for make in (menu, race, animation, editor, derby, polar, tracks)}


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("names", nargs="*", metavar="NAME")
    names = parser.parse_args().names or list(PICTURES)
    if unknown := set(names) - set(PICTURES):
        parser.error(f"no picture is called {min(unknown)}")
    FOLDER.mkdir(exist_ok=True)
    for name in names:
        with scratch_environment():
            PICTURES[name]()
        print(f"Made {name}")


if __name__ == "__main__":
    main()
