"""One sector's page."""

from analyzer.game.names import SPECIAL_SECTORS
from analyzer.stats.estimators.effects import Effect
from analyzer.stats.questions.sector_results import Headline, Sector
from analyzer.stats.reports import expansion
from analyzer.stats.reports.links import PlayerLink, games_link
from analyzer.stats.reports.parts import (
    ANY_LOG,
    EFFECT_AXIS,
    WITH_TURNS,
    Plot,
    Report,
    Section,
    count_cell,
    effect_cell,
    effect_cells,
    few_games,
    games_words,
    mean_cell,
    rate_cell,
    text_cell,
)
from analyzer.stats.reports.sectors import beside, end_cells
from analyzer.words import either, percent


def answer(result: Headline) -> str:
    """The headline, with the other special sectors in the same breath."""
    name, decided, held = result.sector, result.decided, result.winner_held
    if held is None:
        return f"How often {name} decides is not known yet. {result.reason}"
    if decided is None:
        return f"A winner held {name} in {rate_cell(held).basis}. {result.reason}"
    cell = rate_cell(decided)
    opening = f"{name} was the margin of victory in {cell.basis} ({cell.text})"
    others = _other_rates(result)
    if not others:
        return f"{opening}."
    which = "the other special sectors" if name in SPECIAL_SECTORS else "the special sectors"
    (least, first), (most, last) = others[0], others[-1]
    if len(others) == 1:
        return f"{opening}, against {percent(most)} for {last}."
    if percent(least) == percent(most):
        return f"{opening}, against {percent(most)} for each of {which}."
    return f"{opening}; {which} range from {percent(least)} ({first}) to {percent(most)} ({last})."


def sector_report(result: Sector) -> Report:
    name = result.sector
    sections = [
        _at_the_end(result),
        beside(result),
        _by_round(result),
        _by_players(result),
        *_course(result),
        _holders(result),
        *expansion.sections(result),
    ]
    remarks = _worth(result.effect, name)
    return Report(name, answer(result), sections, [*remarks, *few_games(result.games)])


def influence_words(result: Headline) -> str:
    """What the sector was counted as, and whether that is a guess."""
    worth = result.influence
    values = either(sorted({one.value for one in worth}))
    if any(one.source == "assumed" for one in worth):
        return (
            f"{result.sector} counts as {values} influence here. That is an assumed figure, "
            "and “decided” rests on it."
        )
    sources = either(sorted({one.source for one in worth}))
    return f"{result.sector} counts as {values} influence (source: {sources})." if worth else ""


def _other_rates(result: Headline) -> list[tuple[float, str]]:
    return sorted(
        (one.decided.rate, one.sector)
        for one in result.sectors
        if one.decided and one.sector in SPECIAL_SECTORS and one.sector != result.sector
    )


def _worth(effect: Effect, name: str) -> list[str]:
    raw, adjusted = effect.raw, effect.adjusted
    if raw is None:
        return []
    words = (
        f"Whoever held it after round {effect.round} went on to win {percent(raw.win_share)} "
        f"of {games_words(raw.games)}, where par is {percent(raw.expected)}."
    )
    if adjusted is None:
        return [f"{words} {effect.reason}"]
    if adjusted.games < raw.games:
        won = percent(adjusted.win_share)
        words += f" In the {adjusted.games:,} that note the scores, they won {won}."
    return [
        f"{words} With the same influence and seat but without the sector, we would expect "
        f"{percent(adjusted.expected)}. {_verdict(effect, name)}."
    ]


def _verdict(effect: Effect, name: str) -> str:
    if effect.verdict == "too few":
        return f"Too few games to say what {name} is worth beyond its influence"
    if effect.one_sided:
        return f"With a record so one-sided, {name} cannot be told from the players who held it"
    if effect.verdict == "unclear":
        return f"No clear sign that {name} is worth more, or less, than its influence"
    side = "better" if effect.verdict == "strong" else "worse"
    return f"Holders of {name} did {side} than its influence alone would explain"


def _at_the_end(result: Sector) -> Section:
    name = result.sector
    held = rate_cell(result.held, games_link("held-at-end", name))
    return Section(
        "end",
        "At the end of the game",
        "",
        "decided",
        ANY_LOG,
        ("Sector", "Decided", "Winner held", "Anyone held"),
        [[text_cell(name), *end_cells(result, name), held]],
        result.reason or "",
        influence_words(result),
    )


def _by_round(result: Sector) -> Section:
    name = result.sector
    rows = [
        [
            text_cell(f"Round {one.round}"),
            *effect_cells(one, games_link("held", name, n=one.round))[:2],
            count_cell(one.left_out.nobody_held),
            count_cell(one.left_out.over_or_not_noted),
        ]
        for one in result.effects
    ]
    return Section(
        "rounds",
        "What holding it is worth",
        f"{_verdict(result.effect, name)} (round {result.effect.round})",
        "effect-adjusted",
        ANY_LOG,
        (
            "Held after",
            "Raw effect",
            "Adjusted effect",
            "Left out: nobody held it",
            "Left out: over, or not noted",
        ),
        rows if any(one.raw for one in result.effects) else [],
        f"No game notes a holder of {name} after a round that it went on past. A result can: add "
        "`after round 4`, with `holds` and `score` lines.",
        "Players who are ahead take sectors, so the raw effect flatters them. The adjusted effect "
        "compares the holder with a player in the same position.",
        Plot("dots", (1, 2), EFFECT_AXIS),
    )


def _by_players(result: Sector) -> Section:
    name, at = result.sector, result.effect.round
    rows = [
        [
            text_cell(f"{one.players} players"),
            *end_cells(one, name, players=one.players),
            *effect_cells(one.effect, games_link("held", name, n=at, players=one.players))[:2],
        ]
        for one in result.by_players
    ]
    return Section(
        "players",
        "By player count",
        "",
        "effect-raw",
        ANY_LOG,
        ("Players", "Decided", "Winner held", "Raw effect", "Adjusted effect"),
        rows,
        result.reason or "",
        f"The effects are for holding it after round {at}.",
    )


def _holders(result: Sector) -> Section:
    name, at = result.sector, result.effect.round
    rows = [
        [
            text_cell(one.player, PlayerLink(one.player)),
            effect_cell(one.with_it, games_link("held-by", name, one.player, n=at)),
            effect_cell(one.without, games_link("not-held-by", name, one.player, n=at)),
        ]
        for one in result.holders
    ]
    return Section(
        "holders",
        f"Who held it after round {at}",
        "",
        "holders",
        ANY_LOG,
        ("Player", "Against par, with it", "Against par, without it"),
        rows,
        f"No named player is noted as holding it after round {at}.",
        "The adjusted effect does not remove differences in skill. If the best player takes the "
        "sector most often, it looks better than it is.",
    )


def _course(result: Sector) -> list[Section]:
    name, first, changes = result.sector, result.first_taken, result.changes
    empty = f"Nobody has taken {name} in a table or full log."
    taken = changed = ""
    if first.round:
        ever, when = rate_cell(first.ever), mean_cell(first.round)
        taken = f"Taken in {ever.basis}, on average in round {when.text}"
        taken += f" ({when.interval})" if when.interval else ""
        changed = f"Once taken, it changed hands in {rate_cell(changes.ever).basis}"
    firsts = [
        [
            text_cell(str(one.round)),
            rate_cell(one.share, games_link("first-taken", name, n=one.round)),
        ]
        for one in first.by_round
    ]
    times = [
        [
            text_cell(str(one.times)),
            rate_cell(one.share, games_link("changes", name, n=one.times)),
        ]
        for one in changes.by_times
    ]
    plot, axis = Plot("bars", (1,), "Share of games"), "Of the games in which it was taken"
    return [
        Section(
            "first",
            "When it is first taken",
            taken,
            "first-taken-and-changes-of-hands",
            WITH_TURNS,
            ("Round", axis),
            firsts,
            empty,
            "",
            plot,
            False,
        ),
        Section(
            "changes",
            "How often it changes hands",
            changed,
            "first-taken-and-changes-of-hands",
            WITH_TURNS,
            ("Changes of hands", axis),
            times,
            empty,
            "Longer games leave more time for changes.",
            plot,
            False,
        ),
    ]
