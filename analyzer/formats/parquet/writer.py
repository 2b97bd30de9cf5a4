"""Writes Parquet: one row a game, in the shape of the JSON."""

from collections.abc import Iterable
from typing import IO, Any, Final

import msgspec
import pyarrow as pa
import pyarrow.parquet as pq
from msgspec import inspect

from analyzer.formats.json.log_data import GameData

_ACTIONS_IN_A_GROUP: Final = 30_000


def _arrow_type(shape: inspect.Type) -> pa.DataType:
    if isinstance(shape, inspect.Metadata):
        return _arrow_type(shape.type)
    if isinstance(shape, inspect.UnionType):
        return _arrow_type(next(one for one in shape.types if one != inspect.NoneType()))
    if isinstance(shape, inspect.VarTupleType):
        return pa.list_(_arrow_type(shape.item_type))
    if isinstance(shape, inspect.StructType):
        return pa.struct([pa.field(one.name, _arrow_type(one.type)) for one in shape.fields])
    if isinstance(shape, inspect.LiteralType):
        return pa.int64() if isinstance(shape.values[0], int) else pa.string()
    plain: dict[type, pa.DataType] = {
        inspect.IntType: pa.int64(),
        inspect.FloatType: pa.float64(),
        inspect.BoolType: pa.bool_(),
        inspect.DateType: pa.date32(),
        inspect.StrType: pa.string(),
    }
    return plain[type(shape)]


def write_parquet(games: Iterable[GameData], out: IO[bytes]) -> None:
    row: Any = _arrow_type(inspect.type_info(GameData))
    schema = pa.schema(list(row))
    with pq.ParquetWriter(out, schema, compression="zstd", write_page_checksum=True) as writer:
        rows, actions = [], 0
        for game in games:
            rows.append({**msgspec.to_builtins(game), "date": game.date})
            actions += 20 + sum(len(turn.actions) for turn in game.turns)
            if actions >= _ACTIONS_IN_A_GROUP:
                writer.write_table(pa.Table.from_pylist(rows, schema))
                rows, actions = [], 0
        if rows:
            writer.write_table(pa.Table.from_pylist(rows, schema))
