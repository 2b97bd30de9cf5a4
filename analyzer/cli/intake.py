"""`tortuga check` and `tortuga import`."""

import json
import os
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from analyzer.cli.options import (
    begin_json,
    json_option,
    limits,
    print_json,
    printable,
    store_option,
)
from analyzer.formats.containers.decoding import ENCODING_PROBLEMS, codec_named
from analyzer.problems import Refusal
from analyzer.service.report import GameReport, Status, summary
from analyzer.words import say

if TYPE_CHECKING:
    from analyzer.formats import Piece

_paths = click.argument("paths", metavar="PATH...", nargs=-1, required=True)
_workers = click.option(
    "--workers",
    type=click.IntRange(1, 256),
    metavar="N",
    help="Processes for a big input.  [default: one for each core]",
)
_encoding = click.option(
    "--encoding",
    default="",
    metavar="NAME",
    callback=lambda _context, _option, name: _codec(name),
    help="Read text files as this, such as UTF-8, Windows-1250 or ISO-8859-2.  [default: a guess]",
)
# Past this many games, one that has nothing to report gets no line of its own.
_LISTED = 50


@click.command()
@_paths
@_encoding
@_workers
@json_option
@store_option
def check(
    paths: tuple[str, ...], encoding: str, workers: int | None, as_json: bool, store_dir: Path
) -> None:
    """Read and replay games, and store nothing.

    PATH is a file, a folder, an archive, or - for standard input.
    """
    from analyzer.service.intake import check_games
    from analyzer.store import Store

    with _progress("Checking", paths) as progress:
        store, count = Store(store_dir), _count(workers)
        _report(
            check_games(store, _pieces(paths, encoding), workers=count, progress=progress), as_json
        )


@click.command("import")
@_paths
@click.option("--replace", "game", metavar="GAME", help="Store one game in place of this one.")
@_encoding
@_workers
@json_option
@store_option
def import_(
    paths: tuple[str, ...],
    game: str | None,
    encoding: str,
    workers: int | None,
    as_json: bool,
    store_dir: Path,
) -> None:
    """Check games and store them. One refused game never stops the others.

    PATH is a file, a folder, an archive, or - for standard input.
    """
    from analyzer.service.intake import import_games, replace_game
    from analyzer.store import Store

    store = Store(store_dir)
    if game is not None:
        _report([replace_game(store, game, _pieces(paths, encoding))], as_json)
        return
    with _progress("Importing", paths) as progress:
        count = _count(workers)
        _report(
            import_games(store, _pieces(paths, encoding), workers=count, progress=progress), as_json
        )


def _count(workers: int | None) -> int:
    from analyzer.sim.batches import cores

    return workers or cores()


def _codec(name: str) -> str:
    try:
        return name and codec_named(name)
    except Refusal as refusal:
        raise click.BadParameter(str(refusal)) from refusal


def _pieces(paths: Iterable[str], encoding: str) -> Iterator["Piece"]:
    from analyzer.formats import Choices, pieces, pieces_of_stream

    allowed, choices = limits(), Choices(encoding)
    for path in paths:
        if path == "-":
            yield from pieces_of_stream(sys.stdin.buffer, "-", allowed, choices)
        else:
            yield from pieces(Path(path), allowed, choices)


def _report(entries: Iterable[GameReport], as_json: bool) -> None:
    """Prints entries as they come. After a failure part-way, the JSON is still whole."""
    counts: Counter[Status] = Counter()
    try:
        for entry in entries:
            if as_json:
                opening = '{"games": [\n' if begin_json() else ",\n"
                sys.stdout.write(opening + json.dumps(entry.to_json()))
            else:
                _print(entry, counts.total() < _LISTED)
            counts[entry.status] += 1
    except BaseException:
        if counts:
            click.echo(
                f"Stopped part-way, after {summary(counts)} Run it again for the rest.", err=True
            )
        raise
    finally:
        if as_json and counts:
            sys.stdout.write("\n]}\n")
    if not as_json:
        click.echo(summary(counts))
    elif not counts:
        print_json({"games": []})
    if counts["refused"]:
        raise click.exceptions.Exit(1)


def _print(entry: GameReport, always: bool) -> None:
    if not (always or entry.problems):
        return
    header = entry.header
    about = [header.title, ", ".join(header.players), str(header.date or "")] if header else []
    replaced = "its earlier text" if entry.id and entry.replaced == entry.id else entry.replaced
    notes = [
        entry.status,
        entry.id or "",
        f"in place of {replaced}" if replaced else "",
        "(already stored)" if entry.already_stored and entry.status == "valid" else "",
        f"[{header.origin}]" if header and header.origin != "played" else "",
        " - ".join(filter(None, about)),
    ]
    _say(entry.file, entry.line, " ".join(filter(None, notes)))
    for problem in entry.problems:
        _say(entry.file, problem.line, f"{problem.severity}: {problem.message}")
        if advice := _advice(problem.code, entry):
            _say(entry.file, problem.line, advice)


def _advice(code: str, entry: GameReport) -> str:
    """How to do in a terminal what a problem's message suggests."""
    if code in ENCODING_PROBLEMS:
        return say("To choose, add an option such as `--encoding ISO-8859-2`.")
    if code == "retracted":
        return say("To restore it: `tortuga retract --undo {game}`", game=str(entry.id))
    if code == "joins-games" and entry.replaced:
        return say("To part them: `tortuga separate {game}`", game=entry.replaced)
    if code in ("replaced", "same-date-and-players", "new-comments"):
        return say("To replace it: `tortuga import --replace {game}`", game=entry.may_replace[-1])
    return ""


def _say(file: str, line: int | None, text: str) -> None:
    place = f"{file}:{line}" if line else file
    click.echo(printable(f"{place}: {text}").replace("\n", " ").encode(errors="replace").decode())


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
