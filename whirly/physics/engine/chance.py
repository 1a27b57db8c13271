"""The minimal standard generator. Its products fit 64 bits, so numba and Python agree."""

MODULUS = 2**31 - 1
_MULTIPLIER = 48271


def draw(state: int) -> tuple[int, float]:
    """The next state, and a number that is uniform from −1 to 1."""
    state = state * _MULTIPLIER % MODULUS
    return state, 2 * state / MODULUS - 1
