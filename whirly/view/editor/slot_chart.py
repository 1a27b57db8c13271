"""Each slot's part of the wins, or of other places, as pairs of bars with their intervals."""

import math
from collections.abc import Sequence

from whirly.lab.intervals import Estimate
from whirly.view.editor.grid import round_step
from whirly.view.kit import Box, Colour, Ui, ease, theme

# The edited track's, and the saved one's.
SERIES_COLOURS: tuple[Colour, Colour] = theme.TEAL, (186, 168, 146)
# The chart grows to hold the intervals, up to this many times its tallest bar.
_HEADROOM = 1.5


def draw_slot_chart(ui: Ui, box: Box, series: Sequence[Sequence[Estimate]]) -> int | None:
    """The edited track's bar at each slot, then the saved one's. Returns the slot pointed at."""
    count = max(map(len, series))
    tallest = max(rate.value for rates in series for rate in rates)
    highest = max(rate.high for rates in series for rate in rates)
    needed = max(min(highest, _HEADROOM * tallest), 1.5 / count)
    step = round_step(needed / 4)
    top = min(step * math.ceil(needed / step), 1)

    def level(rate: float) -> float:
        return box.bottom - box.h * ease.clamp(rate / top)

    def fill(area: Box, colour: Colour) -> None:
        pixels = ui.pixels(area)
        ui.surface.fill(
            colour, (*pixels.topleft, max(pixels.w, 1), ui.px(area.bottom) - pixels.y or 1)
        )

    cells = box.columns(count)
    pointed = next((slot for slot, cell in enumerate(cells) if cell.contains(ui.mouse)), None)
    if pointed is not None:
        fill(cells[pointed], theme.PAPER_SHADE)
    for tick in (step * number for number in range(round(top / step) + 1)):
        fill(Box(box.x, level(tick), box.w, 1), theme.PAPER_SHADE)
        ui.text(f"{100 * tick:g}%", (box.x - 4, level(tick)), theme.TAG, theme.INK_SOFT, "right")
    for side in (1, 0):
        # The first few races' intervals span the chart, and in full ink would hide the bars.
        is_vague = sum(rate.high - rate.low for rate in series[side]) > count * top / 2
        for rate, cell in zip(series[side], cells, strict=False):
            bar = cell.place(min(0.82 * cell.w, 56), cell.h).columns(2)[side]
            fill(
                Box(bar.x, level(rate.value), bar.w, box.bottom - level(rate.value)),
                SERIES_COLOURS[side],
            )
            whisker = Box(
                bar.centre[0] - 0.5, level(rate.high), 1, level(rate.low) - level(rate.high)
            )
            is_faint = is_vague or bar.w <= 2
            ink = theme.mix(SERIES_COLOURS[side], theme.PAPER if is_faint else theme.INK, 0.6)
            fill(whisker, ink)
    for dash in Box(box.x, level(1 / count), box.w, 1.2).columns(24, 3):
        fill(dash, theme.TOMATO)
    every = round(round_step(max(count * (14 if count <= 12 else 26) / box.w, 1)))
    for slot in sorted({1, *range(every, count + 1, every)} - ({2} if every == 2 else set())):
        ui.text(
            str(slot), (cells[slot - 1].centre[0], box.bottom + 1), theme.TAG, theme.INK_SOFT, "top"
        )
    return pointed
