"""The store under the documented behaviour of Windows and macOS, imitated."""

import errno
import fcntl
import math
import os
from contextlib import contextmanager
from pathlib import Path

import pytest

from analyzer.limits import Limits
from analyzer.problems import Refusal
from analyzer.store.maintenance import purging
from analyzer.store.sandbox.running import run_query
from tests.store.samples import files_of, game, listed, put, segment_file


@pytest.fixture
def held_open(monkeypatch):
    """As on Windows, an open file cannot be replaced or deleted, nor its folder moved."""
    held = {}  # each open file, with how many more tries it outlasts

    def refusing(original):
        def call(*paths, **options):
            for path in map(Path, paths):
                for one in held:
                    if one.is_relative_to(path) and held[one]:
                        held[one] -= 1
                        raise PermissionError(errno.EACCES, "Access is denied", str(path))
            return original(*paths, **options)

        return call

    for name in ("replace", "rename", "unlink"):
        monkeypatch.setattr(os, name, refusing(getattr(os, name)))

    @contextmanager
    def hold(path, tries=math.inf):
        held[path] = tries
        yield
        assert held.pop(path) in (0, math.inf)

    return hold


def test_an_upload_waits_for_a_reader_of_the_manifest(store, held_open):
    first = put(store, game(1))
    with held_open(store.folder.manifest, tries=3):
        second = put(store, game(2))
    assert listed(store) == [second, first]


def test_a_side_file_is_replaced_and_deleted_once_its_reader_is_done(store, held_open):
    store.write_file("drafts/a.json", b"1")
    with held_open(store.folder.files / "drafts/a.json", tries=3):
        store.write_file("drafts/a.json", b"2")
    assert store.read_file("drafts/a.json") == b"2"
    with held_open(store.folder.files / "drafts/a.json", tries=3):
        store.delete_file("drafts/a.json")
    assert store.list_files() == []


def test_compaction_leaves_an_open_file_for_later(store, held_open):
    put(store, game(1)), put(store, game(2))
    with held_open(path := segment_file(store, "logs.parquet")):
        assert store.compact().segments == 1 and path.exists()
    assert store.compact().ok and not path.exists()


def test_a_purge_says_so_when_an_open_file_keeps_a_copy(store, held_open, monkeypatch):
    monkeypatch.setattr(purging, "PATIENCE_SECONDS", 0)
    one = put(store, game(1), game(2))
    path = segment_file(store, "logs.parquet")
    with held_open(path), pytest.raises(Refusal, match="Close it, and run `tortuga compact`"):
        store.purge(one)
    assert one not in listed(store)
    store.compact()
    assert [name for name in files_of(store.path) if path.parent.name in name] == []


@pytest.mark.parametrize("supported", [True, False])
def test_a_commit_ends_by_flushing_the_drive_on_macos(store, monkeypatch, supported):
    calls = []

    def flush(handle, command):
        calls.append((command, os.fstat(handle).st_ino))
        if not supported:
            raise OSError(errno.ENOTSUP, "Operation not supported")

    monkeypatch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr(fcntl, "fcntl", flush)
    monkeypatch.setattr(os, "fsync", lambda handle: calls.append((0, os.fstat(handle).st_ino)))
    put(store, game())
    assert (51, segment_file(store, "").stat().st_ino) in calls
    assert calls[-1] == (51 if supported else 0, store.path.stat().st_ino)


MACOS = """
import resource

def refuse(kind, limits, setting=resource.setrlimit):
    if kind == resource.RLIMIT_DATA:
        raise ValueError("not allowed to raise maximum limit")
    setting(kind, limits)

resource.setrlimit = refuse
"""


def test_sql_runs_and_keeps_to_its_memory_where_the_system_refuses_a_limit(
    store, child_starts_with
):
    child_starts_with(MACOS)
    limits = Limits(query_seconds=120, query_mb=300)
    assert run_query(store, "SELECT 1", limits).rows == [[1]]
    # DuckDB's own limit does not count this one's memory.
    with pytest.raises(Refusal, match="300 MB of memory"):
        run_query(store, "SELECT len(repeat('x', 600000000 + range)) FROM range(1)", limits)
