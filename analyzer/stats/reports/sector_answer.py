"""A sector's answer. It keeps apart what happened, what goes with winning, and what causes it."""

from analyzer.game.names import SPECIAL_SECTORS
from analyzer.stats.estimators.effects import Effect
from analyzer.stats.estimators.estimates import Rate
from analyzer.stats.estimators.intervals import ENOUGH_GAMES
from analyzer.stats.estimators.tried import Change, Tried
from analyzer.stats.labels import source_words
from analyzer.stats.questions.sector_results import Headline, RoundEffect, Sector
from analyzer.stats.reports.links import ExperimentLink, games_link
from analyzer.stats.reports.parts import Finding, out_of, rate_cell
from analyzer.stats.reports.wording import COMPARABLE, certainty, par_words, unseen
from analyzer.words import either, joined, listed, percent, phrase, say, say_n, term


def margin(result: Headline) -> str:
    """What happened, which comes first."""
    sector, decided, held = term(result.sector), result.decided, result.winner_held
    if decided and not decided.count:
        return say_n(
            "{sector} was not the margin of victory in the {n} game that can tell.",
            "{sector} was not the margin of victory in any of {n:,} games.",
            decided.games,
            sector=sector,
        )
    if decided:
        return say(
            "{sector} was the margin of victory in {games} ({share}).",
            sector=sector,
            games=_often(decided),
            share=percent(decided.rate),
        )
    if held:
        known = say("A winner held {sector} in {games}.", sector=sector, games=_often(held))
    else:
        known = say("How often {sector} decides is not known yet.", sector=sector)
    return joined([known, result.reason or ""])


def margin_certainty(result: Headline) -> str:
    figure = result.decided or result.winner_held
    if figure is None:
        return ""
    words = (
        phrase("In the long run, expect it to be the margin in {span} of games.")
        if result.decided
        else phrase("In the long run, expect a winner to hold it in {span} of games.")
    )
    return joined([certainty(figure.games), words(span=rate_cell(figure).interval)])


def in_brief(result: Headline) -> str:
    figure = result.decided or result.winner_held
    few = figure and figure.games < ENOUGH_GAMES
    return joined([margin(result), certainty(figure.games) if figure and few else ""])


def answer(result: Sector) -> str:
    if result.held and not result.held.count and not result.effect.raw:
        return joined([margin(result), say("Nobody has ended a game holding it.")])
    return joined([margin(result), _holders_in_brief(result.effect) if result.decided else ""])


def findings(result: Sector) -> list[Finding]:
    if not result.on_map and not result.experiment:
        return []
    sector, effect, tried = result.sector, result.effect, result.experiment
    held = games_link("held", sector, n=effect.round)
    return [
        Finding(say("How often was it the margin?"), _beside_the_others(result)),
        Finding(
            say("Do its holders win more?"),
            _holders(effect),
            [(say("See these games"), held)] if effect.raw else [],
        ),
        Finding(
            say("Is that because of the sector?"),
            joined([*_because(effect, tried), _reconciled(result)]),
            [(say("See the experiment"), ExperimentLink(tried.id))] if tried else [],
        ),
    ]


def influence_words(result: Headline) -> str:
    """What the sector was counted as, and whether that is a guess."""
    if not result.influence:
        return ""
    sector, values = term(result.sector), either(sorted({one.value for one in result.influence}))
    if result.assumed:
        return say(
            "{sector} counts as {values} influence here. That is an assumed figure, and the margin "
            "rests on it.",
            sector=sector,
            values=values,
        )
    return say(
        "{sector} counts as {values} influence (source: {sources}).",
        sector=sector,
        values=values,
        sources=either(map(source_words, sorted({one.source for one in result.influence}))),
    )


def _often(figure: Rate) -> str:
    return out_of(figure.count, figure.games)


def _beside_the_others(result: Headline) -> str:
    own = result.decided
    if own is None:
        return say("Not known yet. Note every final score, and who held the sector at the end.")
    others = sorted(
        (
            (one.decided, term(one.sector))
            for one in result.sectors
            if one.sector in SPECIAL_SECTORS and one.sector != result.sector
            if one.decided and min(one.decided.games, own.games) >= COMPARABLE
        ),
        key=lambda one: one[0].rate,
    )
    times = say(
        "In {games}, the winner held it and would not have been ahead without it.",
        games=_often(own),
    )
    never = say("Never yet: no winner has needed its influence to finish ahead.")
    silent = say_n(
        "{n} more game lacks its final holder or a score.",
        "{n:,} more games lack its final holder or a score.",
        result.on_map - own.games,
    )
    meaning = joined([times if own.count else never, silent if result.on_map > own.games else ""])
    if not others:
        return joined([meaning, say("There are too few games to compare it with other sectors.")])
    (least, lowest), (most, highest) = others[0], others[-1]
    if len(others) == 1:
        beside = say("For {sector} it was {games}.", sector=highest, games=_often(most))
    else:
        beside = say(
            "Other special sectors range from {least} ({lowest}) to {most} ({highest}).",
            least=_often(least),
            lowest=lowest,
            most=_often(most),
            highest=highest,
        )
    return joined([meaning, beside])


def _trend(effect: Effect) -> int | None:
    """Whether holders clearly win more (1) or less (-1) than par, or neither. None is too few."""
    raw = effect.raw
    if raw is None or raw.games < ENOUGH_GAMES:
        return None
    return (raw.low > 0) - (raw.high < 0)


def _holders_in_brief(effect: Effect) -> str:
    trend = _trend(effect)
    if trend is None:
        return say("It is too early to say whether its holders win more.")
    if trend == 0:
        return say("Its holders do not clearly win more or less than others.")
    if trend < 0:
        return say("Its holders win less often than others.")
    if effect.verdict == "strong":
        return say("Its holders win more often, even than players doing as well without it.")
    return say("Its holders win more often, but perhaps only because they were already doing well.")


def _holders(effect: RoundEffect) -> str:
    raw = effect.raw
    if raw is None and effect.left_out.nobody_held:
        return say("Not known yet: nobody has held it after round {round}.", round=effect.round)
    if raw is None:
        return say("Not known yet. Note who holds it after round {round}.", round=effect.round)
    verdict = {
        None: say("Too few games to tell."),
        1: say("Yes."),
        0: say("Not clearly."),
        -1: say("No, they win less."),
    }[_trend(effect)]
    record = say(
        "Whoever held it after round {round} won {games}.",
        round=effect.round,
        games=out_of(raw.win_share * raw.games, raw.games),
    )
    return joined([verdict, record, par_words(raw)])


def _because(effect: Effect, tried: Tried | None) -> list[str]:
    """The experiment leads, since only that can show a cause."""
    if tried:
        return [*_by_experiment(tried), _by_adjusting(effect), unseen([effect])]
    return [say("Only an experiment can show that."), _by_adjusting(effect), unseen([effect])]


def _by_experiment(tried: Tried) -> list[str]:
    verdict = {
        1: say("For bots, holding it does bring wins."),
        0: say("For bots, holding it made no clear difference."),
        -1: say("For bots, holding it costs wins."),
    }[_side(tried.over_lost)]
    if not tried.over_lost.settled:
        verdict = say("The experiment with bots was too small to tell.")
    figures = say_n(
        "In {n} simulated game (pack {pack}; bots {bots}), holders won {kept} when they kept "
        "it, and {lost} when it was taken away after round {round}.",
        "In {n:,} simulated games (pack {pack}; bots {bots}), holders won {kept} when they kept "
        "it, and {lost} when it was taken away after round {round}.",
        tried.games,
        pack=tried.pack,
        bots=listed(tried.bots, 2),
        kept=percent(tried.kept),
        lost=percent(tried.lost),
        round=tried.round,
    )
    tokens = say(
        "Given its influence in tokens instead, they won {paid}.", paid=percent(tried.paid)
    )
    return [verdict, figures, tokens]


def _by_adjusting(effect: Effect) -> str:
    gap = effect.adjusted
    if gap is None or effect.verdict == "too few":
        return say("The games on this page are too few to tell.") if effect.raw else ""
    if effect.one_sided:
        return say("With a record so one-sided, it cannot be told from the players who held it.")
    here = say(
        "In the games on this page, holders won {won}. With the same influence and cards but "
        "without the sector, we would expect {expected}.",
        expected=percent(gap.expected),
        won=percent(gap.win_share),
    )
    return joined([here, say("That gap may be luck.") if effect.verdict == "unclear" else ""])


def _reconciled(result: Sector) -> str:
    """Why the three answers differ, where they do."""
    effect, tried, gap = result.effect, result.experiment, result.effect.adjusted
    judged = gap is not None and effect.verdict != "too few" and not effect.one_sided
    if gap and judged:
        paid = tried.over_paid if tried and tried.round == effect.round else None
        if paid and (gap.low > paid.high or gap.high < paid.low):
            return say(
                "These games disagree with the experiment: their players may use the sector "
                "differently, or differ in ways that no log shows."
            )
        if effect.verdict != "strong" and effect.raw and max(gap.high, 0) < effect.raw.low:
            return say("So where holders already stand is enough to explain their wins.")
    no_help = tried and tried.over_lost.settled and _side(tried.over_lost) <= 0
    if no_help and result.decided and result.decided.count:
        return say("It can still be the margin: in a close game, every sector of the winner's is.")
    return ""


def _side(change: Change) -> int:
    return (change.low > 0) - (change.high < 0)
