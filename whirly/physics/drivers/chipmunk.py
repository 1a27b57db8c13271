"""pymunk's private C interface. Nothing else in Whirly touches it.

The compiled loop calls these functions by address, and reads no opaque struct.
"""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from pymunk._chipmunk_cffi import ffi, lib

from whirly.physics import scene
from whirly.physics.engine.model import PADDLE
from whirly.physics.engine.state import NOBODY, BallState
from whirly.physics.start import Start

Addresses = NDArray[np.uintp]


class Functions(NamedTuple):
    step_space: int
    set_iterations: int
    add_body: int
    remove_body: int
    add_shape: int
    remove_shape: int
    set_radius: int
    move_body: int
    set_body_moment: int  # no name here may be that of a method in raw_world.py
    set_endpoints: int
    get_batched: int
    set_batched: int


class Channel(NamedTuple):
    """One body's worth of pymunk's batch interface: its address, its cursor and its numbers."""

    address: int
    cursor: NDArray[np.intc]
    values: NDArray[np.float64]


class RawWorld(NamedTuple):
    """A space as addresses. raw_world.py gives it the methods of a `World`."""

    call: Functions
    space: int
    fixtures: Addresses
    wheels: Addresses  # by mover
    bar_shapes: Addresses
    bodies: Addresses
    circles: Addresses
    second_circles: Addresses  # 0 for a ball that has only one
    sent: Channel
    received: Channel
    turned: Channel  # both ways, for wheels
    scratch: int  # the address of `sent.values`


def _address(pointer: Any) -> int:
    return int(ffi.cast("uintptr_t", pointer))


_FUNCTIONS = Functions(
    *(
        _address(ffi.addressof(lib, name))
        for name in (
            "cpSpaceStep",
            "cpSpaceSetIterations",
            "cpSpaceAddBody",
            "cpSpaceRemoveBody",
            "cpSpaceAddShape",
            "cpSpaceRemoveShape",
            "cpCircleShapeSetRadius",
            "cpBodyUpdatePosition",
            "cpBodySetMoment",
            "cpSegmentShapeSetEndpoints",
            "pmSpaceBodyGetIteratorFuncBatched",
            "pmSpaceBodySetIteratorFuncBatched",
        )
    )
)


class RawBall:
    """A body and its circles, which serve one race after another."""

    def __init__(self, plan: scene.Scene, is_thunderball: bool) -> None:
        self._body = ffi.gc(lib.cpBodyNew(1.0, math.inf), lib.cpBodyFree)
        self._circles = [
            _dressed(lib.cpCircleShapeNew(self._body, 1.0, (0, 0)), elasticity, kinds)
            for elasticity, kinds in plan.circles(is_thunderball)
        ]
        self.addresses = (*map(_address, (self._body, *self._circles)), 0)[:3]

    def lend(self, ball: BallState) -> None:
        """The engine sizes the first circle itself."""
        lib.cpBodySetMass(self._body, ball.mass)
        if len(self._circles) > 1:
            lib.cpCircleShapeSetRadius(self._circles[1], ball.radius)


class RawScene:
    """A track's shapes and balls, built once and lent to one space after another."""

    def __init__(self, plan: scene.Scene) -> None:
        self._plan, self._thunderball = plan, RawBall(plan, is_thunderball=True)
        self._marbles: list[RawBall] = []
        self._lent: list[RawBall] = []
        self._addresses: tuple[Addresses, ...] = ()
        self.ground = ground = ffi.gc(lib.cpBodyNewStatic(), lib.cpBodyFree)
        wheels = list(map(_wheel, plan.movers))
        fixtures = [_wall(ground, fixture) for fixture in plan.fixtures]
        bars = [_wall(ground if b.wheel is None else wheels[b.wheel], b.fixture) for b in plan.bars]
        self._owned = [*wheels, *fixtures, *bars]
        self.shapes = _addresses(fixtures), _addresses(wheels), _addresses(bars)
        motion = lib.POSITION | lib.VELOCITY
        self.channels = (
            _channel(motion | lib.FORCE, self._owned),
            _channel(motion, self._owned),
            _channel(motion | lib.ANGLE | lib.ANGULAR_VELOCITY, self._owned),
        )
        self.scratch = self.channels[0].values.ctypes.data

    def lend_balls(self, start: Start) -> tuple[Addresses, ...]:
        """Their bodies, their circles, and their second circles or 0."""
        while len(self._marbles) < len(start.balls):
            self._marbles.append(RawBall(self._plan, is_thunderball=False))
        raw = self._marbles[: len(start.balls)]
        if start.race.thunderball != NOBODY:
            raw[start.race.thunderball] = self._thunderball
        for each, ball in zip(raw, start.balls, strict=True):
            each.lend(ball)
        if raw != self._lent:
            rows = np.array([each.addresses for each in raw], dtype=np.uintp).T.copy()
            self._lent, self._addresses = raw, tuple(rows)
        return self._addresses


class RawSpace:
    """Each race gets a new one: a used one remembers enough to change the order of contacts.

    It starts with no shapes. The compiled code adds them, and takes them out before `free`.
    """

    def __init__(self, raw: RawScene, start: Start) -> None:
        plan, self._raw = start.setting.scene, raw
        self._space = space = lib.cpSpaceNew()
        lib.cpSpaceSetCollisionSlop(space, plan.slop)
        lib.cpSpaceSetCollisionBias(space, plan.bias)
        lib.cpSpaceAddBody(space, raw.ground)
        bodies, circles, second_circles = raw.lend_balls(start)
        self.world = RawWorld(
            _FUNCTIONS,
            _address(space),
            *raw.shapes,
            bodies,
            circles,
            second_circles,
            *raw.channels,
            raw.scratch,
        )

    def free(self) -> None:
        lib.cpSpaceRemoveBody(self._space, self._raw.ground)
        lib.cpSpaceFree(self._space)


def _wheel(kind: int) -> Any:
    body = lib.cpBodyNew(scene.PADDLE_MASS, 1.0) if kind == PADDLE else lib.cpBodyNewKinematic()
    return ffi.gc(body, lib.cpBodyFree)


def _wall(body: Any, fixture: scene.Fixture) -> Any:
    if fixture.a == fixture.b:
        shape = lib.cpCircleShapeNew(body, fixture.reach, fixture.a)
    else:
        shape = lib.cpSegmentShapeNew(body, fixture.a, fixture.b, fixture.reach)
        lib.cpSegmentShapeSetNeighbors(shape, fixture.before, fixture.after)
    return _dressed(shape, fixture.elasticity, scene.WALL_FILTER)


def _dressed(shape: Any, elasticity: float, kinds: scene.Filter) -> Any:
    lib.cpShapeSetElasticity(shape, elasticity)
    lib.cpShapeSetFilter(shape, (0, *kinds))
    return ffi.gc(shape, lib.cpShapeFree)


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
