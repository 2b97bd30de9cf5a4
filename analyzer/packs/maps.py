"""A pack's usual map, from the words that an owner types: `T1 trade, T2` and `T1, T2-T3`."""

import re

from analyzer.game.log import MAX_PLAYERS, Placement, RingSector
from analyzer.game.map import PLACES, Map
from analyzer.game.names import SPECIAL_SECTORS, T_SECTORS, fold
from analyzer.game.pack import UsualMap
from analyzer.problems import Refusal
from analyzer.words import say, say_n

_KINDS = {"": "", "trade": "trade", "trade terminal": "trade", "handel": "trade"} | {
    "turret": "turret",
    "wiezyczka": "turret",
}
_FEWEST_PLACES = 4


def read_map(players: int, ring: str, places: str) -> UsualMap:
    """Raises `Refusal` for a map that cannot be laid, or on which a ship could not get about."""
    usual = UsualMap(_ring(ring), tuple([_place(item) for item in _items(places)]))
    count, most = len(usual.places), len(SPECIAL_SECTORS)
    if len(set(usual.places)) < count:
        raise _fault(say("A place is listed twice, and only one sector can lie there."))
    if count not in (0, most) and players == MAX_PLAYERS:
        raise _fault(say("Five players use all six special sectors, so give six places."))
    if count not in (0, _FEWEST_PLACES, most):
        raise _fault(
            say_n(
                "{n} place is given. Give four or six: one for each special sector.",
                "{n} places are given. Give four or six: one for each special sector.",
                count,
            )
        )
    if count:
        laid = Map(tuple(map(Placement, SPECIAL_SECTORS, usual.places)), usual.ring)
        for sector, place in zip(SPECIAL_SECTORS, usual.places, strict=False):
            if laid.distance(0, laid.index[sector]) < 0:
                raise _fault(
                    say(
                        "No route leads to the place {place}. Add its T sector to the ring.",
                        place=place,
                    )
                )
    return usual


def _items(text: str) -> list[str]:
    """Commas may be left out: each `T` that follows no dash starts an item."""
    tidy = re.sub(r" ?[-–—/] ?", "-", re.sub(r"\bt (?=[0-9])", "t", fold(text[:500])))
    return [item.strip() for item in re.split(r"[,;]| (?=t[0-9])", tidy) if item.strip()]


def _ring(text: str) -> tuple[RingSector, ...]:
    ring: dict[str, RingSector] = {}
    for item in _items(text):
        found = re.fullmatch(r"t([1-6])(?:-t?([1-6]))?(?: \(?([a-z ]+)\)?)?", item)
        kind = _KINDS.get(found[3] or "") if found else None
        names = T_SECTORS[int(found[1]) - 1 : int(found[2] or found[1])] if found else ()
        if kind is None or not names:
            raise _fault(
                say(
                    '"{item}" is not a T sector. Write the ring like `T1 trade, T2 turret, T4`.',
                    item=item[:40],
                )
            )
        for name in names:
            if name in ring:
                raise _fault(say("{sector} is listed twice in the ring. Keep one.", sector=name))
            ring[name] = RingSector._make((name, kind))
    return tuple(sorted(ring.values()))


def _place(item: str) -> str:
    names = [f"T{number}" for number in re.findall("[0-9]+", item)]
    for place in ("-".join(names), "-".join(reversed(names))):
        if place in PLACES and re.fullmatch("[t0-9-]+", item):
            return place
    raise _fault(
        say(
            '"{item}" is not a place. Name one of T1 to T6, or two neighbours like T1-T2.',
            item=item[:40],
        )
    )


def _fault(message: str) -> Refusal:
    return Refusal("bad-map", message)
