"""Problems shown on the lines where they stand, and the repairs that a click applies."""

import re
from itertools import count, islice
from typing import Final, NamedTuple

import msgspec

from analyzer.formats.notation.quoting import tidy
from analyzer.problems import Fix, Problem, Refusal
from analyzer.service.report import GameReport
from analyzer.words import say

PROBLEMS_SHOWN: Final = 50
_LINE_SHOWN: Final = 400


class Repair(NamedTuple):
    label: str
    value: str  # what its button sends


class Mark(NamedTuple):
    """`text` is the line, in three parts around the words at fault, if the line is at hand."""

    severity: str
    line: int | None
    message: str
    text: tuple[str, str, str] | None
    repairs: list[Repair]


def one_line_end(text: str) -> str:
    return re.sub("\r\n?", "\n", text)


def marks(entry: GameReport, editable: bool) -> list[Mark]:
    """Errors come before warnings. A spreadsheet's row is shown as the lines that it stands for."""
    lines: dict[int, list[str]] = {}
    numbers = entry.rows or (count(entry.line) if entry.line else ())
    # The source of a table's game is our own wording of it, which no problem is about.
    numbers = () if entry.table and entry.header else numbers
    for number, line in zip(numbers, entry.source.split("\n"), strict=False):
        if line.strip("# "):
            lines.setdefault(number, []).append(line)
    ranked = sorted(entry.problems, key=lambda problem: problem.severity != "error")
    return [
        _mark(one, " | ".join(lines.get(one.line or 0, ())), editable and not entry.rows)
        for one in ranked[:PROBLEMS_SHOWN]
    ]


def _mark(problem: Problem, line: str, editable: bool) -> Mark:
    if not line.strip():
        return Mark(problem.severity, problem.line, problem.message, None, [])
    line = tidy(line)
    found = [(fix, at) for fix in problem.fixes if (at := _find(fix, line))]
    start, end = found[0][1].span() if found else (0, 0)
    text = (line[:start][-_LINE_SHOWN:], line[start:end], line[end:][:_LINE_SHOWN])
    repairs = [
        Repair(fix.new.strip(), msgspec.json.encode((problem.line, at.start(), fix)).decode())
        for fix, at in found
        if editable
    ]
    return Mark(problem.severity, problem.line, problem.message, text, repairs)


def _find(fix: Fix, line: str) -> re.Match[str] | None:
    """As whole words and, where they stand twice, in the action that is at fault."""
    old = fix.old
    before = r"(?<!\w)" if old[:1].isalnum() else ""
    after = r"(?!\w)" if old[-1:].isalnum() else ""
    matches = re.finditer(before + re.escape(old) + after, line, re.IGNORECASE) if old else ()

    def is_at_fault(match: re.Match[str]) -> bool:
        head = re.split("[:;]", line[: match.start()])[-1]
        tail = re.split("[;#]", line[match.end() :])[0]
        return (head + match[0] + tail).strip() == fix.within

    return max(islice(matches, 20), key=is_at_fault, default=None)


def repaired(text: str, value: str) -> str:
    """The text with one `Repair` made. If the line was edited meanwhile, it is left alone."""
    try:
        number, start, fix = msgspec.json.decode(value, type=tuple[int, int, Fix])
    except msgspec.DecodeError:
        raise Refusal("bad-fix", say("That suggestion could not be read. Check again.")) from None
    lines, end = text.split("\n"), start + len(fix.old)
    line = tidy(lines[number - 1]) if 1 <= number <= len(lines) else ""
    if line and line[start:end].casefold() == fix.old.casefold():
        lines[number - 1] = line[:start] + fix.new + line[end:]
    return "\n".join(lines)
