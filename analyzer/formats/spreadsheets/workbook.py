"""The rows of xlsx and ods workbooks.

No library keeps our refusals and limits. Those that read both kinds lay a sheet out whole, so one
far cell takes more memory than a server has, and they give `#REF!` as an empty cell.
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
from analyzer.words import say

_COLUMNS: Final = 16_384
_CELL_BYTES: Final = 50  # what a cell that is repeated or left out would take if written out
_ESCAPED: Final = re.compile(r"(?:_x[0-9A-Fa-f]{4}_)+")
# The built-in number formats that show a date, and those that show only a time.
_FORMATS: Final = dict.fromkeys(("14", "15", "16", "17", "22"), "date") | dict.fromkeys(
    ("18", "19", "20", "21", "46"), "time"
)


def is_xlsx(archive: Archive) -> bool:
    return bool(_workbook_part(archive))


def is_ods(archive: Archive) -> bool:
    is_open_document = {"mimetype", "content.xml"} <= archive.names
    return is_open_document and b"spreadsheet" in next(archive.blocks("mimetype"), b"")


def xlsx_tables(archive: Archive) -> Iterator[Table]:
    return _Xlsx(archive).tables()


def _workbook_part(archive: Archive) -> str:
    """Where the package says that its main part is, if that is a workbook."""
    if "xl/workbook.xml" in archive.names:
        return "xl/workbook.xml"
    part = _related(archive, "").get("officeDocument", "") if "_rels/.rels" in archive.names else ""
    if part not in archive.names or not part.endswith(".xml"):
        return ""
    root = next(xml_events(archive.blocks(part), archive.allowance.limits), None)
    return part if root and root.value == "workbook" else ""


def _related(archive: Archive, part: str) -> dict[str, str]:
    """The paths of the parts that a part refers to, by their ids and by their kinds."""
    folder, name = posixpath.split(part)
    limits, parts = archive.allowance.limits, dict[str, str]()
    for event in xml_events(archive.blocks(posixpath.join(folder, f"_rels/{name}.rels")), limits):
        if event.kind == START and len(parts) < limits.archive_files:
            target = attribute(event, "Target").replace("\\", "/")
            path = posixpath.normpath(posixpath.join("/", folder, target))[1:]
            parts[attribute(event, "Id")] = path
            parts.setdefault(attribute(event, "Type").rpartition("/")[2], path)
    return parts


def _whole(text: str, default: int) -> int:
    return int(text) if text.isascii() and text.isdigit() and len(text) < 12 else default


def _number(text: str) -> str:
    try:
        return f"{float(text):.15g}"
    except ValueError:
        return text


def _inside(events: Iterator[Event], aside: tuple[str, ...] = ()) -> Iterator[tuple[int, Event]]:
    """The rest of the element that has just opened, with each event's depth in it, from 1."""
    depth = skipped = 0
    for event in events:
        if event.kind == START:
            depth += 1
            skipped = skipped or (depth if event.value in aside else 0)
        elif event.kind == END and not depth:
            return
        if not skipped:
            yield depth, event
        if event.kind == END:
            depth, skipped = depth - 1, skipped if skipped < depth else 0


def _xlsx_text(events: Iterator[Event], limits: Limits) -> str:
    """A cell's text. Past the limit it is cut, but stays long enough to be refused."""
    texts, tag, formula = {"t": "", "v": ""}, "", ""
    for _, event in _inside(events, aside=("rPh",)):
        if event.kind != TEXT:
            tag = event.value if event.kind == START else ""
            formula = UNCALCULATED if tag == "f" else formula
        elif tag in texts:
            texts[tag] = (texts[tag] + event.value)[: limits.line_characters + 2]
    # Some programs write a cell's value both ways.
    return texts["t"] or texts["v"] or formula


def _ods_text(events: Iterator[Event], limits: Limits) -> str:
    """A cell's own paragraphs, without the comments and drawings that are anchored to it."""
    text, in_paragraph = "", False
    for depth, event in _inside(events, aside=("annotation", "frame", "custom-shape")):
        if event.kind == TEXT:
            text += event.value if in_paragraph else ""
        elif depth == 1:
            in_paragraph = event.kind == START and event.value == "p"
            text += "\n" if in_paragraph and text else ""
        elif in_paragraph and event.kind == START and event.value in ("s", "tab", "line-break"):
            text += "\n" if event.value == "line-break" else " "
        text = text[: limits.line_characters + 2]
    return text


class _Xlsx:
    def __init__(self, archive: Archive) -> None:
        self._archive = archive
        self._allowance = archive.allowance
        self._limits = archive.allowance.limits
        self._strings: list[str] = []
        self._styles: dict[int, str] = {}
        self._day_zero = date(1899, 12, 30)

    def _events(self, part: str) -> Iterator[Event]:
        return xml_events(self._archive.blocks(part), self._limits)

    def tables(self) -> Iterator[Table]:
        workbook = _workbook_part(self._archive)
        parts = _related(self._archive, workbook)
        sheets: dict[str, Event] = {}
        for event in self._events(workbook):
            if event.kind == START and event.value == "sheet":
                sheets.setdefault(parts.get(attribute(event, "id"), ""), event)
            elif event.kind == START and attribute(event, "date1904") in ("1", "true"):
                self._day_zero = date(1904, 1, 1)
        if parts.get("sharedStrings") in self._archive.names:
            events = self._events(parts["sharedStrings"])
            for event in events:
                if event.kind == START and event.value == "si":
                    self._strings.append(_xlsx_text(events, self._limits))
        if parts.get("styles") in self._archive.names:
            self._read_styles(parts["styles"])
        for part, sheet in sheets.items():
            hidden = attribute(sheet, "state") in ("hidden", "veryHidden")
            yield Table(attribute(sheet, "name")[:100], self._rows(part), hidden)

    def _read_styles(self, part: str) -> None:
        formats, index = dict(_FORMATS), None
        for event in self._events(part):
            if event.kind != TEXT and event.value == "cellXfs":
                index = 0 if event.kind == START else None
            elif event.kind == START and event.value == "numFmt":
                code = re.sub(r'"[^"]*"|\[[^\]]*\]|\\.', "", attribute(event, "formatCode")[:200])
                if re.search("[dyDY]|:mm", code):
                    shown = "date" if re.search("[dyDY]", code) else "time"
                    formats[attribute(event, "numFmtId")] = shown
            elif event.kind == START and event.value == "xf" and index is not None:
                if shown := formats.get(attribute(event, "numFmtId"), ""):
                    self._styles[index] = shown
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
                text = self._value(event, _xlsx_text(events, self._limits))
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
                raise Refusal("damaged-archive", say("This workbook is damaged. Save it again."))
            text = self._strings[index]
        elif kind == "b":
            return "TRUE" if text == "1" else ""
        elif kind == "n":
            shown = self._styles.get(_whole(cell.attributes.get("s", ""), 0))
            return (shown and self._moment(text, shown)) or _number(text)
        return _ESCAPED.sub(_unescaped, text)

    def _moment(self, days: str, shown: str) -> str:
        """A count of days as the date or the time that it stands for."""
        if not re.fullmatch(r"[0-9]{1,5}(?:\.[0-9]*)?(?:[Ee]-[0-9]{1,2})?", days):
            return ""
        whole, minutes = divmod(round(float(days) * 24 * 60), 24 * 60)
        clock = f"{minutes // 60}:{minutes % 60:02}"
        if shown == "time" or not whole:
            return clock if shown == "time" else ""
        return f"{self._day_zero + timedelta(whole)} {clock}".removesuffix(" 0:00")


def _unescaped(run: re.Match[str]) -> str:
    """`_xD83D__xDE00_` is one character in UTF-16."""
    return bytes.fromhex(re.sub("_x|_", "", run.group())).decode("utf-16-be", "replace")


def _column(reference: str, default: int) -> int:
    column = 0
    for letter in reference.rstrip("0123456789")[:4]:
        column = column * 26 + ord(letter) - ord("A") + 1
    return column - 1 if column else default


def _misplaced(row: int) -> Refusal:
    return Refusal(
        "damaged-archive", say("A cell in row {row} is out of place. Save the file again.", row=row)
    )


def ods_tables(archive: Archive) -> Iterator[Table]:
    events = xml_events(archive.blocks("content.xml"), archive.allowance.limits)
    style, hiding = "", set()
    for event in events:
        if event.kind == START and event.value == "style":
            style = attribute(event, "name")
        elif event.value == "table-properties" and attribute(event, "display") == "false":
            hiding.add(style)
        elif event.kind == START and event.value == "table":
            rows, hidden = _ods_rows(events, archive.allowance), attribute(event, "style-name")
            yield Table(attribute(event, "name")[:100], rows, hidden in hiding)


def _ods_rows(events: Iterator[Event], allowance: Allowance) -> Iterator[Row]:
    limits = allowance.limits
    number, repeats, column = 1, 1, 0
    cells: list[str] = []
    for event in events:
        if event.kind == START and event.value == "table-row":
            repeats, column, cells = _whole(attribute(event, "number-rows-repeated"), 1), 0, []
        elif event.kind == START and event.value in ("table-cell", "covered-table-cell"):
            text = _ods_text(events, limits)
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
                    raise past_limit(
                        say("Row {row}, with its repeats,", row=number), "game_actions", limits
                    )
                allowance.spend((repeats - 1) * (sum(map(len, cells)) + len(cells) * _CELL_BYTES))
            for copy in range(repeats if cells else 0):
                yield number + copy, cells
            number += repeats
        elif event.kind == END and event.value == "table":
            return
