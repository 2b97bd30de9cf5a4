"""The one way in for games: read, find the pack, replay, store, report.

Input is taken in batches, so memory stays flat. An entry is given only once its game is on disk.
"""

import gc
from collections import Counter, deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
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
from analyzer.service.lookalikes import (
    Lookalikes,
    new_remarks,
    note_aliases,
    note_joining,
    note_one_person_twice,
)
from analyzer.service.report import GameReport
from analyzer.service.table_memory import remember
from analyzer.service.updating import MayChange, Updater
from analyzer.store import Batch, Store, StoredGame, prepare
from analyzer.words import joined, say

BATCH_BYTES: Final = 1_000_000
# Below this many batches, starting other processes costs more than it saves.
BATCHES_ALONE: Final = 4

# Hears, after each batch, how many bytes of input and how many games are done. It may raise.
Progress = Callable[[int, int], None]


class _Done(NamedTuple):
    size: int
    entries: list[GameReport | Reading]  # an app's play depends on the store, and is still unread
    batch: Batch | None
    results: Counter[tuple[int, str, str]]  # how often each was met, by its file and its id


class Taking(NamedTuple):
    """What an import may do beyond adding games."""

    corrections: bool = False  # a table's corrected rows replace their games
    aliases: bool = False  # those that the files carry are added
    may_change: MayChange = lambda _by: True


ONLY_GAMES: Final = Taking()


def check_games(
    store: Store,
    pieces: Iterable[Piece],
    *,
    workers: int = 1,
    progress: Progress | None = None,
    taking: Taking = ONLY_GAMES,
) -> Generator[GameReport, None, None]:
    """Stores nothing. The store gives the packs, and says which games it has."""
    return _take(store, pieces, None, workers, progress, taking)


def import_games(
    store: Store,
    pieces: Iterable[Piece],
    *,
    by: str = "",
    workers: int = 1,
    progress: Progress | None = None,
    taking: Taking = ONLY_GAMES,
) -> Generator[GameReport, None, None]:
    """Works as it is iterated. With `workers`, a big input is shared among so many processes."""
    return _take(store, pieces, by, workers, progress, taking)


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
    revision: int | None = None,
) -> GameReport:
    """Stores the one game of the input in place of `game`, which is kept and leads to it.

    `permit` is shown each stored game that would change, and may refuse. The game must still be
    at `revision`, or else as it was when this began.
    """
    old = store.game(game)
    permit(old)
    readings = list(islice(chain.from_iterable(piece.read() for piece in pieces), 2))
    if len(readings) != 1:
        fault = (
            say("One game replaces one game, and this holds several.")
            if readings
            else say("One game replaces one game, and this holds none.")
        )
        advice = say("Nothing was stored. Send the corrected game by itself.")
        raise Refusal("replace-one", joined([fault, advice]))
    # A correction that names no pack stays under the one that the game had.
    entry, played = examine(readings[0], PackFinder(store, old.pack))
    if played is None:
        return entry
    entry.id = game_id(played.log)
    edits_other = _reach_others(store, old, entry, permit)
    note_one_person_twice([entry], store)
    if not dry_run:
        batch = prepare([(played, readings[0].source)])
        expected = revision or (None if old.retracted else old.revision)
        (entry.status,) = store.add(batch, by, replaces=old.id, revision=expected)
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
            entry.warn(
                "goes-back",
                say("This goes back to an earlier version, and undoes {game}.", game=head),
            )
        return False
    brings_words = bool(new_remarks(entry, there.log))
    if brings_words:
        permit(there)
    note_joining(entry, head, brings_words)
    return brings_words


def _take(
    store: Store,
    pieces: Iterable[Piece],
    by: str | None,
    workers: int,
    progress: Progress | None,
    taking: Taking,
) -> Generator[GameReport, None, None]:
    lookalikes, updater = (
        Lookalikes(store, taking.corrections),
        Updater(store, by, taking.may_change),
    )
    size, games = 0, 0
    for done in _in_order(partial(_work, store, by is not None), _batches(pieces), workers):
        if done.batch and by is not None:
            valid = [one for one in done.entries if isinstance(one, GameReport) and one.id]
            for entry, outcome in zip(valid, store.add(done.batch, by), strict=True):
                entry.status = outcome
        plays = updater.take_plays([one for one in done.entries if isinstance(one, Reading)])
        entries = [next(plays) if isinstance(one, Reading) else one for one in done.entries]
        lookalikes.note(entries)
        note_aliases(entries, store, by if taking.aliases else None)
        if by is not None:
            tables = {id(one.table): one.table for one in entries if one.table and one.id}
            for table in tables.values():
                remember(store, table.answers)
        for entry in entries:
            if entry.corrects and taking.corrections and by is not None:
                updater.take_correction(entry)
            if not entry.problems:
                entry.source, entry.rows = "", entry.rows[:1] if entry.table else ()
            yield entry
        size, games = size + done.size, games + len(entries)
        if progress:
            progress(size, games)


def _in_order(
    work: Callable[..., _Done], batches: Iterator[list[Piece]], workers: int
) -> Iterator[_Done]:
    """A batch that has a rematch of a game in an earlier batch is done again, knowing of that."""
    sent: deque[list[Piece]] = deque()
    earlier: Counter[tuple[int, str, str]] = Counter()

    def noted() -> Iterator[list[Piece]]:
        for batch in batches:
            sent.append(batch)
            yield batch

    for first_try in _shared(work, noted(), workers):
        batch = sent.popleft()
        done = first_try if earlier.keys().isdisjoint(first_try.results) else work(batch, earlier)
        earlier.update(done.results)
        yield done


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


def _work(
    store: Store,
    keep: bool,
    pieces: list[Piece],
    earlier: Counter[tuple[int, str, str]] | None = None,
) -> _Done:
    packs = PackFinder(store)
    entries: list[GameReport | Reading] = []
    valid: list[GameReport] = []
    results: Counter[tuple[int, str, str]] = Counter()

    def accepted() -> Iterator[tuple[Replay, str]]:
        for reading in chain.from_iterable(piece.read() for piece in pieces):
            if reading.play_refs:
                entries.append(reading)
                continue
            if reading.log and not reading.log.turn_count and not reading.log.header.ref:
                key = reading.file_number, reading.file, game_id(reading.log)
                results[key] += 1
                _number_rematch(reading, results[key] + (earlier[key] if earlier else 0))
            entry, game = examine(reading, packs)
            entries.append(entry)
            if game is not None:
                valid.append(entry)
                yield game, reading.source

    batch = prepare(accepted()) if keep else None
    ids = [game_id(game.log) for game, _ in accepted()] if batch is None else batch.ids
    for entry, one in zip(valid, ids, strict=True):
        entry.id = one
    return _Done(sum(piece.size for piece in pieces), entries, batch, results)


def _number_rematch(reading: Reading, number: int) -> None:
    """The same result again in one file is another game. The number gives it an id of its own.

    It depends on no row's place, so a file that is sorted anew has the same games.
    """
    if reading.log and number > 1:
        header = replace(reading.log.header, ref=f"rematch {number}")
        reading.log = replace(reading.log, header=header)
        reading.source = f"{reading.source.rstrip()}\nref: {header.ref}\n"
