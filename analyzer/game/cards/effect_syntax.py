"""Reads an effect as an owner types it: `2 crypto; draw 1`, or `+2 crypto, draw a card`.

Stored packs hold the text, so a text that has been read one way must be read that way for good.
"""

import re
from typing import Final, NamedTuple

from analyzer.game.cards import effect_polish as polish
from analyzer.game.cards.effects import STEPS, Clause, Condition, Effect, Step, Term
from analyzer.game.cards.qualifiers import CONDITIONS, COUNTS, TRIGGERS
from analyzer.game.names import fold, sector_name
from analyzer.problems import Refusal, nearest
from analyzer.words import either, joined, say

MOST: Final = 20

# Words that make a step read well and add nothing to it.
_FILLER: Final = (
    *("a", "an", "the", "card", "cards", "gain", "get", "you", "your", "that", "each", "have"),
    *("may", "by", *polish.FILLER),
)
_NUMBERS: Final = {
    "one": "1",
    "two": "2",
    "three": "3",
    "four": "4",
    "five": "5",
    "six": "6",
    **polish.NUMBERS,
}
_TRIGGER: Final = re.compile(
    rf"(?:when|whenever|on|{polish.WHEN}) (.+?)(?:,? then |, to |[:,])(.*)"
)
_EACH_RIVAL: Final = re.compile(r"^(?:each|every) (?:rival|opponent|other player) ")
_GAINS: Final = ("gain", "get", "you gain", "you get", "zyskaj", "zyskujesz", "otrzymujesz")
_OPENING: Final = re.compile(rf"^(?:{polish.WHEN}|{polish.PER}) ")
_IF: Final = ("if", *polish.IF.split("|"))
_WHEN: Final = ("when", "gdy", "kiedy")


class _Spelling(NamedTuple):
    """What some words mean, and how to suggest them in their own language."""

    kind: str
    word: str
    form: str


def _bare(text: str) -> str:
    text = re.sub(r"\binn\w+ gracz\w*", "rywal", re.sub(r"\bdo (?=[0-9])|\+?[0-9]+", " ", text))
    return " ".join([word for word in map(polish.stem, text.split()) if word not in _FILLER])


def _spellings(terms: dict[str, Term], in_polish: dict[str, str]) -> dict[str, _Spelling]:
    found: dict[str, _Spelling] = {}
    for kind, spellings in in_polish.items():
        form = polish.form(spellings)
        word = " ".join([one for one in form.removesuffix(" o N").split() if not one.isupper()])
        for one in re.sub(r"\b(?:N|SECTOR)\b", "", spellings).split(", "):
            found[_bare(_OPENING.sub("", fold(one)))] = _Spelling(kind, word, form)
    for kind, term in terms.items():
        for one in filter(None, (kind, *term.also.split(", "))):
            found[_bare(one)] = _Spelling(kind, kind, term.form)
    return found


_STEPS: Final = _spellings(STEPS, polish.STEPS)
_TRIGGERS: Final = _spellings(TRIGGERS, polish.TRIGGERS)
_CONDITIONS: Final = _spellings(CONDITIONS, polish.CONDITIONS)
_COUNTS: Final = _spellings(COUNTS, polish.COUNTS)


def parse_effect(text: str) -> Effect:
    """Raises `Refusal`, with the word at fault and the nearest that we know. Blank is no effect."""
    parts = [fold(part).strip(" .") for part in re.split(r"[;\n]|\.\s", text)]
    return tuple([_clause(part) for part in parts if part.strip("-")])


def _clause(text: str) -> Clause:
    trigger = ""
    condition: Condition | None = None
    fired = _TRIGGER.fullmatch(text)
    if fired:
        unknown = say('"{words}" is not a moment at which a card acts.', words=fired[1].strip())
        trigger, text = _term(fired[1].strip(), TRIGGERS, _TRIGGERS, unknown)[0], fired[2].strip()
    elif text.partition(" ")[0] in _WHEN:
        raise _fault(say('"{words}" needs a colon: `when bought: draw 1`.', words=text))
    word, _, rest = text.partition(" ")
    if word in _IF and rest:
        halves = re.split(r",? then |, to |[:,]", rest, maxsplit=1)
        if len(halves) < 2:
            raise _fault(
                say(
                    '"{words}" needs a colon after its condition: `if own sector: draw 1`.',
                    words=text,
                )
            )
        condition, text = _condition(halves[0].strip()), halves[1]
    options = [_option(option) for option in re.split(r",? ?\b(?:or|lub|albo)\b|/", text)]
    return Clause(condition, tuple(options), trigger)


def _option(text: str) -> tuple[Step, ...]:
    joint = r"and then|and|then|oraz|(?:[ai] )?(?:nastepnie|potem)|i"
    parts = re.split(rf",? ?\b(?:{joint})\b|[,&]|(?<=[a-z]) ?\+", text)
    steps: list[Step] = []
    for at, part in enumerate(parts):
        # In `gain +2 crypto`, the sign has cut off a word that is no step.
        if at == len(parts) - 1 or part.strip() not in _GAINS:
            steps.append(_step(part.strip()))
    return tuple(steps)


def _step(text: str) -> Step:
    if not text:
        raise _fault(say("An `and`, an `or` or a colon has nothing beside it. Add a step there."))
    if any(word in _IF or word in _WHEN for word in text.split()):
        raise _fault(
            say(
                'In "{words}", the condition must open a clause of its own: '
                "`1 crypto; if own sector: draw 1`.",
                words=text,
            )
        )
    halves = re.split(rf" (?:per|for each|for every|{polish.PER}) ", text, maxsplit=1)
    gain = _EACH_RIVAL.sub("each rival ", halves[0])
    kind, amount = _term(gain, STEPS, _STEPS, say('"{words}" is not an effect.', words=gain))
    if kind == "inflict" and gain.startswith("each rival "):
        kind, amount = _term(f"inflict all {amount}", STEPS, _STEPS, "")
    form = STEPS[kind].form
    if not {"may", polish.MAY}.isdisjoint(text.split()) and STEPS[kind].agency != "may":
        raise _fault(
            say('Write "{words}" as a choice: `{form} or nothing`.', words=text, form=form)
        )
    if len(halves) == 1:
        return Step(kind, amount)
    if "N" not in form:
        raise _fault(
            say('In "{words}", `{form}` has no number to multiply.', words=text, form=form)
        )
    unknown = say('"{words}" is not something that can be counted.', words=halves[1])
    return Step(kind, amount, _term(halves[1], COUNTS, _COUNTS, unknown)[0])


def _condition(text: str) -> Condition:
    word, _, rest = re.sub(r"^(?:you )?(?:are )?(?:jestes )?", "", text).partition(" ")
    sector = sector_name(polish.nominative(rest.removeprefix("sektor ").removeprefix("sektorze ")))
    if sector is not None and word in ("control", "kontrolujesz"):
        return Condition("control", 1, sector)
    if sector is not None and word in ("in", "at", "w", "na"):
        return Condition("in", 1, sector)
    unknown = say('"{words}" is not a condition.', words=text)
    kind, amount = _term(text.removeprefix("in "), CONDITIONS, _CONDITIONS, unknown)
    if kind in ("in", "control"):
        raise _fault(
            say(
                '"{words}" needs a sector, as in `if in Wreck Bay:` or `if control Wreck Bay:`.',
                words=text,
            )
        )
    return Condition(kind, amount)


def _term(
    typed: str, terms: dict[str, Term], spellings: dict[str, _Spelling], unknown: str
) -> tuple[str, int]:
    text = " ".join([_NUMBERS.get(word, word) for word in typed.split()])
    found = spellings.get(_bare(text))
    if found is None:
        raise _fault(joined([unknown, _advice(_bare(text), spellings, terms)]))
    form, numbers = found.form, re.findall(r"[0-9]+", text)
    amount = int(numbers[0][:9]) if numbers else 1
    if len(numbers) > 1 or (amount != 1 and "N" not in form):
        raise _fault(
            say('"{words}" has a number too many. Write `{form}`.', words=typed, form=form)
        )
    if not 1 <= amount <= MOST:
        raise _fault(
            say('The number in "{words}" must be from 1 to {most}.', words=typed, most=MOST)
        )
    return found.kind, amount


def _advice(words: str, spellings: dict[str, _Spelling], terms: dict[str, Term]) -> str:
    keys = [_bare(kind) for kind in terms]
    close = nearest(words, spellings) or next(
        (one for one in [nearest(word, keys) for word in words.split()[:9]] if one), None
    )
    if close is None:
        forms = [joined(["`", term.form, "`"], "") for term in terms.values()]
        return say("Write {forms}.", forms=either(forms))
    meant = spellings[close]
    return say("Did you mean {word}? Write `{form}`.", word=meant.word, form=meant.form)


def _fault(message: str) -> Refusal:
    return Refusal("bad-effect", message)
