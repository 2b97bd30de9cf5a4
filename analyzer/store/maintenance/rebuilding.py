"""Puts back what is damaged or missing, and makes anew all that can be derived."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Final

from analyzer.packs import stand_in
from analyzer.store import packs, sidefiles
from analyzer.store.appending import append_revisions
from analyzer.store.catalog import Catalog, StoredGame
from analyzer.store.maintenance.recovery import recover
from analyzer.store.maintenance.report import Progress, Report, require_store
from analyzer.store.maintenance.rewriting import Rewrite
from analyzer.store.maintenance.salvaging import ReadSource, Salvage
from analyzer.store.segments import disk, spares
from analyzer.store.segments.folder import Folder
from analyzer.store.segments.index import IndexEntry
from analyzer.store.segments.manifest import Manifest, Segment, seal
from analyzer.words import joined, say, say_n

_IDS_SHOWN: Final = 5


def rebuild(folder: Folder, progress: Progress, read: ReadSource | None) -> Report:
    require_store(folder)
    report = Report()
    with folder.caring():
        with folder.writing() as manifest:
            for record in manifest.records:
                disk.write_whole(folder.record(record.number), seal(record))
            _mend_packs(folder, manifest, report)
        _mend_side_files(folder, report)
        damaged = [one for one in manifest.segments if not _restored(folder, one, report)]
        salvaged = []
        for segment in damaged:
            with disk.unless_damaged(report.faults):
                salvage = Salvage(Catalog(folder, folder.current()), segment, read)
                salvage.run()
                salvaged.append(salvage)
        with folder.writing() as manifest:
            catalog = Catalog(folder, manifest)
            for salvage in salvaged:
                _tell_losses(catalog, salvage, report)
            lost = [entry for salvage in salvaged for entry in salvage.lost]
            if games := list(_falling_back(catalog, lost, report)):
                append_revisions(catalog, games, "")
        with folder.writing() as manifest:
            manifest = folder.publish(recover(folder, manifest))
        for segment in manifest.segments:
            with disk.unless_damaged(report.faults):
                Rewrite(folder, [segment], derive=True, progress=progress).run()
            folder.delete_retired()
    return report.count(folder.current())


def _is_back(path: Path) -> str:
    return say("{path} was damaged or missing, and is put right.", path=str(path))


def _mend_packs(folder: Folder, manifest: Manifest, report: Report) -> None:
    for ref in packs.kept(manifest):
        with disk.unless_damaged(report.faults):
            data = stand_in().to_data() if ref == stand_in().ref else packs.read(folder, ref.hash)
            report.warnings += map(_is_back, packs.write_data(folder, ref.hash, data))


def _mend_side_files(folder: Folder, report: Report) -> None:
    for name in sidefiles.names(folder):
        try:
            sidefiles.check(folder, name, spared=True)
        except disk.Damaged as damage:
            if sidefiles.mend(folder, name):
                report.warnings.append(_is_back(damage.path))
            else:
                message = say(
                    "{path} cannot come back, as it has no sound copy. It is out of the store, "
                    "and anything left of it is in {folder}.",
                    path=str(folder.files / name),
                    folder=str(folder.damaged),
                )
                report.faults.append(message)


def _restored(folder: Folder, segment: Segment, report: Report) -> bool:
    """Puts back from the spare the files that cannot be derived. Says whether they are whole."""
    reader, spare = folder.reader(segment), spares.reader_of(folder, segment)
    reader.check_all()
    for file in spares.COPIED:
        if file in segment.files and not reader.is_intact(file) and spare.is_intact(file):
            disk.write_whole(reader.path / file, (spare.path / file).read_bytes())
            report.warnings.append(_is_back(reader.path / file))
    return reader.logs_intact()


def _tell_losses(catalog: Catalog, salvage: Salvage, report: Report) -> None:
    path, aside = catalog.folder.segments / salvage.segment.name, salvage.aside
    if salvage.segment.rows and not salvage.lost_count:
        disk.remove_folder(aside)  # or it would stand in the way of a purge
        report.warnings.append(say("{path} was damaged, but no game is lost.", path=str(path)))
        return
    hit = list(dict.fromkeys(one.id for one in sorted(salvage.lost, key=lambda one: one.row)))
    gone = [one for one in hit if not catalog.latest(one)]
    disk.write_whole(aside / "lost-ids.txt", "".join(f"{one}\n" for one in gone).encode())
    told = []
    if not hit:
        told.append(say("Games in {path} are lost, and so are their ids.", path=str(path)))
    if gone:
        lost = say_n(
            "{n:,} game in {path} could not be read, and is out of the store: {ids}.",
            "{n:,} games in {path} could not be read, and are out of the store: {ids}.",
            len(gone),
            path=str(path),
            ids=_some(gone),
        )
        told.append(lost)
    if partly := sorted(set(hit).difference(gone)):
        lost = say_n(
            "{n:,} game has lost a part of its history: {ids}.",
            "{n:,} games have lost a part of their history: {ids}.",
            len(partly),
            ids=_some(partly),
        )
        told.append(lost)
    told.append(say("The damaged files and the lost ids are in {folder}.", folder=str(aside)))
    if (aside / "sources").exists():
        told.append(say("The games' texts are in {folder}.", folder=str(aside / "sources")))
    report.faults.append(joined(told))


def _some(ids: list[str]) -> str:
    return ", ".join(ids[:_IDS_SHOWN]) + ", …" * (len(ids) > _IDS_SHOWN)


def _falling_back(catalog: Catalog, lost: list[IndexEntry], report: Report) -> Iterator[StoredGame]:
    """Where a game's last revision is lost and an earlier one is not, that one stands again."""
    for entry in {one.id: one for one in sorted(lost)}.values():
        place = catalog.latest(entry.id)
        if place and place.entry.revision < entry.revision:
            report.warnings.append(
                say("Game {id} is back at revision {n}.", id=entry.id, n=place.entry.revision)
            )
            game = replace(catalog.open(place), change="salvaged", replaces=None, replaced_by=None)
            yield replace(game, standing="live" if entry.standing == "live" else "retracted")
