"""What a fit comes to."""

from collections.abc import Mapping
from dataclasses import InitVar, asdict, dataclass
from functools import partial

from whirly.formats.records import Record
from whirly.formats.yaml.overrides import resolve_key, value_at
from whirly.lab.fitting import charts
from whirly.lab.fitting.findings import FittedValue, Retraced
from whirly.lab.fitting.plan import FitPlan
from whirly.lab.report.blocks import (
    Abridged,
    Answer,
    Block,
    Chart,
    Columns,
    Section,
    Sentence,
    Table,
    Tone,
)
from whirly.lab.report.result import StudyResult
from whirly.racing.build import new_record
from whirly.track.model import Track, track_record
from whirly.words import plural

_LIMITS = (
    "Speeds are in mm/s and angles in degrees. The intervals take your ruler and your clock on "
    "trust. A lone marble says nothing of mass or bounce, and the air's drag counts as rolling "
    "resistance."
)


@dataclass(frozen=True)
class FitResult(StudyResult):
    """`values` is by dotted key, and `track` has them all set.

    `residual` is the root mean square distance in millimetres from the measured paths to the
    fitted ones, and None for a stopwatch's figures. `warnings` say why the values may be wrong,
    and a `poor` fit does not match the measurements at all.
    """

    values: Mapping[str, FittedValue]
    residual: float | None
    track: Track
    warnings: tuple[str, ...]
    notes: tuple[str, ...]
    poor: bool
    # What the report is drawn from. These are not fields, so they stay out of `asdict`.
    plan: InitVar[FitPlan]
    paths: InitVar[tuple[Retraced, ...]]

    def __post_init__(self, plan: FitPlan, paths: tuple[Retraced, ...]) -> None:
        self._plan: FitPlan
        self._paths: tuple[Retraced, ...]
        vars(self).update(_plan=plan, _paths=paths)

    @property
    def headline(self) -> str:
        if self.poor:
            return "The model fits badly"
        match = (
            "The model matches the time and the laps"
            if self.residual is None
            else f"The model follows the marble within {self.residual:.2g} mm"
        )
        return f"{match}, but see the warnings" if self.warnings else match

    def table(self) -> Table:
        before = self._plan.track.model_dump(mode="json")
        rows = [
            [
                key,
                f"{value_at(before, resolve_key(Track, key)[0]):g}",
                f"{fitted.value:g}",
                f"{fitted.low:g} to {fitted.high:g}",
            ]
            for key, fitted in self.values.items()
        ]
        return Table(["key", "was", "fitted", "95% interval"], rows)

    def blocks(self) -> list[Block]:
        tone: Tone = "bad" if self.poor else "unsure" if self.warnings else "good"
        # The command prints the warnings on standard error.
        warnings = [Sentence(f"{text[0].upper()}{text[1:]}.") for text in self.warnings]
        return [
            Answer(f"{self.headline}.", tone, self.notes),
            Abridged(Section("Warnings", warnings)),
            Section("The numbers", [self.table(), Sentence(_LIMITS, note=True)]),
            *map(self._path_section, self._paths),
        ]

    def _path_section(self, path: Retraced) -> Block:
        about = (
            f"{plural(len(path.times), 'frame')} in {path.unit}, with {path.noise:.2g} mm of "
            f"noise. The first speed is {path.speed:.0f} mm/s."
        )
        above = Chart(
            partial(charts.from_above, self.track, path),
            "From above, in the video's own directions.",
        )
        over_time = Chart(
            partial(charts.over_time, path),
            "Noise alone would keep 19 misses in 20 inside the band.",
        )
        blocks = Sentence(about, note=True), Columns([above, over_time])
        return Abridged(Section(path.name, blocks))

    def _heading(self) -> tuple[str, str]:
        frames = plural(sum(len(path.times) for path in self._paths), "frame")
        filmed = f"{frames} of {plural(len(self._paths), 'path')}"
        source = filmed if self._paths else "a stopwatch's time and a count of laps"
        name = self.track.name
        return f"Does {name} match the real one?", f"{name}: the first bowl, fitted to {source}."

    def _record(self) -> Record:
        """A fit draws nothing by chance, so its seed is always 0."""
        plan = self._plan
        return new_record(
            "fit",
            seed=0,
            options={"unit": plan.unit, "slope": plan.slope, "time": plan.times, "laps": plan.laps},
            values={key: asdict(fitted) for key, fitted in self.values.items()},
            residual=self.residual,
            poor=self.poor,
            warnings=list(self.warnings),
            notes=list(self.notes),
            paths=[
                {
                    "name": path.name,
                    "unit": path.unit,
                    "frames": len(path.times),
                    "noise": round(path.noise, 3),
                    "speed": round(path.speed, 1),
                }
                for path in self._paths
            ],
            track=track_record(self.track),
        )
