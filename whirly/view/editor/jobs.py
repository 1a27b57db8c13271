"""Single jobs for a worker process, which has no need to load pygame for them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

T = TypeVar("T")


@dataclass(frozen=True)
class Once(Generic[T]):
    """A batch of one."""

    work: Callable[[], T]

    def __call__(self, _: int) -> T:
        return self.work()
