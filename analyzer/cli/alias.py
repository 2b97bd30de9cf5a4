"""`tortuga alias`: two names of one player or one card."""

import shlex
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from analyzer.cli.options import json_option, print_json, printable, store_option
from analyzer.problems import NotFound
from analyzer.store import Filters, Store
from analyzer.store.aliases import NamesACard
from analyzer.words import joined, say

_card_option = click.option("--card", is_flag=True, help="These are cards' names, not players'.")


@contextmanager
def _suggesting_the_flag() -> Iterator[None]:
    try:
        yield
    except NamesACard as refusal:
        raise NotFound(refusal.code, joined([refusal.message, say("Add `--card`.")])) from refusal


@click.group()
def alias() -> None:
    """Count two names as one player or one card. The logs keep what was typed."""


@alias.command()
@click.argument("name")
@click.argument("target")
@_card_option
@store_option
def add(name: str, target: str, card: bool, store_dir: Path) -> None:
    """Count NAME as TARGET, in the games stored so far and in those to come."""
    store = Store(store_dir)
    # TARGET may be a new name, or a slip.
    hints = [] if card else store.filter_hints(Filters(player=target))
    with _suggesting_the_flag():
        store.add_alias("card" if card else "player", name, target)
    counted = store.resolve("card" if card else "player", name)
    click.echo(printable(f'"{name}" now counts as "{counted}".'))
    for hint in hints:
        click.echo(printable(hint), err=True)


@alias.command()
@click.argument("name")
@_card_option
@store_option
def remove(name: str, card: bool, store_dir: Path) -> None:
    """Count NAME by itself again."""
    with _suggesting_the_flag():
        Store(store_dir).remove_alias("card" if card else "player", name)
    click.echo(printable(f'"{name}" counts by itself again.'))


@alias.command("list")
@json_option
@store_option
def list_(as_json: bool, store_dir: Path) -> None:
    """Show the aliases."""
    aliases = Store(store_dir).aliases()
    if as_json:
        rows = [one._asdict() | {"added": one.added.isoformat()} for one in aliases]
        print_json({"aliases": rows})
        return
    for one in aliases:
        click.echo(printable(f'{one.kind:6}  "{one.name}" counts as "{one.target}"'))
    if not aliases:
        click.echo("No aliases. `tortuga alias suggest` looks for likely pairs.", err=True)


@alias.command()
@json_option
@store_option
def suggest(as_json: bool, store_dir: Path) -> None:
    """Show names that may be one player or card, each with the command that joins them."""
    pairs = Store(store_dir).suggest_aliases()
    if as_json:
        print_json({"suggestions": [pair._asdict() for pair in pairs]})
        return
    for pair in pairs:
        words = ["--card"] * (pair.kind == "card")
        words += ["--"] * (pair.name.startswith("-") or pair.target.startswith("-"))
        command = shlex.join(["tortuga", "alias", "add", *words, pair.name, pair.target])
        note = f"{pair.reason}; games: {pair.games} and {pair.target_games}"
        click.echo(printable(f"{command}  # {note}"))
    if not pairs:
        click.echo("No two names look alike.", err=True)
