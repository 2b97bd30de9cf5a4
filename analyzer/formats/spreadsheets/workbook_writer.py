"""Writes xlsx and ods workbooks as a stream, with every cell as text.

The libraries for ods hold a whole document in memory, and an export may be of any size.
"""

import shutil
import zipfile
from collections.abc import Iterable, Iterator
from html import escape
from itertools import groupby
from operator import itemgetter
from tempfile import TemporaryDirectory, TemporaryFile
from typing import IO, Final

from analyzer.problems import Refusal
from analyzer.words import say

Rows = list[list[str]]

XLSX_TYPE: Final = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
ODS_TYPE: Final = "application/vnd.oasis.opendocument.spreadsheet"

_ROWS_IN_A_SHEET: Final = 1_000_000
_ODS_BYTES: Final = 2_000_000_000  # a zip without its 64-bit extension holds little more
_DECLARATION: Final = '<?xml version="1.0" encoding="UTF-8"?>\n'
_NAMESPACE: Final = 'xmlns:{0}="urn:oasis:names:tc:opendocument:xmlns:{0}:1.0"'
_MANIFEST: Final = (
    f'{_DECLARATION}<manifest:manifest {_NAMESPACE.format("manifest")} manifest:version="1.2">'
    f'<manifest:file-entry manifest:full-path="/" manifest:media-type="{ODS_TYPE}"/>'
    '<manifest:file-entry manifest:full-path="content.xml" manifest:media-type="text/xml"/>'
    "</manifest:manifest>"
)
_WIDTHS: Final = {"key": "3.5cm", "value": "18cm"}


def _sheets(games: Iterable[Rows]) -> Iterator[tuple[str, Iterator[list[str]]]]:
    """Each sheet's name and rows. No game is divided, and even no games make one sheet."""

    def numbered() -> Iterator[tuple[int, list[str]]]:
        sheet, filled = 1, 0
        for rows in games:
            if filled and filled + len(rows) > _ROWS_IN_A_SHEET:
                sheet, filled = sheet + 1, 0
            filled += len(rows) + 1
            yield from ((sheet, row) for row in [*rows, []])
        if not filled:
            yield sheet, []

    for number, rows in groupby(numbered(), itemgetter(0)):
        yield f"Games {number}", map(itemgetter(1), rows)


def write_xlsx(games: Iterable[Rows], out: IO[bytes]) -> None:
    from xlsxwriter.exceptions import FileCreateError

    try:
        _write_xlsx(games, out)
    except FileCreateError as error:
        raise error.args[0] from None  # the `OSError` that it wraps, such as a full disk


def _write_xlsx(games: Iterable[Rows], out: IO[bytes]) -> None:
    import xlsxwriter

    with (
        TemporaryDirectory() as folder,
        xlsxwriter.Workbook(out, {"constant_memory": True, "tmpdir": folder}) as book,
    ):
        book.use_zip64()
        bold = book.add_format({"bold": True})
        for name, rows in _sheets(games):
            sheet = book.add_worksheet(name)
            sheet.set_column(0, 0, 16)
            sheet.set_column(1, 1, 90)
            for at, row in enumerate(rows):
                for column, cell in enumerate(row):
                    if cell:
                        sheet.write_string(at, column, cell, None if column else bold)


def write_ods(games: Iterable[Rows], out: IO[bytes]) -> None:
    # By way of a file that can seek: on a pipe, `mimetype` would not get the form that ODF demands.
    with TemporaryFile() as file:
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("mimetype", ODS_TYPE, zipfile.ZIP_STORED)
            archive.writestr("META-INF/manifest.xml", _MANIFEST)
            with archive.open("content.xml", "w") as content:
                size = 0
                for part in _ods_content(games):
                    size += content.write(part.encode())
                    if size > _ODS_BYTES:
                        raise Refusal(
                            "export-too-large",
                            say(
                                "These games are too many for an ods file, which holds 2 GB "
                                "unpacked. Export "
                                "fewer, or choose CSV or Parquet."
                            ),
                        )
        file.seek(0)
        shutil.copyfileobj(file, out)


def _ods_content(games: Iterable[Rows]) -> Iterator[str]:
    spaces = " ".join(map(_NAMESPACE.format, ("office", "style", "table", "text")))
    yield f'{_DECLARATION}<office:document-content {spaces} office:version="1.2">'
    yield "<office:automatic-styles>"
    for style, width in _WIDTHS.items():
        yield (
            f'<style:style style:name="{style}" style:family="table-column">'
            f'<style:table-column-properties style:column-width="{width}"/></style:style>'
        )
    yield "</office:automatic-styles><office:body><office:spreadsheet>"
    for name, rows in _sheets(games):
        yield f'<table:table table:name="{name}">'
        yield from (f'<table:table-column table:style-name="{style}"/>' for style in _WIDTHS)
        for row in rows:
            yield f"<table:table-row>{''.join(map(_ods_cell, row or ['']))}</table:table-row>"
        yield "</table:table>"
    yield "</office:spreadsheet></office:body></office:document-content>"


def _ods_cell(text: str) -> str:
    if not text:
        return "<table:table-cell/>"
    paragraph = f"<text:p>{escape(text, quote=False)}</text:p>"
    return f'<table:table-cell office:value-type="string">{paragraph}</table:table-cell>'
