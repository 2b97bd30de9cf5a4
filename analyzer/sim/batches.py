"""Runs numbered work in batches: here, in worker processes, or on a Dask cluster.

Results come back in order and only a few batches are under way at once, so neither the outcome
nor the memory depends on how many workers there are or how much work.
"""

import math
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from ctypes import c_bool
from dataclasses import dataclass
from functools import partial
from itertools import islice, takewhile
from multiprocessing.connection import wait as ready
from multiprocessing.process import BaseProcess

from analyzer.problems import Refusal
from analyzer.sim.runner import (
    BATCHES_PER_WORKER,
    POLL_SECONDS,
    Item,
    Result,
    Runner,
    Work,
    batches,
)
from analyzer.sim.runner import Watcher as Watcher
from analyzer.words import say

# Background workers give way to all else, so on a busy machine they may take minutes to stop.
BACKGROUND_STOP_SECONDS = 3.0


@dataclass(frozen=True)
class Workers:
    """Where work runs. `background` work keeps out of this process, and gives way to it.

    A command that has only just started `may_fork`, which saves each worker its imports.
    """

    count: int = 1
    scheduler: str = ""
    background: bool = False
    may_fork: bool = False


def cores() -> int:
    """The cores that this process may use, which in a container are fewer than the machine's."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def in_background() -> Workers:
    """Workers for a server's long work. One core is left to the pages."""
    return Workers(max(1, cores() - 1), background=True)


def run_batches(
    work: Work[Result], total: int, most: int, workers: Workers, watcher: Watcher
) -> Generator[Result, None, None]:
    """Does numbers 0 to `total - 1`, at `most` so many a batch. A stop yields what was finished."""
    with started(workers, watcher) as runner:
        yield from runner.run(work, total, most)


@contextmanager
def started(workers: Workers, watcher: Watcher) -> Iterator[Runner]:
    if workers.scheduler:
        from analyzer.sim.cluster import connected

        with connected(workers.scheduler, watcher) as runner:
            yield runner
    elif workers.count == 1 and not workers.background:
        yield Runner(watcher)
    else:
        processes = _Processes(workers, watcher)
        try:
            yield processes
        except KeyboardInterrupt:
            processes.abort()
            raise
        finally:
            processes.close()


class _Processes(Runner):
    def __init__(self, workers: Workers, watcher: Watcher) -> None:
        super().__init__(watcher)
        context = multiprocessing.get_context("fork" if workers.may_fork and _alone() else "spawn")
        self._count = workers.count
        self._patience = BACKGROUND_STOP_SECONDS if workers.background else math.inf
        # Not an Event, whose lock a killed worker could take with it.
        self._stop = context.RawValue(c_bool)
        self._pool = ProcessPoolExecutor(
            workers.count, context, _start_worker, (self._stop, workers.background)
        )

    def run(self, work: Work[Result], total: int, most: int) -> Iterator[Result]:
        return self.map(partial(_work_until_stopped, work), batches(total, most, self._count))

    def map(self, function: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
        waiting = self.until_stopped(items)
        running: deque[Future[Result]] = deque()
        deadline = math.inf
        try:
            while True:
                for item in islice(waiting, BATCHES_PER_WORKER * self._count - len(running)):
                    with _interrupts_held():
                        running.append(self._pool.submit(function, item))
                if not running:
                    return
                if self.watcher.stopped():
                    self._stop.value = True
                    deadline = min(deadline, time.monotonic() + self._patience)
                if wait([running[0]], POLL_SECONDS).done:
                    yield running.popleft().result()
                elif time.monotonic() > deadline or self._one_died():
                    self.abort()
                    raise BrokenProcessPool
        except BrokenProcessPool as error:
            if self.watcher.stopped():  # past the deadline, or a SIGTERM to the whole process group
                return
            raise Refusal(
                "worker-died",
                say(
                    "A worker process was killed, perhaps for want of memory. Try again with fewer "
                    "workers."
                ),
            ) from error

    def abort(self) -> None:
        """Ends the workers even in mid-game: a user's bot may never finish one."""
        for worker in self._workers():
            worker.kill()
        # If one died while sending a result, the pool waits for the rest of it until every writing
        # end of the pipe is closed, and one of them is ours.
        self._pool._result_queue._writer.close()  # type: ignore[attr-defined]

    def _one_died(self) -> bool:
        return bool(ready([worker.sentinel for worker in self._workers()], 0))

    def _workers(self) -> list[BaseProcess]:
        return list(self._pool._processes.values())

    def close(self) -> None:
        self._stop.value = True
        self._pool.shutdown(cancel_futures=True)


def _alone() -> bool:
    """A fork copies the locks of other threads, DuckDB's own included, but not the threads."""
    return sys.platform == "linux" and threading.active_count() == 1 and "duckdb" not in sys.modules


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """A worker inherits the mask, so a Ctrl-C cannot kill it before it has set its own handler."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


_stop = c_bool()  # in a worker process, the one that it shares with its parent


def _start_worker(stop: c_bool, background: bool) -> None:
    global _stop
    _stop = stop
    # Ctrl-C reaches the whole process group, and it is the parent that decides what it means.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    # The workers are the parallelism: NumPy's own threads would only fight them for the cores.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if background and hasattr(os, "nice"):
        os.nice(19)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    parent = multiprocessing.parent_process()
    if parent is not None:
        parent.join()
        os._exit(1)


def _work_until_stopped(work: Work[Result], numbers: range) -> Result:
    return work(takewhile(lambda _: not _stop.value, numbers))
