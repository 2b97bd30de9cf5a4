"""Kills racing writers at random, then checks that no acknowledged change is lost.

python -m benchmarks.store_kills [--kills 200] [--seed 1]
"""

import argparse
import json
import multiprocessing
import random
import sys
import tempfile
import time
from collections import Counter
from itertools import count
from pathlib import Path

from analyzer.formats import read_text
from analyzer.game.replay import replay
from analyzer.packs import stand_in
from analyzer.store import Store, prepare

GAME = """players: Ola, Marek
sectors: Wreck Bay, Laboratory, System Shell, Mines
ref: {}
Ola: conquer T1; buy Freighter
Marek: conquer Wreck Bay; sabotage Ola
Ola: gain 14
"""
ROLES = ("add", "add", "correct", "compact", "read")


def batch_of(refs):
    readings = read_text("\n".join(GAME.format(ref) for ref in refs))
    return prepare((replay(one.log, stand_in()), one.source) for one in readings)


def work(folder, role, seed):
    """Notes each change before it tries it, and again once the store has acknowledged it."""
    store, dice = Store(folder / "store"), random.Random(seed)
    with (folder / f"{seed}.notes").open("w", buffering=1) as notes:

        def noted(change, standings):
            print(json.dumps(["trying", standings]), file=notes)
            change()
            print(json.dumps(["done", standings]), file=notes)

        for step in count():
            if role == "add":
                add(store, noted, [f"{seed}-{step}-{n}" for n in range(dice.randint(1, 4))], dice)
            elif role == "correct":
                correct(store, noted, f"{seed}-{step}", dice)
            elif role == "compact" and not store.is_empty:
                assert store.compact().ok
            else:
                read(store)
            time.sleep(dice.random() / 20)


def add(store, noted, refs, dice):
    batch = batch_of(refs)
    noted(lambda: store.add(batch), dict.fromkeys(batch.ids, "live"))
    shared = batch_of([f"shared {dice.randrange(50)}"])  # which other writers send too
    noted(lambda: store.add(shared), dict.fromkeys(shared.ids, "live"))


def correct(store, noted, ref, dice):
    first, second = batch_of([ref]), batch_of([f"{ref} corrected"])
    (old,), (new,) = first.ids, second.ids
    noted(lambda: store.add(first), {old: "live"})
    noted(lambda: store.add(second, replaces=old), {old: "replaced", new: "live"})
    if dice.random() < 0.7:
        noted(lambda: store.retract(new), {new: "retracted"})
    else:
        noted(lambda: store.purge(new), {old: None, new: None})


def read(store):
    with store.snapshot() as snapshot:
        ((games, distinct),) = snapshot.rows("SELECT count(*), count(DISTINCT game_id) FROM games")
        ((seats,),) = snapshot.rows("SELECT count(*) FROM seats")
        ((actions,),) = snapshot.rows("SELECT count(*) FROM actions")
    assert (distinct, seats, actions) == (games, 2 * games, 5 * games)


def run(folder, kills, seed):
    """The figures, with `faults` empty if all is well."""
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["analyzer.store", "analyzer.formats", "filelock"])
    dice, seeds = random.Random(seed), count(seed * 1_000_000)
    faults = []

    def start(role):
        process = context.Process(target=work, args=(folder, role, next(seeds)))
        process.start()
        return process

    def kill(process):
        process.kill()
        process.join()
        if process.exitcode >= 0:
            faults.append(f"a process failed by itself, with status {process.exitcode}")
        process.close()

    running = [start(role) for role in ROLES]
    try:
        deadline = time.monotonic() + 120
        while Store(folder / "store").size().games < 5 and time.monotonic() < deadline:
            time.sleep(0.05)
        for _ in range(kills):
            time.sleep(dice.random() * 0.8)
            victim = dice.randrange(len(ROLES) - 1)  # the reader lives, and must never fail
            kill(running[victim])
            running[victim] = start(ROLES[victim])
    finally:
        for process in running:
            kill(process)
    return check(folder, faults) | {"kills": kills}


def check(folder, faults):
    store = Store(folder / "store")
    left, started = store.size().segments, time.monotonic()
    faults += store.compact().faults  # the first writer after a kill tidies up
    seconds = time.monotonic() - started
    listed = Counter(store.query("SELECT game_id FROM games")["game_id"].to_pylist())
    acknowledged = interrupted = 0
    for path in folder.glob("*.notes"):
        lines = [json.loads(line) for line in path.read_text().split("\n")[:-1]]
        done = [standings for state, standings in lines if state == "done"]
        promised = {game: standing for one in done for game, standing in one.items()}
        open_change = lines[-1][1] if lines and lines[-1][0] == "trying" else {}
        acknowledged, interrupted = acknowledged + len(done), interrupted + bool(open_change)
        ids = [*promised, *open_change]
        found = dict.fromkeys(ids) | store.standing(ids)
        # The change that was cut short is there whole, or not at all.
        if found not in (dict.fromkeys(ids) | promised, promised | open_change):
            faults.append(f"{path.name}: promised {promised}, tried {open_change}, found {found}")
        faults += [
            f"{one} is listed {listed[one]} times"
            for one in ids
            if listed[one] != (found[one] == "live")
        ]
    report = store.verify()
    return {
        "acknowledged changes": acknowledged,
        "changes cut short": interrupted,
        "live games": report.games,
        "segments left by the kills": left,
        "seconds to compact those": round(seconds, 1),
        "faults": faults + report.faults,
    }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        figures = run(Path(scratch), arguments.kills, arguments.seed)
    print(json.dumps(figures, indent=2))
    sys.exit(bool(figures["faults"]))
