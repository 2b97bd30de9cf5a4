"""A rules pack: every figure and card that the engine uses, each with its source."""

import hashlib
import json
from collections.abc import Iterable, Mapping
from typing import Any, Final, Literal, NamedTuple

from analyzer.game.figures import sector_figure
from analyzer.game.log import PackRef, Placement, RingSector
from analyzer.game.map import PLACES, map_of, placed
from analyzer.game.names import FORTRESS, LABORATORY, MINES, SECTORS, VORTEX, card_key

Source = Literal["rulebook", "reported", "assumed", "box"]
SOURCES: Final[tuple[Source, ...]] = ("rulebook", "reported", "assumed", "box")

# The sectors whose ability a pack may give, each with our guess as nearly as an effect can say it.
GUESSED_ABILITIES: Final = {
    VORTEX: "jump",
    LABORATORY: "scrap 1",
    MINES: "1 mineral",
    FORTRESS: "1 fortress token",
}


class Figure(NamedTuple):
    value: int
    source: Source


class Card(NamedTuple):
    """`source` is that of the cost, effect and influence; `name_source` that of the card itself.

    A `note` holds the printed text where `effect` only comes near to it.
    """

    name: str
    deck: str  # "start", "ship", "failure", "hunt", "T", "Tortuga" or a special sector
    copies: int = 1
    cost: int = 0
    effect: str = ""
    influence: int = 0
    source: Source = "assumed"
    name_source: Source = "assumed"
    note: str = ""


class Ability(NamedTuple):
    """What a base sector gives its controller, in the words of a card's effect."""

    effect: str
    source: Source = "assumed"
    note: str = ""


class UsualMap(NamedTuple):
    """The T sectors in play, and the special sectors' places, for some number of players.

    Either may be empty, if it is not known.
    """

    ring: tuple[RingSector, ...] = ()
    places: tuple[str, ...] = ()
    source: Source = "assumed"

    def lay(self, sectors: tuple[Placement, ...]) -> tuple[Placement, ...]:
        """Each sector that has no place gets the next of ours that is free, or one within reach."""
        noted = [one.place for one in sectors]
        free = [place for place in self.places if place not in noted]
        laid = [
            Placement(one.sector, one.place or (free.pop(0) if free else "")) for one in sectors
        ]
        guessed = placed(tuple(laid))
        reached = self.within_reach(guessed, noted)
        return reached if self.places or reached != guessed else sectors

    def within_reach(
        self, sectors: tuple[Placement, ...], fixed: Iterable[str] = ()
    ) -> tuple[Placement, ...]:
        """Moves each sector that our ring would cut off, unless its place is `fixed`."""
        laid, kept = list(sectors), list(fixed)
        for at, (sector, place) in enumerate(sectors):
            taken = [one.place for one in laid]
            for trial in [place, *[one for one in PLACES if one not in taken]]:
                laid[at] = Placement(sector, trial)
                board = map_of(tuple(laid), self.ring)
                if place in kept or board.distance(0, board.index[sector]) >= 0:
                    break
        return tuple(laid)

    def to_data(self) -> dict[str, str]:
        ring = ", ".join([f"{name} {kind}".strip() for name, kind in self.ring])
        return {"ring": ring, "places": ", ".join(self.places), "source": self.source}


class Pack:
    """Never changed once made: `hash` stands for all of its content.

    `abilities` are by sector and `maps` by the number of players. Both hold only what was given.
    """

    def __init__(
        self,
        name: str,
        figures: Mapping[str, Figure],
        cards: Iterable[Card],
        abilities: Mapping[str, Ability] | None = None,
        maps: Mapping[int, UsualMap] | None = None,
    ) -> None:
        self.name = name
        self.figures: dict[str, Figure] = dict(figures)
        self.cards: tuple[Card, ...] = tuple(cards)
        self.abilities: dict[str, Ability] = dict(abilities or {})
        self.maps: dict[int, UsualMap] = dict(sorted((maps or {}).items()))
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
        """Plain values, as JSON and TOML hold them.

        What the first format lacked is left out while it is empty, so its packs keep their hashes.
        """
        data: dict[str, Any] = {
            "name": self.name,
            "figures": {key: figure._asdict() for key, figure in self.figures.items()},
            "cards": [_without_blank_note(card._asdict()) for card in self.cards],
        }
        if self.abilities:
            data["abilities"] = {
                sector: _without_blank_note(one._asdict()) for sector, one in self.abilities.items()
            }
        if self.maps:
            data["maps"] = {str(players): one.to_data() for players, one in self.maps.items()}
        return data

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickled, (self.to_data(), self.hash)


def pack_from_data(data: Mapping[str, Any]) -> Pack:
    """The reverse of `Pack.to_data`. It trusts its input: `analyzer.packs` checks a user's."""
    figures = {key: Figure(**figure) for key, figure in data["figures"].items()}
    return Pack(
        data["name"],
        figures,
        [Card(**card) for card in data["cards"]],
        {sector: Ability(**one) for sector, one in data.get("abilities", {}).items()},
        {int(players): map_from_data(one) for players, one in data.get("maps", {}).items()},
    )


def map_from_data(data: Mapping[str, Any]) -> UsualMap:
    ring = [one.split() for one in data.get("ring", "").split(",") if one]
    places = data.get("places", "").replace(",", " ").split()
    return UsualMap(
        tuple([RingSector(*words) for words in ring]), tuple(places), data.get("source", "assumed")
    )


def _without_blank_note(fields: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in fields.items() if key != "note" or value}


def _unpickled(data: Mapping[str, Any], pinned: str) -> Pack:
    # A stored pack keeps the hash that its games name, even if packs have since gained a field.
    pack = pack_from_data(data)
    pack.hash = pinned
    return pack
