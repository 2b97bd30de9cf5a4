"""The games that a question is about, and the one way in which statistics query them."""

from collections import Counter, OrderedDict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from datetime import date
from threading import Lock
from typing import Any, Final, TypeVar, cast
from weakref import WeakKeyDictionary

import pyarrow as pa
from msgspec import Struct

from analyzer.packs import stand_in
from analyzer.store import Filters, Store
from analyzer.store.query.views import literal

Query = Callable[[str, Sequence[Any]], pa.Table]
Row = dict[str, Any]

ORIGINS: Final = ("played", "example", "simulated")
_CACHED: Final = 64


class Census(Struct):
    """The games that an answer rests on. `by_origin` is under its filters, `stored` under none."""

    origin: str
    label: str
    filters: dict[str, str]
    games: int
    logs: dict[str, int]
    unfinished_left_out: int
    by_origin: dict[str, int]
    hints: list[str]
    stored: dict[str, int]

    @property
    def with_turns(self) -> int:
        return self.logs["table"] + self.logs["full"]


class Result(Struct):
    """What every question gives, besides its own figures."""

    scope: Census


class Scope:
    """One snapshot under one set of filters. `on_map` narrows the census to a sector's games.

    SQL may read the games that count from `chosen`, or test a row of any table with `within`.
    """

    def __init__(self, store: Store, query: Query, filters: Filters, on_map: str = "") -> None:
        self.store = store
        self.filters = filters
        self._query = query
        self.where = counted(filters)
        self.census, chosen, others = self._count(on_map)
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
            "chosen": f"chosen AS NOT MATERIALIZED (FROM games WHERE {self.where})",
            "not_chosen": f"not_chosen AS (FROM games WHERE ({self.where}) IS NOT TRUE)",
        }
        used = [head for name, head in heads.items() if f"FROM {name}" in sql]
        return self._query(f"WITH {', '.join(used)} {sql}" if used else sql, params)

    def rows(self, sql: str, *params: object) -> list[Row]:
        return self.table(sql, *params).to_pylist()

    def _count(self, on_map: str) -> tuple[Census, int, int]:
        wide = counted(replace(self.filters, origin="all", unfinished=True))
        mapped = "list_contains(sectors, ?)" if on_map else "true"
        groups = self._query(
            f"""SELECT origin, detail, finished, pack, pack_hash, count(*) AS games,
                ({wide}) IS TRUE AS met, {mapped} AS mapped FROM games GROUP BY ALL""",
            [on_map] if on_map else [],
        ).to_pylist()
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
    named = ", ".join(f"{name} ({digest})" for name, digest in packs)
    bots = f"bots played them, under the rules pack {named}." if packs else "bots play them."
    if any(name == stand_in().name for name, _ in packs):
        bots += " They describe our stand-in, not the printed game."
    if origin == "simulated":
        return f"Simulated games: {bots}"
    if origin == "example":
        return "Example games: they are invented, and nobody played them."
    if origin == "played":
        return "Played games."
    joined = (
        f"All origins together: {games['played']:,} played, {games['example']:,} invented as "
        f"examples and {games['simulated']:,} simulated."
    )
    return f"{joined} As for the simulated games, {bots}" if packs else joined


class _Answers:
    """One store's latest answers. The lock also stops two requests from doing the same work."""

    def __init__(self) -> None:
        self.lock = Lock()
        self.working: dict[Hashable, Lock] = {}
        self.results: OrderedDict[Hashable, Struct] = OrderedDict()


_ANSWERS: Final[WeakKeyDictionary[Store, _Answers]] = WeakKeyDictionary()
_Found = TypeVar("_Found", bound=Struct)


def ask(
    store: Store,
    filters: Filters,
    question: Callable[..., _Found],
    *args: Hashable,
    on_map: str = "",
) -> _Found:
    """A question's result, kept until the store changes. Callers share it, so leave it as it is."""
    answers = _ANSWERS.setdefault(store, _Answers())
    key = (store.version, filters, question, args, on_map)
    with answers.lock:
        turn = answers.working.setdefault(key, Lock())
    try:
        with turn:
            result = answers.results.get(key)
            if result is None:
                with store.snapshot() as snapshot:
                    scope = Scope(store, snapshot.query, filters, on_map)
                    result = question(scope, *args)
                if not scope.census.games:
                    scope.census.hints = store.filter_hints(filters)
            with answers.lock:
                answers.results[key] = result
                answers.results.move_to_end(key)
                while len(answers.results) > _CACHED:
                    answers.results.popitem(last=False)
            return cast("_Found", result)
    finally:
        with answers.lock:
            answers.working.pop(key, None)
