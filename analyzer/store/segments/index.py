"""A segment's ids in order, so that finding a game is a binary search in each segment."""

import struct
from bisect import bisect_left
from collections.abc import Iterator
from typing import Final, Literal, NamedTuple

import pyarrow as pa

from analyzer.store.segments.rows import values

Standing = Literal["live", "retracted", "replaced"]
COLUMNS: Final = ["game_id", "revision", "standing", "current"]

_STANDINGS: Final[tuple[Standing, ...]] = ("live", "retracted", "replaced")
# Big-endian, so that the bytes sort by id and then by revision.
_ENTRY: Final = struct.Struct(">8sIIB?")


class IndexEntry(NamedTuple):
    id: str
    revision: int
    row: int
    standing: Standing
    current: bool


def entries_of(logs: pa.Table, first_row: int = 0) -> list[bytes]:
    """Sorted and joined, these are an index."""
    rows = enumerate(zip(*(values(logs, name) for name in COLUMNS), strict=True), first_row)
    return [
        _ENTRY.pack(bytes.fromhex(game), revision, row, _STANDINGS.index(standing), current)
        for row, (game, revision, standing, current) in rows
    ]


class Index:
    def __init__(self, data: bytes) -> None:
        self._data = data
        self._offsets = range(0, len(data), _ENTRY.size)

    def __iter__(self) -> Iterator[IndexEntry]:
        return map(self._entry, self._offsets)

    def starting_with(self, prefix: str) -> Iterator[IndexEntry]:
        """The entries of an id, or of all the ids that start with these hex digits."""
        data, lowest = self._data, bytes.fromhex(prefix.ljust(16, "0"))
        first = bisect_left(self._offsets, lowest, key=lambda at: data[at : at + 8])
        for offset in self._offsets[first:]:
            if not data[offset : offset + 8].hex().startswith(prefix):
                return
            yield self._entry(offset)

    def _entry(self, offset: int) -> IndexEntry:
        game, revision, row, standing, current = _ENTRY.unpack_from(self._data, offset)
        return IndexEntry(game.hex(), revision, row, _STANDINGS[standing], current)
