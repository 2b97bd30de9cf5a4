"""Copies one snapshot of a store that may be in use. The copy is itself a store."""

import shutil
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from analyzer.problems import Refusal
from analyzer.store import packs, sidefiles
from analyzer.store.maintenance.report import Progress, Report, require_store
from analyzer.store.segments import disk
from analyzer.store.segments.folder import Folder
from analyzer.store.segments.manifest import Manifest, seal
from analyzer.store.segments.writing import DESCRIPTION


def back_up(folder: Folder, target: Path, progress: Progress) -> Report:
    """Damaged files are copied as they are, and reported."""
    require_store(folder)
    with disk.faults_in_words(target):
        if target.resolve().is_relative_to(folder.root.resolve()):
            raise Refusal(
                "bad-backup", f"{target} is inside the store. Choose a folder outside it."
            )
        if set(disk.names_in(target)) - {"lost+found"}:
            raise Refusal("bad-backup", f"{target} is not empty. Give each backup a new folder.")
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
    for segment in manifest.segments:
        reader, copied = folder.reader(segment), copy.reader(segment)
        disk.write_whole(copied.path / DESCRIPTION, seal(replace(segment, hidden=())))
        for file in segment.files:
            with suppress(FileNotFoundError):
                disk.copy_synced(reader.path / file, copied.path / file)
        disk.sync(copied.path)
        if not copied.check_all() and reader.check_all(report.faults):
            message = f"The copy of {reader.path} came out different. Try another disk."
            raise Refusal("bad-backup", message)
        progress(segment.rows)
    for record in manifest.records:
        disk.write_whole(copy.record(record.number), seal(record))
    for pack_hash in {ref.hash for ref in packs.kept(manifest)} | folder.pack_hashes():
        with disk.unless_damaged(report.faults):
            disk.write_whole(copy.pack(pack_hash), seal(packs.read(folder, pack_hash)))
    for name in sidefiles.names(folder.files):
        if (data := sidefiles.read(folder.files, name)) is not None:
            sidefiles.write(copy.files, name, data)
    copy.publish(replace(manifest, retired={}))
    return report
