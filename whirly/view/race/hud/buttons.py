"""The buttons under the standings."""

import math

from whirly.view.kit import Box, Ui, theme
from whirly.view.race.playback import SPEEDS, Playback
from whirly.view.race.presentation import Presentation

_GAP = 4
# In a wider row, only some of the clock's buttons would find room for their words.
_WIDEST = 400


def draw(ui: Ui, box: Box, playback: Playback, show: Presentation) -> None:
    scrubber, clock, camera = box.rows(3, _GAP)
    draw_scrubber(ui, scrubber, playback)
    clock, camera = (row.place(min(row.w, _WIDEST), row.h) for row in (clock, camera))
    _draw_clock_buttons(ui, clock.inset(0, -1).moved(0, -3), playback)
    _draw_camera_buttons(ui, camera, show)


def draw_scrubber(ui: Ui, box: Box, playback: Playback) -> None:
    """Until the race has been computed to its end, the bar spans what there is of it."""
    running_order = playback.running_order
    end = running_order.podium
    if end == math.inf:
        end = max(running_order.race.timeline.length, 20)
    shown = min(playback.time, end)
    moved = ui.slider(box, "Time", shown, running_order.start, end)
    if moved != shown:
        playback.seek(moved)


def _draw_clock_buttons(ui: Ui, row: Box, playback: Playback) -> None:
    back, play, step, slower, speed, faster, skip = row.columns(7, _GAP)
    if ui.button(back, "Step back (,)", icon="step_back"):
        playback.step(-1)
    label, icon = ("Play (Space)", "play") if playback.paused else ("Pause (Space)", "pause")
    if ui.button(play, label, "primary", icon=icon):
        playback.toggle_pause()
    if ui.button(step, "Step (.)", icon="step"):
        playback.step(1)
    if ui.button(slower, "Slower (Down)", icon="slower", enabled=playback.speed > SPEEDS[0]):
        playback.change_speed(-1)
    ui.text(f"{playback.speed:g}×", speed.inset(-_GAP, 0), theme.STRONG, theme.INK, "centre")
    if ui.button(faster, "Faster (Up)", icon="faster", enabled=playback.speed < SPEEDS[-1]):
        playback.change_speed(1)
    if ui.button(skip, "Skip to the results (End)", icon="flag"):
        playback.skip()


def _draw_camera_buttons(ui: Ui, row: Box, show: Presentation) -> None:
    view = show.viewpoint
    zoom, words = row.cut_right(2 * 24 + _GAP, _GAP)
    auto, whole, names = words.columns(3, _GAP)
    if ui.button(auto, "Auto", "chosen" if view.shot is None else "quiet"):
        view.direct()
    if ui.button(whole, "Whole", "chosen" if view.is_whole_track else "quiet"):
        view.show_whole_track()
    if ui.button(names, "Names", "quiet" if show.naming == "none" else "chosen"):
        show.change_naming()
    tips = {
        auto: "The director has the camera (A)",
        whole: "The whole track (W)",
        names: f"Names: {show.naming} (N)",
    }
    for box, tip in tips.items():
        if box.contains(ui.mouse):
            ui.tip = tip, box
    further, closer = zoom.columns(2, _GAP)
    if ui.button(further, "Zoom out", "quiet", icon="minus"):
        view.zoom(-1)
    if ui.button(closer, "Zoom in", "quiet", icon="plus"):
        view.zoom(1)
