import errno
import shutil

import pytest

from analyzer.problems import Refusal
from analyzer.store import Store
from analyzer.store.segments import disk
from tests.store.samples import (
    as_the_release_left_it,
    corrected_pack,
    flip,
    game,
    listed,
    put,
    segment_file,
)
from tests.support import FRIDAY, add


def test_a_backup_made_during_use_restores_one_whole_moment(store, tmp_path):
    (friday,) = add(store, FRIDAY, corrected_pack())
    hidden = put(store, game(1), game(2))
    store.retract(hidden)
    store.add_alias("player", "Ola", "Aleksandra")
    store.write_file("tokens.json", b"{}")
    before, states = store.games(), list(store.game(friday).replay().states())

    def use_meanwhile(rows):
        put(store, game(f"late {store.version}"))
        store.compact()

    assert store.backup(tmp_path / "backup", use_meanwhile).ok
    shutil.rmtree(store.path)
    assert Store(tmp_path / "backup").backup(store.path).ok
    restored = Store(store.path)
    assert restored.games() == before
    assert list(restored.game(friday).replay().states()) == states
    assert restored.read_file("tokens.json") == b"{}"
    assert restored.restore(hidden) and restored.verify().ok


def test_a_backup_overwrites_nothing(store, tmp_path):
    with pytest.raises(Refusal, match="There is no store"):
        store.backup(tmp_path / "backup")
    put(store, game())
    with pytest.raises(Refusal, match="is not empty"):
        store.backup(tmp_path)
    with pytest.raises(Refusal, match="inside the store"):
        store.backup(store.path / "backup")


def test_a_backup_of_a_damaged_store_says_so_and_keeps_the_rest(store, tmp_path):
    put(store, game(1))
    other = put(store, game(2))
    as_the_release_left_it(store)
    flip(path := segment_file(store, "actions.parquet"))
    assert str(path) in store.backup(tmp_path / "backup").faults[0]
    assert Store(tmp_path / "backup").game(other).id == other


def test_a_backup_that_runs_out_of_room_leaves_no_half_store(store, tmp_path, monkeypatch):
    put(store, game())

    def full(source, target):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(disk, "copy_synced", full)
    with pytest.raises(Refusal, match=r"no room left for .*backup"):
        store.backup(tmp_path / "backup")
    assert list((tmp_path / "backup").iterdir()) == []
    assert len(listed(store)) == 1
