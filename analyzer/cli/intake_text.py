"""The report of a check or an import, for a terminal."""

import csv
import io
import shlex
from collections import Counter
from collections.abc import Iterable

import click

from analyzer.cli.options import printable
from analyzer.formats.containers.decoding import ENCODING_PROBLEMS
from analyzer.formats.file_dates import AMBIGUOUS
from analyzer.formats.score_tables.layout import Layout
from analyzer.problems import Problem
from analyzer.service.report import OFFERS, GameReport
from analyzer.words import either, joined, say, say_as, say_n

# Past this many games, one that has nothing to report gets no line of its own.
_LISTED = 50
_OF_A_KIND = 10
# For what became of a game, and for how bad a problem is.
_WORDS = {
    "stored": say_as("a sent game is", "stored"),
    "valid": say_as("a sent game is", "valid"),
    "duplicate": say_as("a sent game is", "duplicate"),
    "refused": say_as("a sent game is", "refused"),
    "skipped": say_as("a sent game is", "skipped"),
    "error": say("error"),
    "warning": say("warning"),
}
_ORIGINS = {
    "example": say("[example]"),
    "simulated": say("[simulated]"),
    "practice": say("[practice]"),
}


class Printer:
    def __init__(self, all_warnings: bool) -> None:
        self._all_warnings = all_warnings
        self._games = 0
        self._warnings: Counter[str] = Counter()
        self._examples: dict[str, Problem] = {}  # of each kind, the first that was held back
        self._tables: set[tuple[str, ...]] = set()
        self._advised: set[str] = set()

    def entry(self, entry: GameReport) -> None:
        if entry.table and entry.table.row and entry.table.keys not in self._tables:
            self._tables.add(entry.table.keys)
            _print_columns(entry.file, entry.table)
        problems = [one for one in entry.problems if self._shows(one)]
        if entry.status != "skipped" or not entry.table:
            self._games += 1
            if problems or self._games <= _LISTED:
                _say(entry.file, entry.rows[0] if entry.table else entry.line, _headline(entry))
        for problem in problems:
            severity = "skipped" if entry.table and entry.status == "skipped" else problem.severity
            _say(entry.file, problem.line, joined([_WORDS[severity], problem.message], ": "))
            if (advice := _advice(problem.code, entry)) and advice not in self._advised:
                self._advised.add(advice)
                _say(entry.file, problem.line, advice)

    def _shows(self, problem: Problem) -> bool:
        if problem.severity == "error" or self._all_warnings:
            return True
        self._warnings[problem.code] += 1
        if self._warnings[problem.code] > _OF_A_KIND:
            self._examples.setdefault(problem.code, problem)
        return problem.code not in self._examples

    def sum_up(self, records: Iterable[str]) -> None:
        for code, count in self._warnings.most_common(len(self._examples)):
            text = say_n(
                "{n:,} more warning like this: {message}",
                "{n:,} more warnings like this: {message}",
                count - _OF_A_KIND,
                message=self._examples[code].message,
            )
            _echo(text)
        if self._examples:
            _echo(say("To see them all, add `--all-warnings`."))
        for record in records:
            _echo(record)


def _headline(entry: GameReport) -> str:
    header = entry.header
    about = [header.title, ", ".join(header.players), str(header.date or "")] if header else []
    replaced = entry.replaced and say("in place of {game}", game=entry.replaced)
    notes = [
        _WORDS[entry.status],
        entry.id or "",
        say("in place of its earlier text")
        if replaced and entry.replaced == entry.id
        else replaced or "",
        say("(already stored)") if entry.already_stored and entry.status == "valid" else "",
        _ORIGINS.get(header.origin, "") if header else "",
        " - ".join(filter(None, about)),
    ]
    return joined(notes)


def _print_columns(file: str, table: Layout) -> None:
    _say(file, table.row, say("The columns are read like this:"))
    width = max(len(column.name) for column in table.columns)
    for column in table.columns:
        meaning = str(column.meaning) or say(
            "not clear: {meanings}", meanings=either([str(one) for one in column.options])
        )
        _echo(f"  {column.name:<{width}}  {printable(meaning)}")
    option = io.StringIO()
    csv.writer(option).writerow(
        f"{one.label}={one.meaning if one.kind else one.options[0]}"
        for one in table.of_kind("") or table.columns
    )
    columns = shlex.quote(option.getvalue().strip())
    advice = say(
        "To read them otherwise, change this and add it: --columns {columns}", columns=columns
    )
    _echo(f"  {printable(advice)}")


def _advice(code: str, entry: GameReport) -> str:
    """How to do in a terminal what a problem's message suggests."""
    if code in ENCODING_PROBLEMS:
        return say("To choose, add an option such as `--encoding ISO-8859-2`.")
    if code == AMBIGUOUS:
        return say("To say which, add `--dates day-first` or `--dates month-first`.")
    if code == "alias-offered":
        return say("To add the aliases, import the file with `--aliases`.")
    if code == "retracted":
        return say("To restore it: `tortuga retract --undo {game}`", game=str(entry.id))
    if code == "joins-games" and entry.replaced:
        return say("To part them: `tortuga separate {game}`", game=entry.replaced)
    if code in OFFERS and entry.corrects:
        return say("To let corrected rows replace their games, import the file with `--update`.")
    if code in OFFERS and entry.may_replace and not entry.table:
        return say("To replace it: `tortuga import --replace {game}`", game=entry.may_replace[-1])
    return ""


def _say(file: str, line: int | None, text: str) -> None:
    _echo(joined([f"{file}:{line}" if line else file, text], ": "))


def _echo(text: str) -> None:
    click.echo(printable(text).replace("\n", " ").encode(errors="replace").decode())
