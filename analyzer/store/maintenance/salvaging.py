"""Saves what it can of a segment whose logs are damaged and have no spare."""

import errno
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from analyzer.game.identity import game_id
from analyzer.game.log import Log
from analyzer.store.appending import stamped
from analyzer.store.catalog import Catalog
from analyzer.store.maintenance.rewriting import Rewrite
from analyzer.store.segments import disk
from analyzer.store.segments.index import IndexEntry
from analyzer.store.segments.layout import LOGS_FILE
from analyzer.store.segments.manifest import Segment
from analyzer.store.segments.reading import Group, SegmentReader
from analyzer.store.segments.rows import RowBuilder, log_of
from analyzer.store.segments.schema import ACTIONS, GROUP_GAMES, widened

# The logs in a source text. The store knows no format, so its caller brings this.
ReadSource = Callable[[str], Iterable[Log]]


class Salvage:
    """Needs `Folder.caring`. After `run`, `aside` holds the files as they were."""

    def __init__(self, catalog: Catalog, segment: Segment, read: ReadSource | None) -> None:
        self.segment = segment
        self.aside = catalog.folder.damaged / segment.name
        self.lost: list[IndexEntry] = []  # revisions, as far as the index tells them
        self.lost_count = 0
        self._catalog = catalog
        self._read = read
        self._entries: list[IndexEntry] = []

    def run(self) -> None:
        folder = self._catalog.folder
        reader = folder.reader(self.segment)
        disk.make_folder(self.aside)
        for name in disk.names_in(reader.path):
            try:
                disk.copy_synced(reader.path / name, self.aside / name)
            except OSError as error:
                if error.errno != errno.EIO:
                    raise
        disk.sync(self.aside)
        with disk.unless_damaged():
            self._entries = list(reader.index)
        Rewrite(folder, [self.segment], rescue=self._rescue).run()

    def _rescue(self, reader: SegmentReader, number: int) -> Group | None:
        """A row of `logs` has all of a revision but its actions, and an id that vouches for any."""
        rows: list[dict[str, Any]] = []
        if reader.is_intact(LOGS_FILE):
            rows = widened(reader.read(LOGS_FILE, number)).to_pylist()
        builder, saved = RowBuilder(), []
        for row in rows:
            if log := self._with_actions(row):
                builder.add(row["game_id"], log, row["pack_hash"], row["source"])
                saved.append(row)
            elif row["source"]:
                path = self.aside / "sources" / f"{row['game_id']}.txt"
                disk.write_whole(path, row["source"].encode())
        kept = {(row["game_id"], row["revision"]) for row in saved}
        here = (one for one in self._entries if one.row // GROUP_GAMES == number)
        self.lost += [one for one in here if (one.id, one.revision) not in kept]
        self.lost_count += min(GROUP_GAMES, reader.rows - number * GROUP_GAMES) - len(saved)
        return Group(reader, number, stamped(*builder.tables(), saved)) if saved else None

    def _with_actions(self, row: dict[str, Any]) -> Log | None:
        log = log_of(row, ACTIONS.empty_table())
        for other in self._tellings(row):
            if len(other.turns) == len(log.turns):
                for turn, told in zip(log.turns, other.turns, strict=True):
                    turn.actions[:] = told.actions
                if game_id(log) == row["game_id"]:
                    return log
        return None

    def _tellings(self, row: dict[str, Any]) -> Iterator[Log]:
        """Logs that may have the same actions."""
        if not row["action_count"]:
            yield log_of(row, ACTIONS.empty_table())
        if self._read and row["source"]:
            yield from self._read(row["source"])
        for place in self._catalog.places(row["game_id"], []):
            with disk.unless_damaged():
                yield self._catalog.open(place).log
