"""The expected lines are where Chromium draws them. They are written in the drawing's own units."""

import numpy as np
import pytest

from whirly.errors import WhirlyError
from whirly.formats.svg import MOST_PIECES, read_svg

BAR = '<path d="M50 100H150" {}/>'
WHOLE, UPRIGHT = [[50, 100, 150, 100]], [[100, 50, 100, 150]]
SYMBOL = '<symbol id="s" viewBox="0 0 10 10" {}><path d="M-5 5H10"/></symbol>'
USE = '<use href="#s" x="50" y="75" width="100" height="50"/>'
CLIP = '<clipPath id="c" {}><rect x="60" width="30" height="200"/></clipPath>'
CLIPPED = BAR.format('clip-path="url(#c)"')


@pytest.fixture
def read(tmp_path):
    def read_body(body):
        (tmp_path / "a.svg").write_text(
            '<svg xmlns="http://www.w3.org/2000/svg" width="200mm" height="200mm" '
            f'viewBox="0 0 200 200"><g stroke="black" fill="none">{body}</g></svg>'
        )
        return read_svg(tmp_path / "a.svg")

    return read_body


def corners(svg):
    ends = ([line[0][0], *(piece[-1] for piece in line)] for line in svg.lines)
    return [(np.array(line) * (1, -1) + 100).round(3).ravel().tolist() for line in ends]


@pytest.mark.parametrize(
    ("body", "lines"),
    [
        (SYMBOL.format("") + USE, [[50, 100, 125, 100]]),
        (SYMBOL.format('preserveAspectRatio="none"') + USE, WHOLE),
        (SYMBOL.format('preserveAspectRatio="xMinYMin"') + USE, [[50, 100, 100, 100]]),
        ('<svg x="25%" width="100" viewBox="0 0 1 2"><path d="M0 1H9"/></svg>', WHOLE),
        (BAR.format('transform="rotate(90)" transform-origin="100 100"'), UPRIGHT),
        (BAR.format('style="transform: rotate(.25turn); transform-origin: center"'), UPRIGHT),
        (BAR.format('style="transform:scale(.5);transform-box:fill-box"'), [[50, 100, 100, 100]]),
        (BAR.format('transform="scale(2)" style="transform: none"'), WHOLE),
        ('<line x1="25%" x2="150px" y1="75pt" y2="50%"/>', WHOLE),
        (CLIP.format("") + CLIPPED, [[60, 100, 90, 100]]),
        (CLIP.format('transform="translate(10)"') + CLIPPED, [[70, 100, 100, 100]]),
        (
            '<clipPath id="c" clipPathUnits="objectBoundingBox"><rect width=".5" height="1"/>'
            '</clipPath><path d="M0 0L100 100" clip-path="url(#c)"/>',
            [[0, 0, 50, 50]],
        ),
        (
            '<clipPath id="c"><path clip-rule="evenodd" d="M0 0H200V200H0ZM70 9H80V190H70Z"/>'
            f"</clipPath>{CLIPPED}",
            [[50, 100, 70, 100], [80, 100, 150, 100]],
        ),
        (
            CLIP.format("") + '<rect x="-9" y="-9" width="300" height="300" stroke="none" '
            'fill="red" clip-path="url(#c)"/>',
            [[60, 0, 90, 0, 90, 200, 60, 200, 60, 0]],
        ),
        (
            BAR.format("") + '<path d="M99 9H160V190H99" fill="white" stroke="none"/>',
            [[50, 100, 99, 100], [99, 9, 160, 9, 160, 190, 99, 190, 99, 9]],
        ),
        ('<path d="M-900 100H900V900H-900" fill="red" stroke="none"/>', [[0, 100, 200, 100]]),
        ('<path d="M0 0H200V200H0" fill="white" stroke="none"/>' + BAR.format(""), WHOLE),
        ('<path d="M50 100H950"/>', [[50, 100, 200, 100]]),
        (f'<switch><path requiredExtensions="x" d="M0 0H9"/>{BAR.format("") * 2}</switch>', WHOLE),
        ('<g visibility="hidden">' + BAR.format('visibility="visible"') + "</g>", WHOLE),
        (
            '<style>#g path {stroke: none}</style><g id="g"><path id="p" d="M50 0H150"/></g>'
            '<use href="#p" y="100"/>',
            WHOLE,
        ),
    ],
)
def test_a_line_is_where_a_browser_draws_it(read, body, lines):
    assert corners(read(body)) == lines


@pytest.mark.parametrize(
    "style",
    [
        "opacity: 0",
        "stroke: none; fill: red",
        "stroke-opacity: 0%",
        "stroke: #0000",
        "stroke-width: 0mm",
        "stroke: currentColor; color: transparent",
        "stroke: url(#missing)",
        "--ink: none; stroke: var(--ink, red)",
        "visibility: collapse",
        "DISPLAY: None",
        "transform: scale(0)",
    ],
)
def test_what_a_browser_does_not_show_is_left_out(read, style):
    sheet = f"<style>@media screen {{ g > .a:first-of-type {{ {style} }} }}</style>"
    assert corners(read(f'{sheet}<path class="a" d="M9 9H90"/>{BAR.format("")}')) == WHOLE


def test_a_smooth_curve_takes_no_direction_from_a_curve_of_the_other_kind(read):
    ((_, after),) = read('<path d="M20 20Q90 0 90 100S99 100 150 100"/>').lines
    assert after[:, 1] == pytest.approx(0)


@pytest.mark.parametrize(
    ("body", "named"),
    [
        (BAR.format('marker-end="url(#m)"'), "markers"),
        (BAR.format('stroke-dasharray="4"'), "dashed"),
        (BAR.format('filter="url(#f)"'), "filters"),
        (BAR.format("") + "<text>Start</text><image/>", "pictures and text"),
        (BAR.format("") + '<set attributeName="opacity" to="0"/>', "animation"),
        (BAR.format("") + "<style>@import 'more.css';</style>", "style sheets"),
    ],
)
def test_what_is_passed_over_is_named(read, body, named):
    svg = read(body)
    assert corners(svg) == WHOLE and named in svg.notes[0]


@pytest.mark.parametrize(
    ("body", "named"),
    [
        (BAR.format('mask="url(#m)"'), "the mask"),
        (BAR.format('style="clip-path: inset(20%)"'), "the clip-path “inset"),
        (BAR.format('style="transform: rotate(20)"'), "the transform “rotate"),
        (BAR.format('style="transform: rotateX(20deg)"'), "the transform “rotateX"),
        (BAR.format('style="rotate: 20deg"'), "the rotate"),
        ('<line x2="3em"/>', "the length “3em”"),
        ('<use href="other.svg#a"/>', "another file"),
        ("<style>@media (min-width: 9px) {g {display: none}}</style>", "@media"),
        (f'<clipPath id="c"><text>A</text></clipPath>{CLIPPED}', "a clip made of text"),
        ('<path d="M0 0L1e999 5"/>', "the path"),
        ('<path d="M0 0L"/>', "the path"),
        ("<text>hi</text>", "no lines or shapes.*Left out: text"),
        (f'<path d="M0 0{" l1 1" * (MOST_PIECES + 1)}"/>', "over the limit"),
        ("<g>" * 2000 + "</g>" * 2000, "nested"),
    ],
    ids=range(14),
)
def test_what_cannot_be_followed_is_refused_by_name(read, body, named):
    with pytest.raises(WhirlyError, match=named):
        read(body)


@pytest.mark.parametrize("content", ["a drawing", "", "<html><p>hi</p></html>"])
def test_another_kind_of_file_is_refused(tmp_path, content):
    (tmp_path / "a.svg").write_text(content)
    with pytest.raises(WhirlyError, match="not an SVG"):
        read_svg(tmp_path / "a.svg")
