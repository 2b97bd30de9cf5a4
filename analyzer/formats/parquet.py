"""Parquet as we export it: one row a game, in the shape of the JSON."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import IO, Any, Final

import msgspec
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from msgspec import inspect

from analyzer.formats.archive import Allowance
from analyzer.formats.carried_packs import CarriedPacks, with_its_pack
from analyzer.formats.json_checks import misshapen, read_data
from analyzer.formats.json_log import GameData
from analyzer.formats.reading import Answered, Piece, Reading, past_limit, refused
from analyzer.game.pack import Pack
from analyzer.game.problems import Refusal
from analyzer.limits import MB, Limits

_ACTIONS_IN_A_GROUP: Final = 30_000
_GAMES_IN_A_PIECE: Final = 32
_BYTES_IN_A_VALUE: Final = 16  # once decoded, with its offsets and levels
_VALUES_IN_AN_ACTION: Final = 12
_DAMAGE: Final = (pa.ArrowException, OSError, ValueError, OverflowError, KeyError)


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


@dataclass
class ParquetPiece:
    file: str
    limits: Limits
    batch: pa.RecordBatch
    packs: tuple[Pack, ...]
    size: int

    def read(self) -> Iterator[Reading]:
        for at in range(self.batch.num_rows):
            try:
                game = self._game(self.batch.slice(at, 1))
            except Refusal as refusal:
                yield refused(self.file, refusal)
            else:
                yield with_its_pack(read_data(game, self.file, None, self.limits), self.packs)

    def _game(self, row: pa.RecordBatch) -> GameData:
        most = 10 * _VALUES_IN_AN_ACTION * self.limits.game_actions
        try:
            if self.size > most // _VALUES_IN_AN_ACTION and sum(map(_weight, row.columns)) > most:
                raise past_limit("This game", "game_actions", self.limits)
            return msgspec.convert(_without_nulls(row.to_pylist()[0]), GameData)
        except msgspec.MsgspecError as error:
            raise misshapen(error) from error
        except _DAMAGE as error:
            raise _damaged() from error


def parquet_pieces(
    stream: IO[bytes], file: str, limits: Limits, allowance: Allowance | None
) -> Iterator[Piece]:
    """With no allowance the file may be of any size, and only each row group is limited."""
    carried, games = CarriedPacks(), 0
    try:
        for batch in _batches(stream, limits, allowance):
            batch.validate(full=True)
            games += batch.num_rows
            weight = sum(map(_weight, batch.columns))
            if weight > limits.unpacked_mb * MB:
                raise past_limit("This file", "unpacked_mb", limits)
            packs = batch["pack_data"].to_pylist() if "pack_data" in batch.schema.names else []
            for text in packs:
                try:
                    if text and isinstance(text, str):
                        carried.add(text)
                except Refusal as refusal:
                    yield Answered([refused(file, refusal)])
            yield ParquetPiece(file, limits, batch, carried.packs, weight // 2)
    except _DAMAGE as error:
        raise _damaged() from error
    if not games:
        raise Refusal("empty-file", "This Parquet file holds no game.")


def _batches(
    stream: IO[bytes], limits: Limits, allowance: Allowance | None
) -> Iterator[pa.RecordBatch]:
    about = pq.read_metadata(stream)
    columns = [about.schema.column(at) for at in range(min(about.num_columns, 200))]
    names = {column.path.partition(".")[0] for column in columns}
    if "players" not in names or not names <= set(GameData.__struct_fields__):
        raise Refusal(
            "unknown-format",
            "This Parquet file is not an export of games. Make one with "
            "`tortuga export --format parquet`.",
        )
    for at in range(about.num_row_groups):
        group = about.row_group(at)
        chunks = [group.column(index) for index in range(group.num_columns)]
        values = sum(max(0, chunk.num_values) for chunk in chunks)
        size = sum(max(0, chunk.total_uncompressed_size) for chunk in chunks)
        Allowance(limits).spend(size + values * _BYTES_IN_A_VALUE)
        if allowance is not None:
            allowance.spend(size + values)
    # As dictionaries, texts are weighed before one of them is copied into a million places.
    texts = [column.path for column in columns if column.physical_type == "BYTE_ARRAY"]
    source = pq.ParquetFile(
        stream, metadata=about, read_dictionary=texts, page_checksum_verification=True
    )
    for at in range(about.num_row_groups):
        yield from source.iter_batches(_GAMES_IN_A_PIECE, row_groups=[at], use_threads=False)


def _weight(array: Any) -> int:
    """How many values and characters an array holds, once spelled out."""
    kind = array.type
    if pa.types.is_struct(kind):
        return sum(map(_weight, array.flatten()))
    if pa.types.is_list(kind) or pa.types.is_large_list(kind):
        return len(array) + _weight(array.flatten())
    if pa.types.is_dictionary(kind):
        lengths = pc.binary_length(array.dictionary).take(array.indices)
        return len(array) + int(pc.sum(lengths).as_py() or 0)
    if pa.types.is_nested(kind):
        raise _damaged()
    return len(array)


def _without_nulls(value: Any) -> Any:
    """In Parquet a field that was left out is null. A sector's holder alone may be so."""
    if isinstance(value, list):
        return [_without_nulls(item) for item in value]
    if isinstance(value, dict):
        return {
            key: _without_nulls(item)
            for key, item in value.items()
            if item is not None or key == "seat"
        }
    return value


def _damaged() -> Refusal:
    return Refusal("damaged-parquet", "This Parquet file is damaged or cut short. Export it again.")
