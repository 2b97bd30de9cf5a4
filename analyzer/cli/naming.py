"""The stored game that a command's GAME names."""

from analyzer.cli.options import echo
from analyzer.store import Store, StoredGame
from analyzer.words import say


def named_game(store: Store, game: str) -> StoredGame:
    """Says so on standard error if the game no longer counts."""
    stored = store.game(game)
    if stored.replaced_by:
        echo(
            say("Game {id} was replaced by {later}.", id=stored.id, later=stored.replaced_by),
            err=True,
        )
    elif stored.retracted:
        echo(say("Game {id} was retracted.", id=stored.id), err=True)
    return stored
