"""The games behind a figure. Each set of them has a name, which a link carries."""

from collections.abc import Callable
from typing import Final, NamedTuple

from msgspec import Struct

from analyzer.game.log import MAX_PLAYERS
from analyzer.game.names import card_key, person_key
from analyzer.problems import Refusal, with_suggestion
from analyzer.stats.labels import opening_words, style_words, value_words
from analyzer.stats.questions import explore
from analyzer.stats.questions.openings import along
from analyzer.stats.questions.ratings import NEWEST_FIRST
from analyzer.stats.questions.seats import BIG_COMEBACK
from analyzer.stats.questions.sectors import find_sector
from analyzer.stats.samples import SCORED, sampled
from analyzer.stats.scope import Result, Scope
from analyzer.store.facts.habits import OPENING_TURNS
from analyzer.store.facts.schema import FAILURE_GROUPS, holder_column
from analyzer.words import joined, phrase, say, term

PER_PAGE: Final = 50


class GameSet(NamedTuple):
    """A set of games: its kind, the names that it is about, and a round or a count.

    The rest narrow it without touching the reader's filters: to games with a sector on the map,
    of one size, or that the adjusted effect after round `number` rests on.
    """

    kind: str
    names: tuple[str, ...] = ()
    number: int = 0
    on_map: str = ""
    size: int = 0
    modelled: bool = False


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
    notes: list[str]
    total: int
    page: int
    games: list[ListedGame]


class _Set(NamedTuple):
    """The names are {one} and {other} in `title`, and each `?` in `sql`. {n} is the number."""

    title: Callable[..., str]
    sql: str
    names: int = 1


_PAST: Final = "game_id IN (SELECT game_id FROM rounds WHERE round = {n})"
_SECTOR: Final = "sectors WHERE sector = ? AND "
_HOLDER: Final = (
    "rounds JOIN (FROM people) USING (game_id) WHERE round = {n} AND player_key = ? AND "
)
_FAILURE_GROUP: Final = f"{list(FAILURE_GROUPS)}[least((failures + 1) // 2, 2) + 1]"
_SCORES: Final = ", ".join(f"influence_{seat}" for seat in range(MAX_PLAYERS))

_SETS: Final = {
    "all": _Set(phrase("All the games that count"), "games", 0),
    "noted": _Set(
        phrase("Games that note who held {one} at the end"), _SECTOR + "holder IS NOT NULL"
    ),
    "decided": _Set(phrase("Games in which {one} was the margin of victory"), _SECTOR + "decided"),
    "winner-held": _Set(
        phrase("Games in which a winner held {one} at the end"), _SECTOR + "winner_held"
    ),
    "held-at-end": _Set(
        phrase("Games in which somebody held {one} at the end"), _SECTOR + "holder >= 0"
    ),
    "taken": _Set(phrase("Games in which {one} was taken"), _SECTOR + "first_round IS NOT NULL"),
    "first-taken": _Set(
        phrase("Games in which {one} was first taken in round {n}"), _SECTOR + "first_round = {n}"
    ),
    "changes": _Set(
        phrase("Games in which {one} was taken, and its changes of hands came to {n}"),
        _SECTOR + "changes = {n} AND first_round IS NOT NULL",
    ),
    "held": _Set(
        phrase("Games in which somebody held {one} after round {n}"),
        "rounds WHERE round = {n} AND {holder} >= 0",
    ),
    "held-by": _Set(
        phrase("Games in which {other} held {one} after round {n}"), _HOLDER + "{holder} = seat", 2
    ),
    "not-held-by": _Set(
        phrase("Games in which {other} did not hold {one} after round {n}"),
        _HOLDER + "{holder} <> seat",
        2,
    ),
    "incident": _Set(phrase("Games with at least one “{one}”"), "incidents WHERE kind = ?"),
    "sabotage": _Set(
        phrase("Games with a sabotage of the kind “{one}”"), "incidents WHERE standing = ?"
    ),
    "aimed": _Set(
        phrase("Games with a sabotage among rivals who were not all level"),
        "incidents WHERE standing IN ('leading', 'trailing')",
        0,
    ),
    "early-failure": _Set(
        phrase("Games in which somebody had a System Failure by round {n}"),
        "seats WHERE first_failure_round <= {n} AND " + _PAST,
        0,
    ),
    "failures": _Set(
        phrase("Games in which somebody's System Failures came to {one}"),
        f"seats WHERE failures >= 0 AND {_FAILURE_GROUP} = ?",
    ),
    "bank-dry": _Set(
        phrase("Games in which the System Failures ran out"),
        "summaries WHERE bank_dry_round IS NOT NULL",
        0,
    ),
    "card": _Set(
        phrase("Games in which somebody got {one}"), "card_totals WHERE card_key = ? AND copies > 0"
    ),
    "card-by": _Set(
        phrase("Games in which somebody got {one} by round {n}"),
        "cards WHERE card_key = ? AND first_round <= {n} AND " + _PAST,
    ),
    "offered": _Set(
        phrase("Games in which {one} was offered"), "card_totals WHERE card_key = ? AND offered > 0"
    ),
    "drawn": _Set(
        phrase("Games in which an owner drew {one}"),
        "card_totals WHERE card_key = ? AND drawn_share >= 0",
    ),
    "not-drawn": _Set(
        phrase("Games in which an owner never drew {one}"),
        "card_totals WHERE card_key = ? AND undrawn_share >= 0",
    ),
    "drawn-by": _Set(
        phrase("Games in which an owner drew {one} by round {n}"),
        "cards WHERE card_key = ? AND first_drawn_round <= {n} AND " + _PAST,
    ),
    "not-drawn-by": _Set(
        phrase("Games in which an owner had not drawn {one} by round {n}"),
        "cards JOIN games USING (game_id) WHERE detail = 'full' AND card_key = ? AND "
        "first_round <= {n} AND (first_drawn_round <= {n}) IS NOT TRUE AND " + _PAST,
    ),
    "style": _Set(phrase("Games with a {one}"), "seats WHERE style = ?"),
    "matchup": _Set(
        phrase("Games in which a {one} met a {other}"),
        "seats WHERE style = ? AND game_id IN (SELECT game_id FROM seats WHERE style = ?)",
        2,
    ),
    "logged": _Set(phrase("Games with a table or full log"), "games WHERE detail <> 'result'", 0),
    "lost": _Set(
        phrase("Table and full logs in which somebody lost"),
        "summaries WHERE others_other IS NOT NULL",
        0,
    ),
    "seat-won": _Set(
        phrase("Games won from seat {n}"),
        "seats JOIN games USING (game_id) WHERE order_known AND seat + 1 = {n} AND win_share > 0",
        0,
    ),
    "ordered": _Set(phrase("Games whose turn order is known"), "games WHERE order_known", 0),
    "length": _Set(phrase("Games that ended in round {n}"), "games WHERE rounds = {n}", 0),
    "deficit": _Set(
        phrase("Games whose winner trailed by {n} at worst"), "games WHERE comeback = {n}", 0
    ),
    "comeback": _Set(
        phrase("Games won from {big} or more behind"),
        f"games WHERE comeback >= {BIG_COMEBACK}",
        0,
    ),
    "uneven": _Set(
        phrase("Games that had a leader after round {n}"),
        f"rounds WHERE round = {{n}} AND {SCORED} AND greatest({_SCORES}) > least({_SCORES})",
        0,
    ),
    "player": _Set(phrase("Games of {one}"), "(FROM people) WHERE player_key = ?"),
    "met": _Set(
        phrase("Games in which {one} met {other}"),
        "(FROM people) WHERE player_key = ? "
        "AND game_id IN (SELECT game_id FROM people WHERE player_key = ?)",
        2,
    ),
    "player-style": _Set(
        phrase("Games in which {one} was a {other}"),
        "(FROM people) WHERE player_key = ? AND style = ?",
        2,
    ),
    "player-sector": _Set(
        phrase("Games in which {other} held {one} at the end"),
        "sectors JOIN (FROM people) USING (game_id) "
        "WHERE holder = seat AND sector = ? AND player_key = ?",
        2,
    ),
    "player-card": _Set(
        phrase("Games in which {one} bought {other}"),
        "(FROM people) AS p JOIN (SELECT game_id, seat, card_key FROM cards WHERE bought > 0) "
        "USING (game_id, seat) WHERE player_key = ? AND card_key = ?",
        2,
    ),
}
# How a name is looked up and how it is shown, by the column that it is compared with.
_NAMES: Final[dict[str, tuple[Callable[[str], str], Callable[[str], str]]]] = {
    "sector": (find_sector, lambda name: term(find_sector(name))),
    "player_key": (person_key, str),
    "card_key": (card_key, term),
    "style": (str, style_words),
}


def games_of(scope: Scope, wanted: GameSet, page: int) -> GameList:
    title, source, params = _resolve(wanted, scope.has_bots)
    tests, notes = [f"game_id IN (SELECT game_id FROM {source})"], list[str]()
    if wanted.on_map:
        tests.append("list_contains(sectors, ?)")
        params.append(find_sector(wanted.on_map))
        notes.append(say("Only games with {sector} on the map.", sector=term(params[-1])))
    if wanted.size:
        tests.append(f"player_count = {wanted.size}")
        notes.append(say("Only games of {count} players.", count=wanted.size))
    if wanted.modelled:
        seen = f"round = {wanted.number} AND {SCORED} AND {sampled(scope)}"
        tests.append(f"game_id IN (SELECT game_id FROM rounds WHERE {seen})")
        notes.append(say("Only the games that the adjusted effect rests on."))
    chosen = f"FROM chosen WHERE {' AND '.join(tests)}"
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
    return GameList(
        scope.census, title, notes, count["total"], page, [ListedGame(**one) for one in games]
    )


def _resolve(wanted: GameSet, bots: bool) -> tuple[str, str, list[str]]:
    kind, names, number = wanted[:3]
    if kind == "opening":
        _expect(wanted, 1 <= len(names) <= OPENING_TURNS)
        past = _PAST.format(n=len(names))
        title = say(
            "Games in which somebody began: {turns}", turns=joined(map(opening_words, names), " → ")
        )
        return title, f"seats WHERE {along(names)} AND {past}", list(names)
    if kind in ("explore", "explore-true"):
        _expect(wanted, len(names) == 3)
        measure = explore.pick("measure", names[0], explore.MEASURES)
        dimension = explore.pick("dimension", names[1], explore.DIMENSIONS)
        rows = explore.source(
            measure, dimension, f"{measure.sql} = 1" if kind == "explore-true" else "true", bots
        )
        source = f"(SELECT game_id {rows} AND ({dimension.key or dimension.sql})::TEXT = ?)"
        title = say(
            "Games behind “{dimension}: {group}”",
            dimension=dimension.title,
            group=dimension.words(names[2]),
        )
        return title, source, [names[2]]
    if kind not in _SETS:
        unknown = say('"{name}" is not a set of games.', name=kind[:100])
        onward = say("Follow a link from a figure.")
        raise Refusal("unknown-set", joined([with_suggestion(unknown, kind, _SETS), onward]))
    words, sql, count = _SETS[kind]
    _expect(wanted, len(names) == count)
    holder = holder_column(find_sector(names[0])) if "{holder}" in sql else ""
    columns = [part.split()[-2] for part in sql.split("?")[:-1]]
    params, shown = [], []
    for column, name in zip(["sector"] * bool(holder) + columns, names, strict=True):
        key_of, words_of = _NAMES.get(column, (str, value_words))
        params.append(key_of(name))
        shown.append(words_of(name))
    blanks = dict(zip(("one", "other"), shown, strict=False))
    # The sector whose holder is meant names a column, and so is no parameter.
    del params[: bool(holder)]
    return words(**blanks, n=number, big=BIG_COMEBACK), sql.format(n=number, holder=holder), params


def _expect(wanted: GameSet, right: bool) -> None:
    if not right:
        raise Refusal(
            "bad-set",
            say(
                'The set "{name}" does not take {count} `of` values. '
                "The address may have been cut short: follow the figure's link again.",
                name=wanted.kind,
                count=len(wanted.names),
            ),
        )
