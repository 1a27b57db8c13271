"""How the marbles of the casts have been placed in the races and seasons that are kept."""

from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from whirly.errors import WhirlyError
from whirly.formats.json_files import read_record
from whirly.history.listing import key_of
from whirly.store.kept import Listed, kept_files
from whirly.store.verification import read_note

# A marble's places, the latest first. None is a race that it did not finish.
Form = list[int | None]
# A race's seed and track, then each marble's name and place.
_Race = tuple[int, str, tuple[tuple[str, int | None], ...]]

# These keep the start of a race quick, however much is kept.
_LATEST_FILES, _LARGEST_FILE = 100, 2_000_000


def recent_form() -> dict[str, Form]:
    """By name. Nothing is raced: a file counts only if its check is noted, and it held.

    A race that was run again from its seed counts once.
    """
    files = [*kept_files("races"), *kept_files("seasons")]
    files.sort(key=lambda file: file.stamp.modified, reverse=True)
    races = [
        race
        for file in files[:_LATEST_FILES]
        if file.stamp.size <= _LARGEST_FILE and _holds(file.path)
        for race in _cast_races(file)
    ]
    form: dict[str, Form] = {}
    for _, _, places in dict.fromkeys(races):
        for name, place in places:
            form.setdefault(name, []).append(place)
    return form


def podiums(form: Form) -> int:
    return sum(place in (1, 2, 3) for place in form)


def _holds(path: Path) -> bool:
    key = key_of(path)
    return bool(key and read_note(path, key))


@lru_cache(maxsize=2 * _LATEST_FILES)
def _cast_races(file: Listed) -> tuple[_Race, ...]:
    """The latest first. A namesake from a list of names has no look, and is left out."""
    with suppress(WhirlyError):
        record = read_record(file.path, ["race", "season"])
        cast = {marble["name"] for marble in record["options"]["marbles"] if marble.get("look")}
        alone = record["kind"] == "race"
        return tuple(
            (
                race["seed"],
                race["track"]["name"] if alone else race["track"],
                tuple((m["name"], m["place"]) for m in race["marbles"] if m["name"] in cast),
            )
            for race in ([record] if alone else reversed(record["races"]))
            if len(race["marbles"]) > 1
        )
    return ()
