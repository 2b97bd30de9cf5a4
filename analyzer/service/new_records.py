"""The group's records that the games of one import have broken."""

from collections.abc import Iterable, Iterator
from typing import Any

from analyzer.service.report import GameReport
from analyzer.store import Store


class NewRecords:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._games: list[str] = []

    def watching(self, entries: Iterable[GameReport]) -> Iterator[GameReport]:
        """A correction is no new game, and breaks nothing."""
        for entry in entries:
            is_played = entry.header and entry.header.origin == "played"
            if entry.status == "stored" and entry.id and is_played and not entry.replaced:
                self._games.append(entry.id)
            yield entry

    def to_json(self) -> list[dict[str, Any]]:
        """Once every entry has passed."""
        if not self._games:
            return []
        # The statistics take long to load, and a check needs none.
        from msgspec.structs import asdict

        from analyzer.stats.league.records import records_broken

        broken = records_broken(self._store, self._games)
        return [{"game": game, **asdict(one)} for game in broken for one in broken[game]]
