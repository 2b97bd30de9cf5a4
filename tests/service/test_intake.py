"""The one import path."""

from dataclasses import replace
from io import BytesIO

import pytest

from analyzer.formats import pieces_of_bytes, write_text
from analyzer.formats.registry import EXPORTS
from analyzer.game.log import Log, PackRef
from analyzer.game.pack import Figure, Pack
from analyzer.packs import stand_in
from analyzer.problems import NotFound, Refusal
from analyzer.service import intake
from analyzer.service.exporting import export_games
from analyzer.service.intake import check_games, import_games, import_text, replace_game
from analyzer.sim import batches
from analyzer.sim.lineup import Lineup
from analyzer.sim.play import play_game
from analyzer.store import Filters, Store
from tests.support import FRIDAY

SHORT = """players: Ola, Marek
sectors: Wreck Bay, Laboratory, System Shell, Mines
{}
Ola: conquer Wreck Bay
end
"""
BROKEN = SHORT.format("").replace("conquer Wreck Bay", "sabotage Marek")
CORRECTED = FRIDAY.replace("buy Smuggler", "buy Corsair")
BOX = Pack("box", stand_in().figures | {"influence_wreck_bay": Figure(3, "box")}, stand_in().cards)


def cut(text, file="games.txt"):
    return pieces_of_bytes(text.encode(), file)


def codes(entry):
    return [problem.code for problem in entry.problems if problem.code != "no-hunt-token"]


def test_a_refused_game_stops_no_other_and_stores_nothing_of_itself(store):
    text = "\n".join(
        [SHORT.format("ref: a"), BROKEN, SHORT.format("ref: b"), SHORT.format("ref: a")]
    )
    entries = import_text(store, text, by="Ola")
    assert [entry.status for entry in entries] == ["stored", "refused", "stored", "duplicate"]
    assert (entries[1].id, entries[1].problems[0].line) == (None, 10)
    assert {game.id: game.by for game in store.stored_games()} == {
        entries[0].id: "Ola",
        entries[2].id: "Ola",
    }


def test_a_check_creates_nothing_and_knows_what_is_stored(store):
    (checked,) = check_games(store, cut(FRIDAY))
    assert (checked.status, checked.already_stored, store.path.exists()) == ("valid", False, False)
    assert import_text(store, FRIDAY)[0].id == checked.id
    assert next(check_games(store, cut(FRIDAY))).already_stored


def test_an_entry_comes_only_once_its_game_is_on_disk(store, monkeypatch):
    monkeypatch.setattr(intake, "BATCH_BYTES", 1)
    taken = []

    def pieces():
        for number in range(3):
            taken.append(number)
            yield from cut(SHORT.format(f"ref: {number}"))

    for number, entry in enumerate(import_games(store, pieces())):
        assert Store(store.path).standing([entry.id]) == {entry.id: "live"}
        assert taken[-1] == number, "input was read ahead of the batch in hand"
    assert len(taken) == 3


def test_workers_give_the_same_report_and_start_only_for_a_big_input(store, tmp_path, monkeypatch):
    started, real = [], batches.started
    monkeypatch.setattr(batches, "started", lambda *how: started.append(how) or real(*how))
    texts = [SHORT.format(f"ref: {number % 7}") for number in range(9)] + [BROKEN]

    def report(target):
        pieces = (piece for text in texts for piece in cut(text))
        return [entry.to_json() for entry in import_games(target, pieces, workers=2)]

    alone = report(store)
    assert not started
    monkeypatch.setattr(intake, "BATCH_BYTES", 1)
    assert report(Store(tmp_path / "other")) == alone
    assert len(started) == 1
    assert [one["status"] for one in alone] == ["stored"] * 7 + ["duplicate"] * 2 + ["refused"]


def test_a_duplicate_says_when_it_brings_new_comments(store):
    (first,) = import_text(store, FRIDAY)
    (same,) = import_text(store, FRIDAY.upper().replace("# STRAIGHT INTO A MINE", ""))
    assert (same.status, codes(same)) == ("duplicate", [])

    commented = FRIDAY.replace("move T1\n", "move T1  # a slow start\n")
    (again,) = import_text(store, commented)
    assert (again.status, codes(again)) == ("duplicate", ["new-comments"])
    assert "a slow start" in again.problems[-1].message
    assert replace_game(store, again.may_replace[0], cut(commented)).status == "stored"
    assert "a slow start" in store.game(first.id).source


def test_a_duplicate_of_a_hidden_game_says_how_to_get_it_back(store):
    (first,) = import_text(store, FRIDAY)
    store.retract(first.id)
    assert codes(import_text(store, FRIDAY)[0]) == ["retracted"]
    store.restore(first.id)
    new = replace_game(store, first.id, cut(CORRECTED))
    (again,) = import_text(store, FRIDAY)
    assert (codes(again), again.may_replace) == (["replaced"], (new.id,))


def test_the_date_and_players_of_a_stored_game_bring_an_offer_to_replace_it(store):
    (first,) = import_text(store, FRIDAY, "friday.txt")
    assert next(check_games(store, cut(CORRECTED))).may_replace == (first.id,)
    (second,) = import_text(store, CORRECTED, "friday.txt")
    assert (second.status, codes(second)) == ("stored", ["same-date-and-players"])
    assert first.id in second.problems[-1].message

    assert replace_game(store, first.id, cut(CORRECTED)).replaced == first.id
    assert [game.id for game in store.stored_games()] == [second.id]
    assert store.game(first.id).replaced_by == second.id


@pytest.mark.parametrize("warned", [False, True], ids=["one file", "two files"])
def test_two_games_in_one_file_are_two_games(store, warned):
    texts = [FRIDAY, CORRECTED] if warned else [f"{FRIDAY}\n{CORRECTED}"]
    first, second = import_games(store, [piece for text in texts for piece in cut(text)])
    assert (first.may_replace, bool(second.may_replace)) == ((), warned)


def test_a_replacement_is_one_valid_game_for_one_that_exists(store):
    (first,) = import_text(store, FRIDAY)
    version = store.version
    assert replace_game(store, first.id, cut(BROKEN)).status == "refused"
    with pytest.raises(Refusal, match="several"):
        replace_game(store, first.id, cut(CORRECTED + "\n" + SHORT.format("")))
    with pytest.raises(NotFound):
        replace_game(store, "ffff", cut(CORRECTED))
    assert store.version == version


def test_a_correction_stays_under_the_pack_of_its_game(store):
    (first,) = import_text(store, SHORT.format(""))
    store.repin([first.id], BOX)
    assert replace_game(store, first.id, cut(SHORT.format("ref: b"))).scores == (3, 0)


def test_a_missing_pack_is_named_with_the_way_to_install_it(store):
    (entry,) = import_text(store, SHORT.format("pack: box"))
    (problem,) = entry.problems
    assert (entry.status, problem.line) == ("refused", 3)
    assert "tortuga pack install" in problem.message
    store.add_pack(BOX)
    assert import_text(store, SHORT.format("pack: box"))[0].scores == (3, 0)


def test_an_older_stand_in_pack_refuses_no_table_log(store):
    (entry,) = import_text(store, SHORT.format("pack: stand-in 0123456789ab"))
    assert (entry.status, codes(entry)) == ("stored", ["other-stand-in"])


@pytest.mark.parametrize("format", EXPORTS)
def test_a_carried_pack_is_kept_only_with_a_stored_game(store, tmp_path, format):
    store.add_pack(BOX, default=True)
    import_text(store, SHORT.format("ref: a") + "\n" + SHORT.format("ref: b"))
    export_games(store, Filters(), format, out := BytesIO())
    other = Store(tmp_path / "other")

    assert {one.status for one in check_games(other, pieces_of_bytes(out.getvalue()))} == {"valid"}
    if format == "text":
        spoilt = out.getvalue().replace(b"conquer Wreck Bay", b"sabotage Marek")
        assert {one.status for one in import_games(other, pieces_of_bytes(spoilt))} == {"refused"}
    assert BOX.ref not in [pack.ref for pack in other.packs()]

    entries = list(import_games(other, pieces_of_bytes(out.getvalue())))
    assert [entry.scores for entry in entries] == [(3, 0), (3, 0)]
    assert (other.pack("box").hash, other.default_pack().name) == (BOX.hash, "stand-in")


def test_a_full_log_is_pinned_to_the_whole_hash_however_it_names_its_pack(store):
    pack = stand_in()
    header = Lineup(players=2).checked(pack).header(1, 0)
    log = play_game(header, pack, header.bots, 1).log
    refs = [pack.ref, PackRef(pack.name), PackRef(pack.name, pack.hash[:6]), None]
    texts = [write_text(Log(replace(log.header, pack=ref), log.turns)) for ref in refs]
    entries = [import_text(store, text)[0] for text in texts[::-1]]
    assert [entry.status for entry in entries] == ["stored"] + ["duplicate"] * 3
    assert store.game(entries[0].id).log.header.pack == pack.ref

    (stale,) = import_text(store, texts[0].replace(pack.hash, "0123456789ab"))
    assert (stale.status, codes(stale)) == ("refused", ["no-such-pack"])
