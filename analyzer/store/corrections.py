"""Putting a stored game right. Each function gives the new revisions; the earlier ones stay."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from analyzer.game.pack import Pack
from analyzer.problems import Refusal
from analyzer.store.batch import Batch
from analyzer.store.catalog import Catalog, StoredGame
from analyzer.store.segments.manifest import now
from analyzer.store.segments.rows import log_of
from analyzer.words import say


class Conflict(Refusal):
    """The game is not as whoever corrects it believes."""


def replacement(
    catalog: Catalog, wanted: str, batch: Batch, revision: int | None = None
) -> list[StoredGame]:
    """A game only ever leads to one that is live at that moment, so no cycle can form."""
    if len(batch) != 1:
        message = say(
            "One game replaces one game, and there are {n} here. Send just one.", n=len(batch)
        )
        raise Refusal("replace-one", message)
    old = catalog.game(wanted)
    (row,) = batch.logs.to_pylist()
    log, pack = log_of(row, batch.actions), batch.packs[row["pack_hash"]]
    # The correction stays with whoever added the game, though an admin made it.
    new = StoredGame(row["game_id"], log, pack, row["source"], now(), old.by, replaces=old.id)
    head = catalog.successor(old)
    if new.id == head.id and (head.standing, head.log, head.pack.hash) == ("live", log, pack.hash):
        return []
    _check_unchanged(old, head, revision)
    if head.id not in (old.id, new.id) and new.id != old.id:
        raise _already_replaced(old, head)
    if new.id == head.id:
        return [replace(new, added=head.added, by=head.by, replaces=None, change="edited")]
    # Sending a replaced game in place of itself goes back to it, so its successor gives way.
    new = replace(new, replaces=head.id, change="replaces")
    if place := catalog.latest(new.id):
        there = catalog.open(place)
        if there.standing == "live":  # two records of one game are joined, and that one stands
            new = replace(there, replaces=head.id, change="replaces")
        else:
            new = replace(new, added=there.added, by=there.by)
    return [replace(_as(head, "replaced"), standing="replaced", replaced_by=new.id), new]


def retraction(catalog: Catalog, wanted: str) -> list[StoredGame]:
    game = _unreplaced(catalog, wanted)
    return [] if game.retracted else [replace(_as(game, "retracted"), standing="retracted")]


def restoration(catalog: Catalog, wanted: str) -> list[StoredGame]:
    game = _unreplaced(catalog, wanted)
    return [] if game.standing == "live" else [_restored(game)]


def separation(catalog: Catalog, wanted: str) -> list[StoredGame]:
    game = catalog.game(wanted)
    return [_restored(game)] if game.standing == "replaced" else []


def repinning(catalog: Catalog, ids: Iterable[str], pack: Pack) -> Iterator[StoredGame]:
    for game in {game.id: game for game in map(catalog.game, ids)}.values():
        header = game.log.header
        if game.pack.hash == pack.hash:
            continue
        if header.detail == "full":
            message = say(
                "Game {id} is a full log, whose pack is part of what was played. Only table logs "
                "and results can be read again under another pack.",
                id=game.id,
            )
            raise Refusal("full-log-pinned", message)
        log = replace(game.log, header=replace(header, pack=header.pack and pack.ref))
        yield replace(_as(game, "repinned"), log=log, pack=pack)


def _check_unchanged(old: StoredGame, head: StoredGame, revision: int | None) -> None:
    if head.retracted and (head.id, head.revision) != (old.id, revision):
        message = say(
            "Game {id} is retracted, so nothing was stored. Restore it, and then correct it.",
            id=head.id,
        )
        raise Conflict("game-retracted", message)
    if revision not in (None, old.revision):
        message = say(
            "Game {id} was changed meanwhile, so nothing was stored. Look at that change, and "
            "then send yours again.",
            id=old.id,
        )
        raise Conflict("game-changed", message)


def _as(game: StoredGame, change: str) -> StoredGame:
    return replace(game, change=change, replaces=None)


def _restored(game: StoredGame) -> StoredGame:
    return replace(_as(game, "restored"), standing="live", replaced_by=None)


def _unreplaced(catalog: Catalog, wanted: str) -> StoredGame:
    game = catalog.game(wanted)
    head = catalog.successor(game)
    if head.id != game.id:
        raise _already_replaced(game, head)
    return game


def _already_replaced(game: StoredGame, head: StoredGame) -> Refusal:
    message = say(
        "Game {id} has been replaced by {later}. Make the change to that one. If they are two "
        "games, part them in its history, or with `tortuga separate {id}`.",
        id=game.id,
        later=head.id,
    )
    return Refusal("already-replaced", message)
