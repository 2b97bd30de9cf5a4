"""`tortuga export`, and the import of what it wrote."""

import io
import json

import pytest

from analyzer.formats import read_bytes
from analyzer.formats.registry import EXPORTS
from analyzer.game.actions import HIDDEN_VERBS
from analyzer.game.pack import pack_from_data
from analyzer.game.replay import replay
from analyzer.limits import Limits
from analyzer.packs import stand_in
from analyzer.service.exporting import export_games
from analyzer.sim.lineup import Lineup
from analyzer.sim.play import play_game
from analyzer.store import Filters, Store, prepare
from benchmarks.sample_files import FRIDAY_ID, exported, ids, unzipped
from tests.support import FRIDAY, add, read

RESULT = "players: Ola, Marek\nend: Ola 15, Marek 3.5\n"


@pytest.fixture(scope="module")
def our_box():
    data = stand_in().to_data()
    data["figures"]["influence_wreck_bay"] = {"value": 3, "source": "box"}
    data["cards"].append(data["cards"][-1] | {"name": 'Crate #2, "Łup" },'})
    return pack_from_data(data | {"name": "our-box"})


def add_full(store, pack):
    header = Lineup(players=3).header(1, 0)
    game = replay(play_game(header, pack, header.bots, 1).log, pack)
    store.add(batch := prepare([(game, "")]))
    return list(batch.ids)


@pytest.mark.parametrize("name", EXPORTS)
def test_an_export_imports_as_the_same_games_under_the_same_packs(
    name, store, tortuga, tmp_path, our_box
):
    stored = add(store, FRIDAY, our_box) + add(store, RESULT) + add_full(store, our_box)
    path, other = tmp_path / f"games.{EXPORTS[name].extension}", tmp_path / "other"
    assert "Wrote 3 games" in tortuga("export", "-o", path).stderr
    report = json.loads(tortuga("import", path, "--store", other, "--json").stdout)
    assert [(one["status"], one["id"]) for one in report["games"]] == [
        ("stored", one) for one in stored
    ]
    packs = [Store(other).game(one).pack.hash for one in stored]
    assert packs == [our_box.hash, stand_in().hash, our_box.hash]


def test_a_pack_travels_once_and_reaches_every_piece(store, our_box):
    add(store, "".join(f"ref: {at}\n{FRIDAY}\n" for at in range(150)), our_box)
    out = io.BytesIO()
    assert export_games(store, Filters(), "text", out) == 150
    readings = list(read_bytes(out.getvalue()))
    assert out.getvalue().count(b'{"name":"our-box"') == 1
    assert {one.packs[0].hash for one in readings} == {our_box.hash}
    assert "pack data" not in readings[0].source


def test_the_shipped_pack_travels_only_with_a_full_log(store, tortuga):
    add(store, FRIDAY)
    assert "pack data" not in tortuga("export").stdout
    add_full(store, stand_in())
    assert "pack data" in tortuga("export").stdout


@pytest.mark.parametrize("damage", [b"", b'"\\ud800":1,"figures":'])
def test_a_damaged_pack_is_refused(our_box, damage):
    log = read(f"pack: our-box {our_box.hash}\n{FRIDAY}")
    ((problem,),) = ids(exported([log], "text", our_box).replace(b'"figures":', damage))
    assert (problem.code, "damaged" in problem.message) == ("bad-pack", True)


def test_detail_table_drops_only_the_hidden_actions(store, tortuga):
    (full,) = add_full(store, stand_in())
    (reading,) = read_bytes(tortuga("export", full[:6], "--detail", "table").stdout_bytes)
    assert reading.log == store.game(full).log.as_table()
    assert not {action.verb for action in reading.log.actions()} & set(HIDDEN_VERBS)


def test_games_are_chosen_by_id_or_by_filters(store, tortuga):
    _, result = add(store, FRIDAY + RESULT)
    assert ids(tortuga("export", FRIDAY_ID, FRIDAY_ID[:5]).stdout_bytes) == [FRIDAY_ID]
    assert ids(tortuga("export", "--players", 2, "--format", "csv").stdout_bytes) == [result]
    both = tortuga("export", FRIDAY_ID, result, "--players", 2, "--json")
    assert [game["id"] for game in json.loads(both.stdout)] == [result]
    assert FRIDAY_ID in both.stderr


@pytest.mark.parametrize("name", EXPORTS)
def test_an_empty_export_says_so(name, tortuga):
    done = tortuga("export", "--format", name)
    assert (done.exit_code, done.stderr) == (0, "No game matches, so the export is empty.\n")


def test_an_export_of_no_game_leaves_the_earlier_file(store, tortuga, tmp_path):
    add(store, FRIDAY)
    (path := tmp_path / "kept.txt").write_text("earlier")
    done = tortuga("export", "--player", "Olaa", "-o", path)
    assert (done.exit_code, path.read_text()) == (1, "earlier")
    assert "Did you mean Ola?" in done.stderr


def test_an_export_names_its_format_where_the_files_ending_does_not(store, tortuga, tmp_path):
    add(store, FRIDAY)
    assert tortuga("export", "-o", tmp_path / "games.xls").stderr.endswith("games.xls, as text.\n")
    assert tortuga("export", "-o", tmp_path / "games.csv").stderr.endswith("games.csv.\n")


def test_a_failed_export_leaves_the_earlier_file(store, tortuga, tmp_path):
    (path := tmp_path / "kept.txt").write_text("earlier")
    assert tortuga("export", "abcdef", "-o", path).exit_code == 1
    assert path.read_text() == "earlier"
    failed = tortuga("export", "-o", tmp_path / "no" / "such.txt")
    assert (failed.exit_code, "cannot be written" in failed.stderr) == (1, True)


@pytest.mark.parametrize("name", ["xlsx", "ods"])
def test_a_workbook_goes_on_in_a_new_sheet_between_two_games(name, monkeypatch):
    monkeypatch.setattr("analyzer.formats.spreadsheets.workbook_writer._ROWS_IN_A_SHEET", 100)
    readings = list(read_bytes(exported([read(FRIDAY)] * 3, name), "all"))
    assert [one.file for one in readings] == ["all", "all", "all [Games 2]"]
    assert [one.log for one in readings] == [read(FRIDAY)] * 3


def test_an_ods_file_opens_with_its_type_as_opendocument_demands():
    data = exported([read(FRIDAY)], "ods")
    assert data[30:].startswith(b"mimetypeapplication/vnd.oasis.opendocument.spreadsheetPK")


def test_too_much_for_an_ods_file_is_refused_in_words(store, tortuga, tmp_path, monkeypatch):
    monkeypatch.setattr("analyzer.formats.spreadsheets.workbook_writer._ODS_BYTES", 5_000)
    add(store, FRIDAY)
    done = tortuga("export", "-o", tmp_path / "games.ods")
    assert (done.exit_code, "too many for an ods file" in done.stderr) == (1, True)
    assert not (tmp_path / "games.ods").exists()


def test_each_file_of_a_zip_stands_alone(store, our_box):
    first, second = add(store, f"{FRIDAY}\ngame: ../Łup: 2/3\norigin: example\n{RESULT}", our_box)
    export_games(store, Filters.parse({}, "all"), "zip", out := io.BytesIO())
    files = unzipped(out.getvalue())
    assert list(files) == [
        f"00001-friday-night-{first[:8]}.txt",
        f"00002-example-łup-2-3-{second[:8]}.txt",
    ]
    for content in files.values():
        (reading,) = read_bytes(content)
        assert [pack.hash for pack in reading.packs] == [our_box.hash]


def test_a_zip_that_import_would_refuse_is_not_written(store, tortuga, tmp_path, monkeypatch):
    monkeypatch.setattr(
        "analyzer.formats.containers.zip_writer.USUAL_LIMITS", Limits(archive_files=1)
    )
    add(store, FRIDAY)
    assert tortuga("export", "-o", tmp_path / "one.zip").exit_code == 0
    add(store, RESULT)
    done = tortuga("export", "-o", tmp_path / "two.zip")
    assert (done.exit_code, "too many for a zip" in done.stderr) == (1, True)
    assert not (tmp_path / "two.zip").exists()
