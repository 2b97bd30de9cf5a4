"""The parts that actions are made of, and what to say when one is missing."""

import re
from difflib import get_close_matches
from typing import Final

from analyzer.formats.notation.naming import find_number, find_sector, unknown
from analyzer.formats.notation.polish_actions import spelling_of, straightened
from analyzer.formats.notation.polish_words import WRITTEN
from analyzer.formats.notation.quoting import restore, shown
from analyzer.formats.notation.vocabulary import OUTCOMES
from analyzer.game.actions import VERBS
from analyzer.game.names import KNOWN_HUNT_CARDS, card_name, fold
from analyzer.problems import Fix, Refusal
from analyzer.words import either, joined, phrase, say

MAX_NAMES: Final = 200  # cards or sectors in one action

USAGE: Final = {name: verb.form for name, verb in VERBS.items()}

# A mine may also have been hit, which the replay finds by itself.
_VERBLESS: Final = {"mina": ["postaw minę"], "mine": ["lay mine"]}
_BONUS: Final = re.compile(r"\(?(\+ ?[0-9]+(?:\.0)?)\)?$")


def with_count(text: str) -> tuple[str, int | None]:
    """What stands before a last number, as in `fortify T1 by 2`, and that number."""
    before, _, last = text.rpartition(" ")
    amount = None if find_sector(text) else find_number(last)
    if amount is None:
        return text, None
    return re.sub(r"(?i)(?:^| )(?:by|o|\+)$", "", before), amount


def with_bonus(text: str) -> tuple[str, int | None]:
    """A card's name, and the N of a `+N` after it."""
    bonus = _BONUS.search(text)
    if bonus:
        return text[: bonus.start()].strip(), find_number(bonus.group(1))
    name, _, last = text.rpartition(" ")
    if last.isdecimal() and (not name or card_name(name) in KNOWN_HUNT_CARDS):
        raise Refusal(
            "bad-action",
            say(
                "In {text}, write the tokens gained as `+{number}`. If the number is part "
                "of the card's name, put the name in double quotes.",
                text=shown(text),
                number=last[:9],
            ),
            (Fix(text, f"{name} +{last}".strip()),),
        )
    return text, None


def outcome_of(text: str) -> str:
    player, _, last = text.rpartition(" ")
    return OUTCOMES.get(fold(last).strip("(),"), "") if player else ""


def amount_of(verb: str, text: str) -> int:
    amount = find_number(text)
    if amount is None:
        fault = say(
            "`{verb}` takes a whole number that is not negative, not {text}.",
            verb=verb,
            text=shown(text),
        )
        raise misshapen(verb, fault)
    return amount


def splits_at(text: str, joints: tuple[str, ...]) -> list[tuple[str, str]]:
    """What stands before and after each joining word, such as `from`. A few are enough."""
    words = text.split()
    places = [at for at in range(1, len(words) - 1) if fold(words[at]) in joints]
    return [(" ".join(words[:at]), " ".join(words[at + 1 :])) for at in places[:8]]


def bounded(verb: str, names: list[str]) -> tuple[str, ...]:
    if not names:
        raise misshapen(verb)
    check_count(verb, len(names))
    return tuple(names)


def check_count(verb: str, count: int) -> None:
    if count > MAX_NAMES:
        raise Refusal(
            "bad-action",
            say("One `{verb}` takes at most {most} names. Split it.", verb=verb, most=MAX_NAMES),
        )


def misshapen(verb: str, fault: str = "") -> Refusal:
    declared = VERBS[verb]
    fault = fault or say("`{verb}` cannot be read like this.", verb=declared.word)
    return Refusal("bad-action", joined([fault, say("Write it as `{form}`.", form=declared.form)]))


def no_verb(words: list[str]) -> Refusal:
    alone, _, rest = " ".join(words[:12]).partition(",")
    # Only after a Polish verb does a comma lead to another action.
    likely = ("ruch", "podbój") if spelling_of(straightened(rest.strip())) else ("move", "conquer")
    meant = [f"{verb} {restore(alone)}" for verb in likely if find_sector(alone)]
    if meant := meant or _VERBLESS.get(fold(alone), []):
        message = say(
            "{text} has no verb. Did you mean {actions}?",
            text=shown(alone),
            actions=either([f"`{one}`" for one in meant]),
        )
        return Refusal(
            "unknown-action", message, tuple([Fix(restore(alone), one) for one in meant])
        )
    verbs = [name for name, verb in VERBS.items() if verb.word == name]
    two = bool(words) and any(verb.startswith(f"{fold(words[0])} ") for verb in verbs)
    advice = say("An action opens with a verb such as move, conquer or buy, and a remark with `#`.")
    typed = " ".join(words[: 2 if two else 1])
    verbs += [WRITTEN[one] for one in get_close_matches(fold(typed[:40]), WRITTEN, 1, 0.8)]
    return unknown("unknown-action", typed, phrase("{text} is not an action."), verbs, advice)
