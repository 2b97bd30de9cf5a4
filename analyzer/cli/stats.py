"""`tortuga stats`: each statistics page as text, JSON or CSV."""

import sys
import textwrap
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

import click

from analyzer.cli.filters import Command, filter_options
from analyzer.cli.league import night
from analyzer.cli.options import json_option, print_json, printable, spoken, store_option
from analyzer.service.sector_stats import about_sector
from analyzer.stats import topics
from analyzer.stats.league import topics as league
from analyzer.stats.league.standings import COLUMNS
from analyzer.stats.questions.explore import DIMENSIONS, MEASURES, Exploration
from analyzer.stats.reports.parts import Cell, Section
from analyzer.stats.reports.wording import counted_words
from analyzer.stats.samples import DEFAULT_ROUND, LAST_ROUND
from analyzer.stats.topics import AnyAnswer
from analyzer.store import Filters, Store
from analyzer.words import joined, say, say_n

round_option = click.option(
    "--round",
    "after",
    type=click.IntRange(1, LAST_ROUND),
    default=DEFAULT_ROUND,
    show_default=True,
    metavar="R",
    help="The round after which effects are measured.",
)


@click.group()
def stats() -> None:
    """Statistics, with their intervals. Only played games count, unless --origin says otherwise."""


def topic(question: Callable[..., AnyAnswer]) -> Command:
    """Gives a command the store, the filters and the three ways to print."""

    @store_option
    @json_option
    @click.option("--csv", "as_csv", is_flag=True, help="Print one CSV row for each figure.")
    @filter_options("played", unfinished=True)
    @wraps(question)
    def command(store_dir: Path, as_json: bool, as_csv: bool, **given: Any) -> None:
        if as_json and as_csv:
            raise click.UsageError(say("Give --json or --csv, not both."))
        answer = question(Store(store_dir), **given)
        if as_json:
            print_json(answer.to_json(spoken().render))
        elif as_csv:
            from analyzer.service.report_csv import figures_csv

            sys.stdout.buffer.write(figures_csv(answer))
        else:
            _print(answer)

    return command


@stats.command()
@click.argument("name", nargs=-1, required=True)
@round_option
@topic
def sector(store: Store, filters: Filters, name: tuple[str, ...], after: int) -> AnyAnswer:
    """How often a sector decides the game, and what holding it is worth."""
    return about_sector(store, filters, " ".join(name), after)


@stats.command()
@round_option
@topic
def sectors(store: Store, filters: Filters, after: int) -> AnyAnswer:
    """All sectors side by side."""
    return topics.about_sectors(store, filters, after)


@stats.command()
@round_option
@topic
def cards(store: Store, filters: Filters, after: int) -> AnyAnswer:
    """How often and how early each card is got, and its effect."""
    return topics.about_cards(store, filters, after)


@stats.command()
@click.option(
    "--after", "path", multiple=True, metavar="TURN", help="A first turn; again for a second."
)
@topic
def openings(store: Store, filters: Filters, path: tuple[str, ...]) -> AnyAnswer:
    """First turns, and the turns that followed them."""
    return topics.about_openings(store, filters, path)


@stats.command()
@topic
def strategies(store: Store, filters: Filters) -> AnyAnswer:
    """Sources of influence, play styles and their match-ups."""
    return topics.about_strategies(store, filters)


@stats.command()
@round_option
@topic
def seats(store: Store, filters: Filters, after: int) -> AnyAnswer:
    """Turn order, game length, endings, comebacks and variants."""
    return topics.about_seats(store, filters, after)


@stats.command()
@click.argument("name", nargs=-1)
@topic
def players(store: Store, filters: Filters, name: tuple[str, ...]) -> AnyAnswer:
    """The table of ratings or, with a NAME, that player's record."""
    if name:
        return topics.about_player(store, filters, " ".join(name))
    return topics.about_players(store, filters)


@stats.command(epilog=f"Measures: {', '.join(MEASURES)}.\n\nDimensions: {', '.join(DIMENSIONS)}.")
@click.argument("measure")
@click.argument("dimension")
@topic
def explore(store: Store, filters: Filters, measure: str, dimension: str) -> AnyAnswer:
    """Any measure by any dimension."""
    return topics.about_anything(store, filters, measure, dimension)


@stats.command()
@click.option("--sort", default="place", metavar="COLUMN", help=f"One of {', '.join(COLUMNS)}.")
@topic
def standings(store: Store, filters: Filters, sort: str) -> AnyAnswer:
    """The group's table. A season is --since and --until, or --tag."""
    return league.about_standings(store, filters, sort, spoken())


@stats.command()
@topic
def records(store: Store, filters: Filters) -> AnyAnswer:
    """The highest score, the longest streak and the other records."""
    return league.about_records(store, filters)


stats.add_command(night)


def _say(text: str, bold: bool = False) -> None:
    click.secho(textwrap.fill(printable(text), 100), bold=bold or None)


def _print(answer: AnyAnswer) -> None:
    report, scope = answer.report, answer.result.scope
    _say(report.answer, bold=True)
    counted = joined([scope.label, counted_words(scope, report)])
    findings = [joined([one.question, one.answer]) for one in report.findings]
    for line in filter(None, (report.certainty, *findings, *report.remarks, counted, *scope.hints)):
        _say(line)
    if scope.unfinished_left_out:
        _say(say("Add --unfinished to count those too."))
    if not scope.games:
        for origin, games in scope.by_origin.items():
            if games:
                _say(
                    say_n(
                        "Add --origin {origin} to see {n} {origin} game.",
                        "Add --origin {origin} to see {n:,} {origin} games.",
                        games,
                        origin=origin,
                    )
                )
        if not any(scope.stored.values()):
            _say(say("The store is empty. Add games with `tortuga import` or `tortuga simulate`."))
        return
    for section in report.sections:
        click.echo()
        _print_section(section)
    if isinstance(answer.result, Exploration):
        click.echo(f"\n{printable(answer.result.sql)}")


def _print_section(section: Section) -> None:
    _say(section.title, bold=True)
    if not section.has_figures:
        _say(section.empty)
        return
    if section.finding:
        _say(section.finding)
    table = [section.columns, *[[_written(cell) for cell in row] for row in section.rows]]
    rows = [[printable(text) for text in row] for row in table]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = (text.ljust(width) for text, width in zip(row, widths, strict=True))
        click.echo(f"  {'  '.join(cells)}".rstrip())
    if section.note:
        _say(section.note)


def _written(cell: Cell) -> str:
    if cell.games is None:
        return cell.text
    detail = joined([cell.interval, f"n={cell.games}", cell.mark], ", ")
    return joined([cell.text, " (", detail, ")"], "")
