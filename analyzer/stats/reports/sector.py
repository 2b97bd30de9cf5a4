"""One sector's page: its answer, and the tables behind that."""

from dataclasses import replace

from analyzer.stats.questions.sector_results import Sector
from analyzer.stats.reports import expansion, sector_answer
from analyzer.stats.reports.links import PlayerLink, games_link
from analyzer.stats.reports.parts import (
    ANY_LOG,
    EFFECT_AXIS,
    EFFECT_COLUMNS,
    WITH_TURNS,
    Plot,
    Report,
    Section,
    count_cell,
    effect_cell,
    effect_cells,
    out_of,
    rate_cell,
    text_cell,
)
from analyzer.stats.reports.sectors import (
    END_COLUMNS,
    NOTE_HOLDERS,
    beside,
    end_cells,
    margins_picture,
)
from analyzer.stats.reports.wording import NOTE_TURNS, effects_note, first_of
from analyzer.words import joined, number, say, term

answer = sector_answer.in_brief


def sector_report(result: Sector) -> Report:
    sections = [
        _at_the_end(result),
        beside(result),
        _by_round(result),
        _by_players(result),
        *_course(result),
        _holders(result),
        *expansion.sections(result),
    ]
    return Report(
        term(result.sector),
        sector_answer.answer(result),
        sections,
        certainty=sector_answer.margin_certainty(result),
        picture=margins_picture(result.sectors, result.sector) if result.decided else None,
        findings=sector_answer.findings(result),
    )


def _at_the_end(result: Sector) -> Section:
    name, won = result.sector, result.winner_held
    held = rate_cell(result.held, games_link("held-at-end", name))
    return Section(
        "end",
        say("At the end of the game"),
        say("A winner held it in {games}.", games=out_of(won.count, won.games)) if won else "",
        "decided",
        ANY_LOG,
        (say("Sector"), *END_COLUMNS, say("Anyone held")),
        [[text_cell(term(name)), *end_cells(result, name), held]],
        NOTE_HOLDERS,
        sector_answer.influence_words(result),
    )


def _by_round(result: Sector) -> Section:
    rows = [
        [
            text_cell(say("Round {round}", round=one.round)),
            *effect_cells(one, games_link("held", result.sector, n=one.round))[:2],
            count_cell(one.left_out.nobody_held),
            count_cell(one.left_out.over_or_not_noted),
        ]
        for one in result.effects
    ]
    return Section(
        "rounds",
        say("How its holders do, round by round"),
        "",
        "effect-adjusted",
        ANY_LOG,
        (
            say("Held after"),
            *EFFECT_COLUMNS[:2],
            say("Left out: nobody held it"),
            say("Left out: over, or not noted"),
        ),
        rows if any(one.raw for one in result.effects) else [],
        say(
            "Note the scores and its holder after round {round} to fill this.",
            round=result.effect.round,
        ),
        effects_note(result.scope, result.effects),
        Plot("dots", (1, 2), EFFECT_AXIS),
        conclusion=2,
    )


def _by_players(result: Sector) -> Section:
    name, at = result.sector, result.effect.round
    rows = [
        [
            text_cell(say("{count} players", count=one.players)),
            *end_cells(one, name, one.players),
            *effect_cells(one.effect, games_link("held", name, n=at, size=one.players))[:2],
        ]
        for one in result.by_players
    ]
    return Section(
        "players",
        say("By player count"),
        "",
        "effect-raw",
        ANY_LOG,
        (say("Players"), *END_COLUMNS, *EFFECT_COLUMNS[:2]),
        rows,
        NOTE_HOLDERS,
        say(
            "The effects are extra wins in 100 games, for holding it after round {round}.", round=at
        ),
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
    note = say("Extra wins in 100 games, against an average player.")
    return Section(
        "holders",
        say("Who held it after round {round}", round=at),
        "",
        "holders",
        ANY_LOG,
        (say("Player"), say("Against par, with it"), say("Against par, without it")),
        rows,
        say("Note its holder after round {round} to fill this.", round=at),
        joined([note, first_of(len(rows), result.all_holders)]),
    )


def _course(result: Sector) -> list[Section]:
    name, first, changes = result.sector, result.first_taken, result.changes
    taken = changed = ""
    if first.round:
        taken = say(
            "Taken in {games}, on average in round {round}.",
            games=rate_cell(first.ever).basis,
            round=number(first.round.mean),
        )
        changed = say(
            "Once taken, it changed hands in {games}.", games=rate_cell(changes.ever).basis
        )
    firsts = [
        [
            text_cell(str(one.round)),
            rate_cell(one.share, games_link("first-taken", name, n=one.round)),
        ]
        for one in first.by_round
    ]
    times = [
        [text_cell(str(one.times)), rate_cell(one.share, games_link("changes", name, n=one.times))]
        for one in changes.by_times
    ]
    share = say("Of the games in which it was taken")
    when = Section(
        "first",
        say("When it is first taken"),
        taken,
        "first-taken-and-changes-of-hands",
        WITH_TURNS,
        (say("Round"), share),
        firsts,
        say("Nobody has taken it in a game with turns.") if first.ever else NOTE_TURNS,
        plot=Plot("bars", (1,), say("Share of games")),
        table=False,
    )
    often = replace(
        when,
        key="changes",
        title=say("How often it changes hands"),
        finding=changed,
        columns=(say("Changes of hands"), share),
        rows=times,
        note=say("Longer games leave more time for changes."),
    )
    return [when, often]
