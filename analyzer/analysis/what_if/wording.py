"""What a comparison of moves found, in a player's words."""

from typing import Final

from analyzer.analysis.what_if.moves import Verdict, WhatIf
from analyzer.analysis.what_if.review import CostlyChoice
from analyzer.words import say, say_n

VERDICTS: Final[dict[Verdict, str]] = {
    "made": say("chosen"),
    "better": say("better"),
    "worse": say("worse"),
    "within the noise": say("too close to tell"),
}


def what_if_answer(found: WhatIf) -> str:
    (made,) = [one for one in found.moves if one.made]
    others = [one for one in found.moves if not one.made]
    if better := [one for one in others if one.verdict == "better"]:
        return _was_better(better[0].words, better[0].wins.rate, made.words, made.wins.rate)
    if all(one.wins.rate == 0 for one in found.moves):
        return say(
            "“{move}” changed nothing: bots lost from here after every move.", move=made.words
        )
    if all(one.wins.rate == 1 for one in found.moves):
        return say(
            "“{move}” changed nothing: bots won from here after every move.", move=made.words
        )
    if all(one.verdict == "worse" for one in others):
        return _was_better(made.words, made.wins.rate, others[0].words, others[0].wins.rate)
    return say(
        "No other move was clearly better than “{move}”, which brought {wins}.",
        move=made.words,
        wins=_wins(made.wins.rate),
    )


def cost_of(choice: CostlyChoice) -> str:
    if choice.mistake:
        return _was_better(
            choice.instead_words, choice.instead_wins, choice.made_words, choice.made_wins
        )
    return say(
        "“{move}” may have been better than “{other}”: {wins}, against {others}. "
        "A gap this small may be luck.",
        move=choice.instead_words,
        other=choice.made_words,
        wins=_wins(choice.instead_wins),
        others=round(100 * choice.made_wins),
    )


def _was_better(move: str, wins: float, other: str, others: float) -> str:
    return say(
        "“{move}” was better than “{other}”: {wins}, against {others}.",
        move=move,
        other=other,
        wins=_wins(wins),
        others=round(100 * others),
    )


def _wins(share: float) -> str:
    return say_n("{n} win in 100", "{n} wins in 100", round(100 * share))
