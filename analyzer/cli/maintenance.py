"""The commands that look after the store."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import asdict
from functools import partial
from pathlib import Path

import click

from analyzer.cli.options import echo, json_option, print_json, printable, store_option
from analyzer.cli.progress import ProgressLine
from analyzer.store import Store, StoredGame
from analyzer.store.maintenance.report import Progress, Report
from analyzer.words import joined, phrase, say, say_n

# By whether it was an undoing, and whether it changed anything.
_RETRACTED = {
    (False, True): phrase("Game {game} is now retracted."),
    (False, False): phrase("Game {game} was already retracted."),
    (True, True): phrase("Game {game} is back."),
    (True, False): phrase("Game {game} was not retracted."),
}


@click.command()
@click.argument("game")
@click.option("--undo", is_flag=True, help="Bring a retracted game back.")
@json_option
@store_option
def retract(game: str, undo: bool, as_json: bool, store_dir: Path) -> None:
    """Hide GAME from the list and the statistics. Nothing is erased."""
    store = Store(store_dir)
    stored = store.game(game)
    changed = store.restore(stored.id) if undo else store.retract(stored.id)
    if as_json:
        print_json({"id": stored.id, "retracted": not undo, "changed": changed})
        return
    echo(_RETRACTED[undo, changed](game=_named(stored)))
    if not undo:
        echo(say("To bring it back: tortuga retract --undo {id}", id=stored.id))


@click.command()
@click.argument("game")
@json_option
@store_option
def separate(game: str, as_json: bool, store_dir: Path) -> None:
    """Count a replaced GAME again, beside the game that replaced it."""
    store = Store(store_dir)
    stored = store.game(game)
    changed = store.separate(stored.id)
    if as_json:
        print_json({"id": stored.id, "changed": changed})
    elif changed:
        echo(say("Game {game} counts by itself again.", game=_named(stored)))
    else:
        echo(say("Game {game} was not replaced.", game=_named(stored)))


@click.command()
@click.argument("game")
@click.option("--yes", "-y", is_flag=True, help="Do not ask first. Only a terminal is ever asked.")
@json_option
@store_option
def purge(game: str, yes: bool, as_json: bool, store_dir: Path) -> None:
    """Erase GAME for good: its source text, its history and the games that it replaced."""
    store = Store(store_dir)
    if not yes and sys.stdin.isatty():
        stored = store.game(game)
        game = stored.id
        question = say("Game {game} will be erased for good. Go on?", game=_named(stored))
        click.confirm(printable(question), abort=True, err=True)
    erased = store.purge(game)
    if as_json:
        print_json({"erased": erased})
        return
    told = [say("Game {id} is erased.", id=erased[0])]
    if erased[1:]:
        told.append(say("So is what it replaced: {ids}.", ids=", ".join(erased[1:])))
    echo(joined([*told, say("Backups and exports still hold their copies.")]))


@click.command()
@json_option
@store_option
def verify(as_json: bool, store_dir: Path) -> None:
    """Check every file, replay every game, and compare the statistics' tables with it."""
    store = Store(store_dir)
    with _progress(store, say("Verifying")) as progress:
        report = store.verify(progress)
    _finish(report, as_json, phrase("No fault found in {size}."))


@click.command()
@json_option
@store_option
def compact(as_json: bool, store_dir: Path) -> None:
    """Join the store's small files now. In normal use that happens by itself."""
    store = Store(store_dir)
    with _progress(store, say("Compacting")) as progress:
        report = store.compact(progress)
    _finish(report, as_json, phrase("Compacted {size}."))


@click.command()
@json_option
@store_option
def rebuild(as_json: bool, store_dir: Path) -> None:
    """Restore damaged or missing files, and derive the statistics' tables afresh."""
    from analyzer.formats import read_text

    store = Store(store_dir)
    with _progress(store, say("Rebuilding")) as progress:
        report = store.rebuild(
            progress, lambda text: [one.log for one in read_text(text) if one.log]
        )
    _finish(report, as_json, phrase("Rebuilt {size}."))


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@json_option
@store_option
def backup(folder: Path, as_json: bool, store_dir: Path) -> None:
    """Copy the store, in use or not, to the new folder DIR.

    The copy is a store. To restore it: tortuga backup NEW --store DIR
    """
    store = Store(store_dir)
    with _progress(store, say("Copying")) as progress:
        report = store.backup(folder, progress)
    _finish(
        report,
        as_json,
        partial(phrase("{folder} now holds a checked copy of {size}."), folder=str(folder)),
    )


def _named(game: StoredGame) -> str:
    header = game.log.header
    parts = [header.title, str(header.date or ""), ", ".join(header.players)]
    return f"{game.id} ({'; '.join(filter(None, parts))})"


@contextmanager
def _progress(store: Store, title: str) -> Iterator[Progress]:
    """Silent for the first second, in which a small store is done."""
    total, done, quiet_until = max(1, store.size().revisions), 0, time.monotonic() + 1

    def advance(rows: int) -> None:
        nonlocal done
        done += rows
        if time.monotonic() > quiet_until:
            line.show(done, min(1.0, done / total))

    with closing(ProgressLine(title)) as line:
        yield advance


def _finish(report: Report, as_json: bool, done: Callable[..., str]) -> None:
    if as_json:
        print_json({"ok": report.ok, **asdict(report)})
    else:
        for warning in report.warnings:
            echo(say("warning: {message}", message=warning), err=True)
        for fault in report.faults:
            echo(say("fault: {message}", message=fault), err=True)
        size = say(
            "{games} ({segments}, {megabytes:,.1f} MB)",
            games=say_n("{n:,} game", "{n:,} games", report.games),
            segments=say_n("{n:,} segment", "{n:,} segments", report.segments),
            megabytes=report.bytes / 1e6,
        )
        faulty = say_n(
            "{n:,} fault. The store lists {size}.",
            "{n:,} faults. The store lists {size}.",
            len(report.faults),
            size=size,
        )
        echo(done(size=size) if report.ok else faulty)
    if not report.ok:
        sys.exit(1)
