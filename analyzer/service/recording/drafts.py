"""Drafts in the store's folder. A change is on disk before the phone hears that it was taken."""

import re
import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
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
        super().__init__("already-finished", f"This recording was finished, and is game {game}.")
        self.game = game


def start(store: Store, header: Header, by: str) -> Draft:
    draft = Draft(secrets.token_hex(8), by, time.time(), header)
    save(store, draft)
    return draft


def load(store: Store, draft_id: str) -> Draft:
    data = store.read_file(_file(draft_id)) if _ID.fullmatch(draft_id) else None
    if data is None:
        raise NotFound(
            "no-such-draft", say("There is no such recording: it may have been discarded.")
        )
    try:
        envelope = msgspec.json.decode(data, type=_Envelope)
        if envelope.format > FORMAT:
            raise Refusal(
                "newer-format", "A newer version made this recording. Upgrade to open it."
            )
        if envelope.game:
            raise Finished(envelope.game)
        return msgspec.json.decode(data, type=Draft)
    except msgspec.DecodeError as error:
        raise Refusal(
            "damaged-draft",
            f"{_file(draft_id)} in the store is damaged ({error}). Copy it back from a backup.",
        ) from error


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


def in_progress(store: Store) -> list[Draft]:
    """The latest first."""
    drafts = []
    for name in store.list_files(FOLDER):
        with suppress(Refusal):
            drafts.append(load(store, name.rpartition("/")[2].removesuffix(".json")))
    return sorted(drafts, key=lambda draft: -draft.changed)


def _file(draft_id: str) -> str:
    return f"{FOLDER}/{draft_id}.json"
