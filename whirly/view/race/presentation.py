"""The whole picture of a race at any moment: for the window, a screenshot or a video."""

from collections.abc import Sequence
from dataclasses import replace
from time import perf_counter
from typing import Literal

import numpy as np
import pygame

from whirly.events.trust import REPLAY
from whirly.racing.race import Race
from whirly.racing.record import Origin, RaceRecord
from whirly.racing.replay import replay
from whirly.racing.result import RaceResult
from whirly.view.kit import ease, theme
from whirly.view.kit.box import Box, Point
from whirly.view.kit.canvas import Canvas
from whirly.view.kit.theme import Colour
from whirly.view.race.hud import banners, odds_chart
from whirly.view.race.hud.course_map import CourseMap
from whirly.view.race.hud.layout import Layout, canvas_on, lay_out
from whirly.view.race.hud.name_tags import Labels
from whirly.view.race.hud.panel import Panel, Scroller
from whirly.view.race.hud.standings import ROW, Board
from whirly.view.race.picture.camera import Camera, whole_track
from whirly.view.race.picture.course_tiles import Speedway
from whirly.view.race.picture.cup import POUR_END
from whirly.view.race.picture.miniature import fit_course
from whirly.view.race.picture.painting_ahead import PaintingAhead
from whirly.view.race.picture.podium import draw_changes, draw_podium
from whirly.view.race.picture.scene import Scene
from whirly.view.race.picture.viewpoint import Viewpoint
from whirly.view.race.story.labelling import PLAIN, Labelling
from whirly.view.race.story.mood import mood_at
from whirly.view.race.story.race_story import Story
from whirly.view.race.story.ranking import LOOKS_A_SECOND
from whirly.view.race.story.running_order import APPROACH, RunningOrder
from whirly.view.race.story.wording import margin
from whirly.view.sound.soundtrack import Mood

Naming = Literal["all", "leaders", "none"]

_NEXT_NAMING: dict[Naming, Naming] = {"all": "leaders", "leaders": "none", "none": "all"}
_MOST_NAMED, _LEADERS = 60, 10
# Marbles whose radius is less than this share of the picture would be lost under their tags.
_SPECK = 0.006
_CAPTION_SLIDE = 0.15
_HEART = 20


class Presentation:
    """Draws, and takes no input. Times are the running order's.

    Rows, tags and the camera ease by `dt` from one drawing to the next. Without it they rest.
    `trouble` is something that whoever opened it should be told. A `cheered` ball has a heart.
    """

    def __init__(
        self,
        race: Race,
        *,
        labelling: Labelling = PLAIN,
        recorded: RaceResult | None = None,
        origin: Origin = "elsewhere",
        speedway: Speedway | None = None,
    ) -> None:
        self.race, self.labelling, self.trouble = race, labelling, ""
        self.scene = Scene(race, labelling.looks, speedway)
        self.running_order = RunningOrder(
            race, self.scene.motion, podium=labelling.podium, last_wins=labelling.last_wins
        )
        self.start = self.running_order.start
        self.story = Story(self.running_order, recorded, origin, crowns=labelling.podium)
        self.running_order.photo_finish = lambda: self.story.doubt is None
        self.viewpoint = Viewpoint(self.scene)
        self.board = Board(self.story, self.scene.looks, has_medals=not labelling.last_wins)
        self.labels = Labels(self.story.names)
        self.naming: Naming = "all" if self.story.marbles <= _MOST_NAMED else "leaders"
        self.cheered: int | None = None
        self.camera = self._whole = Camera(pygame.Rect(0, 0, 1, 1))
        self._panel = Panel(self.story, self.running_order.ranking, self.board, labelling)
        self._chart = odds_chart.OddsChart(self.story, self.scene.looks)
        self._map = CourseMap(self.scene)
        self._ahead = PaintingAhead(self.scene.speedway)
        self._still_view: object = None
        self._still_picture: pygame.Surface | None = None

    @property
    def has_podium(self) -> bool:
        return self.labelling.podium and not self.story.is_changed

    def afresh(self) -> "Presentation":
        """The same race, with none of what the viewer has done to this one but to hide the odds."""
        story = self.story
        fresh = Presentation(
            self.race, labelling=self.labelling, recorded=story.recorded, origin=story.origin
        )
        fresh.story.hides_odds = story.hides_odds
        return fresh

    def change_naming(self) -> None:
        self.naming = _NEXT_NAMING[self.naming]

    def next_time(self, time: float, dt: float) -> float:
        self.running_order.reach(time)
        return time + dt * self.running_order.pace(time)

    def race_time(self, time: float) -> float:
        return self.running_order.race_time(time)

    def at_podium(self, time: float) -> bool:
        return self.running_order.act(time) == "podium"

    def mood(self, time: float) -> Mood:
        return mood_at(self.running_order, self.story, self.camera, time)

    def is_over(self, time: float) -> bool:
        return time >= self.running_order.end

    def draw(self, surface: pygame.Surface, time: float, dt: float | None = None) -> None:
        """Fill a surface of any shape, computing as much of the race as that takes."""
        self.running_order.reach(time)
        canvas = canvas_on(surface)
        self.draw_in(canvas, canvas.box, time, dt)

    def draw_in(
        self, canvas: Canvas, box: Box, time: float, dt: float | None, budget: float | None = None
    ) -> None:
        """The picture without controls."""
        with canvas.clipped(box):
            self.paint(canvas, self.layout(canvas, box, time, controls=False), time, dt, budget)

    def layout(self, canvas: Canvas, box: Box, time: float, *, controls: bool) -> Layout:
        row = self.board.whole_width(canvas, lay_out(box, controls=controls).board)
        marks = self._panel.marks_height(canvas, lay_out(box, controls=controls, row=row).marks.w)
        usual = lay_out(box, controls=controls, marks=marks, row=row)
        if self.story.marbles * ROW <= usual.board.h or not self.has_podium:
            return usual
        widened = ease.out((time - self.running_order.podium) / 0.4)
        wide = lay_out(box, controls=controls, marks=marks, row=row, widened=widened)
        # The course stays put as the panel widens over it.
        return wide._replace(frame=usual.frame, narrow_panel=usual.panel)

    def paint(
        self,
        canvas: Canvas,
        layout: Layout,
        time: float,
        dt: float | None,
        budget: float | None = None,
        scroll: Scroller | None = None,
    ) -> None:
        moment, whole = self.race_time(time), self.frame_course(canvas, layout)
        self.camera = self.viewpoint.camera(
            whole, self.running_order.camera(whole, time), moment, dt
        )
        is_ending = self.labelling.podium and self.at_podium(time)
        dimmed = ease.out((time - self.running_order.podium) / 0.5) if is_ending else 0
        self._draw_course(canvas, layout, moment, budget, dimmed)
        if is_ending:
            self.labels.shown = {}
            self._draw_ending(canvas, layout, time - self.running_order.podium)
            self._draw_title(canvas, layout, 0)
        else:
            with canvas.clipped(layout.bleed):
                self._draw_markers(canvas, moment)
            # A lone bowl leaves the title's corner bare until the camera closes in.
            backing = 1 if self.story.travels else 3 * (self.camera.scale / whole.scale - 1)
            title = self._draw_title(canvas, layout, backing)
            clear = [title, layout.back, layout.corner, *self._draw_map(canvas, layout.maps, time)]
            self._draw_names(canvas, time, dt, clear)
            self._draw_strip(canvas, layout.captions, time)
            banners.draw_countdown(canvas, layout.frame.centre, time)
        followed, standing = self.viewpoint.followed, min(time, self.running_order.race_end)
        self._panel.draw(canvas, layout, standing, dt, followed, scroll)

    def prepare(self, time: float, budget: float) -> None:
        """Work out the next standings, and paint the floor that the camera is about to show."""
        running_order, view, whole = self.running_order, self.viewpoint, self._whole
        deadline = perf_counter() + budget
        running_order.ranking.fight(self.race_time(time) + 1 / LOOKS_A_SECOND)

        def camera(time: float) -> Camera:
            return view.wanted(whole, running_order.camera(whole, time), self.race_time(time))

        self._ahead.paint((whole, view.aim), camera, time, running_order.ready_until, deadline)

    def ball_at(self, pixel: Point, time: float) -> int | None:
        """The ball whose tag or glass is under the pointer, or near it: marbles are quick."""
        for ball, tag in self.labels.shown.items():
            if tag.collidepoint(pixel):
                return ball
        centres = self.camera.all_to_screen(self.scene.positions(self.race_time(time)))
        gaps = np.hypot(*(centres - pixel).T) - self.scene.motion.radii * self.camera.scale
        nearest = int(np.nan_to_num(gaps, nan=np.inf).argmin())
        return nearest if gaps[nearest] < 0.03 * min(self.camera.rect.size) else None

    def frame_course(self, canvas: Canvas, layout: Layout) -> Camera:
        """The camera that holds all of it. `prepare` paints for the last layout given here."""
        rect, bleed = canvas.pixels(layout.frame), canvas.pixels(layout.bleed)
        if (rect, bleed) != (self._whole.rect, self._whole.bleed):
            self._whole = whole_track(self.race.track, rect, bleed)
            if self.story.travels:
                fitted = fit_course(self.race.track, canvas.pixels(layout.frame.inset(16)))
                self._whole = replace(fitted, rect=rect, bleed=bleed)
                self._map.prepare(canvas, layout.maps)
        return self._whole

    def _draw_course(
        self, canvas: Canvas, layout: Layout, moment: float, budget: float | None, dimmed: float
    ) -> None:
        """With the bare panel. Behind the podium, a live show keeps all this once it is sharp."""
        surface, speedway = canvas.surface, self.scene.speedway
        area = canvas.pixels(layout.whole).clip(surface.get_clip())
        is_still = budget is not None and dimmed == 1
        view = (self.camera, moment, area, layout.panel, canvas.key_colour) if is_still else None
        is_same, self._still_view = is_still and view == self._still_view, view
        if is_same and self._still_picture:
            surface.blit(self._still_picture, area)
            return
        self._still_picture = None
        self.scene.draw(surface, self.camera, moment, budget)
        with canvas.clipped(layout.bleed):
            canvas.shadow(layout.panel)
        canvas.panel_on_table(layout.narrow_panel, layout.margin)
        if dimmed:
            canvas.dim(0.72 * dimmed)
            canvas.rect(layout.panel, theme.PAPER, theme.RADIUS)
        if is_same and speedway.is_settled:
            speedway.rest()
            self._still_picture = surface.subsurface(area).copy()

    def _draw_ending(self, canvas: Canvas, layout: Layout, age: float) -> None:
        story = self.story
        # Below any buttons, and above the strip, which tells how the viewer's pick did.
        room = layout.picture.cut_bottom(layout.captions.h + 4)[1]
        room = room.cut_top(max(layout.back.bottom + 4 - room.y, 0))[1]
        with canvas.clipped(layout.picture):
            if story.is_changed and story.recorded and story.result:
                draw_changes(canvas, room, story.recorded, story.result)
            elif story.result:
                card, above = room.cut_bottom(odds_chart.SHARE * room.h, 8)
                room = above if story.has_chart else room
                draw_podium(canvas, room, self.scene, story, story.result, age)
                if story.has_chart:
                    self._chart.draw(canvas, card)

    def _draw_title(self, canvas: Canvas, layout: Layout, backing: float) -> Box:
        race, labelling = self.race, self.labelling
        details = [race.track.name] * bool(labelling.title) + [f"Seed {race.seed}"]
        details = [labelling.subtitle] if labelling.subtitle else details
        title = labelling.title or race.track.name
        return banners.draw_title(canvas, layout.title, title, details, backing)

    def _draw_map(self, canvas: Canvas, spaces: Sequence[Box], time: float) -> list[Box]:
        """Only for a course, and only while the camera shows just a part of it."""
        if not self.story.travels or self.camera.scale < 1.1 * self._whole.scale:
            return []
        moment, chief = self.race_time(time), self.viewpoint.followed
        if chief is None:
            chief = next(iter(self.running_order.ranking.fight(moment)), None)
        return [self._map.draw(canvas, spaces, self.camera, moment, chief)]

    def _draw_strip(self, canvas: Canvas, strip: Box, time: float) -> None:
        """One thing at a time is said under the fight."""
        story, act = self.story, self.running_order.act(time)
        names = canvas.shorten_names(story.names, strip.w * 0.36, theme.HEADING)
        if act == "race" and (hurry := self.running_order.hurry(time)) > 1.5:
            banners.draw_hurry(canvas, strip, hurry)
        if story.doubt:
            colour = theme.BAD if story.is_changed else theme.GOLD
            banners.draw_notice(canvas, strip, *story.doubt, colour)
        elif act == "photo" and (finish := self.running_order.key_moments.close_finish):
            winner, loser = names[story.names[finish.winner]], names[story.names[finish.loser]]
            verb = "outlasts" if self.labelling.last_wins else "beats"
            heading = f"Photo finish: {margin(finish.margin)}"
            banners.draw_notice(canvas, strip, heading, f"{winner} {verb} {loser}", theme.GOLD)
        elif act == "race" and (caption := story.caption(time)):
            text, look = caption.text, None
            if caption.rival is not None:
                text = f"and {names[story.names[caption.rival]]} {text}"
            if caption.ball is not None:
                text = f"{names[story.names[caption.ball]]} {text}"
                look = self.scene.looks[caption.ball]
            shown = min(time - caption.start, caption.end - time) / _CAPTION_SLIDE
            banners.draw_caption(canvas, strip, text, look, shown)

    def _named(self, time: float) -> dict[int, Colour]:
        """The balls that get a tag, chief ones first, and each tag's colour."""
        motion, story, moment = self.scene.motion, self.story, self.race_time(time)
        if self.naming == "none":
            return {}
        if self.running_order.act(time) == "photo" and (
            pair := self.running_order.key_moments.close_finish
        ):
            return {pair.winner: theme.GOLD, pair.loser: theme.SILVER}
        racing = ((motion.launched <= max(moment, 0)) & (moment < motion.dropped)).tolist()
        order = [ball for ball in story.order(moment) if racing[ball]]
        order = order[::-1] if self.labelling.last_wins else order
        most = _MOST_NAMED if self.naming == "all" else _LEADERS
        speck = motion.radii[0] * self.camera.scale < _SPECK * min(self.camera.rect.size)
        if speck or (story.travels and time <= POUR_END + APPROACH):
            most = 3 * (time > 0)
        named = dict.fromkeys(order[:most], theme.SMOKE)
        if self.board.search:
            sought = dict.fromkeys(self.board.found[:_LEADERS], theme.TEAL)
            named = sought | named | sought  # first in line, and in their own colour
        if (leader := story.leader(moment)) is not None:
            named[leader] = theme.GOLD
        if self.race.field.thunderball and racing[story.marbles]:
            return {story.marbles: theme.TOMATO, **named}
        return named

    def _draw_markers(self, canvas: Canvas, moment: float) -> None:
        """They go under the map with their marbles. On top, they would seem to be places on it."""
        motion, followed, cheered = self.scene.motion, self.viewpoint.followed, self.cheered
        for ball in {each for each in (followed, cheered) if each is not None}:
            x, y = self.camera.to_screen(self.scene.positions(moment)[ball].tolist())
            if not np.isfinite(x):
                continue
            centre = x / canvas.scale, y / canvas.scale
            radius = float(motion.radii[ball]) * self.camera.scale / canvas.scale
            if ball == followed:
                canvas.circle(centre, radius + 4, theme.WHITE, width=2)
            if ball == cheered and moment < motion.dropped[ball]:
                # It stands clear of a marble of any size, on the side that the tag leaves free.
                off, tag = 0.7 * (radius + _HEART / 2), self.labels.shown.get(ball)
                aside = -off if tag and tag.centerx > x and tag.bottom > y else off
                corner = centre[0] + aside, centre[1] + off
                canvas.icon("heart", corner, _HEART, theme.WHITE)
                canvas.icon("heart", corner, _HEART - 5, theme.TOMATO)

    def _draw_names(self, canvas: Canvas, time: float, dt: float | None, clear: list[Box]) -> None:
        scene, followed, wanted = self.scene, self.viewpoint.followed, self._named(time)
        centres = self.camera.all_to_screen(scene.positions(self.race_time(time)))
        radii = scene.motion.radii * self.camera.scale
        if followed is not None and np.isfinite(centres[followed, 0]):
            wanted.pop(followed, None)
            wanted = {followed: theme.TEAL, **wanted}
        taken = [canvas.pixels(box) for box in clear]
        self.labels.draw(canvas, self.camera, wanted, centres, radii, dt, taken)


def present(race: Race | RaceRecord, labelling: Labelling = PLAIN) -> Presentation:
    if isinstance(race, Race):
        return Presentation(race, labelling=labelling)
    again, trouble = replay(race)
    show = Presentation(
        again,
        labelling=labelling.with_marks(*race.marks, REPLAY),
        recorded=race.result,
        origin=race.origin,
    )
    show.trouble = trouble
    return show
