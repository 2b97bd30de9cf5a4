"""Checks every file, replays every game, and compares the facts with what the replay gives."""

from collections.abc import Collection, Iterator

import pyarrow as pa

from analyzer.game.identity import game_id
from analyzer.store import packs, sidefiles
from analyzer.store.appending import facts_of
from analyzer.store.catalog import Catalog, StoredGame, stored_game
from analyzer.store.maintenance.report import Progress, Report, require_store
from analyzer.store.segments import disk, spares
from analyzer.store.segments.derived import fact_schemas, facts_kind
from analyzer.store.segments.folder import Folder
from analyzer.store.segments.layout import DESCRIPTION
from analyzer.store.segments.manifest import Manifest, Record, Segment, read_sealed
from analyzer.store.segments.reading import Group
from analyzer.store.segments.rows import among, values, without_games
from analyzer.store.segments.schema import GROUP_GAMES
from analyzer.words import joined, say


def verify(folder: Folder, progress: Progress) -> Report:
    require_store(folder)
    report = Report()
    with folder.reading() as manifest:
        check_small_files(folder, manifest, report)
        catalog = Catalog(folder, manifest)
        for segment in manifest.segments:
            _verify_segment(catalog, segment, report, progress)
    return report.count(manifest)


def check_small_files(folder: Folder, manifest: Manifest, report: Report) -> None:
    """Everything but the segments."""
    if folder.manifest_was_rebuilt:
        folder.manifest_was_rebuilt = False
        path = str(folder.manifest)
        report.warnings.append(say("{path} was lost or damaged, and is rebuilt.", path=path))
    if not manifest.spared:
        report.warnings.append(
            say("This store has no spare copies of its games yet. `tortuga compact` makes them.")
        )
    numbers = {record.number for record in manifest.records}
    for number in range(1, max(numbers, default=0) + 1):
        if number in numbers:
            with disk.unless_damaged(report.faults):
                read_sealed(folder.record(number), Record)
        else:
            message = say(
                "{path} is lost for good. Check the aliases and the default pack.",
                path=str(folder.record(number)),
            )
            report.warnings.append(message)
    for ref in packs.kept(manifest):
        for copy in packs.copies(folder, ref.hash)[: 2 if manifest.spared else 1]:
            with disk.unless_damaged(report.faults):
                read_sealed(copy, dict[str, object])
    for name in sidefiles.names(folder):
        with disk.unless_damaged(report.faults):
            sidefiles.check(folder, name, spared=manifest.spared)


def check_segment(folder: Folder, manifest: Manifest, segment: Segment, report: Report) -> bool:
    """Checks its files and its spare, and says whether its tables are whole."""
    reader = folder.reader(segment)
    whole = reader.check_all(report.faults)
    if reader.path.exists():
        with disk.unless_damaged(report.faults):
            read_sealed(reader.path / DESCRIPTION, Segment)
    if manifest.spared:
        spares.check(folder, reader, segment, report.faults)
    return whole


def _verify_segment(catalog: Catalog, segment: Segment, report: Report, progress: Progress) -> None:
    reader = catalog.folder.reader(segment)
    comparable = check_segment(catalog.folder, catalog.manifest, segment, report)
    if comparable and segment.facts != facts_kind():
        comparable = False
        message = say(
            "The facts in {path} are of another version. The next query renews them.",
            path=str(reader.path),
        )
        report.warnings.append(message)
    stored = {name: _Rows(reader.facts(name), one) for name, one in fact_schemas().items()}
    for number in reader.groups:
        current = None
        with disk.unless_damaged(report.faults):
            current = _verify_group(catalog, segment, number, report)
        comparable = comparable and current is not None
        if current is not None:
            derived = facts_of(current, report.warnings)
            for name, rows in stored.items() if comparable else ():
                kept = rows.take([game.id for game in current])
                report.faults += _differences(name, kept, derived[name])
        progress(min(GROUP_GAMES, segment.rows - number * GROUP_GAMES))
    for name, rows in stored.items() if comparable else ():
        if not rows.used_up():
            path = f"{reader.path / name}.parquet"
            report.faults.append(_mendable(say("{path} has rows of no game.", path=path)))


def _verify_group(
    catalog: Catalog, segment: Segment, number: int, report: Report
) -> list[StoredGame]:
    """Gives the games that should have facts."""
    group = Group(catalog.folder.reader(segment), number)
    current = []
    for at in range(group.logs.num_rows):
        row, log = group.game(at)
        game = stored_game(catalog.folder, row, log)
        if game_id(log) != game.id:
            report.faults.append(
                say("Game {id} does not match its id. Restore it from a backup.", id=game.id)
            )
        unread: list[str] = []  # segments that may hold a later revision
        revisions = [place.entry.revision for place in catalog.places(game.id, unread)]
        shown = row["current"] and game.id not in segment.hidden
        if revisions.count(game.revision) != 1:
            report.faults.append(
                _mendable(say("Game {id} is not in the index exactly once.", id=game.id))
            )
        elif not unread and shown != (game.standing == "live" and game.revision == max(revisions)):
            report.faults.append(
                _mendable(say("Game {id} is wrongly shown or hidden.", id=game.id))
            )
        if row["current"]:
            current.append(game)
    return current


def _differences(name: str, kept: pa.Table, derived: pa.Table) -> Iterator[str]:
    if kept.equals(derived):
        return
    for game in dict.fromkeys(values(derived, "game_id") + values(kept, "game_id")):
        if not kept.filter(among(kept, [game])).equals(derived.filter(among(derived, [game]))):
            fault = say(
                "Game {id}: its rows in `{table}` are not what its replay gives.",
                id=game,
                table=name,
            )
            yield _mendable(fault)


def _mendable(fault: str) -> str:
    return joined([fault, say("Run `tortuga rebuild`.")])


class _Rows:
    """A fact table, read in step with the games."""

    def __init__(self, tables: Iterator[pa.Table], schema: pa.Schema) -> None:
        self._tables = tables
        self._schema = schema
        self._ahead = schema.empty_table()

    def take(self, ids: Collection[str]) -> pa.Table:
        while not self._ahead.num_rows or self._ahead["game_id"][-1].as_py() in ids:
            if (more := next(self._tables, None)) is None:
                break
            self._ahead = pa.concat_tables([self._ahead, more.cast(self._schema)])
        taken = self._ahead.filter(among(self._ahead, ids))
        self._ahead = without_games(self._ahead, ids)
        return taken

    def used_up(self) -> bool:
        return not self._ahead.num_rows and next(self._tables, None) is None
