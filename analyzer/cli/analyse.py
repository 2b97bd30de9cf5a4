"""`tortuga analyse`."""

from pathlib import Path
from typing import Final

import click
import msgspec
from rich.console import Console
from rich.table import Table
from rich.text import Text

from analyzer.analysis.debrief import Debrief, debrief
from analyzer.analysis.experiments.figures import gap
from analyzer.analysis.play_on.alternatives import Alternatives, alternatives, choice_words
from analyzer.analysis.what_if import wording
from analyzer.analysis.what_if.moves import PLAYOUTS, Choice, WhatIf, check_playouts, what_if
from analyzer.analysis.what_if.review import Review
from analyzer.analysis.what_if.review import review as review_game
from analyzer.analysis.win_chance import learning
from analyzer.analysis.win_chance.chances import (
    Analysis,
    OtherHands,
    analysis,
    in_other_hands,
    require_turns,
)
from analyzer.analysis.win_chance.model import Model
from analyzer.cli.naming import named_game
from analyzer.cli.options import echo, json_option, print_json, printable, spoken, store_option
from analyzer.cli.running import chosen_workers, watched
from analyzer.game.story.timeline import Timeline
from analyzer.problems import Refusal
from analyzer.sim.batches import Workers
from analyzer.store import Store, StoredGame
from analyzer.words import joined, percent, say, say_as, say_n, term

_NOT_PLAYED: Final = {
    "example": say("An invented example."),
    "practice": say("A practice game."),
    "simulated": say("A simulated game."),
}


@click.command()
@click.argument("game")
@click.option(
    "--what-if",
    "action",
    type=int,
    metavar="N",
    help="Compare the moves at action N of the log, or of --turn.",
)
@click.option(
    "--debrief", "debriefing", is_flag=True, help="Say what each player did well, and missed."
)
@click.option(
    "--alternatives",
    "choosing",
    type=int,
    metavar="TURN",
    help="Compare the sectors that a turn of a table log could have taken.",
)
@click.option("--review", is_flag=True, help="List each player's costliest decisions.")
@click.option(
    "--playouts", default=PLAYOUTS, show_default=True, metavar="N", help="Games from each move."
)
@click.option("--sector", help="With --turn: the chances had this sector been in other hands.")
@click.option("--turn", type=int, metavar="N", help="The turn for --sector or --what-if.")
@json_option
@store_option
def analyse(
    game: str,
    action: int | None,
    debriefing: bool,
    choosing: int | None,
    review: bool,
    playouts: int,
    sector: str | None,
    turn: int | None,
    as_json: bool,
    store_dir: Path,
) -> None:
    """Win chances and turning points. --what-if and --review need a full log."""
    if (action is not None) + review + (sector is not None) > 1:
        raise click.UsageError(say("Give one of --what-if, --review and --sector."))
    if debriefing + (choosing is not None) + (action is not None or review or bool(sector)) > 1:
        raise click.UsageError(say("Give --debrief or --alternatives by itself."))
    if action is None and (sector is None) != (turn is None):
        raise click.UsageError(
            say("--sector needs --turn, and --turn needs --sector or --what-if.")
        )
    store = Store(store_dir)
    stored = named_game(store, game)
    played = stored.replay()
    require_turns(played)
    result: WhatIf | Review | OtherHands | Analysis | Debrief | Alternatives
    if debriefing:
        result = debrief(played)
    elif choosing is not None:
        check_playouts(playouts)
        with watched(say("Playing on")) as watcher:
            result = alternatives(played, choosing, playouts, chosen_workers(None, None), watcher)
    elif action is not None:
        action = action if turn is None else Timeline(played).step_of(turn, action)
        with watched(say("Playing on")) as watcher:
            result = what_if(played, action, playouts, chosen_workers(None, None), watcher)
    elif review:
        with watched(say("Reviewing")) as watcher:
            result = review_game(played, playouts, chosen_workers(None, None), watcher)
    elif sector is not None and turn is not None:
        result = in_other_hands(played, _fresh_model(store, stored), turn, sector)
    else:
        result = analysis(played, _fresh_model(store, stored), stored.id)
    if as_json:
        print_json({"id": stored.id, **msgspec.to_builtins(result, enc_hook=spoken().render)})
    elif isinstance(result, Debrief):
        _print_debrief(result)
    elif isinstance(result, Alternatives):
        _print_alternatives(result)
    elif isinstance(result, WhatIf):
        _print_moves(result)
    elif isinstance(result, Review):
        _print_review(result)
    elif isinstance(result, OtherHands):
        _print_holders(result)
    else:
        _print_chances(result)


def _fresh_model(store: Store, stored: StoredGame) -> Model:
    """A command has no background to refit in, so it does so first."""
    origin = stored.log.header.origin
    try:
        if origin != "simulated" and learning.refit_due(store):
            echo(say("The played games have changed: fitting the model to them first."), err=True)
            with watched(say("Fitting")) as watcher:
                learning.refit(store, Workers(), watcher)
    except Refusal as refusal:  # a game can be analysed in a store that is damaged or read-only
        echo(joined([say("The model stays as it was."), refusal.message]), err=True)
    return learning.model_for(store, origin, stored.pack)


def _print_table(columns: list[str], rows: list[list[str]]) -> None:
    table = Table(box=None, pad_edge=False)
    for column in columns:
        table.add_column(Text(printable(column)), overflow="fold")
    for row in rows:
        table.add_row(*[Text(printable(cell)) for cell in row])
    Console(highlight=False).print(table)


def _say(*lines: str) -> None:
    for line in lines:
        echo(line)


def _indented(line: str) -> str:
    return "  " + printable(line)


def _print_chances(result: Analysis) -> None:
    if result.origin != "played":
        _say(_NOT_PLAYED[result.origin], "")
    rows = [[str(turn), *map(percent, row)] for turn, row in enumerate(result.win_chance)]
    _print_table([say("After turn"), *result.players], rows)
    greatest = sorted(result.turning_points, key=lambda one: -one.effect)
    points = [joined([say("Turn {turn}:", turn=one.turn), one.text]) for one in greatest]
    heading = (
        say("Turning points, the greatest first:")
        if points
        else say("No one turn moved them much.")
    )
    _say("", heading, *map(_indented, points), "", result.model.label)


def _print_debrief(result: Debrief) -> None:
    for seat, player in enumerate(result.players):
        lines = [
            say(
                "Turn {turn}, {verdict}: {finding}",
                turn=one.turn,
                verdict=one.verdict,
                finding=one.message,
            )
            for one in result.shown(seat)
        ]
        _say(player, *map(_indented, lines or [say("The log shows nothing to remark on.")]))
    _say("", result.note)


def _print_alternatives(result: Alternatives) -> None:
    rows = [
        [
            choice_words(one.sector),
            percent(one.wins),
            percent(one.in_reach),
            say("as played") if one.taken else "",
        ]
        for one in result.alternatives
    ]
    _say(result.message, "")
    _print_table([say("Choice"), say("Bots won"), say("Hands that could pay"), ""], rows)
    _say("", result.note)


def _print_holders(result: OtherHands) -> None:
    rows = [
        [
            one.holder or say("Nobody"),
            *map(percent, one.win_chance),
            say("as it was") if one.actual else say("ends the game") if one.wins_at_once else "",
        ]
        for one in result.holders
    ]
    held = say("{sector} after turn {turn}", sector=term(result.sector), turn=result.turn)
    _print_table([held, *result.players, ""], rows)
    _say("", result.note, result.model.label)


def _print_moves(result: WhatIf) -> None:
    _say(_at(result, wording.what_if_answer(result)), "")
    rows = [
        [
            one.words,
            percent(one.wins.rate),
            wording.VERDICTS[one.verdict],
            "" if one.against_made is None else gap(one.against_made, True),
        ]
        for one in result.moves
    ]
    _print_table(
        [say_as("in a game", "Move"), say("Bots won"), "", say("Gap, in wins of 100")], rows
    )
    played = say_n(
        "Each move was played out {n:,} time.",
        "Each move was played out {n:,} times.",
        result.playouts,
    )
    _say("", joined([played, say("Brackets hold 95% intervals."), result.note]))


def _print_review(result: Review) -> None:
    for player in result.players:
        nothing = say("{player}: no costly decision was found.", player=player.player)
        _say(*[_at(one, wording.cost_of(one)) for one in player.costliest] or [nothing])
    _say("", result.note)


def _at(choice: Choice, finding: str) -> str:
    return say(
        "{player}, turn {turn}, action {action}: {finding}",
        player=choice.player,
        turn=choice.turn,
        action=choice.action_in_turn,
        finding=finding,
    )
