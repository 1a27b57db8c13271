"""Is this track fair? A batch of races, and verdicts on its slots and teams."""

from whirly.lab.fairness.api import FairnessResult, fairness

__all__ = ["FairnessResult", "fairness"]
