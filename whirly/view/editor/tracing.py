"""A line of many points, as a smooth wall of few."""

import numpy as np

from whirly.track.geometry import SEGMENTS_PER_SPAN, Floats, lengths, smooth_curve

_MOST_ROUNDS = 12
_APART = 1e-5


def spline_points(line: Floats, tolerance: float) -> Floats:
    """Some of a line's points, through which a smooth wall stays within `tolerance` of them all.

    Each round adds the worst-served point of every span that strays too far.
    """
    line = line[np.r_[True, lengths(np.diff(line, axis=0)) > _APART]]
    last = len(line) - 1
    if last < 3:
        return line
    is_loop = lengths(line[0] - line[-1]) <= tolerance
    kept = sorted({0, last // 3, 2 * last // 3, last}) if is_loop else [0, last]
    for _ in range(_MOST_ROUNDS):
        curve = smooth_curve(line[kept])
        step = SEGMENTS_PER_SPAN if len(kept) > 2 else 1
        worst = []
        for span in range(len(kept) - 1):
            start, end = kept[span : span + 2]
            piece = curve[span * step : (span + 1) * step + 1]
            errors = _distances(line[start + 1 : end], piece if len(piece) > 1 else curve[-2:])
            if errors.size and errors.max() > tolerance:
                worst.append(start + 1 + int(errors.argmax()))
        if not worst:
            break
        kept = sorted(kept + worst)
    return line[kept]


def _distances(points: Floats, line: Floats) -> Floats:
    spans, offsets = np.diff(line, axis=0), points[:, None] - line[:-1]
    along = (offsets * spans).sum(axis=2) / np.maximum((spans**2).sum(axis=1), 1e-18)
    return np.asarray(lengths(offsets - along.clip(0, 1)[..., None] * spans).min(axis=1))
