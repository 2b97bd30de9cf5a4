"""Runs a user's SQL over the store's views: read-only, and within the limits on a query.

DuckDB's own limits on time and memory are soft, so each query has a process that can be killed.
"""

import json
import pickle
import subprocess
import threading
import time
from dataclasses import dataclass
from typing import Any, Final

from analyzer.children import STOPPED_FROM_OUTSIDE, start_child
from analyzer.limits import Limits
from analyzer.problems import Refusal
from analyzer.store import Store
from analyzer.store.query.views import Description
from analyzer.words import say
from analyzer.words.message import from_wire

READY: Final = "ready"
_START_SECONDS: Final = 120


@dataclass(frozen=True)
class Task:
    sql: str
    limits: Limits
    store: Description


@dataclass(frozen=True)
class Answer:
    """The values suit JSON: a date is text, and a number that is not finite is None."""

    columns: list[str]
    types: list[str]
    rows: list[list[Any]]
    truncated: bool
    seconds: float

    def to_json(self) -> dict[str, object]:
        return dict(vars(self))

    def numeric_columns(self) -> list[bool]:
        """Which columns a table aligns to the right."""
        return [
            any(type(row[at]) in (int, float) for row in self.rows)
            for at in range(len(self.columns))
        ]


def run_query(store: Store, sql: str, limits: Limits) -> Answer:
    """One read-only query. Anything else, and a query past a limit, raises `Refusal`."""
    # DuckDB's parser would stop at a NUL, and judge less than was sent.
    if "\0" in sql or sql.encode(errors="replace").decode() != sql:
        message = say("The query holds bytes that are not text. Save it as UTF-8.")
        raise Refusal("bad-query", message)
    # The snapshot keeps a compaction from deleting the files while the child reads them.
    with store.snapshot() as snapshot:
        return _run(Task(sql.removeprefix("\ufeff"), limits, snapshot.describe(sql)))


def _run(task: Task) -> Answer:
    with start_child("analyzer.store.sandbox.child", stdin=subprocess.PIPE, threads=2) as child:
        assert child.stdin and child.stdout
        clock = threading.Timer(_START_SECONDS, child.kill)
        try:
            clock.start()
            pickle.dump(task, child.stdin)
            child.stdin.close()
            line = child.stdout.readline()
            # The query's time starts now: loading libraries on a busy machine is not its fault.
            started = time.monotonic()
            is_ready = line.strip() == READY.encode()
            if is_ready:
                clock.cancel()
                clock = threading.Timer(task.limits.query_seconds, child.kill)
                clock.start()
                line = child.stdout.readline()
            seconds = time.monotonic() - started
        finally:
            clock.cancel()
            child.kill()
    if not line.endswith(b"\n"):
        if not is_ready:
            raise Refusal("query-failed", say("The query's process could not start. Try again."))
        if seconds >= task.limits.query_seconds:
            raise too_slow(task.limits)
        if child.returncode in STOPPED_FROM_OUTSIDE:
            message = say("The system stopped the query, perhaps for lack of memory. Try again.")
            raise Refusal("query-failed", message)
        raise out_of_memory(task.limits)
    outcome = json.loads(line)
    if "refusal" in outcome:
        code, told = outcome["refusal"]
        raise Refusal(code, from_wire(told))
    return Answer(**outcome, seconds=round(seconds, 3))


def too_slow(limits: Limits) -> Refusal:
    message = say(
        "The query was stopped at the limit of {seconds} seconds. Narrow it with WHERE, check "
        "that each JOIN has its condition, or raise {setting}.",
        seconds=limits.query_seconds,
        setting=limits.setting("query_seconds"),
    )
    return Refusal("query-too-slow", message)


def out_of_memory(limits: Limits) -> Refusal:
    message = say(
        "The query was stopped at the limit of {megabytes} MB of memory. Narrow it with WHERE, "
        "or raise {setting}.",
        megabytes=limits.query_mb,
        setting=limits.setting("query_mb"),
    )
    return Refusal("query-too-large", message)


def answer_too_large(limits: Limits) -> Refusal:
    message = say(
        "The answer is over {megabytes:g} MB, its share of a query's memory. Ask for fewer rows "
        "or shorter values, or raise {setting}.",
        megabytes=limits.query_mb / 32,
        setting=limits.setting("query_mb"),
    )
    return Refusal("answer-too-large", message)


def cut_short(limits: Limits) -> str:
    """What to say beside a truncated answer."""
    return say(
        "Only the first {n:,} rows are shown. Page on with ORDER BY and OFFSET, or raise "
        "{setting}.",
        n=limits.query_rows,
        setting=limits.setting("query_rows"),
    )


def cell_text(value: object) -> str:
    """A value as a table shows it."""
    if isinstance(value, str):
        return value
    return "" if value is None else json.dumps(value, ensure_ascii=False)
