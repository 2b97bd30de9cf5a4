"""No single damaged or missing file costs a game that a person entered."""

import errno
import shutil
from pathlib import Path

import pyarrow.parquet as pq
import pytest

from analyzer.store import Store
from analyzer.store.segments import disk
from tests.store.samples import (
    as_the_release_left_it,
    batch,
    corrected_pack,
    files_of,
    flip,
    game,
    listed,
    put,
    segment_file,
    truncate,
)
from tests.store.test_format_1 import FIXTURE
from tests.support import FRIDAY, add

DRAFT, TAPS = "drafts/00000000000000ab.json", b'{"format": 1, "taps": ["conquer T1"]}'


def fill(store):
    """Corrections, a retraction, an alias, a pack, owners and side files, in two segments."""
    store.add_pack(corrected_pack(), default=True, by="admin")
    add(store, FRIDAY, corrected_pack())
    first, hidden = put(store, game(1), by="Ola"), put(store, game(2), by="Marek")
    store.retract(hidden, by="Marek")
    store.compact()
    put(store, game(1, card="Tug"), replaces=first, by="admin")
    store.add_alias("player", "Ola", "Aleksandra", by="admin")
    store.write_file("tokens.json", b'{"format": 1, "tokens": []}')
    store.write_file(DRAFT, TAPS)


def contents(store):
    folder = store.folder
    ids = {one.id for at in folder.current().segments for one in folder.reader(at).index}
    return {
        "games": {
            one: [vars(step) | {"pack": step.pack.to_data()} for step in store.history(one)]
            for one in ids
        },
        "list": store.games(),
        "records": store.records(),
        "files": {name: store.read_file(name) for name in store.list_files()},
    }


@pytest.mark.parametrize("harm", [flip, Path.unlink])
def test_each_file_in_turn_is_named_by_verify_and_comes_back(store, tmp_path, harm):
    fill(store)
    before = contents(store)
    names = [name for name in files_of(store.path) if not name.startswith("locks")]
    assert len(names) > 35 and len(before["games"]) == 4
    for number, name in enumerate(names):
        hurt = Store(shutil.copytree(store.path, tmp_path / str(number)))
        harm(hurt.path / name)
        report = hurt.verify()
        said = report.warnings if name == "manifest.json" else report.faults
        assert any(str(hurt.path / name) in one for one in said), name
        assert hurt.rebuild().faults == [], name
        mended = Store(hurt.path)
        assert contents(mended) == before and mended.verify().ok, name


def test_a_segment_that_is_lost_with_the_manifest_is_missed_and_comes_back(store, tmp_path):
    fill(store)
    before, path = contents(store), segment_file(store, "", 1)
    shutil.rmtree(path)
    store.folder.manifest.unlink()
    store = Store(store.path)
    for report in (store.verify(), store.backup(tmp_path / "copy")):
        (fault,) = report.faults
        assert fault.startswith(f"{path} is damaged: it is missing")
    assert store.rebuild().ok
    assert contents(store) == contents(Store(tmp_path / "copy")) == before


def test_simulated_games_have_no_copy_but_are_missed(store):
    put(store, game(1, more="origin: simulated"))
    path = segment_file(store, "")
    assert [one.name for one in store.folder.spare(path).iterdir()] == ["segment.json"]
    played = put(store, game(2))
    shutil.rmtree(path)
    store.folder.manifest.unlink()
    assert str(path) in store.verify().faults[0]
    assert str(path) in store.rebuild().faults[0]
    assert listed(store) == [played] and store.verify().ok
    assert store.purge(played) == [played]


def test_a_purge_erases_the_spare_too(store):
    def holding():
        paths = store.path.rglob("*.parquet")
        return [path for path in paths if one in str(pq.read_table(path).to_pydict())]

    one = put(store, game(1), game(2))
    assert any("spares" in path.parts for path in holding())
    truncate(segment_file(store, "actions.parquet"))
    assert store.rebuild().ok
    store.purge(one)
    assert holding() == []


def test_a_truncated_draft_is_read_from_its_spare_and_backed_up_whole(store, tmp_path, caplog):
    store.write_file(DRAFT, TAPS)
    truncate(path := store.folder.files / DRAFT)
    assert store.read_file(DRAFT) == TAPS and DRAFT in caplog.text
    assert str(path) in store.backup(tmp_path / "copy").faults[0]
    assert (tmp_path / "copy" / "files" / DRAFT).read_bytes() == TAPS


def test_a_side_file_with_no_sound_copy_is_named_as_lost(store, tmp_path):
    fill(store)
    as_the_release_left_it(store)
    truncate(path := store.folder.files / "tokens.json")
    for report in (store.verify(), store.backup(tmp_path / "copy"), store.rebuild()):
        (fault,) = report.faults
        assert str(path) in fault
    assert "cannot come back" in fault and (store.folder.damaged / "tokens.json").exists()
    assert store.verify().ok and store.list_files() == [DRAFT]


def test_a_spare_that_finds_no_room_never_undoes_a_change(store, monkeypatch):
    store.write_file(DRAFT, b"1")
    write_whole = disk.write_whole

    def filling(path, *rest):
        if "spares" in path.parts:
            raise OSError(errno.ENOSPC, "No space left on device")
        write_whole(path, *rest)

    monkeypatch.setattr(disk, "write_whole", filling)
    store.write_file(DRAFT, b"2")
    assert store.read_file(DRAFT) == b"2"


def test_spares_that_an_older_version_left_behind_bring_no_game_back(store, tmp_path):
    one = put(store, game(1), game(2))
    spares = shutil.copytree(store.path / "spares", tmp_path / "spares")
    store.purge(one)
    as_the_release_left_it(store)
    shutil.copytree(spares, store.path / "spares")
    assert store.compact().games == 1 and store.verify().ok
    assert store.folder.spare_names() == store.folder.segment_names()


@pytest.mark.parametrize("use", [Store.games, lambda store: store.add(batch(game()))])
def test_a_store_of_the_release_gains_its_spares_when_it_is_first_used(store, use):
    shutil.copytree(FIXTURE, store.path)
    assert "no spare copies" in store.verify().warnings[0]
    use(store)
    before = contents(store)
    for path in (*store.folder.packs.iterdir(), store.folder.files / "note.txt"):
        path.unlink()
    truncate(segment_file(store, "logs.parquet"))
    assert Store(store.path).rebuild().ok and contents(Store(store.path)) == before


def test_with_no_spare_lost_actions_are_read_again_from_the_source_texts(store, tortuga):
    fill(store)
    before = contents(store)
    as_the_release_left_it(store)
    for path in store.folder.segments.glob("*/actions.parquet"):
        path.write_bytes(path.read_bytes()[:-1])
    done = tortuga("rebuild")
    assert done.exit_code == 0 and "no game is lost" in done.output
    assert contents(store) == before and store.verify().ok
