"""A store's folder: its manifest of the moment, and the one way in which that is replaced."""

import secrets
import shutil
import threading
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Final

from msgspec.structs import replace

from analyzer.game.pack import Pack
from analyzer.problems import Refusal
from analyzer.store.maintenance.protection import protected
from analyzer.store.maintenance.recovery import lags_behind, recover
from analyzer.store.segments import disk, pins, spares
from analyzer.store.segments.layout import DESCRIPTION, Layout, order_and_generation
from analyzer.store.segments.manifest import Manifest, Record, Segment, read_sealed, seal, unseal
from analyzer.store.segments.reading import SegmentReader
from analyzer.words import say

_DELETED: Final = "deleted"


class Folder(Layout):
    def __init__(self, root: Path) -> None:
        super().__init__(root)
        self.loaded_packs: dict[str, Pack] = {}
        self.manifest_was_rebuilt = False
        self._last: tuple[bytes | None, Manifest] = (None, Manifest())
        self._readers: dict[str, SegmentReader] = {}
        # Threads queue here, so that only one of them polls the file lock.
        self._writer = threading.Lock()

    def current(self) -> Manifest:
        with disk.faults_in_words(self.root):
            manifest = self._read()
        if manifest is None:
            with self.writing() as manifest:
                pass
        return manifest

    def reader(self, segment: Segment) -> SegmentReader:
        reader = self._readers.get(segment.name)
        if reader is None:
            reader = SegmentReader(self.segments / segment.name, segment)
            self._readers[segment.name] = reader
        return reader

    @contextmanager
    def reading(self) -> Iterator[Manifest]:
        """A manifest whose files stay until the block ends."""
        manifest = self.current()
        with disk.faults_in_words(self.root):
            while (held := pins.pin(self.readers, manifest.epoch)) is None:
                earlier, manifest = manifest, self.current()
                if manifest.epoch == earlier.epoch:
                    break  # an empty store, or a copy that was made without its locks
        with held or nullcontext():
            yield manifest

    @contextmanager
    def writing(self) -> Iterator[Manifest]:
        """The right to `commit`, and the manifest to build on."""
        with disk.faults_in_words(self.root):
            if self._read() is None:
                self._refuse_newer_segments()
            with self._writer, disk.locked(self.locks / "write"):
                shutil.rmtree(self.write_staging, ignore_errors=True)
                for folder in (self.root, self.records, self.packs, self.spare(self.packs)):
                    disk.clear_partials(folder)
                manifest = self._read()
                if manifest is None:
                    disk.log.warning("%s was lost or damaged. Rebuilding it.", self.manifest)
                    self.manifest_was_rebuilt = True
                if manifest is None or lags_behind(self, manifest):
                    manifest = self.publish(recover(self, manifest or Manifest()))
                yield manifest if manifest.spared else self._protect(manifest)

    @contextmanager
    def caring(self, *, wait: bool = True) -> Iterator[bool]:
        """The right to retire and delete segments. Take it before `writing`, never inside it."""
        self.current()
        with disk.faults_in_words(self.root), disk.locked(self.locks / "care", wait=wait) as got:
            if got:
                shutil.rmtree(self.care_staging, ignore_errors=True)
                # Takes in the work of a compaction that was killed, or it would be done twice.
                with self.writing():
                    pass
            yield got

    def commit(
        self,
        before: Manifest,
        segments: Sequence[Segment],
        staged: Path | None = None,
        records: Sequence[Record] = (),
        *,
        same_content: bool = False,
    ) -> Manifest:
        """Makes `segments` the store's, of which the one at `staged` is new, and adds records."""
        leaving = {one.name for one in before.segments} - {one.name for one in segments}
        waiting = {name: before.retired[name] for name in self._still_there(before.retired)}
        after = Manifest(
            version=before.version if same_content else secrets.token_hex(8),
            commit=before.commit + 1,
            epoch=before.epoch + bool(leaving),
            segments=tuple(replace(one, supersedes=()) for one in segments),
            records=(*before.records, *records),
            retired=waiting | dict.fromkeys(leaving, before.epoch),
            spared=before.spared,
        )
        if not self.manifest.exists():
            self.publish(before)  # so that segments with no manifest always mean a loss
        try:
            for record in records:
                disk.write_whole(self.record(record.number), seal(record))
            if staged:
                disk.make_folder(self.segments)
                disk.move(staged, self.segments / staged.name)
                disk.sync(self.segments)
                spares.put_in_place(self, spares.staged_beside(staged), staged.name)
            return self.publish(after)
        except OSError:
            if self._read() == before:
                self._take_back(staged, records)
            raise

    def delete_retired(self, *, regardless: bool = False) -> Collection[str]:
        """Deletes what no reader holds, and gives what is left. Needs `caring`."""
        with self.writing() as manifest:
            held = pins.oldest_held(self.readers, manifest.epoch)
            present = self._still_there(manifest.retired)
            free = {name for name in present if regardless or manifest.retired[name] < held}
            live = {one.name for one in manifest.segments}
            if live <= set(self.segment_names()):
                # A version that knew nothing of spares leaves those of the segments it deletes.
                free |= set(self.spare_names()) - live - present
            # Oldest first: recovery knows a segment as superseded only while its successor lasts.
            names = sorted(free, key=lambda name: order_and_generation(name)[1])
            with suppress(PermissionError):  # on Windows, while any program has a file of it open
                # Spares first: one that outlasted its segment would tell of a loss.
                for folder in (self.spare_segments, self.segments):
                    self._move_out(folder, names)
            left = self._still_there(present)
        disk.remove_folder(self.care_staging / _DELETED)
        return left

    def _move_out(self, folder: Path, names: Sequence[str]) -> None:
        if paths := [folder / name for name in names if (folder / name).exists()]:
            disk.make_folder(self.care_staging / _DELETED)
            for path in paths:
                path.rename(self.care_staging / _DELETED / secrets.token_hex(8))
            disk.sync(folder)

    def _still_there(self, names: Collection[str]) -> set[str]:
        folders = (self.segments, self.spare_segments)
        return {name for name in names if any((one / name).exists() for one in folders)}

    def _protect(self, manifest: Manifest) -> Manifest:
        try:
            after = protected(self, manifest)
            return self.publish(after) if self.manifest.exists() else after
        except OSError as error:  # a store that has no room for spares must still open
            disk.log.warning("The spare copies in %s are put off: %s", self.root, error.strerror)
            return self._read() or manifest

    def _read(self) -> Manifest | None:
        """None if it is lost or damaged."""
        data = disk.read_whole(self.manifest)
        if data is None:
            return None if lags_behind(self, Manifest()) else Manifest()
        last_data, manifest = self._last
        if data == last_data:
            return manifest
        with disk.unless_damaged():
            manifest = unseal(self.manifest, data, Manifest)
            self._last = (data, manifest)
            names = {segment.name for segment in manifest.segments}
            self._readers = {k: one for k, one in self._readers.copy().items() if k in names}
            return manifest
        if not self.readers.exists() and not lags_behind(self, Manifest()):
            # Nothing else here is a store's, so rebuilding would overwrite someone else's file.
            message = say(
                "{folder} is not a store: its manifest.json is some other file. Nothing was "
                "changed.",
                folder=str(self.root),
            )
            raise Refusal("not-a-store", message)
        return None

    def publish(self, manifest: Manifest) -> Manifest:
        disk.make_folder(self.readers)
        (self.readers / str(manifest.epoch)).touch()
        disk.write_whole(self.manifest, seal(manifest))
        return manifest

    def _take_back(self, staged: Path | None, records: Sequence[Record]) -> None:
        """A change that was reported as failed must not be picked up by recovery later."""
        if staged and not staged.exists():
            if not (spare := spares.staged_beside(staged)).exists():
                disk.move(self.spare_segments / staged.name, spare)
            disk.move(self.segments / staged.name, staged)
        for record in records:
            disk.remove(self.record(record.number))

    def _refuse_newer_segments(self) -> None:
        for name in self.segment_names():
            with disk.unless_damaged():
                read_sealed(self.segments / name / DESCRIPTION, Segment)
