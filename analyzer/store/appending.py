"""Adds games, and new revisions of games, as one segment in one commit."""

from collections.abc import Mapping, Sequence
from datetime import timedelta
from typing import Any

import pyarrow as pa
from msgspec.structs import replace

from analyzer.game.pack import Pack
from analyzer.store import facts, packs
from analyzer.store.batch import Batch
from analyzer.store.catalog import Catalog, StoredGame
from analyzer.store.segments.derived import with_arrival
from analyzer.store.segments.manifest import now
from analyzer.store.segments.rows import RowBuilder, owners, values, without_games
from analyzer.store.segments.schema import STAMP
from analyzer.store.segments.writing import SegmentWriter, segment_name
from analyzer.words import joined, say


def append_new(catalog: Catalog, batch: Batch, by: str) -> set[str]:
    """Stores the batch's games that the store has never had, and gives their ids."""
    ids = values(batch.logs, "game_id")
    known = {one for one in ids if catalog.latest(one)}
    if len(known) == len(ids):
        return set()
    logs = without_games(batch.logs, known)
    start = now()
    # A microsecond apart, so that sorting by arrival keeps the order of the file.
    times = [start + timedelta(microseconds=at) for at in range(logs.num_rows)]
    stamp = {"revision": 1, "current": True, "standing": "live", "change": "added"}
    stamp |= {"added_by": by, "changed_by": by}
    stamps = [stamp | {"added": time, "changed": time} for time in times]
    logs, actions = stamped(logs, without_games(batch.actions, known), stamps)
    derived = {name: without_games(table, known) for name, table in batch.facts.items()}
    needed = {one: batch.packs[one] for one in values(logs, "pack_hash")}
    _commit(catalog, logs, actions, with_arrival(derived, logs), needed, by, {})
    return set(ids) - known


def append_revisions(catalog: Catalog, games: Sequence[StoredGame], by: str) -> None:
    """Makes each of these its game's highest revision."""
    rows, stamps = RowBuilder(), []
    outdated: dict[str, list[str]] = {}
    for game in games:
        last = catalog.latest(game.id)
        if last and last.entry.current:
            outdated.setdefault(last.segment.name, []).append(game.id)
        rows.add(game.id, game.log, game.pack.hash, game.source)
        stamps.append(
            {name: getattr(game, name) for name in ("standing", "change", "added", "replaces")}
            | {"revision": last.entry.revision + 1 if last else 1, "replaced_by": game.replaced_by}
            | {"current": game.standing == "live", "added_by": game.by}
            | {"changed": now(), "changed_by": by}
        )
    logs, actions = stamped(*rows.tables(), stamps)
    derived = facts_of([game for game in games if game.standing == "live"])
    needed = {game.pack.hash: game.pack for game in games}
    _commit(catalog, logs, actions, derived, needed, by, outdated)


def facts_of(games: Sequence[StoredGame], warnings: list[str] | None = None) -> dict[str, pa.Table]:
    builder = facts.FactBuilder()
    arrivals = []
    for game in games:
        replayed = game.replay()
        notes = [one.message for one in replayed.problems if one.code == "no-longer-valid"]
        if replayed.result is None:
            notes.append(say("It has no result now, so lists and statistics leave it out."))
        else:
            builder.add(game.id, replayed)
            arrivals.append({"added": game.added, "added_by": game.by})
        if notes and warnings is not None:
            warnings.append(say("Game {id}: {notes}", id=game.id, notes=joined(notes)))
    return with_arrival(builder.tables(), pa.Table.from_pylist(arrivals, pa.schema(STAMP)))


def stamped(
    logs: pa.Table, actions: pa.Table, stamps: Sequence[Mapping[str, Any]]
) -> tuple[pa.Table, pa.Table]:
    """Adds what the store notes about each revision."""
    for name, kind in STAMP.items():
        logs = logs.append_column(name, pa.array([stamp.get(name) for stamp in stamps], kind))
    game = owners(values(logs, "action_count"))
    for name in ("revision", "current"):
        actions = actions.append_column(name, logs[name].take(game))
    return logs, actions


def _commit(
    catalog: Catalog,
    logs: pa.Table,
    actions: pa.Table,
    derived: Mapping[str, pa.Table],
    needed: Mapping[str, Pack],
    by: str,
    outdated: Mapping[str, list[str]],
) -> None:
    folder, manifest = catalog.folder, catalog.manifest
    earlier = [
        replace(one, hidden=(*one.hidden, *outdated.get(one.name, ()))) for one in manifest.segments
    ]
    with SegmentWriter(folder.write_staging, segment_name(manifest.commit + 1, 0)) as writer:
        writer.add_games(logs, actions)
        writer.add_facts(derived)
        segments = [*earlier, writer.finish()]
        records = packs.keep(folder, manifest, needed.values(), by)
        folder.commit(manifest, segments, writer.path, records)
