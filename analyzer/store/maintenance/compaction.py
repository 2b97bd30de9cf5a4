"""Joins small segments, as queries slow down with the number of files."""

import threading
import time
from collections.abc import Sequence
from typing import Final

from analyzer.problems import Refusal
from analyzer.store.maintenance.report import Progress, unwatched
from analyzer.store.maintenance.rewriting import Rewrite
from analyzer.store.segments.derived import facts_kind
from analyzer.store.segments.disk import log
from analyzer.store.segments.folder import Folder
from analyzer.store.segments.manifest import Manifest, Segment

# Bounded, so that fetching, purging or salvaging a game costs the same in a store of any size.
MAX_ROWS: Final = 16_000
# Single uploads are joined soon. Big batches wait, so that a long run copies each game about once.
SMALL_RUN: Final = 8
SMALL_ROWS: Final = 500
LONG_RUN: Final = 40
MAX_HIDDEN: Final = 200
# One step joins no more segments than this, so an interruption wastes little work.
STEP: Final = LONG_RUN
# With more small segments than this to join, a writer first lets compaction work, for a while.
BACKLOG: Final = 2 * SMALL_RUN
GIVE_WAY_SECONDS: Final = 2.0


def merges(segments: Sequence[Segment], *, thorough: bool = False) -> list[Sequence[Segment]]:
    """Runs of neighbours that are worth joining, each in one step. The quickest come first."""
    runs, first = [], 0
    while first < len(segments):
        if run := _run_from(segments[first : first + STEP], thorough):
            runs.append(run)
        first += len(run) or 1
    return sorted(runs, key=lambda run: sum(one.rows for one in run))


def _backlog(manifest: Manifest) -> int:
    runs = merges(manifest.segments)
    return sum(len(run) for run in runs if sum(one.rows for one in run) <= SMALL_ROWS)


def _run_from(segments: Sequence[Segment], thorough: bool) -> Sequence[Segment]:
    """Unless it is `thorough`, a segment is copied only to grow by a third."""
    length = int(len(segments[0].hidden) > (0 if thorough else MAX_HIDDEN))
    total = largest = 0
    for count, segment in enumerate(segments, 1):
        total, largest = total + segment.rows, max(largest, segment.rows)
        if total > MAX_ROWS or (segment.rows > MAX_ROWS // 2 and not thorough):
            break
        enough = SMALL_RUN if total <= SMALL_ROWS else LONG_RUN
        due = (count >= enough or total > MAX_ROWS // 2) and largest <= total * 3 // 4
        if count > 1 and (thorough or due):
            length = count
    return segments[:length]


def compact(folder: Folder, *, thorough: bool, progress: Progress = unwatched) -> list[str]:
    """Gives what was said of each damaged segment, which is left as it is. Needs `caring`."""
    damage: list[str] = []
    broken: set[str] = set()
    at_first = {one.name for one in folder.current().segments}
    # It starts with short steps, so that a process that lives only a moment still gets on.
    most = SMALL_RUN
    folder.delete_retired()
    while runs := merges(
        [one for one in folder.current().segments if one.name not in broken], thorough=thorough
    ):
        for run in runs:
            divisible = thorough or sum(one.rows for one in run) <= SMALL_ROWS
            names = {one.name for one in (run[-most:] if divisible else run)}
            most = min(2 * most, STEP)
            # Games may have been outdated since the plan was made.
            inputs = [one for one in folder.current().segments if one.name in names]
            broken |= {one.name for one in inputs if not folder.reader(one).logs_intact(damage)}
            if not broken & names:
                Rewrite(folder, inputs).run()
                folder.delete_retired()
                progress(sum(one.rows for one in inputs if one.name in at_first))
    return damage


def refresh_facts(folder: Folder, table: str) -> None:
    """Derives afresh the facts that are of another version, or whose file is damaged."""
    with folder.caring():
        for segment in folder.current().segments:
            file = f"{table}.parquet"
            intact = file not in segment.files or folder.reader(segment).is_intact(file)
            if not intact:
                log.warning(
                    "%s is damaged. Deriving it afresh.", folder.reader(segment).path / file
                )
            elif segment.facts == facts_kind():
                continue
            elif segment.rows >= 1000:
                log.warning("Bringing the statistics of %d games up to date.", segment.rows)
            Rewrite(folder, [segment]).run()
        folder.delete_retired()


class Compactor:
    """Compacts in a thread after a change. A process that ends lets that thread finish first."""

    def __init__(self, folder: Folder) -> None:
        self._folder = folder
        self._lock = threading.Lock()
        self._thread: threading.Thread | None = None
        self._asked = False

    def consider(self, manifest: Manifest) -> None:
        if merges(manifest.segments) or manifest.retired:
            with self._lock:
                self._asked = True
                if self._thread is None:
                    self._thread = threading.Thread(target=self._run, name="compact", daemon=False)
                    self._thread.start()

    def give_way(self) -> None:
        """Before a change: writers that never pause would leave compaction ever further behind."""
        deadline = time.monotonic() + GIVE_WAY_SECONDS
        while _backlog(manifest := self._folder.current()) > BACKLOG:
            if time.monotonic() >= deadline:
                return
            self.consider(manifest)
            time.sleep(0.1)

    def wait(self) -> None:
        if thread := self._thread:
            thread.join()

    def _run(self) -> None:
        while True:
            with self._lock:
                if not self._asked:
                    self._thread = None
                    return
                self._asked = False
            try:
                with self._folder.caring(wait=False) as got:
                    for message in compact(self._folder, thorough=False) if got else ():
                        log.warning("%s", message)
            except Refusal as refusal:
                log.warning("Compaction was put off. %s", refusal.message)
            except Exception:
                log.exception("Compaction failed. No game is affected.")
