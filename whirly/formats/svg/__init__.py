"""Reading the lines of an SVG drawing, where a browser would draw them."""

from whirly.formats.svg.reader import MOST_PIECES, SvgLines, read_svg

__all__ = ["MOST_PIECES", "SvgLines", "read_svg"]
