"""The way in: from a path, bytes or a text to its games, whatever the format.

A file is first cut into pieces, which is cheap. Reading a piece is the costly part, and can be done
in any process. Each format's module is imported only when a file needs it.
"""

import io
import os
import shutil
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from pathlib import Path, PurePosixPath
from tempfile import SpooledTemporaryFile
from typing import IO, TYPE_CHECKING, Final

from analyzer.formats import recognition
from analyzer.formats.containers.decoding import BLOCK, encoding_of, text_blocks
from analyzer.formats.notation.quoting import NOT_TEXT, tidy
from analyzer.formats.notation.text import notation_pieces
from analyzer.formats.reading import USUAL_LIMITS, Answered, Piece, Reading, refused
from analyzer.formats.spreadsheets.delimited import delimited_rows, separator_of
from analyzer.limits import Limits
from analyzer.problems import Problem, Refusal

if TYPE_CHECKING:
    from analyzer.formats.containers.archive import Allowance, Archive

_IN_MEMORY: Final = 16 * BLOCK
_ARCHIVE_DEPTH: Final = 3
_CLUTTER: Final = ("__macosx", "thumbs.db", "desktop.ini")


def read_text(text: str, file: str = "", limits: Limits = USUAL_LIMITS) -> Iterator[Reading]:
    """The games in a text: the notation, or pasted JSON, XML or spreadsheet cells."""
    plain = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    blocks = (plain[at : at + BLOCK] for at in range(0, len(plain), BLOCK))
    return _read(_guarded(_of_text(blocks, file, limits), file))


def read_bytes(data: bytes, file: str = "", limits: Limits = USUAL_LIMITS) -> Iterator[Reading]:
    return _read(pieces_of_bytes(data, file, limits))


def read_path(path: str | os.PathLike[str], limits: Limits = USUAL_LIMITS) -> Iterator[Reading]:
    """The games in a file, or in every file under a folder."""
    return _read(pieces(path, limits))


def _read(cut: Iterator[Piece]) -> Iterator[Reading]:
    return chain.from_iterable(piece.read() for piece in cut)


def pieces_of_bytes(data: bytes, file: str = "", limits: Limits = USUAL_LIMITS) -> Iterator[Piece]:
    return _guarded(_of_file(io.BytesIO(data), file, limits, bounded=True), file)


def pieces_of_stream(
    stream: IO[bytes], file: str = "", limits: Limits = USUAL_LIMITS
) -> Iterator[Piece]:
    """For a local stream of any size, such as standard input."""
    with SpooledTemporaryFile(_IN_MEMORY) as copy:
        shutil.copyfileobj(stream, copy)
        yield from _guarded(_of_file(copy, file, limits), file)


def pieces(path: str | os.PathLike[str], limits: Limits = USUAL_LIMITS) -> Iterator[Piece]:
    # A name that is not UTF-8 would otherwise carry surrogates into every report.
    file = NOT_TEXT.sub("\ufffd", str(path))
    return _guarded(_of_path(Path(path), file, limits), file)


def _guarded(cut: Iterator[Piece], file: str) -> Iterator[Piece]:
    """A refusal ends its own file and no other."""
    try:
        yield from cut
    except Refusal as refusal:
        yield Answered([refused(file, refusal)])


def _of_path(path: Path, file: str, limits: Limits) -> Iterator[Piece]:
    try:
        if path.is_dir():
            yield from _of_folder(path, limits)
            return
        with path.open("rb") as stream:
            if stream.seekable():
                yield from _of_file(stream, file, limits)
            else:
                yield from pieces_of_stream(stream, file, limits)
    except OSError as error:
        message = f"This cannot be opened: {error.strerror or error}. Check the path."
        raise Refusal("unreadable", message) from error


def _of_folder(folder: Path, limits: Limits) -> Iterator[Piece]:
    found = False
    for path in _files_under(folder):
        found = True
        yield from pieces(path, limits)
    if not found:
        raise Refusal("empty-file", "This folder has no files. Choose one that holds game logs.")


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


def _of_file(
    stream: IO[bytes],
    file: str,
    limits: Limits,
    *,
    bounded: bool = False,
    inside: "tuple[Allowance, int] | None" = None,
) -> Iterator[Piece]:
    """`bounded` holds all of a Parquet file to the limit on unpacking, not just each part of it."""
    stream.seek(0)
    head = stream.read(4096)
    if head.startswith(recognition.ZIP):
        yield from _of_zip(stream, file, limits, inside)
    elif head.startswith(recognition.PARQUET) and NOT_TEXT.search(head.decode("latin-1")):
        from analyzer.formats.containers.archive import Allowance
        from analyzer.formats.parquet.reader import parquet_pieces

        allowance = inside[0] if inside else Allowance(limits) if bounded else None
        yield from parquet_pieces(stream, file, limits, allowance)
    else:
        recognition.refuse_foreign(head)
        if head.count(0) < len(head) // 4:  # any more may be UTF-16
            recognition.refuse_binary(head.decode("latin-1") if head[:1] < b"\xfe" else "")
        encoding = encoding_of(stream)
        for piece in _of_text(text_blocks(stream, encoding), file, limits):
            yield _Doubted(piece, encoding.doubt) if encoding.doubt else piece


def _of_zip(
    stream: IO[bytes], file: str, limits: Limits, inside: "tuple[Allowance, int] | None"
) -> Iterator[Piece]:
    from analyzer.formats.containers.archive import Allowance, Archive
    from analyzer.formats.spreadsheets.reader import spreadsheet_pieces
    from analyzer.formats.spreadsheets.workbook import workbook_tables

    allowance, depth = inside or (Allowance(limits), 0)
    archive = Archive(stream, allowance)
    tables = workbook_tables(archive, allowance)
    if tables is not None:
        yield from spreadsheet_pieces(tables, file, limits)
        return
    recognition.refuse_document(archive.names)
    if depth == _ARCHIVE_DEPTH:
        message = f"Archives lie more than {_ARCHIVE_DEPTH} deep in each other. Unpack some."
        raise Refusal("nested-too-deep", message)
    found = False
    for index, member in enumerate(archive.members):
        parts = PurePosixPath(member.filename.replace("\\", "/")).parts
        if not any(_is_clutter(part) for part in parts):
            found = True
            name = NOT_TEXT.sub(
                "\ufffd", f"{file}/{member.filename[-300:]}".removeprefix("/" * (not file))
            )
            yield from _guarded(_of_member(archive, index, name, (allowance, depth + 1)), name)
    if not found:
        raise Refusal("empty-file", "This archive has no files. Choose one that holds game logs.")


def _of_member(
    archive: "Archive", index: int, file: str, inside: "tuple[Allowance, int]"
) -> Iterator[Piece]:
    with SpooledTemporaryFile(_IN_MEMORY) as copy:
        for block in archive.blocks(archive.members[index]):
            copy.write(block)
        yield from _of_file(copy, file, inside[0].limits, inside=inside)


def _of_text(blocks: Iterator[str], file: str, limits: Limits) -> Iterator[Piece]:
    head = next(blocks, "")
    head += next(blocks, "")
    if len(head) < BLOCK // 4 and not tidy(head):
        raise Refusal("empty-file", "This file is empty. A log starts with `players: Ola, Marek`.")
    recognition.refuse_binary(head)
    whole = chain([head], blocks)
    if recognition.is_json(head):
        from analyzer.formats.json.reader import json_pieces

        yield from json_pieces(whole, head, file, limits)
    elif recognition.is_xml(head):
        from analyzer.formats.play_apps.bgg import read_plays

        yield Answered(read_plays(whole, file, limits), len(head))
    elif separator := separator_of(head[: BLOCK // 4]):
        from analyzer.formats.spreadsheets.reader import spreadsheet_pieces

        yield from spreadsheet_pieces(
            [("", delimited_rows(whole, separator, limits))], file, limits
        )
    else:
        yield from notation_pieces(whole, file, limits)


@dataclass
class _Doubted:
    """A piece of a file whose encoding we had to guess."""

    piece: Piece
    doubt: Problem

    @property
    def size(self) -> int:
        return self.piece.size

    def read(self) -> Iterator[Reading]:
        for reading in self.piece.read():
            if not reading.source.isascii():
                reading.problems.append(self.doubt)
            yield reading
