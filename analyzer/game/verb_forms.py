"""What a verb is: a form such as `sabotage PLAYER [with CARD]`, and its other spellings.

The verbs are declared in `actions.py`. The notation's grammar and writer, the checks on JSON and
the engine's messages all work from a verb's `slots`.
"""

import re
from typing import Final

# How a form writes each field of an `Action`.
_FIELDS: Final = {
    "PLAYER": "player",
    "SECTOR": "sectors",
    "CARD": "cards",
    "N": "amount",
    "+N": "amount",
    "won|lost|tied": "outcome",
}
_SLOT: Final = re.compile(
    r" (?P<optional>\[)?(?:(?P<joint>[a-z]+) )?(?P<blank>PLAYER|SECTOR|CARD|\+?N|won\|lost\|tied)"
    r"(?P<many>, (?P=blank))?(?(optional)\])"
)


class Slot:
    """One blank of a form. `joint` is the word before it, and `bonus` a number written `+N`."""

    def __init__(self, blank: str, joint: str, optional: bool, many: bool) -> None:
        self.field: str = _FIELDS[blank]
        self.bonus = blank == "+N"
        self.joint = joint
        self.optional = optional
        self.many = many


class Verb:
    """`also` lists other spellings, divided by commas. An `[N]` that is left out means 1.

    A `noun` may as well be a card's name, so it is not taken for an action inside a list of cards.
    A `hidden` verb is one that only full logs record: all of its blanks may be left out, and it
    takes `[at SECTOR] [for PLAYER]`, where `for` names who acts or draws out of turn.
    """

    def __init__(
        self, form: str, also: str = "", *, name: str = "", noun: bool = False, hidden: bool = False
    ) -> None:
        if hidden:
            form += " [at SECTOR]" if "PLAYER" in form else " [at SECTOR] [for PLAYER]"
        self.form = form
        self.word: str = _SLOT.sub("", form)
        if not re.fullmatch(r"[a-z]+(?: [a-z]+){0,2}|\?", self.word):
            raise ValueError(f"The form `{form}` has a blank that is none of {', '.join(_FIELDS)}.")
        self.name: str = name or self.word
        self.spellings: list[str] = [self.word, *[one.strip() for one in also.split(",") if one]]
        self.noun = noun
        self.hidden = hidden
        self.slots: list[Slot] = [
            Slot(
                one["blank"], one["joint"] or "", hidden or bool(one["optional"]), bool(one["many"])
            )
            for one in _SLOT.finditer(form)
        ]
        self.counts_one = "[N]" in form
        self.acts_out_of_turn = form.endswith("[for PLAYER]")
        # The field that takes a list, if one does.
        self.listed: str = self.slots[0].field if self.slots and self.slots[0].many else ""

    def slots_of(self, field: str) -> list[Slot]:
        return [slot for slot in self.slots if slot.field == field]

    def spelled(self, values: dict[str, list[str]]) -> str:
        """The form filled in with each field's values, which this uses up.

        A value that has no blank comes last, so that reading the text back refuses it.
        """
        words = [self.word]
        for slot in self.slots:
            left = values[slot.field]
            if left:
                count = len(left) if slot.many else 1
                text = ", ".join(left[:count])
                del left[:count]
                words += [slot.joint, f"+{text}" if slot.bonus else text]
        words += [", ".join(left) for left in values.values()]
        return " ".join([word for word in words if word])
