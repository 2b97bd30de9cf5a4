"""Drafts in the store's folder. A change is on disk before the phone hears that it was taken."""

import re
import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Final

import msgspec

from analyzer.game.log import Header
from analyzer.problems import NotFound, Refusal
from analyzer.service.recording.draft import FORMAT, Draft
from analyzer.store import Store
from analyzer.words import say

FOLDER: Final = "drafts"
_ID: Final = re.compile("[0-9a-f]{16}")


class _Envelope(msgspec.Struct):
    """With `game`, this is all that is left of a draft: a purge must find no second copy."""

    format: int
    game: str = ""


class Finished(Refusal):
    """The draft has become a stored game."""

    def __init__(self, game: str) -> None:
        super().__init__(
            "already-finished", say("This recording was finished, and is game {game}.", game=game)
        )
        self.game = game


def start(store: Store, header: Header, by: str) -> Draft:
    draft = Draft(secrets.token_hex(8), by, time.time(), header)
    save(store, draft)
    return draft


def is_id(text: str) -> bool:
    return _ID.fullmatch(text) is not None


def load(store: Store, draft_id: str) -> Draft:
    return decoded(draft_id, saved(store, draft_id))


def saved(store: Store, draft_id: str) -> bytes | None:
    """A draft as it lies on disk, which tells cheaply whether it has changed."""
    return store.read_file(_file(draft_id)) if is_id(draft_id) else None


def decoded(draft_id: str, data: bytes | None) -> Draft:
    if data is None:
        raise NotFound(
            "no-such-draft", say("There is no such recording: it may have been discarded.")
        )
    try:
        envelope = msgspec.json.decode(data, type=_Envelope)
        if envelope.format > FORMAT:
            raise Refusal(
                "newer-format", say("A newer version made this recording. Upgrade to open it.")
            )
        if envelope.game:
            raise Finished(envelope.game)
        return msgspec.json.decode(data, type=Draft)
    except msgspec.DecodeError as error:
        message = say(
            "The recording in {file} is damaged. Whoever runs the server can restore it with "
            "`tortuga rebuild`, or from a backup.",
            file=_file(draft_id),
        )
        raise Refusal("damaged-draft", message) from error


def save(store: Store, draft: Draft) -> None:
    draft.changed = time.time()
    draft.revision += 1
    store.write_file(_file(draft.id), msgspec.json.encode(draft))


@contextmanager
def held(store: Store, draft_id: str) -> Iterator[Draft]:
    """The draft, which nobody else changes meanwhile."""
    with store.lock(FOLDER):
        yield load(store, draft_id)


def close(store: Store, draft: Draft, game: str) -> None:
    store.write_file(_file(draft.id), msgspec.json.encode(_Envelope(FORMAT, game)))


def discard(store: Store, draft: Draft) -> None:
    store.delete_file(_file(draft.id))


def in_progress(store: Store, faults: list[str] | None = None) -> list[Draft]:
    """The latest first. `faults` gets the reason for each that cannot be opened."""
    drafts = []
    for name in store.list_files(FOLDER):
        try:
            drafts.append(load(store, name.rpartition("/")[2].removesuffix(".json")))
        except (Finished, NotFound):
            pass
        except Refusal as refusal:
            if faults is not None:
                faults.append(refusal.message)
    return sorted(drafts, key=lambda draft: -draft.changed)


def _file(draft_id: str) -> str:
    return f"{FOLDER}/{draft_id}.json"
