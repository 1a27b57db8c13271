"""Numbers as people read them, the same in a terminal and in a report."""

import math

from whirly.lab.intervals import Estimate

NO_VALUE = "–"


def percent(fraction: float) -> str:
    """One decimal, or as many as two significant figures need."""
    size = abs(100 * fraction)
    decimals = 1 if size == 0 or size >= 1 else min(1 - math.floor(math.log10(size)), 4)
    return f"{100 * fraction:z.{decimals}f}%"


def figure(value: float, spec: str) -> str:
    """What rounds to zero has no sign, even if `spec` asks for one."""
    text = format(value, spec)
    return text if text.strip("+-0.%") else text.lstrip("+-")


def difference_spec(change: Estimate, spec: str) -> str:
    """`spec`, such as ".2f", with a sign and enough decimals that a real change never reaches 0."""
    decimals, kind = int(spec[1:-1]), spec[-1]
    nearest = min(abs(change.low), abs(change.high)) * (100 if kind == "%" else 1)
    while change.excludes(0) and not round(nearest, decimals):
        decimals += 1
    return f"+.{decimals}{kind}"


def sentence_case(text: str) -> str:
    return text[:1].upper() + text[1:]


def percent_up(fraction: float) -> str:
    """A whole percentage that is rounded up, so that "within" stays true."""
    return f"{math.ceil(round(100 * fraction, 6))}%"


def bias_words(bias: Estimate | None) -> str:
    """Only the bounds are given, because noise alone makes the worst slot look far off."""
    if bias is None:
        return NO_VALUE
    low, high = math.floor(round(100 * bias.low, 6)), percent_up(bias.high)
    return f"{low}% to {high}" if low else f"at most {high}"


def interval(estimate: Estimate | None, spec: str = ".1%", unit: str = "") -> str:
    """Such as "8.3% (7.9% to 8.8%)" or, with ".2f" and " s", "19.40 s (19.31 to 19.52)"."""
    if estimate is None:
        return NO_VALUE
    value, low, high = (figure(x, spec) for x in (estimate.value, estimate.low, estimate.high))
    return f"{value}{unit} ({low} to {high})"
