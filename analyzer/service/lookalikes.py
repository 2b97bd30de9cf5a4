"""What to say of a game that the store has already, or has something very like."""

from collections.abc import Sequence
from itertools import groupby

from analyzer.game.identity import game_id
from analyzer.game.log import Log
from analyzer.game.names import fold, person_key
from analyzer.problems import Refusal
from analyzer.service.checking import remarks
from analyzer.service.merging import merged
from analyzer.service.report import GameReport
from analyzer.service.resemblance import Likeness, Resemblances
from analyzer.store import Store
from analyzer.store.aliases import KEYS
from analyzer.words import joined, listed, say

_SHOWN = 3


class Lookalikes:
    """Adds its warnings to the entries of one check or import, batch by batch.

    With `updating`, a table's row is compared with the games before it even if it is stored.
    """

    def __init__(self, store: Store, updating: bool = False) -> None:
        self._store, self._updating = store, updating
        self._file = 0
        self._in_file: set[str] = set()  # with the games that those have become
        self._sent_before = False  # some of the file's games were in the store
        # Undated logs that are sent together are as many games, however alike.
        self._undated: set[str] = set()
        self._successors: dict[str, str] = {}

    def note(self, entries: Sequence[GameReport]) -> None:
        unsure = [one for one in entries if one.id and one.status != "stored" and not one.replaced]
        standing = self._store.standing([str(entry.id) for entry in unsure]) if unsure else {}
        self._note_duplicates([entry for entry in unsure if entry.id in standing])
        self._note_resemblances(
            [one for one in entries if one.id and one.header and one.header.origin != "simulated"]
        )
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
                    old = catalog.open(place)
                    head = catalog.successor(old)
                    self._successors[old.id] = head.id
                    if entry.table and _only_adds(head.log, old.log):
                        continue
                    entry.may_replace = (head.id,)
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

    def _note_resemblances(self, entries: list[GameReport]) -> None:
        def is_new(entry: GameReport) -> bool:
            return not entry.replaced and (
                not entry.already_stored or (self._updating and bool(entry.table))
            )

        new = [entry for entry in entries if is_new(entry)]
        self._undated.update(
            str(one.id) for one in new if one.turns and one.header and not one.header.date
        )
        sent_before = (
            self._sent_before or self._updating or any(one.already_stored for one in entries)
        )
        found = (
            Resemblances(self._store, new, sent_before)
            if new and not self._store.is_empty
            else None
        )
        for number, group in groupby(entries, lambda entry: entry.file_number):
            of_file = list(group)
            if number != self._file:
                self._file, self._in_file, self._sent_before = number, set(), self._updating
            # Two games of one evening, written in one file, are plainly two games.
            for entry in of_file:
                self._in_file |= {
                    str(entry.id),
                    self._successors.get(str(entry.id), ""),
                    entry.replaced or "",
                }
                self._sent_before |= entry.already_stored
            if found:
                own = list(filter(is_new, of_file))
                _offer(list(found.like(own, self._in_file, self._undated, self._sent_before)))


def _offer(pairs: list[tuple[GameReport, Likeness]]) -> None:
    """A stored game is offered to the one row of a table that is most like it."""
    pairs.sort(
        key=lambda pair: (pair[1].agreed + pair[1].same_sitting, pair[1].same_sitting), reverse=True
    )
    offers: dict[int, tuple[GameReport, list[Likeness]]] = {}
    taken: set[str] = set()
    for entry, like in pairs:
        own = offers.setdefault(id(entry), (entry, []))[1]
        if len(own) < (1 if entry.table else _SHOWN) and not (
            entry.table and like.other.id in taken
        ):
            own.append(like)
            taken.add(like.other.id)
    for entry, likes in offers.values():
        if not likes:
            continue
        best = likes[0]
        entry.may_replace = tuple(one.other.id for one in reversed(likes))
        if entry.table and (not best.other.turns or best.agreed == len(entry.scores)):
            entry.corrects = best.other.id
        games = joined(
            [say("{id} ({game})", id=one.other.id, game=one.other.words) for one in likes], ", "
        )
        if best.same_sitting:
            message = say(
                "The store has a game with this date and these players: {games}. If this one "
                "corrects it, replace it.",
                games=games,
            )
            entry.warn("same-date-and-players", message)
        else:
            message = say(
                "The store has a game very like this one: {games}. If this one corrects it, "
                "replace it.",
                games=games,
            )
            entry.warn("may-correct", message)


def _only_adds(head: Log, row: Log) -> bool:
    """Whether a corrected game still says all that its row does."""
    both = merged(row, head, [])
    return both is not None and game_id(both) == game_id(head)


def note_aliases(entries: Sequence[GameReport], store: Store, by: str | None) -> None:
    """Offers the aliases that a file carries and the store lacks. With `by`, it adds them."""
    for entry in (one for one in entries if one.aliases):
        entry.aliases = tuple(
            one
            for one in entry.aliases
            if len({KEYS[one.kind](store.resolve(one.kind, name)) for name in one[1:]}) > 1
        )
        for kind, name, target in entry.aliases:
            code = "alias-offered"
            message: str = say(
                'Where this game comes from, "{name}" counts as "{target}". Here it does not yet.',
                name=name,
                target=target,
            )
            try:
                if by is not None:
                    store.add_alias(kind, name, target, by)
                    code = "alias-added"
                    message = say('"{name}" now counts as "{target}".', name=name, target=target)
            except Refusal as refusal:
                code, message = refusal.code, refusal.message
            entry.warn(code, message)
        entry.aliases = entry.aliases if by is None else ()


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
        entry.corrects = str(entry.id) if entry.table else ""
        message = say(
            "This copy brings comments or details that the stored game lacks: {remarks}. They were "
            "not kept. To keep them, replace the game with this copy.",
            remarks=listed([f'"{remark[:80]}"' for remark in new], most=1),
        )
        entry.warn("new-comments", message)
