import json
import shutil

import pytest

from analyzer.problems import Refusal
from analyzer.store import Store
from tests.store.samples import (
    as_the_release_left_it,
    batch,
    column,
    corrected_pack,
    files_of,
    flip,
    game,
    listed,
    put,
    segment_file,
    truncate,
)
from tests.support import FRIDAY, add, read


def flip_in_a_page(path):
    flip(path, 40)


HARMS = [truncate, flip_in_a_page, lambda path: path.unlink()]


@pytest.mark.parametrize("harm", HARMS)
@pytest.mark.parametrize("file", ["logs.parquet", "actions.parquet"])
def test_with_no_spare_a_damaged_log_is_named_and_the_other_games_still_open(store, file, harm):
    hurt, other = put(store, FRIDAY), put(store, game())
    as_the_release_left_it(store)
    path = segment_file(store, file)
    harm(path)
    with pytest.raises(Refusal) as refused:
        store.game(hurt)
    assert f"{path} is damaged" in refused.value.message
    assert store.game(other).log == read(game())
    assert len(listed(store)) == 2
    (fault,) = store.rebuild().faults  # which is given nothing to read the source texts with
    aside = store.folder.damaged / path.parent.name
    assert str(aside) in fault and (aside / "lost-ids.txt").read_text() == f"{hurt}\n"
    if file == "actions.parquet":
        assert (aside / "sources" / f"{hurt}.txt").read_text(encoding="utf-8") == FRIDAY
    assert listed(store) == [other] and store.verify().ok
    assert store.add(batch(FRIDAY)) == ["stored"]


def test_losses_are_counted_in_games_and_not_in_revisions(store):
    gone = put(store, game(1))
    store.retract(gone), store.restore(gone)
    partly = put(store, game(2))
    store.compact()
    store.retract(partly)
    as_the_release_left_it(store)
    truncate(segment_file(store, "logs.parquet"))
    (fault,) = store.rebuild().faults
    assert fault.startswith("1 game in") and f"is out of the store: {gone}." in fault
    assert f"1 game has lost a part of its history: {partly}." in fault


def test_lost_actions_are_taken_from_another_revision(store):
    one = put(store, game(1))
    store.retract(one)
    before = store.history(one)
    as_the_release_left_it(store)
    segment_file(store, "actions.parquet", 1).unlink()
    assert store.rebuild().ok and store.history(one) == before


@pytest.mark.parametrize("file", ["logs.parquet", "actions.parquet"])
def test_no_flipped_byte_gives_a_wrong_game(store, file):
    one = put(store, game(more="game: A title\nnote: A note"), by="Ola")
    path, whole, refused = segment_file(store, file), store.game(one), 0
    data = path.read_bytes()
    for at in range(0, len(data), 11):
        flip(path, at, 1 << at % 8)
        try:
            assert Store(store.path).game(one) == whole, at
        except Refusal as refusal:
            assert str(path) in refusal.message
            refused += 1
        path.write_bytes(data)
    assert refused > 50


def test_damage_to_one_row_group_spares_the_others_in_its_file(store):
    prepared = batch(*map(game, range(103)))
    store.add(prepared)
    as_the_release_left_it(store)
    flip_in_a_page(segment_file(store, "actions.parquet"))
    assert store.game(prepared.ids[100]).log == read(game(100))
    with pytest.raises(Refusal, match=r"actions\.parquet is damaged"):
        store.query("SELECT count(*) FROM actions")
    assert store.rebuild().faults[0].startswith("100 games in")
    assert [one.id for one in store.stored_games()] == prepared.ids[100:]


def test_where_the_last_revision_is_lost_the_one_before_stands(store):
    one = put(store, game(more="game: First"))
    put(store, game(more="game: Second"), replaces=one)
    as_the_release_left_it(store)
    shutil.rmtree(segment_file(store, "", 1))
    store.rebuild()
    assert column(store, "SELECT title FROM games") == ["First"]
    assert store.verify().ok


@pytest.mark.parametrize("harm", HARMS)
def test_damaged_facts_are_derived_afresh_and_never_counted(store, harm, caplog):
    put(store, FRIDAY)
    before = store.query("SELECT * FROM seats")
    path = segment_file(store, "seats.parquet")
    harm(path)
    assert store.query("SELECT * FROM seats").equals(before)
    assert str(path) in caplog.text
    assert store.verify().ok


def test_a_damaged_index_loses_no_game(store):
    one = put(store, FRIDAY)
    flip(segment_file(store, "index.bin"), 3)
    store = Store(store.path)
    assert store.game(one).id == one
    assert store.add(batch(FRIDAY)) == ["duplicate"]
    assert store.rebuild().ok and store.verify().ok


def test_a_damaged_pack_is_put_right_by_installing_it_again(store):
    (one,) = add(store, game(), corrected_pack())
    as_the_release_left_it(store)
    flip(store.folder.pack(corrected_pack().hash))
    with pytest.raises(Refusal, match="install the same pack again"):
        store.game(one)
    assert not store.rebuild().ok
    store.add_pack(corrected_pack())
    assert store.game(one).id == one and store.verify().ok


def digit_of_the_format(path):
    flip(path, len('{"format":'), 2)


@pytest.mark.parametrize("harm", [*HARMS, digit_of_the_format])
def test_a_lost_manifest_is_rebuilt_from_the_files(store, harm, caplog):
    first = put(store, game(1), game(2))
    store.retract(first)
    store.add_pack(corrected_pack(), default=True)
    store.add_alias("player", "Ola", "Aleksandra")
    before = store.games(), store.records()
    harm(store.folder.manifest)
    store = Store(store.path)
    assert (store.games(), store.records()) == before
    assert "manifest.json was lost or damaged" in caplog.text
    assert store.default_pack().name == "box" and store.verify().ok


def test_another_programs_manifest_is_never_overwritten(tmp_path):
    (tmp_path / "manifest.json").write_text('{"name": "My web app"}')
    store, before = Store(tmp_path), files_of(tmp_path)
    for use in (store.games, store.rebuild, lambda: put(store, game())):
        with pytest.raises(Refusal, match="is not a store"):
            use()
    assert files_of(tmp_path) == before


def test_the_parquet_logs_alone_are_enough(store):
    put(store, game(1), game(2))
    store.retract(put(store, game(3)))
    before = store.games()
    for name in files_of(store.path):
        if name.startswith("spares") or not name.endswith(("logs.parquet", "actions.parquet")):
            (store.path / name).unlink()
    assert Store(store.path).games() == before


def test_an_old_manifest_put_back_costs_no_game(store):
    first = put(store, game(1))
    old = store.folder.manifest.read_bytes()
    second = put(store, game(2))
    store.compact()
    store.folder.manifest.write_bytes(old)
    third = put(store, game(3))
    assert listed(store) == [third, second, first]


@pytest.mark.parametrize("with_manifest", [True, False])
def test_a_store_of_a_newer_format_is_refused_untouched(store, tmp_path, with_manifest):
    one = put(store, game())
    for path in (store.folder.manifest, segment_file(store, "segment.json")):
        path.write_text(json.dumps({"format": 2, "crc32": "laid out", "content": "in a new way"}))
    shutil.rmtree(store.folder.locks)
    if not with_manifest:
        store.folder.manifest.unlink()
    before = files_of(store.path)
    for use in (
        store.games,
        store.verify,
        store.compact,
        store.rebuild,
        lambda: store.game(one),
        lambda: store.purge(one),
        lambda: put(store, game(2)),
        lambda: store.backup(tmp_path / "copy"),
        lambda: store.write_file("a", b""),
    ):
        with pytest.raises(Refusal, match=r"store format 2.*Upgrade"):
            use()
    assert files_of(store.path) == before
