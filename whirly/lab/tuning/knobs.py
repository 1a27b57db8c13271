"""The keys that a search may turn, and how far."""

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass

from whirly.errors import WhirlyError
from whirly.formats.faults import dotted, quoted
from whirly.formats.yaml.overrides import resolve_key, split_setting, value_at
from whirly.formats.yaml.scalars import read_number
from whirly.lab.track_numbers import track_numbers
from whirly.lab.tuning.shape import Dial
from whirly.track.load import with_overrides
from whirly.track.model import Track, track_record

_SAMPLE = "launcher.speed=300:700"
_LARGEST, _NARROWEST = 1e9, 1e-9
_SHAPED = re.compile(r"\b(pegs\.|surface\.(slope|profile))")
_END_ZONE = 0.05  # of the range


@dataclass(frozen=True)
class Knob:
    key: str
    low: float
    high: float
    whole: bool
    was: float  # in the track as given

    def turned(self, dial: Dial) -> float:
        """Rounded to a thousandth of the range or finer, so that it reads well in a file."""
        if self.whole:
            return round(dial(self.was, self.low - 0.49, self.high + 0.49))
        value = dial(self.was, self.low, self.high)
        decimals = 3 - math.floor(math.log10(self.high - self.low))
        return min(max(round(value, decimals), self.low), self.high) + 0.0

    def could_go_further(self, track: Track, value: float) -> bool:
        """Whether the value is near an end, and the track could take one beyond that."""
        step = _END_ZONE * (self.high - self.low)
        if self.whole or min(value - self.low, self.high - value) > step:
            return False
        beyond = self.low - step if value - self.low < self.high - value else self.high + step
        try:
            with_overrides(track, {self.key: beyond})
        except WhirlyError:
            return False
        return True


def parse_knobs(track: Track, ranges: Iterable[str], *, shape: bool = False) -> tuple[Knob, ...]:
    knobs: dict[str, Knob] = {}
    for text in ranges:
        key, span = split_setting(text, "--vary", _SAMPLE)
        try:
            knob = _knob(track, key, span)
            if shape and _SHAPED.search(knob.key):
                raise ValueError("--shape chooses this key itself; leave out one of the two")
            if knobs.setdefault(knob.key, knob) is not knob:
                raise ValueError(f"{knob.key} is varied twice; give it one range")
        except ValueError as error:
            raise WhirlyError(f"--vary {quoted(text)[1:-1]}: {error}") from None
    return tuple(knobs.values())


def _knob(track: Track, key: str, span: str) -> Knob:
    path, shape = resolve_key(Track, key)
    if shape.kind not in ("number", "whole") or path == ("format",):
        raise ValueError(f"{dotted(path)} is not a number that can be varied; name one that is")
    try:
        # Only a record fills in a ball's rolling resistance, but it leaves out some defaults.
        numbers = dict(track_numbers(track))
        was = numbers[path] if path in numbers else value_at(track_record(track), path)
    except LookupError:
        raise ValueError(f"this track has no {dotted(path)}; lists count from 0") from None
    if span.count(":") != 1:
        raise ValueError(f"the range must be LOW:HIGH, as in {_SAMPLE}")
    try:
        low, high = map(read_number, span.split(":"))
    except ValueError as error:
        raise ValueError(f"each end of the range {error}") from None
    if max(abs(low), abs(high)) > _LARGEST:
        raise ValueError("the range is far beyond any track; narrow it")
    if high - low < _NARROWEST:
        raise ValueError("LOW must be less than HIGH; to fix a key at one value, use --set")
    if shape.kind == "whole":
        low, high = math.ceil(low), math.floor(high)
        if low >= high:
            raise ValueError(f"{dotted(path)} is a whole number; give a range that holds two")
    return Knob(dotted(path), low, high, shape.kind == "whole", was)
