"""Run a job for each of many indices, here or on a cluster, and get the results in order."""

from whirly.lab.batches.batch import Batch, Pool
from whirly.lab.batches.interrupts import uninterrupted
from whirly.lab.batches.pools import available_cores, background_pool, open_pool

__all__ = ["Batch", "Pool", "available_cores", "background_pool", "open_pool", "uninterrupted"]
