"""The parts of a sector's page that only Wreck Bay and System Shell have."""

from typing import Final

from analyzer.game.names import SYSTEM_SHELL, WRECK_BAY
from analyzer.stats.questions.expansion import Failures, Sabotage, Shell
from analyzer.stats.questions.sector_results import Sector
from analyzer.stats.reports.links import games_link
from analyzer.stats.reports.parts import (
    WITH_TURNS,
    Section,
    effect_cell,
    mean_cell,
    rate_cell,
    text_cell,
)
from analyzer.words import say_n

_TARGETS: Final = {
    "leading": "Hit the leading rival",
    "trailing": "Hit a trailing rival",
    "level": "Hit the only rival, or one of equals",
    "self": "Hit the saboteur",
}
_USES: Final = {
    "mine laid": "Mine laid",
    "mine hit": "Mine hit",
    "herd": "Psychokinetic: token moved",
    "unleash": "Psychokinetic: attack",
    "summon": "Psychokinetic: token brought back",
    "survey": "The sector's free scouting",
}


def sections(result: Sector) -> list[Section]:
    if result.sabotage and result.failures:
        return [_sabotage(result.sabotage), _failures(result.failures)]
    return [_shell(result.shell)] if result.shell else []


def _sabotage(sabotage: Sabotage) -> Section:
    link = games_link("incident", "sabotage", sector=WRECK_BAY)
    used = rate_cell(sabotage.games, link)
    rows = [
        [text_cell("Games with a sabotage"), used],
        [text_cell("Sabotages a game"), mean_cell(sabotage.per_game, link)],
    ]
    for standing, words in _TARGETS.items() if sabotage.total else ():
        hit = games_link("sabotage", standing, sector=WRECK_BAY)
        rows.append([text_cell(words), rate_cell(sabotage.targets[standing], hit, shared=True)])
    if sabotage.aim_at_leader:
        aim = effect_cell(sabotage.aim_at_leader, games_link("aimed", sector=WRECK_BAY))
        rows.append([text_cell("Aim at the leader, in points above a random pick"), aim])
    return Section(
        "sabotage",
        "Whom sabotage hits",
        say_n(
            "{n} sabotage, in {games}",
            "{n:,} sabotages, in {games}",
            sabotage.total,
            games=used.basis,
        ),
        "sabotage",
        WITH_TURNS,
        ("Figure", "Value"),
        rows,
        "Sabotage shows only in table and full logs.",
    )


def _failures(failures: Failures) -> Section:
    early = failures.early
    link = games_link("early-failure", n=early.round, sector=WRECK_BAY)
    dry_link = games_link("bank-dry", sector=WRECK_BAY)
    dry = rate_cell(failures.bank_dry, dry_link)
    rows = [
        [
            text_cell(f"Had one by round {early.round}: {kind} effect"),
            effect_cell(gap, link),
        ]
        for kind, gap in (("raw", early.raw), ("adjusted", early.adjusted))
    ]
    for group in failures.in_all:
        games = games_link("failures", group.failures, sector=WRECK_BAY)
        words = f"Got {group.failures} in the whole game: against par"
        rows.append([text_cell(words), effect_cell(group.against_par, games)])
    rows.append([text_cell("The bank ran dry"), dry])
    rows.append(
        [text_cell("The round in which it did"), mean_cell(failures.bank_dry_round, dry_link)]
    )
    return Section(
        "failures",
        "What System Failures go with",
        f"The bank ran dry in {dry.basis}",
        "system-failures",
        WITH_TURNS,
        ("Figure", "Value"),
        rows,
        "System Failures show only in table and full logs.",
        "Whole-game counts depend on how the game went: leaders draw fire, and long games bring "
        "more. "
        "The first two rows are the fair test.",
    )


def _shell(shell: Shell) -> Section:
    rows = []
    for kind, words in _USES.items():
        uses, link = shell.uses[kind], games_link("incident", kind, sector=SYSTEM_SHELL)
        rows.append(
            [
                text_cell(words),
                rate_cell(uses.games, link),
                mean_cell(uses.per_game, link if uses.total else None),
            ]
        )
    laid, hit = (shell.uses[kind].total for kind in ("mine laid", "mine hit"))
    went_off = rate_cell(shell.mines_that_hit, shared=True)
    note = f"{went_off.text} of a game's mines went off ({went_off.interval}, {went_off.basis})."
    return Section(
        "shell",
        "Mines and Psychokinetic",
        say_n("{n} mine laid, and {hit:,} hit", "{n:,} mines laid, and {hit:,} hit", laid, hit=hit),
        "mines-and-psychokinetic",
        WITH_TURNS,
        ("Use", "Games with any", "Times a game"),
        rows,
        "Mines and Psychokinetic show only in table and full logs.",
        note if laid else "",
    )
