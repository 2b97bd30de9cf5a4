"""Runs batches on a Dask cluster, which plays again whatever a lost worker had in hand."""

import logging
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from importlib import import_module
from importlib.metadata import PackageNotFoundError, version
from itertools import islice
from typing import Any

from analyzer.problems import Refusal
from analyzer.sim.runner import (
    BATCHES_PER_WORKER,
    POLL_SECONDS,
    Item,
    Result,
    Runner,
    Watcher,
    Work,
    batches,
)
from analyzer.words import say

CONNECT_SECONDS = 10
WORKER_SECONDS = 60  # how long a cluster may be without any worker
_DISTRIBUTION = "tortuga-analyzer"


@contextmanager
def connected(address: str, watcher: Watcher) -> Iterator[Runner]:
    try:
        distributed = import_module("distributed")
    except ImportError as error:
        raise Refusal(
            "no-dask",
            say(
                'A cluster needs Dask, which is an extra: run `pip install ".[cluster]"` in the '
                "project's folder, here and on each worker."
            ),
        ) from error
    # Dask logs a traceback for each fault that is turned into a message here.
    logging.getLogger("distributed").setLevel(logging.CRITICAL)
    try:
        client = distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError, RuntimeError) as error:
        raise Refusal(
            "no-scheduler",
            say(
                'No Dask scheduler answers at "{address}". Give the address that `dask scheduler` '
                "printed, such as tcp://127.0.0.1:8786. ({cause})",
                address=address,
                cause=str(error),
            ),
        ) from error
    try:
        yield _Cluster(distributed, client, watcher)
    finally:
        client.close()


class _Cluster(Runner):
    def __init__(self, distributed: Any, client: Any, watcher: Watcher) -> None:
        super().__init__(watcher)
        self._distributed = distributed
        self._client = client
        self._last_staffed = time.monotonic()

    def run(self, work: Work[Result], total: int, most: int) -> Iterator[Result]:
        with _faults_in_words(self._distributed):
            threads = self._threads()
        return self.map(work, batches(total, most, threads))

    def map(self, function: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
        waiting = iter(items)
        running: deque[Any] = deque()
        ours = _version()
        with _faults_in_words(self._distributed):
            while not self.watcher.stopped():
                room = BATCHES_PER_WORKER * self._threads() - len(running)
                for item in islice(waiting, max(0, room)):
                    running.append(self._client.submit(_work, function, item, ours, pure=False))
                if not running:
                    return
                if running[0].done():
                    yield running.popleft().result()
                else:
                    time.sleep(POLL_SECONDS)
            yield from [one.result() for one in running if one.status == "finished"]

    def _threads(self) -> int:
        """Asked again and again, because workers join and leave."""
        if self._client.status != "running":
            raise ConnectionError
        threads: int = sum(self._client.nthreads().values())
        if threads:
            self._last_staffed = time.monotonic()
        elif time.monotonic() - self._last_staffed > WORKER_SECONDS:
            raise Refusal(
                "no-workers",
                say(
                    "The cluster has had no worker for {seconds} seconds. Start one with "
                    "`dask worker ADDRESS`, and run this again.",
                    seconds=WORKER_SECONDS,
                ),
            )
        return max(1, threads)


@contextmanager
def _faults_in_words(distributed: Any) -> Iterator[None]:
    try:
        yield
    except distributed.KilledWorker as error:
        raise Refusal(
            "worker-died",
            say(
                "One batch brought down several of the cluster's workers. Check that each has "
                "{program} {version} installed, and look at their logs.",
                program=_DISTRIBUTION,
                version=_version(),
            ),
        ) from error
    except (OSError, CancelledError, distributed.client.ClosedClientError) as error:
        raise Refusal(
            "scheduler-lost", say("The Dask scheduler went away. Start it, and run this again.")
        ) from error


def _work(function: Callable[[Item], Result], item: Item, wanted: str) -> Result:
    # Another version's bots would play other games from the same seed.
    if _version() != wanted:
        raise Refusal(
            "worker-version",
            say(
                "A worker has {program} {theirs} and this machine has {ours}. Install "
                "the same version on all of them.",
                program=_DISTRIBUTION,
                theirs=_version(),
                ours=wanted,
            ),
        )
    return function(item)


def _version() -> str:
    try:
        return version(_DISTRIBUTION)
    except PackageNotFoundError:
        return say("(not installed)")
