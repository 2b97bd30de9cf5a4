"""A file as a format's reader gets it: as bytes, or as text."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import IO, Final, NamedTuple

from analyzer.formats.containers.archive import ZIP, Allowance, Archive
from analyzer.limits import Limits


@dataclass(frozen=True)
class Choices:
    """What the user has said about how to read the files. What is left empty is worked out."""

    encoding: str = ""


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
