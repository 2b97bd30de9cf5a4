"""The list of games."""

from collections.abc import Iterator, Sequence
from datetime import UTC, date
from typing import Any, Final, TypedDict, cast

from analyzer.game.log import Detail, Ending, Header, Log, Origin, Variant
from analyzer.game.names import SECTOR_ALIASES, fold, is_anonymous, person_key
from analyzer.game.story.words import isolated
from analyzer.problems import with_suggestion
from analyzer.store.aliases import aliases_of
from analyzer.store.appending import facts_of
from analyzer.store.catalog import ID_START, StoredGame
from analyzer.store.query.filters import Filters, choice
from analyzer.store.query.snapshot import Snapshot
from analyzer.words import date_words, listed, phrase, say

# Each puts the greatest first. A game with no date counts as played on the day it was added.
SORTS: Final = {
    "date": "coalesce(date, added::DATE)",
    "added": "added",
    "length": "nullif(turns, 0)",
    "players": "player_count",
    "comeback": "comeback",
}
_MOST: Final = 2**31 - 1
# Each word of a special sector's names, in English and Polish. A lone initial is too little.
_SECTOR_WORDS: Final = {
    word: sector
    for sector, others in SECTOR_ALIASES.items()
    for word in fold(" ".join([sector, *others])).split()
    if len(word) > 1
}


class GameFacts(TypedDict):
    """What is said of a game both in the list and by itself. Dates and times are in ISO 8601."""

    id: str
    title: str
    date: str | None
    origin: Origin
    detail: Detail
    players: list[str]
    winners: list[str]
    turns: int
    ended_by: Ending | None
    scores: list[float | None]
    place: str
    variant: Variant
    tags: list[str]
    bots: list[str]
    pack: str
    pack_hash: str
    added: str


class ListedGame(GameFacts):
    """A game in the list. Seats count from 0."""

    rounds: int | None
    comeback: int | None
    winner_seats: list[int]


# The keys are columns of `games`, but for these.
_MADE_FROM: Final = {"id": "game_id", "winner_seats": "winner_bits"}
_COLUMNS: Final = [_MADE_FROM.get(key, key) for key in ListedGame.__annotations__]


def game_title(title: str | None, players: Sequence[str], day: date | str | None) -> str:
    """What a game is called: its title, or else its players and date."""
    if title:
        return title
    names = listed(map(isolated, players))
    if not day:
        return names
    return say("{players}, {date}", players=names, date=date_words(date.fromisoformat(str(day))))


def page(
    snapshot: Snapshot, filters: Filters, search: str, sort: str, limit: int | None, offset: int
) -> tuple[int, list[ListedGame]]:
    where, params = _matching(snapshot, filters, search)
    key = SORTS[choice("sort", sort.removeprefix("-") or "date", list(SORTS))]
    way = "ASC" if sort.startswith("-") else "DESC"
    order = f"ORDER BY {key} {way} NULLS LAST, added {way}, game_id"
    total: int = snapshot.rows(f"SELECT count(*) FROM games WHERE {where}", params)[0][0]
    size, skip = (max(0, min(one, _MOST)) for one in (_MOST if limit is None else limit, offset))
    if skip >= total or not size:
        return total, []
    # Sorting ids alone spares reading every game's lists.
    chosen = f"SELECT game_id FROM games WHERE {where} {order} LIMIT {size} OFFSET {skip}"
    sql = f"SELECT {', '.join(_COLUMNS)} FROM games WHERE game_id IN ({chosen}) {order}"
    return total, [_row(row) for row in snapshot.query(sql, params).to_pylist()]


def retracted(snapshot: Snapshot, limit: int | None, offset: int) -> tuple[int, list[ListedGame]]:
    """They have no stored facts, so those of one page are derived on the spot."""
    catalog = snapshot.catalog()
    places = catalog.retracted()
    shown = facts_of([catalog.open(place) for place in places[offset:][:limit]])["games"]
    return len(places), [_row(row) for row in shown.select(_COLUMNS).to_pylist()]


def stream(snapshot: Snapshot, filters: Filters, search: str) -> Iterator[StoredGame]:
    """In the order of arrival, which is nearly that of the files."""
    where, params = _matching(snapshot, filters, search)
    ids = snapshot.query(f"SELECT game_id FROM games WHERE {where} ORDER BY added", params)
    catalog = snapshot.catalog()
    for one in ids["game_id"]:
        yield catalog.game(one.as_py())


def same_day(snapshot: Snapshot, logs: list[Log]) -> list[list[str]]:
    """For each log, the first few live games with its date, origin and players, in any order."""
    aliases = aliases_of(snapshot.manifest)
    joined = {one.key: one.target_key for one in aliases if one.kind == "player"}
    tables = [_table(log.header, joined) for log in logs]
    dates = [log.header.date for log in logs if log.header.date]
    found: dict[str, list[str]] = {}
    if dates and snapshot.manifest.segments:
        people = "list_sort(list_transform(player_keys, lambda x: coalesce(x, '?')))"
        sql = (
            f"SELECT concat_ws('  ', date, origin, array_to_string({people}, '  ')) AS sitting, "
            "min_by(game_id, added, 4) FROM games WHERE date BETWEEN ? AND ? "
            "AND sitting IN (SELECT unnest(string_split(?, chr(10)))) GROUP BY 1"
        )
        found = dict(snapshot.rows(sql, [min(dates), max(dates), "\n".join(set(tables))]))
    return [found.get(table, []) for table in tables]


def hints(snapshot: Snapshot, filters: Filters) -> list[str]:
    """A sentence for each name in the filters that no stored game has."""
    found: list[str] = []
    players, tags, packs = (
        f"SELECT DISTINCT {one} FROM games" for one in ("unnest(players)", "unnest(tags)", "pack")
    )
    no_player = phrase('No game has the player "{name}".')
    for value, noun, sql, words in [
        (filters.player, "player", players, no_player),
        (filters.winner, "player", players, no_player),
        (filters.holder, "player", players, no_player),
        (filters.tag, "tag", tags, phrase('No game has the tag "{name}".')),
        (filters.pack, "pack", packs, phrase('No game has the pack "{name}".')),
    ]:
        if value:
            where, params = Filters.parse({noun: value}).where()
            if not snapshot.rows(f"SELECT 1 FROM games WHERE {where} LIMIT 1", params):
                known = [one for (one,) in snapshot.rows(sql)]
                found.append(with_suggestion(words(name=value), value, known))
    return found


def _table(header: Header, joined: dict[str, str]) -> str:
    """No key holds two spaces in a row, or a line end."""
    keys = ("?" if is_anonymous(name) else person_key(name) for name in header.players)
    return "  ".join([str(header.date), header.origin, *sorted(joined.get(k, k) for k in keys)])


def _matching(snapshot: Snapshot, filters: Filters, search: str) -> tuple[str, list[Any]]:
    """Every word must be found: in the game's texts, a name after aliases, its map or its id."""
    where, params = filters.where()
    aliases = [one for one in aliases_of(snapshot.manifest) if one.kind == "player"]
    for word in list(dict.fromkeys(fold(search.encode(errors="replace").decode()).split()))[:20]:
        tests, params = ["contains(search, ?)"], [*params, word]
        if len(word) >= 4 and ID_START.fullmatch(word):
            tests.append("starts_with(game_id, ?)")
            params.append(word)
        if word in _SECTOR_WORDS:
            tests.append("list_contains(sectors, ?)")
            params.append(_SECTOR_WORDS[word])
        if keys := [one.target_key for one in aliases if word in fold(f"{one.name} {one.target}")]:
            tests.append("list_has_any(player_keys, ?)")
            params.append(keys)
        where += f" AND ({' OR '.join(tests)})"
    return where, params


def _row(row: dict[str, Any]) -> ListedGame:
    game, bits = row.pop("game_id"), row.pop("winner_bits")
    entry = {
        "id": game,
        **row,
        "date": row["date"] and row["date"].isoformat(),
        "added": row["added"].replace(tzinfo=UTC).isoformat(timespec="seconds"),
        "winner_seats": [seat for seat in range(len(row["players"])) if bits >> seat & 1],
    }
    return cast(ListedGame, entry)
