"""What an experiment found, in a player's words: for each comparison a verdict and its figures."""

from collections.abc import Callable
from math import ceil, floor, log10
from typing import Final, NamedTuple

from analyzer.analysis.experiments.result import Estimate, Experiment
from analyzer.stats.estimators.tried import SETTLED
from analyzer.words import joined, percent, phrase, say, say_n, term

Sentence = Callable[..., str]


class _Wording(NamedTuple):
    """The first arm did better, worse or about as well, and then both arms' figures."""

    better: Sentence
    worse: Sentence
    alike: Sentence
    figures: Sentence


_AGAINST_TOKENS: Final = (
    phrase("It was worth more than its influence in tokens."),
    phrase("Its influence in tokens, which nobody can conquer, was worth more."),
    phrase("It was worth about as much as its influence in tokens."),
)
# By the kind, and the arm that the first is compared with.
_WORDINGS: Final = {
    ("take", "lost"): _Wording(
        phrase("Keeping {sector} helped its holder to win."),
        phrase("Keeping {sector} cost its holder wins."),
        phrase("Keeping {sector} made little or no difference to its holder."),
        phrase("Holders won {first} of games when they kept it, and {second} when they lost it."),
    ),
    ("take", "influence"): _Wording(
        *_AGAINST_TOKENS, phrase("Holders who were paid its influence instead won {second}.")
    ),
    ("market", "not_on_sale"): _Wording(
        phrase("The cards of {sector} helped to win."),
        phrase("The bots did better without the cards of {sector}."),
        phrase("The cards of {sector} made little or no difference."),
        phrase("A player won {first} of games with them on sale, and {second} without."),
    ),
    ("gift", "nothing"): _Wording(
        phrase("A gift of {sector} helped to win."),
        phrase("A gift of {sector} cost wins."),
        phrase("A gift of {sector} made little or no difference."),
        phrase("A player won {first} of games with it, and {second} without."),
    ),
    ("gift", "influence"): _Wording(
        *_AGAINST_TOKENS, phrase("Given only its influence, the player won {second}.")
    ),
    ("gift", "other"): _Wording(
        phrase("It was worth more than the other sector."),
        phrase("The other sector was worth more."),
        phrase("It was worth about as much as the other sector."),
        phrase("Given another special sector, the player won {second}."),
    ),
    ("ability", "off"): _Wording(
        phrase("The ability of {sector} helped to win."),
        phrase("The bots did better without the ability of {sector}."),
        phrase("The ability of {sector} made little or no difference."),
        phrase(
            "A player who was given the sector won {first} with its ability, and {second} without."
        ),
    ),
    ("map", "without"): _Wording(
        phrase("With {sector} on the map, an early lead held more often."),
        phrase("With {sector} on the map, an early lead held less often."),
        phrase("With {sector} on the map, an early lead held about as often as without."),
        phrase(
            "The leader after round {round} won {first} of games with it, and {second} without."
        ),
    ),
    ("bots", "second"): _Wording(
        phrase("The bot {one} did better than {other}."),
        phrase("The bot {other} did better than {one}."),
        phrase("The bots {one} and {other} did about equally well."),
        phrase("In the same seat, {one} won {first} of games and {other} won {second}."),
    ),
    ("packs", "second"): _Wording(
        phrase("An early lead held more often under {one}."),
        phrase("An early lead held more often under {other}."),
        phrase("An early lead held about as often under both packs."),
        phrase(
            "The leader after round {round} won {first} under {one}, and {second} under {other}."
        ),
    ),
}


class Verdict(NamedTuple):
    """`claim` is empty if the games were too few to make one."""

    claim: str
    figures: str


def verdicts(result: Experiment) -> list[Verdict]:
    """The comparison that the experiment is about comes first."""
    main, first = result.measures[0], result.arms[0]
    found = []
    for arm in result.arms[1:]:
        gap, wording = main.differences[arm.key], _WORDINGS[result.kind, arm.key]
        blanks = {
            "sector": term(result.sector or ""),
            "round": result.round,
            "one": first.label,
            "other": arm.label,
            "first": percent(main.arms[first.key].estimate),
            "second": percent(main.arms[arm.key].estimate),
        }
        claim = wording.alike
        if gap.clear:
            claim = wording.better if gap.estimate > 0 else wording.worse
        found.append(Verdict(claim(**blanks) if _settled(gap) else "", wording.figures(**blanks)))
    return found


def headline(result: Experiment) -> str:
    return verdicts(result)[0].claim or say("Too few games to tell.")


def answer(result: Experiment) -> str:
    """The main comparison alone."""
    return joined([headline(result), verdicts(result)[0].figures])


def beside_it(result: Experiment) -> str:
    """The other comparisons."""
    return joined([part for verdict in verdicts(result)[1:] for part in verdict])


def sureness(result: Experiment) -> str:
    if needed := games_needed(result):
        return say_n(
            "Only {n:,} game of each kind was played, so a gap may be luck. "
            "About {needed:,} would settle it.",
            "Only {n:,} games of each kind were played, so a gap may be luck. "
            "About {needed:,} would settle it.",
            result.games,
            needed=needed,
        )
    margin = ceil(100 * margin_of(result))
    return say(
        "After {games:,} games of each kind, luck could move that gap by about {margin}.",
        games=result.games,
        margin=say_n("{n} win in 100", "{n} wins in 100", margin),
    )


def finding(result: Experiment) -> str:
    return joined([answer(result), sureness(result), beside_it(result)])


def games_needed(result: Experiment) -> int | None:
    """How many games would settle the main comparison, if these did not."""
    if _settled(_main_gap(result)):
        return None
    needed = result.games * (margin_of(result) / SETTLED) ** 2
    step: int = 10 ** max(2, floor(log10(needed)) - 1)
    return ceil(needed / step) * step


def margin_of(result: Experiment) -> float:
    """Half the width of the main comparison's interval."""
    return _margin(_main_gap(result))


def _main_gap(result: Experiment) -> Estimate:
    return result.measures[0].differences[result.arms[1].key]


def _settled(gap: Estimate) -> bool:
    return gap.clear or _margin(gap) <= SETTLED


def _margin(gap: Estimate) -> float:
    return ((gap.high or 0) - (gap.low or 0)) / 2
