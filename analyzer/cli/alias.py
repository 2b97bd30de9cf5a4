"""`tortuga alias`: two names of one player or one card."""

import shlex
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from analyzer.cli.options import echo, json_option, print_json, store_option
from analyzer.problems import NotFound
from analyzer.store import Filters, Store
from analyzer.store.aliases import NamesACard
from analyzer.words import joined, phrase, say

_card_option = click.option("--card", is_flag=True, help="These are cards' names, not players'.")
_LISTED = {
    "player": phrase('player  "{name}" counts as "{target}"'),
    "card": phrase('card    "{name}" counts as "{target}"'),
}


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
    echo(say('"{name}" now counts as "{target}".', name=name, target=counted))
    for hint in hints:
        echo(hint, err=True)


@alias.command()
@click.argument("name")
@_card_option
@store_option
def remove(name: str, card: bool, store_dir: Path) -> None:
    """Count NAME by itself again."""
    with _suggesting_the_flag():
        Store(store_dir).remove_alias("card" if card else "player", name)
    echo(say('"{name}" counts by itself again.', name=name))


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
        echo(_LISTED[one.kind](name=one.name, target=one.target))
    if not aliases:
        echo(say("No aliases. `tortuga alias suggest` looks for likely pairs."), err=True)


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
        note = say(
            "{reason}; games: {games} and {target_games}",
            reason=pair.reason,
            games=pair.games,
            target_games=pair.target_games,
        )
        echo(joined([command, note], "  # "))
    if not pairs:
        echo(say("No two names look alike."), err=True)
