"""How much of a pack comes from the box, to be said wherever the pack is named."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass

from analyzer.game.cards.effect_words import idle_parts
from analyzer.game.pack import Ability, Card, Pack
from analyzer.words import joined, listed, say, say_n, term

_NAMED = 3


@dataclass(frozen=True)
class Coverage:
    """Cards count each copy. `approximate` names the cards and abilities that only come near."""

    cards: int
    cards_from_box: int
    figures: int
    certain_figures: int  # from the box or the rulebook
    approximate: tuple[str, ...]

    def words(self) -> str:
        """One or two sentences, which follow the pack's name."""
        if self.cards_from_box:
            share = say(
                "{known} of its {cards} cards come from the box, and {certain} of its {figures} "
                "figures from the box or the rulebook.",
                known=self.cards_from_box,
                cards=self.cards,
                certain=self.certain_figures,
                figures=self.figures,
            )
        else:
            share = say(
                "None of its cards come from the box, and {certain} of its {figures} figures come "
                "from the box or the rulebook.",
                certain=self.certain_figures,
                figures=self.figures,
            )
        if not self.approximate:
            return share
        near = say_n(
            "{n} card is approximate: {names}.",
            "{n} cards are approximate: {names}.",
            len(self.approximate),
            names=listed(map(term, self.approximate), _NAMED),
        )
        return joined([share, near])

    def to_json(self) -> dict[str, object]:
        return asdict(self) | {"approximate": list(self.approximate)}


def coverage(pack: Pack) -> Coverage:
    near = [card.name for card in pack.cards if is_approximate(card)]
    near += [sector for sector, ability in pack.abilities.items() if is_approximate(ability)]
    return Coverage(
        copies(pack.cards),
        copies(card for card in pack.cards if card.source == "box"),
        len(pack.figures),
        sum(map(pack.is_certain, pack.figures)),
        tuple(near),
    )


def is_approximate(printed: Card | Ability) -> bool:
    return bool(printed.note or idle_parts(printed.effect))


def copies(cards: Iterable[Card]) -> int:
    return sum(card.copies for card in cards)
