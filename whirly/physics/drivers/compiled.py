"""The compiled driver: numba builds the engine's source around calls into pymunk's C library."""

import dataclasses
import struct
import weakref
from collections.abc import Callable, Sequence
from functools import cache, lru_cache, partial
from itertools import starmap
from operator import attrgetter
from typing import Any, get_args, get_type_hints

import numba
import numpy as np
from numba.extending import register_jitable

from whirly.physics.drivers.chipmunk import RawScene, RawSpace
from whirly.physics.drivers.fingerprint import engine_functions, fingerprint
from whirly.physics.drivers.raw_world import OPTIONS
from whirly.physics.drivers.simulation import Simulation
from whirly.physics.engine.model import Index, Model
from whirly.physics.engine.pairs import IN_WORLD
from whirly.physics.engine.snapshot import take_snapshot
from whirly.physics.engine.state import ESCAPED, BallState, RaceState, State
from whirly.physics.engine.step import advance
from whirly.physics.start import Setting, Start
from whirly.track.geometry import Floats

# Orders for the one compiled function. Any other number is a frame to advance to.
_OPEN, _SNAPSHOT, _CLOSE = -1, -2, -3
_NUMBERS: dict[Any, np.dtype[Any]] = {
    float: np.dtype("f8"),
    int: np.dtype("i8"),
    Index: np.dtype("u4"),
}


class CompiledSimulation(Simulation):
    moves_at_a_time = 150_000

    def __init__(self, start: Start) -> None:
        super().__init__(start)
        model, spare_scenes = _prepared(start.setting)
        # A track's shapes can be in only one space at a time.
        raw = spare_scenes.pop() if spare_scenes else RawScene(start.setting.scene)
        space, state = RawSpace(raw, start), _mirror(State, start.state(_blanks))
        self._state = state
        self._arguments = arguments = model, state, space.world, self._rows
        self._obey = obey = _compiled(arguments)
        obey(*arguments, _OPEN)

        def close() -> None:
            obey(*arguments, _CLOSE)
            space.free()
            if state.race["ending"] != ESCAPED:  # a NaN would stay in its bodies
                spare_scenes.append(raw)

        self._close = weakref.finalize(self, close)
        self._close.atexit = False

    def advance(self, until_frame: int) -> None:
        assert self._close.alive
        self._obey(*self._arguments, until_frame)

    def race(self) -> RaceState:
        return RaceState(*self._state.race.item())

    def balls(self) -> list[BallState]:
        return _objects(BallState, self._state.balls)

    def snapshot(self) -> Floats:
        self._obey(*self._arguments, _SNAPSHOT)
        return self._rows

    def close(self) -> None:
        self._close()


@lru_cache(maxsize=8)
def _prepared(setting: Setting) -> tuple[Any, list[RawScene]]:
    return _mirror(Model, setting.model), []


def _mirror(kind: Any, tables: Sequence[Any]) -> Any:
    """A model or a state, with numpy's records and arrays in place of objects and lists."""
    return kind(*(convert(table) for convert, table in zip(_converters(kind), tables, strict=True)))


@cache
def _converters(kind: type) -> list[Callable[[Any], Any]]:
    return [
        _converter(annotation) for annotation in get_type_hints(kind, include_extras=True).values()
    ]


def _converter(annotation: Any) -> Callable[[Any], Any]:
    if annotation in (int, float):
        return annotation  # type: ignore[no-any-return]
    if dataclasses.is_dataclass(annotation):
        return lambda item: _table(annotation, [item])[0]
    return partial(_table, get_args(annotation)[0])


def _table(kind: Any, items: Any) -> Any:
    if not isinstance(items, list) or kind in _NUMBERS:
        return np.asarray(items, dtype=_dtype(kind))
    pack, values = _layout(kind).pack, _values(kind)
    return np.frombuffer(bytearray().join([pack(*values(item)) for item in items]), _dtype(kind))


def _objects(kind: Any, table: Any) -> list[Any]:
    return list(starmap(kind, _layout(kind).iter_unpack(table.tobytes())))


def _blanks(kind: type, count: int) -> Any:
    return np.zeros(count, _dtype(kind))


@cache
def _dtype(kind: Any) -> np.dtype[Any]:
    if kind in _NUMBERS:
        return _NUMBERS[kind]
    fields = get_type_hints(kind, include_extras=True).items()
    return np.dtype([(name, _dtype(number)) for name, number in fields], align=True)


@cache
def _layout(kind: Any) -> struct.Struct:
    """The same bytes as its dtype. `struct` packs them several times as fast as numpy."""
    codes = "".join(_dtype(kind)[name].char for name in _dtype(kind).names or ())
    return struct.Struct(codes + "x" * (_dtype(kind).itemsize - struct.calcsize(codes)))


@cache
def _values(kind: Any) -> Callable[[Any], Any]:
    return attrgetter(*(field.name for field in dataclasses.fields(kind)))


_ENTRY: list[Any] = []


def _compiled(arguments: tuple[Any, ...]) -> Any:
    """Every race's arguments have the same types, so only the first one's are looked at."""
    if not _ENTRY:
        _ENTRY.append(entry_point(_function(), (*map(numba.typeof, arguments), numba.int64)))
    return _ENTRY[0]


def entry_point(function: Any, signature: tuple[Any, ...]) -> Any:
    """From numba's cache, or built anew if that is damaged."""
    try:
        return function.compile(signature)
    except numba.NumbaError:
        raise
    except Exception:  # unpickling a damaged file can raise anything
        function.recompile()  # which empties the cache
        return function.compile(signature)


@cache
def _function() -> Any:
    # numba's disk cache watches only this file, but it does key on what a function closes over.
    built_from = fingerprint()

    def obey(model: Any, state: Any, world: Any, rows: Any, order: int) -> int:
        if order == _OPEN:
            world.add_fixtures()
        elif order == _SNAPSHOT:
            take_snapshot(model, state, rows)
        elif order == _CLOSE:
            for i in range(len(state.balls)):
                if state.balls[i].in_world == IN_WORLD:
                    world.remove(i)
            for i in range(len(state.bars)):
                if state.bars[i].standing:
                    world.sink_bar(i)
            world.remove_fixtures()
        else:
            advance(model, state, world, order)
        return built_from

    try:
        return numba.njit(cache=True, **OPTIONS)(obey)
    except (RuntimeError, UnicodeError):  # nowhere to write the cache, or no way to name it
        return numba.njit(**OPTIONS)(obey)


for _each in engine_functions():
    register_jitable(forceinline=True, **OPTIONS)(_each)
