"""The compiled driver: numba builds the race's own step around calls into pymunk's C library."""

import dataclasses
import hashlib
import inspect
import threading
from collections.abc import Sequence
from functools import lru_cache
from operator import attrgetter
from pathlib import Path
from typing import Any, TypeVar

import numba
import numpy as np
from llvmlite import ir
from numba.extending import intrinsic, overload_method, register_jitable

from whirly.physics.drivers import chipmunk
from whirly.physics.engine import forces, lead, slope, state, step, taps
from whirly.physics.engine.state import ROLLING, RUNNING, BallState, Piece, RaceState
from whirly.physics.engine.step import advance_frame, pour
from whirly.physics.start import Start, profile_pieces
from whirly.track import geometry, pace
from whirly.track.model import Track

_State = TypeVar("_State", BallState, Piece, RaceState)

_COMPILED_MODULES = (forces, slope, lead, step, taps)
# The loop allocates nothing, so it needs no reference counts. Division is never by zero.
_OPTIONS = {"_nrt": False, "error_model": "numpy"}
# A track's shapes can be in only one space, and the loop holds the GIL anyway.
_ONE_AT_A_TIME = threading.Lock()


def run_compiled(track: Track, start: Start) -> tuple[RaceState, list[BallState]]:
    """The race and its balls as they stand at the end."""
    raw_track, pieces = _prepared(track)
    race, balls = _records(RaceState, [start.race]), _records(BallState, start.balls)
    with _ONE_AT_A_TIME, raw_track.world(start) as world:
        _run(race, balls, pieces, world)
    return _objects(RaceState, race)[0], _objects(BallState, balls)


@lru_cache(maxsize=4)
def _prepared(track: Track) -> tuple[chipmunk.RawTrack, Any]:
    return chipmunk.RawTrack(track), _records(Piece, profile_pieces(track))


def _layout(kind: type) -> tuple[np.dtype[Any], Any]:
    fields = dataclasses.fields(kind)
    dtype = np.dtype([(f.name, np.float64 if f.type is float else np.int64) for f in fields], True)
    return dtype, attrgetter(*(f.name for f in fields))


_LAYOUTS = {kind: _layout(kind) for kind in (BallState, Piece, RaceState)}


def _records(kind: type[_State], objects: Sequence[_State]) -> Any:
    dtype, values = _LAYOUTS[kind]
    return np.array([values(each) for each in objects], dtype=dtype)


def _objects(kind: type[_State], records: Any) -> list[_State]:
    return [kind(*values) for values in records.tolist()]


def _call_typer(_: Any, address: Any, target: Any, argument: Any) -> Any:
    """`call(address, pointer, pointer or double)`, with every pointer held as an integer."""

    def generate(_context: Any, builder: Any, _signature: Any, values: Any) -> None:
        pointer = ir.IntType(8).as_pointer()
        arguments = [
            builder.inttoptr(value, pointer) if isinstance(value.type, ir.IntType) else value
            for value in values[1:]
        ]
        function = ir.FunctionType(ir.VoidType(), [value.type for value in arguments])
        builder.call(builder.inttoptr(values[0], function.as_pointer()), arguments)

    return numba.void(address, target, argument), generate


_call = intrinsic(_call_typer)


def _add(world: Any, ball: int) -> None:
    _call(world.call.add_body, world.space, world.bodies[ball])
    _call(world.call.add_shape, world.space, world.shapes[ball])


def _remove(world: Any, ball: int) -> None:
    _call(world.call.remove_shape, world.space, world.shapes[ball])
    _call(world.call.remove_body, world.space, world.bodies[ball])


def _resize(world: Any, ball: int, radius: float) -> None:
    _call(world.call.set_radius, world.shapes[ball], radius)


def _set_velocity(world: Any, ball: int, vx: float, vy: float) -> None:
    _send(world, world.velocity, ball, vx, vy)


def _send(world: Any, channel: Any, ball: int, x: float, y: float) -> None:
    channel.cursor[0] = 0
    channel.values[0], channel.values[1] = x, y
    _call(world.call.set_batched, world.bodies[ball], channel.address)


def _step(world: Any, balls: Any, dt: float) -> None:
    motion = world.motion
    for i in range(len(balls)):
        if balls[i].status == ROLLING:
            _send(world, world.force, i, balls[i].force_x, balls[i].force_y)
    _call(world.call.step_space, world.space, dt)
    for i in range(len(balls)):
        ball = balls[i]
        if ball.status == ROLLING:
            motion.cursor[0] = 0
            _call(world.call.get_batched, world.bodies[i], motion.address)
            ball.x, ball.y = motion.values[0], motion.values[1]
            ball.vx, ball.vy = motion.values[2], motion.values[3]


def _teach_numba() -> None:
    for module in _COMPILED_MODULES:
        for _, function in inspect.getmembers(module, inspect.isfunction):
            if function.__module__ == module.__name__:
                register_jitable(forceinline=True, **_OPTIONS)(function)
    register_jitable(forceinline=True, **_OPTIONS)(_send)
    for method in (_add, _remove, _resize, _set_velocity, _step):
        _give_to_raw_world(method)


def _give_to_raw_world(method: Any) -> None:
    def choose(world: Any, *_: Any) -> Any:
        return method if world.instance_class is chipmunk.RawWorld else None

    choose.__signature__ = inspect.signature(method)  # type: ignore[attr-defined]
    options = {"forceinline": True, **_OPTIONS}
    name = method.__name__.lstrip("_")
    overload_method(numba.types.BaseNamedTuple, name, jit_options=options)(choose)


def _compile() -> Any:
    # numba's disk cache watches only this file, but it does key on what a function closes over.
    sources = hashlib.sha256()
    for module in (*_COMPILED_MODULES, state, chipmunk, geometry, pace):
        sources.update(Path(inspect.getfile(module)).read_bytes())
    fingerprint = int.from_bytes(sources.digest()[:7])

    def run(races: Any, balls: Any, pieces: Any, world: Any) -> int:
        race = races[0]
        for shape in world.fixtures:
            _call(world.call.add_shape, world.space, shape)
        pour(race, balls, world)
        while race.ending == RUNNING:
            advance_frame(race, balls, pieces, world)
        for i in range(len(balls)):
            if balls[i].status == ROLLING:
                world.remove(i)
        for shape in world.fixtures:
            _call(world.call.remove_shape, world.space, shape)
        return fingerprint

    try:
        return numba.njit(cache=True, **_OPTIONS)(run)
    except (RuntimeError, UnicodeError):  # nowhere to write the cache, or no way to name it
        return numba.njit(**_OPTIONS)(run)


_teach_numba()
_run = _compile()
