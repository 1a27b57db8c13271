"""Measure the levels of a race's sound, kind by kind, and draw its spectrogram.

    python tools/measure_sound.py [--track classic] [--marbles 12] [--spectrogram F.png]

The sound is made as for a video, with every volume at 100. Levels are in decibels from full scale.
"""

import argparse

import numpy as np
import pygame

from whirly.racing.field import make_field
from whirly.racing.race import Race
from whirly.track.load import load_track
from whirly.view.race.presentation import Presentation
from whirly.view.race.video.encoder import ShowPart
from whirly.view.sound import volumes
from whirly.view.sound.effects import SAMPLE_RATE, Samples

SEED = 1
WINDOW = round(0.4 * SAMPLE_RATE)


class Unseen(Presentation):
    """It moves its camera, which places the sounds, and paints nothing."""

    def draw(self, surface: pygame.Surface, time: float, dt: float | None = None) -> None:
        if self.camera.rect.w == 1:
            super().draw(surface, time)
            self.whole = self.camera
        self.camera = self.running_order.camera(self.whole, time)


def record(race: Race, kinds: list[str]) -> Samples:
    volumes.use_for_this_run({kind: volumes.FULL * (kind in kinds) for kind in volumes.KINDS})
    return np.concatenate([*ShowPart(Unseen(race)).frames(pygame.Surface((640, 360), depth=32))])


def decibels(amplitude: float) -> str:
    return f"{20 * np.log10(amplitude):.0f}"


def levels(sound: Samples) -> list[str]:
    windows = sound[: len(sound) // WINDOW * WINDOW].reshape(-1, 2 * WINDOW).std(axis=1)
    usual = np.median(windows[windows > 1e-4])
    figures = map(decibels, (usual, windows.max(), np.abs(sound).max()))
    return [*figures, f"{np.corrcoef(sound.T)[0, 1]:.2f}"]


def draw_spectrogram(sound: Samples, path: str) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(16, 9), layout="constrained")
    for axes, side, title in zip(figure.subplots(2), sound.T, ("Left", "Right"), strict=True):
        axes.specgram(side + 1e-9, NFFT=2048, Fs=SAMPLE_RATE, vmin=-115, cmap="magma")
        axes.set(title=title, yscale="log", ylim=(60, 20_000), ylabel="Hz", xlabel="seconds")
    figure.savefig(path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--track", default="classic")
    parser.add_argument("--marbles", type=int, default=12)
    parser.add_argument("--spectrogram")
    options = parser.parse_args()
    race = Race(load_track(options.track), make_field(options.marbles), SEED)
    print("| sound | usual | loudest 0.4 s | peak | correlation of the sides |")
    print("|---" * 5 + "|")
    for kind in volumes.KINDS:
        print("|", " | ".join([kind, *levels(record(race, [kind]))]), "|")
    sound = record(race, [*volumes.KINDS])
    print("|", " | ".join(["all", *levels(sound)]), "|")
    if options.spectrogram:
        draw_spectrogram(sound, options.spectrogram)


if __name__ == "__main__":
    main()
