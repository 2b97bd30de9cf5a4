"""The games that a question is about, and the one way in which statistics query them."""

import logging
from collections import Counter, OrderedDict
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from copy import copy
from dataclasses import replace
from datetime import date
from threading import Lock, Thread
from typing import Any, Final, NamedTuple, Protocol, TypeVar, get_args
from weakref import WeakKeyDictionary

import pyarrow as pa
from msgspec import Struct, structs

from analyzer.game.log import Origin
from analyzer.packs import stand_in
from analyzer.store import Filters, Store
from analyzer.store.query.views import literal
from analyzer.words import joined, say

Query = Callable[[str, Sequence[Any]], pa.Table]
Row = dict[str, Any]

ORIGINS: Final[tuple[str, ...]] = get_args(Origin)

# The second "Greedy bot" of a game is called "Greedy bot 2", and is the same player.
_COPY: Final = "bot <> '' AND player_key LIKE '% _' AND right(player_key, 1) BETWEEN '2' AND '5'"
PEOPLE: Final = (
    f"SELECT * REPLACE (if({_COPY}, left(player, -2), player) AS player,\n"
    f"      if({_COPY}, left(player_key, -2), player_key) AS player_key) FROM seats"
)
# Over fewer games than this a new answer comes at once, so nobody is shown an old one. A game that
# the filters only have to skip counts a tenth.
SLOW_FROM = 2000
_CACHED: Final = 64


class Census(Struct, omit_defaults=True):
    """The games that an answer rests on. `by_origin` is under its filters, `stored` under none.

    `off_map` more games meet the filters, but are not known to have had the sector in question.
    `outdated` says that the store has changed since, and that a new answer is being made.
    """

    origin: str
    label: str
    filters: dict[str, str]
    games: int
    logs: dict[str, int]
    unfinished_left_out: int
    by_origin: dict[str, int]
    hints: list[str]
    stored: dict[str, int]
    off_map: int = 0
    outdated: bool = False

    @property
    def with_turns(self) -> int:
        return self.logs["table"] + self.logs["full"]


class Result(Struct):
    """What every question gives, besides its own figures."""

    scope: Census


class Scope:
    """One snapshot under one set of filters. `on_map` narrows the census to a sector's games.

    SQL may read the games that count from `chosen`, or test a row of any table with `within`.
    `people` is `seats` with the copies of a bot as one player. `size` is the number of `chosen`.
    """

    def __init__(self, store: Store, query: Query, filters: Filters, on_map: str = "") -> None:
        self.store = store
        self.filters = filters
        self._query = query
        self.has_bots = False
        self.where = counted(filters)
        mapped = ("list_contains(sectors, ?)", on_map) if on_map else ("true",)
        self.census, chosen, others = self._count(*mapped)
        self.size = chosen
        self.census.off_map = chosen - self.census.games
        # The smaller side of a join is the one to hash, and often there is none.
        if not chosen or not others:
            self.within = "true" if chosen else "false"
        elif others < chosen:
            self.within = "game_id NOT IN (SELECT game_id FROM not_chosen)"
        else:
            self.within = "game_id IN (SELECT game_id FROM chosen)"

    @property
    def merges_cards(self) -> bool:
        """Whether an alias may have made two rows of a game's cards one card."""
        return any(alias.kind == "card" for alias in self.store.aliases())

    def table(self, sql: str, *params: object) -> pa.Table:
        heads = {
            "people": f"people AS NOT MATERIALIZED ({PEOPLE if self.has_bots else 'FROM seats'})",
            "chosen": f"chosen AS NOT MATERIALIZED (FROM games WHERE {self.where})",
            "not_chosen": f"not_chosen AS (FROM games WHERE ({self.where}) IS NOT TRUE)",
        }
        used = [head for name, head in heads.items() if f"FROM {name}" in sql]
        return self._query(f"WITH {', '.join(used)} {sql}" if used else sql, params)

    def rows(self, sql: str, *params: object) -> list[Row]:
        return self.table(sql, *params).to_pylist()

    def census_of(self, condition: str, *params: object) -> Census:
        """Of only those games that also meet a condition on `games`."""
        return self._count(condition, *params)[0]

    def _count(self, mapped: str, *params: object) -> tuple[Census, int, int]:
        wide = counted(replace(self.filters, origin="all", unfinished=True))
        groups = self.rows(
            f"""SELECT origin, detail, finished, pack, pack_hash, count(*) AS games,
                ({wide}) IS TRUE AS met, {mapped} AS mapped, len(bots) > 0 AS bots
            FROM games GROUP BY ALL""",
            *params,
        )
        self.has_bots = any(group["bots"] for group in groups)
        stored, by_origin, logs = Counter[str](), Counter[str](), Counter[str]()
        packs: set[tuple[str, str]] = set()
        unfinished = chosen = 0
        for group in groups:
            games, origin = group["games"], group["origin"]
            stored[origin] += games
            counts = group["finished"] or self.filters.unfinished
            asked = self.filters.origin in (origin, "all")
            chosen += games * (group["met"] and counts and asked)
            if not (group["met"] and group["mapped"]):
                continue
            by_origin[origin] += games * counts
            unfinished += games * (asked and not counts)
            if asked and counts:
                logs[group["detail"]] += games
                if origin == "simulated":
                    packs.add((group["pack"], group["pack_hash"]))
        census = Census(
            origin=self.filters.origin,
            label=_label(self.filters.origin, by_origin, sorted(packs)),
            filters=self.filters.to_query(),
            games=logs.total(),
            logs={detail: logs[detail] for detail in ("result", "table", "full")},
            unfinished_left_out=unfinished,
            by_origin={origin: by_origin[origin] for origin in ORIGINS},
            hints=[],
            stored={origin: stored[origin] for origin in ORIGINS},
        )
        return census, chosen, stored.total() - chosen


def counted(filters: Filters) -> str:
    """The condition on `games` for those that count, with its values quoted in place.

    So /explore can show SQL that runs as it stands.
    """
    where, params = filters.where()
    first, *rest = where.split("?")
    where = first + "".join(_quoted(one) + part for one, part in zip(params, rest, strict=True))
    return where if filters.unfinished else f"{where} AND finished"


def _quoted(value: object) -> str:
    if isinstance(value, date):
        return f"DATE '{value.isoformat()}'"
    return str(value) if isinstance(value, int) else literal(str(value))


def _label(origin: str, games: Counter[str], packs: list[tuple[str, str]]) -> str:
    """The words that go with every figure, on a page or in a download."""
    simulated = [say("Simulated games: bots play them.")]
    if packs:
        named = joined([f"{name} ({digest})" for name, digest in packs], ", ")
        simulated = [
            say("Simulated games: bots played them, under the rules pack {packs}.", packs=named)
        ]
    if any(name == stand_in().name for name, _ in packs):
        simulated.append(say("They describe our stand-in, not the printed game."))
    if origin != "all":
        return {
            "played": say("Played games."),
            "example": say("Example games: they are invented, and nobody played them."),
            "practice": say("Practice games: played in the browser, against bots."),
            "simulated": joined(simulated),
        }[origin]
    together = say(
        "All origins together: {played:,} played, {practice:,} for practice, {example:,} invented "
        "as examples and {simulated:,} simulated.",
        **{name: games[name] for name in ("played", "practice", "example", "simulated")},
    )
    return joined([together, *simulated]) if packs else together


class Counted(Protocol):
    scope: Census


class _Kept(NamedTuple):
    version: str
    revisions: tuple[int, int]
    result: Any


class _Answers:
    """One store's latest answers. A question's turn stops two requests doing the same work."""

    def __init__(self) -> None:
        self.lock = Lock()
        self.turns: dict[Hashable, Lock] = {}
        self.kept: OrderedDict[Hashable, _Kept] = OrderedDict()
        self.renewing: set[Hashable] = set()
        self.background = Lock()


_ANSWERS: Final[WeakKeyDictionary[Store, _Answers]] = WeakKeyDictionary()
_PUT_OFF: Final = ContextVar[list[Thread] | None]("put_off", default=None)
_Found = TypeVar("_Found", bound=Counted)


@contextmanager
def without_waiting() -> Iterator[None]:
    """In this block a slow question gives its last answer, marked.

    The new one is begun when the block ends, so that it does not hold up the page being drawn.
    """
    renewals: list[Thread] = []
    token = _PUT_OFF.set(renewals)
    try:
        yield
    finally:
        _PUT_OFF.reset(token)
        for renewal in renewals:
            renewal.start()


def ask(
    store: Store,
    filters: Filters,
    question: Callable[..., _Found],
    *args: Hashable,
    on_map: str = "",
) -> _Found:
    """A question's result. Callers share it, so leave it as it is."""
    answers = _ANSWERS.setdefault(store, _Answers())
    key = (filters, question, args, on_map)

    def fresh() -> _Found:
        with answers.lock:
            turn = answers.turns.setdefault(key, Lock())
        try:
            with turn:
                version, kept = store.version, answers.kept.get(key)
                if kept is None or kept.version != version:
                    revisions = _revisions(store)
                    with store.snapshot() as snapshot:
                        found = question(Scope(store, snapshot.query, filters, on_map), *args)
                    if not found.scope.games:
                        found.scope.hints = store.filter_hints(filters)
                    kept = _Kept(version, revisions, found)
                with answers.lock:
                    answers.kept[key] = kept
                    answers.kept.move_to_end(key)
                    while len(answers.kept) > _CACHED:
                        answers.kept.popitem(last=False)
                result: _Found = kept.result
                return result
        finally:
            with answers.lock:
                answers.turns.pop(key, None)

    last, renewals = answers.kept.get(key), _PUT_OFF.get()
    if renewals is None or last is None or not _may_stand_in(last, store):
        return fresh()
    with answers.lock:
        if key not in answers.renewing:
            answers.renewing.add(key)
            renewals.append(Thread(target=_renew, args=(answers, key, fresh), name="statistics"))
    marked: _Found = copy(last.result)
    marked.scope = structs.replace(marked.scope, outdated=True)
    return marked


def forget_answers() -> None:
    _ANSWERS.clear()


def _may_stand_in(last: _Kept, store: Store) -> bool:
    """Only while games are added. What somebody has taken out of the store is not shown again."""
    census: Census = last.result.scope
    return (
        last.version != store.version
        and max(census.games, sum(census.stored.values()) // 10) >= SLOW_FROM
        and last.revisions == _revisions(store)
    )


def _revisions(store: Store) -> tuple[int, int]:
    """Moves with a correction, retraction, purge, alias or pack, and not with a new game."""
    size = store.size()
    return size.revisions - size.games, len(store.folder.current().records)


def _renew(answers: _Answers, key: Hashable, fresh: Callable[[], object]) -> None:
    try:
        with answers.background:  # one at a time, which leaves the other cores to visitors
            fresh()
    except Exception:
        # The next visitor asks afresh, and is told what is wrong.
        logging.getLogger(__name__).exception("A statistic could not be renewed.")
        with answers.lock:
            answers.kept.pop(key, None)
    finally:
        with answers.lock:
            answers.renewing.discard(key)
