"""Finds and opens games in one manifest. A game's highest revision is the one that stands."""

import re
from collections import OrderedDict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any, Final, NamedTuple

from analyzer.game.identity import ID_LENGTH
from analyzer.game.log import Log
from analyzer.game.pack import Pack
from analyzer.game.replay import Replay, replay_stored
from analyzer.problems import NotFound, Refusal
from analyzer.store import packs
from analyzer.store.segments import disk
from analyzer.store.segments.folder import Folder
from analyzer.store.segments.index import IndexEntry, Standing
from analyzer.store.segments.manifest import Manifest, Segment
from analyzer.store.segments.reading import Group
from analyzer.store.segments.schema import GROUP_GAMES
from analyzer.words import say

ID_START: Final = re.compile(f"[0-9a-f]{{1,{ID_LENGTH}}}")
_GROUPS_KEPT: Final = 3


@dataclass(frozen=True)
class StoredGame:
    """One revision of a game. `added` and `by` are those of its first arrival."""

    id: str
    log: Log
    pack: Pack
    source: str
    added: datetime
    by: str
    standing: Standing = "live"
    replaced_by: str | None = None
    replaces: str | None = None
    revision: int = 1
    change: str = "added"  # or: edited, retracted, restored, replaced, replaces, repinned, salvaged
    changed: datetime | None = None
    changed_by: str = ""

    @property
    def retracted(self) -> bool:
        return self.standing == "retracted"

    def replay(self) -> Replay:
        """Plays the stored actions. What today's rules would refuse is only a warning."""
        return replay_stored(self.log, self.pack)


class Place(NamedTuple):
    segment: Segment
    entry: IndexEntry


class Catalog:
    def __init__(self, folder: Folder, manifest: Manifest) -> None:
        self.folder = folder
        self.manifest = manifest
        self._groups: OrderedDict[tuple[str, int], Group] = OrderedDict()

    def places(self, start: str, damage: list[str] | None = None) -> Iterator[Place]:
        """Every revision of every id with this start. `damage` collects unreadable segments."""
        for segment in self.manifest.segments:
            try:
                index = self.folder.reader(segment).index
            except Refusal as refusal:
                if damage is None:
                    raise
                damage.append(refusal.message)
                continue
            for entry in index.starting_with(start):
                yield Place(segment, entry)

    def latest(self, game_id: str) -> Place | None:
        return max(self.places(game_id), key=_revision, default=None)

    def retracted(self) -> list[Place]:
        """The latest to be retracted first."""
        segments = [one for one in self.manifest.segments if one.past]
        places = [
            Place(segment, entry)
            for segment in segments
            for entry in self.folder.reader(segment).index
            if entry.standing == "retracted" and self.latest(entry.id) == (segment, entry)
        ]
        return sorted(places, key=lambda one: (one.segment.name, one.entry.row), reverse=True)

    def revisions(self, wanted: str) -> list[Place]:
        """Those of the one game that an id, or the start of one, names. The oldest first."""
        start = wanted.strip().lower()
        found: dict[str, list[Place]] = {}
        damage: list[str] = []
        for place in self.places(start, damage) if ID_START.fullmatch(start) else ():
            found.setdefault(place.entry.id, []).append(place)
            if len(found) > 1:
                one, other = found
                message = say(
                    '"{start}" is the start of several ids, such as {one} and {other}. '
                    "Give more of it.",
                    start=start,
                    one=one,
                    other=other,
                )
                raise NotFound("ambiguous-game", message)
        if found:
            return sorted(*found.values(), key=_revision)
        if damage:
            raise Refusal(disk.DAMAGED, damage[0])
        records = self.manifest.records
        if any(record.kind == "purge" and record.subject == start for record in records):
            raise NotFound("no-such-game", say("Game {id} was purged.", id=start))
        shown = wanted.strip()[:40].encode(errors="replace").decode()
        raise NotFound("no-such-game", say('There is no game "{id}".', id=shown))

    def game(self, wanted: str) -> StoredGame:
        return self.open(self.revisions(wanted)[-1])

    def successor(self, game: StoredGame) -> StoredGame:
        """The end of the chain of replacements that starts at a game."""
        seen = {game.id}
        while game.replaced_by and game.replaced_by not in seen:
            seen.add(game.replaced_by)
            place = self.latest(game.replaced_by)
            if place is None:
                break  # lost to damage
            game = self.open(place)
        return game

    def open(self, place: Place) -> StoredGame:
        number, at = divmod(place.entry.row, GROUP_GAMES)
        key = (place.segment.name, number)
        if key not in self._groups:
            self._groups[key] = Group(self.folder.reader(place.segment), number)
            if len(self._groups) > _GROUPS_KEPT:
                self._groups.popitem(last=False)
        self._groups.move_to_end(key)
        return stored_game(self.folder, *self._groups[key].game(at))


def stored_game(folder: Folder, row: dict[str, Any], log: Log) -> StoredGame:
    same = ("source", "standing", "replaced_by", "replaces", "revision", "change", "changed_by")
    return StoredGame(
        id=row["game_id"],
        log=log,
        pack=packs.load(folder, row["pack_hash"]),
        added=row["added"].replace(tzinfo=UTC),
        by=row["added_by"],
        changed=row["changed"].replace(tzinfo=UTC),
        **{name: row[name] for name in same},
    )


def _revision(place: Place) -> int:
    return place.entry.revision
