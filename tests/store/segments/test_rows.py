"""Every log comes back from Parquet as it went in."""

from dataclasses import fields

import pyarrow as pa
import pyarrow.parquet as pq
from hypothesis import given, settings
from hypothesis import strategies as st

from analyzer.game.actions import HIDDEN_VERBS, NOBODY, SHEET_VERBS, TABLE_VERBS, Action, ScoreSheet
from analyzer.game.log import Comment, Header, Log, PackRef, Placement, RingSector, Turn
from analyzer.store.segments.rows import RowBuilder, log_of


def tuples(of):
    return st.lists(of, max_size=3).map(tuple)


text = st.text(max_size=6)
seat = st.integers(NOBODY, 4)
sheets = st.builds(
    ScoreSheet,
    tuples(st.tuples(st.integers(0, 4), st.floats(allow_nan=False))),
    tuples(st.tuples(text, seat)),
)
ACTION = {
    "verb": st.sampled_from([*TABLE_VERBS, *SHEET_VERBS, *HIDDEN_VERBS]),
    "player": seat,
    "sectors": tuples(text),
    "cards": tuples(text),
    "amount": st.none() | st.integers(-(2**63), 2**63 - 1),
    "outcome": st.sampled_from(["", "won", "lost", "tied"]),
    "irregular": st.booleans(),
    "sheet": st.none() | sheets,
}
HEADER = {
    **dict.fromkeys(["players", "ships", "tags", "notes", "bots"], tuples(text)),
    **dict.fromkeys(["variant", "origin", "detail", "ref", "title", "place"], text),
    "sectors": tuples(st.builds(Placement, text, text)),
    "ring": tuples(st.builds(RingSector, text, text)),
    "order_known": st.booleans(),
    "date": st.none() | st.dates(),
    "winners": tuples(st.integers(0, 4)),
    "ended": st.none() | text,
    "pack": st.none() | st.builds(PackRef, text, text),
    "seed": st.none() | st.integers(-(10**30), 10**30),
    "ranks": tuples(st.integers(1, 5)),
    "minutes": st.none() | st.integers(1, 24 * 60),
    "time": st.none() | st.times().map(lambda at: at.replace(second=0, microsecond=0)),
}
turns = st.builds(
    Turn,
    seat,
    st.lists(st.builds(Action, **ACTION), max_size=3),
    st.lists(st.builds(Comment, st.integers(0, 3), text), max_size=2),
)
logs = st.builds(Log, st.builds(Header, **HEADER), st.lists(turns, min_size=1, max_size=3))


def test_the_round_trip_covers_every_field():
    assert set(HEADER) == {one.name for one in fields(Header)}
    assert set(ACTION) == set(Action._fields)


@settings(max_examples=60)
@given(st.lists(logs, max_size=3))
def test_any_logs_survive_parquet(originals):
    builder = RowBuilder()
    for log in originals:
        builder.add("0" * 16, log, "", "")
    rows, actions = map(through_parquet, builder.tables())
    found, start = [], 0
    for row in rows.to_pylist():
        found.append(log_of(row, actions.slice(start, row["action_count"])))
        start += row["action_count"]
    assert found == originals


def through_parquet(table):
    sink = pa.BufferOutputStream()
    pq.write_table(table, sink, store_schema=False)
    return pq.ParquetFile(pa.BufferReader(sink.getvalue())).read()
