"""Words among an action's cards that are surely no card: another action, or that nothing came."""

import re
from difflib import get_close_matches
from functools import lru_cache
from typing import Final

from analyzer.formats.notation.action_parts import outcome_of
from analyzer.formats.notation.naming import Roster, find_sector
from analyzer.formats.notation.polish_words import TOLD
from analyzer.formats.notation.quoting import restore, shown
from analyzer.formats.notation.vocabulary import (
    FAILED_WORDS,
    JOINERS,
    NO_CARD_WORDS,
    OUTCOMES,
    VERBS,
    leading_verb,
)
from analyzer.game.actions import TABLE_VERBS
from analyzer.game.names import fold
from analyzer.problems import Fix, Refusal
from analyzer.words import say

_IN_VAIN: Final = re.compile(
    r"\b(?:bez (?:skutku|powodzenia|sukcesu)|ale (?:się |sie )?nie|unsuccessful)"
)
_ONE_WORD_VERBS: Final = [
    word
    for word, verb in VERBS.items()
    if verb in TABLE_VERBS and word.isalpha() and word not in TOLD
]


@lru_cache(maxsize=4_096)
def mistyped_verb(word: str) -> str:
    """The spelling of a verb that a word in lower case just misses, as `conqer` does."""
    if not (3 < len(word) < 20 and word.islower()) or fold(word) in VERBS:
        return ""
    return "".join(get_close_matches(fold(word), _ONE_WORD_VERBS, 1, 0.8))


def has_mistyped_verb(card: str) -> bool:
    return any(mistyped_verb(word) for word in card.split()[:12])


def check_for_action(card: str, comma: str, roster: Roster) -> None:
    """Refuses `attack Bo` or `conqer T4`: a verb, well or badly spelled, and what it acts on.

    `comma` is what stands between the card and the one before it, if any.
    """
    words = card.split()
    for at in range(0 if comma else 1, min(len(words) - 1, 12)):
        word = mistyped_verb(words[at]) or words[at]
        verb, count = leading_verb([word, *words[at + 1 : at + 3]])
        rest = " ".join(words[at + count :])
        if verb in TABLE_VERBS and _acts_on(verb, rest, roster):
            meant = " ".join([word, *words[at + 1 :]])
            name = " ".join(words[: at - (at > 0 and fold(words[at - 1]) in JOINERS)])
            fix = Fix(restore(card if at else comma + card), restore(f"{name}; {meant}"))
            raise missing_semicolon(" ".join(words[at:]), fix)


def _acts_on(verb: str, text: str, roster: Roster) -> bool:
    slots = TABLE_VERBS[verb].slots
    field = slots[0].field if slots else ""
    if field == "player":
        return bool(roster.fits(text.rpartition(" ")[0] if outcome_of(text) else text))
    return field == "sectors" and find_sector(text) is not None


def check_that_it_happened(verb: str, typed: str, rest: str) -> None:
    """Refuses `buy nothing` and `hunt failed`. `typed` is the action, and `rest` its cards."""
    before, _, last = rest.rpartition(" ")
    word = fold(last).strip("()")
    outcome = "lost" if word in FAILED_WORDS or _IN_VAIN.search(rest) else OUTCOMES.get(word, "")
    whole = restore(typed)
    if verb == "hunt" and outcome and (last.islower() or not before):
        if outcome == "won":
            message = say(
                "Only a hunt that was won is noted, so leave {word} out.", word=shown(last)
            )
            raise Refusal("not-a-card", message, (Fix(whole, whole[: -len(last)].rstrip(" ,-")),))
        message = say(
            "A hunt that failed is not noted. Leave it out, or write `scout` if the player saw "
            "the token. If {name} is a monster's name, put it in double quotes.",
            name=shown(rest),
        )
        raise Refusal("not-a-card", message, (Fix(whole, "pass"), Fix(whole, "scout")))
    if fold(rest) in NO_CARD_WORDS:
        message = say(
            "Leave out what did not happen, and write `?` for a card that nobody noted. "
            "If {name} is a card's name, put it in double quotes.",
            name=shown(rest),
        )
        fixes = (Fix(whole, "pass"), Fix(whole, f"{whole[: -len(rest)]}?"))
        raise Refusal("not-a-card", message, fixes)


def missing_semicolon(action: str, fix: Fix) -> Refusal:
    message = say(
        "{action} looks like an action of its own. Separate actions with `;`, or put "
        "the card's name in double quotes if that is what it is.",
        action=shown(action),
    )
    return Refusal("no-semicolon", message, (fix,))


def run_on(card: str, key: str, roster: Roster) -> Refusal:
    """The colon of `key` is a mistyped semicolon, or a line break is missing before it."""
    mistyped = not any(fold(name).endswith(fold(key[:-1])) for name in roster.players)
    return Refusal(
        "turn-in-a-name",
        say(
            "{text} seems to run on into another action or turn. Give each turn a line "
            "of its own, and put `;` between actions. A name with `:` goes in double quotes.",
            text=shown(card),
        ),
        (Fix(restore(key), f"{restore(key[:-1])};"),) if mistyped else (),
    )
