"""`tortuga simulate`."""

from pathlib import Path

import click

from analyzer.cli.options import echo, json_option, print_json, store_option
from analyzer.cli.running import chosen_pack, chosen_workers, play_options, watched
from analyzer.game.log import MAX_PLAYERS, MIN_PLAYERS, Variant
from analyzer.packs import stand_in
from analyzer.packs.coverage import coverage
from analyzer.problems import Refusal
from analyzer.service import simulation
from analyzer.service.layout import read_layout
from analyzer.sim.lineup import Lineup
from analyzer.store import Store
from analyzer.words import joined, say, say_n

INTERRUPTED = 130  # what a shell reports for a command that Ctrl-C ended


@click.command()
@click.option("--games", type=click.IntRange(1), required=True, metavar="N", help="How many.")
@click.option(
    "--players",
    type=click.IntRange(MIN_PLAYERS, MAX_PLAYERS),
    metavar="K",
    help="Seats at each game.  [default: one a bot named, else each count in turn]",
)
@play_options
@json_option
@store_option
def simulate(
    games: int,
    players: int | None,
    sectors: tuple[str, ...],
    ring: tuple[str, ...],
    exact: bool,
    bots: tuple[str, ...],
    variant: Variant,
    pack: str | None,
    seed: int,
    workers: int | None,
    scheduler: str | None,
    as_json: bool,
    store_dir: Path,
) -> None:
    """Let bots play full logs into the store. Ctrl-C keeps the finished games."""
    store, where = Store(store_dir), chosen_workers(workers, scheduler)
    rules = chosen_pack(store, pack)
    lineup = Lineup(players, bots=bots, variant=variant, exact=exact, **read_layout(sectors, ring))
    lineup = lineup.checked(rules, own_bots=True)
    run, tally = simulation.Run(games, lineup, rules, seed), simulation.Tally()
    try:
        with watched(say("Bots are playing")) as watcher:
            simulation.simulate(store, run, where, watcher, tally)
    except Refusal:
        if tally.played:
            echo(_report(run, tally), err=True)
        raise
    finally:
        store.wait()
    summary = simulation.summary(run, tally)
    if as_json:
        print_json(summary)
    else:
        echo(_report(run, tally))
    if summary.stopped:
        raise SystemExit(INTERRUPTED)


def _report(run: simulation.Run, tally: simulation.Tally) -> str:
    stored = say_n(
        "Stored {n:,} simulated game (pack {pack}, seed {seed}).",
        "Stored {n:,} simulated games (pack {pack}, seed {seed}).",
        tally.stored,
        pack=run.pack.name,
        seed=run.seed,
    )
    lines: list[str] = [stored]
    if run.pack.hash != stand_in().hash:
        lines.append(coverage(run.pack).words())
    if tally.duplicates:
        lines.append(
            say_n(
                "{n:,} was in the store already: another --seed plays new ones.",
                "{n:,} were in the store already: another --seed plays new ones.",
                tally.duplicates,
            )
        )
    if tally.cut_off:
        more = ["…"] * (tally.cut_off > len(tally.cut_off_ids))
        lines.append(
            say_n(
                "{n:,} would not end and was cut off. It is stored as `ended: early`, "
                "which statistics leave out: {games}",
                "{n:,} would not end and were cut off. They are stored as `ended: early`, "
                "which statistics leave out: {games}",
                tally.cut_off,
                games=", ".join(tally.cut_off_ids + more),
            )
        )
    if tally.played < run.games:
        lines.append(
            say(
                "Stopped after {played:,} of {games:,}. The same command with "
                "--seed {seed} completes the run.",
                played=tally.played,
                games=run.games,
                seed=run.seed,
            )
        )
    return joined(lines, "\n")
