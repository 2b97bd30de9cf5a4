"""The stored game that a command's GAME names."""

import click

from analyzer.store import Store, StoredGame


def named_game(store: Store, game: str) -> StoredGame:
    """Says so on standard error if the game no longer counts."""
    stored = store.game(game)
    if stored.replaced_by:
        click.echo(f"Game {stored.id} was replaced by {stored.replaced_by}.", err=True)
    elif stored.retracted:
        click.echo(f"Game {stored.id} was retracted.", err=True)
    return stored
