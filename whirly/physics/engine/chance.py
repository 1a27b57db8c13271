"""The minimal standard generator. Its products fit 64 bits, so numba and Python agree."""

MODULUS = 2**31 - 1
_MULTIPLIER = 48271


def draw(state: int) -> tuple[int, float]:
    """The next state, and a number that is uniform from −1 to 1."""
    state = state * _MULTIPLIER % MODULUS
    return state, 2 * state / MODULUS - 1


def draw_bell(state: int) -> tuple[int, float]:
    """The same, for a nearly normal number: it has a standard deviation of 1, and is within ±3."""
    state, first = draw(state)
    state, second = draw(state)
    state, third = draw(state)
    return state, first + second + third
