"""Time spent inside `cpSpaceStep` by the compiled driver: the part that no tuning can remove."""

import ctypes
import time
from collections.abc import Callable
from unittest import mock

import numba
import numpy as np
from numba.extending import intrinsic

from whirly.physics.drivers import chipmunk


@intrinsic
def _pointer(_, address):
    def generate(context, builder, signature, values):
        return builder.inttoptr(values[0], context.get_value_type(signature.return_type))

    return numba.types.voidptr(address), generate


def seconds_stepping(run_races: Callable[[], object]) -> float:
    """Needs a C library with `clock_gettime`, as on Linux and macOS."""
    functions = chipmunk._FUNCTIONS
    step = ctypes.CFUNCTYPE(None, ctypes.c_void_p, ctypes.c_double)(functions.step_space)
    read_clock = ctypes.CDLL(None).clock_gettime
    read_clock.argtypes, read_clock.restype = (ctypes.c_int, ctypes.c_size_t), ctypes.c_int
    # Two readings of seconds and nanoseconds, then the running total.
    numbers = np.zeros(5, np.int64)
    address, clock = numbers.ctypes.data, time.CLOCK_MONOTONIC

    @numba.cfunc("void(voidptr, float64)")
    def timed_step(space, dt):
        read_clock(clock, address)
        step(space, dt)
        read_clock(clock, address + 16)
        read = numba.carray(_pointer(address), 5, np.int64)
        read[4] += (read[2] - read[0]) * 10**9 + read[3] - read[1]

    timed = functions._replace(step_space=timed_step.address)
    with mock.patch.object(chipmunk, "_FUNCTIONS", timed):
        run_races()
    return float(numbers[4]) / 1e9
