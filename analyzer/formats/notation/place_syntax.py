"""The grammar of `places`: who came first, second and so on."""

import re
from typing import Final

from analyzer.formats.notation.naming import Roster
from analyzer.formats.notation.quoting import items
from analyzer.game.result import ranked
from analyzer.problems import Refusal
from analyzer.words import listed, say

_PLACE: Final = r"([0-9]{1,3})(?:st|nd|rd|th|\.0|\.)?"
_PLACE_LAST: Final = re.compile(rf"(?i)(.+?)(?: [-–—] | ?: ?| )\(?{_PLACE}\)?")
_PLACE_FIRST: Final = re.compile(rf"(?i){_PLACE}[):]? (.+)")


def read_places(text: str, roster: Roster) -> tuple[int, ...]:
    """`Iga 1, Radek 2, Tola 2`, or `Iga, Radek = Tola`. Whoever is left out shares last place."""
    entries = items(text.replace(">", ","))
    numbered = [one for one in [_numbered(entry, roster) for entry in entries] if one is not None]
    if len(numbered) == len(entries):
        noted = numbered
    elif all(entry.isascii() and entry.isdigit() and len(entry) < 4 for entry in entries):
        if len(entries) != len(roster.players):
            raise _misshapen(roster)
        noted = [(seat, int(entry)) for seat, entry in enumerate(entries)]
    else:
        noted = _in_order(entries, roster)
    places: dict[int, int] = {}
    for seat, place in noted:
        if places.setdefault(seat, place) != place:
            message = say("{player} has two places. Keep one.", player=roster.players[seat])
            raise Refusal("bad-places", message)
    _check(places, roster)
    return ranked([places.get(seat, len(places) + 1) for seat in range(len(roster.players))])


def _numbered(entry: str, roster: Roster) -> tuple[int, int] | None:
    for pattern, name, number in ((_PLACE_LAST, 1, 2), (_PLACE_FIRST, 2, 1)):
        match = pattern.fullmatch(entry)
        seat = roster.find(match.group(name)) if match else None
        if match and seat is not None:
            return seat, int(match.group(number))
    return None


def _in_order(entries: list[str], roster: Roster) -> list[tuple[int, int]]:
    noted: list[tuple[int, int]] = []
    for entry in entries:
        place = len(noted) + 1
        for name in entry.split("="):
            if roster.find(name) is None and (match := _PLACE_LAST.fullmatch(name.strip())):
                name = match.group(1)
                if roster.find(name) is not None:
                    if any(roster.find(other) is not None for other in entries):
                        raise _misshapen(roster)
                    continue  # another entry has the slip, and is refused for it
            noted.append((roster.seat(name.strip()), place))
    return noted


def _check(places: dict[int, int], roster: Roster) -> None:
    count, missing = len(roster.players), len(roster.players) - len(places)
    if min(places.values(), default=0) != 1 or max(places.values()) > count:
        message = say("Places run from 1 to {last} here, and someone must have 1.", last=count)
        raise Refusal("bad-places", message)
    if missing and max(places.values()) > len(places):
        names = [name for seat, name in enumerate(roster.players) if seat not in places]
        message = say("The places have a gap. Add the place of {players}.", players=listed(names))
        raise Refusal("bad-places", message)


def _misshapen(roster: Roster) -> Refusal:
    message = say(
        "Write the places like `{first} 1, {last} 2`, or the names alone from the winner down.",
        first=roster.players[0],
        last=roster.players[-1],
    )
    return Refusal("bad-places", message)
