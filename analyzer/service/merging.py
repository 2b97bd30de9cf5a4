"""A stored game, brought up to date from the app or the sheet that it came from.

What the source says is taken unless an earlier version of the game said the same. Then the source
has not changed, and the stored game differs because someone put it right here.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, Final, TypeVar

from analyzer.game.actions import NOBODY, Action, ScoreSheet
from analyzer.game.log import Log, Turn
from analyzer.game.names import person_key
from analyzer.game.result import end_sheet

T = TypeVar("T")

_FIELDS: Final = ("date", "time", "minutes", "sectors", "variant", "title", "place")


class _Version:
    """A version of the game, seen with its players in the order of the source's."""

    def __init__(self, log: Log, source: Log) -> None:
        self.log, self.header = log, log.header
        self.seats = _seats(source, log)
        self.source_seat = {seat: at for at, seat in enumerate(self.seats) if seat is not None}

    def each(self, values: Sequence[T]) -> tuple[T | None, ...]:
        return tuple(values[seat] if values and seat is not None else None for seat in self.seats)

    def scores(self) -> tuple[float | None, ...]:
        return self.each(_scores(self.log))

    def winners(self) -> tuple[int, ...]:
        noted = (self.source_seat.get(seat) for seat in self.header.winners)
        return tuple(sorted(seat for seat in noted if seat is not None))

    def order(self) -> tuple[int | None, ...]:
        return tuple(self.seats) if self.header.order_known else ()

    def holds(self, round: int | None) -> dict[str, int]:
        sheets = (one.sheet for one in self.log.actions() if one.sheet and _moment(one) == round)
        held = (hold for sheet in sheets for hold in sheet.holds)
        seats = self.source_seat | {NOBODY: NOBODY}
        return {sector: seats[seat] for sector, seat in held if seat in seats}


def merged(source: Log, stored: Log, earlier: Sequence[Log]) -> Log | None:
    """`source` is a result. None if it cannot be the stored game, which has turns."""
    theirs, ours = _Version(source, source), _Version(stored, source)
    if stored.turn_count and len(source.header.players) != len(stored.header.players):
        return None
    versions = [ours, *(_Version(log, source) for log in earlier)]

    def is_news(view: Callable[[_Version], object]) -> bool:
        return all(view(theirs) != view(one) for one in versions)

    def newest(view: Callable[[_Version], T], empty: object = None) -> T:
        value = view(theirs)
        return value if value and value != empty and is_news(view) else view(ours)

    count = len(theirs.seats)
    changes: dict[str, Any] = {
        name: newest(lambda one, name=name: getattr(one.header, name), "standard")  # type: ignore[misc]
        for name in _FIELDS
    }
    for name in ("notes", "tags"):
        known = {text for one in versions for text in getattr(one.header, name)}
        added = [text for text in getattr(source.header, name) if text not in known]
        changes[name] = (*getattr(stored.header, name), *added)
    names = [
        newest(lambda one, at=at: one.each(one.header.players)[at]) or name  # type: ignore[misc]
        for at, name in enumerate(source.header.players)
    ]
    scores = ours.scores()
    if is_news(_Version.scores):
        scores = tuple(
            old if new is None else new for new, old in zip(theirs.scores(), scores, strict=True)
        )
    has_new_result = is_news(lambda one: (one.scores(), one.winners()))
    winners = theirs.winners() if has_new_result else ours.winners()
    ranks = (theirs if has_new_result else ours).each(
        source.header.ranks if has_new_result else stored.header.ranks
    )
    if winners == theirs.winners():
        ranks = (
            newest(lambda one: one.each(one.header.ranks), (None,) * count)
            if not has_new_result
            else ranks
        )
    ships = newest(lambda one: one.each(one.header.ships), (None,) * count)

    # The source's seats, in the order that the merged game lists its players.
    reseats = not stored.turn_count and (
        None in ours.seats
        or count != len(stored.header.players)
        or newest(_Version.order) != ours.order()
    )
    order = (
        list(range(count)) if reseats else sorted(range(count), key=lambda at: ours.seats[at] or 0)
    )
    seat_of = {at: seat for seat, at in enumerate(order)} | {NOBODY: NOBODY}
    header = replace(
        stored.header,
        **changes,
        players=tuple(names[at] for at in order),
        order_known=source.header.order_known if reseats else stored.header.order_known,
        winners=tuple(sorted(seat_of[at] for at in winners)),
        ranks=() if stored.turn_count or None in ranks else tuple(ranks[at] or 0 for at in order),
        ships=tuple(ships[at] or "" for at in order) if all(ships) else stored.header.ships,
    )
    final = tuple((seat, it) for seat, at in enumerate(order) if (it := scores[at]) is not None)
    if stored.turn_count:
        return Log(
            header, _with_final_scores(stored, final) if scores != ours.scores() else stored.turns
        )

    sheets = []
    actions = {_moment(one): one for one in (*source.actions(), *stored.actions())}
    for round, action in sorted(actions.items(), key=lambda it: (it[0] is None, it[0] or 0)):
        held = ours.holds(round) | {
            sector: seat
            for sector, seat in theirs.holds(round).items()
            if all(one.holds(round).get(sector) != seat for one in versions)
        }
        noted = action.sheet.scores if action.sheet and action in stored.turns[0].actions else ()
        kept = sorted(
            (seat_of[ours.source_seat[at]], it) for at, it in noted if at in ours.source_seat
        )
        holds = tuple(sorted((sector, seat_of[at]) for sector, at in held.items()))
        sheets.append(
            action._replace(sheet=ScoreSheet(final if round is None else tuple(kept), holds))
        )
    return Log(header, [Turn(NOBODY, sheets, stored.turns[0].comments)])


def _moment(action: Action) -> int | None:
    """The round that a sheet was noted after: 0 if it does not say, and None at the end."""
    return None if action.verb == "end" else action.amount or 0


def _scores(log: Log) -> list[float | None]:
    noted = dict((end_sheet(log) or ScoreSheet()).scores)
    return [noted.get(seat) for seat in range(len(log.header.players))]


def _seats(source: Log, log: Log) -> list[int | None]:
    """The seat in `log` of each of the source's players: by name, else by score, else in order."""
    seats: list[int | None] = [None] * len(source.header.players)
    both = (source, log)
    names = [[person_key(name) for name in one.header.players] for one in both]
    results = [
        [(score, seat in one.header.winners) for seat, score in enumerate(_scores(one))]
        for one in both
    ]
    pairs: list[Sequence[Sequence[object]]] = [names, results]
    if len(source.header.players) == len(log.header.players):
        pairs.append([[None] * len(seats)] * 2)
    for theirs, ours in pairs:
        for at, mark in enumerate(theirs):
            free = (seat for seat, own in enumerate(ours) if own == mark and seat not in seats)
            seats[at] = next(free, None) if seats[at] is None else seats[at]
    return seats


def _with_final_scores(log: Log, scores: tuple[tuple[int, float], ...]) -> list[Turn]:
    *turns, last = log.turns
    sheet = end_sheet(log)
    end = Action("end", sheet=ScoreSheet(scores, sheet.holds if sheet else ()))
    return [
        *turns,
        Turn(last.seat, [*(last.actions[:-1] if sheet else last.actions), end], last.comments),
    ]
