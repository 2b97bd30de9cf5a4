"""What `import analyzer` offers to a notebook or a program."""

import os
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from itertools import islice
from pathlib import Path
from typing import Any

import pyarrow as pa
from msgspec import to_builtins

from analyzer import formats
from analyzer.game.log import Log as Log
from analyzer.game.replay import Replay as Replay
from analyzer.game.state import State as State
from analyzer.limits import Limits
from analyzer.problems import NotFound, has_error, with_suggestion
from analyzer.problems import Problem as Problem
from analyzer.problems import Refusal as Refusal
from analyzer.service.checking import PackFinder, examine
from analyzer.service.intake import import_games
from analyzer.store import Filters, Store
from analyzer.store.query.filters import NAMES
from analyzer.store.query.views import view_schemas
from analyzer.words import say

# A `str` is the log's text, `bytes` a file's content, and a `Path` a file or a folder.
Source = str | bytes | os.PathLike[str]


class LogError(Refusal):
    """A log that cannot be read or replayed. `problems` has each fault with its line."""

    def __init__(self, problems: Iterable[Problem], file: str = "") -> None:
        self.problems, self._file = list(problems), file
        errors = [problem for problem in self.problems if problem.severity == "error"]
        lines = [
            f"{file or '<text>'}{f':{error.line}' if error.line else ''}: {error.message}"
            for error in errors
        ]
        super().__init__(errors[0].code, "\n".join(lines))

    def __reduce__(self) -> tuple[Any, ...]:
        # Or a pool of workers would break on the first bad log that it has to report.
        return LogError, (self.problems, self._file)


def read_logs(source: Source) -> Iterator[Log]:
    """Each game in a text, a file of any format, or a folder. Raises `LogError` at a bad one."""
    return (log for log, _ in _readings(source))


def read_log(source: Source) -> Log:
    """The one game in a source."""
    return _only(source)[0]


def write_log(log: Log) -> str:
    """The log in the text notation."""
    return formats.write_text(log)


def replay(log: Log | Source, *, store: "GameStore | None" = None) -> Replay:
    """Checks and replays a game, or raises `LogError`. A store gives its rules packs."""
    reading = formats.Reading("", log) if isinstance(log, Log) else _only(log)[1]
    entry, game = examine(reading, PackFinder(store._store if store else None))
    if game is None:
        raise LogError(entry.problems, entry.file)
    game.problems = entry.problems  # with the reader's warnings, as `tortuga check` lists them
    return game


class GameStore:
    """The games in a folder. Filters are keywords, named as on the command line."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self._store = Store(Path(path).expanduser())

    def __repr__(self) -> str:
        return f"GameStore({str(self._store.path)!r})"

    def add(self, source: Log | Source) -> list[dict[str, Any]]:
        """Imports as `tortuga import` does, and gives each game's entry of the report."""
        pieces = _pieces(write_log(source) if isinstance(source, Log) else source)
        return [entry.to_json() for entry in import_games(self._store, pieces)]

    def replay(self, game: str) -> Replay:
        """A stored game, by its id or the start of it."""
        return self._store.game(game).replay()

    def table(self, view: str, **filters: object) -> pa.Table:
        """The rows of a view, such as `games` or `actions`. Of played games, unless asked."""
        views = [name for name, schema in view_schemas().items() if "game_id" in schema.names]
        if view not in views:
            message = say('"{view}" is not one of {views}.', view=view, views=", ".join(views))
            raise NotFound("no-such-view", message)
        where, params = _filters(filters).where()
        return self.query(
            f"FROM {view} WHERE game_id IN (SELECT game_id FROM games WHERE {where})", params
        )

    def query(self, sql: str, params: Sequence[object] = ()) -> pa.Table:
        """Your own SQL over the views, which hold every origin. It runs with no sandbox."""
        return self._store.query(sql, list(params))

    def sector(self, name: str, *, round: int = 4, **filters: object) -> dict[str, Any]:
        """A sector's statistics, as `tortuga stats sector --json` prints them."""
        from analyzer.service.sector_stats import about_sector

        return about_sector(self._store, _filters(filters), name, _round(round)).to_json()

    def sectors(self, *, round: int = 4, **filters: object) -> dict[str, Any]:
        """All sectors side by side."""
        from analyzer.stats import topics

        return topics.about_sectors(self._store, _filters(filters), _round(round)).to_json()

    def cards(self, *, round: int = 4, **filters: object) -> dict[str, Any]:
        """How often and how early each card is got, and how its owners do."""
        from analyzer.stats import topics

        return topics.about_cards(self._store, _filters(filters), _round(round)).to_json()

    def openings(self, *after: str, **filters: object) -> dict[str, Any]:
        """First turns, or the turns that followed those given."""
        from analyzer.stats import topics

        return topics.about_openings(self._store, _filters(filters), after).to_json()

    def strategies(self, **filters: object) -> dict[str, Any]:
        """Sources of influence, play styles and their match-ups."""
        from analyzer.stats import topics

        return topics.about_strategies(self._store, _filters(filters)).to_json()

    def seats(self, *, round: int = 4, **filters: object) -> dict[str, Any]:
        """Turn order, game length, endings, comebacks and variants."""
        from analyzer.stats import topics

        return topics.about_seats(self._store, _filters(filters), _round(round)).to_json()

    def players(self, **filters: object) -> dict[str, Any]:
        """The table of ratings."""
        from analyzer.stats import topics

        return topics.about_players(self._store, _filters(filters)).to_json()

    def player(self, name: str, **filters: object) -> dict[str, Any]:
        """One player's record."""
        from analyzer.stats import topics

        return topics.about_player(self._store, _filters(filters), name).to_json()

    def standings(self, *, sort: str = "place", **filters: object) -> dict[str, Any]:
        """The group's table. A season is `since` and `until`, or a `tag`."""
        from analyzer.stats.league import topics

        return topics.about_standings(self._store, _filters(filters), sort).to_json()

    def records(self, **filters: object) -> dict[str, Any]:
        """The highest score, the longest streak and the other records."""
        from analyzer.stats.league import topics

        return topics.about_records(self._store, _filters(filters)).to_json()

    def night(self, day: date | str | None = None, **filters: object) -> dict[str, Any]:
        """A game night's recap, by default the latest. `text` is ready to paste into a chat."""
        from analyzer.service.recap import night_in_full
        from analyzer.stats.league import reports, topics

        chosen = _filters(filters)
        days = [topics.day_named(str(day))] if day else topics.nights(self._store, chosen)
        answer = night_in_full(self._store, chosen, days[0] if days else date.today())
        return answer.to_json() | {"text": str(reports.recap(answer.result))}

    def explore(self, measure: str, dimension: str, **filters: object) -> dict[str, Any]:
        """Any measure by any dimension."""
        from analyzer.stats import topics

        return topics.about_anything(self._store, _filters(filters), measure, dimension).to_json()

    def win_chances(self, game: str) -> dict[str, Any]:
        """A stored game's chances after each turn, as `tortuga analyse --json` prints them."""
        from analyzer.analysis.win_chance.chances import analysis
        from analyzer.analysis.win_chance.learning import model_for

        stored = self._store.game(game)
        model = model_for(self._store, stored.log.header.origin, stored.pack)
        found: dict[str, Any] = to_builtins(
            analysis(stored.replay(), model, stored.id), enc_hook=str
        )
        return found


def open_store(path: str | os.PathLike[str] | None = None) -> GameStore:
    """By default the command's store: TORTUGA_STORE, else `logs/store`."""
    return GameStore(path or os.environ.get("TORTUGA_STORE") or "logs/store")


def _pieces(source: Source) -> Iterator[formats.Piece]:
    limits = Limits.from_environment()
    if isinstance(source, str):
        if "\n" not in source and ":" not in source[2:] and source.strip():
            raise Refusal(
                "path-as-text",
                say(
                    "A `str` is read as a log's text. For a file, use Path({path}).",
                    path=repr(source),
                ),
            )
        source = source.encode()
    if isinstance(source, bytes):
        return formats.pieces_of_bytes(source, "", limits)
    return formats.pieces(Path(source).expanduser(), limits)


def _readings(source: Source) -> Iterator[tuple[Log, formats.Reading]]:
    for piece in _pieces(source):
        for reading in piece.read():
            if has_error(reading.problems):
                raise LogError(reading.problems, reading.file)
            if reading.log is not None and not reading.skipped:
                yield reading.log, reading


def _only(source: Source) -> tuple[Log, formats.Reading]:
    found = list(islice(_readings(source), 2))
    if len(found) != 1:
        several = say("This holds several games. Use `read_logs`.")
        raise Refusal("not-one-game", several if found else say("This holds no game."))
    return found[0]


def _round(number: int) -> int:
    from analyzer.stats.samples import LAST_ROUND

    if number not in range(1, LAST_ROUND + 1):
        message = say(
            "round cannot be {given}. Give a number from 1 to {last}.",
            given=repr(number),
            last=LAST_ROUND,
        )
        raise Refusal("bad-round", message)
    return int(number)


def _filters(given: dict[str, object]) -> Filters:
    for name in given:
        if name not in NAMES:
            raise TypeError(with_suggestion(f'"{name}" is not a filter.', name, NAMES))
    return Filters.parse(given, "played")
