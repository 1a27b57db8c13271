from functools import cache

import numpy as np
import pygame
import pytest

from tests.view.race.samples import short_track
from whirly.racing.field import make_field
from whirly.racing.race import Race
from whirly.view.kit import Canvas
from whirly.view.race.hud import standings
from whirly.view.race.presentation import Presentation
from whirly.view.race.story.labelling import PLAIN, Labelling


@cache
def crowded_race():
    race = Race(short_track(), make_field(25), 1)
    race.finish()
    return race


@pytest.fixture
def watch(monkeypatch):
    """Yield the presentation, and the rows last painted with their cells, at each of some times."""
    rows, draw_rows = [], standings.Board._draw_rows
    monkeypatch.setattr(standings.Board, "_draw_rows", lambda *a: (rows.clear(), draw_rows(*a)))
    monkeypatch.setattr(
        standings.Board, "_draw_row", lambda _, canvas, cell, row, note: rows.append((row, cell))
    )

    def frames(times, labelling=PLAIN):
        show = Presentation(crowded_race(), labelling=labelling)
        show.running_order.reach(np.inf)
        canvas = Canvas(pygame.Surface((240, 150), depth=32))
        layout = show.layout(canvas, canvas.box, 0, controls=True)
        for time in times:
            show._panel.draw(canvas, layout, time, 1 / 30, None, None)
            yield time, show, rows

    return frames


@pytest.mark.parametrize("step", [1 / 30, 0.25, 4])
def test_medals_are_on_the_first_three_who_stay_on_top_in_every_frame(watch, step):
    result = crowded_race().result
    for time, _, rows in watch(np.arange(0, result.duration + step, step)):
        earned = [marble.name for marble in result.marbles[:3] if marble.time < time - 0.02]
        medals = [(row.rank, row.name) for row, _ in rows if row.has_medal]
        assert medals == list(enumerate(m.name for m in result.marbles[: len(medals)]))
        top = sorted(rows, key=lambda painted: painted[1].y)[: len(earned)]
        assert len(medals) >= len(earned) and [row.name for row, _ in top] == earned


def test_after_a_skip_every_row_is_whole_and_in_its_place(watch):
    duration = crowded_race().result.duration
    for time, show, _ in watch([0, 2, duration - 1.5, 1, duration + 1]):
        assert show.board.order == show.story.order(time)
        assert [cell.h for cell in show.board.cells] == pytest.approx([24] * len(show.board.cells))
        assert 10 < len(show.board.cells) < 25


def test_the_first_out_get_no_medals_when_the_last_one_wins(watch):
    for _, _, rows in watch([crowded_race().result.duration], Labelling(last_wins=True)):
        assert rows and not any(row.has_medal for row, _ in rows)


def test_rows_that_are_kept_between_looks_are_those_that_would_be_painted():
    kept, fresh = (Presentation(crowded_race()) for _ in range(2))

    def picture(show, time, chosen):
        canvas = Canvas(pygame.Surface((240, 150), depth=32))
        layout = show.layout(canvas, canvas.box, 0, controls=True)
        show._panel.draw(canvas, layout, time, 1 / 60, chosen, None)
        return pygame.image.tobytes(canvas.surface, "RGB")

    for frame in range(240):
        time, chosen = crowded_race().result.duration - 3 + frame / 60, frame // 50
        fresh.board._kept_view = None
        assert picture(kept, time, chosen) == picture(fresh, time, chosen)
