"""Every format in one table: how it is recognised, read and written.

A file is known by its content. The first reader whose test passes takes it, and those of bytes are
asked before those of text. A reader's module is imported only when a file needs it.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import IO, Final, NamedTuple

from analyzer.formats import writing
from analyzer.formats.containers.archive import path_of
from analyzer.formats.foreign import is_binary, refuse_document
from analyzer.formats.notation.quoting import NOT_TEXT
from analyzer.formats.notation.vocabulary import PLAYERS_KEY
from analyzer.formats.reading import Answered, Piece
from analyzer.formats.score_tables.finding import table_separator
from analyzer.formats.sources import Member, RawFile, TextFile
from analyzer.formats.spreadsheets import workbook
from analyzer.formats.spreadsheets.cells import Table
from analyzer.formats.spreadsheets.delimited import delimited_rows, separator_of
from analyzer.formats.spreadsheets.workbook_writer import ODS_TYPE, XLSX_TYPE
from analyzer.problems import Refusal
from analyzer.words import say

PARQUET: Final = b"PAR1"

_ARCHIVE_DEPTH: Final = 3
# Behind a code fence or a comment it is not JSON, but its reader says best what is wrong.
_JSON: Final = re.compile(
    r'\s*+(?:(?:```|//)[^\n]*+\s*+)?(?:\{\s*+(?:["}]|\'\w+\':|$)|\[\s*+(?:[\[{\]"]|$))'
)
_PLAYERS_LINE: Final = re.compile(rf"(?im)^{PLAYERS_KEY} ?:")
_XML: Final = re.compile(r"\s*+<(?:[?!]|(?:plays|play|errors?|div|message)\b|\w+>\s*+<)")


class RawReader(NamedTuple):
    test: Callable[[RawFile], object]
    read: Callable[[RawFile], Iterable[Piece | Member]]


class TextReader(NamedTuple):
    test: Callable[[str], object]  # gets the start of the text
    read: Callable[[TextFile], Iterable[Piece]]


class Writer(NamedTuple):
    extension: str
    media_type: str
    write: Callable[[Iterable[writing.Exported], IO[bytes]], None]
    is_text: bool = True
    file_a_game: bool = False  # so each game must carry its own pack


class Format(NamedTuple):
    reader: RawReader | TextReader
    writer: Writer | None = None


def _read_notation(text: TextFile) -> Iterable[Piece]:
    from analyzer.formats.notation.text import notation_pieces

    return notation_pieces(text.blocks, text.name, text.limits, text.choices.dates)


def _is_json(head: str) -> bool:
    """A text log's title may open with a bracket too."""
    return _JSON.match(head) is not None and not _PLAYERS_LINE.search(head[:4096])


def _read_json(text: TextFile) -> Iterable[Piece]:
    from analyzer.formats.json.reader import json_pieces

    return json_pieces(text.blocks, text.head, text.name, text.limits)


def _read_bgg(text: TextFile) -> Iterable[Piece]:
    from analyzer.formats.play_apps.bgg import read_plays

    return [Answered(read_plays(text.blocks, text.name, text.limits), len(text.head))]


def _delimited(find_separator: Callable[[str], str | None]) -> TextReader:
    def read(text: TextFile) -> Iterable[Piece]:
        rows = delimited_rows(text.blocks, find_separator(text.head) or ",", text.limits)
        return _read_tables([Table("", rows)], text)

    return TextReader(find_separator, read)


def _read_tables(tables: Iterable[Table], file: RawFile | TextFile) -> Iterable[Piece]:
    from analyzer.formats.spreadsheets.reader import spreadsheet_pieces

    return spreadsheet_pieces(tables, file.name, file.limits, file.choices)


def _is_parquet(raw: RawFile) -> object:
    return raw.head.startswith(PARQUET) and NOT_TEXT.search(raw.head.decode("latin-1"))


def _read_parquet(raw: RawFile) -> Iterable[Piece]:
    from analyzer.formats.parquet.reader import parquet_pieces

    return parquet_pieces(raw.stream, raw.name, raw.limits, raw.allowance)


def _read_zip(raw: RawFile) -> Iterator[Member]:
    refuse_document(raw.archive.names)
    if raw.depth == _ARCHIVE_DEPTH:
        message = say(
            "Archives lie more than {most} deep in each other. Unpack some.", most=_ARCHIVE_DEPTH
        )
        raise Refusal("nested-too-deep", message)
    return (Member(path_of(one), raw.archive.blocks(one)) for one in raw.archive.members)


# The notation has no mark of its own, so it takes whatever text no other format does.
_NOTATION: Final = TextReader(lambda head: False, _read_notation)
_ANY_JSON: Final = TextReader(_is_json, _read_json)  # with BG Stats exports
_DELIMITED: Final = _delimited(separator_of)

FORMATS: Final = {
    "text": Format(_NOTATION, Writer("txt", "text/plain; charset=utf-8", writing.as_notation)),
    "json": Format(_ANY_JSON, Writer("json", "application/json", writing.as_json)),
    "jsonl": Format(_ANY_JSON, Writer("jsonl", "application/x-ndjson", writing.as_json_lines)),
    "bgg": Format(TextReader(_XML.match, _read_bgg)),
    "csv": Format(
        _DELIMITED, Writer("csv", "text/csv; charset=utf-8", partial(writing.as_delimited, ","))
    ),
    "tsv": Format(
        _DELIMITED,
        Writer(
            "tsv", "text/tab-separated-values; charset=utf-8", partial(writing.as_delimited, "\t")
        ),
    ),
    "score table": Format(_delimited(table_separator)),
    "xlsx": Format(
        RawReader(
            lambda raw: raw.is_zip and workbook.is_xlsx(raw.archive),
            lambda raw: _read_tables(workbook.xlsx_tables(raw.archive), raw),
        ),
        Writer("xlsx", XLSX_TYPE, writing.as_xlsx, is_text=False),
    ),
    "ods": Format(
        RawReader(
            lambda raw: raw.is_zip and workbook.is_ods(raw.archive),
            lambda raw: _read_tables(workbook.ods_tables(raw.archive), raw),
        ),
        Writer("ods", ODS_TYPE, writing.as_ods, is_text=False),
    ),
    "parquet": Format(
        RawReader(_is_parquet, _read_parquet),
        Writer("parquet", "application/vnd.apache.parquet", writing.as_parquet, is_text=False),
    ),
    "zip": Format(
        RawReader(lambda raw: raw.is_zip, _read_zip),
        Writer("zip", "application/zip", writing.as_zip, is_text=False, file_a_game=True),
    ),
}
EXPORTS: Final = {name: one.writer for name, one in FORMATS.items() if one.writer}

_READERS: Final = list(dict.fromkeys(one.reader for one in FORMATS.values()))


def raw_reader(raw: RawFile) -> RawReader | None:
    return next((one for one in _READERS if isinstance(one, RawReader) and one.test(raw)), None)


def text_reader(head: str) -> TextReader:
    found = (one for one in _READERS if isinstance(one, TextReader) and one.test(head))
    return next(found, _NOTATION)


def is_notation(text: str) -> bool:
    """Whether a file with only this text would be read as the text notation."""
    return not is_binary(text) and text_reader(text) is _NOTATION
