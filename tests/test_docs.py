"""Every link, anchor and picture in the manual leads somewhere, and every page can be reached."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(DOCS.rglob("*.md"))]


def prose(page):
    return re.sub(r"(?ms)^```.*?^```", "", page.read_text("utf-8"))


def links(page):
    """Each local link and picture, as the file that it names and its anchor."""
    for target in re.findall(r"\]\((?!https?:)([^)]*)\)", prose(page)):
        path, _, anchor = target.partition("#")
        yield (page.parent / path if path else page).resolve(), anchor


def anchors(page):
    """The anchors that GitHub gives to the page's headings."""
    headings = re.findall(r"(?m)^#+ (.*)", prose(page))
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_every_link_anchor_and_picture_exists(page):
    for target, anchor in links(page):
        assert target.exists(), target
        assert not anchor or anchor in anchors(target), f"{target}#{anchor}"


def test_the_index_lists_every_page():
    index = DOCS / "README.md"
    listed = {target for target, _ in links(index)}
    assert {page.resolve() for page in DOCS.rglob("*.md") if page != index} - listed == set()


def test_every_picture_is_shown():
    shown = {target for page in PAGES for target, _ in links(page)}
    assert {picture.resolve() for picture in (DOCS / "images").iterdir()} - shown == set()


def test_pages_named_in_the_code_exist():
    for folder in ("whirly", "tools", "tests", "tracks", "assets"):
        for source in (ROOT / folder).rglob("*"):
            if source.suffix in (".py", ".jinja", ".yaml", ".html"):
                for path in re.findall(rb"\bdocs/[\w/-]+\.\w+", source.read_bytes()):
                    assert (ROOT / path.decode()).exists(), source


def test_files_named_in_the_manual_exist():
    for page in PAGES:
        for path in re.findall(r"\b(?:whirly|tools|tests)/[\w/]+\.\w+", page.read_text("utf-8")):
            assert (ROOT / path).exists(), page
