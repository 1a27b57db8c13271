"""The whole picture of a race at any moment: for the window, a screenshot or a video."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Literal

import numpy as np
import pygame

from whirly.racing.race import Race
from whirly.racing.result import RaceResult
from whirly.view.kit import ease, theme
from whirly.view.kit.box import Box, Point
from whirly.view.kit.canvas import LANDSCAPE, UPRIGHT, Canvas
from whirly.view.kit.theme import Colour
from whirly.view.race import banners
from whirly.view.race.board import ROW, Board
from whirly.view.race.camera import Camera, whole_track
from whirly.view.race.labels import Labels
from whirly.view.race.layout import Layout, lay_out
from whirly.view.race.podium import draw_podium
from whirly.view.race.programme import PODIUM_SECONDS, Programme
from whirly.view.race.scene import Stage
from whirly.view.race.speedway import Speedway
from whirly.view.race.story import Story
from whirly.view.race.viewpoint import Viewpoint

Naming = Literal["all", "leaders", "none"]
# Given a list's box, its height and where the action is, clips to the box and yields the list's.
Scroller = Callable[[Box, float, float], AbstractContextManager[Box]]

_MOST_NAMED, _LEADERS = 60, 10


class Presentation:
    """Draws, and takes no input. Times are the programme's.

    Rows, tags and the camera ease by `dt` from one drawing to the next. Without it they rest.
    """

    def __init__(
        self, race: Race, *, recorded: RaceResult | None = None, speedway: Speedway | None = None
    ) -> None:
        self.race = race
        self.stage = Stage(race, speedway=speedway)
        self.story = Story(race, self.stage.motion, recorded)
        self.programme = Programme(race, self.stage.motion)
        self.start = self.programme.start
        self.viewpoint = Viewpoint(self.stage)
        self.board = Board(self.story, self.stage.looks)
        self.labels = Labels(self.story.names)
        self.naming: Naming = "all" if self.story.marbles <= _MOST_NAMED else "leaders"
        self.camera = Camera(pygame.Rect(0, 0, 1, 1))
        self._scrolled = 0.0

    def next_time(self, time: float, dt: float) -> float:
        self.programme.reach(time)
        return time + dt * self.programme.pace(time)

    def race_time(self, time: float) -> float:
        return self.programme.race_time(time)

    def at_podium(self, time: float) -> bool:
        return self.programme.act(time) == "podium"

    def is_over(self, time: float) -> bool:
        return time >= self.programme.podium + PODIUM_SECONDS

    def draw(self, surface: pygame.Surface, time: float, dt: float | None = None) -> None:
        """Fill a surface of any shape, computing as much of the race as that takes."""
        self.programme.reach(time)
        canvas = Canvas(
            surface, UPRIGHT if surface.get_height() > surface.get_width() else LANDSCAPE
        )

        @contextmanager
        def scroll(box: Box, height: float, action: float) -> Iterator[Box]:
            self._scrolled = action if dt is None else ease.approach(self._scrolled, action, dt)
            whole_rows = box._replace(h=box.h // ROW * ROW) if height > box.h else box
            with canvas.clipped(whole_rows):
                yield Box(box.x, box.y - self._scrolled, box.w, height)

        self.paint(canvas, self.layout(canvas, time, controls=False), time, dt, scroll)

    def layout(self, canvas: Canvas, time: float, *, controls: bool) -> Layout:
        usual = lay_out(canvas.box, controls=controls)
        if self.story.marbles * ROW <= usual.board.h:
            return usual
        widened = ease.out((time - self.programme.podium) / 0.4)
        return lay_out(canvas.box, controls=controls, widened=widened)

    def paint(
        self,
        canvas: Canvas,
        layout: Layout,
        time: float,
        dt: float | None,
        scroll: Scroller,
        budget: float | None = None,
    ) -> None:
        self.programme.photo_finish = not self.story.is_reconstruction
        moment, podium_age = self.race_time(time), time - self.programme.podium
        # The speedway stays put while the panel widens over it.
        frame = lay_out(canvas.box, controls=layout.hints.h > 0).stage
        whole = whole_track(self.race.track, canvas.pixels(frame), canvas.surface.get_rect())
        self.camera = self.viewpoint.camera(whole, self.programme.shot(time), moment, dt)
        self.stage.draw(canvas.surface, self.camera, moment, budget)
        if podium_age >= 0 and (result := self.story.result):
            self.labels.shown = {}
            canvas.dim(0.72 * ease.out(podium_age / 0.5))
            room = layout.stage.inset(0, 24).moved(0, 10)
            with canvas.clipped(layout.stage):
                draw_podium(canvas, room, self.stage, self.story, result, podium_age)
            self._draw_banners(canvas, layout, time, 0)
        else:
            clear = self._draw_banners(canvas, layout, time, self.camera.scale / whole.scale - 1)
            self._draw_names(canvas, time, dt, [*clear, layout.back, layout.corner])
        self._draw_panel(canvas, layout, time, dt, scroll)

    def ball_at(self, pixel: Point, time: float) -> int | None:
        """The ball whose tag or glass is under the pointer, or near it: marbles are quick."""
        for ball, tag in self.labels.shown.items():
            if tag.collidepoint(pixel):
                return ball
        centres = self.camera.all_to_screen(self.stage.positions(self.race_time(time)))
        gaps = np.hypot(*(centres - pixel).T) - self.stage.motion.radii * self.camera.scale
        nearest = int(np.nan_to_num(gaps, nan=np.inf).argmin())
        return nearest if gaps[nearest] < 0.03 * min(self.camera.rect.size) else None

    def _draw_banners(self, canvas: Canvas, layout: Layout, time: float, zoom: float) -> list[Box]:
        """Returns the boxes that name tags must keep out of."""
        stage, race = layout.stage, self.race
        boxes = [banners.draw_title(canvas, layout.title, race.track.name, race.seed, 3 * zoom)]
        top = stage.centre[0], stage.y + 12
        act, finish = self.programme.act(time), self.programme.director.close_finish
        if self.story.is_reconstruction:
            why = "This machine races it differently. The standings are the record's."
            if act != "podium":
                boxes.append(banners.draw_notice(canvas, top, "Reconstruction", why, theme.GOLD))
        elif act == "photo" and finish:
            first, second = (self.story.names[ball] for ball in self.story.order(time)[:2])
            margin = f"Photo finish: {finish.margin:.3f} s"
            boxes.append(
                banners.draw_notice(canvas, top, margin, f"{first} beats {second}", theme.GOLD)
            )
        if act == "race" and (caption := self.story.caption(time)):
            look = None if caption.ball is None else self.stage.looks[caption.ball]
            boxes.append(
                banners.draw_caption(canvas, stage, caption.text, look, time - caption.time)
            )
        banners.draw_countdown(canvas, stage.centre, time)
        return boxes

    def _named(self, time: float) -> dict[int, Colour]:
        """The balls that get a tag, chief ones first, and each tag's colour."""
        if self.naming == "none":
            return {}
        motion, story, moment = self.stage.motion, self.story, self.race_time(time)
        if self.programme.act(time) == "photo":
            return dict(zip(story.order(time), (theme.GOLD, theme.SILVER), strict=False))
        racing = (motion.launched <= max(moment, 0)) & (moment < motion.dropped)
        order = [ball for ball in story.order(moment) if racing[ball]]
        named = dict.fromkeys(
            order[: _MOST_NAMED if self.naming == "all" else _LEADERS], theme.SMOKE
        )
        if order and story.is_leading(order[0], moment):
            named[order[0]] = theme.GOLD
        if self.race.field.thunderball and racing[story.marbles]:
            return {story.marbles: theme.TOMATO, **named}
        return named

    def _draw_names(self, canvas: Canvas, time: float, dt: float | None, clear: list[Box]) -> None:
        stage, followed, wanted = self.stage, self.viewpoint.followed, self._named(time)
        centres = self.camera.all_to_screen(stage.positions(self.race_time(time)))
        radii = stage.motion.radii * self.camera.scale
        if followed is not None and np.isfinite(centres[followed, 0]):
            wanted.pop(followed, None)
            wanted = {followed: theme.TEAL, **wanted}
            x, y = centres[followed] / canvas.scale
            canvas.circle((x, y), radii[followed] / canvas.scale + 4, theme.WHITE, width=2)
        taken = [canvas.pixels(box) for box in clear]
        self.labels.draw(canvas, self.camera, wanted, centres, radii, dt, taken)

    def _draw_panel(
        self, canvas: Canvas, layout: Layout, time: float, dt: float | None, scroll: Scroller
    ) -> None:
        story, moment = self.story, min(time, self.programme.race_end)
        result = story.final(moment)
        canvas.panel(layout.panel)
        header = layout.header.inset(6, 0).moved(0, -3)
        if story.is_reconstruction:
            heading, detail = "Recorded results", ""
        elif result:
            heading, detail = "Results", f"{result.duration:.1f} s"
        elif moment < 0:
            heading, detail = "Line-up", f"{story.marbles} marble" + "s" * (story.marbles > 1)
        else:
            heading, detail = (
                "Standings",
                f"{story.finished(moment)} of {story.marbles} out  ·  {moment:.1f} s",
            )
        canvas.text(heading, header, theme.HEADING)
        canvas.text(detail, header, theme.SMALL, theme.INK_SOFT, "right")
        box, board = layout.board, self.board
        board.advance(moment, dt)
        with scroll(box, board.height(box), board.offset_to_action(box, moment)) as content:
            board.draw(canvas, box, content, moment, self.viewpoint.followed)
