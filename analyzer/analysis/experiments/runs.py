"""Runs experiments and keeps their results: beside a store's games, never among them."""

import hashlib
import json
import re
from contextlib import suppress
from datetime import UTC, datetime
from functools import cache, partial
from pathlib import Path
from typing import Final

import msgspec
import numpy as np

from analyzer.analysis.experiments.findings import findings, worded
from analyzer.analysis.experiments.result import FORMAT, Experiment
from analyzer.game.log import PackRef
from analyzer.game.pack import Pack
from analyzer.problems import NotFound, Refusal
from analyzer.sim.batches import Watcher, Workers, run_batches
from analyzer.sim.experiments.design import Design
from analyzer.sim.experiments.trials import Outcome, play_trials
from analyzer.sim.lineup import games_a_batch
from analyzer.store import Store
from analyzer.words import say
from analyzer.words.language import ENGLISH, Language

FOLDER: Final = "experiments"
SHIPPED_FILE: Final = Path(__file__).with_name("shipped-experiments.json")
_ID: Final = re.compile("[0-9a-f]{12}")


def run(design: Design, workers: Workers, watcher: Watcher, command: str = "") -> Experiment:
    """Takes a `checked` design. If it is stopped, the result is that of the finished trials."""
    arms = len(design.arms())
    most = max(1, games_a_batch(design.bots + design.rivals) // arms)
    parts, done = [np.empty((0, arms, len(Outcome._fields)))], 0
    for trials in run_batches(partial(play_trials, design), design.games, most, workers, watcher):
        if trials:
            parts.append(np.array(trials, np.float64))
            done += len(trials)
            watcher.progress(done * arms, design.games * arms)
    result = findings(design, np.concatenate(parts), command)
    content = msgspec.to_builtins(result, enc_hook=str)
    del content["id"], content["by"], content["finished"]
    digest = hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()
    return msgspec.structs.replace(result, id=digest[:12])


def keep(store: Store, result: Experiment, by: str = "") -> Experiment:
    """The same experiment run again has the same id, so it is kept once."""
    now = datetime.now(UTC).isoformat(timespec="seconds")
    kept = msgspec.structs.replace(result, by=by, finished=now)
    content = msgspec.json.encode(kept, enc_hook=str)
    store.write_file(_name(result.id), msgspec.json.format(content, indent=1))
    return kept


def forget(store: Store, experiment_id: str) -> None:
    store.delete_file(_name(experiment_id))


def kept(store: Store) -> list[Experiment]:
    """The store's results, newest first, and then those that ship with the product."""
    found = [_read(store, name) for name in store.list_files(FOLDER)]
    own = sorted(filter(None, found), key=lambda one: one.finished or "", reverse=True)
    return [*own, *shipped().values()]


def find(store: Store, experiment_id: str) -> Experiment:
    if experiment_id in shipped():
        return shipped()[experiment_id]
    found = _read(store, _name(experiment_id)) if _ID.fullmatch(experiment_id) else None
    if found is None:
        raise NotFound(
            "no-such-experiment",
            say(
                'This store has no experiment "{id}" that this version can read. The list of '
                "experiments shows those that it has.",
                id=experiment_id[:40],
            ),
        )
    return found


@cache
def shipped() -> dict[str, Experiment]:
    """By their ids, which stay the same when they are made again."""
    results = msgspec.json.decode(SHIPPED_FILE.read_bytes(), type=list[Experiment])
    return {result.id: result for result in results}


def packs_of(store: Store, result: Experiment) -> list[Pack]:
    """Those of its packs that the store has."""
    found = []
    for pack in result.packs:
        with suppress(Refusal):
            found.append(store.pack(PackRef(pack.name, pack.hash)))
    return found


def in_language(store: Store, result: Experiment, language: Language) -> Experiment:
    """For JSON. English gets the words that it was kept with."""
    return result if language is ENGLISH else worded(result, packs_of(store, result))


def _name(experiment_id: str) -> str:
    return f"{FOLDER}/{experiment_id}.json"


def _read(store: Store, name: str) -> Experiment | None:
    """None for a file that is gone, damaged or of a later format: it must not hide the others."""
    try:
        result = msgspec.json.decode(store.read_file(name) or b"", type=Experiment)
    except (msgspec.DecodeError, UnicodeError):
        return None
    return result if 1 <= result.format <= FORMAT else None
