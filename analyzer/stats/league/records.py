"""A group's records, who holds each, and which of them some games broke."""

from collections.abc import Callable, Collection, Iterable
from itertools import groupby
from typing import Final, NamedTuple

from msgspec import Struct

from analyzer.game.names import WRECK_BAY, person_key
from analyzer.game.story.words import isolated
from analyzer.stats.league import AS_PLAYED
from analyzer.stats.league.seasons import Seasons, seasons
from analyzer.stats.scope import Result, Row, Scope
from analyzer.store import Filters, Store
from analyzer.store.query.views import literal
from analyzer.words import listed, say, say_n


class Feat(Struct):
    """One time that a record was reached. A streak has several games, and the date of its last."""

    players: list[str]
    games: list[str]
    date: str | None


class GroupRecord(Struct):
    """`players` and `games` name every tie. `figure` is the value in words, with its unit."""

    key: str
    title: str
    value: float
    figure: str
    players: list[str]
    games: list[str]
    feats: list[Feat]


class Records(Result):
    """A record that the logs do not allow is left out."""

    records: list[GroupRecord]
    seasons: Seasons


class BrokenRecord(Struct):
    key: str
    value: float
    previous: float
    players: list[str]
    text: str


class _Kind(NamedTuple):
    """`sql` gives each `value` with its `game_id` and `seat`, from the `entries` of `_best`."""

    title: str
    figure: Callable[[float], str]
    sql: str
    least: bool = False  # whether less is better
    needs_turns: bool = False


def _influence(n: float) -> str:
    return say_n("{n:,.10g} influence", "{n:,.10g} influence", n)


def _rounds(n: float) -> str:
    return say_n("{n:g} round", "{n:g} rounds", n)


def _minutes(n: float) -> str:
    return say_n("{n:g} minute", "{n:g} minutes", n)


def _of(value: str, rows: str) -> str:
    return f"SELECT {value} AS value, game_id, seat, [game_id] AS games FROM {rows}"


# Counting a person's losses so far gives each run of wins a number of its own.
_STREAKS: Final = """SELECT count(*) AS value, max_by(game_id, played) AS game_id,
        max_by(seat, played) AS seat, list(game_id ORDER BY played) AS games
    FROM (FROM (
        SELECT *, count(*) OVER (PARTITION BY key, losses) AS length FROM (
            SELECT key, played, seat, game_id, won,
                count_if(NOT won) OVER (PARTITION BY key ORDER BY played) AS losses FROM entries
        ) WHERE won
    ) QUALIFY length = max(length) OVER ()) GROUP BY key, losses"""
# A store may hold far more turns of simulated games than of these.
_OURS: Final = "game_id IN (SELECT game_id FROM entries WHERE turns > 0)"
# A player's nth hold ends when they lose the sector for the nth time.
_HOLDS: Final = f"""entries JOIN (
    WITH bay AS (FROM control WHERE sector = '{WRECK_BAY}' AND {_OURS})
    FROM (
        SELECT game_id, seat, turn,
            row_number() OVER (PARTITION BY game_id, seat ORDER BY turn) AS nth FROM bay
    ) LEFT JOIN (
        SELECT game_id, previous AS seat, turn AS lost,
            row_number() OVER (PARTITION BY game_id, previous ORDER BY turn) AS nth FROM bay
    ) USING (game_id, seat, nth)
) USING (game_id, seat)"""

KINDS: Final = {
    "highest_score": _Kind(say("Highest score"), _influence, _of("score", "entries")),
    "biggest_margin": _Kind(
        say("Biggest winning margin"),
        _influence,
        _of("round(margin, 6)", "entries WHERE won AND margin > 0"),
    ),
    "longest_streak": _Kind(
        say("Longest winning streak"),
        lambda n: say_n("{n:g} win in a row", "{n:g} wins in a row", n),
        _STREAKS,
    ),
    # A log that skips to the final score would look quick, so its turns must show most of it.
    "fastest_win": _Kind(
        say("Fastest win"),
        _rounds,
        _of(
            "rounds",
            "entries JOIN summaries USING (game_id) "
            "WHERE won AND finished AND 2 * winners_other < score",
        ),
        least=True,
        needs_turns=True,
    ),
    "greatest_comeback": _Kind(
        say("Greatest comeback"),
        lambda n: say_n("from {n:g} influence behind", "from {n:g} influence behind", n),
        _of("comeback", "entries WHERE won AND comeback > 0"),
        needs_turns=True,
    ),
    "longest_wreck_bay_hold": _Kind(
        say("Longest hold of Wreck Bay"),
        _rounds,
        _of("nullif((coalesce(lost, turns) - turn) // size, 0)", _HOLDS),
        needs_turns=True,
    ),
    "most_sabotaged": _Kind(
        say("Most sabotaged in a game"),
        lambda n: say_n("{n:g} sabotage", "{n:g} sabotages", n),
        f"""SELECT count(*) AS value, game_id, target AS seat, [game_id] AS games
        FROM incidents WHERE kind = 'sabotage' AND target <> incidents.seat AND {_OURS}
        GROUP BY game_id, target""",
        needs_turns=True,
    ),
    "shortest_game": _Kind(
        say("Shortest game"), _minutes, _of("minutes", "entries WHERE finished"), least=True
    ),
    "longest_game": _Kind(say("Longest game"), _minutes, _of("minutes", "entries")),
}


def records(scope: Scope) -> Records:
    keys = _allowed(scope.census.with_turns > 0)
    return Records(scope.census, _best(scope, keys, "true"), seasons(scope))


def _allowed(with_turns: bool) -> list[str]:
    return [key for key, kind in KINDS.items() if with_turns or not kind.needs_turns]


def records_broken(store: Store, ids: Collection[str]) -> dict[str, list[BrokenRecord]]:
    """For games that were just stored: the records of played games that each has broken."""
    if not ids:
        return {}
    with store.snapshot() as snapshot:
        snapshot.keep_to("played")
        return broken_by(Scope(store, snapshot.query, Filters("played")), ids)


def broken_by(
    scope: Scope, ids: Collection[str], only: str = "true"
) -> dict[str, list[BrokenRecord]]:
    """Where these games beat all the others that meet `only`. To set or equal is not to break."""
    new = f"game_id IN (SELECT unnest(string_split({literal(','.join(ids))}, ',')))"
    (among,) = scope.rows(
        f"""SELECT count_if({new}) AS new, count(*) AS games, bool_or({new} AND turns > 0) AS turns
        FROM chosen WHERE {only}"""
    )
    if not 0 < (among["new"] or 0) < among["games"]:
        return {}
    keys, fresh = _allowed(among["turns"]), set(ids)
    held = {
        one.key: one
        for one in _best(scope, keys, only)
        if all(fresh.intersection(feat.games) for feat in one.feats)
    }
    broken: dict[str, list[BrokenRecord]] = {}
    for before in _best(scope, held, f"{only} AND NOT {new}"):
        now = held[before.key]
        if (before.value - now.value) * (1 if KINDS[now.key].least else -1) <= 0:
            continue
        for feat in now.feats:
            for game in [one for one in feat.games if one in fresh][-1:]:
                broken.setdefault(game, []).append(_broken(now, feat, before))
    return broken


def _broken(now: GroupRecord, feat: Feat, before: GroupRecord) -> BrokenRecord:
    text = say(
        "New record for {players}. {title}: {figure}. The old one was {previous}.",
        players=listed(map(isolated, feat.players)),
        title=now.title,
        figure=now.figure,
        previous=before.figure,
    )
    return BrokenRecord(now.key, now.value, before.value, feat.players, text)


def _best(scope: Scope, keys: Iterable[str], only: str) -> list[GroupRecord]:
    """`entries` has a row for each known person in each game."""
    tops = [
        f"""SELECT '{key}' AS record, value::DOUBLE AS value, games, player, date, played, seat
        FROM ({KINDS[key].sql}) JOIN entries USING (game_id, seat)
        QUALIFY value = {"min" if KINDS[key].least else "max"}(value) OVER ()"""
        for key in keys
    ]
    if not tops:
        return []
    rows = scope.rows(
        f"""SELECT record, value, games, player, date FROM (WITH entries AS MATERIALIZED (FROM (
            SELECT game_id, date, played, finished, margin, turns, rounds, comeback,
                minutes, player_count AS size, unnest(range(player_count)) AS seat,
                unnest(players) AS player, unnest(player_keys) AS key, unnest(scores) AS score,
                unnest(ranks) = 1 AS won
            FROM (SELECT *, row_number() OVER (ORDER BY {AS_PLAYED}) AS played
                FROM chosen WHERE {only})
        ) WHERE key IS NOT NULL) {" UNION ALL ".join(f"({top})" for top in tops)})
        ORDER BY played, games, seat"""
    )
    found = {key: [row for row in rows if row["record"] == key] for key in keys}
    return [_record(key, ties) for key, ties in found.items() if ties]


def _record(key: str, ties: list[Row]) -> GroupRecord:
    feats = [
        Feat(list(dict.fromkeys(row["player"] for row in rows)), games, day and day.isoformat())
        for (games, day), rows in groupby(ties, lambda row: (row["games"], row["date"]))
    ]
    value, kind = ties[0]["value"], KINDS[key]
    value = int(value) if value.is_integer() else value
    players = {person_key(name): name for feat in feats for name in feat.players}
    games = dict.fromkeys(game for feat in feats for game in feat.games)
    return GroupRecord(
        key, kind.title, value, kind.figure(value), list(players.values()), list(games), feats
    )
