"""A real scheduler and real workers, each a process of its own, bound to loopback only."""

import json
import socket
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from tests.lab.waiting import wait_until
from whirly.cli.progress import ProgressBar
from whirly.errors import WhirlyError, WhirlyWarning
from whirly.lab.batches import cluster as cluster_module
from whirly.lab.batches import open_pool

pytest.importorskip("distributed")

CONE = Path(__file__).parents[2] / "fixtures" / "tracks" / "cone.yaml"
LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
ANOTHER_ENGINE = "import whirly.formats.records as records; records.ENGINE_VERSION = 999"


class Cluster:
    def __init__(self, folder):
        self.folder = folder
        self.processes = []

    def start_scheduler(self):
        self.scheduler = self._start("dask_scheduler", "--port", "0", "--scheduler-file", "at.json")
        self.address = wait_until(self._published_address)

    def start_worker(self, *options):
        one_process = ["--nthreads", "1", "--no-nanny", "--local-directory", "."]
        return self._start("dask_worker", self.address, *one_process, *options)

    def _start(self, program, *options):
        command = [sys.executable, "-m", f"distributed.cli.{program}", *options, *LOOPBACK]
        self.processes.append(subprocess.Popen(command, cwd=self.folder))
        return self.processes[-1]

    def _published_address(self):
        with suppress(OSError, ValueError):
            return json.loads((self.folder / "at.json").read_bytes())["address"]


@pytest.fixture
def cluster(tmp_path):
    started = Cluster(tmp_path)
    try:
        started.start_scheduler()
        yield started
    finally:
        for process in started.processes:
            process.kill()
            process.wait()


@pytest.mark.filterwarnings("ignore:.*has no workers")
def test_a_cluster_that_loses_a_worker_gives_the_local_result(cluster, cli, monkeypatch):
    doomed, _ = cluster.start_worker(), cluster.start_worker()
    with open_pool(scheduler=cluster.address) as pool:
        wait_until(lambda: pool.refresh() or pool.workers == 2)
    batch = ["fairness", CONE, "--marbles", 3, "--races", 300, "--seed", 5, "--json"]
    local = cli(*batch, "--workers", 1)
    monkeypatch.setattr(ProgressBar, "advance", lambda *_: doomed.kill())
    remote = cli(*batch, "--scheduler", cluster.address)
    assert doomed.wait(timeout=60) != 0
    assert (remote.status, remote.out) == (0, local.out)


def test_no_workers_then_a_stranger_then_no_scheduler(cluster, monkeypatch):
    monkeypatch.setattr(cluster_module, "_EMPTY_NOTICE_SECONDS", -1)
    with pytest.warns(WhirlyWarning, match="has no workers"):
        pool = open_pool(scheduler=cluster.address)
    refusal = "is refused, because its engine differs: version is 999 there"
    with pool:
        batch = pool.start(abs, range(10))
        cluster.start_worker("--preload", ANOTHER_ENGINE)
        with pytest.raises(WhirlyError, match=refusal):
            wait_until(batch.poll)
        with pytest.raises(WhirlyError, match=refusal):
            open_pool(scheduler=cluster.address)
        cluster.scheduler.kill()
        cluster.scheduler.wait()
        with pytest.raises(WhirlyError, match="stopped answering"):
            list(pool.map(abs, range(10)))
        monkeypatch.setattr(cluster_module, "version", lambda _: "1999.1")
        with pytest.raises(WhirlyError, match=r"runs Dask 20.*here is 1999\.1\. Install the same"):
            list(pool.map(abs, range(10)))


def test_a_scheduler_too_old_to_greet_is_not_called_unreachable(monkeypatch):
    def too_old(*_, **__):
        raise TypeError("identity() got an unexpected keyword argument")

    monkeypatch.setattr("distributed.Client.__init__", too_old)
    with pytest.raises(WhirlyError, match="seems to run another Dask"):
        open_pool(scheduler="127.0.0.1:8786")


def test_an_unreachable_scheduler_is_refused(monkeypatch):
    monkeypatch.setattr(cluster_module, "_CONNECT_SECONDS", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        with pytest.raises(WhirlyError, match="cannot reach a Dask scheduler"):
            open_pool(scheduler=f"127.0.0.1:{deaf.getsockname()[1]}")


@pytest.mark.parametrize("address", ["", "8786", "127.0.0.1", "127.0.0.1:99999", "tcp://"])
def test_a_malformed_address_is_refused(address):
    with pytest.raises(WhirlyError, match="takes an address like"):
        open_pool(scheduler=address)


def test_without_dask_the_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(WhirlyError, match=r"\.\[cluster\]"):
        open_pool(scheduler="127.0.0.1:8786")
