"""Fills a template from assets/reports, with everything that it shows inside the one page."""

from typing import Any

import jinja2

from whirly.lab.report.html import _picture_address
from whirly.racing.build import engine
from whirly.store.folders import shipped_folder
from whirly.words import plural


def render_page(template: str, **context: Any) -> str:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(shipped_folder("assets") / "reports"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(plural=plural, picture=_picture_address)
    page = environment.get_template(template).render({"engine": engine(), **context})
    # A file name in a command may hold bytes that are not text.
    return page.encode(errors="backslashreplace").decode()
