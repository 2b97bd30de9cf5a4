"""Sending a file again is how people update."""

import shutil
from io import BytesIO

import pytest

from analyzer.formats import pieces_of_bytes, write_text
from analyzer.formats.registry import EXPORTS
from analyzer.game.result import end_sheet
from analyzer.service import intake
from analyzer.service.exporting import export_games
from analyzer.service.intake import Taking, check_games, import_games, replace_game
from analyzer.store import Filters, Store
from tests.formats.score_tables.tables import told
from tests.support import CASES, FRIDAY

APPS = CASES / "apps"
BEFORE = (APPS / "bgstats-rename-1-before.json").read_text()
AFTER = (APPS / "bgstats-rename-2-after.json").read_text()
UPDATE = Taking(corrections=True)
SHEET = "Date,Iga,Radek\n2026-03-06,15,11\n2026-03-06,9,16\n2026-03-13,15,7\n"


def send(store, *texts, work=import_games, **how):
    files = [text if isinstance(text, bytes) else text.encode() for text in texts]
    return list(work(store, [one for data in files for one in pieces_of_bytes(data)], **how))


def tallies(entries):
    return [entry.tally for entry in entries]


def stored(store):
    return sorted(told(game.log) for game in store.stored_games())


def edit(store, game, change):
    text = change(write_text(store.game(game).log))
    return replace_game(store, game, pieces_of_bytes(text.encode())).id


@pytest.mark.parametrize("folder", ["score-tables", "apps"])
def test_a_second_import_of_each_case_adds_nothing(folder, tmp_path):
    for path in sorted((CASES / folder).iterdir()):
        store = Store(tmp_path / path.name)
        first, second = (tallies(send(store, path.read_bytes())) for _ in range(2))
        assert "duplicate" not in first, path.name
        assert second == ["duplicate" if one == "stored" else one for one in first], path.name


def test_rematches_all_count_however_the_sheet_is_sorted(store):
    rows = ["2026-03-06,Iga+Radek,Iga\n"] * 3 + ["2026-03-06,Iga+Radek,Radek\n"]
    assert tallies(send(store, "Date,Players,Winner\n" + "".join(rows))) == ["stored"] * 4
    again = send(store, "Date,Players,Winner\n" + "".join([rows[0], *rows[::-1]]))
    assert tallies(again) == ["duplicate"] * 4 + ["stored"]
    assert not any(entry.problems for entry in again)


def test_rematches_are_counted_across_batches_and_never_across_files(store, monkeypatch):
    monkeypatch.setattr("analyzer.formats.score_tables.reader._GAMES_IN_A_PIECE", 2)
    monkeypatch.setattr(intake, "BATCH_BYTES", 1)
    sheet = "Iga,Radek\n" + "15,11\n" * 5
    assert tallies(send(store, sheet, sheet)) == ["stored"] * 5 + ["duplicate"] * 5


@pytest.mark.parametrize(
    ("old", "new"), [("9,16", "9,17"), ("2026-03-13", "2026-03-14"), ("2026-03-13", "2025-03-13")]
)
def test_a_corrected_row_is_offered_and_replaces_on_request(store, old, new):
    ids = [entry.id for entry in send(store, SHEET)]
    corrected = SHEET.replace(old, new) + "2026-03-06,15,2\n"
    offers = [entry.may_replace for entry in send(store, corrected, work=check_games)]
    at = 1 if old == "9,16" else 2
    assert offers == [(ids[at],) if row == at else () for row in range(4)]
    entries = send(store, corrected, taking=UPDATE)
    assert (entries[at].tally, entries[at].replaced, len(stored(store))) == ("updated", ids[at], 4)


def test_a_row_that_was_stored_beside_its_game_can_still_replace_it(store):
    send(store, SHEET)
    renamed = SHEET.replace("Radek", "Radosław")
    assert all(entry.corrects for entry in send(store, renamed))
    send(store, renamed, taking=UPDATE)
    assert ["Radosław" in game for game in stored(store)] == [True] * 3


def test_what_was_added_by_hand_survives_a_corrected_row(store):
    first = send(store, SHEET)[0].id
    edit(store, first, lambda text: f"{text}holds: Radek Wreck Bay\n")
    assert not any(entry.problems for entry in send(store, SHEET))
    corrected = SHEET.replace("15,11", "15,12")
    game = store.game(send(store, corrected, taking=UPDATE)[0].id)
    assert (told(game.log), game.standing) == ("2026-03-06 Iga 15*, Radek 12", "live")
    assert (end_sheet(game.log).holds, len(stored(store))) == ((("Wreck Bay", 1),), 3)
    again = send(store, corrected, taking=UPDATE)
    assert [(entry.tally, entry.problems) for entry in again] == [("duplicate", [])] * 3


def test_a_corrected_undated_log_is_offered(store):
    undated = "\n".join(line for line in FRIDAY.split("\n") if not line.startswith("date"))
    (first,) = send(store, undated)
    (second,) = send(store, undated.replace("move T1\n", "move T2; move T1\n", 1))
    assert second.may_replace == (first.id,)


def test_a_renamed_player_revises_the_plays_and_an_old_export_undoes_nothing(store):
    send(store, BEFORE)
    assert tallies(send(store, AFTER, work=check_games)) == ["changed"] * 3
    assert tallies(send(store, AFTER)) == ["updated"] * 3
    assert tallies(send(store, BEFORE)) == ["duplicate"] * 3
    assert ["Radek W." in game for game in stored(store)] == [True] * 3


def test_a_corrected_date_revises_the_play_even_in_one_import(store):
    send(store, *[(APPS / f"bgg-edit-{name}.xml").read_bytes() for name in ("1", "date")])
    assert stored(store) == ["2026-03-05 Iga 15*, Radek 6"]


@pytest.mark.parametrize(
    "addition",
    [
        "holds: Radek Wreck Bay\n",
        "Iga: conquer T1\nRadek: conquer Wreck Bay\n",
    ],
    ids=["a holder", "turns"],
)
def test_what_was_added_by_hand_survives_an_apps_change(store, addition):
    def by_hand(text):
        text = text.replace("order: unknown", "sectors: Wreck Bay, Lab, Shell, Mines")
        text = text.replace("end:", f"{addition}end:") if "conquer" in addition else text + addition
        return text.replace("Radek 4", "Radek 5").replace("Iga, Radek", "Iga, Radek\nnote: close")

    edit(store, send(store, BEFORE)[0].id, by_hand)
    assert tallies(send(store, BEFORE)) == ["duplicate"] * 3
    game = store.game(send(store, AFTER)[0].id)
    assert (game.log.header.players, game.log.header.notes) == (("Iga", "Radek W."), ("close",))
    result = game.replay().result
    assert (result.scores, result.holds["Wreck Bay"], len(game.log.header.sectors)) == (
        (15, 5),
        1,
        4,
    )
    assert store.games()[0] == 3


def test_a_retracted_play_stays_hidden_and_anothers_stays_as_it_is(store):
    store.retract(send(store, BEFORE, by="ola")[0].id)
    entries = send(store, AFTER, by="jan", taking=Taking(may_change=lambda by: by == "jan"))
    assert [entry.problems[0].code for entry in entries] == ["retracted", "not-yours", "not-yours"]
    assert ["Radek W." in game for game in stored(store)] == [False] * 2


def test_plays_that_the_first_release_stored_are_known_again(tmp_path):
    """That release imported these three files into the store."""
    store = Store(shutil.copytree(CASES / "apps-store", tmp_path / "store"))
    ids = {game.id for game in store.stored_games()}
    namesakes, paged = [
        (APPS / f"bgg-{name}.xml").read_bytes() for name in ("same-first-name", "page1-quantity")
    ]
    assert {entry.id for entry in send(store, BEFORE)} < ids
    send(store, AFTER, namesakes, paged)
    assert stored(store) == [
        "2026-03-06 Iga 15*, Radek W. 4",
        "2026-03-06 Kuba (kuba_north) 15*, Kuba (kuba_south) 6",
        "2026-03-07 Borys 9 > Ada 15*",
        "2026-03-13 Iga 15*, Radek W. 9",
        "2026-03-13 Kuba (kuba_north) 15*, Kuba (kuba_south) 5",
        "2026-03-20 Iga 11, Radek W. 15*",
    ]


@pytest.mark.parametrize("format", EXPORTS)
def test_an_export_carries_the_aliases_that_its_games_need(store, tmp_path, format):
    ids = [entry.id for entry in send(store, SHEET)]
    store.add_alias("player", "Radek", 'Radosław "R" W.')
    (left_out,) = send(store, "Iga,Tola\n15,11")
    store.add_alias("player", "Tola", "Antonina")
    store.retract(left_out.id)
    export_games(store, Filters(), format, out := BytesIO())
    other = Store(tmp_path / "other")
    offered = send(other, out.getvalue())
    assert {one for entry in offered for one in entry.aliases} == {
        ("player", "Radek", 'Radosław "R" W.')
    }
    assert ([entry.id for entry in offered], other.aliases()) == (ids, [])
    assert "alias" not in other.game(ids[0]).source
    send(other, out.getvalue(), taking=Taking(aliases=True))
    assert other.resolve("player", "Radek") == 'Radosław "R" W.'
    assert not any(entry.problems for entry in send(other, out.getvalue()))
