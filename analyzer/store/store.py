"""The store as its users see it."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any, Literal

import pyarrow as pa

from analyzer.game.identity import ID_LENGTH
from analyzer.game.log import Log, PackRef
from analyzer.game.names import card_key
from analyzer.game.pack import Pack
from analyzer.store import aliases, corrections, packs, sidefiles
from analyzer.store.aliases import Alias, AliasKind
from analyzer.store.appending import append_new, append_revisions
from analyzer.store.batch import Batch
from analyzer.store.catalog import ID_START, Catalog, StoredGame
from analyzer.store.maintenance.backing_up import back_up
from analyzer.store.maintenance.compaction import Compactor, compact
from analyzer.store.maintenance.purging import purge
from analyzer.store.maintenance.rebuilding import rebuild
from analyzer.store.maintenance.report import Progress, Report, require_store, unwatched
from analyzer.store.maintenance.salvaging import ReadSource
from analyzer.store.maintenance.verifying import verify
from analyzer.store.query import listing, names
from analyzer.store.query.filters import Filters
from analyzer.store.query.snapshot import Database, Params, Snapshot
from analyzer.store.segments import disk
from analyzer.store.segments.folder import Folder
from analyzer.store.segments.index import Standing
from analyzer.store.segments.manifest import Manifest, Record

Outcome = Literal["stored", "duplicate"]


class Store:
    """A folder of games, for any number of threads and processes. Reading creates nothing.

    A change is on the disk when its method returns. `by` is who made it. Wherever a game is
    asked for, the start of its id will do.
    """

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = Path(path)
        self.folder = Folder(self.path.absolute())
        self._database = Database()
        self._compactor = Compactor(self.folder)

    def __repr__(self) -> str:
        return f"Store({str(self.path)!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        return Store, (self.folder.root,)

    @property
    def version(self) -> str:
        """Changes with every change of content, so it serves as a cache key."""
        return self.folder.current().version

    @property
    def is_empty(self) -> bool:
        """Whether it holds no game at all, not even a retracted one."""
        return not any(segment.rows for segment in self.folder.current().segments)

    def wait(self) -> None:
        """Returns once any compaction in the background is over."""
        self._compactor.wait()

    # Reading

    def snapshot(self) -> Snapshot:
        return Snapshot(self.folder, self._database)

    def query(self, sql: str, params: Params = ()) -> pa.Table:
        """SQL over the views. It is trusted: it can do whatever DuckDB can."""
        with self.snapshot() as snapshot:
            return snapshot.query(sql, params)

    def game(self, game: str) -> StoredGame:
        """Opens a retracted or replaced game too. `replaced_by` is the end of its chain."""
        with self.snapshot() as snapshot:
            catalog = snapshot.catalog()
            found = catalog.game(game)
            if not found.replaced_by:
                return found
            head = catalog.successor(found)
            return replace(found, replaced_by=None if head is found else head.id)

    def history(self, game: str) -> list[StoredGame]:
        """Every revision of a game, the oldest first."""
        with self.snapshot() as snapshot:
            catalog = snapshot.catalog()
            return [catalog.open(place) for place in catalog.revisions(game)]

    def standing(self, ids: Iterable[str]) -> dict[str, Standing]:
        """For those of these whole ids that are stored. It opens no game."""
        with self.snapshot() as snapshot:
            whole = (one for one in ids if len(one) == ID_LENGTH and ID_START.fullmatch(one))
            places = map(snapshot.catalog().latest, whole)
            return {place.entry.id: place.entry.standing for place in places if place}

    def games(
        self,
        filters: Filters | None = None,
        search: str = "",
        sort: str = "date",
        limit: int | None = 50,
        offset: int = 0,
    ) -> tuple[int, list[listing.ListedGame]]:
        """How many live games match, and a page of them. `-date` sorts the other way round."""
        with self.snapshot() as snapshot:
            return listing.page(snapshot, filters or Filters(), search, sort, limit, offset)

    def stored_games(
        self, filters: Filters | None = None, search: str = ""
    ) -> Iterator[StoredGame]:
        """The live games that match, one at a time, in the order of their arrival."""
        with self.snapshot() as snapshot:
            yield from listing.stream(snapshot, filters or Filters(), search)

    def retracted_games(
        self, limit: int | None = 50, offset: int = 0
    ) -> tuple[int, list[listing.ListedGame]]:
        """Like `games`, for those that `restore` can bring back."""
        with self.snapshot() as snapshot:
            return listing.retracted(snapshot, limit, offset)

    def same_day_games(self, logs: Iterable[Log]) -> list[list[str]]:
        """For each log, the first four live games with its date, origin and players."""
        with self.snapshot() as snapshot:
            return listing.same_day(snapshot, list(logs))

    def filter_hints(self, filters: Filters) -> list[str]:
        """Why nothing may have matched: a player, tag or pack that no game has."""
        with self.snapshot() as snapshot:
            return listing.hints(snapshot, filters)

    # Changing games

    def add(
        self, batch: Batch, by: str = "", replaces: str | None = None, revision: int | None = None
    ) -> list[Outcome]:
        """Stores all of a batch or none. A retracted or replaced game is still a duplicate.

        With `revision`, the game that it `replaces` must still be at that revision. A retracted
        game is replaced only by a caller who shows in that way that they know of the retraction.
        """
        if replaces is not None:
            changed = self._revise(
                lambda at: corrections.replacement(at, replaces, batch, revision), by
            )
            return ["stored" if changed else "duplicate"]
        if not batch.ids:
            return []
        self._compactor.give_way()
        with self.folder.writing() as manifest:
            new = append_new(Catalog(self.folder, manifest), batch, by)
        self._compactor.consider(self.folder.current())
        outcomes: list[Outcome] = []
        for one in batch.ids:
            outcomes.append("stored" if one in new else "duplicate")
            new.discard(one)
        return outcomes

    def retract(self, game: str, by: str = "") -> bool:
        """Hides a game from the list and the statistics. False if it was hidden already."""
        return bool(self._revise(lambda catalog: corrections.retraction(catalog, game), by))

    def restore(self, game: str, by: str = "") -> bool:
        """Undoes `retract`. False if the game was not hidden."""
        return bool(self._revise(lambda catalog: corrections.restoration(catalog, game), by))

    def separate(self, game: str, by: str = "") -> bool:
        """Counts a replaced game again, beside its replacement. False if it was not replaced."""
        return bool(self._revise(lambda catalog: corrections.separation(catalog, game), by))

    def repin(self, ids: Iterable[str], pack: Pack, by: str = "") -> list[str]:
        """Reads table logs and results under another pack, all or none. Gives those it changed."""
        wanted = list(ids)
        return self._revise(lambda catalog: list(corrections.repinning(catalog, wanted, pack)), by)

    def purge(self, game: str, by: str = "") -> list[str]:
        """Erases a game for good, with the games that it replaced. Gives the ids erased."""
        return purge(self.folder, game, by)

    def _revise(self, revisions: Callable[[Catalog], Sequence[StoredGame]], by: str) -> list[str]:
        if self.is_empty and not revisions(Catalog(self.folder, Manifest())):
            return []  # and a mistyped folder has not become a store
        self._compactor.give_way()
        with self.folder.writing() as manifest:
            catalog = Catalog(self.folder, manifest)
            if games := revisions(catalog):
                append_revisions(catalog, games, by)
        self._compactor.consider(self.folder.current())
        return [game.id for game in games]

    # Care

    def size(self) -> Report:
        return Report().count(self.folder.current())

    def verify(self, progress: Progress = unwatched) -> Report:
        """Checks every checksum, replays every game, and compares the facts."""
        return verify(self.folder, progress)

    def compact(self, progress: Progress = unwatched) -> Report:
        """Joins small files now. In normal use that happens by itself."""
        require_store(self.folder)
        with self.folder.caring():
            faults = compact(self.folder, thorough=True, progress=progress)
        return Report(faults=faults).count(self.folder.current())

    def rebuild(self, progress: Progress = unwatched, read: ReadSource | None = None) -> Report:
        """Restores what is damaged, and derives the rest afresh. `read` parses source texts."""
        return rebuild(self.folder, progress, read)

    def backup(self, target: str | os.PathLike[str], progress: Progress = unwatched) -> Report:
        """Copies the store, in use or not, to a new folder, which opens as a store."""
        return back_up(self.folder, Path(target), progress)

    # Rules packs

    def packs(self) -> list[Pack]:
        """The installed ones, latest first, then the shipped one, then those that games brought."""
        return [packs.load(self.folder, ref.hash) for ref in packs.known(self.folder.current())]

    def pack(self, wanted: PackRef | str) -> Pack:
        """By name, by the start of a hash, or by `NAME HASH`. A bare name means the latest."""
        return packs.find(self.folder, self.folder.current(), wanted)

    def default_pack(self) -> Pack:
        """The pack for table logs that name none."""
        return packs.default(self.folder, self.folder.current())

    def add_pack(self, pack: Pack, default: bool = False, by: str = "") -> None:
        packs.install(self.folder, pack, by, as_default=default)

    # Aliases

    def aliases(self) -> list[Alias]:
        return aliases.aliases_of(self.folder.current())

    def resolve(self, kind: AliasKind, name: str) -> str:
        """The name that this one counts as."""
        return aliases.resolve(self.folder.current(), kind, name)

    def add_alias(self, kind: AliasKind, name: str, target: str, by: str = "") -> None:
        """From now on `name` counts as `target`, in games stored before and after."""
        name, target = (" ".join(one.split()) for one in (name, target))
        with self.snapshot() as snapshot:
            aliases.joining(snapshot.manifest, kind, name, target, by)
            names.check_joinable(snapshot, kind, name, target)
        self._record(lambda manifest: aliases.joining(manifest, kind, name, target, by))

    def remove_alias(self, kind: AliasKind, name: str, by: str = "") -> None:
        aliases.parting(self.folder.current(), kind, name, by)
        self._record(lambda manifest: aliases.parting(manifest, kind, name, by))

    def suggest_aliases(self) -> list[names.Suggestion]:
        cards = {card_key(card.name): card.name for pack in self.packs() for card in pack.cards}
        with self.snapshot() as snapshot:
            return names.suggest(snapshot, cards)

    def records(self) -> list[Record]:
        """Who changed aliases and packs, and who purged, the oldest first."""
        return list(self.folder.current().records)

    def _record(self, make: Callable[[Manifest], list[Record]]) -> None:
        with self.folder.writing() as manifest:
            if records := make(manifest):
                self.folder.commit(manifest, manifest.segments, records=records)

    # Side files

    def read_file(self, name: str) -> bytes | None:
        return sidefiles.read(self.folder, name)

    def write_file(self, name: str, data: bytes) -> None:
        self.folder.current()  # refuses a store of a newer format
        sidefiles.write(self.folder, name, data)

    def delete_file(self, name: str) -> None:
        self.folder.current()
        sidefiles.write(self.folder, name, None)

    def list_files(self, folder: str = "") -> list[str]:
        return sidefiles.names(self.folder, folder)

    @contextmanager
    def lock(self, name: str, *, wait: bool = True) -> Iterator[bool]:
        """Excludes other threads and processes from a side file. Yields whether it got the lock."""
        self.folder.current()
        with ExitStack() as held:
            with disk.faults_in_words(self.path):
                path = sidefiles.path_of(self.folder.locks / "files", name)
                got = held.enter_context(
                    disk.locked(path.with_name(f"{path.name}.lock"), wait=wait)
                )
            yield got
