"""Zip files, opened only within the limits. Workbooks are zip files too."""

import zipfile
import zlib
from collections.abc import Iterator
from typing import IO, Final

from analyzer.formats.reading import past_limit
from analyzer.limits import MB, Limits
from analyzer.problems import Refusal
from analyzer.words import say

ZIP: Final = (b"PK\x03\x04", b"PK\x05\x06")

_DAMAGE: Final = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    OSError,
    ValueError,
    OverflowError,
    NotImplementedError,
)
_ENTRY_MARK: Final = b"PK\x01\x02"
_BLOCK: Final = 256 * 1024


class Allowance:
    """What may still be unpacked. An archive shares it with every archive and workbook inside."""

    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self.bytes_left = limits.unpacked_mb * MB
        self._files = limits.archive_files

    def spend(self, size: int, files: int = 0) -> None:
        if files > self._files:
            raise past_limit(say("This file"), "archive_files", self.limits)
        if size > self.bytes_left:
            raise past_limit(say("This file"), "unpacked_mb", self.limits)
        self.bytes_left -= size
        self._files -= files


class Archive:
    def __init__(self, stream: IO[bytes], allowance: Allowance) -> None:
        _check_entries(stream, allowance.limits)
        try:
            self._zip = zipfile.ZipFile(stream)
        except _DAMAGE as error:
            raise _damaged() from error
        self.allowance = allowance
        self.members = [one for one in self._zip.infolist() if not path_of(one).endswith("/")]
        self._by_path = {path_of(member): member for member in self.members}
        self.names = self._by_path.keys()
        # `zipfile` never gives more than a member's stated size.
        allowance.spend(sum(member.file_size for member in self.members), len(self.members))

    def blocks(self, member: str | zipfile.ZipInfo) -> Iterator[bytes]:
        if isinstance(member, str):
            if member not in self.names:
                raise _damaged()
            member = self._by_path[member]
        if member.flag_bits & 1:
            raise Refusal("encrypted", say("This file has a password. Save it without one."))
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            # The other methods cannot be unpacked a little at a time.
            message = say(
                "This zip uses an unusual compression. Zip it again with the usual settings."
            )
            raise Refusal("unknown-format", message)
        try:
            with self._zip.open(member) as packed:
                while block := packed.read(_BLOCK):
                    yield block
        except _DAMAGE as error:
            raise _damaged() from error


def path_of(member: zipfile.ZipInfo) -> str:
    """Some Windows programs write their own slash into a zip."""
    return member.filename.replace("\\", "/")


def _check_entries(stream: IO[bytes], limits: Limits) -> None:
    """Counts the entries before `zipfile` builds an object for each. Folders are entries too."""
    stream.seek(0)
    entries = 0
    while block := stream.read(4 * _BLOCK):
        entries += block.count(_ENTRY_MARK)
        if entries > 4 * limits.archive_files + 100:
            raise past_limit(say("This file"), "archive_files", limits)


def _damaged() -> Refusal:
    message = say("This archive or workbook is damaged or cut short. Save or download it again.")
    return Refusal("damaged-archive", message)
