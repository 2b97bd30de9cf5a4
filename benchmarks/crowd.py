"""Clients browse and upload at once against a server of our own on loopback. None may fail.

python -m benchmarks.crowd [CLIENTS] [SECONDS]
"""

import http.client
import random
import statistics
import sys
import tempfile
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path

from analyzer.limits import Limits
from analyzer.service.examples import add_examples
from analyzer.store import Store
from benchmarks.sample_games import FRIDAY
from benchmarks.served import ask, served
from dashboards.auth.tokens import Tokens

PAGES = (
    "/",
    "/games",
    "/games/{game}?turn=7",
    "/api/games/{game}/turns/12",
    "/stats/sectors/wreck-bay",
    "/stats/cards",
    "/players/Ola",
)


@dataclass
class Outcome:
    seconds: dict = field(default_factory=lambda: defaultdict(list))
    errors: list = field(default_factory=list)
    acknowledged: list = field(default_factory=list)
    stored: list = field(default_factory=list)


def visit(server, number, secret, until, outcome):
    """Uploads a new game, looks at three pages, and so on without a pause."""
    dice, headers = random.Random(number), {"Authorization": f"Bearer {secret}"}

    def timed(name, expected, method, path, body=None):
        started = time.monotonic()
        reply = ask(connection, method, path, body, headers)
        outcome.seconds[name].append(time.monotonic() - started)
        if reply.status != expected:
            raise ValueError(f"{method} {path}: {reply.status} {reply.body[:200]!r}")
        return reply

    with closing(server.connect()) as connection:
        for count in range(10**6):
            try:
                log = f"ref: client {number}, game {count}\n{FRIDAY}".encode()
                game = timed("upload", 201, "POST", "/api/games", log).json["games"][0]["id"]
                outcome.acknowledged.append(game)
                for page in dice.sample(PAGES, 3):
                    timed(page, 200, "GET", page.format(game=game))
            except (ValueError, OSError, http.client.HTTPException) as error:
                outcome.errors.append(repr(error))
                connection.close()
            if time.monotonic() > until:
                return


def crowd(store, clients, seconds, *flags):
    add_examples(store)
    secrets = [Tokens(store).make(f"Member {n}", "member", "", Limits())[1] for n in range(clients)]
    outcome = Outcome()
    with served(store.path, "--quiet", *flags) as server, ThreadPoolExecutor(clients) as pool:
        until = time.monotonic() + seconds
        visits = [pool.submit(visit, server, *one, until, outcome) for one in enumerate(secrets)]
        for one in visits:
            one.result()
        if server.stop() != 0 or "Traceback" in server.output:
            outcome.errors.append(server.output)
    games = store.query("SELECT game_id FROM games WHERE origin = 'played'")
    outcome.stored = games["game_id"].to_pylist()
    return outcome


def main(clients=20, seconds=60):
    failed = False
    for flags in ((), ("--auth",)):
        with tempfile.TemporaryDirectory() as folder:
            outcome = crowd(Store(Path(folder)), clients, seconds, *flags)
        whole = sorted(outcome.stored) == sorted(outcome.acknowledged)
        print(f"{clients} clients for {seconds} s against: tortuga serve {' '.join(flags)}")
        for name, times in sorted(outcome.seconds.items()):
            middle = statistics.median(times)
            print(
                f"  {name:28}{len(times):6} requests, median {middle:.2f}s, most {max(times):.2f}s"
            )
        print(f"  {len(outcome.errors)} errors; each acknowledged game is stored once: {whole}")
        print(*outcome.errors[:10], sep="\n")
        failed |= bool(outcome.errors) or not whole
    return int(failed)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
