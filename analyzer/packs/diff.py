"""How one pack differs from another."""

from collections import Counter
from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

from analyzer.game.figures import FIGURES
from analyzer.game.names import card_key
from analyzer.game.pack import Pack
from analyzer.words import joined, listed, say, say_as, say_n, term

Part = Literal["figure", "card", "ability", "map"]
_Things = dict[str, tuple[str, Mapping[str, Any]]]


class Difference(NamedTuple):
    """`field` is empty where a whole thing is in one pack only; the other side is then None.

    The subject is a figure's key, a card's name, an ability's sector or a map's number of players.
    """

    subject: str
    field: str
    old: int | str | None
    new: int | str | None
    part: Part

    def words(self) -> str:
        subject = {
            "card": term(self.subject),
            "ability": say("ability of {sector}", sector=term(self.subject)),
            "map": say("map for {players} players", players=self.subject),
        }.get(self.part, self.subject)
        if not self.field:
            state = say_as("in a pack", "new") if self.old is None else say_as("in a pack", "gone")
            return joined([subject, state], ": ")
        old, new = (say("(blank)") if side == "" else str(side) for side in (self.old, self.new))
        return joined([subject, joined([self.field, joined([old, new], " -> ")], ": ")], ", ")

    def __str__(self) -> str:
        return self.words()


def differences(old: Pack, new: Pack) -> list[Difference]:
    before, after = _parts(old), _parts(new)
    return [one for part in before for one in _compared(part, before[part], after[part])]


def summary(found: list[Difference]) -> str:
    """A few words that tell a version from the one before it."""
    changed = list(dict.fromkeys((one.part, one.subject) for one in found))
    values = [one for one in found if one.part == "figure" and one.field == "value"]
    if len(changed) == len(values) == 1:
        figure = FIGURES[values[0].subject].meaning
        return say("{figure}: {new}, not {old}", figure=figure, **_sides(values[0]))
    counts = Counter(part for part, _ in changed)
    cards = [term(subject) for part, subject in changed if part == "card"]
    parts = [
        *(cards if len(cards) < 3 else [say_n("{n} card", "{n} cards", len(cards))]),
        say_n("{n} figure", "{n} figures", counts["figure"]) if counts["figure"] else "",
        say_n("{n} ability", "{n} abilities", counts["ability"]) if counts["ability"] else "",
        say_n("{n} map", "{n} maps", counts["map"]) if counts["map"] else "",
    ]
    if not changed:
        return say("Nothing changed but the name or the order")
    return say("Changed: {things}", things=listed(filter(None, parts)))


def _sides(one: Difference) -> dict[str, str]:
    return {"old": str(one.old), "new": str(one.new)}


def _parts(pack: Pack) -> dict[Part, _Things]:
    return {
        "figure": {key: (key, one._asdict()) for key, one in pack.figures.items()},
        "card": {card_key(one.name): (one.name, one._asdict()) for one in pack.cards},
        "ability": {key: (key, one._asdict()) for key, one in pack.abilities.items()},
        "map": {str(key): (str(key), one.to_data()) for key, one in pack.maps.items()},
    }


def _compared(part: Part, before: _Things, after: _Things) -> list[Difference]:
    found = []
    for key, (subject, fields) in before.items():
        if key not in after:
            found.append(Difference(subject, "", _gist(fields), None, part))
            continue
        found += [
            Difference(subject, field, value, after[key][1][field], part)
            for field, value in fields.items()
            if value != after[key][1][field] and field != "name_source"
        ]
    added = [thing for key, thing in after.items() if key not in before]
    return found + [Difference(subject, "", None, _gist(new), part) for subject, new in added]


def _gist(fields: Mapping[str, Any]) -> str:
    return str(next(fields[key] for key in ("deck", "effect", "places", "value") if key in fields))
