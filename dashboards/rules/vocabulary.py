"""The words that the editor's buttons write into an effect, in the reader's language."""

from collections.abc import Mapping
from typing import NamedTuple

from analyzer.game.cards import effect_polish as polish
from analyzer.game.cards.effects import STEPS, Step, Term, option_text
from analyzer.game.cards.qualifiers import CONDITIONS, COUNTS, TRIGGERS

_QUICK = range(1, 8)


class Vocabulary(NamedTuple):
    """Each mapping gives a word's meaning. `crypto` and `maneuvers` count up from 1."""

    crypto: list[str]
    maneuvers: list[str]
    either: str
    both: str
    steps: dict[str, str]
    counts: dict[str, str]
    conditions: dict[str, str]
    triggers: dict[str, str]
    example: str


def vocabulary(language: str) -> Vocabulary:
    return _polish() if language == "pl" else _english()


def _english() -> Vocabulary:
    return Vocabulary(
        [option_text((Step("crypto", count),)) for count in _QUICK],
        [option_text((Step("maneuvers", count),)) for count in _QUICK],
        "or",
        "and",
        {option_text((Step(kind, 1),)): one.meaning for kind, one in STEPS.items()},
        {one.form: one.meaning for one in COUNTS.values()},
        {_condition("if", one.form): one.meaning for one in CONDITIONS.values()},
        {f"{one.form}:": one.meaning for one in TRIGGERS.values()},
        "+2 crypto, draw a card",
    )


def _polish() -> Vocabulary:
    def forms(terms: Mapping[str, Term], spellings: Mapping[str, str]) -> dict[str, str]:
        return {polish.form(spellings[kind]): one.meaning for kind, one in terms.items()}

    conditions = forms(CONDITIONS, polish.CONDITIONS)
    return Vocabulary(
        [f"{count} krypto" for count in _QUICK],
        [f"{n} {'manewr' if n == 1 else 'manewry' if n < 5 else 'manewrów'}" for n in _QUICK],
        "lub",
        "i",
        {form.replace("N", "1"): one for form, one in forms(STEPS, polish.STEPS).items()},
        forms(COUNTS, polish.COUNTS),
        {_condition("jeśli", form): one for form, one in conditions.items()},
        {f"{form}:": one for form, one in forms(TRIGGERS, polish.TRIGGERS).items()},
        "+2 krypto, dobierz kartę",
    )


def _condition(opening: str, form: str) -> str:
    return f"{opening} {form.replace('SECTOR', 'T1').replace('N', '2')}:"
