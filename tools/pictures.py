"""Make the pictures in docs/images, with no display.

    python tools/pictures.py [NAME ...]

Each is the product's own drawing of a real race or game. Names are menu, race, animation, editor,
tutorial, derby, polar and tracks; the default is all of them.
"""

import argparse
import itertools
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from unittest import mock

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
from whirly.racing.casts import cast_field
from whirly.racing.fast import fast_race
from whirly.racing.field import make_field
from whirly.racing.race import Race
from whirly.track.catalog import list_tracks
from whirly.track.load import load_track
from whirly.view.editor.screen import editor_screen
from whirly.view.games.shared.screen import GameScreen
from whirly.view.kit import Screen
from whirly.view.menu.home import Home
from whirly.view.race.presentation import Presentation
from whirly.view.race.screen import RaceScreen
from whirly.view.race.story.key_moments import CLOSE_FINISH
from whirly.view.race.story.running_order import RunningOrder
from whirly.view.tracks.preview import TrackPreview

FOLDER = Path(__file__).parent.parent / "docs" / "images"
WINDOW, ANIMATION, TRACK = (1152, 720), (704, 440), (480, 300)
_GIF_FRAME_RATE = 20
# A course, a cast, and the seconds of the race at which a scene starts and ends.
_SCENES = (
    ("speedway", "toybox", 6.3, 8.1),
    ("alpine", "gems", 1.4, 2.9),
    ("showdown", "planets", 3.3, 4.7),
)
_GAME_SEED = 4
_EDITOR_RACES, _TUTORIAL_RACES, _EDITOR_PATIENCE = 200, 1500, 300


def menu() -> None:
    with _window(Home()) as window:
        window.move((0, 0))
        window.wait(8)
        _save(window.app.window.surface, "menu")


def race() -> None:
    _race_window(_close_race("speedway"), 7.4, "race")


def animation() -> None:
    """Several scenes, each with the camera still: a GIF stays small only where nothing changes."""
    scenes = [
        _scene(Presentation(Race(load_track(track), cast_field(cast), 1)), start, end)
        for track, cast, start, end in _SCENES
    ]
    show = Presentation(_close_race("speedway"))
    win = show.race.finish().marbles[0].time
    scenes.append(_scene(show, win - 0.6, win + 0.2))
    scenes.append(_scene(show, show.running_order.podium + 1.5, show.running_order.podium + 2.1))
    first, *rest = itertools.chain.from_iterable(scenes)
    milliseconds = [1000 // _GIF_FRAME_RATE] * len(rest) + [1200]
    first.save(
        FOLDER / "race.gif", save_all=True, append_images=rest, duration=milliseconds, loop=0
    )


def editor() -> None:
    with _window(editor_screen("speedway")) as window:
        _wait_for_figures(window, _EDITOR_RACES)
        window.move((0, 0))
        window.wait(1)
        _save(window.app.window.surface, "editor")


def tutorial() -> None:
    """The steps of docs/tutorial.md, clicked as its reader clicks them."""
    shown = Race(load_track("classic"), make_field(6), 7)
    _race_window(shown, shown.finish().marbles[0].time - 6, "tutorial-race")
    with _window(editor_screen("classic")) as window:
        window.click("Launcher keys")
        window.click("Ring")
        window.move((0, 0))
        _wait_for_figures(window, _TUTORIAL_RACES)
        window.wait(1)
        _save(window.app.window.surface, "tutorial-editor")
        window.click("Save a copy")
        assert load_track("classic-copy").launcher.kind == "ring"


def derby() -> None:
    _game(make_derby(3), "derby", "pick", nth=2)


def polar() -> None:
    _game(make_polar(3), "polar", "deciding", nth=7)


def tracks() -> None:
    for entry in list_tracks():
        preview = TrackPreview(load_track(entry.path))
        preview.update(2.5)
        _save(preview.picture(TRACK), f"track-{entry.name}", "RGBA")


def _race_window(shown: Race, moment: float, name: str) -> None:
    with _window(RaceScreen(shown.track, shown.field, shown.seed)) as window:
        screen = window.app.screens[0]
        if window.screen is not screen:  # a cast's line-up
            window.app.remove(window.screen)
        screen.show.running_order.reach(moment)
        screen.show.running_order.odds.waits = True
        screen.playback.seek(moment)
        screen.playback.update = lambda dt: None  # so that the standings settle, without a pause
        window.wait(2)
        _save(window.app.window.surface, name)


def _wait_for_figures(window: Driver, races: int) -> None:
    live, deadline = window.screen.live, time.monotonic() + _EDITOR_PATIENCE
    while not (live.edited and live.edited.main.tally.races >= races):
        if time.monotonic() > deadline:
            raise TimeoutError("the editor's figures did not come")
        time.sleep(0.1)
        window.step()


def _close_race(name: str) -> Race:
    """The first seed with a photo finish."""
    track, field = load_track(name), cast_field()
    for seed in itertools.count(1):
        first, second, *_ = fast_race(track, field, seed).marbles
        if second.time - first.time < CLOSE_FINISH:
            break
    return Race(track, field, seed)


def _scene(show: Presentation, start: float, end: float) -> list[Image.Image]:
    """The camera stays where the director has it half way through."""
    running_order, surface = show.running_order, pygame.Surface(ANIMATION, depth=32)
    running_order.reach(end + 1)
    running_order.camera = lambda whole, _: RunningOrder.camera(
        running_order, whole, (start + end) / 2
    )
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
    session = Session(game, make_seats("Otter,bot:expert,bot:casual"), _GAME_SEED)
    while nth := nth - (session.person_to_move is not None and session.state.phase == phase):
        session.play(bots.play(bots.decide()).action)
    with _window(GameScreen(session)) as window:
        window.wait(2)
        _save(window.app.window.surface, name)


@contextmanager
def _window(screen: Screen) -> Iterator[Driver]:
    # With its clock stopped, the floor is painted sharply however busy the machine is.
    with mock.patch("whirly.view.race.picture.course_tiles.perf_counter", return_value=0.0):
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


PICTURES = {
    make.__name__: make for make in (menu, race, animation, editor, tutorial, derby, polar, tracks)
}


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
