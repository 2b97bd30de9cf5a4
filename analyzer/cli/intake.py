"""`tortuga check` and `tortuga import`."""

import atexit
import gc
import json
import os
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from analyzer.cli.intake_text import Printer
from analyzer.cli.options import (
    begin_json,
    echo,
    json_option,
    limits,
    print_json,
    spoken,
    store_option,
)
from analyzer.formats import Choices, Piece, pieces, pieces_of_stream
from analyzer.formats.file_dates import DATE_ORDERS
from analyzer.problems import Refusal
from analyzer.service.report import GameReport, summary
from analyzer.words import say

if TYPE_CHECKING:
    from analyzer.store import Store

_paths = click.argument("paths", metavar="PATH...", nargs=-1, required=True)
_workers = click.option(
    "--workers",
    type=click.IntRange(1, 256),
    metavar="N",
    help="Processes for a big input.  [default: one for each core]",
)


def _reading_options(command: Callable[..., None]) -> Callable[..., None]:
    """Gives the command `choices`, for what a file does not say of itself."""

    @click.option(
        "--encoding",
        default="",
        metavar="NAME",
        help="Read text files as this, such as Windows-1250 or ISO-8859-2.  [default: a guess]",
    )
    @click.option(
        "--dates",
        type=click.Choice(DATE_ORDERS),
        help="How to read a date such as 3/6/2026.  [default: as the file's other dates show]",
    )
    @click.option(
        "--columns",
        multiple=True,
        metavar="COLUMN=MEANING,...",
        help="What a score table's columns mean, by letter or heading: C=winner,D=score:Iga",
    )
    @wraps(command)
    def with_choices(
        encoding: str, dates: str | None, columns: tuple[str, ...], **rest: Any
    ) -> None:
        try:
            choices = Choices.parse(encoding, dates or "", columns)
        except Refusal as refusal:
            raise click.BadParameter(refusal.message) from refusal
        command(choices=choices, **rest)

    return with_choices


_all_warnings = click.option(
    "--all-warnings", is_flag=True, help="Print every warning, and not a few of each kind."
)


@click.command()
@_paths
@_reading_options
@_all_warnings
@_workers
@json_option
@store_option
def check(
    paths: tuple[str, ...],
    choices: Choices,
    all_warnings: bool,
    workers: int | None,
    as_json: bool,
    store_dir: Path,
) -> None:
    """Read and replay games, and store nothing.

    PATH is a file, a folder, an archive, or - for standard input.
    """
    from analyzer.service.intake import check_games
    from analyzer.store import Store

    store = Store(store_dir)
    cut = _pieces(paths, choices, store)
    with _progress(say("Checking"), paths) as progress:
        entries = check_games(store, cut, workers=_count(workers), progress=progress)
        _report(store, entries, as_json, all_warnings)


@click.command("import")
@_paths
@click.option("--replace", "game", metavar="GAME", help="Store one game in place of this one.")
@click.option(
    "--update", is_flag=True, help="Let a score table's corrected rows replace their games."
)
@click.option("--aliases", is_flag=True, help="Add the aliases that an export carries.")
@_reading_options
@_all_warnings
@_workers
@json_option
@store_option
def import_(
    paths: tuple[str, ...],
    game: str | None,
    update: bool,
    aliases: bool,
    choices: Choices,
    all_warnings: bool,
    workers: int | None,
    as_json: bool,
    store_dir: Path,
) -> None:
    """Check games and store them. One refused game never stops the others.

    PATH is a file, a folder, an archive, or - for standard input.
    """
    # With Arrow's own allocator an import takes a quarter more memory, and more system time.
    os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")
    from analyzer.service.intake import Taking, import_games, replace_game
    from analyzer.store import Store

    store = Store(store_dir)
    cut = _pieces(paths, choices, store)
    if game is not None:
        _report(store, [replace_game(store, game, cut)], as_json, all_warnings)
        return
    with _progress(say("Importing"), paths) as progress:
        taking, count = Taking(update, aliases), _count(workers)
        entries = import_games(store, cut, workers=count, progress=progress, taking=taking)
        _report(store, entries, as_json, all_warnings)


def _count(workers: int | None) -> int:
    from analyzer.sim.batches import cores

    return workers or cores()


def _pieces(paths: Iterable[str], choices: Choices, store: "Store") -> Iterator[Piece]:
    from analyzer.service.table_memory import remembered

    allowed, choices = limits(), replace(choices, tables=remembered(store))
    for path in paths:
        if path == "-":
            yield from pieces_of_stream(sys.stdin.buffer, "-", allowed, choices)
        else:
            yield from pieces(Path(path), allowed, choices)


def _report(
    store: "Store", entries: Iterable[GameReport], as_json: bool, all_warnings: bool
) -> None:
    """Prints entries as they come. After a failure part-way, the JSON is still whole."""
    from analyzer.service.new_records import NewRecords

    counts: Counter[str] = Counter()
    printer, new, records = Printer(all_warnings), NewRecords(store), []
    try:
        for entry in new.watching(entries):
            if as_json:
                opening = '{"games": [\n' if begin_json() else ",\n"
                sys.stdout.write(opening + json.dumps(spoken().render_all(entry.to_json())))
            else:
                printer.entry(entry)
            counts[entry.tally] += 1
        records = new.to_json()
    except BaseException:
        if counts:
            echo(
                say(
                    "Stopped part-way, after {summary} Run it again for the rest.",
                    summary=summary(counts),
                ),
                err=True,
            )
        raise
    finally:
        if as_json and counts:
            sys.stdout.write(f'\n], "records": {json.dumps(spoken().render_all(records))}}}\n')
    if not as_json:
        printer.sum_up(one["text"] for one in records)
        echo(summary(counts))
    elif not counts:
        print_json({"games": [], "records": []})
    if counts["refused"]:
        raise click.exceptions.Exit(1)


@contextmanager
def _progress(doing: str, paths: tuple[str, ...]) -> Iterator[Callable[[int, int], None]]:
    """On standard error, and only for an input of several batches."""
    from analyzer.cli.progress import ProgressLine
    from analyzer.service.intake import BATCH_BYTES, collector_spared

    line = ProgressLine(doing)
    total: list[int] = []

    def show(size: int, games: int) -> None:
        if size >= BATCH_BYTES:
            total[:] = total or [sum(map(_size, paths))]
            line.show(games, size / total[0] if size <= total[0] else None)

    # Python would search all that is cached for cycles, several times over, just before it ends.
    atexit.register(gc.freeze)
    try:
        with collector_spared():
            yield show
    finally:
        line.close()


def _size(path: str) -> int:
    size = 0
    with suppress(OSError):
        files = [Path(folder, name) for folder, _, names in os.walk(path) for name in names]
        size = sum(file.stat().st_size for file in files or [Path(path)])
    return size
