"""The process that unpacks a Parquet export, and prints each game as a line of JSON.

It takes the file on standard input. Its first line is empty, and says that it has started. The
last is `.` if all was read, or `!` and a refusal.
"""

import json
import sys
from collections.abc import Iterator
from contextlib import suppress
from typing import IO, Any, Final

import msgspec
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from analyzer.formats.json.log_data import GameData, without_nulls
from analyzer.formats.reading import past_limit
from analyzer.limits import MB, Limits
from analyzer.problems import Refusal
from analyzer.words import say
from analyzer.words.message import to_wire

_PANDAS_INDEX: Final = "__index_level_0__"  # pandas adds it once rows were picked out
_GAMES_AT_A_TIME: Final = 32
_BYTES_IN_A_VALUE: Final = 16  # once decoded, with its offsets and levels
_WEIGHT_OF_AN_ACTION: Final = 120  # far more values and characters than a real one has


def lines(stream: IO[bytes], limits: Limits, most: int) -> Iterator[bytes]:
    """`most` bounds the bytes that the whole file unpacks to."""
    heaviest = _WEIGHT_OF_AN_ACTION * limits.game_actions
    for batch in _batches(stream, limits, most):
        batch.validate(full=True)
        heavy = sum(map(_weight, batch.columns)) > heaviest
        for part in [batch.slice(at, 1) for at in range(batch.num_rows)] if heavy else [batch]:
            if heavy and sum(map(_weight, part.columns)) > heaviest:
                raise past_limit(say("A game in this file"), "game_actions", limits)
            for row in part.to_pylist():
                yield msgspec.json.encode(without_nulls(row)) + b"\n"


def _batches(stream: IO[bytes], limits: Limits, most: int) -> Iterator[pa.RecordBatch]:
    about = pq.read_metadata(stream)
    columns = [about.schema.column(at) for at in range(about.num_columns)]
    names = {column.path.partition(".")[0] for column in columns}
    names.discard(_PANDAS_INDEX)
    if "players" not in names:
        raise Refusal(
            "unknown-format",
            say("This Parquet file is not an export of games. Export the games as Parquet again."),
        )
    if strangers := sorted(names - set(GameData.__struct_fields__)):
        listed = ", ".join([repr(name[:40]) for name in strangers[:5]])
        message = say(
            "This Parquet file has columns that no export has: {columns}. Take them out.",
            columns=listed,
        )
        raise Refusal("unknown-format", message)
    for at in range(about.num_row_groups):
        group = about.row_group(at)
        chunks = [group.column(index) for index in range(group.num_columns)]
        values = sum(max(0, chunk.num_values) for chunk in chunks)
        size = sum(max(0, chunk.total_uncompressed_size) for chunk in chunks)
        most -= size + 4 * values
        if most < 0 or size + values * _BYTES_IN_A_VALUE > limits.unpacked_mb * MB:
            raise past_limit(say("This file"), "unpacked_mb", limits)
    # As dictionaries, texts are weighed before one of them is copied into a million places.
    texts = [column.path for column in columns if column.physical_type == "BYTE_ARRAY"]
    source = pq.ParquetFile(
        stream,
        metadata=about,
        read_dictionary=texts,
        page_checksum_verification=True,
        # A thread that reads ahead may still hold Python's bytes at exit, and then aborts.
        pre_buffer=False,
    )
    games = 0
    for at in range(about.num_row_groups):
        for batch in source.iter_batches(_GAMES_AT_A_TIME, row_groups=[at], use_threads=False):
            games += batch.num_rows
            yield batch.select([name for name in batch.schema.names if name != _PANDAS_INDEX])
    if games != about.num_rows:  # Arrow stops without a word where a damaged footer tells it to
        raise ValueError(f"{games} games were read of {about.num_rows}")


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
        raise ValueError(f"{kind} is no type of an export")
    return len(array)


def _confine(limits: Limits) -> None:
    with suppress(ImportError, ValueError, OSError):  # Windows has no such limits
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        memory = (512 + 2 * limits.unpacked_mb) * MB
        resource.setrlimit(resource.RLIMIT_DATA, (memory, memory))


def main(settings: str, most: str) -> None:
    limits, out = Limits(**json.loads(settings)), sys.stdout.buffer
    _confine(limits)
    out.write(b"\n")
    out.flush()
    try:
        out.writelines(lines(sys.stdin.buffer, limits, int(most)))
        out.write(b".\n")
    except Refusal as refusal:
        out.write(b"!" + json.dumps([refusal.code, to_wire(refusal.message)]).encode() + b"\n")
    out.flush()


if __name__ == "__main__":
    main(*sys.argv[1:])
