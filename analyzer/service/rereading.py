"""Reading stored table logs and results again under a corrected rules pack."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from analyzer.game.events import TurnEnded
from analyzer.game.pack import Pack
from analyzer.game.replay import Replay, replay
from analyzer.store import Filters, Store, StoredGame
from analyzer.words import listed, number, say, say_as, say_n, term

_AT_ONCE = 500  # games to a record, so that memory stays flat
_ENDINGS = {
    "influence": say_as("ending", "influence"),
    "tortuga": say_as("ending", "tortuga"),
    "early": say_as("ending", "early"),
}


@dataclass
class Rereading:
    """What another pack does to one game. With `refused`, the game keeps its present pack."""

    id: str
    title: str
    origin: str
    changes: list[str] = field(default_factory=list)
    refused: str | None = None

    def to_json(self) -> dict[str, Any]:
        return dict(vars(self))


def preview(store: Store, pack: Pack, filters: Filters) -> list[Rereading]:
    """One entry for each matching game that is read under another pack now. Changes nothing."""
    return [_reread(game, pack) for game in _others(store, pack, filters)]


def reread(store: Store, pack: Pack, filters: Filters, by: str = "") -> list[Rereading]:
    """Does what `preview` reports. Each game gets a new revision, and keeps its id."""
    report = preview(store, pack, filters)
    ids = [entry.id for entry in report if entry.refused is None]
    for start in range(0, len(ids), _AT_ONCE):
        store.repin(ids[start : start + _AT_ONCE], pack, by)
    return report


def _others(store: Store, pack: Pack, filters: Filters) -> Iterator[StoredGame]:
    query = filters.to_query()
    for detail in ("table", "result"):
        if query.get("detail", detail) == detail:
            games = store.stored_games(Filters.parse({**query, "detail": detail}))
            yield from (game for game in games if game.pack.hash != pack.hash)


def _reread(game: StoredGame, pack: Pack) -> Rereading:
    header = game.log.header
    entry = Rereading(game.id, header.title or ", ".join(header.players), header.origin)
    after = replay(game.log, pack)
    if after.ok:
        entry.changes = list(_changes(game.replay(), after))
    else:
        entry.refused = after.problems[-1].message
    return entry


def _changes(before: Replay, after: Replay) -> Iterator[str]:
    old, new, names = before.result, after.result, before.log.header.players
    if old is None or new is None:
        return
    if old.winners != new.winners:
        was, now = (listed([names[seat] for seat in one.winners]) for one in (old, new))
        yield say("The win goes to {now}, not {was}.", now=now, was=was)
    for name, was_on, now_on in zip(names, old.scores, new.scores, strict=True):
        if was_on is not None and now_on is not None and was_on != now_on:
            yield say(
                "{player} ends on {now}, not {was}.",
                player=name,
                now=number(now_on),
                was=number(was_on),
            )
    if old.ended_by != new.ended_by:
        before_it, after_it = (
            _ENDINGS.get(one.ended_by or "", one.ended_by or say("unknown")) for one in (old, new)
        )
        yield say("The ending counts as {now}, not {was}.", now=after_it, was=before_it)
    for sector, seat in old.holds.items():
        was_worth, now_worth = before.pack.influence[sector], after.pack.influence[sector]
        if seat in old.winners and was_worth != now_worth:
            yield say(
                "{sector}, held by a winner, is worth {now}, not {was}.",
                sector=term(sector),
                now=now_worth,
                was=was_worth,
            )
    turns = sum(one != other for one, other in zip(_race(before), _race(after), strict=False))
    if turns:
        yield say_n(
            "Influence differs after {count} of {n} turn.",
            "Influence differs after {count} of {n} turns.",
            before.log.turn_count,
            count=turns,
        )
    if len(before.problems) != len(after.problems):
        yield say(
            "Warnings go from {was} to {now}.", was=len(before.problems), now=len(after.problems)
        )


def _race(game: Replay) -> Iterator[tuple[int, ...]]:
    return (event.influence for event in game.events if isinstance(event, TurnEnded))
