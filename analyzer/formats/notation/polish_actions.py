"""Turns a clause of Polish notes into a verb and the words that the verb's form expects."""

import re
from typing import Final, NamedTuple

from analyzer.formats.notation import polish_words
from analyzer.formats.notation.naming import find_sector
from analyzer.formats.notation.quoting import restore, shown
from analyzer.formats.notation.vocabulary import JOINTS, leading_verb
from analyzer.game.actions import Action
from analyzer.game.log import MAX_PLAYERS
from analyzer.game.names import KNOWN_HUNT_CARDS, card_name, fold
from analyzer.problems import Fix, Refusal
from analyzer.words import say

# `dała awarię` does not say by what means. These very objects stand for it until the board tells.
GIFTS: Final = [Action("inflict", seat) for seat in range(MAX_PLAYERS)]

_THEN: Final = (
    "(?:i|a|oraz|potem|nast[eę]pnie|p[oó][zź]niej|po czym|jeszcze|te[zż]|j[aą]|go|je|tam)"
)
_BETWEEN: Final = re.compile(rf"(?i)(?:, ?|,? (?={_THEN} ))(?:{_THEN} )*")
_OPENING: Final = re.compile(rf"(?i)(?:{_THEN} )+")
_PLACE: Final = re.compile(r"(?i)(?:^| )(w|we|na|z|ze) ")
_LOCATIVE: Final = re.compile(r"(?i)t ?[1-6]|\w+(?:oce|dze|rze|ach|bie)\b")
_AFTER_A_PLACE: Final = re.compile(r"(?i)(?:,| i | ale | [-–—] | \(?\+|$)")
_DONE_SOMEWHERE: Final = ("buy", "hunt", "scout", "take mineral", "lay mine", "attack")
_WITH_CARDS: Final = ("buy", "scrap", "hunt", "draw", "play", "discard")
_FAILURE: Final = re.compile(r"(?i)(?:^| )(?:kart[eę] )?awari[aeęi](?: systemu)?(?: dla| do| |$)")
_UNIT: Final = r"(?:(?:punkt\w*|pkt\.?)(?: wp[lł]yw\w*)?|wp[lł]yw\w*|pw\b)"
_POINTS: Final = re.compile(rf"(?i)\+?([0-9]+) {_UNIT}|punkt(?: wp[lł]yw\w*)?")
_BONUS_UNIT: Final = re.compile(rf"(?i)(\+ ?[0-9]+) {_UNIT}")
# `coś`, `jakąś kartę`, `2 karty`, `karty (nie wiem jakiej)`: cards that nobody noted.
_SOME_CARDS: Final = re.compile(
    r"(?i)(?:(?-i:co[sś])|(?:([0-9]|dwie|trzy) )?"
    r"(?:(?:jak[aąi]\w{0,2}[sś]|now\w{1,2}|jedn\w{1,2}) )?kart[eęy]?)(?: \([^()]*\))?"
)
_COUNTS: Final = {"dwie": "2", "trzy": "3"}
_AROUND_CARDS: Final = re.compile(
    r"(?:^|(?<=, ))(?:(?:sobie|jeszcze|te[zż]|potem|z r[eę]ki) )+| z (?:gry|r[eę]ki|talii|rynku)\b"
    r"|(?:,| i) koniec tury$"
)
_BY_WAY_OF: Final = re.compile(r"(?i)(?:^z|(?:^| )przez) (?=[^,]{1,40}? (?:do|na|przez) )")
_THE_CARD: Final = re.compile(r"^kart[eęy] (?=[^a-ząćęłńóśźż(]|\w+$)")
_ALONE: Final = r"(?=$|[,.!]| i | potem )"
# What notes have in place of a verb, with the order that it stands for. Any of these words may
# be a card's or a player's name, so they count only where an action must begin.
_NOUNS: Final = {
    r"kupno\b": "kup",
    r"usuni[eę]cie\b": "usuń",
    r"(?:zdobycie|przej[eę]cie|zaj[eę]cie|podbicie)\b(?! minera)": "podbij",
    r"(?:umocnienie|wzmocnienie|fortyfikacja)\b|obrona(?= [^,]{0,30}\+)": "umocnij",
    rf"(?:zabranie|zebranie|wzi[eę]cie|zdobycie) minera[lł]u|minera[lł]{_ALONE}": "weź minerał",
    r"wydanie minera[lł]u": "wydaj minerał",
    r"(?:postawienie|pod[lł]o[zż]enie) miny": "postaw minę",
    r"rozpoznanie\b": "rozpoznaj",
    r"przelot\b": "leć",
    r"awaria(?: systemu)? (?:dla|do|na)\b": "daj awarię",
    r"psychokinetyk(?:iem)? (?=na )": "poszczuj ",
    rf"\+ ?(?=[0-9]+ {_UNIT})": "zyskaj ",
    rf"[-−] ?(?=[0-9]+ {_UNIT})": "strać ",
    rf"nic(?: nie (?:robi\w*|zrobi\w+))?{_ALONE}": "pas",
    r"(?:nie pami[eę]tam|nie wiem|nie wiadomo|brak notatek)\.?$": "?",
}
_NOUN: Final = re.compile("(?i)" + "|".join(f"({one})" for one in _NOUNS))
_ORDERS: Final = list(_NOUNS.values())
_COUNT_FIRST: Final = re.compile(r"(?i)(\w+) ([0-9]+) (minera[lł](?:y|[oó]w)?)\b(.*)")
_TOKEN: Final = r"^(?:potwora|[zż]eton(?: [lł]ow[oó]w| polowania)?) "
# What a verb's form has no place for, at the start or the end of the words after the verb.
_SPARE: Final = {
    verb: re.compile(f"(?i){pattern}")
    for verb, pattern in {
        "conquer": r"^(?:j[aą]|go|je|(?:ten )?sektor)$|^kontrol[eę] nad ",
        "fortify": r"^(?:obron[eęy]|j[aą]|go|je)(?: |$)",
        "scout": r"^(?:[zż]eton(?:u)? ?)?(?:[lł]ow[oó]w|polowania)?$",
        "hunt": r"^(?:na )?(?:(?:jakiego[sś] )?potwora|(?-i:co[sś]))(?= \(?\+|$)|^na "
        r"|(?:^| )(?:[-–] )?\(?udane\)?$",
        "attack": r" (?:walk[eę]|potyczk[eę])$",
        "herd": _TOKEN,
        "unleash": r"^potwora | potworem\b",
        "summon": _TOKEN,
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
    """With a verb first, so not `potem` or a noun, and the number last in `wydał 2 minerały`."""
    opening = _OPENING.match(text)
    if opening and spelling_of(_with_verb(text[opening.end() :])):
        text = text[opening.end() :]
    text = _with_verb(text)
    counted = _COUNT_FIRST.fullmatch(text)
    return counted.expand(r"\1 minerały \2\4") if counted else text


def _with_verb(text: str) -> str:
    noun = _NOUN.match(text)
    return _ORDERS[(noun.lastindex or 0) - 1] + text[noun.end() :] if noun else text


def next_clause(text: str) -> tuple[str, str]:
    """Cuts `kupił Kuter i podbił T1` before its second verb. With none, that part is empty."""
    first = spelling_of(text) if _BETWEEN.search(text) else ""
    for joint in _BETWEEN.finditer(text if first else ""):
        rest = text[joint.end() : joint.end() + 60]
        spelling = spelling_of(straightened(rest))
        if polish_words.VERBS[first] == "unleash" and spelling in JOINTS["losing"]:
            continue
        if spelling and not (polish_words.VERBS[first] in _WITH_CARDS and _may_be_card(rest)):
            return text[: joint.start()], text[joint.end() :]
    return text, ""


def _may_be_card(text: str) -> bool:
    """A name with its capital, or a noun by itself."""
    lone = " " not in text.partition(",")[0]
    return text[:2].istitle() or (lone and _NOUN.match(text) is not None)


def rephrased(spelling: str, rest: str, typed: str) -> Clause:
    """`spelling` is a key of `polish_words.VERBS`, `rest` the words after it, and `typed` both."""
    verb, place = polish_words.VERBS[spelling], ""
    if verb in _DONE_SOMEWHERE:
        rest, place = _without_place(rest, verb)
        if place and spelling in polish_words.LOOKING:
            raise _scout_or_survey(typed, place)
    if verb in ("hunt", "scrap"):
        rest = _BONUS_UNIT.sub(r"\1", rest)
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
        return Clause("lose" if verb == "lose" else "gain", points[1] or "1")
    if verb in ("buy", "scrap"):
        rest = _AROUND_CARDS.sub("", rest)
        some = _SOME_CARDS.fullmatch(rest)
        count = (some[1] or "1").lower() if some else ""
        rest = f"{_COUNTS.get(count, count)}x ?" if some else _THE_CARD.sub("", rest)
    if verb == "move" and _BY_WAY_OF.match(rest):
        rest = re.sub(r"(?i) (?:do|na) ", ", ", _BY_WAY_OF.sub(", ", rest))
    spare = _SPARE.get(verb)
    return Clause(verb, spare.sub("", rest).strip() if spare else rest, place)


def _without_place(text: str, verb: str) -> tuple[str, str]:
    """The words without their `w Powłoce`, and that sector."""
    for joint in _PLACE.finditer(text[:300]):
        end = _AFTER_A_PLACE.search(text, joint.end())
        name = text[joint.end() : end.start()] if end else ""
        sector = find_sector(name) if len(name) > 1 else None
        if end and sector and _says_where(joint[1].lower(), name, verb):
            return (text[: joint.start()] + text[end.start() :]).strip(), sector
    return text, ""


def _says_where(joint: str, sector: str, verb: str) -> bool:
    """`na Tortudze` is a place, but `Szturm na Tortugę` is a card."""
    if joint == "na" and verb in _WITH_CARDS:
        return _LOCATIVE.match(sector) is not None
    return joint[0] != "z" or verb == "take mineral"


def _scout_or_survey(typed: str, sector: str) -> Refusal:
    message = say(
        "{text} does not say where the ship was. Write `zwiad w {sector}` if it flew there, or "
        "`zbadaj {sector}` for System Shell's ability.",
        text=shown(typed),
        sector=sector,
    )
    fixes = [Fix(restore(typed), f"{verb} {sector}") for verb in ("zwiad w", "zbadaj")]
    return Refusal("scout-or-survey", message, tuple(fixes))


def _receiver(text: str) -> str:
    if not _FAILURE.search(text):
        message = say(
            "{text} names no System Failure. Write it like `dał awarię Oli`, or use `receive` "
            "for another card.",
            text=shown(text),
        )
        raise Refusal("bad-action", message)
    return _FAILURE.sub(" ", text, 1).strip()
