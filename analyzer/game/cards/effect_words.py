"""An effect read back in plain words, and what in it the engine cannot carry out."""

from analyzer.game.cards.effect_syntax import parse_effect
from analyzer.game.cards.effects import STEPS, Clause, Condition, Step
from analyzer.game.cards.qualifiers import ATTACKED, CONDITIONS, COUNTS, TRIGGERS
from analyzer.words import joined, listed, phrase, say, term


def effect_words(text: str, ability: bool = False) -> str:
    """Of a card, or of a sector's `ability`. Raises `Refusal` for a text that is no effect."""
    clauses = parse_effect(text)
    plain = [one for one in clauses if _is_plain(one)]
    if len(plain) == len(clauses) > 1:
        clauses = (Clause(None, (tuple([step for one in plain for step in one.options[0]]),)),)
    opening = phrase("When used: {effect}") if ability else phrase("When played: {effect}")
    sentences: list[str] = []
    for at, one in enumerate(clauses):
        words = TRIGGERS[one.trigger].words if one.trigger else opening
        if at and one.trigger == clauses[at - 1].trigger:
            words = phrase("Then: {effect}")
        sentences.append(words(effect=_clause_words(one)))
    return joined(sentences) or say("It does nothing.")


def option_words(option: tuple[Step, ...]) -> str:
    return listed([_step_words(step) for step in option])


def idle_parts(text: str) -> list[str]:
    """A sentence for each step that is valid, but can never do anything where it stands."""
    found: list[str] = []
    for clause in parse_effect(text):
        for step in [step for option in clause.options for step in option]:
            written = _step_words(step)
            if clause.trigger == ATTACKED:
                if STEPS[step.kind].needs_turn:
                    found.append(say('"{step}" does nothing on a rival\'s turn.', step=written))
            elif step.kind == "combat" and (clause.trigger or clause.condition is not None):
                found.append(
                    say(
                        '"{step}" never counts here: a committed card fights only with what it '
                        "has without a condition.",
                        step=written,
                    )
                )
    return found


def _is_plain(clause: Clause) -> bool:
    return not clause.trigger and clause.condition is None and len(clause.options) == 1


def _clause_words(clause: Clause) -> str:
    options = [option_words(option) for option in clause.options]
    effect = options[-1]
    for option in reversed(options[:-1]):
        effect = say("{option}, or {other}", option=option, other=effect)
    if len(options) > 1:
        effect = say("either {options}", options=effect)
    if clause.condition is not None:
        effect = say("if {condition}, {effect}", condition=_holds(clause.condition), effect=effect)
    return say("{effect}.", effect=effect)


def _holds(condition: Condition) -> str:
    return CONDITIONS[condition.kind].words(
        **({"sector": term(condition.sector)} if condition.sector else {"n": condition.amount})
    )


def _step_words(step: Step) -> str:
    words = STEPS[step.kind].words(n=step.amount)
    return COUNTS[step.per].words(step=words) if step.per else words
