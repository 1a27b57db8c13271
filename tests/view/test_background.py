import threading
import time
from concurrent.futures import CancelledError
from functools import partial

import pytest

from whirly.lab.batches import open_pool
from whirly.view.background import Job, Progress, in_batch, in_process, in_thread, with_workers


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


def test_a_batch_hands_over_its_results_in_order_and_tells_how_far_it_is():
    taken, shares = [], []
    job = Job(in_batch(str, range(20), taken.extend, open_pool(1)))
    while not job.poll():
        shares.append(job.progress.share)
    assert taken == [str(n) for n in range(20)]
    assert shares == sorted(shares) and 0 < shares[-1] < 1


def test_a_failure_in_another_process_is_kept_until_the_result_is_asked_for():
    job = Job(in_process(partial(chr, -1)))
    wait_until(job.poll)
    assert isinstance(job.error, ValueError)
    with pytest.raises(ValueError, match="not in range"):
        _ = job.result


def test_a_thread_gives_its_result():
    assert Job(in_thread(lambda report: 7, patience=60)).result == 7


def test_a_cancelled_search_stops_waiting_for_its_workers_and_keeps_its_best_so_far():
    ended = threading.Event()

    def search(pool, report):
        try:
            report(Progress(0.5, "Half way", best=sum(pool.map(abs, range(4)))))
            list(pool.map(time.sleep, range(1000, 1001)))
        finally:
            ended.set()

    job = Job(with_workers(search))
    wait_until(lambda: job.poll() or job.progress.best)
    job.cancel()
    assert ended.wait(60) and job.progress == (0.5, "Half way", 6)
    with pytest.raises(CancelledError):
        _ = job.result
