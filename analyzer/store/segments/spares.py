"""A segment's spare: a second folder, with copies of the files that could not be made again.

Every segment has one, so that it is missed even if the manifest is lost too. That of a segment of
simulated games holds only the description.
"""

from pathlib import Path
from typing import Final

import pyarrow as pa

from analyzer.store.segments import disk
from analyzer.store.segments.layout import ACTIONS_FILE, DESCRIPTION, LOGS_FILE, Layout
from analyzer.store.segments.manifest import Segment, read_sealed, write_description
from analyzer.store.segments.reading import SegmentReader
from analyzer.store.segments.rows import values

COPIED: Final = (LOGS_FILE, ACTIONS_FILE)


def needs_copies(logs: pa.Table) -> bool:
    return any(origin != "simulated" for origin in values(logs, "origin"))


def staged_beside(segment: Path) -> Path:
    return segment.with_name(f"{segment.name}.spare")


def stage(source: Path, segment: Segment, target: Path, *, copies: bool) -> None:
    target.mkdir(parents=True)
    write_description(target, segment)
    for file in COPIED if copies else ():
        if (source / file).exists():
            disk.copy_synced(source / file, target / file)
    disk.sync(target)


def put_in_place(layout: Layout, staged: Path, name: str) -> None:
    disk.make_folder(layout.spare_segments)
    disk.move(staged, layout.spare_segments / name)
    disk.sync(layout.spare_segments)


def add(layout: Layout, segment: Segment) -> None:
    """For a segment that is in the store without one. Needs the write lock."""
    reader = SegmentReader(layout.segments / segment.name, segment)
    staged = staged_beside(layout.write_staging / segment.name)
    copies = _should_have_copies(reader) is not False
    stage(reader.path, segment, staged, copies=copies)
    put_in_place(layout, staged, segment.name)


def reader_of(layout: Layout, segment: Segment) -> SegmentReader:
    return SegmentReader(layout.spare_segments / segment.name, segment)


def check(layout: Layout, reader: SegmentReader, segment: Segment, damage: list[str]) -> None:
    spare = reader_of(layout, segment)
    with disk.unless_damaged(damage):
        read_sealed(spare.path / DESCRIPTION, Segment)
    expected = _should_have_copies(reader)
    for file in COPIED:
        if file in segment.files and (expected or (spare.path / file).exists()):
            with disk.unless_damaged(damage):
                spare.check(file)


def _should_have_copies(reader: SegmentReader) -> bool | None:
    """None if damage hides the answer."""
    if LOGS_FILE in reader.files and not reader.is_intact(LOGS_FILE):
        return None
    return any(needs_copies(reader.read(LOGS_FILE, one, ["origin"])) for one in reader.groups)
