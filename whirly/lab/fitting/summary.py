"""A fit in words, as a table and as a record."""

from dataclasses import asdict

from whirly.formats.records import Record
from whirly.formats.yaml.overrides import resolve_key, value_at
from whirly.lab.fitting.result import Findings, FitResult
from whirly.lab.wording import Grid
from whirly.racing.build import new_record
from whirly.track.model import Track, track_record
from whirly.words import plural


def description(found: Findings) -> str:
    if not found.paths:
        return "fitted to a stopwatch's time and a count of laps"
    frames = sum(len(path.times) for path in found.paths)
    return f"fitted to {plural(frames, 'frame')} of {plural(len(found.paths), 'path')}"


def headline(found: Findings) -> str:
    if found.poor:
        return "The model fits badly"
    match = (
        "The model matches the time and the laps"
        if found.residual is None
        else f"The model follows the marble within {found.residual:.2g} mm"
    )
    return f"{match}, but see the warnings" if found.warnings else match


def grid(track: Track, result: FitResult) -> Grid:
    before = track.model_dump(mode="json")
    rows = [
        [
            key,
            f"{value_at(before, resolve_key(Track, key)[0]):g}",
            f"{fitted.value:g}",
            f"{fitted.low:g} to {fitted.high:g}",
        ]
        for key, fitted in result.values.items()
    ]
    return Grid(["key", "was", "fitted", "95% interval"], rows)


def fit_record(result: FitResult, found: Findings, options: Record) -> Record:
    """A fit draws nothing by chance, so its seed is always 0."""
    return new_record(
        "fit",
        seed=0,
        options=options,
        values={key: asdict(fitted) for key, fitted in result.values.items()},
        residual=result.residual,
        poor=found.poor,
        warnings=list(result.warnings),
        notes=list(result.notes),
        paths=[
            {
                "name": path.name,
                "unit": path.unit,
                "frames": len(path.times),
                "noise": round(path.noise, 3),
                "speed": round(path.speed, 1),
            }
            for path in found.paths
        ],
        track=track_record(result.track),
    )
