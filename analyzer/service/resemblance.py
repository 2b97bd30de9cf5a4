"""Which stored games a new one may be a correction of."""

from collections.abc import Iterator, Sequence
from datetime import date
from itertools import islice
from typing import Final, NamedTuple

from analyzer.game.names import fold, is_anonymous, person_key
from analyzer.service.report import GameReport
from analyzer.store import Store
from analyzer.words import joined, number, say

_NEAREST: Final = 30  # of the games under one key, the latest
_FEW: Final = 100  # games, for which it is cheap to look at all that their players have played
_SQL: Final = """
    SELECT game_id, origin, date, players, player_keys, scores, winners, turns, title FROM games
    WHERE list_contains(string_split($origins, ' '), origin) AND (
        date::VARCHAR IN (SELECT unnest(string_split($dates, ' ')))
        OR array_to_string(list_sort(list_transform(player_keys, lambda x: coalesce(x, '?'))), '  ')
            IN (SELECT unnest(string_split($tables, chr(10)))))
    ORDER BY added
"""


class Outline(NamedTuple):
    """A game, as much as it takes to compare it."""

    id: str
    origin: str
    date: date | None
    players: Sequence[str]
    keys: Sequence[str | None]  # with aliases applied, and None for someone unknown
    scores: Sequence[float | None]
    winners: Sequence[str]
    turns: int | None
    title: str | None

    @property
    def table(self) -> str:
        return "  ".join(sorted(key or "?" for key in self.keys))

    @property
    def results(self) -> set[tuple[str, float | None]]:
        return {(key or "?", score) for key, score in zip(self.keys, self.scores, strict=True)}

    @property
    def words(self) -> str:
        players = [
            name if score is None else joined([name, number(score)])
            for name, score in zip(self.players, self.scores, strict=True)
        ]
        return joined([str(self.date) if self.date else say("no date"), *players], ", ")


class Likeness(NamedTuple):
    other: Outline
    same_sitting: bool  # it has the date and the players
    agreed: int  # how many players have the same score in both, or none in both


class Resemblances:
    """For the games of one batch. `updates` says that a file has games that are stored already."""

    def __init__(self, store: Store, entries: Sequence[GameReport], updates: bool) -> None:
        self._store = store
        self._joined = {one.key: one.target_key for one in store.aliases() if one.kind == "player"}
        games = [self._outline(entry) for entry in entries]
        asked = {
            "origins": " ".join({one.origin for one in games}),
            "dates": " ".join({str(one.date) for one in games if one.date}),
            "tables": "\n".join(
                {one.table for one in games if updates or not one.date or len(games) < _FEW}
            ),
        }
        with store.snapshot() as snapshot:
            stored = [Outline(*row) for row in snapshot.rows(_SQL, asked)]
        self._arrival = {one.id: at for at, one in enumerate(stored)}
        self._by_key: dict[object, list[Outline]] = {}
        for one in stored:
            for key in _keys(one):
                self._by_key.setdefault(key, []).append(one)

    def _outline(self, entry: GameReport) -> Outline:
        assert entry.header and entry.id
        header, names = entry.header, entry.header.players
        keys = [None if is_anonymous(name) else person_key(name) for name in names]
        return Outline(
            entry.id,
            header.origin,
            header.date,
            names,
            [key and self._joined.get(key, key) for key in keys],
            entry.scores,
            [names[seat] for seat in entry.winners],
            entry.turns,
            header.title,
        )

    def like(
        self, entries: Sequence[GameReport], in_file: set[str], undated: set[str], updates: bool
    ) -> Iterator[tuple[GameReport, Likeness]]:
        """Each of one file's entries with each earlier game like it that the file does not have."""
        outside: dict[object, list[Outline]] = {}
        for entry in entries:
            game, near = self._outline(entry), dict[str, Outline]()
            for key in _keys(game):
                if key not in outside:
                    latest = (
                        one for one in reversed(self._by_key.get(key, ())) if one.id not in in_file
                    )
                    outside[key] = list(islice(latest, _NEAREST))
                near |= {one.id: one for one in outside[key]}
            arrival = self._arrival.get(game.id, len(self._arrival))
            for other in near.values():
                if self._arrival[other.id] >= arrival or other.id in undated:
                    continue
                same_sitting = bool(game.date) and (game.date, game.table) == (
                    other.date,
                    other.table,
                )
                if same_sitting or self._is_near(entry, game, other, updates):
                    yield entry, Likeness(other, same_sitting, len(game.results & other.results))

    def _is_near(self, entry: GameReport, game: Outline, other: Outline, updates: bool) -> bool:
        """Whether they differ as by one slip: in a name, in the date, or else in a few lines."""
        differing = len(game.results - other.results)
        if game.table != other.table:
            return bool(game.date) and differing <= 1 and (updates or None not in game.scores)
        if game.date != other.date:
            alike = not differing and set(map(fold, game.winners)) == set(map(fold, other.winners))
            return (
                alike
                and (updates or None not in game.scores)
                and _is_slip(game.date, other.date, updates)
            )
        if not game.turns and not other.turns:
            titled = bool(game.title) and game.title == other.title
            return titled or (differing <= 1 and (updates or None not in game.scores))
        if abs((game.turns or 0) - (other.turns or 0)) > 3 or (differing > 1 and not game.title):
            return False
        ours, theirs = _lines(entry.source), _lines(self._store.game(other.id).source)
        return len(ours & theirs) >= 0.6 * len(ours | theirs)


def _keys(game: Outline) -> list[object]:
    """Games that differ by one slip share one of these."""
    scores = tuple(sorted(game.scores, key=lambda score: (score is None, score)))
    exact = tuple(sorted(game.results, key=str))
    return [
        (game.origin, game.date, game.table),
        (game.origin, game.date, scores),
        (game.origin, exact),
    ]


def _is_slip(one: date | None, other: date | None, updates: bool) -> bool:
    """A score comes up again and again, so on another day it counts only in a file sent again."""
    if one is None or other is None:
        return True
    agreed = (one.year == other.year) + (one.month == other.month) + (one.day == other.day)
    swapped = (one.year, one.month, one.day) == (other.year, other.day, other.month)
    return updates and (agreed == 2 or swapped or abs((one - other).days) <= 31)


def _lines(source: str) -> set[str]:
    return {" ".join(line.casefold().split()) for line in source.split("\n")} - {""}
