import re
from xml.etree import ElementTree

from tests.track.samples import SAMPLER, cone
from whirly.track.course import compile_course
from whirly.track.load import load_track
from whirly.track.svg import track_svg
from whirly.track.themes import PALETTES


def test_the_picture_is_well_formed_and_has_y_up():
    picture = ElementTree.fromstring(track_svg(cone(name="<A & B>", pegs=[{"at": [0, 75]}])))
    assert picture.find("{*}title").text == "<A & B>"
    assert picture.find(".//{*}circle[@cx='0'][@cy='-75']") is not None


def test_a_whole_course_is_in_view_in_its_theme():
    track = load_track(SAMPLER)
    text = track_svg(track)
    x, y, width, height = map(float, ElementTree.fromstring(text).get("viewBox").split())
    left, bottom, right, top = compile_course(track).bounds
    assert x < left < right < x + width
    assert y < -top < -bottom < y + height
    colours = PALETTES[track.theme]
    for colour in (
        colours.rim,
        colours.wall,
        colours.peg,
        colours.mover,
        colours.chute,
        colours.slow,
    ):
        assert colour in text
    assert set(re.findall(r"url\(#([\w-]+)\)", text)) <= set(re.findall(r' id="([\w-]+)"', text))


def test_a_given_field_takes_the_place_of_the_sample_marbles():
    text = track_svg(cone(), [((100.0, 5.0), 16.0, True), ((90.0, -40.0), 8.0, False)])
    assert re.findall(r'cx="(\S+)" cy="(\S+)" r="(\S+)" fill="url.#gloss', text) == [
        ("100", "-5", "16"),
        ("90", "40", "8"),
    ]
