"""Runs experiments and keeps their results: beside a store's games, never among them."""

import hashlib
import json
import re
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import Final

import numpy as np

from analyzer.analysis.experiments.findings import FORMAT, Json, findings
from analyzer.problems import NotFound
from analyzer.sim.batches import Watcher, Workers, run_batches
from analyzer.sim.experiments.design import Design
from analyzer.sim.experiments.trials import Outcome, play_trials
from analyzer.sim.lineup import games_a_batch
from analyzer.store import Store

FOLDER: Final = "experiments"
SHIPPED_FILE: Final = Path(__file__).with_name("shipped-experiment.json")
SHIPPED_ID: Final = "shipped"
_ID: Final = re.compile("[0-9a-f]{12}")
_NEEDED: Final = {"id", "kind", "title", "finished", "arms", "measures", "finding", "caveat"}


def run(design: Design, workers: Workers, watcher: Watcher) -> Json:
    """Takes a `checked` design. If it is stopped, the result is that of the finished trials."""
    arms = len(design.arms())
    most = max(1, games_a_batch(design.bots + design.rivals) // arms)
    parts, done = [np.empty((0, arms, len(Outcome._fields)))], 0
    for trials in run_batches(partial(play_trials, design), design.games, most, workers, watcher):
        if trials:
            parts.append(np.array(trials, np.float64))
            done += len(trials)
            watcher.progress(done * arms, design.games * arms)
    result = findings(design, np.concatenate(parts)) | {"stopped": done < design.games}
    digest = hashlib.sha256(json.dumps(result, sort_keys=True).encode()).hexdigest()
    return {"id": digest[:12], **result}


def keep(store: Store, result: Json, by: str = "") -> Json:
    """The same experiment run again has the same id, so it is kept once."""
    kept = result | {"by": by, "finished": datetime.now(UTC).isoformat(timespec="seconds")}
    store.write_file(_name(result["id"]), json.dumps(kept, indent=1).encode())
    return kept


def forget(store: Store, experiment_id: str) -> None:
    store.delete_file(_name(experiment_id))


def kept(store: Store) -> list[Json]:
    """The store's results, newest first, and then the one that ships with the product."""
    found = [_read(store, name) for name in store.list_files(FOLDER)]
    own = sorted(filter(None, found), key=lambda one: str(one["finished"]), reverse=True)
    return [*own, shipped()]


def find(store: Store, experiment_id: str) -> Json:
    if experiment_id == SHIPPED_ID:
        return shipped()
    found = _read(store, _name(experiment_id)) if _ID.fullmatch(experiment_id) else None
    if found is None:
        raise NotFound(
            "no-such-experiment",
            f'This store has no experiment "{experiment_id[:40]}" that this version can read. '
            "`tortuga experiment --list` and the page /experiments list them.",
        )
    return found


def gift_of(store: Store, sector: str, players: int | None = None, pack: str = "") -> Json | None:
    """The gift experiment for a sector's page: the newest, of those that best fit its filters."""

    def fit(one: Json) -> tuple[bool, bool]:
        return not pack or pack in one["packs"][0].values(), players in (None, one["players"])

    gifts = [one for one in kept(store) if one["kind"] == "gift" and one["sector"] == sector]
    return max(gifts, key=fit, default=None)


def shipped() -> Json:
    result: Json = json.loads(SHIPPED_FILE.read_bytes())
    return result | {"id": SHIPPED_ID, "by": "", "finished": None}


def _name(experiment_id: str) -> str:
    return f"{FOLDER}/{experiment_id}.json"


def _read(store: Store, name: str) -> Json | None:
    """None for a file that is gone, damaged or of a later format: it must not hide the others."""
    try:
        result = json.loads(store.read_file(name) or b"")
    except ValueError:
        return None
    readable = isinstance(result, dict) and result.get("format") in range(1, FORMAT + 1)
    return result if readable and result.keys() >= _NEEDED else None
