"""Any measure by any dimension, with the SQL that gives it."""

from collections.abc import Callable
from math import inf
from typing import Final, Generic, Literal, NamedTuple, TypeVar

from msgspec import Struct

from analyzer.game.names import SPECIAL_SECTORS
from analyzer.problems import Refusal, with_suggestion
from analyzer.stats.estimators.estimates import Gap, Mean, Rate, against_par, mean, rate
from analyzer.stats.labels import opening_words, style_words, value_words
from analyzer.stats.samples import DEFAULT_ROUND
from analyzer.stats.scope import PEOPLE, Result, Row, Scope
from analyzer.store.facts.schema import holder_column
from analyzer.words import joined, phrase, say, say_as, term

MOST_GROUPS: Final = 60


class Measure(NamedTuple):
    title: str
    sql: str
    kind: Literal["par", "rate", "mean", "count"] = "mean"
    by_seat: bool = False
    results: bool = False  # whether a result log can have it
    least: float = 0  # where a mean's interval stops


class Dimension(NamedTuple):
    """`hindsight` marks a grouping that depends on how the game went on, or how long."""

    title: str
    sql: str
    by_seat: bool = False
    join: str = ""
    hindsight: bool = False
    ordered: bool = False
    key: str = ""  # what makes a group, where spellings of one name must be one
    one_seat: bool = False  # no two seats of a game fall in one group
    words: Callable[[str], str] = str  # for a group's label, where it is not the users' own text


Figure = Gap | Rate | Mean
_Figure = TypeVar("_Figure", bound=Figure)


class Group(Struct, Generic[_Figure]):
    """`figure` is a gap against par, a rate or a mean, as the measure is. A count has none."""

    label: str
    key: str
    games: int
    figure: _Figure | None


class Exploration(Result, Generic[_Figure]):
    games: int
    measure: str
    dimension: str
    groups: list[Group[_Figure]]
    more_groups: bool
    all_groups: int
    sql: str


# In the units that the page shows.
_FIGURES: Final = {
    "par": "100 * avg(value - par)",
    "rate": "100 * avg(value)",
    "mean": "avg(value)",
    "count": "count(*)",
}
_SPECIAL: Final = ", ".join(f"'{name}'" for name in SPECIAL_SECTORS)
_HOLDERS: Final = ", ".join(f'{holder_column(name)} AS "{name}"' for name in SPECIAL_SECTORS)

MEASURES: Final = {
    "win-share": Measure(say("Win share against par"), "s.win_share", "par", True, True),
    "games": Measure(say("Games"), "1", "count", results=True),
    "influence": Measure(say("Final influence"), "s.score", by_seat=True, results=True, least=-inf),
    "from-sectors": Measure(say("Influence from sectors"), "s.from_sectors", by_seat=True),
    "from-fights": Measure(say("Influence from fights"), "s.from_fights", by_seat=True, least=-inf),
    "from-hunts": Measure(say("Influence from hunts"), "s.from_hunts", by_seat=True),
    "conquests": Measure(say("Sectors conquered"), "s.conquests", by_seat=True),
    "attacks": Measure(say("Fights started"), "s.attacks", by_seat=True),
    "hunts": Measure(say("Hunts won"), "s.hunts", by_seat=True),
    "cards-bought": Measure(say("Cards bought"), "s.cards_bought", by_seat=True),
    "failures": Measure(say("System Failures received"), "s.failures", by_seat=True),
    "length": Measure(say("Rounds played"), "g.rounds"),
    "margin": Measure(say("Winning margin"), "g.margin", results=True, least=-inf),
    "comeback": Measure(say("The winner's worst deficit"), "g.comeback"),
    "lead-changes": Measure(say("Changes of lead"), "g.lead_changes"),
    "tortuga": Measure(
        say("Ended by Tortuga's fall"), "(g.ended_by = 'tortuga')::INT", "rate", results=True
    ),
}

DIMENSIONS: Final = {
    "player": Dimension(say("Player"), "s.player", True, key="s.player_key"),
    "seat": Dimension(
        say("Seat"), "if(g.order_known, s.seat + 1, NULL)", True, ordered=True, one_seat=True
    ),
    "players": Dimension(say("Player count"), "g.player_count", ordered=True),
    "style": Dimension(say("Play style"), "s.style", True, words=style_words),
    "opening": Dimension(say("First turn"), "s.opening_1", True, words=opening_words),
    "sector-held": Dimension(
        say("Special sector held after round {round}", round=DEFAULT_ROUND),
        "h.sector",
        True,
        f"JOIN (UNPIVOT (SELECT game_id, {_HOLDERS}\n    FROM rounds WHERE round = {DEFAULT_ROUND})"
        "\n    ON COLUMNS(* EXCLUDE (game_id)) INTO NAME sector VALUE seat) AS h"
        " USING (game_id, seat)",
        one_seat=True,
        words=term,
    ),
    "card": Dimension(
        say("Card got by round {round}", round=DEFAULT_ROUND),
        "c.card",
        True,
        f"JOIN (FROM cards WHERE first_round <= {DEFAULT_ROUND} AND card <> '?') AS c"
        " USING (game_id, seat)",
        key="c.card_key",
        words=term,
    ),
    "bot": Dimension(say("Bot"), "s.bot", True),
    "on-map": Dimension(
        say("Special sector on the map"),
        "m.sector",
        join=f"JOIN (FROM sectors WHERE sector IN ({_SPECIAL})) AS m USING (game_id)",
        words=term,
    ),
    "variant": Dimension(say("Variant"), "g.variant", words=value_words),
    "ending": Dimension(say("Ending"), "g.ended_by", hindsight=True, words=value_words),
    "length": Dimension(say("Rounds played"), "g.rounds", hindsight=True, ordered=True),
    "month": Dimension(say("Month"), "strftime(g.date, '%Y-%m')", ordered=True),
    "place": Dimension(say_as("venue", "Place"), "nullif(g.place, '')"),
    "pack": Dimension(say("Rules pack"), "g.pack"),
    "origin": Dimension(say("Origin"), "g.origin", words=value_words),
}

_Choice = TypeVar("_Choice", Measure, Dimension)
_UNKNOWN: Final = {
    "measure": phrase('"{name}" is not a measure.'),
    "dimension": phrase('"{name}" is not a dimension.'),
}


def pick(kind: str, text: str, choices: dict[str, _Choice]) -> _Choice:
    if text not in choices:
        unknown = with_suggestion(_UNKNOWN[kind](name=text[:100]), text, choices)
        every = say("Choose from {choices}.", choices=", ".join(choices))
        raise Refusal(f"unknown-{kind}", joined([unknown, every]))
    return choices[text]


def source(measure: Measure, dimension: Dimension, counts: str, bots: bool) -> str:
    """The FROM and WHERE of the rows that have the measure, in the games that meet `counts`."""
    by_seat = measure.by_seat or dimension.by_seat
    seats = f"({PEOPLE})" if bots and dimension.key == "s.player_key" else "seats"
    lines = [f"FROM {seats} AS s" if by_seat else "FROM games AS g"]
    if by_seat and "g." in measure.sql + dimension.sql:
        lines.append("JOIN games AS g USING (game_id)")
    if dimension.join:
        lines.append(dimension.join)
    return "\n  ".join([*lines, f"WHERE {counts}", f"  AND {measure.sql} IS NOT NULL"])


def _sql(measure: Measure, dimension: Dimension, counts: str, bots: bool) -> str:
    by_seat = measure.by_seat or dimension.by_seat
    parts = {"label": dimension.sql, "value": measure.sql}
    parts["par"] = f"1 / {'s' if by_seat else 'g'}.player_count"
    grouped = ""
    # Several seats of one game count as one game.
    if by_seat and not dimension.one_seat:
        parts = {
            name: f"{'min' if name == 'label' else 'avg'}({sql})" for name, sql in parts.items()
        }
        grouped = "\n  GROUP BY game_id, 1"
    return f"""SELECT min(label) AS label, {_FIGURES[measure.kind]} AS figure, count(*) AS games,
  key::TEXT AS key, avg(value) AS mean, avg(par) AS par,
  stddev({"value - par" if measure.kind == "par" else "value"}) AS deviation,
  count(*) OVER () AS all_groups
FROM (
  SELECT {dimension.key or dimension.sql} AS key,
    {", ".join(f"{sql} AS {name}" for name, sql in parts.items())}
  {source(measure, dimension, counts, bots)}{grouped}
) AS each_game
GROUP BY each_game.key
HAVING each_game.key IS NOT NULL
ORDER BY games DESC, each_game.key
LIMIT {MOST_GROUPS + 1}"""


def explore(scope: Scope, measure_name: str, dimension_name: str) -> Exploration[Figure]:
    measure = pick("measure", measure_name, MEASURES)
    dimension = pick("dimension", dimension_name, DIMENSIONS)
    rows = scope.rows(_sql(measure, dimension, scope.within, scope.has_bots))
    shown = rows[:MOST_GROUPS]
    if dimension.ordered:
        shown.sort(key=lambda row: row["label"])
    return Exploration(
        scope=scope.census,
        games=scope.census.games,
        measure=measure_name,
        dimension=dimension_name,
        groups=[
            Group(str(row["label"]), row["key"], row["games"], _figure(measure, row))
            for row in shown
        ],
        more_groups=len(rows) > MOST_GROUPS,
        all_groups=rows[0]["all_groups"] if rows else 0,
        sql=_sql(
            measure,
            dimension,
            f"game_id IN (SELECT game_id FROM games WHERE {scope.where})",
            scope.has_bots,
        ),
    )


def _figure(measure: Measure, row: Row) -> Figure | None:
    games, average, deviation = row["games"], row["mean"], row["deviation"]
    if measure.kind == "par":
        squares = (deviation or 0.0) ** 2 * (games - 1)
        return against_par(average * games, row["par"] * games, games, squares)
    if measure.kind == "rate":
        return rate(round(average * games), games)
    return None if measure.kind == "count" else mean(average, deviation, games, measure.least)
