"""Blocks as HTML that needs no other file: a whole page, or a part of a notebook.

`Markup.format` and `Markup.join` escape whatever is not already markup.
"""

from collections.abc import Iterable
from typing import assert_never
from urllib.parse import quote

from markupsafe import Markup

from whirly.formats.records import Record
from whirly.lab.report import blocks as b
from whirly.physics.engine.state import NOBODY
from whirly.racing.field import Field
from whirly.racing.launcher import berths
from whirly.store.folders import shipped_folder
from whirly.track.geometry import Point
from whirly.track.model import Track

_PAGE = Markup("""<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<link rel="icon" href="data:,">
<style>body {{ margin: 0; background: #f6f4ee; }}</style>
</head>
<body>
{body}
</body>
</html>
""")
_BODY = Markup("""<div class="whirly">
<style>{css}</style>
<header><p class="brand">Whirly</p><h1>{title}</h1><p>{subtitle}</p></header>
{blocks}
<footer>Engine {version}, trial {trial}. Results are identical wherever these two are.</footer>
</div>""")


def fragment_html(title: str, subtitle: str, blocks: Iterable[b.Block], engine: Record) -> str:
    """Its styles reach nothing outside it."""
    css = Markup((shipped_folder("assets") / "reports" / "page.css").read_text(encoding="utf-8"))
    built = {key: engine.get(key, "unknown") for key in ("version", "trial")}
    body = _BODY.format(css=css, title=title, subtitle=subtitle, blocks=_all(blocks), **built)
    return _as_text(body)


def page_html(title: str, fragment: str) -> str:
    return _as_text(_PAGE.format(title=title, body=Markup(fragment)))


def _as_text(html: str) -> str:
    """A file's name may hold bytes that are not text."""
    return html.encode(errors="backslashreplace").decode()


def _all(blocks: Iterable[b.Block]) -> Markup:
    return Markup("\n").join(filter(None, map(_html, blocks)))


def _html(block: b.Block) -> Markup:
    match block:
        case b.Answer():
            details = _all(map(b.Sentence, block.details))
            return _tag("div", _tag("h2", block.headline) + details, f"answer {block.tone}")
        case b.Sentence():
            return _tag("p", block.text, "note" * block.note)
        case b.Table():
            return _tag(
                "div", _table(block) if block.rows else "", "table" + " prose" * block.prose
            )
        case b.Figures():
            tiles = (
                _tag("div", _tag("span", f.label) + _tag("strong", f.text) + _tag("span", f.note))
                for f in block.figures
                if f.text
            )
            return _tag("div", Markup().join(tiles), "figures")
        case b.Chart():
            drawing = Markup(block.draw())
            return _tag("figure", drawing and drawing + _tag("figcaption", block.caption))
        case b.Picture():
            address, name = _picture_address(block.track, block.field), block.track.name
            image = Markup('<img src="{}" alt="{}, seen from above">').format(address, name)
            return _tag("figure", image + _tag("figcaption", block.caption), "picture")
        case b.Command():
            return _tag("h3", block.label) + _tag("pre", _tag("code", block.line))
        case b.Columns():
            return _tag("div", _all(block.blocks), "columns")
        case b.Section():
            inside = _all(block.blocks)
            return _tag("section", inside and _tag("h2", block.title) + inside)
        case b.Abridged():
            return _html(block.full)
        case b.Folded():
            return _tag("details", _tag("summary", block.title, block.tone) + _all(block.blocks))
        case _:
            assert_never(block)


def _tag(name: str, inside: str, classes: str = "") -> Markup:
    """An element with nothing inside it is left out."""
    start = f'{name} class="{classes}"' if classes else name
    return Markup(f"<{start}>{{}}</{name}>").format(inside) if inside else Markup()


def _table(table: b.Table) -> Markup:
    def cells(name: str, texts: Iterable[str]) -> Markup:
        return Markup().join(Markup(f"<{name}>{{}}</{name}>").format(text) for text in texts)

    head = _tag("thead", _tag("tr", cells("th", table.headings))) if any(table.headings) else ""
    rows = (_tag("tr", cells("th", row[:1]) + cells("td", row[1:])) for row in table.rows)
    return _tag("table", head + _tag("tbody", Markup("\n").join(rows)))


def _picture_address(track: Track, field: Field | None = None) -> str:
    """The picture is an image, so that two pictures on a page cannot share an id."""
    from whirly.track.svg import track_svg

    picture = track_svg(track, _balls(track, field) if field else None)
    return "data:image/svg+xml," + quote(picture, safe=" =:/,()")


def _balls(track: Track, field: Field) -> list[tuple[Point, float, bool]]:
    """The balls as they start, with the Thunderball last. Of those at one place, the last shows."""
    marbles, balls = len(field.entrants), {}
    places = berths(track, marbles + field.thunderball, marbles if field.thunderball else NOBODY)
    for i, berth in enumerate(places):
        ball = track.marble if i < marbles else track.thunderball
        balls[berth.at] = berth.at, ball.radius, i == marbles
    return list(balls.values())
