import shutil
import threading

import pyarrow.parquet as pq
import pytest

from analyzer.problems import NotFound, Refusal
from analyzer.store import Store
from analyzer.store.maintenance import purging
from analyzer.store.query.views import file_schemas
from tests.store.samples import batch, column, files_of, game, listed, put


def seen_in_views(store):
    views = " UNION ".join(f'SELECT game_id FROM "{view}"' for view in file_schemas())
    return set(column(store, views))


def assert_live(store, *ids):
    """Now, from the files alone, and after a compaction."""
    for step in (lambda: None, store.folder.manifest.unlink, store.compact):
        store.wait()
        step()
        assert sorted(listed(store)) == sorted(ids)
        assert seen_in_views(store) == set(ids)
        assert column(store, "SELECT count(*) FROM actions") == [5 * len(ids)]
    assert store.verify().faults == []


def test_a_retracted_game_is_hidden_until_it_is_restored(store):
    one, other = put(store, game(1), by="Ola"), put(store, game(2))
    assert store.retract(one, by="Marek") and not store.retract(one)
    assert store.add(batch(game(1))) == ["duplicate"]
    assert store.game(one).retracted
    assert store.standing([one, other, "0" * 16, "x"]) == {one: "retracted", other: "live"}
    assert [row["id"] for row in store.retracted_games()[1]] == [one]
    assert_live(store, other)
    assert store.restore(one, by="Zosia") and not store.restore(one)
    assert store.retracted_games() == (0, [])
    assert_live(store, one, other)
    assert [(step.change, step.changed_by, step.by) for step in store.history(one)] == [
        ("added", "Ola", "Ola"),
        ("retracted", "Marek", "Ola"),
        ("restored", "Zosia", "Ola"),
    ]


def test_an_old_id_leads_to_the_end_of_a_chain_of_replacements(store):
    a = put(store, game("a"), by="Ola")
    b = put(store, game("b"), replaces=a[:8], by="admin")
    c = put(store, game("c"), replaces=b)
    assert [store.game(one).replaced_by for one in (a, b, c)] == [c, c, None]
    assert (store.game(a).source, store.game(c).by) == (game("a"), "Ola")
    assert store.add(batch(game("a"))) == ["duplicate"]
    assert store.add(batch(game("c")), replaces=a) == ["duplicate"]
    for change in (store.retract, store.restore, lambda one: put(store, game("d"), replaces=one)):
        with pytest.raises(Refusal, match=f"has been replaced by {c}"):
            change(a)
    assert_live(store, c)


@pytest.mark.parametrize("through", ["the new id", "the old id"])
def test_going_back_to_a_replaced_game_makes_no_cycle(store, through):
    a = put(store, game("a"))
    b = put(store, game("b"), replaces=a)
    assert store.add(batch(game("a")), replaces=b if through == "the new id" else a) == ["stored"]
    assert [store.game(one).replaced_by for one in (a, b)] == [None, a]
    assert_live(store, a)
    assert store.purge(b) == [b]
    assert_live(store, a)


def test_a_correction_that_keeps_the_id_is_a_new_revision(store):
    one = put(store, game(more="game: Frday"), by="Ola")
    assert store.add(batch(game(more="game: Friday")), by="admin", replaces=one) == ["stored"]
    assert store.add(batch(game(more="game: Friday")), replaces=one) == ["duplicate"]
    first, second = store.history(one)
    assert (first.log.header.title, second.log.header.title) == ("Frday", "Friday")
    assert (second.added, second.by, second.replaced_by) == (first.added, "Ola", None)
    assert column(store, "SELECT title FROM games") == ["Friday"]
    assert_live(store, one)


def test_replacing_with_another_live_game_joins_the_two_and_leaves_that_one_as_it_is(store):
    mine, theirs = put(store, game(1), by="Ola"), put(store, game(2, more="game: Kept"), by="Marek")
    put(store, game(2, more="game: Overwritten"), replaces=mine, by="Ola")
    assert store.game(mine).replaced_by == theirs
    assert (store.game(theirs).log.header.title, store.game(theirs).by) == ("Kept", "Marek")
    assert_live(store, theirs)


def test_a_refused_replacement_stores_nothing(store):
    one = put(store, game())
    with pytest.raises(Refusal, match="One game replaces one game"):
        put(store, game(1), game(2), replaces=one)
    with pytest.raises(NotFound):
        put(store, game(1), replaces="0" * 16)
    assert listed(store) == [one]


def everything_written(store):
    texts = [repr(files_of(store.path))]
    for path in store.path.rglob("*.parquet"):
        texts.append(repr(pq.ParquetFile(path).read().to_pylist()))
    return "".join(texts).lower()


def test_purge_erases_every_revision_and_every_game_that_led_to_it(store):
    keep = put(store, game("keep"), game(1, first="Secretia", more="note: hush"))
    first = listed(store)[0]
    store.compact()
    second = put(store, game(2, first="Secretia"), replaces=first)
    put(store, game(2, first="Secretia", more="game: hush hush"), replaces=second)
    store.retract(second)
    assert "secretia" in everything_written(store)
    assert store.purge(second, by="admin") == [second, first]
    assert "secretia" not in everything_written(store)
    assert "hush" not in everything_written(store)
    assert_live(store, keep)
    with pytest.raises(NotFound, match="was purged"):
        store.game(first)
    assert [(one.subject, one.by) for one in store.records()[1:]] == [
        (second, "admin"),
        (first, "admin"),
    ]
    assert store.add(batch(game(2, first="Secretia"))) == ["stored"]
    assert len(store.history(second)) == 1


def test_purging_the_only_game_leaves_an_empty_store_that_works(store):
    store.purge(put(store, game()))
    assert store.is_empty
    assert_live(store)
    assert_live(store, put(store, game(1)))


def test_purge_waits_for_a_reader_but_not_for_ever(store, monkeypatch):
    one = put(store, game(first="Secretia"))
    other = put(store, game(first="Privatus"))
    with Store(store.path).snapshot() as snapshot:
        erasing = threading.Thread(target=store.purge, args=[one])
        erasing.start()
        while store.standing([one]):
            erasing.join(0.01)
        assert snapshot.catalog().game(one).id == one
    erasing.join()
    assert "secretia" not in everything_written(store)
    monkeypatch.setattr(purging, "PATIENCE_SECONDS", 0)
    with Store(store.path).snapshot():
        store.purge(other)
        assert "privatus" not in everything_written(store)


def test_purge_does_not_pass_over_a_copy_that_was_set_aside(store):
    one, other = put(store, game(1)), put(store, game(2))
    shutil.copytree(min(store.folder.segments.iterdir()), store.folder.damaged / "old")
    with pytest.raises(Refusal, match="may hold a copy"):
        store.purge(one)
    assert store.purge(other) == [other]


def test_of_two_edits_of_one_revision_the_second_is_refused(store):
    one = put(store, game())
    put(store, game(more="game: First"), replaces=one, revision=1)
    with pytest.raises(Refusal, match="was changed meanwhile"):
        put(store, game(more="game: Second"), replaces=one, revision=1)
    assert store.game(one).log.header.title == "First"
    assert store.add(batch(game(more="game: First")), replaces=one, revision=1) == ["duplicate"]


@pytest.mark.parametrize("text", [game(), game(more="game: Titled"), game(card="Tug")])
def test_only_a_replacement_that_knows_of_a_retraction_undoes_it(store, text):
    one = put(store, game())
    store.retract(one)
    for revision in (None, 1):
        with pytest.raises(Refusal, match="is retracted"):
            put(store, text, replaces=one, revision=revision)
    assert listed(store) == []
    assert [put(store, text, replaces=one, revision=2)] == listed(store)
