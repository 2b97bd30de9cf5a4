"""Export: the one path from the store to a file, for the command line and the pages."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import IO

from analyzer.formats.carried_aliases import CarriedAlias, with_aliases
from analyzer.formats.registry import EXPORTS
from analyzer.formats.writing import Exported
from analyzer.game.log import Log
from analyzer.game.names import card_key, person_key
from analyzer.packs import stand_in
from analyzer.problems import Refusal
from analyzer.store import Filters, Store, StoredGame
from analyzer.store.aliases import AliasKind
from analyzer.words import say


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
        raise Refusal(
            "no-such-format",
            say("Games are exported as one of: {formats}.", formats=", ".join(EXPORTS)),
        )
    chosen: Iterable[StoredGame]
    if isinstance(games, Filters):
        chosen = store.stored_games(games)
    else:
        chosen = {game.id: game for game in map(store.game, games)}.values()
    count = 0

    def exported() -> Iterator[Exported]:
        nonlocal count
        carried: set[str] = set()
        waiting = {(one.kind, one.key): CarriedAlias(*one[:3]) for one in store.aliases()}
        for game in chosen:
            log = game.log.as_table() if table_only else game.log
            pinned = Log(replace(log.header, pack=game.pack.ref), log.turns)
            if waiting:
                take = waiting.get if EXPORTS[format].file_a_game else waiting.pop
                needs = [key for key in _names_in(log) if key in waiting]
                pinned = with_aliases(pinned, filter(None, map(take, needs)))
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


def _names_in(log: Log) -> list[tuple[AliasKind, str]]:
    cards = {card for action in log.actions() for card in action.cards}
    players: list[tuple[AliasKind, str]] = [
        ("player", person_key(one)) for one in log.header.players
    ]
    return [*players, *(("card", key) for key in sorted({card_key(card) for card in cards}))]
