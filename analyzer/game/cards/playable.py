"""What a pack must have before full logs can be played with it. Table logs need none of this."""

from typing import Final

from analyzer.game.cards.effect_syntax import parse_effect
from analyzer.game.cards.effects import steps_of
from analyzer.game.figures import DIFFICULTIES, FIGURES, token_figure
from analyzer.game.log import MAX_PLAYERS
from analyzer.game.names import (
    DRIFTING_MINES,
    KNOWN_HUNT_CARDS,
    PSYCHOKINETIC,
    SPECIAL_SECTORS,
    SYSTEM_FAILURE,
    SYSTEM_SHELL,
    TORTUGA,
    UNKNOWN_CARD,
    card_key,
)
from analyzer.game.pack import Card, Pack
from analyzer.problems import Refusal
from analyzer.words import say

DECKS: Final = ("start", "ship", "failure", "hunt", "T", TORTUGA, *SPECIAL_SECTORS)

# The board layer knows these cards by name, so a pack cannot put them elsewhere.
_HOMES: Final = {
    SYSTEM_FAILURE: "failure",
    DRIFTING_MINES: SYSTEM_SHELL,
    PSYCHOKINETIC: SYSTEM_SHELL,
    **dict.fromkeys(KNOWN_HUNT_CARDS, "hunt"),
}


def faults(pack: Pack) -> list[str]:
    """Each thing to put right, in words for the pack's owner. None means that it is playable."""
    found: list[str] = [
        say("The figure `{key}` is missing.", key=key) for key in FIGURES if key not in pack.values
    ]
    seen: set[str] = set()
    for card in pack.cards:
        key = card_key(card.name)
        if key in seen or card.name == UNKNOWN_CARD:
            found.append(
                say('Card "{card}", name: each card needs a name of its own.', card=card.name)
            )
        seen.add(key)
        found += [
            say('Card "{card}", {fault}', card=card.name, fault=fault)
            for fault in card_faults(card)
        ]
    if not _copies(pack, "start"):
        found.append(
            say("No card has the deck `start`. Add the cards that every player starts with.")
        )
    ships = _copies(pack, "ship")
    if 0 < ships < MAX_PLAYERS:
        found.append(
            say(
                "The deck `ship` has {ships} of the {needed} cards that it needs, one for each "
                "player. Add the others, or raise `copies`.",
                ships=ships,
                needed=MAX_PLAYERS,
            )
        )
    tokens = sum([pack.values.get(token_figure(difficulty), 0) for difficulty in DIFFICULTIES])
    needed = pack.values.get("hunt_tokens_per_sector", 0) * 2 * len(SPECIAL_SECTORS)
    if tokens < needed:
        found.append(
            say(
                "The figures `hunt_tokens_of_difficulty_N` add up to {tokens}, and the largest "
                "map takes {needed} Hunt tokens. Raise them, or lower `hunt_tokens_per_sector`.",
                tokens=tokens,
                needed=needed,
            )
        )
    return found


def _copies(pack: Pack, deck: str) -> int:
    return sum([card.copies for card in pack.cards if card.deck == deck])


def card_faults(card: Card) -> list[str]:
    found: list[str] = []
    if card.deck not in DECKS:
        found.append(say("deck: it must be one of {decks}.", decks=", ".join(DECKS)))
    elif _HOMES.get(card.name, card.deck) != card.deck:
        found.append(say("deck: this card belongs to `{deck}`.", deck=_HOMES[card.name]))
    elif card.deck == "failure" and card.name != SYSTEM_FAILURE:
        found.append(say("deck: `failure` is for System Failure alone."))
    if card.copies < 1:
        found.append(say("copies: there must be at least 1."))
    try:
        effect = parse_effect(card.effect)
    except Refusal as refusal:
        return [*found, say("effect: {fault}", fault=refusal.message)]
    kinds = [step.kind for step in steps_of(effect)]
    if "psychokinetic" in kinds and card.name != PSYCHOKINETIC:
        found.append(say("effect: only the card Psychokinetic can have `psychokinetic`."))
    return found
