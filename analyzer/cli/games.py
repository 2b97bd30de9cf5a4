"""`tortuga games`: the list of stored games."""

from pathlib import Path

import click

from analyzer.cli.filters import filter_options
from analyzer.cli.options import echo, json_option, print_json, printable, store_option
from analyzer.store import Filters, Store
from analyzer.store.query.listing import SORTS, ListedGame
from analyzer.words import joined, say, say_as

_SHOWN = 50
_HEADINGS = (
    *(say_as("column", "id"), say_as("column", "date"), say_as("column", "origin")),
    *(say_as("column", "detail"), say_as("column", "turns"), say_as("column", "ended by")),
    say_as("column", "players"),
)


@click.command()
@filter_options()
@click.option(
    "--search", default="", metavar="WORDS", help="In titles, names, sectors, tags and notes."
)
@click.option("--sort", type=click.Choice(list(SORTS)), default="date", show_default=True)
@click.option("--reverse", is_flag=True, help="The oldest or smallest first.")
@click.option(
    "--limit",
    type=click.IntRange(min=0),
    metavar="N",
    help=f"At most this many. [default: {_SHOWN}, or all with --json]",
)
@click.option("--offset", type=click.IntRange(min=0), default=0, metavar="N", help="Skip so many.")
@click.option("--retracted", is_flag=True, help="List the retracted games instead.")
@json_option
@store_option
def games(
    filters: Filters,
    search: str,
    sort: str,
    reverse: bool,
    limit: int | None,
    offset: int,
    retracted: bool,
    as_json: bool,
    store_dir: Path,
) -> None:
    """List games of every origin, newest first."""
    store = Store(store_dir)
    if limit is None and not as_json:
        limit = _SHOWN
    if not retracted:
        total, rows = store.games(filters, search, "-" * reverse + sort, limit, offset)
    elif filters != Filters() or search or sort != "date" or reverse:
        raise click.UsageError(say("--retracted takes no filter, search or order."))
    else:
        total, rows = store.retracted_games(limit, offset)
    if as_json:
        print_json({"total": total, "games": rows})
    elif rows:
        _print_rows(rows)
        shown = say("{shown:,} of {total:,}. * marks a winner.", shown=len(rows), total=total)
        more = say("See more with --limit or --offset.") if len(rows) < total else ""
        echo(joined([shown, more]), err=True)
    elif total:
        echo(say("0 of {total:,} shown.", total=total), err=True)
    elif store.is_empty:
        message = say(
            "No games in {store} yet. Add some with `tortuga import FILE`.", store=str(store_dir)
        )
        echo(message, err=True)
    else:
        echo(say("No game matches."), err=True)
    for hint in store.filter_hints(filters) if not total else ():
        echo(hint, err=True)


def _print_rows(rows: list[ListedGame]) -> None:
    """One line a game, never wrapped, so that `grep` and `cut` work on it."""
    line = "{:16}  {:10}  {:9}  {:6}  {:>5}  {:9}  {}"
    click.echo(line.format(*map(printable, _HEADINGS)))
    for row in rows:
        seats = enumerate(row["players"])
        players = ", ".join(name + "*" * (seat in row["winner_seats"]) for seat, name in seats)
        names = f"{players}  ({row['title']})" if row["title"] else players
        cells = (
            row["id"],
            row["date"],
            row["origin"],
            row["detail"],
            row["turns"],
            row["ended_by"],
        )
        click.echo(line.format(*[one or "-" for one in cells], printable(names.replace("\n", " "))))
