"""The sentences and pictures that several reports share: how sure we are, and what stands out."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Final

from analyzer.stats.estimators.effects import Effect
from analyzer.stats.estimators.estimates import Gap, Rate
from analyzer.stats.estimators.intervals import ENOUGH_GAMES
from analyzer.stats.reports.links import Link
from analyzer.stats.reports.parts import (
    Cell,
    Dot,
    Picture,
    Report,
    effect_cell,
    in_100,
    rate_cell,
    text_cell,
)
from analyzer.stats.samples import MOST_MODELLED
from analyzer.stats.scope import Census
from analyzer.words import joined, listed, number, say, say_n

MOST_DOTS: Final = 6
# A side of a comparison with fewer games than this is left out of the sentence.
COMPARABLE: Final = 10
NOTE_TURNS: Final = say("Record a game turn by turn to fill this.")
PAR_TICK: Final = say("The line is an average player.")


def certainty(games: int) -> str:
    """How sure an answer is, in plain words."""
    if not games:
        return ""
    if games < ENOUGH_GAMES:
        return say_n(
            "Only {n} game so far, so this may be luck.",
            "Only {n} games so far, so this may be luck.",
            games,
        )
    return say_n("This rests on {n} game.", "This rests on {n:,} games.", games)


def tops(values: Mapping[str, float]) -> list[str]:
    """Everything that has the highest value, so that no tie is told as a win."""
    best = max(values.values(), default=0.0)
    return [name for name, value in values.items() if value > best - 1e-9]


def quoted(names: Iterable[str], most: int = 2) -> str:
    return listed([say("“{name}”", name=name) for name in names], most)


def par_words(gap: Gap) -> str:
    """What an average player would have done in the games of a figure."""
    return say("An average player would have won {wins}.", wins=number(gap.expected * gap.games))


def rate_dot(label: Cell, figure: Rate, link: Link | None, *, marked: bool = False) -> Dot:
    words = say("{count} of {games:,}", count=number(figure.count), games=figure.games)
    return Dot(label, rate_cell(figure, link), words, marked=marked)


def wins_dot(label: str, gap: Gap) -> Dot:
    """A win share, with what was expected as the tick."""
    wins, base = gap.win_share * gap.games, gap.expected
    figure = Rate(wins, gap.games, gap.win_share, gap.low + base, gap.high + base)
    return rate_dot(text_cell(label), figure, None)._replace(tick=base)


def standouts(effects: Mapping[str, Effect]) -> str:
    """What a ranking found, which is usually nothing."""
    if all(effect.verdict == "too few" for effect in effects.values()):
        return say("It is too early to say which go with winning.")
    better, worse = (_named(effects, verdict) for verdict in ("strong", "weak"))
    if better and worse:
        return say(
            "Players won more than expected with {better}, and less with {worse}.",
            better=quoted(better),
            worse=quoted(worse),
        )
    if better:
        return say("Players won more than expected with {better}.", better=quoted(better))
    if worse:
        return say("Players won less than expected with {worse}.", worse=quoted(worse))
    return say("None clearly goes with winning or losing.")


def standout_picture(effects: Mapping[str, Effect]) -> Picture | None:
    """The best and the worst of a ranking, if anything stands out."""
    better, worse = (_named(effects, verdict) for verdict in ("strong", "weak"))
    better = better[: max(MOST_DOTS // 2, MOST_DOTS - len(worse))]
    dots = [
        Dot(text_cell(name), effect_cell(gap), in_100(gap.estimate), 0.0)
        for name in [*better, *reversed(worse[: MOST_DOTS - len(better)])]
        if (gap := effects[name].adjusted)
    ]
    tick = say("The line is a player doing as well without it.")
    return Picture(say("Extra wins in 100 games"), dots, tick) if dots else None


def _named(effects: Mapping[str, Effect], verdict: str) -> list[str]:
    sizes = {
        name: abs(one.adjusted.estimate)
        for name, one in effects.items()
        if one.adjusted and one.verdict == verdict
    }
    return sorted(sizes, key=lambda name: -sizes[name])


def ranking_certainty(games: int, effects: Iterable[Effect]) -> str:
    if any(effect.verdict in ("strong", "weak") for effect in effects):
        caution = say("That is more than luck, but does not show what causes the wins.")
        return joined([certainty(games), caution])
    return certainty(games)


def unseen(effects: Iterable[Effect]) -> str:
    """What the adjusted effects could not allow for."""
    results = max([effect.result_logs for effect in effects], default=0)
    if not results:
        return ""
    return say_n(
        "{n} game is only a result, so its cards, System Failures and unnoted sectors could not be "
        "allowed for.",
        "{n:,} games are only results, so their cards, System Failures and unnoted sectors could "
        "not be allowed for.",
        results,
    )


def effects_note(scope: Census, effects: Sequence[Effect] = ()) -> str:
    """The method, under a table of effects."""
    method = say(
        "Effects are extra wins in 100 games. Raw is against an average player. Adjusted is "
        "against the same person with the same influence, seat, cards, sectors and System "
        "Failures, but without this. A verdict needs {enough} games, and allows for how many "
        "things were tried.",
        enough=ENOUGH_GAMES,
    )
    drawn = say(
        "Adjusted effects use at most about {most:,} games, drawn by lot.", most=MOST_MODELLED
    )
    return joined([method, unseen(effects), drawn if scope.games > MOST_MODELLED else ""])


def first_of(shown: int, total: int) -> str:
    if shown >= total:
        return ""
    return say("These are the first {shown:,} of {total:,}.", shown=shown, total=total)


def counted_words(scope: Census, report: Report) -> str:
    """How many games of which kind a page rests on, and how many it left out."""
    result, table, full = (scope.logs[detail] for detail in ("result", "table", "full"))
    left_out = []
    if result and report.sections and not any(one.logs.results for one in report.sections):
        left_out.append(
            say_n("{n} result log without turns", "{n:,} result logs without turns", result)
        )
        result = 0
    if scope.unfinished_left_out:
        left_out.append(
            say_n(
                "{n} game that ended early or that a player left",
                "{n:,} games that ended early or that a player left",
                scope.unfinished_left_out,
            )
        )
    if scope.off_map:
        left_out.append(
            say_n(
                "{n} game not known to have this sector",
                "{n:,} games not known to have this sector",
                scope.off_map,
            )
        )
    kinds = {
        say_n("{n} result log", "{n:,} result logs", result): result,
        say_n("{n} table log", "{n:,} table logs", table): table,
        say_n("{n} full log", "{n:,} full logs", full): full,
    }
    counted = [words for words, games in kinds.items() if games]
    return joined(
        [
            say("Counted: {logs}.", logs=listed(counted))
            if counted
            else say("No game is counted."),
            say("Left out: {games}.", games=listed(left_out)) if left_out else "",
        ]
    )
