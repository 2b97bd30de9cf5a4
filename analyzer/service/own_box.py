"""An owner's way from the box to a pack: entries that are kept, one save, and the versions."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import NamedTuple

import msgspec

from analyzer.game.pack import Pack
from analyzer.packs import stand_in
from analyzer.packs.diff import differences, summary
from analyzer.packs.entries import FORMAT, Entries
from analyzer.problems import Refusal
from analyzer.store import Store
from analyzer.words import date_words, say

_FILE = "box-entries.json"
_LOCK = "box-entries"


class Version(NamedTuple):
    """`number` counts the installed packs of one name. It is 0 for any other pack."""

    pack: Pack
    number: int
    at: datetime | None
    by: str
    changes: str

    def label(self) -> str:
        """Short, and never the same for two packs of a store."""
        if self.at is None:
            return self.pack.name
        if not self.number:
            return f"{self.pack.name} ({self.pack.hash[:6]})"
        day = date_words(self.at.astimezone().date())
        return say(
            "{pack}, version {number} of {day}", pack=self.pack.name, number=self.number, day=day
        )

    def words(self) -> str:
        if self.at is None:
            return say("Shipped with Tortuga Analyzer")
        day = date_words(self.at.astimezone().date())
        if not self.number:
            return say("Came with a game on {day}", day=day)
        return say(
            "Version {number}, {day}. {changes}", number=self.number, day=day, changes=self.changes
        )


def entries(store: Store) -> Entries:
    data = store.read_file(_FILE)
    try:
        found = msgspec.json.decode(data, type=Entries) if data else Entries()
    except msgspec.DecodeError as error:
        message = say(
            "{file} in the store is damaged. Copy it back from a backup, or discard the entries.",
            file=_FILE,
        )
        raise Refusal("damaged-draft", message) from error
    if found.format > FORMAT:
        message = say("A newer version made these entries. Upgrade to open them.")
        raise Refusal("newer-format", message)
    return found


@contextmanager
def entering(store: Store) -> Iterator[Entries]:
    """Two phones may enter cards at once. A change that raises is not kept."""
    with store.lock(_LOCK):
        found = entries(store)
        yield found
        store.write_file(_FILE, msgspec.json.encode(found))


def discard(store: Store) -> None:
    with store.lock(_LOCK):
        store.delete_file(_FILE)


def save(store: Store, pack: Pack, by: str) -> None:
    """Installs a pack as the one in use. Entries stay if they hold something that it lacks."""
    with store.lock(_LOCK):
        store.add_pack(pack, default=True, by=by)
        try:
            left = differences(pack, entries(store).over(pack))
        except Refusal:
            return
        if not left:
            store.delete_file(_FILE)


def versions(store: Store) -> list[Version]:
    """In the order of `Store.packs`, each with how it differs from the one before of its name."""
    packs = {pack.hash: pack for pack in store.packs()}
    found = {stand_in().hash: Version(stand_in(), 0, None, "", "")}
    latest: dict[str, Pack] = {}
    counts = Counter[str]()
    for record in store.records():
        pack, known = packs.get(record.value), found.get(record.value)
        if pack is None or (known is not None and (known.number or known.at is None)):
            continue
        if record.kind == "kept pack":
            found[pack.hash] = Version(pack, 0, record.at, record.by, "")
        elif record.kind in ("pack", "default pack"):
            name = pack.name.casefold()
            changes = summary(differences(latest.get(name, stand_in()), pack))
            latest[name] = pack
            counts[name] += 1
            found[pack.hash] = Version(pack, counts[name], record.at, record.by, changes)
    return [found[key] for key in packs]
