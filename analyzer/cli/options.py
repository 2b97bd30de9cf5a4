"""The options that commands share, and how they print."""

import json
import re
from pathlib import Path

import click

from analyzer.limits import Limits

store_option = click.option(
    "--store",
    "store_dir",
    type=click.Path(file_okay=False, path_type=Path),
    envvar="TORTUGA_STORE",
    default="logs/store",
    show_default=True,
    show_envvar=True,
    metavar="DIR",
    help="The folder that holds the games.",
)

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON value.")

_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def print_json(value: object) -> None:
    click.echo(json.dumps(value, allow_nan=False))


def printable(text: str) -> str:
    """Users' text without the control characters that a terminal would obey."""
    return _CONTROL.sub("\ufffd", text)


def limits() -> Limits:
    try:
        return Limits.from_environment()
    except ValueError as error:
        raise click.UsageError(str(error)) from error
