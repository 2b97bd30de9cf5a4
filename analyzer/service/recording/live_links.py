"""A key that lets anyone watch one recording, and see the game that it becomes.

It lies in a file of its own, so that sharing is no change to the draft for the phones to notice.
"""

import re
import secrets
from contextlib import suppress
from typing import Final

import msgspec

from analyzer.problems import NotFound, Refusal
from analyzer.service.recording import drafts
from analyzer.service.recording.draft import Draft
from analyzer.store import Store, StoredGame

FOLDER: Final = "live"
# The draft's id, which finds the file, and then the secret.
KEY: Final = re.compile("([0-9a-f]{16})[0-9a-f]{32}")


class Link(msgspec.Struct, frozen=True):
    key: str
    draft: str
    by: str


def share(store: Store, draft: Draft) -> Link:
    """Call it while the draft is held. Sharing twice gives the same link."""
    link = of_draft(store, draft.id) or Link(draft.id + secrets.token_hex(16), draft.id, draft.by)
    store.write_file(_file(draft.id), msgspec.json.encode(link))
    return link


def withdraw(store: Store, draft_id: str) -> None:
    store.delete_file(_file(draft_id))


def of_draft(store: Store, draft_id: str) -> Link | None:
    """A damaged link opens nothing, and sharing again replaces it."""
    data = store.read_file(_file(draft_id)) if drafts.is_id(draft_id) else None
    with suppress(msgspec.DecodeError):
        return msgspec.json.decode(data, type=Link) if data else None
    return None


def of_key(store: Store, key: str) -> Link | None:
    match = KEY.fullmatch(key)
    link = of_draft(store, match[1]) if match else None
    return link if link and secrets.compare_digest(link.key, key) else None


def every(store: Store) -> list[Link]:
    ids = [name.rpartition("/")[2].removesuffix(".json") for name in store.list_files(FOLDER)]
    return [link for one in ids if (link := of_draft(store, one))]


def game_of(store: Store, link: Link) -> StoredGame | None:
    """The game that the recording became, as last corrected, unless it is hidden or erased."""
    try:
        drafts.load(store, link.draft)
    except drafts.Finished as finished:
        with suppress(NotFound):
            game = store.game(finished.game)
            game = store.game(game.replaced_by) if game.replaced_by else game
            return None if game.retracted else game
    except Refusal:
        pass
    return None


def _file(draft_id: str) -> str:
    return f"{FOLDER}/{draft_id}.json"
