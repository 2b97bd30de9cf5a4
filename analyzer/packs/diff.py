"""How one pack differs from another."""

from typing import NamedTuple

from analyzer.game.pack import Card, Figure, Pack


class Difference(NamedTuple):
    """`field` is empty where a whole card is in one pack only; the other side is then None."""

    subject: str
    field: str
    old: int | str | None
    new: int | str | None

    def __str__(self) -> str:
        if not self.field:
            return f"{self.subject}: {'new' if self.old is None else 'gone'}"
        old, new = ("(blank)" if side == "" else side for side in (self.old, self.new))
        return f"{self.subject}, {self.field}: {old} -> {new}"


def differences(old: Pack, new: Pack) -> list[Difference]:
    found = []
    for key, figure in old.figures.items():
        found += _fields(key, figure, new.figures.get(key, figure))
    for card in old.cards:
        other = new.card(card.name)
        found += (
            _fields(card.name, card, other)
            if other
            else [Difference(card.name, "", card.deck, None)]
        )
    added = [card for card in new.cards if old.card(card.name) is None]
    return found + [Difference(card.name, "", None, card.deck) for card in added]


def _fields(subject: str, old: Figure | Card, new: Figure | Card) -> list[Difference]:
    before, after = old._asdict(), new._asdict()
    return [
        Difference(subject, field, value, after[field])
        for field, value in before.items()
        if value != after[field] and field != "name_source"
    ]
