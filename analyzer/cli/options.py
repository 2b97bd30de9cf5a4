"""The options that commands share, and how they print."""

import json
import re
from functools import partial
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

_JSON_DUE = "tortuga.json_due"


def _expect_json(context: click.Context, _option: click.Parameter, wanted: bool) -> bool:
    context.meta[_JSON_DUE] = wanted
    return wanted


json_option = click.option(
    "--json", "as_json", is_flag=True, callback=_expect_json, help="Print one JSON value."
)

_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def begin_json() -> bool:
    """Takes standard output for the command's one JSON value. False if none is due, or no more."""
    return bool(click.get_current_context().meta.pop(_JSON_DUE, False))


def print_json(value: object) -> None:
    """Takes a msgspec Struct too, alone or anywhere within a dict or a list."""
    from msgspec import to_builtins

    begin_json()
    click.echo(json.dumps(value, allow_nan=False, default=partial(to_builtins, enc_hook=str)))


def printable(text: str) -> str:
    """Users' text without the control characters that a terminal would obey."""
    return _CONTROL.sub("\ufffd", text)


def limits() -> Limits:
    try:
        return Limits.from_environment()
    except ValueError as error:
        raise click.UsageError(str(error)) from error
