"""Writes one segment, holding only a row group of each table in memory."""

import secrets
import shutil
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Final, Self

import pyarrow as pa
import pyarrow.parquet as pq

from analyzer.store.segments import disk, spares
from analyzer.store.segments.derived import facts_kind
from analyzer.store.segments.index import entries_of
from analyzer.store.segments.layout import INDEX
from analyzer.store.segments.manifest import Segment, write_description
from analyzer.store.segments.rows import values
from analyzer.store.segments.schema import ACTIONS, GROUP_GAMES, LOGS

_FACT_GROUP_ROWS: Final = 122_880  # the size that DuckDB scans best
_FACT_GROUP_BYTES: Final = 8 << 20  # unless the rows are wide, as all tables wait in memory
_COUNTING: Final = {"number": "DELTA_BINARY_PACKED", "turn": "DELTA_BINARY_PACKED"}


def segment_name(order: int, generation: int) -> str:
    return f"{order:010d}-{generation:04d}-{secrets.token_hex(4)}"


@dataclass
class _Waiting:
    """Rows of a fact table that do not yet fill a row group."""

    parts: list[pa.Table] = field(default_factory=list)
    rows: int = 0
    bytes: int = 0


class SegmentWriter:
    """On leaving the `with`, whatever is still in the staging folder is removed."""

    def __init__(self, staging: Path, name: str) -> None:
        self.path = staging / name
        self.path.mkdir(parents=True)
        self._writers: dict[str, pq.ParquetWriter] = {}
        self._logs, self._actions = LOGS.empty_table(), ACTIONS.empty_table()
        self._facts: dict[str, _Waiting] = {}
        self._entries: list[bytes] = []
        self._past = 0
        self._needs_copies = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for writer in self._writers.values():
            with suppress(OSError, pa.ArrowException):
                writer.close()
            writer.is_open = False  # or it would try again when collected
        for path in (self.path, spares.staged_beside(self.path)):
            shutil.rmtree(path, ignore_errors=True)

    def add_games(self, logs: pa.Table, actions: pa.Table) -> None:
        self._entries += entries_of(logs, len(self._entries))
        self._past += values(logs, "current").count(False)
        self._needs_copies |= spares.needs_copies(logs)
        self._logs = pa.concat_tables([self._logs, logs.cast(LOGS)])
        self._actions = pa.concat_tables([self._actions, actions.cast(ACTIONS)])
        while self._logs.num_rows >= GROUP_GAMES:
            self._write_group()

    def add_facts(self, tables: Mapping[str, pa.Table]) -> None:
        for name, table in tables.items():
            if table.num_rows:
                waiting = self._facts.setdefault(name, _Waiting())
                waiting.parts.append(table)
                waiting.rows += table.num_rows
                waiting.bytes += table.nbytes
                if waiting.rows >= _FACT_GROUP_ROWS or waiting.bytes >= _FACT_GROUP_BYTES:
                    self._write_facts(name)

    def finish(self, supersedes: tuple[str, ...] = ()) -> Segment:
        """Puts it and its spare on the disk. It is part of the store once it is committed."""
        if self._logs.num_rows:
            self._write_group()
        for name in list(self._facts):
            self._write_facts(name)
        for writer in self._writers.values():
            writer.close()
        (self.path / INDEX).write_bytes(b"".join(sorted(self._entries)))
        files = {name: disk.checksum(self.path / name) for name in disk.names_in(self.path)}
        rows = len(self._entries)
        segment = Segment(self.path.name, rows, self._past, facts_kind(), files, supersedes)
        write_description(self.path, segment)
        for name in files:
            disk.sync(self.path / name, last=False)
        disk.sync(self.path)
        spares.stage(self.path, segment, spares.staged_beside(self.path), copies=self._needs_copies)
        return segment

    def _write_facts(self, name: str) -> None:
        self._write(name, pa.concat_tables(self._facts.pop(name).parts))

    def _write_group(self) -> None:
        logs = self._logs.slice(0, GROUP_GAMES)
        count = sum(values(logs, "action_count"))
        self._write("logs", logs)
        self._write("actions", self._actions.slice(0, count))
        self._logs, self._actions = self._logs.slice(logs.num_rows), self._actions.slice(count)

    def _write(self, name: str, table: pa.Table) -> None:
        if name not in self._writers:
            self._writers[name] = pq.ParquetWriter(
                self.path / f"{name}.parquet",
                table.schema,
                compression="zstd",
                write_page_checksum=True,
                store_schema=False,
                **_options(name),
            )
        self._writers[name].write_table(table, row_group_size=max(1, table.num_rows))


def _options(table: str) -> dict[str, Any]:
    # These two have many row groups, and statistics would fill the footer that each fetch reads.
    if table == "logs":
        return {"write_statistics": False, "use_dictionary": False}
    if table == "actions":
        lists = [f"{name}.list.element" for name in ("sectors", "cards")]
        return {
            "write_statistics": False,
            "use_dictionary": [name for name in ACTIONS.names if name not in _COUNTING] + lists,
            "column_encoding": _COUNTING,
        }
    return {}
