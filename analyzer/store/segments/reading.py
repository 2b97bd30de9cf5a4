"""Reads a segment's files, and never hands out what a damaged one holds."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from itertools import accumulate
from pathlib import Path
from typing import Any, Final

import pyarrow as pa
import pyarrow.parquet as pq

from analyzer.game.identity import game_id
from analyzer.game.log import Log
from analyzer.store.segments import disk
from analyzer.store.segments.index import COLUMNS, Index, entries_of
from analyzer.store.segments.layout import ACTIONS_FILE, INDEX, LOGS_FILE
from analyzer.store.segments.manifest import Segment
from analyzer.store.segments.rows import log_of, values
from analyzer.store.segments.schema import ACTIONS, GROUP_GAMES, LOGS, widened
from analyzer.words import say

# Broken bytes can go wrong in any of these ways, in Arrow or in what is built from its answer.
_BROKEN: Final = (OSError, pa.ArrowException, ValueError, LookupError, TypeError, OverflowError)


class SegmentReader:
    """Shared by all threads for as long as the segment is in the store."""

    def __init__(self, path: Path, segment: Segment) -> None:
        self.path = path
        self.files = segment.files
        self.rows = segment.rows
        self.groups = range(-(-segment.rows // GROUP_GAMES))
        self._index: Index | None = None
        self._checked: dict[str, tuple[int, int]] = {}

    def check(self, file: str, *, afresh: bool = False) -> Path:
        """A file's path, once it is known to match its checksum."""
        path = self.path / file
        try:
            state = _state(path)
            if afresh or self._checked.get(file) != state:
                self._checked.pop(file, None)
                size, crc = self.files[file]
                if state[0] != size:
                    why = say(
                        "its size is {found:,} and should be {size:,}", found=state[0], size=size
                    )
                    raise disk.damaged(path, why)
                if disk.checksum(path) != (size, crc):
                    raise disk.damaged(path)
                self._checked[file] = state
        except FileNotFoundError:
            raise disk.missing(path if self.path.exists() else self.path) from None
        except OSError as error:
            raise disk.damaged(path, error.strerror or say("it cannot be read")) from error
        return path

    def is_intact(self, file: str) -> bool:
        with disk.unless_damaged():
            self.check(file)
            return True
        return False

    def check_logs(self) -> None:
        """The files that cannot be derived from others."""
        for file in (LOGS_FILE, ACTIONS_FILE):
            if file in self.files:
                self.check(file)

    def logs_intact(self, damage: list[str] | None = None) -> bool:
        with disk.unless_damaged(damage):
            self.check_logs()
            return True
        return False

    def check_all(self, damage: list[str] | None = None) -> bool:
        """Reads every file afresh, and says whether all are whole."""
        found: list[str] = []
        for file in self.files:
            with disk.unless_damaged(found):
                self.check(file, afresh=True)
        if damage is not None:
            damage += found
        return not found

    @property
    def index(self) -> Index:
        if self._index is None:
            if INDEX in self.files and self.is_intact(INDEX):
                self._index = Index((self.path / INDEX).read_bytes())
            else:
                logs = (self.read(LOGS_FILE, group, COLUMNS) for group in self.groups)
                entries = [entries_of(one, at * GROUP_GAMES) for at, one in enumerate(logs)]
                self._index = Index(b"".join(sorted(one for part in entries for one in part)))
        return self._index

    def read(self, file: str, group: int, columns: list[str] | None = None) -> pa.Table:
        """One row group. Its pages have checksums of their own, so damage elsewhere spares it."""
        path = self.path / file
        with self.blaming(file):
            footer = _footer(path, _state(path))
            with pq.ParquetFile(path, metadata=footer, page_checksum_verification=True) as parquet:
                return parquet.read_row_group(group, columns, use_threads=False)

    def facts(self, table: str) -> Iterator[pa.Table]:
        file = f"{table}.parquet"
        if file in self.files:
            with pq.ParquetFile(self.check(file)) as parquet:
                for group in range(parquet.num_row_groups):
                    yield parquet.read_row_group(group, use_threads=False)

    @contextmanager
    def blaming(self, *files: str) -> Iterator[None]:
        """Names the damaged file behind an error. With no damage, the error is ours."""
        try:
            yield
        except _BROKEN:
            for file in files:
                self.check(file, afresh=True)
            raise


class Group:
    """The games of one row group."""

    def __init__(
        self, reader: SegmentReader, number: int, rescued: tuple[pa.Table, pa.Table] | None = None
    ) -> None:
        self._reader = reader
        # In a damaged file, footers and page headers have no checksum to vouch for them, so the
        # schema and each game's id must.
        self._doubtful = not (rescued or reader.logs_intact())
        self.logs, self.actions = rescued or (
            widened(reader.read(LOGS_FILE, number)),
            reader.read(ACTIONS_FILE, number),
        )
        with reader.blaming(LOGS_FILE, ACTIONS_FILE):
            self._starts = [0, *accumulate(values(self.logs, "action_count"))]
            if self._doubtful and (self.logs.schema, self.actions.schema) != (LOGS, ACTIONS):
                reader.check_logs()

    def game(self, at: int) -> tuple[dict[str, Any], Log]:
        """A row of `logs`, and its log."""
        with self._reader.blaming(LOGS_FILE, ACTIONS_FILE):
            (row,) = self.logs.slice(at, 1).to_pylist()
            log = log_of(row, self.actions.slice(self._starts[at], row["action_count"]))
            if self._doubtful and game_id(log) != row["game_id"]:
                self._reader.check_logs()
        return row, log


def _state(path: Path) -> tuple[int, int]:
    status = path.stat()
    return status.st_size, status.st_mtime_ns


@lru_cache(maxsize=24)
def _footer(path: Path, state: tuple[int, int]) -> pq.FileMetaData:
    return pq.read_metadata(path)
