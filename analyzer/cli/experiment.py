"""`tortuga experiment`."""

from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource
from rich.console import Console
from rich.table import Table
from rich.text import Text

from analyzer.analysis.experiments import labels, verdicts
from analyzer.analysis.experiments import runs as experiments
from analyzer.analysis.experiments.figures import gap, level
from analyzer.analysis.experiments.result import Experiment, Experiments
from analyzer.cli.options import echo, json_option, print_json, printable, spoken, store_option
from analyzer.cli.running import chosen_pack, chosen_workers, names, play_options, watched
from analyzer.game.names import WRECK_BAY
from analyzer.game.pack import Pack
from analyzer.service.experiment_command import command
from analyzer.service.layout import read_layout
from analyzer.service.own_box import versions
from analyzer.service.study import GAMES, study
from analyzer.sim.batches import Workers
from analyzer.sim.experiments.design import Design, checked
from analyzer.sim.experiments.kinds import KINDS, Kind
from analyzer.store import Store
from analyzer.words import joined, say, say_n

_KINDS = "\b\n" + "\n".join(f"{kind:8} {about}" for kind, about in KINDS.items())


@click.command(epilog=_KINDS)
@click.argument("kind", type=click.Choice(list(KINDS), case_sensitive=False), required=False)
@click.option("--games", default=Design.games, show_default=True, metavar="N", help="For each arm.")
@click.option("--sector", default=WRECK_BAY, show_default=True, help="The sector in question.")
@click.option(
    "--round",
    default=Design.round,
    show_default=True,
    metavar="R",
    help="After which the sector is given or taken, or the leader noted.",
)
@click.option("--against", default="", metavar="SECTOR", help="gift: the other sector to give.")
@click.option("--rivals", callback=names, metavar="A,B", help="bots: the two to compare.")
@click.option("--other-pack", metavar="P", help="packs: the one to compare with --pack.")
@click.option("--independent", is_flag=True, help="Give each arm its own seeds, unpaired.")
@click.option("--players", default=Design.players, show_default=True, metavar="K", help="Seats.")
@play_options
@click.option(
    "--study",
    "studying",
    is_flag=True,
    help="For --pack: simulate, fit its win chances, and run take and market for Wreck Bay.",
)
@click.option("--list", "listing", is_flag=True, help="List the results that are kept.")
@click.option("--show", metavar="ID", help="Print a result that is kept.")
@json_option
@store_option
def experiment(
    kind: Kind | None,
    other_pack: str | None,
    independent: bool,
    pack: str | None,
    workers: int | None,
    scheduler: str | None,
    studying: bool,
    listing: bool,
    show: str | None,
    as_json: bool,
    store_dir: Path,
    **settings: Any,
) -> None:
    """Compare arms by simulation. Only the result is kept: the games enter no statistic."""
    store = Store(store_dir)
    if bool(kind) + studying + listing + bool(show) != 1:
        raise click.UsageError(
            say(
                "Name one experiment ({kinds}), or --study, --list or --show.",
                kinds=", ".join(KINDS),
            )
        )
    if listing:
        _print_list(store, as_json)
        return
    if studying:
        given = click.get_current_context().get_parameter_source("games")
        games = GAMES if given is ParameterSource.DEFAULT else settings["games"]
        _study(store, chosen_pack(store, pack), chosen_workers(workers, scheduler), games, as_json)
        return
    if kind is None:
        result = experiments.find(store, show or "")
    else:
        second = store.pack(other_pack) if other_pack else None
        rules, where = chosen_pack(store, pack), chosen_workers(workers, scheduler)
        settings |= read_layout(settings["sectors"], settings["ring"])
        design = Design(kind, rules, other_pack=second, paired=not independent, **settings)
        design = checked(design, own_bots=True)
        with watched(say("Bots are playing")) as watcher:
            found = experiments.run(design, where, watcher, command(design))
            result = experiments.keep(store, found)
    if as_json:
        print_json(experiments.in_language(store, result, spoken()))
    else:
        _print_result(store, result)


def _study(store: Store, pack: Pack, where: Workers, games: int, as_json: bool) -> None:
    try:
        with watched(say("Bots are playing")) as watcher:
            made = study(store, pack, where, watcher, games=games)
    finally:
        store.wait()
    if as_json:
        print_json(made)
        return
    said: list[str] = [
        say_n(
            "Bots played {n:,} game under the pack {pack}.",
            "Bots played {n:,} games under the pack {pack}.",
            made.games,
            pack=pack.name,
        ),
        labels.pack_note(pack),
    ]
    said += [verdicts.finding(experiments.find(store, one)) for one in made.experiments]
    if made.stopped:
        said.append(say("It was stopped before all was done. The same command completes it."))
    echo(joined(said, "\n"))


def _print_list(store: Store, as_json: bool) -> None:
    results = [experiments.in_language(store, one, spoken()) for one in experiments.kept(store)]
    if as_json:
        print_json(Experiments(len(results), results))
        return
    width = max(len(one.id) for one in results)
    for one in results:
        about = say(
            "{title} ({games:,} games an arm, {players} players)",
            title=labels.title(one),
            games=one.games,
            players=one.players,
        )
        echo(joined([one.id.ljust(width), about], "  "))


def _print_result(store: Store, result: Experiment) -> None:
    called = {one.pack.hash: one.label() for one in versions(store)}
    caveat = labels.caveat(result, experiments.packs_of(store, result), called)
    for line in (labels.title(result), "", verdicts.finding(result), caveat, ""):
        echo(line)
    console = Console(highlight=False)
    for measure in result.measures:
        against_first = (
            say("The first minus this, in 100 games")
            if measure.fraction
            else say("The first minus this")
        )
        heads = say("Arm"), labels.measure_label(result, measure.key), against_first
        table = Table(*map(printable, heads), box=None)
        for key, label in labels.arm_labels(result).items():
            against = measure.differences.get(key)
            table.add_row(
                Text(printable(label)),
                printable(level(measure.arms[key], measure.fraction)),
                "" if against is None else printable(gap(against, measure.fraction)),
            )
        console.print(table, "")
    echo(joined([say("Brackets hold 95% intervals."), *labels.remarks(result)]))
    echo(say("To repeat it: {command}", command=result.command))
