"""The rows of xlsx and ods workbooks.

They are read as a stream, because the libraries lay a sheet out whole: one cell in its far corner,
or one row said to repeat, then takes more memory than a server has.
"""

import posixpath
import re
from collections.abc import Iterator
from datetime import date, timedelta
from typing import Final

from analyzer.formats.containers.archive import Allowance, Archive
from analyzer.formats.containers.markup import END, START, TEXT, Event, attribute, xml_events
from analyzer.formats.reading import past_limit
from analyzer.formats.spreadsheets.cells import UNCALCULATED, Row, Table, unguard
from analyzer.limits import Limits
from analyzer.problems import Refusal

_COLUMNS: Final = 16_384
_CELL_BYTES: Final = 50  # what a cell that is repeated or left out would take if written out
_ESCAPED: Final = re.compile(r"(?:_x[0-9A-Fa-f]{4}_)+")
_DATE_FORMATS: Final = ("14", "15", "16", "17", "22")


def workbook_tables(archive: Archive, allowance: Allowance) -> Iterator[Table] | None:
    """The sheets of a workbook, or None for any other zip."""
    if "xl/workbook.xml" in archive.names:
        return _Xlsx(archive, allowance).tables()
    is_open_document = {"mimetype", "content.xml"} <= archive.names
    if is_open_document and b"spreadsheet" in next(archive.blocks("mimetype"), b""):
        return _ods_tables(archive, allowance)
    return None


def _whole(text: str, default: int) -> int:
    return int(text) if text.isascii() and text.isdigit() and len(text) < 12 else default


def _number(text: str) -> str:
    try:
        return f"{float(text):.15g}"
    except ValueError:
        return text


def _text_until(events: Iterator[Event], closing: str, limits: Limits) -> str:
    """A cell's text. Past the limit it is cut, but stays long enough to be refused."""
    text, aside, paragraphs, formula = "", 0, 0, ""
    for event in events:
        if event.kind == END and event.value == closing:
            break
        if event.kind == TEXT:
            inside = closing.endswith("cell") and paragraphs > 0
            text += event.value if (inside or paragraphs < 0) and not aside else ""
        elif event.value in ("rPh", "annotation"):
            aside += 1 if event.kind == START else -1
        elif aside:
            continue
        elif event.value == "f":
            formula = UNCALCULATED
        elif event.value in ("t", "v"):
            paragraphs = -1 if event.kind == START else 0
        elif event.value == "p":
            text += "\n" if event.kind == START and text else ""
            paragraphs = int(event.kind == START)
        elif event.kind == START and event.value in ("s", "tab", "line-break"):
            text += "\n" if event.value == "line-break" else " "
        text = text[: limits.line_characters + 2]
    return text or formula


class _Xlsx:
    def __init__(self, archive: Archive, allowance: Allowance) -> None:
        self._archive = archive
        self._allowance = allowance
        self._limits = allowance.limits
        self._strings: list[str] = []
        self._date_styles: set[int] = set()
        self._day_zero = date(1899, 12, 30)

    def _events(self, part: str) -> Iterator[Event]:
        return xml_events(self._archive.blocks(part), self._limits)

    def tables(self) -> Iterator[Table]:
        parts: dict[str, str] = {}
        for event in self._events("xl/_rels/workbook.xml.rels"):
            if event.kind == START and len(parts) < self._limits.archive_files:
                path = posixpath.normpath(posixpath.join("/xl", attribute(event, "Target")))[1:]
                parts[attribute(event, "Id")] = path
                parts.setdefault(attribute(event, "Type").rpartition("/")[2], path)
        sheets: dict[str, str] = {}
        for event in self._events("xl/workbook.xml"):
            if event.kind == START and event.value == "sheet":
                sheets.setdefault(parts.get(attribute(event, "id"), ""), attribute(event, "name"))
            elif event.kind == START and attribute(event, "date1904") in ("1", "true"):
                self._day_zero = date(1904, 1, 1)
        if parts.get("sharedStrings") in self._archive.names:
            events = self._events(parts["sharedStrings"])
            for event in events:
                if event.kind == START and event.value == "si":
                    self._strings.append(_text_until(events, "si", self._limits))
        if parts.get("styles") in self._archive.names:
            self._read_styles(parts["styles"])
        for part, name in sheets.items():
            yield name[:100], self._rows(part)

    def _read_styles(self, part: str) -> None:
        dated, index = set(_DATE_FORMATS), None
        for event in self._events(part):
            if event.kind != TEXT and event.value == "cellXfs":
                index = 0 if event.kind == START else None
            elif event.kind == START and event.value == "numFmt":
                code = re.sub(r'"[^"]*"|\[[^\]]*\]|\\.', "", attribute(event, "formatCode")[:200])
                if re.search("[dyDY]", code):
                    dated.add(attribute(event, "numFmtId"))
            elif event.kind == START and event.value == "xf" and index is not None:
                if attribute(event, "numFmtId") in dated:
                    self._date_styles.add(index)
                index += 1

    def _rows(self, part: str) -> Iterator[Row]:
        events = self._events(part)
        number, column = 0, -1
        cells: list[str] = []
        for event in events:
            if event.kind == START and event.value == "row":
                number, column, cells = _whole(event.attributes.get("r", ""), number + 1), -1, []
            elif event.kind == START and event.value == "c":
                column = _column(event.attributes.get("r", ""), column + 1)
                text = self._value(event, _text_until(events, "c", self._limits))
                if text:
                    if not len(cells) <= column < _COLUMNS:
                        raise _misplaced(number)
                    # One shared string may fill any number of cells.
                    shared = len(text) if event.attributes.get("t") == "s" else 0
                    self._allowance.spend(shared + (column - len(cells)) * _CELL_BYTES)
                    cells += [*[""] * (column - len(cells)), unguard(text)]
            elif event.kind == END and event.value == "row" and cells:
                yield number, cells

    def _value(self, cell: Event, text: str) -> str:
        kind = cell.attributes.get("t", "n")
        if text == UNCALCULATED:
            return "" if kind == "str" else text  # the first is a formula that gives no text
        if kind == "s" and text:
            index = _whole(text, len(self._strings))
            if index >= len(self._strings):
                raise Refusal("damaged-archive", "This workbook is damaged. Save it again.")
            text = self._strings[index]
        elif kind == "b":
            return "TRUE" if text == "1" else ""
        elif kind == "n":
            days = _whole(text.partition(".")[0], 0)
            if 0 < days < 100_000 and _whole(cell.attributes.get("s", ""), 0) in self._date_styles:
                return str(self._day_zero + timedelta(days))
            return _number(text)
        return _ESCAPED.sub(_unescaped, text)


def _unescaped(run: re.Match[str]) -> str:
    """`_xD83D__xDE00_` is one character in UTF-16."""
    return bytes.fromhex(re.sub("_x|_", "", run.group())).decode("utf-16-be", "replace")


def _column(reference: str, default: int) -> int:
    column = 0
    for letter in reference.rstrip("0123456789")[:4]:
        column = column * 26 + ord(letter) - ord("A") + 1
    return column - 1 if column else default


def _misplaced(row: int) -> Refusal:
    return Refusal("damaged-archive", f"A cell in row {row} is out of place. Save the file again.")


def _ods_tables(archive: Archive, allowance: Allowance) -> Iterator[Table]:
    events = xml_events(archive.blocks("content.xml"), allowance.limits)
    for event in events:
        if event.kind == START and event.value == "table":
            yield attribute(event, "name")[:100], _ods_rows(events, allowance)


def _ods_rows(events: Iterator[Event], allowance: Allowance) -> Iterator[Row]:
    limits = allowance.limits
    number, repeats, column = 1, 1, 0
    cells: list[str] = []
    for event in events:
        if event.kind == START and event.value == "table-row":
            repeats, column, cells = _whole(attribute(event, "number-rows-repeated"), 1), 0, []
        elif event.kind == START and event.value in ("table-cell", "covered-table-cell"):
            text = _text_until(events, event.value, limits)
            text = attribute(event, "date-value") or _number(attribute(event, "value")) or text
            copies = _whole(attribute(event, "number-columns-repeated"), 1)
            if text:
                if column + copies > _COLUMNS:
                    raise _misplaced(number)
                unwritten = column - len(cells) + max(0, copies - 1)
                allowance.spend(unwritten * _CELL_BYTES + max(0, copies - 1) * len(text))
                cells += [*[""] * (column - len(cells)), *[unguard(text)] * copies]
            column += copies
        elif event.kind == END and event.value == "table-row":
            if cells and repeats > 1:
                if repeats > limits.game_actions:
                    raise past_limit(f"Row {number}, with its repeats,", "game_actions", limits)
                allowance.spend((repeats - 1) * (sum(map(len, cells)) + len(cells) * _CELL_BYTES))
            for copy in range(repeats if cells else 0):
                yield number + copy, cells
            number += repeats
        elif event.kind == END and event.value == "table":
            return
