"""The speedway in the middle of the table, between races."""

from whirly.track.model import Track
from whirly.view.kit import Box, Canvas
from whirly.view.race.picture.miniature import course_picture
from whirly.view.tracks.preview import course_shadow

_BLUR = 12


def draw_bowl(canvas: Canvas, box: Box, track: Track) -> None:
    size = canvas.pixels(box.inset(3)).size
    canvas.image(course_shadow(track, size, _BLUR), box.moved(0, 4).centre)
    canvas.image(course_picture(track, size), box.centre)
