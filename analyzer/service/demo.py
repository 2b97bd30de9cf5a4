"""Fills an empty store with something to look at, without holding up the first page."""

import logging
import threading

from analyzer.packs import stand_in
from analyzer.problems import Refusal
from analyzer.service.examples import add_examples
from analyzer.service.simulation import Run, simulate
from analyzer.sim.batches import Watcher, Workers
from analyzer.sim.lineup import Lineup
from analyzer.store import Store

GAMES = 3000
SEED = 2199
# Present from the start of a demo's filling to its end, so that a restart carries it on.
UNFINISHED = "demo.json"

_log = logging.getLogger(__name__)


class Demo(Watcher):
    """The simulated games on their way. `stop` keeps those that are finished."""

    def __init__(self, store: Store, games: int) -> None:
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._fill, args=(store, games), name="demo")
        self._thread.daemon = True
        self._thread.start()

    def stopped(self) -> bool:
        return self._stop.is_set()

    def wait(self) -> None:
        self._thread.join()

    def stop(self) -> None:
        self._stop.set()
        self.wait()

    def _fill(self, store: Store, games: int) -> None:
        if not games:
            return
        try:
            run = Run(games, Lineup(), stand_in(), SEED)
            if simulate(store, run, Workers(1, background=True), self).played == games:
                store.delete_file(UNFINISHED)
        except (Refusal, OSError) as error:
            if not self.stopped():
                _log.warning("The demo's simulated games were not all added. %s", error)


def start_demo(store: Store, games: int = GAMES) -> Demo:
    """Returns once the examples are stored. A store that has games of its own is left alone."""
    if store.read_file(UNFINISHED) is None:
        if not store.is_empty:
            return Demo(store, 0)
        store.write_file(UNFINISHED, b'{"format": 1}\n')
    add_examples(store)
    return Demo(store, games)
