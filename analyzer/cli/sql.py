"""`tortuga sql`: one read-only query over the store's views."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from analyzer.cli.options import echo, json_option, limits, print_json, printable, store_option
from analyzer.words import say_n

if TYPE_CHECKING:
    from analyzer.store.sandbox.running import Answer


@click.command()
@click.argument("query")
@json_option
@store_option
def sql(query: str, as_json: bool, store_dir: Path) -> None:
    """Run one read-only SQL QUERY; `-` reads it from standard input.

    It sees the views games, seats, turns, actions, control, cards, battles and more, with games
    of every origin. `DESCRIBE games` lists a view's columns.
    """
    from analyzer.store import Store
    from analyzer.store.sandbox.running import cut_short, run_query

    if query == "-":
        query = sys.stdin.buffer.read().decode(errors="surrogateescape")
    answer = run_query(Store(store_dir), query, limits())
    if as_json:
        print_json(answer.to_json())
    else:
        _print_table(answer)
    if answer.truncated:
        echo(cut_short(limits()), err=True)


def _print_table(answer: "Answer") -> None:
    """Never wrapped or cut, so that a row stays one line for `grep` and `less -S`."""
    from rich.cells import cell_len

    from analyzer.store.sandbox.running import cell_text

    table = [
        [printable(cell_text(value)).replace("\n", "\\n").replace("\t", " ") for value in row]
        for row in (answer.columns, *answer.rows)
    ]
    widths = [min(60, max(map(cell_len, column))) for column in zip(*table, strict=True)]
    table.insert(1, ["-" * width for width in widths])
    numeric = answer.numeric_columns()
    for row in table:
        cells = []
        for text, width, right in zip(row, widths, numeric, strict=True):
            gap = " " * (width - cell_len(text))
            cells.append(gap + text if right else text + gap)
        click.echo("  ".join(cells).rstrip())
    echo(say_n("{n:,} row", "{n:,} rows", len(answer.rows)), err=True)
