"""How truly a race is told: whether the standings and the camera find its winner.

python tools/measure_story.py [RACES [TRACK...]]
"""

import sys
from collections import defaultdict

import numpy as np
import pygame

from whirly.racing.drivers import batch_driver
from whirly.racing.field import make_field
from whirly.racing.race import Race
from whirly.racing.timeline import FRAME_RATE, TO_GO, Event
from whirly.track.load import load_track
from whirly.view.race.picture.camera import CLEAR, Camera
from whirly.view.race.presentation import Presentation

MARBLES, RACES, TRACKS = 12, 45, ("classic", "pegs", "cascade", "pinball")
BEFORE = (0.5, 0.25)


def measure(race: Race) -> dict[str, list[bool]]:
    """For each question, the answers that this race gives."""
    race.finish()
    show = Presentation(race)
    show.running_order.odds.waits = False  # measure_odds.py measures those
    win = show.running_order.key_moments.win
    if win is None:
        return {}
    answers = {}
    for seconds, shown in zip(BEFORE, _boards(show, win), strict=True):
        energies = race.timeline.frames[int((win.time - seconds) * FRAME_RATE), :, TO_GO]
        answers[f"top three {seconds} s before, by energy"] = [win.ball in energies.argsort()[:3]]
        ranked = show.story.order(win.time - seconds)
        answers[f"top three {seconds} s before, as ranked"] = [win.ball in ranked[:3]]
        answers[f"top three {seconds} s before, on screen"] = [win.ball in shown[:3]]
    answers["last second wholly in the picture"] = [is_in_picture(show, win)]
    return answers


def is_in_picture(show: Presentation, win: Event) -> bool:
    """Within the circle that no panel or caption ever covers."""
    whole, radius = Camera(pygame.Rect(0, 0, 500, 500)), show.scene.motion.radii[win.ball]
    for time in np.arange(max(win.time - 1, 0), win.time - 1 / FRAME_RATE, 1 / FRAME_RATE):
        camera = show.running_order.camera(whole, time)
        place = show.scene.motion.positions(time)[0, win.ball]
        if (np.hypot(*(place - camera.centre)) + radius) * camera.scale > 250 * CLEAR:
            return False
    return True


def _boards(show: Presentation, win: Event) -> list[list[int]]:
    """The rows as they stand at each of `BEFORE`, played for a while at 60 frames a second."""
    time, boards = max(win.time - 3, 0), []
    for seconds in BEFORE:
        while time < win.time - seconds:
            show.board.advance(time, 1 / FRAME_RATE)
            time += show.running_order.pace(time) / FRAME_RATE
        boards.append(show.board.order)
    return boards


def main(races: str = str(RACES), *tracks: str) -> None:
    batch_driver()  # once loaded, it runs every race
    for name in tracks or TRACKS:
        track = load_track(name)
        found: dict[str, list[bool]] = defaultdict(list)
        for seed in range(int(races)):
            for question, answers in measure(
                Race(track, make_field(MARBLES), seed, places=1)
            ).items():
                found[question] += answers
        print(f"{name}, {races} races of {MARBLES} marbles")
        for question, answers in found.items():
            share = sum(answers) / max(len(answers), 1)
            print(f"  {question}: {sum(answers)} of {len(answers)}, {share:.0%}")


if __name__ == "__main__":
    main(*sys.argv[1:])
