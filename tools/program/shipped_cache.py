"""Tells numba that its cache is inside the built program, where the build has filled it."""

from pathlib import Path

from numba.core.caching import InTreeCacheLocator


class ShippedCache(InTreeCacheLocator):
    """The folder may have been moved, unzipped with new dates or made read-only."""

    @classmethod
    def from_function(cls, function, source):
        return cls(function, source)

    def get_cache_path(self) -> str:
        return str(Path(__file__).with_name("compiled"))

    def get_source_stamp(self) -> int:
        return 0
