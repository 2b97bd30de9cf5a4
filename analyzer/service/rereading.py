"""Reading stored table logs and results again under a corrected rules pack."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from typing import Any

from analyzer.game.events import TurnEnded
from analyzer.game.pack import Pack
from analyzer.game.replay import Replay, replay
from analyzer.store import Filters, Store, StoredGame
from analyzer.words import listed, say

_AT_ONCE = 500  # games to a record, so that memory stays flat


@dataclass
class Rereading:
    """What another pack does to one game. With `refused`, the game keeps its present pack."""

    id: str
    title: str
    origin: str
    changes: list[str] = field(default_factory=list)
    refused: str | None = None

    def to_json(self) -> dict[str, Any]:
        return asdict(self)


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
        if was_on != now_on:
            yield f"{name} ends on {now_on:g}, not {was_on:g}."
    if old.ended_by != new.ended_by:
        yield f"The ending counts as {new.ended_by or 'unknown'}, not {old.ended_by or 'unknown'}."
    for sector, seat in old.holds.items():
        was_worth, now_worth = before.pack.influence[sector], after.pack.influence[sector]
        if seat in old.winners and was_worth != now_worth:
            yield f"{sector}, held by a winner, is worth {now_worth}, not {was_worth}."
    turns = sum(one != other for one, other in zip(_race(before), _race(after), strict=False))
    if turns:
        yield f"Influence differs after {turns} of {before.log.turn_count} turns."
    if len(before.problems) != len(after.problems):
        yield f"Warnings go from {len(before.problems)} to {len(after.problems)}."


def _race(game: Replay) -> Iterator[tuple[int, ...]]:
    return (event.influence for event in game.events if isinstance(event, TurnEnded))
