"""A file that is sent again: an app's plays revise their games, and a sheet's rows may."""

from collections.abc import Callable, Iterator, Sequence

from analyzer.formats import Reading, read_text, write_text
from analyzer.game.identity import game_id
from analyzer.game.log import Log
from analyzer.game.replay import Replay
from analyzer.problems import Refusal
from analyzer.service.checking import PackFinder, examine
from analyzer.service.merging import merged
from analyzer.service.report import OFFERS, GameReport
from analyzer.service.revisions import changes_of
from analyzer.store import Store, StoredGame, prepare
from analyzer.store.query.refs import records_with
from analyzer.words import joined, say

# Whether the user may change a game that this person added.
MayChange = Callable[[str], bool]


class Updater:
    """With no `by` it only says what it would do."""

    def __init__(self, store: Store, by: str | None, may_change: MayChange) -> None:
        self._store, self._by, self._may_change = store, by, may_change

    def take_plays(self, readings: Sequence[Reading]) -> Iterator[GameReport]:
        """An entry for each. A play that comes twice is taken once its first copy is stored."""
        run: list[Reading] = []
        refs: set[str] = set()
        for reading in readings:
            if not refs.isdisjoint(reading.play_refs):
                yield from self._take_distinct(run, refs)
                run, refs = [], set()
            run.append(reading)
            refs.update(reading.play_refs)
        yield from self._take_distinct(run, refs) if run else ()

    def _take_distinct(self, readings: list[Reading], refs: set[str]) -> list[GameReport]:
        with self._store.snapshot() as snapshot:
            catalog = snapshot.catalog()
            records = records_with(catalog, refs)
            latest = {one.id: one for known in records.values() for one in known}
            heads = {game: catalog.successor(one) for game, one in latest.items()}
        packs, entries, new = PackFinder(self._store), [], []
        for reading in readings:
            entry, game = examine(reading, packs)
            entries.append(entry)
            if game is None:
                continue
            entry.id = game_id(game.log)
            known = [one for ref in reading.play_refs for one in records.get(ref, ())]
            if not known:
                new.append((entry, game, reading.source))
                continue
            # An earlier version may have stored one play twice. The latest that counts stands.
            games = {heads[one.id].id: heads[one.id] for one in known}.values()
            *others, head = sorted(games, key=lambda one: (not one.retracted, one.added))
            self._revise(entry, game.log, head, [one.log for one in known])
            if twins := [one.id for one in others if not one.retracted]:
                entry.may_replace = tuple(twins)
                message = say(
                    "This play is also stored as {games}. Replace that game, "
                    "so that it counts once.",
                    games=joined(twins, ", "),
                )
                entry.warn("play-stored-twice", message)
        if new and self._by is not None:
            outcomes = self._store.add(prepare(one[1:] for one in new), self._by)
            for (entry, _, _), outcome in zip(new, outcomes, strict=True):
                entry.status = outcome
        return entries

    def take_correction(self, entry: GameReport) -> None:
        """Stores a table's row, which is stored already, in place of the game that it corrects."""
        (reading,) = read_text(entry.source)
        assert reading.log and entry.id and self._by is not None
        row, old = entry.id, self._store.game(entry.corrects)
        earlier = [change.record.log for change in changes_of(self._store, old)]
        status, already_stored = entry.status, entry.already_stored
        game = self._revise(entry, reading.log, old, earlier, joining=row != old.id)
        if game is None:
            entry.id, entry.status, entry.already_stored = row, status, already_stored
            return
        if row not in (entry.id, old.id):  # what was added by hand has given it another id
            self._store.add(prepare([(game, write_text(game.log))]), self._by, replaces=row)
        entry.problems = [one for one in entry.problems if one.code not in OFFERS]
        entry.may_replace = ()

    def _revise(
        self,
        entry: GameReport,
        source: Log,
        head: StoredGame,
        earlier: list[Log],
        joining: bool = False,
    ) -> Replay | None:
        """Makes the entry that of the stored game, and gives the game if it was changed."""
        entry.id, entry.remarks = head.id, ()
        entry.status = "valid" if self._by is None else "duplicate"
        log = merged(source, head.log, earlier)
        if head.retracted or (log and not joining and write_text(log) == write_text(head.log)):
            return None
        if not self._may_change(head.by):
            message = say(
                "This differs from the stored game, which is left as it is: only whoever added "
                "it, or an admin, may change it."
            )
            entry.warn("not-yours", message)
            return None
        readings = list(read_text(write_text(log))) if log else []
        revised, game = (
            examine(readings[0], PackFinder(self._store, head.pack)) if log else (entry, None)
        )
        if game is None:
            message = say(
                "This differs from the stored game, but does not fit what was added to that by "
                "hand, so it is left as it is. Edit the game itself."
            )
            entry.warn("cannot-merge", message)
            return None
        if self._by is not None:
            try:
                batch = prepare([(game, revised.source)])
                self._store.add(batch, self._by, replaces=head.id, revision=head.revision)
            except Refusal as refusal:  # someone changed the game this very moment
                entry.warn(refusal.code, refusal.message)
                return None
            entry.status = "stored"
        entry.id, entry.replaced, entry.already_stored = game_id(game.log), head.id, False
        entry.updated, entry.holds = True, revised.holds
        entry.header, entry.winners, entry.scores = revised.header, revised.winners, revised.scores
        return game
