"""What a card does, from the short text that an owner types: `2 crypto; draw 1`.

An effect is clauses divided by `;`. A clause may open with `if CONDITION:`, and is one option, or
several divided by `or`. An option is steps divided by `and`.
"""

import re
from typing import Final, NamedTuple

from analyzer.game.names import fold, sector_name
from analyzer.problems import Refusal, did_you_mean

MOST: Final = 20


class Term(NamedTuple):
    """A word of the vocabulary. In `form`, N stands for a number, which may be left out for 1."""

    form: str
    meaning: str


STEPS: Final[dict[str, Term]] = {
    "crypto": Term("N crypto", "Gain crypto for this turn."),
    "maneuvers": Term("N maneuvers", "Gain maneuvers for this turn. They count in a fight too."),
    "combat": Term("N combat", "Maneuvers that count only when the card is committed to a fight."),
    "influence": Term("N influence", "Gain influence tokens."),
    "lose": Term("lose N influence", "Lose influence tokens, as far as you have any."),
    "draw": Term("draw N", "Draw cards."),
    "discard": Term("discard N", "Discard cards from your hand."),
    "rivals discard": Term("rivals discard N", "Each rival discards cards of their own choice."),
    "scrap": Term("scrap N", "You may remove cards, in hand or played, from the game at no cost."),
    "move": Term("move N", "You may move that many steps at no cost."),
    "jump": Term("jump", "You may put your ship in any sector. No mine goes off."),
    "inflict": Term("inflict N", "A rival of your choice gets a System Failure, that many times."),
    "lay mine": Term("lay mine", "You may lay a mine token from your hold (E9)."),
    "psychokinetic": Term("psychokinetic", "You may herd, unleash or summon (E12 to E15)."),
    "nothing": Term("nothing", "No effect. As an option, it makes the other one voluntary."),
}

CONDITIONS: Final[dict[str, Term]] = {
    "own sector": Term("own sector", "You control the sector where your ship is."),
    "rival here": Term("rival here", "A rival's ship is in your sector."),
    "in": Term("in SECTOR", "Your ship is in that sector."),
    "control": Term("control SECTOR", "You control that sector."),
    "sectors": Term("N sectors", "You control at least that many sectors."),
    "minerals": Term("N minerals", "You have at least that many minerals in your hold."),
    "played": Term("N played", "You have played at least that many other cards this turn."),
}


class Step(NamedTuple):
    kind: str  # a key of STEPS
    amount: int


class Condition(NamedTuple):
    kind: str  # a key of CONDITIONS
    amount: int = 1
    sector: str = ""


class Clause(NamedTuple):
    """The player chooses one of `options`, if there are several."""

    condition: Condition | None
    options: tuple[tuple[Step, ...], ...]


Effect = tuple[Clause, ...]

# Words that make a step read well and add nothing to it.
_FILLER: Final = ("a", "an", "card", "cards", "gain", "get", "you", "each", "have", "may")
_SAME: Final = {
    "maneuver": "maneuvers",
    "manoeuvre": "maneuvers",
    "manoeuvres": "maneuvers",
    "manewr": "maneuvers",
    "manewry": "maneuvers",
    "manewrow": "maneuvers",
    "cryptos": "crypto",
    "krypto": "crypto",
    "lose influence": "lose",
    "rival discards": "rivals discard",
    "trash": "scrap",
    "remove": "scrap",
    "inflict system failure": "inflict",
    "sector": "sectors",
    "control sectors": "sectors",
    "mineral": "minerals",
}
_VOLUNTARY: Final = ("scrap", "move", "jump", "lay mine", "psychokinetic")


def parse_effect(text: str) -> Effect:
    """Raises `Refusal`, with the part at fault and what may stand there. Blank is no effect."""
    parts = [fold(part).strip(" .") for part in re.split(r"[;\n]|\.\s", text)]
    return tuple([_clause(part) for part in parts if part.strip("-")])


def option_text(option: tuple[Step, ...]) -> str:
    """An option in the vocabulary's own spelling."""
    texts = [STEPS[step.kind].form.replace("N", str(step.amount)) for step in option]
    return " and ".join(["1 maneuver" if text == "1 maneuvers" else text for text in texts])


def _clause(text: str) -> Clause:
    condition: Condition | None = None
    if text.startswith("if "):
        halves = re.split(r",? then |[:,]", text[3:], maxsplit=1)
        if len(halves) < 2:
            raise _fault(f'"{text}" needs a colon after its condition: `if own sector: draw 1`.')
        condition, text = _condition(halves[0].strip()), halves[1]
    options = [_option(option) for option in re.split(r",? ?\bor\b|/", text)]
    return Clause(condition, tuple(options))


def _option(text: str) -> tuple[Step, ...]:
    parts = re.split(r",? ?\band\b|[,&]|(?<=[a-z]) ?\+", text)
    return tuple([_step(part.strip()) for part in parts])


def _step(text: str) -> Step:
    if not text:
        raise _fault("An `and`, an `or` or a condition has nothing beside it. Add a step there.")
    if "if" in text.split():
        raise _fault(
            f'In "{text}", the condition must open a clause of its own: '
            "`1 crypto; if own sector: draw 1`."
        )
    kind, amount = _term(text, STEPS, "an effect")
    if "may" in text.split() and kind not in _VOLUNTARY:
        raise _fault(f'Write "{text}" as a choice: `{STEPS[kind].form} or nothing`.')
    return Step(kind, amount)


def _condition(text: str) -> Condition:
    word, _, rest = text.removeprefix("you ").partition(" ")
    sector = sector_name(rest)
    if sector is not None and word in ("in", "at", "control"):
        return Condition("control" if word == "control" else "in", 1, sector)
    kind, amount = _term(text.removeprefix("in "), CONDITIONS, "a condition")
    if kind in ("in", "control"):
        raise _fault(f'"{text}" needs a sector, as in `if {kind} Wreck Bay: draw 1`.')
    return Condition(kind, amount)


def _term(text: str, terms: dict[str, Term], what: str) -> tuple[str, int]:
    numbers = re.findall(r"[0-9]+", text)
    bare = re.sub(r"\+?[0-9]+", " ", text)
    words = " ".join([word for word in bare.split() if word not in _FILLER])
    kind = _SAME.get(words, words)
    if kind not in terms:
        forms = ", ".join([f"`{term.form}`" for term in terms.values()])
        raise _fault(f'"{text}" is not {what}.{did_you_mean(words, terms)} Write one of {forms}.')
    form = terms[kind].form
    amount = int(numbers[0][:9]) if numbers else 1
    if len(numbers) > 1 or (amount != 1 and "N" not in form):
        raise _fault(f'"{text}" has a number too many. Write `{form}`.')
    if not 1 <= amount <= MOST:
        raise _fault(f'The number in "{text}" must be from 1 to {MOST}.')
    return kind, amount


def _fault(message: str) -> Refusal:
    return Refusal("bad-effect", message)
