"""Reads an effect as an owner types it: `2 crypto; draw 1`, or `+2 crypto, draw a card`.

Stored packs hold the text, so a text that has been read one way must be read that way for good.
"""

import re
from typing import Final

from analyzer.game.cards.effects import STEPS, Clause, Condition, Effect, Step, Term
from analyzer.game.cards.qualifiers import CONDITIONS, COUNTS, TRIGGERS
from analyzer.game.names import fold, sector_name
from analyzer.problems import Refusal, nearest
from analyzer.words import either, joined, say

MOST: Final = 20

# Words that make a step read well and add nothing to it.
_FILLER: Final = (
    *("a", "an", "the", "card", "cards", "gain", "get", "you", "your", "that", "each", "have"),
    *("may", "by", "karte", "karty", "kart", "zyskaj"),
)
_NUMBERS: Final = {"one": "1", "two": "2", "three": "3", "four": "4", "five": "5", "six": "6"}
_TRIGGER: Final = re.compile(r"(?:when|whenever|on) (.+?)(?:,? then |[:,])(.*)")
_EACH_RIVAL: Final = re.compile(r"^(?:each|every) (?:rival|opponent|other player) ")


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
        trigger, text = _term(fired[1].strip(), TRIGGERS, unknown)[0], fired[2].strip()
    elif text.startswith("when "):
        raise _fault(say('"{words}" needs a colon: `when bought: draw 1`.', words=text))
    if text.startswith("if "):
        halves = re.split(r",? then |[:,]", text[3:], maxsplit=1)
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
    parts = re.split(r",? ?\b(?:and then|and|then|oraz|i)\b|[,&]|(?<=[a-z]) ?\+", text)
    steps: list[Step] = []
    for at, part in enumerate(parts):
        # In `gain +2 crypto`, the sign has cut off a word that is no step.
        if at == len(parts) - 1 or part.strip() not in ("gain", "get", "you gain", "you get"):
            steps.append(_step(part.strip()))
    return tuple(steps)


def _step(text: str) -> Step:
    if not text:
        raise _fault(say("An `and`, an `or` or a colon has nothing beside it. Add a step there."))
    if "if" in text.split() or "when" in text.split():
        raise _fault(
            say(
                'In "{words}", the condition must open a clause of its own: '
                "`1 crypto; if own sector: draw 1`.",
                words=text,
            )
        )
    halves = re.split(r" (?:per|for each|for every|za kazdy) ", text, maxsplit=1)
    gain = _EACH_RIVAL.sub("each rival ", halves[0])
    kind, amount = _term(gain, STEPS, say('"{words}" is not an effect.', words=gain))
    if kind == "inflict" and gain.startswith("each rival "):
        kind, amount = _term(f"inflict all {amount}", STEPS, "")
    form = STEPS[kind].form
    if "may" in text.split() and STEPS[kind].agency != "may":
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
    return Step(kind, amount, _term(halves[1], COUNTS, unknown)[0])


def _condition(text: str) -> Condition:
    word, _, rest = text.removeprefix("you ").removeprefix("are ").partition(" ")
    sector = sector_name(rest)
    if sector is not None and word in ("in", "at", "control"):
        return Condition("control" if word == "control" else "in", 1, sector)
    unknown = say('"{words}" is not a condition.', words=text)
    kind, amount = _term(text.removeprefix("in "), CONDITIONS, unknown)
    if kind in ("in", "control"):
        raise _fault(
            say(
                '"{words}" needs a sector, as in `if {kind} Wreck Bay: draw 1`.',
                words=text,
                kind=kind,
            )
        )
    return Condition(kind, amount)


def _bare(text: str) -> str:
    words = re.sub(r"\+?[0-9]+", " ", text).split()
    return " ".join([word for word in words if word not in _FILLER])


def _term(typed: str, terms: dict[str, Term], unknown: str) -> tuple[str, int]:
    text = " ".join([_NUMBERS.get(word, word) for word in typed.split()])
    spellings = {
        _bare(one): key
        for key, term in terms.items()
        for one in (key, *term.also.split(", "))
        if one
    }
    kind = spellings.get(_bare(text))
    if kind is None:
        raise _fault(joined([unknown, _advice(_bare(text), spellings, terms)]))
    form, numbers = terms[kind].form, re.findall(r"[0-9]+", text)
    amount = int(numbers[0][:9]) if numbers else 1
    if len(numbers) > 1 or (amount != 1 and "N" not in form):
        raise _fault(
            say('"{words}" has a number too many. Write `{form}`.', words=typed, form=form)
        )
    if not 1 <= amount <= MOST:
        raise _fault(
            say('The number in "{words}" must be from 1 to {most}.', words=typed, most=MOST)
        )
    return kind, amount


def _advice(words: str, spellings: dict[str, str], terms: dict[str, Term]) -> str:
    close = nearest(words, spellings) or next(
        (one for one in [nearest(word, terms) for word in words.split()[:9]] if one), None
    )
    if close is None:
        return say("Write {forms}.", forms=either([f"`{term.form}`" for term in terms.values()]))
    kind = spellings.get(close, close)
    return say("Did you mean {word}? Write `{form}`.", word=kind, form=terms[kind].form)


def _fault(message: str) -> Refusal:
    return Refusal("bad-effect", message)
