"""`tortuga stats night`: a game night's recap, ready to paste into a chat."""

from datetime import date
from pathlib import Path

import click

from analyzer.cli.filters import filter_options
from analyzer.cli.options import echo, json_option, print_json, spoken, store_option
from analyzer.service.recap import night_in_full
from analyzer.stats.league import reports, topics
from analyzer.store import Filters, Store


@click.command()
@click.argument("day", required=False)
@store_option
@json_option
@filter_options("played", unfinished=True)
def night(day: str | None, store_dir: Path, as_json: bool, filters: Filters) -> None:
    """The recap of the game night on DAY, or of the latest."""
    store = Store(store_dir)
    days = [topics.day_named(day)] if day else topics.nights(store, filters) or [date.today()]
    answer = night_in_full(store, filters, days[0])
    text = reports.recap(answer.result)
    if as_json:
        print_json(answer.to_json(spoken().render) | {"text": text})
    else:
        echo(text)
