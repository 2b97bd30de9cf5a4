"""What docs/store.md says of the files is true."""

import re

import duckdb

from analyzer.store.query.filters import NAMES
from analyzer.store.segments.schema import ACTIONS, LOGS
from tests.store.samples import game, put
from tests.support import ROOT

MANUAL = (ROOT / "docs" / "store.md").read_text(encoding="utf-8")


def test_every_column_and_filter_is_described():
    assert [
        name for name in (*LOGS.names, *ACTIONS.names, *NAMES) if f"`{name}`" not in MANUAL
    ] == []


def test_plain_duckdb_reads_just_the_live_games_of_a_compacted_backup(
    store, tortuga, tmp_path, monkeypatch
):
    first = put(store, game(1), game(2))
    put(store, game(1, more="game: Edited"), replaces=first)
    store.retract(put(store, game(3)))
    monkeypatch.chdir(tmp_path)
    assert tortuga("backup", "snapshot").exit_code == 0
    assert tortuga("compact", "--store", "snapshot").exit_code == 0
    (sql,) = re.findall(r"```sql\n(.*?)```", MANUAL, re.DOTALL)
    with duckdb.connect() as plain:
        assert plain.sql(sql).fetchall()[:2] == [("played", "conquer", 4), ("played", "buy", 2)]
