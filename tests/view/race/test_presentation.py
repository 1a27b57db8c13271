"""Name tags, the standings' rows and screenshots."""

from itertools import combinations

import numpy as np
import pygame
import pytest

from tests.view.race.samples import NAMES, SMALL, blocked_race, clear_race, close_race, short_track
from whirly.racing.field import make_field
from whirly.racing.race import Race
from whirly.track.load import load_track
from whirly.view.kit import Box, Canvas, team_looks, theme
from whirly.view.race.hud.layout import lay_out
from whirly.view.race.hud.reordering import moves, shares
from whirly.view.race.picture.camera import CLEAR
from whirly.view.race.picture.marble_sprites import THUNDERBALL
from whirly.view.race.presentation import Presentation
from whirly.view.race.story.labelling import Labelling


def drawn(race, time, size=SMALL, marks=()):
    show, surface = (
        Presentation(race, labelling=Labelling(marks=marks)),
        pygame.Surface(size, depth=32),
    )
    show.draw(surface, time)
    return show, surface


@pytest.mark.parametrize(("marbles", "fewest", "most"), [(50, 45, 50), (200, 8, 10)])
def test_tags_never_overlap_and_a_crowd_names_only_its_leaders(marbles, fewest, most):
    field = make_field([f"Player {number}" for number in range(marbles)])
    show, _ = drawn(Race(load_track("pegs"), field, 1), 1, (960, 600))
    tags = show.labels.shown.values()
    assert fewest <= len(tags) <= most
    assert not any(one.colliderect(other) for one, other in combinations(tags, 2))
    assert all(show.camera.rect.contains(tag) for tag in tags)


def test_the_thunderball_is_tagged_and_no_team_has_its_symbol():
    show, _ = drawn(blocked_race(), 1)
    assert {show.story.names[ball] for ball in show.labels.shown} == {*NAMES, "Thunderball"}
    looks = team_looks(map(str, range(200))).values()
    assert THUNDERBALL.symbol not in {look.symbol for look in looks}


def test_the_photo_finish_names_only_its_pair():
    race = close_race()
    show, _ = drawn(race, Presentation(race).running_order.race_end + 0.5)
    pair = {marble.name for marble in race.result.marbles[:2]}
    assert {show.story.names[ball] for ball in show.labels.shown} == pair


@pytest.mark.parametrize(("marbles", "size"), [(4, SMALL), (30, (135, 240))])
def test_rows_never_overlap_as_they_reorder(marbles, size):
    race = Race(short_track(), make_field(marbles), 1)
    show, surface = drawn(race, 0, size)
    orders, moving = set(), 0
    for time in np.arange(0, 2, 1 / 20):
        show.draw(surface, time, dt=1 / 20)
        overlaps = (one.overlap(other) for one, other in combinations(show.board.cells, 2))
        assert all(min(overlap.w, overlap.h) < 1e-6 for overlap in overlaps)
        orders.add(tuple(show.board.order))
        moving += len({round(cell.h) for cell in show.board.cells}) > 1
    assert len(orders) > 1
    assert moving


def test_a_list_keeps_its_length_and_moves_the_fewest_rows():
    found = moves([1, 2, 3, 4], [4, 1, 2, 3])
    assert found == [(4, "opens"), (1, "stays"), (2, "stays"), (3, "stays"), (4, "shuts")]
    for progress in (0, 0.3, 1):
        assert sum(shares(progress)[move.kind] for move in found) == pytest.approx(4)


def test_long_names_that_differ_at_the_end_are_told_apart(monkeypatch):
    names = [f"Maria Fernanda de los Santos y Rodriguez de la {end}" for end in ("Vega", "Cruz")]
    race, texts, text = Race(short_track(), make_field(names), 1), [], Canvas.text
    monkeypatch.setattr(
        Canvas, "text", lambda c, t, *a, **k: texts.append(t) or text(c, t, *a, **k)
    )
    drawn(race, 1, (480, 300))
    assert len({text for text in texts if text.startswith("Maria")}) == 2


@pytest.mark.parametrize("size", [(960, 600), (540, 960)])
def test_marks_and_the_fingerprint_are_whole_in_every_picture(monkeypatch, size):
    labelling = Labelling(marks=("Chosen seed", "Listed order"), fingerprint="-".join(["DCDB"] * 6))
    show, fitted, text = Presentation(clear_race(), labelling=labelling), [], Canvas.text

    def spy(canvas, words, at, style=theme.BODY, *others, **options):
        if isinstance(at, Box) and canvas.measure(words, style) <= at.w:
            fitted.append(words.removeprefix("Fingerprint "))
        return text(canvas, words, at, style, *others, **options)

    monkeypatch.setattr(Canvas, "text", spy)
    for time in (-4, show.running_order.podium + 1):
        fitted.clear()
        show.draw(pygame.Surface(size, depth=32), time)
        assert {labelling.fingerprint, *labelling.marks} <= set(fitted)


@pytest.mark.parametrize("controls", [False, True])
@pytest.mark.parametrize("box", [Box(0, 0, 960, 600), Box(0, 0, 1067, 600), Box(0, 0, 540, 960)])
@pytest.mark.parametrize("row", [0, 900])
def test_nothing_is_laid_over_the_circle_that_holds_the_fight(box, controls, row):
    layout = lay_out(box, controls=controls, marks=48, row=row)
    (x, y), radius = layout.frame.centre, min(layout.frame.w, layout.frame.h) / 2
    for part in (
        layout.captions,
        layout.panel,
        *layout.maps,
        layout.back,
        layout.corner,
        layout.title,
    ):
        gaps = max(part.x - x, x - part.right, 0), max(part.y - y, y - part.bottom, 0)
        assert not part.h or np.hypot(*gaps) >= CLEAR * radius - 1e-6


def test_a_marble_is_drawn_in_its_colour_where_the_physics_has_it():
    race = Race(clear_race().track, make_field("red=1,blue=1"), 1)
    show, surface = drawn(race, 1, (480, 300))
    for ball, channel in ((0, 0), (1, 2)):
        x, y = map(round, show.camera.to_screen(race.timeline.frames[60, ball, :2]))
        colour = np.array(pygame.transform.average_color(surface, (x - 4, y - 4, 8, 8))[:3])
        assert colour[channel] > np.delete(colour, channel).max() + 25


def test_a_screenshot_shows_the_moment_asked_for(cli, tmp_path):
    def screenshot(*options):
        path = tmp_path / "shot.png"
        race = ("race", "classic", "--set", "time_limit=2", "--marbles", 2, "--seed", 1)
        assert cli(*race, "--screenshot", path, "--size", "256x160", *options).status == 0
        return pygame.surfarray.array3d(pygame.image.load(path))

    race = Race(load_track("classic", overrides={"time_limit": 2}), make_field(2), 1)
    expected = pygame.surfarray.array3d(
        drawn(race, 1.5, (256, 160), ("Chosen seed", "Changed track"))[1]
    )
    assert np.array_equal(screenshot("--at", 1.5), expected)
    assert screenshot("--at", 99).mean() < 0.8 * expected.mean()  # the podium dims the table


def test_marbles_that_drop_after_a_race_is_decided_get_no_place_or_time():
    race = Race(short_track(), make_field(NAMES), 1, places=1)
    story, end = Presentation(race).story, race.finish().duration + 1
    winner, *rest = (story.note(ball, end) for ball in story.order(end))
    assert winner.placed
    assert [(note.text, note.left_behind) for note in rest] == [("", True)] * 3


def test_the_panel_widens_to_show_long_names_whole():
    names = ["Grandma Josephine #3", "Christopher-James #2", "Bo"]
    show, _ = drawn(Race(clear_race().track, make_field(names), 1), 0.1, (960, 600))
    assert list(show.board._row_style[0].values()) == names
