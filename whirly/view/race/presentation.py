"""The whole picture of a race at any moment: for the window, a screenshot or a video."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Literal

import numpy as np
import pygame

from whirly.racing.race import Race
from whirly.racing.record import RaceRecord
from whirly.racing.result import RaceResult
from whirly.view.kit import ease, theme
from whirly.view.kit.box import Box, Point
from whirly.view.kit.canvas import Canvas
from whirly.view.kit.theme import Colour
from whirly.view.race import banners
from whirly.view.race.billing import PLAIN, REPLAY, Billing
from whirly.view.race.board import ROW, Board
from whirly.view.race.camera import Camera, whole_track
from whirly.view.race.labels import Labels
from whirly.view.race.layout import Layout, canvas_on, lay_out
from whirly.view.race.podium import draw_podium
from whirly.view.race.programme import Programme
from whirly.view.race.scene import Stage
from whirly.view.race.speedway import Speedway
from whirly.view.race.story import CAPTION_SECONDS, Story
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
        self,
        race: Race,
        *,
        billing: Billing = PLAIN,
        recorded: RaceResult | None = None,
        speedway: Speedway | None = None,
    ) -> None:
        self.race, self.billing = race, billing
        self.stage = Stage(race, billing.looks, speedway)
        self.story = Story(race, self.stage.motion, recorded, crowns=billing.podium)
        self.programme = Programme(race, self.stage.motion, podium=billing.podium)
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
        return time >= self.programme.end

    @property
    def has_podium(self) -> bool:
        return self.billing.podium

    def draw(self, surface: pygame.Surface, time: float, dt: float | None = None) -> None:
        """Fill a surface of any shape, computing as much of the race as that takes."""
        self.programme.reach(time)
        canvas = canvas_on(surface)
        self.draw_in(canvas, canvas.box, time, dt)

    def draw_in(
        self, canvas: Canvas, box: Box, time: float, dt: float | None, budget: float | None = None
    ) -> None:
        """The picture without controls."""

        @contextmanager
        def scroll(box: Box, height: float, action: float) -> Iterator[Box]:
            self._scrolled = action if dt is None else ease.approach(self._scrolled, action, dt)
            whole_rows = box._replace(h=box.h // ROW * ROW) if height > box.h else box
            with canvas.clipped(whole_rows):
                yield Box(box.x, box.y - self._scrolled, box.w, height)

        with canvas.clipped(box):
            layout = self.layout(canvas, box, time, controls=False)
            self.paint(canvas, layout, time, dt, scroll, budget)

    def layout(self, canvas: Canvas, box: Box, time: float, *, controls: bool) -> Layout:
        pills = banners.place_marks(canvas, self._marks, lay_out(box, controls=controls).marks.w)
        marks = pills[-1].bottom + 4 if pills else 0
        usual = lay_out(box, controls=controls, marks=marks)
        if self.story.marbles * ROW <= usual.board.h or not self.has_podium:
            return usual
        widened = ease.out((time - self.programme.podium) / 0.4)
        # The speedway stays put while the panel widens over it.
        wide = lay_out(box, controls=controls, marks=marks, widened=widened)
        return wide._replace(frame=usual.frame)

    @property
    def _marks(self) -> list[str]:
        fingerprint = self.billing.fingerprint
        return [f"Fingerprint {fingerprint}"] * bool(fingerprint) + [*self.billing.marks]

    def paint(
        self,
        canvas: Canvas,
        layout: Layout,
        time: float,
        dt: float | None,
        scroll: Scroller,
        budget: float | None = None,
    ) -> None:
        self.programme.photo_finish = not (self.story.is_reconstruction or self.story.notice)
        moment, podium_age = self.race_time(time), time - self.programme.podium
        whole = whole_track(
            self.race.track, canvas.pixels(layout.frame), canvas.pixels(layout.whole)
        )
        self.camera = self.viewpoint.camera(whole, self.programme.shot(time), moment, dt)
        self.stage.draw(canvas.surface, self.camera, moment, budget)
        if podium_age >= 0 and self.has_podium and (result := self.story.result):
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
        strip, race, billing = layout.captions, self.race, self.billing
        details = [race.track.name] * bool(billing.title) + [f"Seed {race.seed}"]
        details = [billing.subtitle] if billing.subtitle else details
        title = banners.draw_title(
            canvas, layout.title, billing.title or race.track.name, details, 3 * zoom
        )
        act, finish = self.programme.act(time), self.programme.director.close_finish
        if self.story.notice:
            banners.draw_notice(canvas, strip, *self.story.notice, theme.GOLD)
        elif self.story.is_reconstruction:
            why = "This machine races it differently. The standings are the record's."
            if act != "podium":
                banners.draw_notice(canvas, strip, "Reconstruction", why, theme.GOLD)
        elif act == "photo" and finish:
            first, second = (self.story.names[ball] for ball in self.story.order(time)[:2])
            margin = f"Photo finish: {finish.margin:.3f} s"
            banners.draw_notice(canvas, strip, margin, f"{first} beats {second}", theme.GOLD)
        if act == "race" and (caption := self.story.caption(time)):
            look = None if caption.ball is None else self.stage.looks[caption.ball]
            age = time - caption.time
            banners.draw_caption(
                canvas, strip, caption.text, look, min(age, CAPTION_SECONDS - age) / 0.15
            )
        banners.draw_countdown(canvas, layout.frame.centre, time)
        return [title]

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
        fingerprint = bool(self.billing.fingerprint)
        banners.draw_marks(canvas, layout.marks, self._marks, fingerprint=fingerprint)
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


def present(race: Race | RaceRecord, billing: Billing = PLAIN) -> Presentation:
    if isinstance(race, Race):
        return Presentation(race, billing=billing)
    again = Race(race.track, race.field, race.result.seed)
    return Presentation(again, billing=billing.with_marks(REPLAY), recorded=race.result)
