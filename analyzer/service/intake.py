"""The one way in for games: read, find the pack, replay, store, report.

Input is taken in batches, so memory stays flat. An entry is given only once its game is on disk.
"""

import gc
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import chain, islice
from typing import Final, NamedTuple

from analyzer.formats import Piece, Reading, pieces_of_bytes
from analyzer.formats.reading import USUAL_LIMITS
from analyzer.game.identity import game_id
from analyzer.game.replay import Replay
from analyzer.limits import Limits
from analyzer.problems import Refusal
from analyzer.service.checking import PackFinder, examine
from analyzer.service.lookalikes import Lookalikes, new_remarks, note_joining, note_one_person_twice
from analyzer.service.report import GameReport
from analyzer.store import Batch, Store, StoredGame, prepare

BATCH_BYTES: Final = 1_000_000
# Below this many batches, starting other processes costs more than it saves.
BATCHES_ALONE: Final = 4

# Hears, after each batch, how many bytes of input and how many games are done. It may raise.
Progress = Callable[[int, int], None]


class _Done(NamedTuple):
    size: int
    entries: list[GameReport]
    batch: Batch | None


def check_games(
    store: Store, pieces: Iterable[Piece], *, workers: int = 1, progress: Progress | None = None
) -> Generator[GameReport, None, None]:
    """Stores nothing. The store gives the packs, and says which games it has."""
    return _take(store, pieces, None, workers, progress)


def import_games(
    store: Store,
    pieces: Iterable[Piece],
    *,
    by: str = "",
    workers: int = 1,
    progress: Progress | None = None,
) -> Generator[GameReport, None, None]:
    """Works as it is iterated. With `workers`, a big input is shared among so many processes."""
    return _take(store, pieces, by, workers, progress)


def import_text(
    store: Store, text: str, file: str = "", *, by: str = "", limits: Limits = USUAL_LIMITS
) -> list[GameReport]:
    return list(import_games(store, pieces_of_bytes(text.encode(), file, limits), by=by))


def replace_game(
    store: Store,
    game: str,
    pieces: Iterable[Piece],
    *,
    by: str = "",
    dry_run: bool = False,
    permit: Callable[[StoredGame], None] = lambda _: None,
) -> GameReport:
    """Stores the one game of the input in place of `game`, which is kept and leads to it.

    `permit` is shown each stored game that would change, and may refuse.
    """
    old = store.game(game)
    permit(old)
    readings = list(islice(chain.from_iterable(piece.read() for piece in pieces), 2))
    if len(readings) != 1:
        raise Refusal(
            "replace-one",
            f"One game replaces one game, and this holds {'several' if readings else 'none'}. "
            "Nothing was stored. Send the corrected game by itself.",
        )
    # A correction that names no pack stays under the one that the game had.
    entry, played = examine(readings[0], PackFinder(store, old.pack))
    if played is None:
        return entry
    entry.id = game_id(played.log)
    edits_other = _reach_others(store, old, entry, permit)
    note_one_person_twice([entry], store)
    if not dry_run:
        batch = prepare([(played, readings[0].source)])
        (entry.status,) = store.add(batch, by, replaces=old.id)
        if edits_other:
            store.add(batch, by, replaces=entry.id)
        entry.already_stored = entry.status == "duplicate"
        entry.replaced = None if entry.already_stored else old.replaced_by or old.id
    return entry


def _reach_others(
    store: Store, old: StoredGame, entry: GameReport, permit: Callable[[StoredGame], None]
) -> bool:
    """Asks leave for, and warns of, what replacing `old` does to other games.

    True if the entry is another live game, and brings it new words.
    """
    # What changes or gives way is the end of the old game's chain of corrections.
    head, new = old.replaced_by or old.id, str(entry.id)
    if head != old.id and new in (head, old.id):
        permit(store.game(head))
    if new == head or not store.standing([new]):
        return False
    there = store.game(new)
    if there.standing != "live":
        permit(there)
        if new == old.id:
            entry.warn("goes-back", f"This goes back to an earlier version, and undoes {head}.")
        return False
    brings_words = bool(new_remarks(entry, there.log))
    if brings_words:
        permit(there)
    note_joining(entry, head, brings_words)
    return brings_words


def _take(
    store: Store, pieces: Iterable[Piece], by: str | None, workers: int, progress: Progress | None
) -> Generator[GameReport, None, None]:
    lookalikes, size, games = Lookalikes(store), 0, 0
    for done in _shared(partial(_work, store, by is not None), _batches(pieces), workers):
        if done.batch and by is not None:
            valid = [entry for entry in done.entries if entry.status == "valid"]
            for entry, outcome in zip(valid, store.add(done.batch, by), strict=True):
                entry.status = outcome
        lookalikes.note(done.entries)
        for entry in done.entries:
            if not entry.problems:
                entry.source, entry.rows = "", ()
            yield entry
        size, games = size + done.size, games + len(done.entries)
        if progress:
            progress(size, games)


def _batches(pieces: Iterable[Piece]) -> Iterator[list[Piece]]:
    batch, size = [], 0
    for piece in pieces:
        batch.append(piece)
        size += max(piece.size, 100)
        if size >= BATCH_BYTES:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _shared(
    work: Callable[[list[Piece]], _Done], batches: Iterator[list[Piece]], workers: int
) -> Iterator[_Done]:
    first = list(islice(batches, BATCHES_ALONE + 1 if workers > 1 else 0))
    if len(first) <= BATCHES_ALONE:
        yield from map(work, chain(first, batches))
        return
    from analyzer.sim.batches import Watcher, Workers, started

    with started(Workers(workers, may_fork=True), Watcher()) as runner:
        yield from runner.map(partial(_in_worker, work), chain(first, batches))


def _in_worker(work: Callable[[list[Piece]], _Done], pieces: list[Piece]) -> _Done:
    with collector_spared():
        return work(pieces)


@contextmanager
def collector_spared() -> Iterator[None]:
    """For a process that only imports. Replays make few cycles, so looking for them is waste."""
    usual = gc.get_threshold()
    gc.set_threshold(200_000, 10, 10)
    try:
        yield
    finally:
        gc.set_threshold(*usual)


def _work(store: Store, keep: bool, pieces: list[Piece]) -> _Done:
    packs = PackFinder(store)
    entries: list[GameReport] = []

    def accepted() -> Iterator[tuple[Replay, str]]:
        for piece in pieces:
            for read in piece.read():
                reading = _as_stored(read, store)
                entry, game = examine(reading, packs)
                entries.append(entry)
                if game is not None:
                    yield game, reading.source

    batch = prepare(accepted()) if keep else None
    ids = [game_id(game.log) for game, _ in accepted()] if batch is None else batch.ids
    for entry, one in zip((e for e in entries if e.status == "valid"), ids, strict=True):
        entry.id = one
    return _Done(sum(piece.size for piece in pieces), entries, batch)


def _as_stored(reading: Reading, store: Store) -> Reading:
    """A play that was stored under its earlier name, and under no other, is that game again."""
    earlier = reading.earlier
    if reading.log is None or earlier is None or earlier.log is None:
        return reading
    then = game_id(earlier.log)
    return earlier if list(store.standing([game_id(reading.log), then])) == [then] else reading
