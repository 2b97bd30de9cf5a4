"""A card may have any name, so words that were meant otherwise would pass for one in silence."""

import re
from functools import lru_cache
from typing import Final

from analyzer.formats.notation.polish_actions import straightened
from analyzer.formats.notation.quoting import protect, quote
from analyzer.formats.notation.slips import mistyped_verb
from analyzer.formats.notation.vocabulary import (
    AND_WORDS,
    FAILED_WORDS,
    NO_CARD_WORDS,
    OUTCOMES,
    THEN,
    opens_with_verb,
)
from analyzer.game.names import fold
from analyzer.problems import Fix, Problem
from analyzer.words import say

_JOINED: Final = re.compile(rf"(.+?) (?:{'|'.join([*AND_WORDS, *THEN])}|&|\+) (.+)")
_COUNTED: Final = re.compile(r"([0-9]{1,2}|two|three|dwa|dwie|trzy) (.+)")
_NUMBERS: Final = {"two": "2", "three": "3", "dwa": "2", "dwie": "2", "trzy": "3"}
_PRICED: Final = re.compile(r"(.+) (?:for|za) ([0-9]{1,2})(?: (?:[ck]rypto|p\w+|influence))?")
_LED: Final = re.compile(r"(?:an?|the|na) (.+)")
_REMARKED: Final = re.compile(r"(.+) \([a-ząćęłńóśźż][^()]*\)")


def odd_name(verb: str, card: str, line: int) -> Problem:
    """The warning for a name that `is_odd` and `stands_bare`."""
    advice, meant = _doubt(card)
    if verb not in ("buy", "scrap") and not any(";" in one for one in meant):
        meant = tuple([one for one in meant if "," not in one and not one[0].isdigit()])
    if verb not in ("hunt", "scrap"):
        meant = tuple([one for one in meant if " +" not in one])
    message = say(
        '"{card}" is read as one card\'s name. {advice} If it is the name, quote it.',
        card=card,
        advice=advice,
    )
    fixes = tuple([Fix(card, one) for one in (*meant, quote(card))])
    return Problem("warning", line, "odd-card-name", message, fixes)


def action_after_comma(card: str, protected: str, line: int) -> Problem | None:
    """The warning for a name in a list that opens as an action would: `Cutter, attack Bob`."""
    comma = ", " if f", {card}" in protected else ","
    first, space, rest = card.partition(" ")
    verb = mistyped_verb(first) or (first if first.islower() and opens_with_verb(card) else "")
    verb = verb or (first if straightened(card) != card else "")
    if not verb or comma + card not in protected:
        return None
    message = say(
        '"{card}" is read as a card\'s name. If it is an action, put `;` before it. '
        "If it is the name, quote it.",
        card=card,
    )
    fixes = (Fix(comma + card, f"; {verb}{space}{rest}"), Fix(card, quote(card)))
    return Problem("warning", line, "odd-card-name", message, fixes)


@lru_cache(maxsize=4_096)
def is_odd(card: str) -> bool:
    return bool(_doubt(card)[0])


def stands_bare(card: str, protected: str) -> bool:
    return card in protected and protect(quote(card)) not in protected


def _doubt(card: str) -> tuple[str, tuple[str, ...]]:
    """What to advise, if anything, and what may have been meant."""
    if card in ("something", "a card", "some card"):
        return say("Write `?` for a card that nobody noted."), ("?",)
    if joined := _JOINED.fullmatch(card):
        first, second = joined.group(1), joined.group(2)
        joint = ";" if opens_with_verb(second) else ","
        return say("Put `,` between cards, and `;` between actions."), (f"{first}{joint} {second}",)
    if counted := _COUNTED.fullmatch(card):
        copies = f"{_NUMBERS.get(counted[1], counted[1])}x {counted.group(2)}"
        return say("Write copies as `2x CARD`."), tuple(
            dict.fromkeys([copies.removesuffix("s"), copies])
        )
    if priced := _PRICED.fullmatch(card):
        bonus = f"{priced.group(1)} +{priced.group(2)}"
        return say("Write influence gained as `+2`, and leave a price out."), (
            bonus,
            priced.group(1),
        )
    if led := _LED.fullmatch(card) or _REMARKED.fullmatch(card):
        return say("Write the name alone."), (led.group(1),)
    if fold(card) in NO_CARD_WORDS:
        return say("Leave out what did not happen, and write `?` for a card not noted."), ()
    before, _, last = card.rpartition(" ")
    if (last.islower() or not before) and (fold(last) in OUTCOMES or fold(last) in FAILED_WORDS):
        return say("Only a fight takes an outcome."), ()
    return "", ()
