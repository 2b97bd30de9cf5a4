"""How much viewers of the live link slow down the recorder, against our own server on loopback.

python -m benchmarks.live_viewers [VIEWERS]
"""

import gzip
import json
import statistics
import sys
import tempfile
import threading
import time
from contextlib import closing, contextmanager
from pathlib import Path

from analyzer.formats import action_text
from analyzer.service.recording import drafts, live_links
from analyzer.store import Store
from benchmarks.sample_games import FRIDAY, read
from benchmarks.served import ask, served

POLL_SECONDS = 2  # as in static/live/watch.js
BETWEEN_TAPS = 0.2  # far quicker than any table
STRETCH = 14  # taps between one arrival or departure of the viewers and the next
GZIP = {"Accept-Encoding": "gzip"}


def taps_of(log):
    for turn in log.turns[1:]:
        for action in turn.actions:
            if action.sheet is None:
                yield {"do": "act", "text": action_text(action, log.header)}
        yield {"do": "next"}


def watch(server, key, delay, leave, scenes):
    seen = ""
    with closing(server.connect()) as connection:
        while not leave.wait(delay):
            reply = ask(connection, "GET", f"/live/{key}/scene?seen={seen}", None, GZIP)
            assert reply.status == 200
            if reply.headers["Content-Encoding"]:
                seen = json.loads(gzip.decompress(reply.body))["tag"]
                scenes.append(seen)
            delay = POLL_SECONDS


@contextmanager
def watched(server, key, count, scenes):
    leave = threading.Event()
    viewers = [
        threading.Thread(target=watch, args=(server, key, POLL_SECONDS * at / count, leave, scenes))
        for at in range(count)
    ]
    for viewer in viewers:
        viewer.start()
    try:
        yield
    finally:
        leave.set()
        for viewer in viewers:
            viewer.join()


def measure(store, viewers):
    """Records one game twice, in alternate stretches, so that both meet the same noise."""
    log, scenes = read(FRIDAY), []
    taps = [tap | {"id": str(at)} for at, tap in enumerate(taps_of(log))]
    games = {count: drafts.start(store, log.header, "local") for count in (0, viewers)}
    seconds = {count: [] for count in games}
    with served(store.path, "--quiet") as server, closing(server.connect()) as phone:
        for start in range(0, len(taps), STRETCH):
            for count, draft in games.items():
                with watched(server, live_links.share(store, draft).key, count, scenes):
                    for at, tap in enumerate(taps[start : start + STRETCH], start):
                        time.sleep(BETWEEN_TAPS)
                        body = json.dumps({"taps": [tap], "revision": at + 1})
                        began = time.perf_counter()
                        reply = ask(phone, "POST", f"/record/{draft.id}/taps", body)
                        seconds[count].append(time.perf_counter() - began)
                        assert reply.json["html"] and not reply.json["notices"], reply.body
    assert scenes
    return seconds[0], seconds[viewers], len(scenes)


def main(viewers=50):
    with tempfile.TemporaryDirectory() as folder:
        alone, crowded, scenes = measure(Store(Path(folder, "store")), viewers)
    print(f"{len(alone)} taps each way; viewers were sent {scenes:,} scenes.")
    for name, average in (("median", statistics.median), ("mean", statistics.mean)):
        one, other = average(alone), average(crowded)
        print(
            f"A tap's {name}: {1000 * one:.1f} ms with no viewer, "
            f"{1000 * other:.1f} ms with {viewers}: {other / one:.2f} times."
        )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
