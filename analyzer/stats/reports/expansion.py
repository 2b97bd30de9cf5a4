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
    effect_cells,
    mean_cell,
    rate_cell,
    text_cell,
)
from analyzer.stats.reports.wording import NOTE_TURNS
from analyzer.words import say, say_as, say_n

_TARGETS: Final = {
    "leading": say("Hit the leading rival"),
    "trailing": say("Hit a trailing rival"),
    "level": say("Hit the only rival, or one of equals"),
    "self": say("Hit the saboteur"),
}
_GOT: Final = {
    "none": say("Got none in the whole game: against par"),
    "1 or 2": say("Got 1 or 2 in the whole game: against par"),
    "3 or more": say("Got 3 or more in the whole game: against par"),
}
_USES: Final = {
    "mine laid": say("Mine laid"),
    "mine hit": say("Mine hit"),
    "herd": say("Psychokinetic: token moved"),
    "unleash": say("Psychokinetic: attack"),
    "summon": say("Psychokinetic: token brought back"),
    "survey": say("The sector's free scouting"),
}
_COLUMNS: Final = (say_as("statistic", "Figure"), say("Value"))


def sections(result: Sector) -> list[Section]:
    if result.sabotage and result.failures:
        return [_sabotage(result.sabotage), _failures(result.failures)]
    return [_shell(result.shell)] if result.shell else []


def _sabotage(sabotage: Sabotage) -> Section:
    link = games_link("incident", "sabotage", on_map=WRECK_BAY)
    used, logged = rate_cell(sabotage.games, link), games_link("logged", on_map=WRECK_BAY)
    rows = [
        [text_cell(say("Games with a sabotage")), used],
        [text_cell(say("Sabotages a game")), mean_cell(sabotage.per_game, logged)],
    ]
    for standing, words in _TARGETS.items() if sabotage.total else ():
        rows.append([text_cell(words), rate_cell(sabotage.targets[standing], link, shared=True)])
    if sabotage.aim_at_leader:
        aim = effect_cell(sabotage.aim_at_leader, games_link("aimed", on_map=WRECK_BAY))
        rows.append([text_cell(say("Hits on the leader in 100, above a random pick")), aim])
    return Section(
        "sabotage",
        say("Whom sabotage hits"),
        say_n(
            "{n} sabotage, in {games}.",
            "{n:,} sabotages, in {games}.",
            sabotage.total,
            games=used.basis,
        ),
        "sabotage",
        WITH_TURNS,
        _COLUMNS,
        rows,
        NOTE_TURNS,
    )


def _failures(failures: Failures) -> Section:
    at = failures.early.round
    raw, adjusted, _ = effect_cells(
        failures.early, games_link("early-failure", n=at, on_map=WRECK_BAY)
    )
    dry_link = games_link("bank-dry", on_map=WRECK_BAY)
    dry = rate_cell(failures.bank_dry, dry_link)
    rows = [
        [text_cell(say("Had one by round {round}: raw effect", round=at)), raw],
        [text_cell(say("Had one by round {round}: adjusted effect", round=at)), adjusted],
        *[
            [
                text_cell(_GOT[one.failures]),
                effect_cell(
                    one.against_par, games_link("failures", one.failures, on_map=WRECK_BAY)
                ),
            ]
            for one in failures.in_all
        ],
        [text_cell(say("The bank ran dry")), dry],
        [text_cell(say("The round in which it did")), mean_cell(failures.bank_dry_round, dry_link)],
    ]
    return Section(
        "failures",
        say("What System Failures go with"),
        say("The bank ran dry in {games}.", games=dry.basis),
        "system-failures",
        WITH_TURNS,
        _COLUMNS,
        rows,
        NOTE_TURNS,
        say(
            "Effects are extra wins in 100 games. Whole-game counts depend on how the game went: "
            "leaders draw fire, and long games bring more. The first two rows are the fair test."
        ),
    )


def _shell(shell: Shell) -> Section:
    logged = games_link("logged", on_map=SYSTEM_SHELL)
    rows = [
        [
            text_cell(words),
            rate_cell(shell.uses[kind].games, games_link("incident", kind, on_map=SYSTEM_SHELL)),
            mean_cell(shell.uses[kind].per_game, logged),
        ]
        for kind, words in _USES.items()
    ]
    laid, hit = (shell.uses[kind].total for kind in ("mine laid", "mine hit"))
    went_off = rate_cell(shell.mines_that_hit, shared=True)
    note = say(
        "{share} of a game's mines went off ({interval}, {games}).",
        share=went_off.text,
        interval=went_off.interval,
        games=went_off.basis,
    )
    return Section(
        "shell",
        say("Mines and Psychokinetic"),
        say_n(
            "{n} mine laid, and {hit:,} hit.", "{n:,} mines laid, and {hit:,} hit.", laid, hit=hit
        ),
        "mines-and-psychokinetic",
        WITH_TURNS,
        (say("Use"), say("Games with any"), say("Times a game")),
        rows,
        NOTE_TURNS,
        note if laid else "",
    )
