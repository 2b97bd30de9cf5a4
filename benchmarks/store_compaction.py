"""Compacts 300 and 3,000 segments of one game each: python -m benchmarks.store_compaction

Ten times the segments should cost at most twelve times as much.
"""

import argparse
import json
import shutil
import sys
import tempfile
import time
from pathlib import Path

from msgspec.structs import replace

from analyzer.store import Store
from analyzer.store.segments.layout import DESCRIPTION
from analyzer.store.segments.manifest import seal
from analyzer.store.segments.writing import segment_name
from benchmarks.store_kills import batch_of

MOST = 12


def scattered(path, count):
    """A store that was never compacted. Its segments are copies of one, for timing only."""
    store = Store(path)
    store.add(batch_of(["copied"]))
    folder, manifest = store.folder, store.folder.current()
    (first,) = manifest.segments
    copies = [replace(first, name=segment_name(order, 0)) for order in range(2, count + 1)]
    for copy in copies:
        for parent in (folder.segments, folder.spare_segments):
            shutil.copytree(parent / first.name, parent / copy.name, copy_function=shutil.copyfile)
            (parent / copy.name / DESCRIPTION).write_bytes(seal(copy))
    folder.publish(replace(manifest, commit=count, segments=(first, *copies)))


def compacting(path, count):
    """The seconds of processor time, and of the clock."""
    started = time.process_time(), time.monotonic()
    report = Store(path).compact()
    assert (report.ok, report.segments, report.games) == (True, 1, count)
    return time.process_time() - started[0], time.monotonic() - started[1]


def run(scratch, few):
    for count in (few, 10 * few):
        scattered(scratch / str(count), count)
    shutil.copytree(scratch / str(few), scratch / "again")
    # The small store is measured before and after, as the machine's speed drifts.
    before = compacting(scratch / str(few), few)
    large = compacting(scratch / str(10 * few), 10 * few)
    after = compacting(scratch / "again", few)
    figures = {}
    for at, kind in enumerate(("processor", "clock")):
        small = (before[at] + after[at]) / 2
        figures[kind] = {
            f"seconds for {few}": round(small, 1),
            f"seconds for {10 * few}": round(large[at], 1),
            "ratio": round(large[at] / small, 1),
        }
    return figures


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--few", type=int, default=300)
    with tempfile.TemporaryDirectory() as scratch:
        figures = run(Path(scratch), parser.parse_args().few)
    print(json.dumps(figures, indent=2))
    sys.exit(figures["processor"]["ratio"] > MOST)
