"""A stored game as text to edit, and what changed from one of its records to the next."""

from difflib import unified_diff
from itertools import islice
from typing import NamedTuple

from analyzer.formats import read_text, write_text
from analyzer.problems import NotFound
from analyzer.store import Store, StoredGame
from analyzer.words import say

_LINES_SHOWN = 60


class Change(NamedTuple):
    """`lines` are those taken away (`-`) and added (`+`) since the record before."""

    record: StoredGame
    key: str
    lines: list[str]


def editable_text(game: StoredGame) -> str:
    """The text as it was typed, if that still says what is stored, and otherwise our own."""
    readings = list(islice(read_text(game.source), 2))
    as_typed = len(readings) == 1 and readings[0].log == game.log
    return game.source if as_typed else write_text(game.log)


def changes_of(store: Store, game: StoredGame) -> list[Change]:
    """The newest first, through every game that this one replaced."""
    records, seen, waiting = [], {game.id}, [game.id]
    while waiting:
        for record in store.history(waiting.pop()):
            # That a game gave way is told by the record of the one that took its place.
            if record.change != "replaced":
                records.append(record)
            if record.replaces and record.replaces not in seen:
                seen.add(record.replaces)
                waiting += store.standing([record.replaces])
    records.sort(key=lambda record: record.changed or record.added)
    changes = []
    texts: dict[str, list[str]] = {}
    for record in records:
        before = texts.get(record.replaces or record.id)
        texts[record.id] = after = write_text(record.log).splitlines()
        diff = islice(unified_diff(before or after, after, n=0, lineterm=""), 2, None)
        lines = [line for line in diff if not line.startswith("@@") and line[1:].strip()]
        changes.append(Change(record, f"{record.id}-{record.revision}", lines[:_LINES_SHOWN]))
    return changes[::-1]


def revision_text(store: Store, game: StoredGame, key: str) -> str:
    for change in changes_of(store, game):
        if change.key == key:
            return editable_text(change.record)
    raise NotFound(
        "no-such-revision", say("This game has no such earlier version. See its history.")
    )
