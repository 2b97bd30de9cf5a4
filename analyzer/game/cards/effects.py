"""The words in which a card's effect is written, and the shape of one that has been read.

An effect is clauses divided by `;`. A clause may open with `when TRIGGER:` and `if CONDITION:`, and
is one option, or several divided by `or`. An option is steps divided by `and`. The steps are
declared here, what qualifies them in `qualifiers.py`, and the Polish in `effect_polish.py`.
"""

from collections.abc import Callable
from typing import Final, Literal, NamedTuple

from analyzer.words import phrase, say, say_as, say_n

# How a step comes about: the engine does it alone, or a player must or may answer it.
Agency = Literal["automatic", "must", "may", "rivals must", "inert"]


class Term(NamedTuple):
    """A word of the vocabulary. In `form`, N stands for a number, which may be left out for 1.

    A catalogue may give `form` only in a spelling that `effect_syntax` reads.
    `words` reads it back, and is given `n` if it has a number. `also` lists other spellings,
    without numbers or filler and divided by commas. `due` is what a full log is told while a step
    waits for its action, with the blanks `player`, `sector` and `amount`. A step that `needs_turn`
    does nothing on a rival's turn.
    """

    form: str
    meaning: str
    words: Callable[..., str]
    also: str = ""
    agency: Agency = "automatic"
    due: Callable[..., str] | None = None
    needs_turn: bool = False


# A step's key is also the kind of `Pending` that it becomes. `docs/extending.md` has the recipe.
STEPS: Final[dict[str, Term]] = {
    "crypto": Term(
        say_as("effect as typed", "N crypto"),
        say("Gain crypto for this turn."),
        lambda n: say_n("gain {n} crypto", "gain {n} crypto", n),
        "cryptos",
        needs_turn=True,
    ),
    "maneuvers": Term(
        say_as("effect as typed", "N maneuvers"),
        say("Gain maneuvers for this turn. They count in a fight too."),
        lambda n: say_n("gain {n} maneuver", "gain {n} maneuvers", n),
        "maneuver, manoeuvre, manoeuvres",
    ),
    "combat": Term(
        say_as("effect as typed", "N combat"),
        say("Maneuvers that count only when the card is committed to a fight."),
        lambda n: say_n("gain {n} maneuver in a fight", "gain {n} maneuvers in a fight", n),
        "maneuver in fight, maneuvers in fight, maneuver in combat, maneuvers in combat",
        "inert",
    ),
    "influence": Term(
        say_as("effect as typed", "N influence"),
        say("Gain influence tokens."),
        lambda n: say_n("gain {n} influence", "gain {n} influence", n),
        "influence token, influence tokens",
        due=phrase("A card gives {player} {amount} influence."),
    ),
    "lose": Term(
        say_as("effect as typed", "lose N influence"),
        say("Lose influence tokens, as far as you have any."),
        lambda n: say_n("lose {n} influence", "lose {n} influence", n),
        "lose influence",
        due=phrase("A card costs {player} influence."),
    ),
    "minerals": Term(
        say_as("effect as typed", "N minerals"),
        say("Gain minerals: from the pool, or else from the nearest sector that has one."),
        lambda n: say_n("gain {n} mineral", "gain {n} minerals", n),
        "mineral, take mineral, take minerals",
        due=phrase("A card or an ability gives {player} minerals."),
    ),
    "fortress tokens": Term(
        say_as("effect as typed", "N fortress tokens"),
        say("Gain Fortress tokens, while the bank lasts."),
        lambda n: say_n("gain {n} Fortress token", "gain {n} Fortress tokens", n),
        "fortress token, take fortress token",
    ),
    "discount": Term(
        say_as("effect as typed", "N discount"),
        say("The next card that you buy this turn costs that much less."),
        lambda n: say_n(
            "pay {n} less for the next card that you buy this turn",
            "pay {n} less for the next card that you buy this turn",
            n,
        ),
        "next costs less, next buy costs less, next buy this turn costs less, "
        "next bought this turn costs less",
        needs_turn=True,
    ),
    "next buy on top": Term(
        say_as("effect as typed", "next buy on top"),
        say("The next card that you buy this turn goes on top of your deck."),
        phrase("put the next card that you buy this turn on top of your deck"),
        "next buy on top of deck, put next buy on top of deck, next buy goes on top of deck, "
        "put next buy this turn on top of deck",
        needs_turn=True,
    ),
    "draw": Term(
        say_as("effect as typed", "draw N"),
        say("Draw cards."),
        lambda n: say_n("draw {n} card", "draw {n} cards", n),
        due=phrase(
            "{player} must draw {amount}: from the deck, first any card that was put on top, and "
            "from the discard pile only once the deck has run out."
        ),
    ),
    "discard": Term(
        say_as("effect as typed", "discard N"),
        say("Discard cards from your hand."),
        lambda n: say_n("discard {n} card", "discard {n} cards", n),
        "discard from hand",
        "must",
        phrase("{player} must discard {amount} from the hand."),
    ),
    "rivals discard": Term(
        say_as("effect as typed", "rivals discard N"),
        say("Each rival discards cards of their own choice."),
        lambda n: say_n("make each rival discard {n} card", "make each rival discard {n} cards", n),
        "rival discards, opponents discard",
        "rivals must",
    ),
    "scrap": Term(
        say_as("effect as typed", "scrap N"),
        say("You may remove cards, in hand or played, from the game at no cost."),
        lambda n: say_n(
            "you may remove {n} card, in hand or played, from the game",
            "you may remove up to {n} cards, in hand or played, from the game",
            n,
        ),
        "trash, remove, remove from game",
        "may",
        phrase("{player} may remove a card in hand or just played, or decline."),
        True,
    ),
    "scrap from discard": Term(
        say_as("effect as typed", "scrap N from discard"),
        say("You may remove cards in your discard pile from the game at no cost."),
        lambda n: say_n(
            "you may remove {n} card in your discard pile from the game",
            "you may remove up to {n} cards in your discard pile from the game",
            n,
        ),
        "scrap from discard pile, scrap in discard pile, trash from discard, "
        "trash from discard pile, remove from discard, remove from discard pile",
        "may",
        phrase("{player} may remove a card in the discard pile, or decline."),
        True,
    ),
    "copy": Term(
        say_as("effect as typed", "copy"),
        say(
            "You may have the effect of another card that you played this turn, without its `copy`."
        ),
        phrase("you may copy the effect of another card that you played this turn"),
        "copy another, copy played, copy another played this turn, "
        "copy effect of another played this turn",
        "may",
        phrase("{player} may copy another card played this turn, or decline."),
        True,
    ),
    "move": Term(
        say_as("effect as typed", "move N"),
        say("You may move that many steps at no cost."),
        lambda n: say_n("you may move {n} step free", "you may move up to {n} steps free", n),
        "move step, move steps, move sector, move sectors",
        "may",
        phrase("{player} may move to an adjacent sector at no cost, or decline."),
        True,
    ),
    "jump": Term(
        say_as("effect as typed", "jump"),
        say("You may put your ship in any sector. No mine goes off."),
        phrase("you may put your ship in any sector"),
        "jump to any sector, move to any sector",
        "may",
        phrase("{player} may put the ship in any other sector, or decline."),
        True,
    ),
    "scout": Term(
        say_as("effect as typed", "scout N"),
        say("You may scout Hunt tokens in your ship's sector at no cost."),
        lambda n: say_n(
            "you may scout {n} Hunt token in your sector free",
            "you may scout up to {n} Hunt tokens in your sector free",
            n,
        ),
        "scout for free, scout for nothing, scout hunt token",
        "may",
        phrase("{player} may scout a Hunt token in the ship's sector at no cost, or decline."),
        True,
    ),
    "raise defence": Term(
        say_as("effect as typed", "raise defence N"),
        say("The defence of your ship's sector rises, up to its maximum."),
        lambda n: say_n(
            "raise the defence of your ship's sector by {n}",
            "raise the defence of your ship's sector by {n}",
            n,
        ),
        "raise defense, increase defence, increase defense, fortify",
        due=phrase("A card raises the defence of the sector where {player} is."),
    ),
    "lower defence": Term(
        say_as("effect as typed", "lower defence N"),
        say("The defence of your ship's sector falls, down to 0."),
        lambda n: say_n(
            "lower the defence of your ship's sector by {n}",
            "lower the defence of your ship's sector by {n}",
            n,
        ),
        "lower defense, reduce defence, reduce defense",
        due=phrase("A card lowers the defence of the sector where {player} is."),
    ),
    "inflict": Term(
        say_as("effect as typed", "inflict N"),
        say("A rival of your choice gets a System Failure, that many times."),
        lambda n: say_n(
            "give a rival of your choice {n} System Failure",
            "give {n} System Failures to rivals of your choice",
            n,
        ),
        "inflict system failure, inflict system failures, rival gets system failure, "
        "rival gains system failure",
        "must",
        phrase("{player} must give a rival a System Failure."),
    ),
    "inflict all": Term(
        say_as("effect as typed", "inflict all"),
        say("Each rival, in turn order, gets a System Failure while the bank lasts."),
        phrase("give each rival a System Failure"),
        "inflict all rivals, rivals get system failure, all rivals get system failure",
        due=phrase("A card of {player} gives each rival in turn a System Failure."),
    ),
    "lay mine": Term(
        say_as("effect as typed", "lay mine"),
        say("You may lay a mine token from your hold (E9)."),
        phrase("you may lay a mine from your hold"),
        "",
        "may",
        phrase("{player} may lay a mine, or decline (E9)."),
        True,
    ),
    "psychokinetic": Term(
        say_as("effect as typed", "psychokinetic"),
        say("You may herd, unleash or summon (E12 to E15)."),
        phrase("you may move a Hunt token, set one on a rival, or bring one back"),
        "",
        "may",
        phrase(
            "{player} may pick a Hunt token or, if the board has none, bring one back in the "
            "farthest sector, or decline (E12, E13, E15)."
        ),
        True,
    ),
    "nothing": Term(
        say_as("effect as typed", "nothing"),
        say("No effect. As an option, it makes the other one voluntary."),
        phrase("do nothing"),
        "no effect, none",
        "inert",
    ),
}


class Step(NamedTuple):
    kind: str  # a key of STEPS
    amount: int
    per: str = ""  # a key of COUNTS, by which the amount is multiplied


class Condition(NamedTuple):
    kind: str  # a key of CONDITIONS
    amount: int = 1
    sector: str = ""


class Clause(NamedTuple):
    """The player chooses one of `options`, if there are several."""

    condition: Condition | None
    options: tuple[tuple[Step, ...], ...]
    trigger: str = ""  # a key of TRIGGERS, or nothing for a clause that playing the card fires


Effect = tuple[Clause, ...]


def steps_of(effect: Effect) -> list[Step]:
    return [step for clause in effect for option in clause.options for step in option]


def option_text(option: tuple[Step, ...]) -> str:
    """An option in the vocabulary's own spelling."""
    return " and ".join([_step_text(step) for step in option])


def _step_text(step: Step) -> str:
    text = STEPS[step.kind].form.replace("N", str(step.amount))
    if text.startswith("1 "):
        text = text.removesuffix("s")
    return f"{text} per {step.per}" if step.per else text
