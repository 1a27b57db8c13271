"""How well the camera shows a race: how large the leaders are, and how calm the picture is.

    python tools/measure_camera.py [--races 5] [--marbles 12] [TRACK ...]

Each race is laid out as in a window of 1280×720, and looked at 20 times in each second on screen,
from the green light until the winner is out. A marble is seen if all of it is in the picture, and
neither the standings nor the row of keys covers it.
"""

import argparse
from typing import NamedTuple

import numpy as np
import pygame

from whirly.racing.drivers import batch_driver
from whirly.racing.field import make_field
from whirly.racing.race import Race
from whirly.track.catalog import shipped_tracks
from whirly.track.load import load_track
from whirly.view.race.hud.layout import canvas_on, lay_out
from whirly.view.race.picture.camera import Camera
from whirly.view.race.presentation import Presentation

SIZE, LARGE = (1280, 720), 24
_STEP, _SECONDS_AHEAD = 0.05, 0.2
_HEADINGS = (
    "Track", f"Leader seen, {LARGE} px or more", "First three", "Leader's way ahead seen",
    "Median px", "Panning, 95% below (heights/s)", "Zooming", "Cuts a minute",
)  # fmt: skip


class Look(NamedTuple):
    """`leader` and `first_three` are the share of them that is seen, and is large enough."""

    leader: float
    first_three: float
    way_ahead: bool
    pixels: float
    pan: float
    is_zooming: bool
    is_cut: bool


def watch(race: Race) -> list[Look]:
    show, canvas = Presentation(race), canvas_on(pygame.Surface(SIZE))
    running_order, motion = show.running_order, show.scene.motion
    running_order.odds.waits = False  # they change only the pace, and take seconds
    running_order.reach(np.inf)
    layout = lay_out(canvas.box, controls=True)
    whole, picture = Camera(canvas.pixels(layout.frame)), canvas.pixels(layout.picture)
    win, looks, time = running_order.key_moments.win, [], 0.0
    before = running_order.camera(whole, time)
    while win and time < win.time - _STEP:
        camera, front = running_order.camera(whole, time), running_order.ranking.at(time).order[:3]
        places = motion.positions([time, min(time + _SECONDS_AHEAD, win.time - _STEP)])[:, front]
        places[0] = show.scene.positions(time)[front]  # NaN in a chute that runs under a stage
        pixels = 2 * motion.radii[front] * camera.scale
        past = np.abs(camera.all_to_screen(places) - picture.center) - np.divide(picture.size, 2)
        seen, ahead = past.max(axis=2) < -pixels / 2
        large = seen & (pixels >= LARGE)
        pan = np.hypot(*np.subtract(camera.centre, before.centre)) * camera.scale / SIZE[1]
        zooms, is_cut = abs(camera.scale / before.scale - 1) > 1e-4, pan > 0.5
        looks.append(Look(large[0], large.mean(), ahead[0], pixels[0], pan / _STEP, zooms, is_cut))
        before, time = camera, time + _STEP * running_order.pace(time)
    return looks


def describe(looks: list[Look]) -> list[str]:
    leader, three, ahead, pixels, pan, zooming, cuts = np.array(looks, dtype=float).T
    return [
        *(f"{share.mean():.0%}" for share in (leader, three, ahead)),
        f"{np.median(pixels):.0f}",
        f"{np.quantile(pan, 0.95):.2f}",
        f"{zooming.mean():.0%}",
        f"{cuts.mean() * 60 / _STEP:.1f}",
    ]


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("tracks", nargs="*", metavar="TRACK")
    parser.add_argument("--races", type=int, default=5)
    parser.add_argument("--marbles", type=int, default=12)
    options = parser.parse_args()
    batch_driver()  # once loaded, it runs every race
    print(*_HEADINGS, sep=" | ")
    for name in options.tracks or [entry.name for entry in shipped_tracks()]:
        track, field = load_track(name), make_field(options.marbles)
        races = (Race(track, field, seed, places=1) for seed in range(options.races))
        print(name, *describe([look for race in races for look in watch(race)]), sep=" | ")


if __name__ == "__main__":
    main()
