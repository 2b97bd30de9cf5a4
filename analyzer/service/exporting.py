"""Export: the one path from the store to a file, for the command line and the pages."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import IO

from analyzer.formats.registry import EXPORTS
from analyzer.formats.writing import Exported
from analyzer.game.log import Log
from analyzer.packs import stand_in
from analyzer.problems import Refusal
from analyzer.store import Filters, Store, StoredGame


def export_games(
    store: Store,
    games: Iterable[str] | Filters,
    format: str,
    out: IO[bytes],
    table_only: bool = False,
) -> int:
    """Writes the games with these ids, or all that match, and returns how many those were.

    `table_only` leaves out the hidden actions. An unknown id is refused before anything is written.
    """
    if format not in EXPORTS:
        raise Refusal("no-such-format", f"Games are exported as one of: {', '.join(EXPORTS)}.")
    chosen: Iterable[StoredGame]
    if isinstance(games, Filters):
        chosen = store.stored_games(games)
    else:
        chosen = {game.id: game for game in map(store.game, games)}.values()
    count = 0

    def exported() -> Iterator[Exported]:
        nonlocal count
        carried: set[str] = set()
        for game in chosen:
            log = game.log.as_table() if table_only else game.log
            pinned = Log(replace(log.header, pack=game.pack.ref), log.turns)
            # A full log cannot do without its pack, and a later release may ship another.
            needed = log.header.detail == "full" or game.pack.hash != stand_in().hash
            if needed and (EXPORTS[format].file_a_game or game.pack.hash not in carried):
                carried.add(game.pack.hash)
                yield Exported(pinned, game.pack)
            else:
                yield Exported(pinned)
            count += 1

    EXPORTS[format].write(exported(), out)
    return count
