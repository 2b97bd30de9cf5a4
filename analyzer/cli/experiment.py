"""`tortuga experiment`."""

from pathlib import Path
from typing import Any

import click
from rich.console import Console
from rich.table import Table
from rich.text import Text

from analyzer.analysis.experiments import runs as experiments
from analyzer.analysis.experiments.findings import gap, level, remarks
from analyzer.analysis.experiments.result import Experiment, Experiments
from analyzer.cli.options import json_option, print_json, printable, store_option
from analyzer.cli.running import chosen_pack, chosen_workers, names, play_options, watched
from analyzer.game.names import WRECK_BAY
from analyzer.service.experiment_command import command
from analyzer.sim.experiments.design import KINDS, Design, Kind, checked
from analyzer.store import Store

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
    help="After which the gift is made, or the leader noted.",
)
@click.option("--against", default="", metavar="SECTOR", help="gift: the other sector to give.")
@click.option("--rivals", callback=names, metavar="A,B", help="bots: the two to compare.")
@click.option("--other-pack", metavar="P", help="packs: the one to compare with --pack.")
@click.option("--independent", is_flag=True, help="Give each arm its own seeds, unpaired.")
@click.option("--players", default=Design.players, show_default=True, metavar="K", help="Seats.")
@play_options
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
    listing: bool,
    show: str | None,
    as_json: bool,
    store_dir: Path,
    **settings: Any,
) -> None:
    """Compare arms by simulation. Only the result is kept: the games enter no statistic."""
    store = Store(store_dir)
    if bool(kind) + listing + bool(show) != 1:
        raise click.UsageError(f"Name one experiment ({', '.join(KINDS)}), or --list, or --show.")
    if listing:
        _print_list(experiments.kept(store), as_json)
        return
    if kind is None:
        result = experiments.find(store, show or "")
    else:
        second = store.pack(other_pack) if other_pack else None
        rules, where = chosen_pack(store, pack), chosen_workers(workers, scheduler)
        design = Design(kind, rules, other_pack=second, paired=not independent, **settings)
        design = checked(design, own_bots=True)
        with watched("Playing") as watcher:
            found = experiments.run(design, where, watcher, command(design))
            result = experiments.keep(store, found)
    if as_json:
        print_json(result)
    else:
        _print_result(result)


def _print_list(results: list[Experiment], as_json: bool) -> None:
    if as_json:
        print_json(Experiments(len(results), results))
        return
    for one in results:
        about = f"{one.games:,} games an arm, {one.players} players"
        click.echo(printable(f"{one.id:12}  {one.title} ({about})"))


def _print_result(result: Experiment) -> None:
    click.echo(printable(f"{result.title}\n\n{result.finding}\n"))
    console = Console(highlight=False)
    for measure in result.measures:
        unit = ", in points" if measure.fraction else ""
        table = Table("Arm", measure.label, f"The first arm minus this{unit}", box=None)
        for arm in result.arms:
            against = measure.differences.get(arm.key)
            table.add_row(
                Text(printable(arm.label)),
                level(measure.arms[arm.key], measure.fraction),
                "" if against is None else gap(against, measure.fraction),
            )
        console.print(table, "")
    lines = [*remarks(result), result.caveat, f"To repeat it: {result.command}"]
    click.echo(printable("\n".join(lines)))
