"""Makes anew all that can be derived, and saves what it can from damaged segments."""

import errno
from collections.abc import Iterator
from dataclasses import replace

from analyzer.packs import stand_in
from analyzer.store import packs
from analyzer.store.appending import append_revisions
from analyzer.store.catalog import Catalog, StoredGame
from analyzer.store.maintenance.recovery import recover
from analyzer.store.maintenance.report import Progress, Report, require_store
from analyzer.store.maintenance.rewriting import Rewrite
from analyzer.store.segments import disk
from analyzer.store.segments.folder import Folder
from analyzer.store.segments.index import IndexEntry
from analyzer.store.segments.manifest import Segment, seal
from analyzer.store.segments.reading import LOGS_FILE, SegmentReader
from analyzer.store.segments.rows import values
from analyzer.store.segments.schema import GROUP_GAMES


def rebuild(folder: Folder, progress: Progress) -> Report:
    require_store(folder)
    report = Report()
    with folder.caring():
        with folder.writing() as manifest:
            for record in manifest.records:
                disk.write_whole(folder.record(record.number), seal(record))
            if stand_in().ref in packs.kept(manifest):
                packs.write(folder, stand_in())
        damaged = [one for one in manifest.segments if not _logs_whole(folder.reader(one))]
        lost = [entry for one in damaged for entry in _salvage(folder, one, report)]
        with folder.writing() as manifest:
            if games := list(_falling_back(Catalog(folder, manifest), lost, report)):
                append_revisions(Catalog(folder, manifest), games, "")
        with folder.writing() as manifest:
            manifest = folder.publish(recover(folder, manifest))
        for segment in manifest.segments:
            with disk.unless_damaged(report.faults):
                Rewrite(folder, [segment], derive=True, progress=progress).run()
            folder.delete_retired()
    return report.count(folder.current())


def _logs_whole(reader: SegmentReader) -> bool:
    return reader.check_all() or reader.logs_intact()


def _salvage(folder: Folder, segment: Segment, report: Report) -> list[IndexEntry]:
    """Keeps a copy of the segment as it is, and gives the revisions that could not be read."""
    reader, aside = folder.reader(segment), folder.damaged / segment.name
    disk.make_folder(aside)
    for name in disk.names_in(reader.path):
        try:
            disk.copy_synced(reader.path / name, aside / name)
        except OSError as error:
            if error.errno != errno.EIO:
                raise
    disk.sync(aside)
    entries: list[IndexEntry] = []
    with disk.unless_damaged():
        entries = list(reader.index)
    rewrite = Rewrite(folder, [segment], salvage=True)
    with disk.unless_damaged(report.faults):
        rewrite.run()
    sources = 0
    for number in rewrite.skipped:
        with disk.unless_damaged():
            logs = reader.read(LOGS_FILE, number, ["game_id", "source", "current"])
            for game, source, current in zip(
                *(values(logs, k) for k in logs.column_names), strict=True
            ):
                if source and current and game not in segment.hidden:
                    disk.write_whole(aside / "sources" / f"{game}.txt", source.encode())
                    sources += 1
    lost = [entry for entry in entries if entry.row // GROUP_GAMES in rewrite.skipped]
    if rewrite.skipped or not segment.rows:
        disk.write_whole(aside / "lost-ids.txt", "".join(f"{one.id}\n" for one in lost).encode())
        message = (
            f"{len(lost) or 'Some'} of the games in {reader.path} could not be read, and are out "
            f"of the store. The damaged files and a list of the lost ids are in {aside}."
        )
        if sources:
            message += f" `tortuga import {aside / 'sources'}` brings back {sources} of them."
        report.faults.append(message)
    else:
        report.warnings.append(
            f"{reader.path} was damaged, but no game is lost. A copy is in {aside}."
        )
    return lost


def _falling_back(catalog: Catalog, lost: list[IndexEntry], report: Report) -> Iterator[StoredGame]:
    """Where a game's last revision is lost and an earlier one is not, that one stands again."""
    for entry in {one.id: one for one in sorted(lost)}.values():
        place = catalog.latest(entry.id)
        if place and place.entry.revision < entry.revision:
            report.warnings.append(f"Game {entry.id} is back at revision {place.entry.revision}.")
            game = replace(catalog.open(place), change="salvaged", replaces=None, replaced_by=None)
            yield replace(game, standing="live" if entry.standing == "live" else "retracted")
