"""A rules pack: every figure and card that the engine uses, each with its source."""

import hashlib
import json
from collections.abc import Iterable, Mapping
from typing import Any, Final, Literal, NamedTuple

from analyzer.game.figures import sector_figure
from analyzer.game.log import PackRef
from analyzer.game.names import SECTORS, card_key

Source = Literal["rulebook", "reported", "assumed", "box"]
SOURCES: Final[tuple[Source, ...]] = ("rulebook", "reported", "assumed", "box")


class Figure(NamedTuple):
    value: int
    source: Source


class Card(NamedTuple):
    """`source` is that of the cost, effect and influence; `name_source` that of the card itself."""

    name: str
    deck: str  # "start", "ship", "failure", "hunt", "T", "Tortuga" or a special sector
    copies: int = 1
    cost: int = 0
    effect: str = ""
    influence: int = 0
    source: Source = "assumed"
    name_source: Source = "assumed"


class Pack:
    """Never changed once made: `hash` stands for all of its content."""

    def __init__(self, name: str, figures: Mapping[str, Figure], cards: Iterable[Card]) -> None:
        self.name = name
        self.figures: dict[str, Figure] = dict(figures)
        self.cards: tuple[Card, ...] = tuple(cards)
        self.values: dict[str, int] = {key: one.value for key, one in self.figures.items()}
        self.influence = self._by_sector("influence")
        self.defence = self._by_sector("defence")
        self.max_defence = self._by_sector("max_defence")
        self.starting_deck = {card.name: card.copies for card in self.cards if card.deck == "start"}
        self._by_name = {card.name: card for card in self.cards}
        self._by_key = {card_key(card.name): card for card in self.cards}
        content = json.dumps(self.to_data(), sort_keys=True, separators=(",", ":"))
        self.hash: str = hashlib.sha256(content.encode()).hexdigest()[:12]

    def _by_sector(self, figure: str) -> dict[str, int]:
        return {sector: self.values[sector_figure(figure, sector)] for sector in SECTORS}

    @property
    def ref(self) -> PackRef:
        return PackRef(self.name, self.hash)

    def card(self, name: str) -> Card | None:
        """The card of that name in any spelling, if the pack has it."""
        return self._by_name.get(name) or self._by_key.get(card_key(name))

    def is_certain(self, figure: str) -> bool:
        """Whether a figure was read off the rulebook or the box."""
        return self.figures[figure].source in ("rulebook", "box")

    def to_data(self) -> dict[str, Any]:
        """Plain values, as JSON and TOML hold them."""
        return {
            "name": self.name,
            "figures": {key: figure._asdict() for key, figure in self.figures.items()},
            "cards": [card._asdict() for card in self.cards],
        }

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickled, (self.to_data(), self.hash)


def pack_from_data(data: Mapping[str, Any]) -> Pack:
    """The reverse of `Pack.to_data`. It trusts its input: `analyzer.packs` checks a user's."""
    figures = {key: Figure(**figure) for key, figure in data["figures"].items()}
    return Pack(data["name"], figures, [Card(**card) for card in data["cards"]])


def _unpickled(data: Mapping[str, Any], pinned: str) -> Pack:
    # A stored pack keeps the hash that its games name, even if packs have since gained a field.
    pack = pack_from_data(data)
    pack.hash = pinned
    return pack
