"""Works out the manifest from the files, when it is lost or a writer died before replacing it.

Only a whole segment is ever moved into `segments`, so whatever is found there is kept. A spare
follows its segment in and goes before it, so one that is found alone tells of a lost segment.
"""

import secrets
from collections.abc import Mapping

import pyarrow as pa
import pyarrow.parquet as pq
from msgspec.structs import replace

from analyzer.store.segments import disk, pins
from analyzer.store.segments.layout import (
    ACTIONS_FILE,
    DESCRIPTION,
    LOGS_FILE,
    Layout,
    order_and_generation,
)
from analyzer.store.segments.manifest import Manifest, Record, Segment, read_sealed
from analyzer.store.segments.reading import SegmentReader
from analyzer.store.segments.rows import values


def lags_behind(layout: Layout, manifest: Manifest) -> bool:
    """Whether the folder holds a change that the manifest does not."""
    segments = {segment.name for segment in manifest.segments} | manifest.retired.keys()
    records = {record.number for record in manifest.records}
    return not (segments >= _found(layout, manifest) and records >= set(layout.record_numbers()))


def recover(layout: Layout, known: Manifest) -> Manifest:
    segments = {segment.name: segment for segment in known.segments}
    for name in _found(layout, known):
        if name not in segments and name not in known.retired:
            segments[name] = _describe(layout, name)
    epoch = max([known.epoch, *pins.epochs(layout.readers)])
    superseded = {name for one in segments.values() for name in one.supersedes} & segments.keys()
    kept = {name: segments[name] for name in sorted(segments.keys() - superseded)}
    hidden = _hidden(layout, kept)
    return Manifest(
        version=secrets.token_hex(8),
        commit=max([known.commit, *(order_and_generation(name)[0] for name in segments)]),
        epoch=epoch + 1,
        segments=tuple(replace(kept[name], hidden=hidden[name], supersedes=()) for name in kept),
        records=_records(layout, known),
        retired=known.retired | dict.fromkeys(superseded, epoch),
    )


def _found(layout: Layout, known: Manifest) -> set[str]:
    """The segments that are there, and those that only a spare newer than `known` tells of."""
    later = (name for name in layout.spare_names() if order_and_generation(name)[0] > known.commit)
    return {*layout.segment_names(), *later}


def _describe(layout: Layout, name: str) -> Segment:
    path = layout.segments / name
    for folder in (path, layout.spare(path)):
        with disk.unless_damaged():
            return read_sealed(folder / DESCRIPTION, Segment)
    # Checksums are taken anew only from files whose every page still passes its own.
    files = dict.fromkeys((LOGS_FILE, ACTIONS_FILE), (0, 0))
    current: list[bool] = []
    for file in files:
        try:
            with pq.ParquetFile(path / file, page_checksum_verification=True) as parquet:
                if file == LOGS_FILE:
                    current = values(parquet.read(["current"]), "current")
                for group in range(parquet.num_row_groups):
                    parquet.read_row_group(group)
            files[file] = disk.checksum(path / file)
        except (OSError, pa.ArrowException):
            continue
    return Segment(name, len(current), current.count(False), "unknown", files)


def _hidden(layout: Layout, segments: Mapping[str, Segment]) -> dict[str, tuple[str, ...]]:
    indexes = {}
    for name, segment in segments.items():
        for folder in (layout.segments, layout.spare_segments):
            with disk.unless_damaged():
                indexes[name] = SegmentReader(folder / name, segment).index
                break
    latest: dict[str, int] = {}
    for index in indexes.values():
        for entry in index:
            if entry.revision > latest.get(entry.id, 1):
                latest[entry.id] = entry.revision
    return {name: segment.hidden for name, segment in segments.items()} | {
        name: tuple(one.id for one in index if one.current and one.revision < latest.get(one.id, 1))
        for name, index in indexes.items()
    }


def _records(layout: Layout, known: Manifest) -> tuple[Record, ...]:
    records = {record.number: record for record in known.records}
    for number in set(layout.record_numbers()) - records.keys():
        with disk.unless_damaged():
            records[number] = read_sealed(layout.record(number), Record)
        if number not in records:
            disk.make_folder(layout.damaged)
            disk.move(layout.record(number), layout.damaged / layout.record(number).name)
    return tuple(records[number] for number in sorted(records))
