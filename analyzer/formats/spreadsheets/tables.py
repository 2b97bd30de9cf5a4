"""The rows of any spreadsheet, for readers of tables that are not logs."""

import io
from collections.abc import Iterator

from analyzer.formats.containers.archive import ZIP, Allowance, Archive
from analyzer.formats.containers.decoding import decode
from analyzer.formats.foreign import refuse_foreign
from analyzer.formats.spreadsheets.cells import Table
from analyzer.formats.spreadsheets.delimited import delimited_rows, likeliest_separator
from analyzer.formats.spreadsheets.workbook import is_ods, is_xlsx, ods_tables, xlsx_tables
from analyzer.limits import Limits
from analyzer.problems import Refusal
from analyzer.words import say


def read_tables(data: bytes, limits: Limits) -> Iterator[Table]:
    """Each sheet of a CSV, TSV, xlsx or ods file. Take a sheet's rows before the next sheet."""
    if not data.startswith(ZIP):
        refuse_foreign(data[:4096])
        text = decode(data)
        return iter([Table("", delimited_rows([text], likeliest_separator(text), limits))])
    archive = Archive(io.BytesIO(data), Allowance(limits))
    if is_xlsx(archive):
        return xlsx_tables(archive)
    if is_ods(archive):
        return ods_tables(archive)
    raise Refusal("unknown-format", say("This is not a spreadsheet. Save it as CSV, xlsx or ods."))
