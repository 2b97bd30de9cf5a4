"""The process that runs one query for `sandbox`: a task on standard input, JSON on standard output.

DuckDB here can reach no file at all. Arrow reads the store's files and hands it the rows.
"""

import faulthandler
import json
import math
import os
import pickle
import sys
from collections.abc import Callable
from decimal import Decimal
from typing import Any, Final

import duckdb
import pyarrow.dataset as ds

from analyzer.game.problems import Refusal
from analyzer.limits import MB, Limits
from analyzer.store import sandbox_rules
from analyzer.store.sandbox import READY, Task, answer_too_large, out_of_memory
from analyzer.store.views import view_schemas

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
_NESTED: Final = frozenset({"list", "array", "struct", "map"})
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
    relation = connection.sql(task.sql)
    kinds = [kind.id for kind in relation.types]
    shown = [_projection(f"#{at}", kind) + f" AS c{at}" for at, kind in enumerate(kinds, 1)]
    readers = [_nested if kind in _NESTED else _plain for kind in kinds]
    most = task.limits.query_rows
    found = relation.project(", ".join(shown)).limit(most + 1).fetchall()
    rows = _rows(found, readers, task.limits)
    return {
        "columns": relation.columns,
        "types": [str(kind) for kind in relation.types],
        "rows": rows[:most],
        "truncated": len(rows) > most,
    }


def _parsed(connection: duckdb.DuckDBPyConnection, sql: str) -> list[Any]:
    ((text,),) = connection.execute("SELECT json_serialize_sql(?)", [sql]).fetchall()
    tree = json.loads(text)
    if not tree["error"]:
        return list(tree["statements"])
    # Raises a syntax error with its line and a marker, which the tree's message lacks.
    kinds = {statement.type.name for statement in connection.extract_statements(sql)}
    listed = " A PIVOT must list its values: ON x IN (1, 2)." if "MULTI" in kinds else ""
    raise Refusal("not-read-only", sandbox_rules.READ_ONLY + listed)


def _projection(column: str, kind: str) -> str:
    """DuckDB spells out dates and the like: Python's own types cannot hold all of their values."""
    if kind in _AS_THEY_ARE:
        return column
    return f"to_json({column})" if kind in _NESTED else f"CAST({column} AS VARCHAR)"


def _rows(
    found: list[tuple[Any, ...]], readers: list[Callable[[Any], object]], limits: Limits
) -> list[list[object]]:
    rows, room = [], limits.query_mb * MB // 32
    for row in found:
        room -= sum(len(value) if isinstance(value, str) else 8 for value in row)
        if room < 0:
            raise answer_too_large(limits)
        rows.append([read(value) for read, value in zip(readers, row, strict=True)])
    return rows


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
        refusal = Refusal("bad-query", "The query is nested too deeply. Flatten it with WITH.")
    except Exception as error:  # DuckDB's client reports a bad query in many types
        message = str(error).strip()[:_LONGEST_MESSAGE]
        starved = any(sign in message.lower() for sign in ("bad_alloc", "out of memory"))
        refusal = out_of_memory(task.limits) if starved else Refusal("bad-query", message)
    return {"refusal": [refusal.code, refusal.message]}


def _bound(limits: Limits) -> None:
    # The parent kills this process in time. Should the parent be gone, this does.
    faulthandler.dump_traceback_later(limits.query_seconds + 5, exit=True)
    if sys.platform != "win32":
        import resource

        # RLIMIT_AS would count address space that Arrow reserves and never uses.
        _, hard = resource.getrlimit(resource.RLIMIT_DATA)
        wanted = limits.query_mb * MB
        most = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        resource.setrlimit(resource.RLIMIT_DATA, (most, most))
        resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


if __name__ == "__main__":
    print(json.dumps(_outcome(pickle.load(sys.stdin.buffer))), flush=True)
    # Arrow's threads may still be scanning for a query that had its rows, and can hang an exit.
    os._exit(0)
