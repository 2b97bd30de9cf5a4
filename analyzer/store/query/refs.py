"""Finds games by their `ref`, which is how an app's play is known again."""

from collections.abc import Collection

import pyarrow as pa
import pyarrow.compute as pc

from analyzer.store.catalog import Catalog, StoredGame
from analyzer.store.segments.layout import LOGS_FILE


def records_with(catalog: Catalog, refs: Collection[str]) -> dict[str, list[StoredGame]]:
    """For each ref, every revision of every game that ever had it, the oldest first."""
    wanted = pa.array(refs, pa.string())
    ids: dict[str, str] = {}
    for segment in catalog.manifest.segments if refs else ():
        reader = catalog.folder.reader(segment)
        for group in reader.groups if LOGS_FILE in segment.files else ():
            logs = reader.read(LOGS_FILE, group, ["game_id", "ref"])
            for row in logs.filter(pc.is_in(logs["ref"], wanted)).to_pylist():
                ids[row["game_id"]] = row["ref"]
    found: dict[str, list[StoredGame]] = {}
    for game, ref in ids.items():
        found.setdefault(ref, []).extend(map(catalog.open, catalog.revisions(game)))
    return {
        ref: sorted(all, key=lambda one: one.changed or one.added) for ref, all in found.items()
    }
