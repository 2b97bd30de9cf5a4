"""What a card does, from the short text that an owner types: `2 crypto; draw 1`.

An effect is clauses divided by `;`. A clause may open with `if CONDITION:`, and is one option, or
several divided by `or`. An option is steps divided by `and`.
"""

import re
from typing import Final, Literal, NamedTuple

from analyzer.game.names import fold, sector_name
from analyzer.problems import Refusal, did_you_mean

MOST: Final = 20


# How a step comes about: the engine does it alone, or a player must or may answer it.
Agency = Literal["automatic", "must", "may", "rivals must", "inert"]


class Term(NamedTuple):
    """A word of the vocabulary. In `form`, N stands for a number, which may be left out for 1.

    `also` lists other spellings, without numbers and divided by commas. `due` is what a full log
    is told while the step waits for its action, with the blanks `player`, `sector` and `amount`.
    """

    form: str
    meaning: str
    also: str = ""
    agency: Agency = "automatic"
    due: str = ""


# A step's key is also the kind of `Pending` that it becomes. `docs/extending.md` has the recipe.
STEPS: Final[dict[str, Term]] = {
    "crypto": Term("N crypto", "Gain crypto for this turn.", "cryptos, krypto"),
    "maneuvers": Term(
        "N maneuvers",
        "Gain maneuvers for this turn. They count in a fight too.",
        "maneuver, manoeuvre, manoeuvres, manewr, manewry, manewrow",
    ),
    "combat": Term(
        "N combat",
        "Maneuvers that count only when the card is committed to a fight.",
        agency="inert",
    ),
    "influence": Term(
        "N influence",
        "Gain influence tokens.",
        due="The card just played gives {player} {amount} influence.",
    ),
    "lose": Term(
        "lose N influence",
        "Lose influence tokens, as far as you have any.",
        "lose influence",
        due="The card just played costs {player} influence.",
    ),
    "draw": Term(
        "draw N",
        "Draw cards.",
        due="{player} must draw {amount}: from the deck, and from the discard pile only once the "
        "deck has run out.",
    ),
    "discard": Term(
        "discard N",
        "Discard cards from your hand.",
        agency="must",
        due="{player} must discard {amount} from the hand.",
    ),
    "rivals discard": Term(
        "rivals discard N",
        "Each rival discards cards of their own choice.",
        "rival discards",
        "rivals must",
    ),
    "scrap": Term(
        "scrap N",
        "You may remove cards, in hand or played, from the game at no cost.",
        "trash, remove",
        "may",
        "{player} may remove a card in hand or just played, or decline.",
    ),
    "move": Term(
        "move N",
        "You may move that many steps at no cost.",
        agency="may",
        due="{player} may move to an adjacent sector at no cost, or decline.",
    ),
    "jump": Term(
        "jump",
        "You may put your ship in any sector. No mine goes off.",
        agency="may",
        due="{player} may put the ship in any other sector, or decline.",
    ),
    "inflict": Term(
        "inflict N",
        "A rival of your choice gets a System Failure, that many times.",
        "inflict system failure",
        "must",
        "{player} must give a rival a System Failure.",
    ),
    "lay mine": Term(
        "lay mine",
        "You may lay a mine token from your hold (E9).",
        agency="may",
        due="{player} may lay a mine, or decline (E9).",
    ),
    "psychokinetic": Term(
        "psychokinetic",
        "You may herd, unleash or summon (E12 to E15).",
        agency="may",
        due="{player} may pick a Hunt token or, if the board has none, bring one back in the "
        "farthest sector, or decline (E12, E13, E15).",
    ),
    "nothing": Term(
        "nothing", "No effect. As an option, it makes the other one voluntary.", agency="inert"
    ),
}

CONDITIONS: Final[dict[str, Term]] = {
    "own sector": Term("own sector", "You control the sector where your ship is."),
    "rival here": Term("rival here", "A rival's ship is in your sector."),
    "in": Term("in SECTOR", "Your ship is in that sector."),
    "control": Term("control SECTOR", "You control that sector."),
    "sectors": Term(
        "N sectors", "You control at least that many sectors.", "sector, control sectors"
    ),
    "minerals": Term("N minerals", "You have at least that many minerals in your hold.", "mineral"),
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
    if "may" in text.split() and STEPS[kind].agency != "may":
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
    kinds = [key for key, term in terms.items() if words == key or words in term.also.split(", ")]
    if not words or not kinds:
        forms = ", ".join([f"`{term.form}`" for term in terms.values()])
        raise _fault(f'"{text}" is not {what}.{did_you_mean(words, terms)} Write one of {forms}.')
    kind = kinds[0]
    form = terms[kind].form
    amount = int(numbers[0][:9]) if numbers else 1
    if len(numbers) > 1 or (amount != 1 and "N" not in form):
        raise _fault(f'"{text}" has a number too many. Write `{form}`.')
    if not 1 <= amount <= MOST:
        raise _fault(f'The number in "{text}" must be from 1 to {MOST}.')
    return kind, amount


def _fault(message: str) -> Refusal:
    return Refusal("bad-effect", message)
