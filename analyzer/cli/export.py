"""`tortuga export`."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

import click

from analyzer.cli.filters import filter_options
from analyzer.cli.naming import named_game
from analyzer.cli.options import echo, json_option, print_json, store_option
from analyzer.formats.registry import EXPORTS
from analyzer.problems import NotFound, Refusal
from analyzer.service.exporting import export_games
from analyzer.store import Filters, Store
from analyzer.words import joined, say, say_n


@click.command()
@click.argument("games", nargs=-1, metavar="[GAME]...")
@filter_options(omit=("detail",))
@click.option(
    "--format",
    "format_name",
    type=click.Choice(list(EXPORTS), case_sensitive=False),
    help="By default the one that the output file's ending names, or text.",
)
@click.option("--detail", type=click.Choice(["table"]), help="Leave out the hidden actions.")
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, allow_dash=True, path_type=Path),
    default="-",
    help="The file to write. By default, standard output.",
)
@click.option("--schema", is_flag=True, help="Print the JSON Schema of a log, and no games.")
@json_option
@store_option
def export(
    games: tuple[str, ...],
    filters: Filters,
    format_name: str | None,
    detail: str | None,
    output: Path,
    schema: bool,
    as_json: bool,
    store_dir: Path,
) -> None:
    """Write games to a file that `import` reads back. With no GAME, all that match."""
    if schema:
        from analyzer.formats.json.log_data import json_schema

        print_json(json_schema())
        return
    to_file = output != Path("-")
    by_ending = {f".{one.extension}": name for name, one in EXPORTS.items()}
    usual = "json" if as_json and not to_file else "text"
    name = format_name or by_ending.get(output.suffix.lower(), usual)
    if not to_file and as_json and name != "json":
        raise click.UsageError(
            say("With --json, a {format} export needs a file: add -o PATH.", format=name)
        )
    if not to_file and not EXPORTS[name].is_text and sys.stdout.isatty():
        raise click.UsageError(
            say("A {format} file cannot be shown in a terminal: add -o PATH.", format=name)
        )
    store = Store(store_dir)
    chosen = _matching(store, games, filters) if games else filters
    with _replacing(output) if to_file else click.open_file("-", "wb") as out:
        count = export_games(store, chosen, name, out, table_only=detail == "table")
        if not count and to_file and output.is_file():
            message = say("No game matches, so {file} is left as it was.", file=str(output))
            raise NotFound("no-such-game", joined([message, *store.filter_hints(filters)]))
    if not count:
        echo(say("No game matches, so the export is empty."), err=True)
    elif to_file:
        file = str(output)
        if by_ending.get(output.suffix.lower()) != name:
            file = say("{file}, as {format}", file=file, format=name)
        echo(
            say_n("Wrote {n:,} game to {file}.", "Wrote {n:,} games to {file}.", count, file=file),
            err=True,
        )
    if as_json and to_file:
        print_json({"file": str(output), "format": name, "games": count})


def _matching(store: Store, games: tuple[str, ...], filters: Filters) -> list[str]:
    """The named games. Filters beside them must not leave one out in silence."""
    ids = [named_game(store, game).id for game in games]
    if filters != Filters.parse({}, "all"):
        where, values = filters.where()
        rows = store.query(f"SELECT game_id FROM games WHERE {where}", values)
        matching = set(rows["game_id"].to_pylist())
        if not matching.intersection(ids):
            raise NotFound("no-such-game", say("None of these games matches the filters."))
        for left_out in [one for one in ids if one not in matching]:
            echo(
                say("{game} does not match the filters, and is left out.", game=left_out), err=True
            )
        ids = [one for one in ids if one in matching]
    return ids


@contextmanager
def _replacing(path: Path) -> Iterator[IO[bytes]]:
    """A file that takes the path only when it is whole, so a failure spoils no earlier export."""
    is_device = path.exists() and not path.is_file()
    target = path if is_device else path.resolve()
    partial = target if is_device else target.with_name(f".export-{os.getpid()}.partial")
    try:
        with partial.open("wb") as out:
            yield out
        if not is_device:
            partial.replace(target)
    except OSError as error:
        message = say(
            "{file} cannot be written: {why}. Choose another path.",
            file=str(path),
            why=error.strerror or str(error),
        )
        raise Refusal("unwritable", message) from error
    finally:
        if not is_device and partial.exists():
            partial.unlink()
