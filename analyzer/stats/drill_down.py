"""The games behind a figure. Each set of them has a name, which a link carries."""

from collections.abc import Callable
from typing import Final, NamedTuple

from msgspec import Struct

from analyzer.game.log import MAX_PLAYERS
from analyzer.game.names import card_key, person_key
from analyzer.problems import Refusal, did_you_mean
from analyzer.stats.estimators.ratings import NEWEST_FIRST
from analyzer.stats.questions import explore
from analyzer.stats.questions.openings import along
from analyzer.stats.questions.seats import BIG_COMEBACK
from analyzer.stats.questions.sectors import find_sector
from analyzer.stats.scope import Result, Scope
from analyzer.store.facts.habits import OPENING_TURNS
from analyzer.store.facts.schema import FAILURE_GROUPS, holder_column

PER_PAGE: Final = 50


class GameSet(NamedTuple):
    """A set of games: its kind, the names that it is about, and a round or a count."""

    kind: str
    names: tuple[str, ...] = ()
    number: int = 0


class ListedGame(Struct):
    id: str
    title: str | None
    date: str | None
    origin: str
    detail: str
    variant: str
    players: list[str]
    winners: list[str]
    winner_seats: list[int]
    scores: list[float | None] | None
    turns: int | None
    ended_by: str | None


class GameList(Result):
    title: str
    total: int
    page: int
    games: list[ListedGame]


class _Set(NamedTuple):
    """`title` and `sql` are formats: {0} and {1} are names, {n} the number. `?` takes the names."""

    title: str
    sql: str
    names: int = 1


_PAST: Final = "game_id IN (SELECT game_id FROM rounds WHERE round = {n})"
_SECTOR: Final = "sectors WHERE sector = ? AND "
_HOLDER: Final = "rounds JOIN seats USING (game_id) WHERE round = {n} AND player_key = ? AND "
_FAILURE_GROUP: Final = f"{list(FAILURE_GROUPS)}[least((failures + 1) // 2, 2) + 1]"
_SCORES: Final = ", ".join(f"influence_{seat}" for seat in range(MAX_PLAYERS))

_SETS: Final = {
    "all": _Set("All the games that count", "games", 0),
    "noted": _Set("Games that note who held {0} at the end", _SECTOR + "holder IS NOT NULL"),
    "decided": _Set("Games in which {0} was the margin of victory", _SECTOR + "decided"),
    "winner-held": _Set("Games in which a winner held {0} at the end", _SECTOR + "winner_held"),
    "held-at-end": _Set("Games in which somebody held {0} at the end", _SECTOR + "holder >= 0"),
    "taken": _Set("Games in which {0} was taken", _SECTOR + "first_round IS NOT NULL"),
    "first-taken": _Set(
        "Games in which {0} was first taken in round {n}", _SECTOR + "first_round = {n}"
    ),
    "changes": _Set(
        "Games in which {0} was taken, and its changes of hands came to {n}",
        _SECTOR + "changes = {n} AND first_round IS NOT NULL",
    ),
    "held": _Set(
        "Games in which somebody held {0} after round {n}",
        "rounds WHERE round = {n} AND {holder} >= 0",
    ),
    "held-by": _Set("Games in which {1} held {0} after round {n}", _HOLDER + "{holder} = seat", 2),
    "not-held-by": _Set(
        "Games in which {1} did not hold {0} after round {n}", _HOLDER + "{holder} <> seat", 2
    ),
    "incident": _Set("Games with at least one “{0}”", "incidents WHERE kind = ?"),
    "sabotage": _Set("Games with a sabotage of the kind “{0}”", "incidents WHERE standing = ?"),
    "aimed": _Set(
        "Games with a sabotage among rivals who were not all level",
        "incidents WHERE standing IN ('leading', 'trailing')",
        0,
    ),
    "early-failure": _Set(
        "Games in which somebody had a System Failure by round {n}",
        "seats WHERE first_failure_round <= {n} AND " + _PAST,
        0,
    ),
    "failures": _Set(
        "Games in which somebody's System Failures came to {0}",
        f"seats WHERE failures >= 0 AND {_FAILURE_GROUP} = ?",
    ),
    "bank-dry": _Set(
        "Games in which the System Failures ran out",
        "summaries WHERE bank_dry_round IS NOT NULL",
        0,
    ),
    "card": _Set(
        "Games in which somebody got {0}", "card_totals WHERE card_key = ? AND copies > 0"
    ),
    "card-by": _Set(
        "Games in which somebody got {0} by round {n}",
        "cards WHERE card_key = ? AND first_round <= {n} AND " + _PAST,
    ),
    "offered": _Set(
        "Games in which {0} was offered", "card_totals WHERE card_key = ? AND offered > 0"
    ),
    "drawn": _Set(
        "Games in which an owner drew {0}", "card_totals WHERE card_key = ? AND drawn_share >= 0"
    ),
    "not-drawn": _Set(
        "Games in which an owner never drew {0}",
        "card_totals WHERE card_key = ? AND undrawn_share >= 0",
    ),
    "drawn-by": _Set(
        "Games in which an owner drew {0} by round {n}",
        "cards WHERE card_key = ? AND first_drawn_round <= {n} AND " + _PAST,
    ),
    "not-drawn-by": _Set(
        "Games in which an owner had not drawn {0} by round {n}",
        "cards JOIN games USING (game_id) WHERE detail = 'full' AND card_key = ? AND "
        "first_round <= {n} AND (first_drawn_round <= {n}) IS NOT TRUE AND " + _PAST,
    ),
    "style": _Set("Games with a {0}", "seats WHERE style = ?"),
    "matchup": _Set(
        "Games in which a {0} met a {1}",
        "seats WHERE style = ? AND game_id IN (SELECT game_id FROM seats WHERE style = ?)",
        2,
    ),
    "logged": _Set("Games with a table or full log", "games WHERE detail <> 'result'", 0),
    "lost": _Set(
        "Table and full logs in which somebody lost", "summaries WHERE others_other IS NOT NULL", 0
    ),
    "seat-won": _Set(
        "Games won from seat {n}",
        "seats JOIN games USING (game_id) WHERE order_known AND seat + 1 = {n} AND win_share > 0",
        0,
    ),
    "length": _Set("Games that ended in round {n}", "games WHERE rounds = {n}", 0),
    "deficit": _Set("Games whose winner trailed by {n} at worst", "games WHERE comeback = {n}", 0),
    "comeback": _Set(
        f"Games won from {BIG_COMEBACK} or more behind",
        f"games WHERE comeback >= {BIG_COMEBACK}",
        0,
    ),
    "uneven": _Set(
        "Games that had a leader after round {n}",
        f"rounds WHERE round = {{n}} AND list_count([{_SCORES}]) = player_count "
        f"AND greatest({_SCORES}) > least({_SCORES})",
        0,
    ),
    "player": _Set("Games of {0}", "seats WHERE player_key = ?"),
    "met": _Set(
        "Games in which {0} met {1}",
        "seats WHERE player_key = ? AND game_id IN (SELECT game_id FROM seats WHERE player_key = "
        "?)",
        2,
    ),
    "player-style": _Set(
        "Games in which {0} was a {1}", "seats WHERE player_key = ? AND style = ?", 2
    ),
    "player-sector": _Set(
        "Games in which {1} held {0} at the end",
        "sectors JOIN seats USING (game_id) WHERE holder = seat AND sector = ? AND player_key = ?",
        2,
    ),
    "player-card": _Set(
        "Games in which {0} bought {1}",
        "cards WHERE bought > 0 AND player_key = ? AND card_key = ?",
        2,
    ),
}
# How a name is looked up, by the column that it is compared with.
_KEYS: Final[dict[str, Callable[[str], str]]] = {
    "sector": find_sector,
    "player_key": person_key,
    "card_key": card_key,
}


def games_of(scope: Scope, wanted: GameSet, page: int) -> GameList:
    title, source, params = _resolve(wanted)
    chosen = f"FROM chosen WHERE game_id IN (SELECT game_id FROM {source})"
    (count,) = scope.rows(f"SELECT count(*) AS total {chosen}", *params)
    games = scope.rows(
        f"""SELECT game_id AS id, title, date, origin, detail, variant, players, winners,
            winner_bits, scores, turns, ended_by
        {chosen} ORDER BY {NEWEST_FIRST} LIMIT ? OFFSET ?""",
        *params,
        PER_PAGE,
        (page - 1) * PER_PAGE,
    )
    for game in games:
        bits = game.pop("winner_bits")
        game["winner_seats"] = [seat for seat in range(MAX_PLAYERS) if bits >> seat & 1]
        game["date"] = game["date"] and game["date"].isoformat()
    return GameList(scope.census, title, count["total"], page, [ListedGame(**one) for one in games])


def _resolve(wanted: GameSet) -> tuple[str, str, list[str]]:
    kind, names, number = wanted
    if kind == "opening":
        _expect(wanted, 1 <= len(names) <= OPENING_TURNS)
        past = _PAST.format(n=len(names))
        title = "Games in which somebody began: " + ", then ".join(names)
        return title, f"seats WHERE {along(names)} AND {past}", list(names)
    if kind == "explore":
        _expect(wanted, len(names) == 3)
        measure = explore.pick("measure", names[0], explore.MEASURES)
        dimension = explore.pick("dimension", names[1], explore.DIMENSIONS)
        rows = explore.source(measure, dimension, "true")
        source = f"(SELECT game_id {rows} AND ({dimension.key or dimension.sql})::TEXT = ?)"
        return f"Games behind “{dimension.title}: {names[2]}”", source, [names[2]]
    if kind not in _SETS:
        hint = did_you_mean(kind, _SETS) or " Follow a link from a figure."
        raise Refusal("unknown-set", f'"{kind[:100]}" is not a set of games.{hint}')
    title, sql, count = _SETS[kind]
    _expect(wanted, len(names) == count)
    holder = holder_column(find_sector(names[0])) if "{holder}" in sql else ""
    columns = [part.split()[-2] for part in sql.split("?")[:-1]]
    values = zip(columns, names[bool(holder) :], strict=True)
    params = [_KEYS.get(column, str)(name) for column, name in values]
    return title.format(*names, n=number), sql.format(n=number, holder=holder), params


def _expect(wanted: GameSet, right: bool) -> None:
    if not right:
        raise Refusal(
            "bad-set",
            f'The set "{wanted.kind}" does not take {len(wanted.names)} `of` values. '
            "The address may have been cut short: follow the figure's link again.",
        )
