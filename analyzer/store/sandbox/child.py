"""The process that runs one query for `sandbox`: a task on standard input, JSON on standard output.

DuckDB here can reach no file at all. Arrow reads the store's files and hands it the rows.
"""

import faulthandler
import json
import math
import os
import pickle
import sys
from decimal import Decimal
from typing import Any, Final

import duckdb
import pyarrow as pa
import pyarrow.dataset as ds

from analyzer.children import confine
from analyzer.limits import MB, Limits
from analyzer.problems import Refusal
from analyzer.store.query.views import view_schemas
from analyzer.store.sandbox import rules as sandbox_rules
from analyzer.store.sandbox.running import READY, Task, answer_too_large, out_of_memory
from analyzer.words import joined, say
from analyzer.words.message import to_wire

_SETTINGS: Final = {
    "threads": "2",
    "temp_directory": "",
    "autoinstall_known_extensions": "false",
    "autoload_known_extensions": "false",
    "allow_community_extensions": "false",
    "allow_persistent_secrets": "false",
    "python_enable_replacements": "false",
    "enable_external_access": "false",
}
_AS_THEY_ARE: Final = frozenset({
    "boolean", "varchar", "tinyint", "smallint", "integer", "bigint", "hugeint", "utinyint",
    "usmallint", "uinteger", "ubigint", "uhugeint", "float", "double", "decimal",
})  # fmt: skip
_NESTED: Final = frozenset({"list", "array", "struct", "tuple", "map"})
_LONGEST_MESSAGE: Final = 1500


def connect(task: Task) -> duckdb.DuckDBPyConnection:
    """The views, on a connection that would harm nothing even if `sandbox_rules` let a query by."""
    connection = duckdb.connect(config={"memory_limit": f"{task.limits.query_mb}MiB"})
    for name, value in _SETTINGS.items():
        connection.execute(f"SET {name} = '{value}'")
    for name, source in task.store.sources.items():
        connection.register(name, ds.dataset(list(source.files), source.schema, "parquet"))
    for name, select in task.store.views.items():
        connection.execute(f'CREATE TEMP VIEW "{name}" AS {select}')
    connection.execute("SET lock_configuration = true")
    return connection


def answer(connection: duckdb.DuckDBPyConnection, task: Task) -> dict[str, Any]:
    sandbox_rules.check(_parsed(connection, task.sql), view_schemas(), task.store.sources)
    most = task.limits.query_rows
    # Run exactly as it was checked: wrapped in a LIMIT, it would be other text.
    result = connection.sql(task.sql)
    columns, types = result.columns, result.types
    try:
        table = _first_rows(result, most + 1, task.limits)
    except OSError:
        # Arrow's stream gives every late failure this one type. Fetched, it has its own.
        connection.execute(task.sql).fetchmany(most + 1)
        raise
    return {
        "columns": columns,
        "types": [str(kind) for kind in types],
        "rows": _values(connection, table.slice(0, most), [kind.id for kind in types]),
        "truncated": table.num_rows > most,
    }


def _parsed(connection: duckdb.DuckDBPyConnection, sql: str) -> list[Any]:
    ((text,),) = connection.execute("SELECT json_serialize_sql(?)", [sql]).fetchall()
    tree = json.loads(text)
    if not tree["error"]:
        return list(tree["statements"])
    # Raises a syntax error with its line and a marker, which the tree's message lacks.
    kinds = {statement.type.name for statement in connection.extract_statements(sql)}
    pivot = say("A PIVOT must list its values: `ON x IN (1, 2)`.") if "MULTI" in kinds else ""
    raise Refusal("not-read-only", joined([sandbox_rules.READ_ONLY, pivot]))


def _projection(column: str, kind: str) -> str:
    """DuckDB spells out dates and the like: Python's own types cannot hold all of their values."""
    if kind in _AS_THEY_ARE:
        return column
    return f"to_json({column})" if kind in _NESTED else f"CAST({column} AS VARCHAR)"


def _first_rows(result: duckdb.DuckDBPyRelation, count: int, limits: Limits) -> pa.Table:
    batches: list[pa.RecordBatch] = []
    room = limits.query_mb * MB // 32
    with result.to_arrow_reader(2048) as reader:
        for batch in reader:
            batches.append(batch.slice(0, count))
            count -= batches[-1].num_rows
            room -= batches[-1].nbytes
            if room < 0:
                raise answer_too_large(limits)
            if not count:
                break
        return pa.Table.from_batches(batches, reader.schema)


def _values(
    connection: duckdb.DuckDBPyConnection, table: pa.Table, kinds: list[str]
) -> list[list[object]]:
    names = [f"c{at}" for at in range(len(kinds))]
    connection.register("_answer", table.rename_columns(names))
    shown = ", ".join(map(_projection, names, kinds))
    readers = [_nested if kind in _NESTED else _plain for kind in kinds]
    return [
        [read(value) for read, value in zip(readers, row, strict=True)]
        for row in connection.execute(f"SELECT {shown} FROM _answer").fetchall()
    ]


def _plain(value: object) -> object:
    if isinstance(value, Decimal):
        return int(value) if value.as_tuple().exponent == 0 else float(value)
    return None if isinstance(value, float) and not math.isfinite(value) else value


def _nested(text: str | None) -> object:
    return None if text is None else json.loads(text, parse_constant=lambda _: None)


def _outcome(task: Task) -> dict[str, Any]:
    try:
        connection = connect(task)
        _bound(task.limits)
        print(READY, flush=True)
        return answer(connection, task)
    except Refusal as error:
        refusal = error
    except (MemoryError, duckdb.OutOfMemoryException):
        refusal = out_of_memory(task.limits)
    except RecursionError:
        refusal = Refusal("bad-query", say("The query is nested too deeply. Flatten it with WITH."))
    except Exception as error:  # DuckDB's client reports a bad query in many types
        refusal = Refusal("bad-query", str(error).strip()[:_LONGEST_MESSAGE])
    return {"refusal": [refusal.code, to_wire(refusal.message)]}


def _bound(limits: Limits) -> None:
    # The parent kills this process in time. Should the parent be gone, this does.
    faulthandler.dump_traceback_later(limits.query_seconds + 5, exit=True)
    confine(limits.query_mb * MB, writes_files=False)


if __name__ == "__main__":
    print(json.dumps(_outcome(pickle.load(sys.stdin.buffer))), flush=True)
    # Arrow's threads may still be scanning for a query that had its rows, and can hang an exit.
    os._exit(0)
