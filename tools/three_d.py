"""The reference for crowds: rigid spheres in three dimensions. It shares no code with the engine.

Balls spin, skid, hop and ride over each other on an analytic cone with a sharp-edged hole, an
upright rim, spirals and pegs, all endlessly tall. Each step solves the contacts' impulses together:
Newton restitution, Coulomb friction and a torque against rolling. It is a model, not a measurement.

`track` is the "track" of a record. `start` has a row for each ball, in the order of loading:
(x, y, vx, vy, radius, mass, seconds before its release). Races are chaotic, so compare hundreds.
"""

from math import atan2, cos, pi, radians, sin, sqrt

import numpy as np
from numba import njit

G = 9810.0
MATERIALS = {  # Handbook guesses. None is measured on the toy, or fitted to a race.
    "rub": 0.15,  # Coulomb friction, ball on ball
    "grip": 0.4,  # and on the floor, the walls and the pegs
    "bounce": 0.93,  # between balls, and on walls: (5e - 2)/7 = 0.38 once rolling again
    "floor_bounce": 0.9,
    "wall_rolling": 1.0,  # rolling resistance on walls, as a share of the floor's
    "pivot": 0.0,  # mm: the torque against spin about a contact's normal, per unit of load
}


def race(track, start, dt=5e-4, until_first=False, **materials):
    """When each ball's centre sinks below the hole's edge, or inf if it never does."""
    return _run(track, start, dt, until_first, np.empty((0, 2)), 1, materials)


def path(track, start, interval=1 / 30, **materials):
    """The first ball's x and y, every `interval` seconds from 0 until it drops."""
    trail = np.full((int(track.get("time_limit", 120) / interval) + 1, 2), np.nan)
    every = round(interval / 5e-4)
    _run(track, start, interval / every, False, trail, every, materials)
    return trail[np.isfinite(trail[:, 0])]


def _run(track, start, dt, until_first, trail, every, materials):
    surface, start = track["surface"], np.array(start, dtype=float)
    if surface.get("profile") or track.get("walls") or materials.keys() - MATERIALS.keys():
        raise ValueError("only cones with spirals and pegs, and only the keys of MATERIALS")
    slope = float(surface["slope"])
    state = np.zeros((len(start), 9))
    # Rolling, with no spin about the normal.
    for ball, (x, y, vx, vy, size, _, _) in zip(state, start, strict=True):
        r, stretch = sqrt(x * x + y * y), sqrt(1 + slope * slope)
        normal = np.array([-slope * x / r, -slope * y / r, 1]) / stretch
        ball[:6] = x, y, slope * r + size * stretch, vx, vy, slope * (x * vx + y * vy) / r
        ball[6:] = np.cross(normal, ball[3:6]) / size
    posts = [(*peg["at"], peg["radius"]) for peg in track.get("pegs", [])]
    spirals = []
    for s in track.get("spirals", []):
        first, sweep, half = radians(s["start_angle"]), 2 * pi * s["turns"], s["thickness"] / 2
        begin, end, last = s["start_radius"], s["end_radius"], first + sweep
        tips = begin * cos(first), begin * sin(first), end * cos(last), end * sin(last)
        spirals.append((begin, (end - begin) / sweep, first, sweep, half, *tips))
    numbers = (
        slope,
        surface["radius"],
        track["hole"]["radius"],
        surface["rolling_resistance"],
        track.get("time_limit", 120),
        dt,
        *{**MATERIALS, **materials}.values(),
    )
    return _simulate(
        state,
        *start[:, 4:].T.copy(),
        np.array(spirals, dtype=float).reshape(-1, 9),
        np.array(posts, dtype=float).reshape(-1, 3),
        tuple(map(float, numbers)),
        until_first,
        trail,
        every,
    )


@njit(cache=True, error_model="numpy")
def _simulate(s, size, mass, release, spirals, posts, numbers, until_first, trail, every):
    slope, rim, hole, rolling, limit, dt, rub, grip, bounce, floor_bounce, wall_rolling, pivot = (
        numbers
    )
    n, flat, light = len(s), 1 / sqrt(1 + slope * slope), 1 / mass
    times, live, touching = np.full(n, np.inf), np.zeros(n, np.bool_), np.zeros(n, np.int64)
    # A contact: ball i and ball j (or -1); the normal towards i, the least parting speed, friction,
    # rolling resistance, and the impulse so far (normal, then the tangential vector).
    pair, c = np.empty((32 * n, 2), np.int64), np.empty((32 * n, 10))
    near, poured, seated, left = 1500 * dt, 0, 0.0, np.sum(size < hole)

    def touch(k, i, j, nx, ny, nz, gap, e, mu, resistance):
        speed = s[i, 3] * nx + s[i, 4] * ny + s[i, 5] * nz
        if j >= 0:
            speed -= s[j, 3] * nx + s[j, 4] * ny + s[j, 5] * nz
            touching[j] += 1
        touching[i] += 1
        knock = speed < -G * dt and gap + speed * dt < 0
        pair[k, 0], pair[k, 1], c[k, 0], c[k, 1], c[k, 2] = i, j, nx, ny, nz
        c[k, 3] = -e * speed if knock else min(-gap / dt, 2 * G * dt)
        c[k, 4], c[k, 5], c[k, 6], c[k, 7], c[k, 8], c[k, 9] = mu, resistance, 0.0, 0.0, 0.0, 0.0
        return k + 1

    for step in range(int(limit / dt)):
        while poured < n and release[poured] <= step * dt:  # each ball waits for room
            room = True
            for j in range(poured):
                apart = sqrt((s[poured, 0] - s[j, 0]) ** 2 + (s[poured, 1] - s[j, 1]) ** 2)
                room &= not live[j] or apart >= size[poured] + size[j]
            if not room:
                break
            live[poured] = True
            poured += 1

        if live[0] and step % every == 0 and step // every < len(trail):
            trail[step // every] = s[0, :2]

        k = 0
        for i in range(poured):
            touching[i] = 0
            if not live[i]:
                continue
            x, y, z, a = s[i, 0], s[i, 1], s[i, 2], size[i]
            r = sqrt(x * x + y * y) + 1e-12
            ux, uy, up = x / r, y / r, z - slope * hole
            if r - hole + slope * up > 0:
                gap = (z - slope * r) * flat - a
                if gap < near:
                    k = touch(
                        k,
                        i,
                        -1,
                        -slope * flat * ux,
                        -slope * flat * uy,
                        flat,
                        gap,
                        floor_bounce,
                        grip,
                        rolling,
                    )
            else:
                for out in (r - hole, r + hole):  # the hole's near edge, and its far one
                    d = sqrt(out * out + up * up)
                    if d - a < near:
                        k = touch(
                            k,
                            i,
                            -1,
                            out / d * ux,
                            out / d * uy,
                            up / d,
                            d - a,
                            floor_bounce,
                            grip,
                            rolling,
                        )
            if rim - r - a < near:
                k = touch(
                    k, i, -1, -ux, -uy, 0.0, rim - r - a, bounce, grip, rolling * wall_rolling
                )
            for w in range(len(spirals)):
                begin, pitch, angle = spirals[w, 0], spirals[w, 1], atan2(y, x) - spirals[w, 2]
                angle += (
                    2 * pi * round(((r - begin) / pitch - angle) / (2 * pi))
                )  # the nearest turn
                out, lean = r - begin - pitch * angle, pitch / r
                side = (1 if out > 0 else -1) / sqrt(1 + lean * lean)
                gap = out * side - spirals[w, 4] - a
                nx, ny = side * (ux + lean * uy), side * (uy - lean * ux)
                # A tip counts only beyond the end. Beside the wall it would knock a passing ball
                # that a whole step, taken along the tangent, only seems to bring into it.
                if not 0 <= angle / spirals[w, 3] <= 1:
                    tip = 5 if angle / spirals[w, 3] < 0 else 7
                    dx, dy = x - spirals[w, tip], y - spirals[w, tip + 1]
                    d = sqrt(dx * dx + dy * dy)
                    nx, ny, gap = dx / d, dy / d, d - spirals[w, 4] - a
                if gap < near:
                    k = touch(k, i, -1, nx, ny, 0.0, gap, bounce, grip, rolling * wall_rolling)
            for w in range(len(posts)):
                dx, dy = x - posts[w, 0], y - posts[w, 1]
                if dx * dx + dy * dy < (a + posts[w, 2] + near) ** 2:
                    d = sqrt(dx * dx + dy * dy)
                    k = touch(
                        k,
                        i,
                        -1,
                        dx / d,
                        dy / d,
                        0.0,
                        d - a - posts[w, 2],
                        bounce,
                        grip,
                        rolling * wall_rolling,
                    )
            for j in range(i):
                dx, dy, dz = x - s[j, 0], y - s[j, 1], z - s[j, 2]
                if dx * dx + dy * dy + dz * dz < (a + size[j] + near) ** 2 and live[j]:
                    d = sqrt(dx * dx + dy * dy + dz * dz)
                    k = touch(k, i, j, dx / d, dy / d, dz / d, d - a - size[j], bounce, rub, 0.0)

        for i in range(poured):
            if live[i]:
                s[i, 5] -= G * dt
        _solve(s, size, light, pair, c, k, touching)
        # Torques against rolling and pivoting, which can stop a spin but not reverse it.
        for q in range(k):
            i, nx, ny, nz = pair[q, 0], c[q, 0], c[q, 1], c[q, 2]
            if pair[q, 1] < 0 and c[q, 6] > 0:
                per_arm, twist = (
                    2.5 * c[q, 6] * light[i] / size[i] ** 2,
                    s[i, 6] * nx + s[i, 7] * ny + s[i, 8] * nz,
                )
                wx, wy, wz = s[i, 6] - twist * nx, s[i, 7] - twist * ny, s[i, 8] - twist * nz
                keep = max(
                    0.0,
                    1 - per_arm * c[q, 5] * size[i] / (sqrt(wx * wx + wy * wy + wz * wz) + 1e-12),
                )
                twist -= max(-per_arm * pivot, min(per_arm * pivot, twist))
                s[i, 6], s[i, 7], s[i, 8] = (
                    keep * wx + twist * nx,
                    keep * wy + twist * ny,
                    keep * wz + twist * nz,
                )

        for i in range(poured):
            if live[i]:
                for axis in range(3):
                    s[i, axis] += s[i, 3 + axis] * dt
                if s[i, 2] < slope * hole:
                    times[i], live[i] = (step + 1) * dt, False
                    left = 0 if until_first else left - 1
                elif size[i] >= hole:  # Whirly's rule for a plugged hole
                    still = (
                        s[i, 0] ** 2 + s[i, 1] ** 2 < (3 / 13 * hole) ** 2
                        and s[i, 3] ** 2 + s[i, 4] ** 2 < 20**2
                    )
                    seated = seated + dt if still else 0.0
        if left == 0 or seated > 0.5:
            break
    return times


@njit(cache=True, error_model="numpy")
def _solve(s, size, light, pair, c, count, touching):
    """Projected Gauss-Seidel. One pass is exact for a ball with a single contact."""
    for sweep in range(50):
        worst = 0.0
        for k in range(count):
            i, j = pair[k, 0], pair[k, 1]
            if sweep and touching[i] == 1 and j < 0:
                continue
            nx, ny, nz, a, give = c[k, 0], c[k, 1], c[k, 2], size[i], light[i]
            vx, vy, vz, wx, wy, wz = (
                s[i, 3],
                s[i, 4],
                s[i, 5],
                a * s[i, 6],
                a * s[i, 7],
                a * s[i, 8],
            )
            if j >= 0:
                vx, vy, vz, give = vx - s[j, 3], vy - s[j, 4], vz - s[j, 5], give + light[j]
                wx, wy, wz = wx + size[j] * s[j, 6], wy + size[j] * s[j, 7], wz + size[j] * s[j, 8]
            parting, inertia = vx * nx + vy * ny + vz * nz, 1 / give
            push = max(0.0, c[k, 6] + (c[k, 3] - parting) * inertia)
            tx = c[k, 7] - (vx - parting * nx - wy * nz + wz * ny) * inertia * (2 / 7)
            ty = c[k, 8] - (vy - parting * ny - wz * nx + wx * nz) * inertia * (2 / 7)
            tz = c[k, 9] - (vz - parting * nz - wx * ny + wy * nx) * inertia * (2 / 7)
            if tx * tx + ty * ty + tz * tz > (c[k, 4] * push) ** 2:
                share = c[k, 4] * push / sqrt(tx * tx + ty * ty + tz * tz)
                tx, ty, tz = tx * share, ty * share, tz * share
            more = push - c[k, 6]
            px, py, pz = (
                more * nx + tx - c[k, 7],
                more * ny + ty - c[k, 8],
                more * nz + tz - c[k, 9],
            )
            c[k, 6], c[k, 7], c[k, 8], c[k, 9] = push, tx, ty, tz
            if touching[i] > 1 or j >= 0:
                worst = max(worst, (px * px + py * py + pz * pz) * give * give)
            for b, sign in ((i, 1.0), (j, -1.0)):
                if b >= 0:
                    move, turn = sign * light[b], 2.5 * light[b] / size[b]
                    s[b, 3] += move * px
                    s[b, 4] += move * py
                    s[b, 5] += move * pz
                    s[b, 6] += turn * (py * nz - pz * ny)
                    s[b, 7] += turn * (pz * nx - px * nz)
                    s[b, 8] += turn * (px * ny - py * nx)
        if worst < 1e-5:
            break
