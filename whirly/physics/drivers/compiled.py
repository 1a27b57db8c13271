"""The compiled driver: numba builds the engine's source around calls into pymunk's C library."""

import struct
import weakref
from functools import cache, partial
from itertools import starmap
from typing import Any, get_args, get_type_hints

import numba
import numpy as np
from numba.extending import register_jitable

from whirly.physics.drivers.chipmunk import RawScene, RawSpace
from whirly.physics.drivers.fingerprint import engine_functions, fingerprint
from whirly.physics.drivers.raw_world import OPTIONS
from whirly.physics.drivers.simulation import Simulation, values_of
from whirly.physics.engine.forks import disturb
from whirly.physics.engine.model import Index, Model
from whirly.physics.engine.snapshot import take_snapshot
from whirly.physics.engine.state import ESCAPED, BallState, MoverState, RaceState, State
from whirly.physics.engine.step import advance
from whirly.physics.engine.world import empty_world, meet_new_world
from whirly.physics.start import Setting, Start
from whirly.track.geometry import Floats

# Orders for the one compiled function. Any other number is a frame to advance to.
_OPEN, _SNAPSHOT, _DISTURB, _CLOSE = -1, -2, -3, -4
_NUMBERS: dict[Any, np.dtype[Any]] = {
    float: np.dtype("f8"),
    int: np.dtype("i8"),
    Index: np.dtype("u4"),
}


class CompiledSimulation(Simulation):
    moves_at_a_time = 150_000

    def __init__(self, start: Start) -> None:
        super().__init__(start)
        state = start.state(_blanks)
        race, balls = _table(RaceState, [state.race])[0], _table(BallState, state.balls)
        self._state: Any = state._replace(race=race, balls=balls)
        self._world: _World | None = None

    def advance(self, until_frame: int) -> None:
        self._obey(until_frame)

    def race(self) -> RaceState:
        return RaceState(*_layout(RaceState).unpack(self._state.race.base.tobytes()))

    def balls(self) -> list[BallState]:
        return _objects(BallState, self._state.balls)

    def movers(self) -> list[MoverState]:
        return _objects(MoverState, self._state.movers)

    def snapshot(self) -> Floats:
        self._obey(_SNAPSHOT)
        return self._rows

    def close(self) -> None:
        if self._world:
            self._world.close()

    def _part_from_original(self) -> None:
        race, *tables = (np.frombuffer(bytearray(t.tobytes()), t.dtype) for t in self._state)
        self._state, self._world = State._make([race[0], *tables]), None

    def _set(self, **values: int) -> None:
        for name, value in values.items():
            self._state.race[name] = value

    def _disturb(self, share: float) -> None:
        self._obey(_DISTURB, share)

    def _obey(self, order: int, amount: float = 0.0) -> None:
        if self._world is None:
            self._world = _World(self._start, self._state, self._rows)
        assert self._world.close.alive
        self._world.obey(order, amount)


class _World:
    """A space of pymunk's, and the compiled function bound to it and to one race's tables."""

    def __init__(self, start: Start, state: Any, rows: Floats) -> None:
        model, spare_scenes = _prepared(start.setting)
        # A track's shapes can be in only one space at a time.
        raw = spare_scenes.pop() if spare_scenes else RawScene(start.setting.scene)
        space = RawSpace(raw, start)
        arguments = model, state, space.world, rows
        self.obey = obey = partial(_compiled(arguments), *arguments)
        obey(_OPEN, 0.0)

        def close() -> None:
            obey(_CLOSE, 0.0)
            space.free()
            if state.race["ending"] != ESCAPED:  # a NaN would stay in its bodies
                spare_scenes.append(raw)

        self.close = weakref.finalize(self, close)
        self.close.atexit = False


_PREPARED = weakref.WeakKeyDictionary[Setting, tuple[Any, list[RawScene]]]()


def _prepared(setting: Setting) -> tuple[Any, list[RawScene]]:
    """The model with numpy's arrays in place of its lists, and a place for idle scenes."""
    if setting not in _PREPARED:
        kinds = get_type_hints(Model, include_extras=True).values()
        mirrored = (
            kind(value) if kind in _NUMBERS else _table(get_args(kind)[0], value)
            for kind, value in zip(kinds, setting.model, strict=True)
        )
        _PREPARED[setting] = Model._make(mirrored), []
    return _PREPARED[setting]


def _table(kind: Any, items: Any) -> Any:
    if kind in _NUMBERS:
        return np.asarray(items, dtype=_dtype(kind))
    pack, values = _layout(kind).pack, values_of(kind)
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


_ENTRY: list[Any] = []


def _compiled(arguments: tuple[Any, ...]) -> Any:
    """Every race's arguments have the same types, so only the first one's are looked at."""
    if not _ENTRY:
        signature = *map(numba.typeof, arguments), numba.int64, numba.float64
        _ENTRY.append(entry_point(_function(), signature))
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

    def obey(model: Any, state: Any, world: Any, rows: Any, order: int, amount: float) -> int:
        if order == _OPEN:
            world.add_fixtures()
            meet_new_world(model, state)
        elif order == _SNAPSHOT:
            take_snapshot(model, state, rows)
        elif order == _DISTURB:
            disturb(model, state, amount)
        elif order == _CLOSE:
            empty_world(model, state, world)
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
