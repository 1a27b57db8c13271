"""What stands on the card beside the race: its marks, a heading and the standings."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext

from whirly.store.verification import CHANGED_RECORD
from whirly.view.kit import theme
from whirly.view.kit.box import Box
from whirly.view.kit.canvas import Canvas
from whirly.view.race.hud.layout import Layout
from whirly.view.race.hud.standings import Board
from whirly.view.race.picture.marble_sprites import THUNDERBALL
from whirly.view.race.story.labelling import Labelling
from whirly.view.race.story.race_story import Story
from whirly.view.race.story.ranking import Ranking
from whirly.words import plural

# Given a list's box, its height and where the action is, clips to the box and yields the list's.
Scroller = Callable[[Box, float, float], AbstractContextManager[Box]]

_PILL, _PILL_GAP = 20, 3
_KEY = 14


class Panel:
    def __init__(self, story: Story, ranking: Ranking, board: Board, labelling: Labelling) -> None:
        self._story, self._ranking, self._board, self._labelling = story, ranking, board, labelling

    def marks_height(self, canvas: Canvas, width: float) -> float:
        return max((pill.bottom + 5 for _, pill in self._pills(canvas, width)), default=0)

    def draw(
        self,
        canvas: Canvas,
        layout: Layout,
        time: float,
        dt: float | None,
        chosen: int | None,
        scroll: Scroller | None,
    ) -> None:
        """Without `scroll`, the list moves by itself to where the action is."""
        has_key = self._story.has_odds and not self._story.final(time)
        key, rows = layout.board.cut_top(_KEY * has_key)
        box, board = self._board.window(rows), self._board
        self._draw_key(canvas, key.inset(7, 0).moved(0, -5), time)
        self._draw_marks(canvas, layout.marks)
        heading, detail = self._heading(time)
        header = layout.header.inset(6, 0).moved(0, -3)
        used = canvas.text(heading, header, theme.HEADING)
        canvas.text(detail, header, theme.SMALL, theme.INK_SOFT, "right", room=header.w - used.w)
        board.advance(time, dt)
        height, action = board.height(box), board.offset_to_action(box, time)
        by_itself = nullcontext(Box(box.x, box.y - action, box.w, height))
        with scroll(box, height, action) if scroll else by_itself as content:
            board.draw(canvas, box, content, time, chosen)
        if not board.found:
            canvas.text(
                "No name has that in it", box.cut_top(40)[0], theme.BODY, theme.INK_SOFT, "centre"
            )

    def _draw_key(self, canvas: Canvas, box: Box, time: float) -> None:
        """What the percentages are, and what the Thunderball is likely to do."""
        if self._story.chances(time) is not None:
            canvas.text("To win", box, theme.TAG, theme.INK_SOFT, "right")
        if stops := self._story.stops(time):
            canvas.badge(THUNDERBALL, (box.x + 8, box.centre[1]), 8)
            spread = f" ({stops.low} to {stops.high})" * (stops.low < stops.high)
            words = f"Likely to stop {stops.mean:.0f}{spread}"
            canvas.text(words, box.cut_left(21)[1], theme.TAG)

    def _heading(self, time: float) -> tuple[str, str]:
        story = self._story
        if story.is_reconstruction:
            return "Recorded results", ""
        if result := story.final(time):
            return "Raced again" if story.is_changed else "Results", f"{result.duration:.1f} s"
        if time < 0:
            return "Line-up", plural(story.marbles, "marble")
        out, course = story.finished(time), self._ranking.course
        if len(story.unranked(time)) == story.marbles:
            return "Under the lid", f"{time:.1f} s"
        if not out and course.lift:
            return f"Lap {self._ranking.lap(time) + 1} of {course.laps}", f"{time:.1f} s"
        if not out and story.stages > 1:
            return f"Stage {self._ranking.stage(time) + 1} of {story.stages}", f"{time:.1f} s"
        return "Standings", f"{out} home · " * bool(out) + f"{time:.1f} s"

    def _pills(self, canvas: Canvas, width: float) -> list[tuple[str, Box]]:
        """In rows, from the top left corner of a space so wide. Any fingerprint is the first."""
        texts = [*dict.fromkeys([*self._story.marks, *self._labelling.marks])]
        if fingerprint := self._labelling.fingerprint:
            named = f"Fingerprint {fingerprint}"
            texts.insert(
                0, named if canvas.measure(named, theme.TAG) + 16 <= width else fingerprint
            )
        pills, x, y = [], 0.0, 0.0
        for text in texts:
            w = min(canvas.measure(text, theme.TAG) + 16, width)
            if x + w > width:
                x, y = 0, y + _PILL + _PILL_GAP
            pills.append((text, Box(x, y, w, _PILL)))
            x += w + _PILL_GAP
        return pills

    def _draw_marks(self, canvas: Canvas, box: Box) -> None:
        for number, (text, pill) in enumerate(self._pills(canvas, box.w)):
            colour = theme.INK if self._labelling.fingerprint and not number else theme.GOLD
            if text == CHANGED_RECORD:
                colour = theme.BAD
            canvas.rect(placed := pill.moved(box.x, box.y), colour, _PILL / 2)
            canvas.text(text, placed.inset(4, 0), theme.TAG, theme.ink_on(colour), "centre")
