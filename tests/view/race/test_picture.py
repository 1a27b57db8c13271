"""Name tags, the standings' rows and screenshots."""

from itertools import combinations, pairwise

import numpy as np
import pygame
import pytest

from tests.view.race.samples import NAMES, SMALL, blocked_race, clear_race, close_race
from whirly.racing.field import make_field
from whirly.racing.race import Race
from whirly.track.load import load_track
from whirly.view.kit import team_looks
from whirly.view.race.marble_sprites import THUNDERBALL
from whirly.view.race.presentation import Presentation


def drawn(race, time, size=SMALL):
    show, surface = Presentation(race), pygame.Surface(size, depth=32)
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
    show, _ = drawn(race, Presentation(race).programme.race_end + 0.5)
    pair = {marble.name for marble in race.result.marbles[:2]}
    assert {show.story.names[ball] for ball in show.labels.shown} == pair


def test_rows_slide_to_their_places():
    race = clear_race()
    show, surface = drawn(race, 0)
    before, heights = show.story.order(0), []
    lead = next(e for e in race.timeline.events if e.kind == "lead" and e.ball != before[0])
    top, start = (show.board.shown[ball].y for ball in (before[0], lead.ball))
    for _ in range(30):
        show.draw(surface, lead.time, dt=1 / 60)
        heights.append(show.board.shown[lead.ball].y)
    assert all(higher <= lower for lower, higher in pairwise([start, *heights]))
    assert heights[0] > (start + top) / 2
    assert heights[-1] == top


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
    expected = pygame.surfarray.array3d(drawn(race, 1.5, (256, 160))[1])
    assert np.array_equal(screenshot("--at", 1.5), expected)
    assert screenshot("--at", 99).mean() < 0.8 * expected.mean()  # the podium dims the table
