import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from analyzer.game.actions import Action
from analyzer.packs import stand_in
from analyzer.problems import NotFound, Refusal
from analyzer.store import Store, facts, prepare
from analyzer.store.query.views import view_schemas
from benchmarks.store_build import simulated
from tests.store.samples import batch, column, corrected_pack, game, listed, put
from tests.support import CASES, FRIDAY, add, play, read

RESULT = "players: Ola, Marek\nwinner: Ola\n"


def test_every_valid_case_reopens_with_the_same_log_source_and_states(store):
    texts = [path.read_text(encoding="utf-8") for path in sorted(CASES.glob("valid/*.txt"))]
    prepared = pickle.loads(pickle.dumps(batch(*texts)))
    assert store.add(prepared, by="Zosia") == ["stored"] * len(texts)
    for one, text in zip(prepared.ids, texts, strict=True):
        stored = Store(store.path).game(one)
        assert (stored.log, stored.source, stored.by) == (read(text), text, "Zosia")
        assert list(stored.replay().states()) == list(play(text).states())


def test_simulated_games_reopen_and_take_under_six_bytes_an_action(store):
    games = simulated(12)
    store.add(prepare((one, "") for one in games))
    for stored, played in zip(store.stored_games(), games, strict=True):
        assert stored.log == played.log
        assert stored.replay().state() == played.state()
    size, _ = store.folder.current().segments[0].files["actions.parquet"]
    assert size <= 6 * sum(one.log.action_count for one in games)
    assert store.verify().faults == []


def test_a_log_with_no_action_at_all(store):
    bare = put(store, RESULT)
    assert store.game(bare).log == read(RESULT)
    assert column(store, "SELECT count(*) FROM actions") == [0]
    friday = put(store, FRIDAY)
    store.compact()
    assert [one.id for one in store.stored_games()] == [bare, friday]
    assert store.verify().ok


def test_games_are_found_on_both_sides_of_a_row_group(store):
    texts = [game(n) if n % 3 else f"{RESULT}ref: {n}\n" for n in range(130)]
    prepared = batch(*texts)
    store.add(prepared)
    for at in (0, 98, 99, 100, 101, 129):
        assert store.game(prepared.ids[at]).log == read(texts[at])
    assert [one.id for one in store.stored_games()] == prepared.ids
    starts = [one[0] for one in prepared.ids]
    with pytest.raises(NotFound, match="start of several ids"):
        store.game(max(starts, key=starts.count))


def test_a_game_sent_twice_is_stored_once(store):
    assert store.add(batch(game(1), game(1), game(2))) == ["stored", "duplicate", "stored"]
    version = store.version
    assert store.add(batch(game(2, more="game: Another title"))) == ["duplicate"]
    assert store.version == version
    assert store.add(batch(game(2), game(3))) == ["duplicate", "stored"]
    assert store.version != version
    assert column(store, "SELECT count(*) FROM seats") == [6]
    assert column(store, "SELECT count(*) FROM actions") == [15]
    assert store.verify().ok


def test_the_start_of_an_id_in_any_case_finds_a_game(store):
    one = put(store, FRIDAY)
    assert store.game(f" {one[:5].upper()} ").id == one
    for wrong in ("", "zz", "../manifest", one + "0", "\udc80"):
        with pytest.raises(NotFound, match="There is no game"):
            store.game(wrong)


def test_reading_and_refused_changes_create_nothing(store):
    assert store.games() == (0, [])
    assert store.packs() == [stand_in()]
    assert (store.aliases(), store.suggest_aliases(), store.list_files()) == ([], [], [])
    for view, schema in view_schemas().items():
        table = store.query(f'SELECT * FROM "{view}"')
        assert (table.num_rows, table.column_names) == (0, schema.names)
    for change in (store.retract, store.purge, lambda name: store.add_alias("player", name, "x")):
        with pytest.raises(NotFound):
            change("abc")
    assert store.add(prepare([])) == []
    assert not store.path.exists()


def test_duckdb_is_not_imported_until_a_query_runs(store):
    script = (
        "import sys; from analyzer.store import Store; from tests.store.samples import *;"
        "store = Store(sys.argv[1]); store.game(put(store, game())).replay();"
        "assert 'duckdb' not in sys.modules; store.games(); assert 'duckdb' in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script, store.path], check=True, cwd=CASES.parent.parent)


@pytest.mark.parametrize("name", ["it's [here]", "a*b?", "origin=example", "żółć"])
def test_any_folder_name_will_do(tmp_path, name):
    put(Store(tmp_path / "aXbY"), game("a neighbour"))
    store = Store(tmp_path / name)
    put(store, FRIDAY)
    assert column(store, "SELECT origin FROM games") == ["played"]


def test_a_file_in_place_of_the_folder_is_refused_in_words(tmp_path):
    (tmp_path / "file").write_text("")
    with pytest.raises(Refusal, match="Cannot use"):
        put(Store(tmp_path / "file"), game())


def test_a_snapshot_does_not_see_later_changes(store):
    first = put(store, game(1))
    with store.snapshot() as snapshot:
        assert snapshot.rows("SELECT count(*) FROM games") == [(1,)]
        put(store, game(2), game(3))
        store.retract(first)
        assert snapshot.rows("SELECT DISTINCT game_id FROM seats") == [(first,)]


def test_threads_that_send_the_same_games_store_each_once(store):
    batches = [batch(game(n), game(n + 1)) for n in range(12)]

    def send(one):
        outcomes = store.add(one)
        assert set(one.ids) <= set(listed(store))
        return outcomes

    with ThreadPoolExecutor(6) as pool:
        outcomes = [one for pair in pool.map(send, batches) for one in pair]
    store.wait()
    assert outcomes.count("stored") == len(listed(store)) == 13
    assert store.verify().ok


def test_facts_of_another_version_are_derived_afresh(store, monkeypatch):
    one = put(store, FRIDAY, by="Ola")
    before = store.query("SELECT * FROM games")
    monkeypatch.setattr(facts, "VERSION", facts.VERSION + 1)
    assert "another version" in store.verify().warnings[0]
    assert store.query("SELECT * FROM games").equals(before)
    assert store.folder.current().segments[0].facts.startswith(f"{facts.VERSION}-")
    assert store.verify().warnings == []
    assert store.game(one).log == read(FRIDAY)


def test_a_game_that_todays_rules_refuse_opens_with_a_warning(store):
    accepted = play(game())
    accepted.log.turns[2].actions.append(Action("sabotage", player=0))
    prepared = prepare([(accepted, "")])
    store.add(prepared)
    replayed = store.game(prepared.ids[0]).replay()
    assert replayed.ok and replayed.problems[0].code == "no-longer-valid"
    assert store.rebuild().ok
    report = store.verify()
    assert report.ok and "Today's rules would refuse" in report.warnings[0]
    assert listed(store) == prepared.ids


def test_a_game_keeps_its_pack(store):
    pack = corrected_pack()
    (one,) = add(store, game(), pack)
    stored = Store(store.path).game(one)
    assert stored.pack.to_data() == pack.to_data()
    assert stored.replay().player("Ola").influence == 22
    assert store.default_pack() is stand_in()


def test_packs_are_found_by_name_and_hash(store):
    first, second = corrected_pack(worth=3), corrected_pack(worth=4)
    store.add_pack(first, default=True, by="Ola")
    store.add_pack(second)
    version = store.version
    store.add_pack(second)
    assert store.version == version
    assert [one.hash for one in store.packs()] == [second.hash, first.hash, stand_in().hash]
    assert (store.pack("Box").hash, store.default_pack().hash) == (second.hash, first.hash)
    for wanted in (first.ref, first.hash[:6], f"box {first.hash[:4]}"):
        assert store.pack(wanted).hash == first.hash
    with pytest.raises(NotFound, match=r"Did you mean box.*tortuga pack install"):
        store.pack("boxx")
    assert store.records()[0].by == "Ola"


def test_a_pack_that_a_game_brings_does_not_take_over_a_name(store):
    add(store, game(), corrected_pack(name=stand_in().name))
    assert store.pack(stand_in().name) is stand_in()


def test_repinning_is_a_new_revision_with_new_facts(store):
    plain, scored = put(store, game()), put(store, FRIDAY)
    sheet = store.game(scored).replay().result.scores
    pack = corrected_pack()
    assert store.repin([plain, scored, plain], pack, by="Ola") == [plain, scored]
    assert store.repin([plain], pack) == []
    assert column(store, f"SELECT scores[1] FROM games WHERE game_id = '{plain}'") == [22]
    assert store.game(scored).replay().result.scores == sheet
    assert [(one.change, one.pack.name, one.changed_by) for one in store.history(plain)] == [
        ("added", "stand-in", ""),
        ("repinned", "box", "Ola"),
    ]
    assert store.verify().ok


def test_a_full_log_cannot_be_repinned_and_nothing_else_is_then(store):
    table = put(store, game())
    full = prepare((one, "") for one in simulated(1))
    store.add(full)
    with pytest.raises(Refusal, match="is a full log"):
        store.repin([table, *full.ids], corrected_pack())
    assert store.game(table).revision == 1


def test_verify_finds_facts_that_the_replay_does_not_give(store):
    prepared = batch(game(1), game(2))
    store.add(replace(prepared, facts=prepared.facts | {"seats": prepared.facts["seats"][:3]}))
    (fault,) = store.verify().faults
    assert prepared.ids[1] in fault and "`seats`" in fault
    assert store.rebuild().ok and store.verify().ok


def test_side_files(store):
    assert store.read_file("drafts/a.json") is None
    store.write_file("drafts/a.json", b"one")
    store.write_file("drafts/a.json", b"two")
    assert (store.read_file("drafts/a.json"), store.list_files("drafts")) == (
        b"two",
        ["drafts/a.json"],
    )
    store.delete_file("drafts/a.json")
    store.delete_file("drafts/a.json")
    assert store.list_files() == []
    for name in ("../manifest.json", "/a", "a/../b", "", "a\n", "a\\b"):
        with pytest.raises(Refusal, match="may hold only"):
            store.write_file(name, b"")
    with store.lock("tokens"), Store(store.path).lock("tokens", wait=False) as got:
        assert not got
    with store.lock("tokens", wait=False) as got:
        assert got


def test_places_and_times_are_kept(store):
    text = "players: Iga, Radek, Tola\nplaces: Tola, Iga, Radek\ntime: 0:00\nduration: 80"
    (game,) = add(store, text)
    assert store.game(game).log == read(text)
