"""The card that waits for an export."""

from collections.abc import Callable
from typing import TypeVar

from whirly.view.background import in_process
from whirly.view.kit.job_card import JobCard

T = TypeVar("T")


def Task(title: str, fault: str, work: Callable[[], T], done: Callable[[T], object]) -> JobCard[T]:  # noqa: N802
    return JobCard(title, fault, in_process(work), done)
