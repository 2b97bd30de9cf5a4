"""What every way of running batches has in common, and the plainest one: in the calling thread."""

from collections.abc import Callable, Iterable, Iterator
from itertools import takewhile
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")
# Takes a batch's numbers, which run out early once the run is stopped. It must be picklable.
Work = Callable[[Iterable[int]], Result]

POLL_SECONDS = 0.1
BATCHES_PER_WORKER = 3


class Watcher:
    """Hears how a run is going, and can stop it. This one does neither."""

    def progress(self, done: int, total: int) -> None:
        pass

    def stopped(self) -> bool:
        return False


class Runner:
    """Workers that are ready for one run after another. This one works in the calling thread."""

    def __init__(self, watcher: Watcher) -> None:
        self.watcher = watcher

    def map(self, function: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
        """Each item's result, in order. Items are taken as needed, and no more after a stop."""
        return map(function, self.until_stopped(items))

    def run(self, work: Work[Result], total: int, most: int) -> Iterator[Result]:
        return self.map(lambda batch: work(self.until_stopped(batch)), batches(total, most, 1))

    def until_stopped(self, items: Iterable[Item]) -> Iterator[Item]:
        return takewhile(lambda _: not self.watcher.stopped(), items)


def batches(total: int, most: int, workers: int) -> Iterator[range]:
    start = 0
    while start < total:
        # Batches shrink towards the end, so that the workers finish together.
        size = min(most, max(1, most // 8, (total - start) // (2 * workers)))
        yield range(start, min(total, start + size))
        start += size
