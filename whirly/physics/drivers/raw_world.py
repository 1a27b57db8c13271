"""The methods of a `World`, for numba, as calls into pymunk's C library."""

import inspect
from typing import Any

import numba
from llvmlite import ir
from numba.extending import intrinsic, overload_method

from whirly.physics.drivers.chipmunk import RawWorld

# The loop allocates nothing, so it needs no reference counts. Division is never by zero.
OPTIONS = {"_nrt": False, "error_model": "numpy"}


def _call_typer(_: Any, address: Any, arguments: Any) -> Any:
    """`call(address, (pointer, int or double, ...))`. Pointers are held as 64-bit integers."""

    def generate(_context: Any, builder: Any, _signature: Any, values: Any) -> None:
        pointer = ir.IntType(8).as_pointer()
        given = [builder.extract_value(values[1], i) for i in range(len(arguments))]
        passed = [builder.inttoptr(v, pointer) if v.type == ir.IntType(64) else v for v in given]
        function = ir.FunctionType(ir.VoidType(), [value.type for value in passed])
        builder.call(builder.inttoptr(values[0], function.as_pointer()), passed)

    return numba.void(address, arguments), generate


_call = intrinsic(_call_typer)


def _method(body: Any) -> Any:
    def choose(world: Any, *_: Any) -> Any:
        return body if world.instance_class is RawWorld else None

    choose.__signature__ = inspect.signature(body)  # type: ignore[attr-defined]
    options = {"forceinline": True, **OPTIONS}
    return overload_method(numba.types.BaseNamedTuple, body.__name__, jit_options=options)(choose)


@_method
def add_fixtures(world: Any) -> None:
    for shape in world.fixtures:
        _call(world.call.add_shape, (world.space, shape))


@_method
def remove_fixtures(world: Any) -> None:
    for shape in world.fixtures:
        _call(world.call.remove_shape, (world.space, shape))


@_method
def add(world: Any, ball: int) -> None:
    _call(world.call.add_body, (world.space, world.bodies[ball]))
    _call(world.call.add_shape, (world.space, world.circles[ball]))
    if world.second_circles[ball]:
        _call(world.call.add_shape, (world.space, world.second_circles[ball]))


@_method
def remove(world: Any, ball: int) -> None:
    _call(world.call.remove_shape, (world.space, world.circles[ball]))
    if world.second_circles[ball]:
        _call(world.call.remove_shape, (world.space, world.second_circles[ball]))
    _call(world.call.remove_body, (world.space, world.bodies[ball]))


@_method
def resize(world: Any, ball: int, radius: float) -> None:
    _call(world.call.set_radius, (world.circles[ball], radius))


@_method
def place(
    world: Any,
    ball: int,
    x: float,
    y: float,
    vx: float,
    vy: float,
    fx: float,
    fy: float,
) -> None:
    values = world.sent.values
    world.sent.cursor[0] = 0
    values[0], values[1], values[2], values[3] = x, y, vx, vy
    values[4], values[5] = fx, fy
    _call(world.call.set_batched, (world.bodies[ball], world.sent.address))


@_method
def motion(world: Any, ball: int) -> tuple[float, float, float, float]:
    values = world.received.values
    world.received.cursor[0] = 0
    _call(world.call.move_body, (world.bodies[ball], 1.0))
    _call(world.call.get_batched, (world.bodies[ball], world.received.address))
    return values[0], values[1], values[2], values[3]


@_method
def add_bar(world: Any, bar: int) -> None:
    _call(world.call.add_shape, (world.space, world.bar_shapes[bar]))


@_method
def remove_bar(world: Any, bar: int) -> None:
    _call(world.call.remove_shape, (world.space, world.bar_shapes[bar]))


@_method
def point_bar(world: Any, bar: int, dx: float, dy: float) -> None:
    values, at = world.sent.values, world.scratch
    values[0], values[1], values[2], values[3] = 0.0, 0.0, dx, dy
    # Its two points go by value: as pointers on x64 Windows, and in floating-point registers on
    # every other 64-bit system. Each reads its own of these arguments and ignores the rest.
    _call(world.call.set_endpoints, (world.bar_shapes[bar], at, at + 16, 0.0, 0.0, dx, dy))


@_method
def add_wheel(world: Any, mover: int) -> None:
    _call(world.call.add_body, (world.space, world.wheels[mover]))


@_method
def remove_wheel(world: Any, mover: int) -> None:
    _call(world.call.remove_body, (world.space, world.wheels[mover]))


@_method
def place_wheel(world: Any, mover: int, x: float, y: float, angle: float, spin: float) -> None:
    values = world.turned.values
    world.turned.cursor[0] = 0
    values[0], values[1], values[2] = angle, x, y
    values[3], values[4], values[5] = 0.0, 0.0, spin
    _call(world.call.set_batched, (world.wheels[mover], world.turned.address))


@_method
def set_moment(world: Any, mover: int, moment: float) -> None:
    _call(world.call.set_body_moment, (world.wheels[mover], moment))


@_method
def turning(world: Any, mover: int) -> tuple[float, float]:
    world.turned.cursor[0] = 0
    _call(world.call.move_body, (world.wheels[mover], 1.0))
    _call(world.call.get_batched, (world.wheels[mover], world.turned.address))
    return world.turned.values[0], world.turned.values[5]


@_method
def step(world: Any, passes: int) -> None:
    _call(world.call.set_iterations, (world.space, numba.int32(passes)))
    _call(world.call.step_space, (world.space, 1.0))
