"""The manifest, which says what the store holds, and the sealed JSON in which it is written."""

import zlib
from datetime import UTC, datetime
from pathlib import Path
from typing import TypeVar

import msgspec
from msgspec import Struct

from analyzer.problems import Refusal
from analyzer.store.segments.disk import damaged, missing, sync
from analyzer.store.segments.layout import DESCRIPTION
from analyzer.store.segments.schema import FORMAT
from analyzer.words import say

T = TypeVar("T")


class Segment(Struct, frozen=True):
    """A folder of files that never change: some revisions of games, and their facts."""

    name: str  # ORDER-GENERATION-RANDOM
    rows: int
    past: int  # rows that are not `current`
    facts: str  # the kind of facts that it holds
    files: dict[str, tuple[int, int]]  # size and CRC-32
    supersedes: tuple[str, ...] = ()
    hidden: tuple[str, ...] = ()  # games whose `current` row has been outdated since


class Record(Struct, frozen=True):
    """A change that is not to one game's log."""

    number: int
    kind: str  # player alias, card alias, pack, default pack, kept pack or purge
    subject: str
    value: str
    at: datetime
    by: str


class Manifest(Struct, frozen=True):
    version: str = "empty"  # new with each change of content, and kept by a compaction
    commit: int = 0
    epoch: int = 0  # rises whenever segments retire
    segments: tuple[Segment, ...] = ()
    records: tuple[Record, ...] = ()
    retired: dict[str, int] = {}  # segments to delete, with the last epoch that used them
    spared: bool = False  # whether everything was given its spare, so that none may be missing

    def record(self, kind: str, subject: str, value: str, by: str, skip: int = 0) -> Record:
        """The next record, or the one `skip` after it."""
        last = self.records[-1].number if self.records else 0
        return Record(last + 1 + skip, kind, subject, value, now(), by)


class _Sealed(Struct):
    format: int
    crc32: object = None  # a newer format must be told from damage, however it is laid out
    content: msgspec.Raw = msgspec.Raw(b"null")


def now() -> datetime:
    return datetime.now(UTC)


def seal(value: object) -> bytes:
    content = msgspec.json.encode(value)
    return msgspec.json.encode(_Sealed(FORMAT, _crc(FORMAT, content), msgspec.Raw(content)))


def unseal(path: Path, data: bytes, kind: type[T]) -> T:
    try:
        sealed = msgspec.json.decode(data, type=_Sealed)
        # The checksum covers the format, so that a flipped digit is not taken for a newer one.
        matches = sealed.crc32 == _crc(FORMAT, bytes(sealed.content))
        if sealed.format > FORMAT and not matches:
            message = say(
                "{path} has store format {found}, and this version reads format {known}. "
                "Nothing was changed. Upgrade tortuga-analyzer to open it.",
                path=str(path),
                found=sealed.format,
                known=FORMAT,
            )
            raise Refusal("store-newer", message)
        if not matches or sealed.format != FORMAT:
            raise damaged(path)
        return msgspec.json.decode(sealed.content, type=kind)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise damaged(path, say("it cannot be read")) from error


def read_sealed(path: Path, kind: type[T]) -> T:
    try:
        return unseal(path, path.read_bytes(), kind)
    except FileNotFoundError:
        raise missing(path) from None


def write_description(folder: Path, segment: Segment) -> None:
    """Into a folder that is not yet the store's, and that the caller syncs afterwards."""
    (folder / DESCRIPTION).write_bytes(seal(msgspec.structs.replace(segment, hidden=())))
    sync(folder / DESCRIPTION, last=False)


def _crc(format: int, content: bytes) -> int:
    return zlib.crc32(content, zlib.crc32(b"%d" % format))
