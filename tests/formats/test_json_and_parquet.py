"""Files for programs, which are checked as strictly as a text."""

import io
import json

import duckdb
import jsonschema
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from analyzer.formats import read_bytes
from analyzer.formats.json.log_data import json_schema
from benchmarks.sample_files import FRIDAY_ID, exported, ids, refusal
from tests.support import FRIDAY, ROOT, read

GAME = json.loads(exported([read(FRIDAY)], "jsonl"))


def with_action(**action):
    return GAME | {"turns": [{"seat": 0, "actions": [action]}]}


def in_order(part):
    """Versions of msgspec list a union's members in different orders."""
    return part | ({"anyOf": sorted(part["anyOf"], key=str)} if "anyOf" in part else {})


def test_the_published_schema_is_current_and_fits_the_export():
    published = (ROOT / "docs" / "log.schema.json").read_text(encoding="utf-8")
    schema = json.loads(published, object_hook=in_order)
    current = json.loads(json.dumps(json_schema()), object_hook=in_order)
    assert schema == current, "run `tortuga export --schema > docs/log.schema.json`"
    jsonschema.validate([GAME], schema)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(with_action(verb="dance"), schema)


@pytest.mark.parametrize(
    "text",
    [
        json.dumps([GAME, GAME], indent=2),
        json.dumps([GAME, GAME], sort_keys=True),
        json.dumps(GAME, indent="\t") * 2,
        f"\ufeff{json.dumps(GAME)}\r\n\r\n{json.dumps(GAME)}",
        f"[{json.dumps(GAME)}]\n[{json.dumps(GAME)}]\n",
    ],
    ids=range(5),
)
def test_any_way_of_laying_out_json(text):
    assert ids(text) == ids(text.encode("utf-16")) == [FRIDAY_ID] * 2


@pytest.mark.parametrize(
    ("game", "words"),
    [
        (GAME | {"version": 2}, "newer format"),
        (GAME | {"player": []}, "unknown field `player`"),
        (GAME | {"players": ["Ola", "ola", "X"]}, "twice"),
        (GAME | {"players": ["Ola", "\ud800", "X"]}, "not valid"),
        (GAME | {"players": ["Ola", "\x1b", "X"]}, "control character"),
        (GAME | {"players": None}, "`players`"),
        (GAME | {"place": None, "tags": [None]}, "$.tags[0]"),
        (GAME | {"winners": [3]}, "seat 3"),
        (GAME | {"seed": 2**70}, "seed"),
        (GAME | {"sectors": [{"sector": "Mines"}] * 2}, "twice"),
        (GAME | {"turns": GAME["turns"][1:]}, "Turn 1 is seat 1's"),
        (GAME | {"turns": [GAME["turns"][-1] | {"seat": 0}, GAME["turns"][1]]}, "ended"),
        (GAME | {"pack_data": '{"name": "x"}'}, "faulty"),
        (with_action(verb="conqer"), "Did you mean conquer?"),
        (with_action(verb="attack", player=1), "needs 1 outcome"),
        (with_action(verb="attack", player=4, outcome="won"), "seat 4"),
        (with_action(verb="scout", cards=["A"]), "takes no card"),
        (with_action(verb="herd", sectors=["T1"]), "needs 2 sector"),
        (with_action(verb="move", sectors=["T1; gain 5"]), "not a sector"),
        (with_action(verb="gain", amount=2**31), "9999"),
        (with_action(verb="end"), "opens with a score sheet"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_faulty_game_is_refused_alone(game, words):
    first, (problem,), last = ids("\n".join(map(json.dumps, [GAME, game, GAME])))
    assert (first, problem.line, last) == (FRIDAY_ID, 2, FRIDAY_ID)
    assert words in problem.message


def test_a_broken_line_does_not_stop_the_others():
    line = json.dumps(GAME)
    (problem,), second = ids(f"{line[:99]}\n{line}\n")
    assert (problem.line, problem.code, second) == (1, "bad-json", FRIDAY_ID)


@pytest.mark.parametrize("missing", [1, 2, 500])
def test_a_list_that_was_cut_short_says_so(missing):
    *games, (problem,) = ids(json.dumps([GAME, GAME])[:-missing])
    assert games == [FRIDAY_ID] * (2 if missing == 1 else 1)
    assert "breaks off" in problem.message


def parquet(table, **options):
    out = io.BytesIO()
    pq.write_table(table, out, **options)
    return out.getvalue()


def test_parquet_that_another_program_saved_again():
    table = pq.read_table(io.BytesIO(exported([read(FRIDAY)] * 40, "parquet")))
    assert ids(parquet(table, use_dictionary=False, store_schema=False)) == [FRIDAY_ID] * 40


def test_json_that_a_database_wrote_with_null_for_each_field_left_out(tmp_path):
    games = [read(FRIDAY), read("players: A, B\nwinner: A\nend\nholds: nobody Mines")]
    (tmp_path / "games.parquet").write_bytes(exported(games, "parquet"))
    with duckdb.connect() as database:
        database.execute(f"COPY (FROM '{tmp_path}/games.parquet') TO '{tmp_path}/games.json'")
    data = (tmp_path / "games.json").read_bytes()
    assert b'"place":null' in data
    assert [one.log for one in read_bytes(data)] == games


def test_parquet_is_checked_game_by_game():
    rows = [{"players": ["A", "B"], "winners": [seat]} for seat in (2, 1)]
    first, second = read_bytes(parquet(pa.Table.from_pylist(rows)))
    assert "seat 2" in first.problems[0].message and second.log.header.winners == (1,)


def test_parquet_of_something_else():
    assert "not an export" in refusal(parquet(pa.table({"a": [1]}))).message


def test_damaged_parquet():
    data = exported([read(FRIDAY)], "parquet")
    at = data.index(b"Friday night")
    assert refusal(data[:-9]).code == "damaged-parquet"
    assert refusal(data[:at] + b"f" + data[at + 1 :]).code == "damaged-parquet"


def test_the_index_that_pandas_adds_is_left_out_and_any_other_column_is_named():
    table = pq.read_table(io.BytesIO(exported([read(FRIDAY)], "parquet")))
    assert ids(parquet(table.append_column("__index_level_0__", [[5]]))) == [FRIDAY_ID]
    assert "'rating'" in refusal(parquet(table.append_column("rating", [[5]]))).message


def test_parquet_whose_footer_counts_more_games_than_it_gives():
    data = exported([read(FRIDAY)] * 3, "parquet")
    count, groups = b"\x16\x06", b"\x19\x1c"  # in Thrift: the file has 3 rows, then one row group
    assert data.count(count + groups) == 1
    (problem,) = ids(data.replace(count + groups, b"\x16\x08" + groups))[-1]
    assert problem.code == "damaged-parquet"
