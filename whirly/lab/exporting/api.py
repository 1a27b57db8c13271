"""An export for the command, the editor and Python programs."""

import warnings
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import assert_never

from whirly.checks import checked_path
from whirly.errors import WhirlyError, WhirlyWarning
from whirly.formats.atomic import write_file
from whirly.formats.text import Source
from whirly.lab.exporting.dimensions import RIM, floor_line, wall_height
from whirly.lab.exporting.template import course_template
from whirly.track.course import Course, compile_course
from whirly.track.load import TrackSource, load_track
from whirly.track.model import Track
from whirly.track.primitives import Coating, Paddle, Post, Primitive, Rail, Rotor, Shutter
from whirly.track.stages.bowl import Bowl
from whirly.words import listed, plural

SUFFIXES = ".stl", ".svg"


@dataclass(frozen=True)
class Exported:
    """`notes` are sentences on what was left out."""

    path: Path
    notes: tuple[str, ...]


def check_export(path: Path) -> None:
    """Refuse a kind of file that this installation cannot make."""
    if path.suffix.lower() not in SUFFIXES:
        raise WhirlyError(f"cannot export {path}: name an .stl to print, or an .svg for a template")
    if path.suffix.lower() == ".stl":
        try:
            import manifold3d  # noqa: F401
            import shapely  # noqa: F401
        except ImportError:
            raise WhirlyError(
                'an STL needs the maker extra. In Whirly\'s folder, run pip install ".[maker]"'
            ) from None


def export(track: TrackSource, path: Source) -> Path:
    """Write an `.stl` to print or an `.svg` template. A warning names whatever was left out."""
    exported = export_track(load_track(track), checked_path(path))
    for note in exported.notes:
        warnings.warn(note, WhirlyWarning, stacklevel=3)
    return exported.path


def export_track(track: Track, path: Path) -> Exported:
    """A solid to print or a template to cut from, by the path's suffix."""
    check_export(path)
    course = compile_course(track)
    if path.suffix.lower() == ".svg":
        return Exported(write_file(path, course_template(track)), _template_notes(course))
    from whirly.lab.exporting.solids import course_stl

    return Exported(write_file(path, course_stl(track)), _solid_notes(course))


def stage_sizes(track: Track) -> list[str]:
    """A line for each stage, to hold against a printer's bed."""
    lines = []
    for number, stage in enumerate(compile_course(track).stages, 1):
        floor, (left, bottom, right, top) = stage.floor, stage.floor.bounds
        deep = top - bottom + RIM * (2 if isinstance(floor, Bowl) else 1)
        tall = floor_line(floor, beyond=RIM)[:, 1].max() + wall_height(track, stage)
        size = f"{right - left + 2 * RIM:.0f} × {deep:.0f} × {tall:.0f} mm"
        lines.append(f"Stage {number}, a {floor.noun}: {size}")
    return lines


def _unmade(shape: Primitive) -> str | None:
    """What it is called, if an export cannot make it as it races."""
    match shape:
        case Rail():
            return None
        case Post():
            return "kicking peg" if shape.kick else None
        case Coating():
            return "booster" if any(shape.push) else "patch"
        case Shutter():
            return "gate"
        case Rotor():
            return "spinner"
        case Paddle():
            return "see-saw" if shape.swing else "paddle"
        case _:
            assert_never(shape)


def _counted(course: Course, *nouns: str) -> str:
    counts = Counter(_unmade(shape) for stage in course.stages for shape in stage.shapes)
    counts["lid"] = sum(isinstance(s.floor, Bowl) and s.floor.opens > 0 for s in course.stages)
    named = [plural(counts[noun], noun) for noun in nouns if counts[noun]]
    return listed(named) if named else ""


def _movers(course: Course) -> str:
    return _counted(course, "spinner", "paddle", "see-saw", "gate", "lid")


def _power_notes(course: Course) -> tuple[str, ...]:
    powered = _counted(course, "kicking peg", "booster")
    notes = {
        f"Nothing in an export kicks or pushes a marble, so add your own for {powered}.": powered,
        f"The lift is left out, so carry the marbles back for each of the {course.laps} laps.": (
            course.lift
        ),
    }
    return tuple(note for note, applies in notes.items() if applies)


def _template_notes(course: Course) -> tuple[str, ...]:
    movers = _movers(course)
    marked = f"Moving parts are left out of the profiles, and marked in red on the plans: {movers}."
    return *[marked] * bool(movers), *_power_notes(course)


def _solid_notes(course: Course) -> tuple[str, ...]:
    movers = _movers(course)
    notes = {
        f"Moving parts are left out: {movers}. Their places are marked: a dimple for an axle, "
        "a groove for a gate, and its hole for a lid.": movers,
        "Patches are left as plain floor; the SVG template shows where they go.": any(
            stage.coatings for stage in course.stages
        ),
        "Chutes are left out, and the stages stand side by side.": len(course.stages) > 1,
        "The solid stands level, without the track's tilt.": any(course.lean),
    }
    return *(note for note, applies in notes.items() if applies), *_power_notes(course)
