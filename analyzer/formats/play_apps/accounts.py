"""Who is who in an app's export: an account is one person, whatever name a play gives it."""

from collections.abc import Iterable, Sequence
from typing import Final, NamedTuple

from analyzer.formats.notation.quoting import NOT_TEXT, tidy
from analyzer.game.names import fold, is_anonymous, person_key

_UNNAMED: Final = ("", "anonymous player", "anonymous", "anonimowy gracz", "gracz anonimowy")


class Seated(NamedTuple):
    """A player of one play. Apps keep most of this as free text."""

    name: str  # empty for someone unknown
    score: str
    won: bool
    position: str
    account: str = ""  # the app's own id of the person
    username: str = ""
    seat: str = ""
    started: bool = False
    rank: str = ""


def clean(text: str) -> str:
    return tidy(NOT_TEXT.sub(" ", text))


def _name(one: Seated) -> str:
    name = clean(one.name[:10_000])
    return "" if fold(name) in _UNNAMED or is_anonymous(name) else name


class AccountNames:
    """Each account goes by its name in the oldest play, which stays as the export grows."""

    def __init__(self, oldest_first: Iterable[Seated]) -> None:
        first: dict[str, Seated] = {}
        for one in oldest_first:
            if one.account and _name(one):
                first.setdefault(one.account, one)
        namesakes: dict[str, list[Seated]] = {}
        for one in first.values():
            namesakes.setdefault(person_key(_name(one)), []).append(one)
        self._typed = {account: {person_key(_name(one))} for account, one in first.items()}
        self._names: dict[str, str] = {}
        for group in namesakes.values():
            group.sort(key=lambda one: (len(one.account), one.account))
            for at, one in enumerate(group, 1):
                mark = clean(one.username[:40]) or (str(at) if at > 1 else "")
                self._names[one.account] = (
                    f"{_name(one)} ({mark})" if mark and group[1:] else _name(one)
                )

    def at_one_table(self, players: Sequence[Seated]) -> list[str]:
        """People unknown are numbered, and so is the second of two who share a name."""
        names: list[str] = []
        for one in players:
            name = typed = self._names.get(one.account) or _name(one)
            name = name or f"?{sum(map(is_anonymous, names)) + 1}"
            copy = 1
            while person_key(name) in map(person_key, names):
                copy += 1
                name = f"{typed} ({copy})"
            names.append(name)
        return names

    def is_first_change(self, one: Seated) -> bool:
        """Whether this gives an account another name, for the first time."""
        typed, key = self._typed.get(one.account), person_key(_name(one))
        if typed is None or not key or key in typed:
            return False
        typed.add(key)
        return True
