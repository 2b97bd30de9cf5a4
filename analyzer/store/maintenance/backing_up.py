"""Copies one snapshot of a store that may be in use. The copy is itself a store."""

import shutil
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from analyzer.problems import Refusal
from analyzer.store import packs, sidefiles
from analyzer.store.maintenance.protection import protected
from analyzer.store.maintenance.report import Progress, Report, require_store
from analyzer.store.maintenance.verifying import check_segment, check_small_files
from analyzer.store.segments import disk, spares
from analyzer.store.segments.folder import Folder
from analyzer.store.segments.manifest import Manifest, seal, write_description
from analyzer.words import say


def back_up(folder: Folder, target: Path, progress: Progress) -> Report:
    """A damaged file is reported. Its spare is copied in its place, or else it is as it is."""
    require_store(folder)
    with disk.faults_in_words(target):
        if target.resolve().is_relative_to(folder.root.resolve()):
            message = say(
                "{folder} is inside the store. Choose a folder outside it.", folder=str(target)
            )
            raise Refusal("bad-backup", message)
        if set(disk.names_in(target)) - {"lost+found"}:
            message = say(
                "{folder} is not empty. Give each backup a new folder.", folder=str(target)
            )
            raise Refusal("bad-backup", message)
        # Built one level down, so that a backup that was cut short does not open as a store.
        copy = Folder(target / "unfinished")
        try:
            with folder.reading() as manifest:
                report = _copy(folder, manifest, copy, progress)
            for name in sorted(disk.names_in(copy.root), reverse=True):
                disk.move(copy.root / name, target / name)
            disk.sync(target)
        finally:
            shutil.rmtree(copy.root, ignore_errors=True)
    return report


def _copy(folder: Folder, manifest: Manifest, copy: Folder, progress: Progress) -> Report:
    report = Report().count(manifest)
    check_small_files(folder, manifest, report)
    for segment in manifest.segments:
        whole = check_segment(folder, manifest, segment, report)
        reader, copied = folder.reader(segment), copy.reader(segment)
        spare = spares.reader_of(folder, segment)
        disk.make_folder(copied.path)
        write_description(copied.path, segment)
        for file in segment.files:
            source = spare if not reader.is_intact(file) and spare.is_intact(file) else reader
            with suppress(FileNotFoundError):
                disk.copy_synced(source.path / file, copied.path / file)
        disk.sync(copied.path)
        if whole and not copied.check_all():
            message = say(
                "The copy of {path} came out different. Try another disk.", path=str(reader.path)
            )
            raise Refusal("bad-backup", message)
        progress(segment.rows)
    for record in manifest.records:
        disk.write_whole(copy.record(record.number), seal(record))
    for pack_hash in {ref.hash for ref in packs.kept(manifest)} | folder.pack_hashes():
        with disk.unless_damaged():
            packs.write_data(copy, pack_hash, packs.read(folder, pack_hash))
    for name in sidefiles.names(folder):
        sidefiles.write(copy, name, sidefiles.read(folder, name))
    copy.publish(protected(copy, replace(manifest, retired={})))
    return report
