"""A writer that is stopped, or runs out of room, at each step."""

import errno
import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from itertools import count
from pathlib import Path

import pyarrow.parquet as pq
import pytest

from analyzer.problems import Refusal
from analyzer.store import Store, facts
from tests.store.samples import batch, column, corrected_pack, files_of, game, listed, put
from tests.support import ROOT

A, B, C, D = (batch(game(ref)).ids[0] for ref in "abcd")
CHANGES = {
    "add": (lambda store: store.add(batch(game("c"), game("d"))), {A, B, C, D}),
    "replace": (lambda store: store.add(batch(game("c")), replaces=A), {B, C}),
    "compact": (Store.compact, {A, B}),
    "purge": (lambda store: store.purge(A), {B}),
}


@contextmanager
def before_each(steps, hook):
    def hooked(original):
        def call(*arguments, **options):
            hook(*arguments)
            return original(*arguments, **options)

        return call

    with pytest.MonkeyPatch.context() as patch:
        for owner, name in steps:
            patch.setattr(owner, name, hooked(getattr(owner, name)))
        yield


@pytest.fixture
def filled(store):
    put(store, game("a")), put(store, game("b"))
    return store


def assert_sound(store, *allowed):
    """It reads as before or as after, and the next writer leaves nothing of the dead one."""
    assert set(listed(store)) in allowed
    store.add(batch(game("b")))
    ids = listed(store)
    assert set(ids) in allowed and len(ids) == len(set(ids))
    assert column(store, "SELECT count(*) FROM actions") == [5 * len(ids)]
    assert store.verify().faults == []
    store.wait()
    with store.folder.caring():
        store.folder.delete_retired()
    assert len(store.folder.segment_names()) == store.size().segments
    assert store.folder.spare_names() == store.folder.segment_names()
    assert [name for name in files_of(store.path) if "staging" in name or "partial" in name] == []


def stopped_at_each_step(store, change, scratch):
    """What a kill would leave: the folder as it stood before each call that changes it."""
    states = []

    def note(*_):
        files = files_of(store.path)
        # No step reads `staging`, so states that differ only in how full it is count as one.
        key = {
            name.split("/")[0] if "staging" in name else (name, data)
            for name, data in files.items()
        }
        if not states or states[-1][0] != key:
            states.append((key, files))

    names = ("fsync", "rename", "replace", "unlink", "mkdir")
    with before_each([(os, name) for name in names], note):
        change(store)
        store.wait()
    note()
    for number, (_, files) in enumerate(states):
        for name, data in files.items():
            path = scratch / str(number) / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)
        yield Store(scratch / str(number))


@pytest.mark.parametrize("name", CHANGES)
def test_a_stop_at_each_step_leaves_the_change_whole_or_absent(filled, tmp_path, name):
    change, after = CHANGES[name]
    stopped = list(stopped_at_each_step(filled, change, tmp_path))
    assert len(stopped) >= 5 and set(listed(stopped[-1])) == after
    for store in stopped:
        orphaned = Store(shutil.copytree(store.path, f"{store.path}-without-manifest"))
        orphaned.folder.manifest.unlink()
        assert sorted(listed(orphaned)) in (sorted({A, B}), sorted(after))
        assert_sound(store, {A, B}, after)


def test_a_stop_at_each_step_of_the_very_first_commit(store, tmp_path):
    for stopped in stopped_at_each_step(store, lambda one: put(one, game("a")), tmp_path):
        assert listed(stopped) in ([], [A])
        put(stopped, game("b"))
        assert_sound(stopped, {B}, {A, B})


@pytest.mark.parametrize(("before", "after"), [(None, b"1"), (b"1", b"2"), (b"1", None)])
def test_a_stop_at_each_step_of_changing_a_side_file(store, tmp_path, before, after):
    def change_to(data):
        name = "drafts/a.json"
        return lambda one: one.write_file(name, data) if data else one.delete_file(name)

    store.add_pack(corrected_pack())
    change_to(before)(store)
    found = []
    for stopped in stopped_at_each_step(store, change_to(after), tmp_path):
        assert stopped.verify().faults == []
        found.append(stopped.read_file("drafts/a.json"))
    assert list(dict.fromkeys(found)) == [before, after]


def test_renewing_the_facts_after_a_stopped_compaction_copies_no_game_twice(
    filled, tmp_path, monkeypatch
):
    stopped = list(stopped_at_each_step(filled, Store.compact, tmp_path))
    monkeypatch.setattr(facts, "VERSION", facts.VERSION + 1)
    assert [listed(store) for store in stopped] == [[B, A]] * len(stopped)


def test_all_is_on_the_disk_before_the_manifest_names_it(filled):
    synced, unsynced = set(), []

    def note(first, target=None):
        if target is None:
            synced.add(os.fstat(first).st_ino)
        elif Path(target) == filled.folder.manifest:
            new = max(filled.folder.segments.iterdir())
            needed = [Path(first), filled.folder.segments, new, *new.iterdir()]
            spare = filled.folder.spare(new)
            needed += [spare.parent, spare, *spare.iterdir()]
            unsynced.append([path for path in needed if path.stat().st_ino not in synced])
            synced.clear()

    with before_each([(os, "fsync"), (os, "replace")], note):
        put(filled, game("c"))
    assert unsynced == [[]]
    assert filled.path.stat().st_ino in synced


@pytest.mark.parametrize("name", CHANGES)
def test_a_disk_that_fills_at_any_step_loses_nothing(filled, tmp_path, name):
    change, after = CHANGES[name]
    steps = [(os, "fsync"), (pq.ParquetWriter, "write_table"), (Path, "write_bytes")]
    refusals = 0
    for room in count(0, 1 if name == "add" else 5):
        store, calls = Store(shutil.copytree(filled.path, tmp_path / str(room))), count()

        def fill(*_, room=room, calls=calls):
            if next(calls) >= room:
                raise OSError(errno.ENOSPC, "No space left on device")

        try:
            with before_each(steps, fill):
                change(store)
                store.wait()
            break
        except Refusal as refusal:
            assert refusal.code == "store-full" and "Free some space" in refusal.message
            refusals += 1
        assert set(listed(store)) in ({A, B}, after)
        if room % 4 == 0:
            assert_sound(store, {A, B}, after)
    assert refusals >= 3 and set(listed(store)) == after


OUT_OF_ROOM = """
import resource, sys
from analyzer.problems import Refusal
from analyzer.store import Store
from tests.store.samples import batch, game

prepared = batch(game("c"))
resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))
try:
    Store(sys.argv[1]).add(prepared)
except Refusal as refusal:
    print(refusal.code)
"""


def test_a_write_that_the_system_really_refuses(filled):
    command = [sys.executable, "-B", "-c", OUT_OF_ROOM, filled.path]
    done = subprocess.run(command, capture_output=True, text=True, cwd=ROOT, check=True)
    assert (done.stdout, done.stderr) == ("store-full\n", "")
    assert_sound(filled, {A, B})


def test_random_kills_among_racing_writers():
    command = [sys.executable, "-m", "benchmarks.store_kills", "--kills", "4"]
    done = subprocess.run(command, capture_output=True, text=True, cwd=ROOT)
    assert (done.returncode, done.stderr) == (0, ""), done.stdout
