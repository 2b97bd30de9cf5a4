"""Open practice games in the store's folder. A move is on disk before it is answered."""

import re
import time
from contextlib import suppress
from typing import Final

import msgspec

from analyzer.game.actions import NOBODY, Action
from analyzer.game.log import Header
from analyzer.problems import NotFound, Refusal
from analyzer.store import Store
from analyzer.words import say, say_n

FOLDER: Final = "play"
MOST_EACH: Final = 20
DAYS_KEPT: Final = 30
_ID: Final = re.compile("[0-9a-f]{16}")


class Source(msgspec.Struct, frozen=True):
    """The stored game that play went on from. It is not copied, so a purge leaves no trace here."""

    game: str
    step: int
    turn: int


class Session(msgspec.Struct):
    """`actions` follow the opening, and `marks` say how many came before each person's move.

    `holder` is the seat whose cards the device may show. `game` is the stored end.
    """

    id: str
    by: str
    header: Header
    seed: int
    source: Source | None = None
    actions: list[Action] = []
    marks: list[int] = []
    holder: int = NOBODY
    over: bool = False
    game: str = ""
    turn: int = 0
    revision: int = 0
    changed: float = 0.0

    @property
    def expired(self) -> bool:
        return time.time() - self.changed > DAYS_KEPT * 24 * 3600


def load(store: Store, session_id: str) -> Session:
    session = _read(store, session_id)
    if session is None or session.expired:
        raise NotFound(
            "no-such-practice",
            say(
                "There is no such practice game. It may have been discarded, or left for more "
                "than {days} days. Start a new one.",
                days=DAYS_KEPT,
            ),
        )
    return session


def add(store: Store, session: Session) -> None:
    """Makes room by dropping the user's oldest games that are over, or that have no move yet."""
    with store.lock(FOLDER):
        everyones = _all(store)
        own = [one for one in everyones if one.by == session.by and not one.expired]
        begun = [one for one in own if one.marks and not one.over]
        if len(begun) >= MOST_EACH:
            raise Refusal(
                "too-many-practice-games",
                say_n(
                    "You have {n} practice game open. Finish or discard it first.",
                    "You have {n} practice games open. Finish or discard one first.",
                    len(begun),
                ),
            )
        idle = [one for one in own if not one.marks or one.over]
        for old in [one for one in everyones if one.expired] + idle[MOST_EACH - 1 :]:
            discard(store, old.id)
        _write(store, session)


def save(store: Store, session: Session) -> bool:
    """False, with nothing written, if another request has changed the game since it was loaded."""
    with store.lock(FOLDER):
        if load(store, session.id).revision != session.revision:
            return False
        _write(store, session)
        return True


def discard(store: Store, session_id: str) -> None:
    store.delete_file(_file(session_id))


def open_games(store: Store, by: str) -> list[Session]:
    return [one for one in _all(store) if one.by == by and not (one.over or one.expired)]


def _all(store: Store) -> list[Session]:
    """The latest first."""
    found = []
    for name in store.list_files(FOLDER):
        with suppress(Refusal):
            found.append(_read(store, name.rpartition("/")[2].removesuffix(".json")))
    return sorted(filter(None, found), key=lambda one: -one.changed)


def _read(store: Store, session_id: str) -> Session | None:
    data = store.read_file(_file(session_id)) if _ID.fullmatch(session_id) else None
    try:
        return None if data is None else msgspec.json.decode(data, type=Session)
    except msgspec.DecodeError as error:
        message = say(
            "{file} in the store is damaged ({error}). Copy it back from a backup, or delete it.",
            file=_file(session_id),
            error=str(error),
        )
        raise Refusal("damaged-practice", message) from error


def _write(store: Store, session: Session) -> None:
    session.changed = time.time()
    session.revision += 1
    store.write_file(_file(session.id), msgspec.json.encode(session))


def _file(session_id: str) -> str:
    return f"{FOLDER}/{session_id}.json"
