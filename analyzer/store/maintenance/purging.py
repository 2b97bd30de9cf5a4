"""Erases a game from every file of the store."""

import time
from typing import Final

from analyzer.problems import Refusal
from analyzer.store.catalog import Catalog
from analyzer.store.maintenance.rewriting import Rewrite
from analyzer.store.segments import disk
from analyzer.store.segments.folder import Folder
from analyzer.store.segments.layout import INDEX
from analyzer.words import say

# Longer than a query may take. A reader that outlasts it loses its files: erasing comes first.
PATIENCE_SECONDS: Final = 30.0


def purge(folder: Folder, wanted: str, by: str) -> list[str]:
    if not folder.current().segments:
        Catalog(folder, folder.current()).revisions(wanted)  # refuses, and creates nothing
    with folder.caring():
        folder.delete_retired()  # finishes a purge that was killed
        # The write lock is held throughout, or a new revision could arrive and outlive the purge.
        with folder.writing() as manifest:
            catalog = Catalog(folder, manifest)
            ids = lineage(catalog, wanted)
            _check_set_aside(folder, ids)
            holding = {place.segment.name for one in ids for place in catalog.places(one)}
            rewrite = Rewrite(
                folder, [one for one in manifest.segments if one.name in holding], ids
            )
            with rewrite.writer() as writer:
                segments = rewrite.swapped(manifest, rewrite.copy(writer))
                records = [manifest.record("purge", one, "", by, at) for at, one in enumerate(ids)]
                folder.commit(manifest, segments, writer.path, records)
        deadline = time.monotonic() + PATIENCE_SECONDS
        while folder.delete_retired() and time.monotonic() < deadline:
            time.sleep(0.1)
        if left := folder.delete_retired(regardless=True):
            message = say(
                "The game is out of the store, but its old files could not be deleted yet: a "
                "program has a file in {folder} open. Close it, and run `tortuga compact`.",
                folder=str(folder.segments / min(left)),
            )
            raise Refusal("store-in-use", message)
    return ids


def lineage(catalog: Catalog, wanted: str) -> list[str]:
    """A game, and every game whose link leads to it."""
    ids = [catalog.revisions(wanted)[-1].entry.id]
    for later in ids:
        for place in catalog.revisions(later):
            earlier = catalog.open(place).replaces
            last = catalog.latest(earlier) if earlier and earlier not in ids else None
            if last and catalog.open(last).replaced_by == later:
                ids.append(last.entry.id)
    return ids


def _check_set_aside(folder: Folder, ids: list[str]) -> None:
    """Damaged files cannot be rewritten, and may be all that is left of other games."""
    for path in (folder.damaged / name for name in disk.names_in(folder.damaged)):
        if not any(path.glob("*.parquet")):
            continue
        listed = (path / INDEX).read_bytes() if (path / INDEX).exists() else None
        if listed is None or any(bytes.fromhex(one) in listed for one in ids):
            message = say(
                "{path}, which `tortuga rebuild` set aside, may hold a copy of this game. "
                "Delete that folder once you need nothing from it, and purge again.",
                path=str(path),
            )
            raise Refusal("copy-set-aside", message)
