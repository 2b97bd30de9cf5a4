"""What to say of a game that the store has already, or has something very like."""

from collections.abc import Sequence

from analyzer.game.log import Log
from analyzer.game.names import fold, person_key
from analyzer.service.checking import remarks
from analyzer.service.report import GameReport
from analyzer.store import Store
from analyzer.words import joined, listed, say

_SHOWN = 3


class Lookalikes:
    """Adds its warnings to the entries of one check or import, batch by batch."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._file = ""
        self._in_file: set[str] = set()

    def note(self, entries: Sequence[GameReport]) -> None:
        unsure = [entry for entry in entries if entry.id and entry.status != "stored"]
        standing = self._store.standing([str(entry.id) for entry in unsure]) if unsure else {}
        self._note_duplicates([entry for entry in unsure if entry.id in standing])
        self._note_same_day([entry for entry in entries if entry.id and not entry.already_stored])
        note_one_person_twice(entries, self._store)

    def _note_duplicates(self, entries: list[GameReport]) -> None:
        if not entries:
            return
        with self._store.snapshot() as snapshot:
            catalog = snapshot.catalog()
            for entry in entries:
                entry.already_stored = True
                place = catalog.latest(str(entry.id))
                if place is None:
                    continue  # purged this very moment
                if place.entry.standing == "retracted":
                    entry.warn(
                        "retracted",
                        say(
                            "This game is stored but was retracted, and stays hidden until "
                            "you restore it."
                        ),
                    )
                elif place.entry.standing == "replaced":
                    entry.may_replace = (catalog.successor(catalog.open(place)).id,)
                    entry.warn(
                        "replaced",
                        say(
                            "This game was corrected, and is now {game}. To go back to this "
                            "version, replace that one.",
                            game=entry.may_replace[0],
                        ),
                    )
                elif entry.remarks:
                    _note_new_remarks(entry, catalog.open(place).log)

    def _note_same_day(self, entries: list[GameReport]) -> None:
        dated = [
            (entry, Log(entry.header))
            for entry in entries
            if entry.header and entry.header.date and entry.header.origin != "simulated"
        ]
        if not dated:
            return
        found = self._store.same_day_games(log for _, log in dated)
        for (entry, _), games in zip(dated, found, strict=True):
            if entry.file != self._file:
                self._file, self._in_file = entry.file, set()
            if entry.id in games:
                games = games[: games.index(entry.id)]
                self._in_file.add(entry.id)
            # Two games of one evening, written in one file, are plainly two games.
            others = [game for game in games if game not in self._in_file][-_SHOWN:]
            if others:
                entry.may_replace = tuple(others)
                entry.warn(
                    "same-date-and-players",
                    say(
                        "The store has a game with this date and these players: {games}. "
                        "If this one corrects it, replace it.",
                        games=joined(others, ", "),
                    ),
                )


def note_joining(entry: GameReport, old: str, brings_words: bool) -> None:
    """For a correction of `old` that is another stored game."""
    sentences = [
        say(
            "This is the stored game {game}, so {old} leads to it and is no longer counted.",
            game=str(entry.id),
            old=old,
        ),
        say("It takes this copy's title and comments, and its own stay in its history.")
        if brings_words
        else "",
        say("If they are two games, part them in the history."),
    ]
    entry.warn("joins-games", joined(sentences))


def note_one_person_twice(entries: Sequence[GameReport], store: Store) -> None:
    """An alias was checked against the games of its day, and a later game may contradict it."""
    aliases = {one.key: one for one in store.aliases() if one.kind == "player"}
    for entry in entries if aliases else ():
        seated: dict[str, str] = {}
        for name in entry.header.players if entry.header and entry.id else ():
            alias = aliases.get(person_key(name))
            other = seated.setdefault(alias.target_key if alias else person_key(name), name)
            if other != name:
                entry.warn(
                    "one-person-twice",
                    say(
                        "{first} and {second} both play here, but an alias counts them as one "
                        "person, whose statistics get both seats. Remove the alias, or change "
                        "a name here.",
                        first=other,
                        second=name,
                    ),
                )


def new_remarks(entry: GameReport, stored: Log) -> list[str]:
    known = {fold(remark) for remark in remarks(stored)}
    return [remark for remark in entry.remarks if fold(remark) not in known]


def _note_new_remarks(entry: GameReport, stored: Log) -> None:
    if new := new_remarks(entry, stored):
        entry.may_replace = (str(entry.id),)
        message = say(
            "This copy brings comments or details that the stored game lacks: {remarks}. They were "
            "not kept. To keep them, replace the game with this copy.",
            remarks=listed([f'"{remark[:80]}"' for remark in new], most=1),
        )
        entry.warn("new-comments", message)
