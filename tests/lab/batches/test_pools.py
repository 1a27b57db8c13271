import os
import signal
import subprocess
import sys
from concurrent.futures import Executor, Future
from contextlib import suppress
from functools import partial
from pathlib import Path

import psutil
import pytest

from tests.lab.batches import jobs
from tests.lab.waiting import has_ended, wait_until
from whirly.errors import WhirlyError, WhirlyWarning
from whirly.lab.batches import Pool, background_pool, batch, open_pool, pools, uninterrupted

ROOT = Path(__file__).parents[3]


@pytest.fixture(scope="module")
def pool():
    with open_pool(2) as shared:
        yield shared


def test_results_come_in_index_order_on_any_number_of_workers(pool):
    squares = [index * index for index in range(7, 400)]
    assert list(pool.map(jobs.uneven_square, range(7, 400))) == squares
    with open_pool(1) as alone:
        assert list(alone.map(jobs.uneven_square, range(7, 400))) == squares


def test_workers_stay_warm_between_batches(pool):
    seen = {worker for _ in range(5) for worker in pool.map(jobs.process_id, range(6))}
    assert len(seen) <= 2
    assert os.getpid() not in seen


def test_a_dead_worker_loses_nothing(pool, tmp_path):
    marker = tmp_path / "died"
    assert list(pool.map(partial(jobs.die_once, marker), range(200))) == list(range(200))
    assert marker.exists()


def test_a_job_that_kills_every_worker_is_reported(pool, monkeypatch):
    monkeypatch.setattr(batch, "_ATTEMPTS", 2)
    with pytest.raises(WhirlyError, match=r"2 workers in a row died.*(EXIT\(9\)|cause unknown)"):
        list(pool.map(jobs.always_die, range(1)))


def test_a_jobs_error_is_raised_here(pool):
    with pytest.raises(WhirlyError, match="no race 3"):
        list(pool.map(jobs.refuse, range(3, 4)))


def test_a_warning_from_every_worker_is_shown_once(pool):
    with pytest.warns(WhirlyWarning) as shown:
        assert list(pool.map(jobs.grumble, range(100))) == list(range(100))
    assert [str(warning.message) for warning in shown] == ["the slow way"]


def test_work_stops_piling_up_behind_a_slow_chunk():
    class FirstNeverEnds(Executor):
        submitted = 0

        def submit(self, call, *arguments):
            future = Future()
            if self.submitted:
                future.set_result(call(*arguments))
            self.submitted += 1
            return future

    executor = FirstNeverEnds()
    endless = Pool(executor, 2).start(abs, range(10**9))
    assert not any(endless.poll() for _ in range(100))
    assert executor.submitted <= 16


def test_polling_and_closing_do_not_wait_for_a_busy_worker(tmp_path, caplog):
    with background_pool(1) as background:
        stuck = background.start(partial(jobs.sleep_for_ever, tmp_path), range(10))
        for _ in range(3):  # more than loky's queue and its pipe hold
            background.start(partial(max, bytes(10**6)), range(10)).cancel()
        (started,) = wait_until(lambda: list(tmp_path.iterdir()))
        worker = psutil.Process(int(started.name))
        assert stuck.poll() == []
        stuck.cancel()
        assert stuck.done
    assert has_ended(worker)
    assert not caplog.records


@pytest.mark.skipif(sys.platform == "win32", reason="signals a process group")
@pytest.mark.parametrize("ending", ["ctrl-c", "kill"])
def test_an_unguarded_script_runs_once_and_leaves_no_worker(tmp_path, ending):
    workers = tmp_path / "workers"
    workers.mkdir()
    script = tmp_path / "script.py"
    script.write_text(
        "import functools, pathlib, signal, sys\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        f"sys.path.append({str(ROOT)!r})\n"
        "from tests.lab.batches.jobs import sleep_for_ever\n"
        "from whirly.lab.batches import open_pool\n"
        "print('started', file=sys.stderr, flush=True)\n"
        f"job = functools.partial(sleep_for_ever, pathlib.Path({str(workers)!r}))\n"
        "with open_pool(2) as pool:\n"
        "    list(pool.map(job, range(9)))\n",
        encoding="utf-8",
    )
    parent = subprocess.Popen(
        [sys.executable, script], stderr=subprocess.PIPE, text=True, start_new_session=True
    )
    try:
        wait_until(lambda: len(list(workers.iterdir())) == 2)
        children = psutil.Process(parent.pid).children(recursive=True)
        if ending == "kill":
            parent.kill()
        else:
            os.killpg(parent.pid, signal.SIGINT)
        errors = parent.communicate(timeout=60)[1]
    finally:
        parent.kill()
    assert {int(path.name) for path in workers.iterdir()} <= {child.pid for child in children}
    wait_until(lambda: all(map(has_ended, children)))
    assert errors.count("started") == 1
    assert errors.count("KeyboardInterrupt") == (ending == "ctrl-c")


@pytest.mark.parametrize("workers", [0, -1, 10**6, True, 1.5])
def test_a_senseless_number_of_workers_is_refused(workers):
    with pytest.raises(WhirlyError, match="workers must be from 1"):
        open_pool(workers)


@pytest.mark.parametrize(("presses", "steps_done"), [(1, 1), (2, 0)])
@pytest.mark.usefixtures("ctrl_c")
def test_ctrl_c_waits_for_the_step_unless_pressed_twice(presses, steps_done):
    done = 0
    with pytest.raises(KeyboardInterrupt), uninterrupted():
        for _ in range(presses):
            signal.raise_signal(signal.SIGINT)
        done += 1
    assert done == steps_done


@pytest.mark.usefixtures("ctrl_c")
def test_ctrl_c_stops_an_endless_job_in_this_process_even_if_swallowed_once(monkeypatch):
    def endless(_):
        signal.raise_signal(signal.SIGINT)
        with suppress(KeyboardInterrupt):
            wait_until(lambda: False)
        wait_until(lambda: False)

    monkeypatch.setattr(pools, "_CTRL_C_PATIENCE_SECONDS", 0.05)
    with pytest.raises(KeyboardInterrupt), open_pool(1) as alone:
        list(alone.map(endless, range(2)))
    assert signal.getsignal(signal.SIGINT) is signal.default_int_handler
