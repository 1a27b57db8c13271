"""pymunk's private C interface. Nothing else in Whirly touches it.

The compiled loop calls these functions by address. It passes only pointers and doubles, whose
calling convention is the same on every platform, and it reads no opaque struct.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from pymunk._chipmunk_cffi import ffi, lib

from whirly.physics.drivers import scene
from whirly.physics.start import Start
from whirly.track.model import Track

Addresses = NDArray[np.uintp]


class Functions(NamedTuple):
    step_space: int
    add_body: int
    remove_body: int
    add_shape: int
    remove_shape: int
    set_radius: int
    get_batched: int
    set_batched: int


class Channel(NamedTuple):
    """One body's worth of pymunk's batch interface: its address, its cursor and its numbers."""

    address: int
    cursor: NDArray[np.intc]
    values: NDArray[np.float64]


class RawWorld(NamedTuple):
    """A space as addresses. compiled.py gives it the methods of a `World`."""

    call: Functions
    space: int
    fixtures: Addresses
    bodies: Addresses
    shapes: Addresses
    force: Channel
    velocity: Channel
    motion: Channel


def _address(pointer: Any) -> int:
    return int(ffi.cast("uintptr_t", pointer))


_FUNCTIONS = Functions(
    *(
        _address(ffi.addressof(lib, name))
        for name in (
            "cpSpaceStep",
            "cpSpaceAddBody",
            "cpSpaceRemoveBody",
            "cpSpaceAddShape",
            "cpSpaceRemoveShape",
            "cpCircleShapeSetRadius",
            "pmSpaceBodyGetIteratorFuncBatched",
            "pmSpaceBodySetIteratorFuncBatched",
        )
    )
)


class RawTrack:
    """A track's fixed shapes, built once and lent to one space after another.

    Each race gets a new space: a used one remembers enough to change the order of contacts.
    """

    def __init__(self, track: Track) -> None:
        self._slop = scene.collision_slop(track)
        self._ground = ffi.gc(lib.cpBodyNewStatic(), lib.cpBodyFree)
        self._shapes = [self._fixed_shape(fixture) for fixture in scene.fixtures(track)]
        self._addresses = _addresses(self._shapes)
        self._owned: list[Any] = []
        fields = lib.FORCE, lib.VELOCITY, lib.POSITION | lib.VELOCITY
        self._channels = [_channel(each, self._owned) for each in fields]

    @contextmanager
    def world(self, start: Start) -> Iterator[RawWorld]:
        """The space starts empty: the compiled loop adds the fixtures and takes them out again."""
        space = lib.cpSpaceNew()
        lib.cpSpaceSetIterations(space, scene.SOLVER_ITERATIONS)
        lib.cpSpaceSetCollisionSlop(space, self._slop)
        lib.cpSpaceSetCollisionBias(space, scene.COLLISION_BIAS)
        lib.cpSpaceAddBody(space, self._ground)
        bodies, shapes = [], []
        try:
            for ball, material in zip(start.balls, start.materials, strict=True):
                body = lib.cpBodyNew(ball.mass, scene.moment(ball))
                bodies.append(body)
                lib.cpBodySetPosition(body, (ball.x, ball.y))
                lib.cpBodySetVelocity(body, (ball.vx, ball.vy))
                shapes.append(_made_of(lib.cpCircleShapeNew(body, ball.radius, (0, 0)), material))
            yield RawWorld(
                _FUNCTIONS,
                _address(space),
                self._addresses,
                _addresses(bodies),
                _addresses(shapes),
                *self._channels,
            )
        finally:
            lib.cpSpaceRemoveBody(space, self._ground)
            lib.cpSpaceFree(space)
            for shape in shapes:
                lib.cpShapeFree(shape)
            for body in bodies:
                lib.cpBodyFree(body)

    def _fixed_shape(self, fixture: scene.Fixture) -> Any:
        if fixture.a == fixture.b:
            shape = lib.cpCircleShapeNew(self._ground, fixture.reach, fixture.a)
        else:
            shape = lib.cpSegmentShapeNew(self._ground, fixture.a, fixture.b, fixture.reach)
            lib.cpSegmentShapeSetNeighbors(shape, fixture.before, fixture.after)
        return ffi.gc(_made_of(shape, fixture.material), lib.cpShapeFree)


def _made_of(shape: Any, material: scene.Material) -> Any:
    lib.cpShapeSetElasticity(shape, material.elasticity)
    lib.cpShapeSetFriction(shape, material.friction)
    return shape


def _addresses(pointers: list[Any]) -> Addresses:
    return np.frombuffer(ffi.buffer(ffi.new("void *[]", pointers)), dtype=np.uintp)


def _channel(fields: int, owned: list[Any]) -> Channel:
    """`owned` keeps the C memory alive. The spare room stops pymunk from reallocating it."""
    values = np.zeros(16)
    floats = ffi.new("pmFloatArray *", {"max": len(values)})
    floats.arr = ffi.cast("double *", values.ctypes.data)
    data = ffi.new("pmBatchedData *", {"floatArray": floats, "fields": fields})
    owned += [floats, data]
    cursor = np.frombuffer(ffi.buffer(ffi.addressof(floats, "num")), dtype=np.intc)
    return Channel(_address(data), cursor, values)
