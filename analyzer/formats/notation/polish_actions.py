"""Turns a clause of Polish notes into a verb and the words that the verb's form expects."""

import re
from typing import Final, NamedTuple

from analyzer.formats.notation import polish_words
from analyzer.formats.notation.naming import find_sector
from analyzer.formats.notation.quoting import shown
from analyzer.formats.notation.vocabulary import JOINTS, leading_verb
from analyzer.game.actions import Action
from analyzer.game.log import MAX_PLAYERS
from analyzer.game.names import KNOWN_HUNT_CARDS, card_name, fold
from analyzer.problems import Refusal
from analyzer.words import say

# `dała awarię` does not say by what means. These very objects stand for it until the board tells.
GIFTS: Final = [Action("inflict", seat) for seat in range(MAX_PLAYERS)]

_THEN: Final = (
    "(?:i|a|oraz|potem|nast[eę]pnie|p[oó][zź]niej|po czym|jeszcze|te[zż]|j[aą]|go|je|tam)"
)
_BETWEEN: Final = re.compile(rf"(?i)(?:, ?|,? (?={_THEN} ))(?:{_THEN} )*")
_OPENING: Final = re.compile(rf"(?i)(?:{_THEN} )+")
_PLACE: Final = re.compile(r"(?i)(?:^| )(w|we|na|z|ze) ")
_AFTER_A_PLACE: Final = re.compile(r"(?i)(?:,| i | ale | [-–—] | \(?\+|$)")
_DONE_SOMEWHERE: Final = ("buy", "hunt", "scout", "take mineral", "lay mine", "attack")
_WITH_CARDS: Final = ("buy", "scrap", "hunt", "draw", "play", "discard")
_FAILURE: Final = re.compile(r"(?i)(?:^| )(?:kart[eę] )?awari[aeęi](?: systemu)?(?: dla| do| |$)")
_POINTS: Final = re.compile(r"(?i)\+?([0-9]+) (?:(?:punkt\w*|pkt\.?)(?: wp[lł]yw\w*)?|wp[lł]yw\w*)")
_COUNT_FIRST: Final = re.compile(r"(?i)(\w+) ([0-9]+) (minera[lł](?:y|[oó]w)?)\b(.*)")
# What a verb's form has no place for, at the start or the end of the words after the verb.
_SPARE: Final = {
    verb: re.compile(f"(?i){pattern}")
    for verb, pattern in {
        "conquer": r"^(?:j[aą]|go|je)$|^kontrol[eę] nad ",
        "fortify": r"^(?:obron[eę]|j[aą]|go|je)(?: |$)",
        "hunt": r"^(?:na )?potwora(?= \(?\+|$)|^na ",
        "attack": r" (?:walk[eę]|potyczk[eę])$",
        "herd": r"^(?:potwora|[zż]eton(?: [lł]ow[oó]w)?) ",
        "unleash": r"^potwora | potworem\b",
        "summon": r"^(?:potwora|[zż]eton(?: [lł]ow[oó]w)?) ",
    }.items()
}


class Clause(NamedTuple):
    verb: str
    rest: str
    place: str = ""  # the sector in which it was done, if it says
    gift: bool = False


def is_gift(action: Action) -> bool:
    return action is GIFTS[action.player]


def spelling_of(text: str) -> str:
    """The Polish verb that a text opens with, folded, or nothing."""
    words = text.rstrip(".! ").replace(",", " ,").split(None, 3)
    spelling = fold(" ".join(words[: leading_verb(words)[1]]))
    return spelling if spelling in polish_words.VERBS else ""


def straightened(text: str) -> str:
    """Without an opening `potem`, and with the number last in `wydał 2 minerały`."""
    opening = _OPENING.match(text)
    if opening and spelling_of(text[opening.end() :]):
        text = text[opening.end() :]
    counted = _COUNT_FIRST.fullmatch(text)
    return counted.expand(r"\1 minerały \2\4") if counted else text


def next_clause(text: str) -> tuple[str, str]:
    """Cuts `kupił Kuter i podbił T1` before its second verb. With none, that part is empty."""
    first = spelling_of(text)
    for joint in _BETWEEN.finditer(text if first else ""):
        rest = straightened(text[joint.end() : joint.end() + 60])
        spelling = spelling_of(rest)
        if polish_words.VERBS[first] == "unleash" and spelling in JOINTS["losing"]:
            continue
        may_be_card = polish_words.VERBS[first] in _WITH_CARDS and rest[:2].istitle()
        if spelling and not may_be_card:
            return text[: joint.start()], text[joint.end() :]
    return text, ""


def rephrased(spelling: str, rest: str) -> Clause:
    """`spelling` is a key of `polish_words.VERBS`, and `rest` the words after it."""
    verb, place = polish_words.VERBS[spelling], ""
    if verb in _DONE_SOMEWHERE:
        rest, place = _without_place(rest, verb == "take mineral")
    if spelling in polish_words.GIVING:
        return Clause(verb, _receiver(rest), gift=True)
    if spelling in polish_words.FIGHT_OUTCOMES:
        return Clause(verb, f"{rest} {polish_words.FIGHT_OUTCOMES[spelling]}", place)
    if spelling in polish_words.BEATING:
        name = rest.partition("+")[0].strip(" (")
        beaten = polish_words.CARDS.get(fold(name)) or card_name(name)
        if beaten not in KNOWN_HUNT_CARDS and fold(name) != "potwora":
            return Clause(verb, f"{rest} won", place)
        verb = "hunt"
    points = _POINTS.fullmatch(rest)
    if points and verb in ("conquer", "receive", "gain", "lose"):
        return Clause("lose" if verb == "lose" else "gain", points.group(1))
    if verb in ("buy", "scrap") and fold(rest) == "karte":
        rest = "?"
    spare = _SPARE.get(verb)
    return Clause(verb, spare.sub("", rest).strip() if spare else rest, place)


def _without_place(text: str, from_too: bool) -> tuple[str, str]:
    """The words without their `w Powłoce`, and that sector."""
    for joint in _PLACE.finditer(text[:300]):
        end = _AFTER_A_PLACE.search(text, joint.end())
        name = text[joint.end() : end.start()] if end else ""
        sector = find_sector(name) if len(name) > 1 else None
        if end and sector and (from_too or joint.group(1)[0] not in "zZ"):
            return (text[: joint.start()] + text[end.start() :]).strip(), sector
    return text, ""


def _receiver(text: str) -> str:
    if not _FAILURE.search(text):
        message = say(
            "{text} names no System Failure. Write it like `dał awarię Oli`, or use `receive` "
            "for another card.",
            text=shown(text),
        )
        raise Refusal("bad-action", message)
    return _FAILURE.sub(" ", text, 1).strip()
