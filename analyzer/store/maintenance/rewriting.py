"""Writes several segments anew as one: to compact, to purge, to derive facts, or to salvage."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
from msgspec.structs import replace

from analyzer.store.appending import facts_of
from analyzer.store.catalog import stored_game
from analyzer.store.maintenance.report import Progress, unwatched
from analyzer.store.segments.derived import fact_schemas, facts_kind
from analyzer.store.segments.disk import Damaged
from analyzer.store.segments.folder import Folder
from analyzer.store.segments.layout import order_and_generation
from analyzer.store.segments.manifest import Manifest, Segment
from analyzer.store.segments.reading import Group, SegmentReader
from analyzer.store.segments.rows import among, values, without_games
from analyzer.store.segments.schema import GROUP_GAMES
from analyzer.store.segments.writing import SegmentWriter, segment_name


@dataclass
class Rewrite:
    """Needs `Folder.caring`. The copying holds no write lock, so that uploads go on."""

    folder: Folder
    inputs: Sequence[Segment]
    erase: Collection[str] = ()
    derive: bool = False  # even where the stored facts look right
    # Gives what can be saved of a damaged row group, for which it would otherwise refuse.
    rescue: Callable[[SegmentReader, int], Group | None] | None = None
    progress: Progress = unwatched

    def run(self) -> None:
        with self.writer() as writer:
            segment = self.copy(writer)
            with self.folder.writing() as manifest:
                segments = self.swapped(manifest, segment)
                same = not (self.derive or self.rescue)
                self.folder.commit(manifest, segments, writer.path, same_content=same)

    def writer(self) -> SegmentWriter:
        places = [order_and_generation(one.name) for one in self.inputs]
        name = segment_name(min(places)[0], max(generation for _, generation in places) + 1)
        return SegmentWriter(self.folder.care_staging, name)

    def copy(self, writer: SegmentWriter) -> Segment:
        for segment in self.inputs:
            self._copy_segment(segment, writer)
        return writer.finish(tuple(one.name for one in self.inputs))

    def swapped(self, manifest: Manifest, new: Segment) -> list[Segment]:
        """The manifest's segments with `new` in place of the inputs."""
        before = {one.name: set(one.hidden) for one in self.inputs}
        # Games may have been outdated while they were being copied.
        inputs = [one for one in manifest.segments if one.name in before]
        hidden = tuple(
            game for one in inputs for game in one.hidden if game not in before[one.name]
        )
        others = [one for one in manifest.segments if one.name not in before]
        return sorted([*others, replace(new, hidden=hidden)], key=lambda one: one.name)

    def _copy_segment(self, segment: Segment, writer: SegmentWriter) -> None:
        reader = self.folder.reader(segment)
        whole = reader.check_all()
        if not self.rescue:
            reader.check_logs()
        derive = self.derive or not whole or segment.facts != facts_kind()
        for number in reader.groups:
            if group := self._group(reader, number):
                self._copy_group(group, segment.hidden, writer, derive)
            self.progress(min(GROUP_GAMES, segment.rows - number * GROUP_GAMES))
        gone = {*segment.hidden, *self.erase}
        for name, schema in ({} if derive else fact_schemas()).items():
            for table in reader.facts(name):
                writer.add_facts({name: without_games(table, gone).cast(schema)})

    def _group(self, reader: SegmentReader, number: int) -> Group | None:
        if not self.rescue:
            return Group(reader, number)
        try:
            group = Group(reader, number)
            for at in range(group.logs.num_rows):
                group.game(at)
        except Damaged:
            return self.rescue(reader, number)
        return group

    def _copy_group(
        self, group: Group, hidden: Collection[str], writer: SegmentWriter, derive: bool
    ) -> None:
        logs, actions = _outdating(group.logs, hidden), _outdating(group.actions, hidden)
        if derive:
            rows = enumerate(zip(values(logs, "game_id"), values(logs, "current"), strict=True))
            live = [at for at, (game, current) in rows if current and game not in self.erase]
            writer.add_facts(facts_of([stored_game(self.folder, *group.game(at)) for at in live]))
        writer.add_games(without_games(logs, self.erase), without_games(actions, self.erase))


def _outdating(table: pa.Table, ids: Collection[str]) -> pa.Table:
    if not ids:
        return table
    current: Any = pc.and_not(table["current"], among(table, ids))
    return table.set_column(table.column_names.index("current"), "current", current)
