"""A file as a format's reader gets it: as bytes, or as text."""

import csv
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import IO, Final, NamedTuple

from analyzer.formats.containers.archive import ZIP, Allowance, Archive
from analyzer.formats.containers.decoding import codec_named
from analyzer.formats.file_dates import DATE_ORDERS
from analyzer.formats.score_tables.layout import Answers, meaning_named
from analyzer.limits import Limits
from analyzer.problems import Refusal
from analyzer.words import either, say


@dataclass(frozen=True)
class Choices:
    """What the user has said about how to read the files. What is left empty is worked out."""

    encoding: str = ""
    dates: str = ""  # one of `DATE_ORDERS`
    columns: tuple[tuple[str, str], ...] = ()  # a score table's heading or letter, and its meaning
    tables: tuple[Answers, ...] = ()  # about tables that they have seen, the latest first

    @staticmethod
    def parse(encoding: str = "", dates: str = "", columns: Iterable[str] = ()) -> "Choices":
        """Each of `columns` is a list such as `C=winner,"Kowalski, J.=score:Jan"`."""
        if dates and dates not in DATE_ORDERS:
            message = say("Dates are read as {orders}.", orders=either(DATE_ORDERS))
            raise Refusal("bad-dates", message)
        lists = csv.reader(
            (" ".join(one[:50_000].split()) for one in columns), skipinitialspace=True
        )
        pairs = [item.rpartition("=") for items in lists for item in items if item]
        if stray := next((meaning for name, _, meaning in pairs if not name), None):
            message = say('"{text}" lacks its column. Write it like C=winner.', text=stray[:40])
            raise Refusal("bad-columns", message)
        named = tuple((name.strip(), str(meaning_named(meaning))) for name, _, meaning in pairs)
        return Choices(encoding and codec_named(encoding), dates, named)


NO_CHOICES: Final = Choices()


@dataclass
class RawFile:
    name: str
    stream: IO[bytes]
    limits: Limits
    choices: Choices
    # For all that is unpacked from it. A local file has none, and each part is bounded by itself.
    allowance: Allowance | None = None
    depth: int = 0  # how many archives it lies in

    @cached_property
    def head(self) -> bytes:
        self.stream.seek(0)
        return self.stream.read(4096)

    @property
    def is_zip(self) -> bool:
        return self.head.startswith(ZIP)

    @cached_property
    def archive(self) -> Archive:
        return Archive(self.stream, self.allowance or Allowance(self.limits))


class TextFile(NamedTuple):
    name: str
    head: str  # its first two blocks
    blocks: Iterator[str]  # all of it
    limits: Limits
    choices: Choices


class Member(NamedTuple):
    """A file in an archive, still packed."""

    path: str
    blocks: Iterator[bytes]
