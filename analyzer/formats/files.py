"""The way in: from a path, bytes or a text to its games, whatever the format.

A file is first cut into pieces, which is cheap. Reading a piece is the costly part, and can be done
in any process. `registry.py` says which format a file is in.
"""

import io
import os
import shutil
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, count
from pathlib import Path, PurePosixPath
from tempfile import SpooledTemporaryFile
from typing import IO, Final

from analyzer.formats.carried_aliases import without_alias_lines, without_aliases
from analyzer.formats.containers.archive import Allowance
from analyzer.formats.containers.decoding import (
    BLOCK,
    UTF_8,
    Encoding,
    encoding_of,
    guess_warning,
    text_blocks,
)
from analyzer.formats.foreign import refuse_binary, refuse_foreign
from analyzer.formats.notation.quoting import NOT_TEXT, tidy
from analyzer.formats.reading import USUAL_LIMITS, Answered, Piece, Reading, refused
from analyzer.formats.registry import raw_reader, text_reader
from analyzer.formats.sources import NO_CHOICES, Choices, Member, RawFile, TextFile
from analyzer.limits import Limits
from analyzer.problems import Refusal
from analyzer.words import say

_IN_MEMORY: Final = 16 * BLOCK
_NUMBERS: Final = count(1)
_CLUTTER: Final = ("__macosx", "thumbs.db", "desktop.ini")


def read_text(text: str, file: str = "", limits: Limits = USUAL_LIMITS) -> Iterator[Reading]:
    """The games in a text: the notation, or pasted JSON, XML or spreadsheet cells."""
    plain = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    blocks = (plain[at : at + BLOCK] for at in range(0, len(plain), BLOCK))
    cut = _guarded(_of_text(blocks, file, limits, NO_CHOICES), file)
    return _read(_OfFile(piece, 0) for piece in cut)


def read_bytes(data: bytes, file: str = "", limits: Limits = USUAL_LIMITS) -> Iterator[Reading]:
    return _read(pieces_of_bytes(data, file, limits))


def read_path(path: str | os.PathLike[str], limits: Limits = USUAL_LIMITS) -> Iterator[Reading]:
    """The games in a file, or in every file under a folder."""
    return _read(pieces(path, limits))


def _read(cut: Iterator[Piece]) -> Iterator[Reading]:
    return chain.from_iterable(piece.read() for piece in cut)


def pieces_of_bytes(
    data: bytes, file: str = "", limits: Limits = USUAL_LIMITS, choices: Choices = NO_CHOICES
) -> Iterator[Piece]:
    raw = RawFile(file, io.BytesIO(data), limits, choices, Allowance(limits))
    return _guarded(_of_file(raw), file)


def pieces_of_stream(
    stream: IO[bytes], file: str = "", limits: Limits = USUAL_LIMITS, choices: Choices = NO_CHOICES
) -> Iterator[Piece]:
    """For a local stream of any size, such as standard input."""
    with SpooledTemporaryFile(_IN_MEMORY) as copy:
        shutil.copyfileobj(stream, copy)
        yield from _guarded(_of_file(RawFile(file, copy, limits, choices)), file)


def pieces(
    path: str | os.PathLike[str], limits: Limits = USUAL_LIMITS, choices: Choices = NO_CHOICES
) -> Iterator[Piece]:
    # A name that is not UTF-8 would otherwise carry surrogates into every report.
    file = NOT_TEXT.sub("\ufffd", str(path))
    return _guarded(_of_path(Path(path), file, limits, choices), file)


def _guarded(cut: Iterator[Piece], file: str) -> Iterator[Piece]:
    """A refusal ends its own file and no other."""
    try:
        yield from cut
    except Refusal as refusal:
        yield Answered([refused(file, refusal)])


def _of_path(path: Path, file: str, limits: Limits, choices: Choices) -> Iterator[Piece]:
    try:
        if path.is_dir():
            yield from _of_folder(path, limits, choices)
            return
        with path.open("rb") as stream:
            if stream.seekable():
                yield from _of_file(RawFile(file, stream, limits, choices))
            else:
                yield from pieces_of_stream(stream, file, limits, choices)
    except OSError as error:
        message = say(
            "This cannot be opened: {why}. Check the path.", why=error.strerror or str(error)
        )
        raise Refusal("unreadable", message) from error


def _of_folder(folder: Path, limits: Limits, choices: Choices) -> Iterator[Piece]:
    found = False
    for path in _files_under(folder):
        found = True
        yield from pieces(path, limits, choices)
    if not found:
        raise Refusal(
            "empty-file", say("This folder has no files. Choose one that holds game logs.")
        )


def _files_under(folder: Path) -> Iterator[Path]:
    for path in sorted(folder.iterdir()):
        if _is_clutter(path.name):
            continue
        if path.is_dir():
            if not path.is_symlink():  # a link could lead round in a circle
                yield from _files_under(path) if os.access(path, os.R_OK) else [path]
        elif path.is_file() or not path.exists():
            yield path


def _is_clutter(name: str) -> bool:
    """What systems and editors leave beside people's files."""
    return name.lower() in _CLUTTER or (name.startswith((".", "~$")) and name != "..")


def _of_file(raw: RawFile) -> Iterator[Piece]:
    reader, number = raw_reader(raw), next(_NUMBERS)
    if reader is None:
        refuse_foreign(raw.head)
        encoding = encoding_of(raw.stream, raw.choices.encoding)
        for piece in _of_text(text_blocks(raw.stream, encoding), raw.name, raw.limits, raw.choices):
            yield _OfFile(piece, number, encoding)
        return
    found = False
    for part in reader.read(raw):
        if not isinstance(part, Member):
            found = True
            yield _OfFile(part, number)
        elif not any(map(_is_clutter, PurePosixPath(part.path).parts)):
            found = True
            name = f"{raw.name}/{part.path[-300:]}".removeprefix("/" * (not raw.name))
            name = NOT_TEXT.sub("\ufffd", name)
            yield from _guarded(_of_member(part, name, raw), name)
    if not found:
        raise Refusal(
            "empty-file", say("This archive has no files. Choose one that holds game logs.")
        )


def _of_member(member: Member, file: str, outer: RawFile) -> Iterator[Piece]:
    with SpooledTemporaryFile(_IN_MEMORY) as copy:
        for block in member.blocks:
            copy.write(block)
        allowance, depth = outer.archive.allowance, outer.depth + 1
        yield from _of_file(RawFile(file, copy, outer.limits, outer.choices, allowance, depth))


def _of_text(blocks: Iterator[str], file: str, limits: Limits, choices: Choices) -> Iterator[Piece]:
    head = next(blocks, "")
    head += next(blocks, "")
    if len(head) < BLOCK // 4 and not tidy(head):
        raise Refusal(
            "empty-file", say("This file is empty. A log starts with `players: Ola, Marek`.")
        )
    refuse_binary(head)
    yield from text_reader(head).read(TextFile(file, head, chain([head], blocks), limits, choices))


@dataclass
class _OfFile:
    """A piece whose games are told what concerns their file as a whole."""

    piece: Piece
    number: int
    encoding: Encoding = UTF_8

    @property
    def size(self) -> int:
        return self.piece.size

    def read(self) -> Iterator[Reading]:
        warning = None
        for reading in self.piece.read():
            reading.file_number = self.number
            if reading.log and reading.log.turns[0].comments:
                reading.log, reading.aliases = without_aliases(reading.log)
                reading.source = (
                    without_alias_lines(reading.source) if reading.aliases else reading.source
                )
            # A guessed encoding is said by the first game that shows it.
            if not warning and (warning := guess_warning(self.encoding, reading.source)):
                reading.problems.append(warning)
            yield reading
