"""One consistent state of the store, and the one path to DuckDB."""

import glob
import re
import secrets
import tempfile
import threading
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import pyarrow as pa
from msgspec import structs

from analyzer.problems import Refusal
from analyzer.store.aliases import aliases_of
from analyzer.store.catalog import Catalog
from analyzer.store.maintenance.compaction import refresh_facts
from analyzer.store.query.views import (
    Description,
    Source,
    file_schemas,
    literal,
    view_schemas,
    view_sql,
)
from analyzer.store.segments.derived import facts_kind
from analyzer.store.segments.folder import Folder
from analyzer.store.segments.layout import ACTIONS_FILE
from analyzer.store.segments.manifest import Manifest, Segment
from analyzer.words import say

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection, DuckDBPyRelation

Params = Sequence[Any] | Mapping[str, Any]


class Database:
    """DuckDB is slow to start, so snapshots share one, and each has a cursor with its own views."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._epoch = -1
        self._connection: DuckDBPyConnection | None = None

    def connection(self, epoch: int) -> "DuckDBPyConnection":
        with self._lock:
            # A new one after each compaction lets go of the footers of files that are gone.
            if self._connection is None or epoch > self._epoch:
                self._connection, self._epoch = _connect(), epoch
            return self._connection


def _connect() -> "DuckDBPyConnection":
    import duckdb

    spill = Path(tempfile.gettempdir()) / f"tortuga-{secrets.token_hex(8)}"
    connection = duckdb.connect(
        config={
            "autoinstall_known_extensions": False,
            "enable_external_file_cache": False,
            "temp_directory": str(spill),
        }
    )
    connection.execute("SET GLOBAL parquet_metadata_cache = true")
    return connection


class Snapshot:
    """Use it in a `with`, from one thread. Its files stay until the block ends."""

    def __init__(self, folder: Folder, database: Database) -> None:
        self._folder = folder
        self._database = database
        self._held = ExitStack()
        self._cursor: DuckDBPyConnection | None = None
        self._views: set[str] = set()
        self.manifest = Manifest()

    def __enter__(self) -> Self:
        self.manifest = self._held.enter_context(self._folder.reading())
        return self

    def __exit__(self, *_: object) -> None:
        self._held.close()

    @property
    def version(self) -> str:
        return self.manifest.version

    def catalog(self) -> Catalog:
        return Catalog(self._folder, self.manifest)

    def query(self, sql: str, params: Params = ()) -> pa.Table:
        """Runs our own SQL. Users' SQL belongs in the sandbox."""
        table: pa.Table = self._execute(sql, params).to_arrow_table()
        return table

    def rows(self, sql: str, params: Params = ()) -> list[Any]:
        """The same as tuples."""
        return self._execute(sql, params).fetchall()

    def keep_to(self, origin: str) -> None:
        """Before any query: leaves out the segments with no game of this origin, to save time."""
        self._make_usable(["games"])
        segments = [one for one in self.manifest.segments if "games.parquet" in one.files]
        files = [glob.escape(file) for file in self._files("games", segments)]
        sql = """SELECT DISTINCT file_index FROM read_parquet(?, hive_partitioning = false)
            WHERE origin = ? ORDER BY 1"""
        kept = [segments[at] for (at,) in self.rows(sql, [files, origin])] if files else []
        self.manifest = structs.replace(self.manifest, segments=tuple(kept))

    def describe(self, sql: str | None = None) -> Description:
        """Every view, or those that some SQL may name. Good for as long as the snapshot is open."""
        names = list(view_schemas()) if sql is None else _named_in(sql)
        self._make_usable(names)
        sources: dict[str, Source] = {}

        def scan(table: str, segments: Sequence[Segment]) -> str:
            name = f"_{table}_{len(sources)}"
            sources[name] = Source(file_schemas()[table], self._files(table, segments))
            return name

        aliases, segments = aliases_of(self.manifest), self.manifest.segments
        return Description(
            sources, {name: view_sql(name, segments, aliases, scan) for name in names}
        )

    def _execute(self, sql: str, params: Params) -> "DuckDBPyRelation":
        names = [name for name in _named_in(sql) if name not in self._views]
        self._make_usable(names)
        if self._cursor is None:
            connection = self._database.connection(self.manifest.epoch)
            self._cursor = connection.cursor()
            self._held.callback(lambda: connection)  # closing it would close the cursor
            self._held.callback(self._cursor.close)
        for name in names:
            select = view_sql(name, self.manifest.segments, aliases_of(self.manifest), self._scan)
            self._cursor.execute(f'CREATE TEMP VIEW "{name}" AS {select}')
            self._views.add(name)
        return self._cursor.sql(sql, params=params or None)

    def _scan(self, table: str, segments: Sequence[Segment]) -> str:
        if not segments and self._cursor:
            self._cursor.register(f"_no_{table}", file_schemas()[table].empty_table())
            return f"_no_{table}"
        files = ", ".join(literal(glob.escape(file)) for file in self._files(table, segments))
        return f"read_parquet([{files}], hive_partitioning = false)"

    def _files(self, table: str, segments: Sequence[Segment]) -> tuple[str, ...]:
        return tuple(f"{self._folder.segments}/{one.name}/{table}.parquet" for one in segments)

    def _make_usable(self, tables: Sequence[str]) -> None:
        """DuckDB checks no checksum, so each file is checked here before its first use."""
        for table in tables:
            if table == "actions":
                for segment in self.manifest.segments:
                    if ACTIONS_FILE in segment.files:
                        self._folder.reader(segment).check(ACTIONS_FILE)
            elif table != "aliases" and not self._has_good_facts(table):
                refresh_facts(self._folder, table)
                version = self.version
                self.__enter__()
                if self._views and self.version != version:
                    message = say(
                        "The store changed while a damaged file was put right. Try again."
                    )
                    raise Refusal("store-changed", message)

    def _has_good_facts(self, table: str) -> bool:
        file, kind = f"{table}.parquet", facts_kind()
        return all(
            one.facts == kind
            and (file not in one.files or self._folder.reader(one).is_intact(file))
            for one in self.manifest.segments
        )


def _named_in(sql: str) -> list[str]:
    words = set(re.findall(r"\w+", sql.lower()))
    return [name for name in view_schemas() if name in words]
