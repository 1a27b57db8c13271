"""A race with its camera, standings, captions and photo finish, inside another screen."""

from dataclasses import replace

from whirly.racing.race import Race
from whirly.store import settings
from whirly.view.kit import Box, Canvas
from whirly.view.race.picture.course_tiles import Speedway
from whirly.view.race.playback import PAINTING_BUDGET, Playback
from whirly.view.race.presentation import Presentation
from whirly.view.race.story.labelling import PLAIN, Labelling
from whirly.view.race.story.live_odds import HIDE_ODDS


class EmbeddedRace(Playback):
    """It has no controls and no podium: the screen that holds it takes over when it is `over`."""

    def __init__(
        self, race: Race, labelling: Labelling = PLAIN, speedway: Speedway | None = None
    ) -> None:
        self.race = race
        self.show = Presentation(
            race, labelling=replace(labelling, podium=False), speedway=speedway
        )
        self.show.story.hides_odds = settings.recall(HIDE_ODDS, False)
        self._dt = 0.0
        super().__init__(self.show.running_order, self.show.mood)

    @property
    def over(self) -> bool:
        return self.show.is_over(self.time)

    def disown(self, heading: str, detail: str) -> None:
        """This is not the race that counted: say so, in place of captions and a photo finish."""
        self.show.story.disowned = heading, detail

    def update(self, dt: float) -> None:
        super().update(dt)
        self._dt = dt

    def draw(self, canvas: Canvas, box: Box) -> None:
        dt, self._dt = self._dt, 0.0
        self.show.draw_in(canvas, box, self.time, dt, PAINTING_BUDGET)
        self.get_ahead(self.show.prepare)
