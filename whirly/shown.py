"""How a race, a draw, a season or a game shows itself in a notebook, or as a page.

They live below the code that draws reports, so this one module reaches up to it when it is asked.
"""

from os import PathLike
from pathlib import Path


class Shown:
    def report(self, path: str | PathLike[str]) -> Path:
        """Write this as one HTML page, and return where it went."""
        from whirly.lab.report.outcomes import outcome_view

        return outcome_view(self).report(path)

    def _repr_html_(self) -> str:
        from whirly.lab.report.outcomes import outcome_view

        return outcome_view(self)._repr_html_()
