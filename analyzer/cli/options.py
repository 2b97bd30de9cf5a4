"""The options that commands share, and how they print."""

import json
import re
from functools import partial
from pathlib import Path

import click

from analyzer.limits import Limits
from analyzer.words.language import ENGLISH, Language, language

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

_LANGUAGE = "tortuga.language"


def _keep_language(context: click.Context, _option: click.Parameter, code: str | None) -> None:
    if code:
        context.meta[_LANGUAGE] = language(code.lower())


LANGUAGE_OPTION = click.Option(
    ["--lang"],
    callback=_keep_language,
    expose_value=False,
    is_eager=True,  # other options may refuse their values
    metavar="CODE",
    help="The language to answer in, such as pl. [default: en]",
)


def spoken() -> Language:
    context = click.get_current_context(silent=True)
    chosen: Language = context.meta.get(_LANGUAGE, ENGLISH) if context else ENGLISH
    return chosen


def echo(text: str = "", *, err: bool = False) -> None:
    """Prints a message in the language that was asked for."""
    click.echo(printable(text), err=err)


_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def begin_json() -> bool:
    """Takes standard output for the command's one JSON value. False if none is due, or no more."""
    return bool(click.get_current_context().meta.pop(_JSON_DUE, False))


def print_json(value: object) -> None:
    """Takes a msgspec Struct too, alone or anywhere within a dict or a list."""
    from msgspec import to_builtins

    begin_json()
    plain = partial(to_builtins, enc_hook=spoken().render)
    click.echo(json.dumps(spoken().render_all(value), allow_nan=False, default=plain))


def printable(text: str) -> str:
    """Text in the chosen language, without the control characters that a terminal would obey."""
    return _CONTROL.sub("\ufffd", spoken().render(text))


def limits() -> Limits:
    try:
        return Limits.from_environment()
    except ValueError as error:
        raise click.UsageError(*error.args) from error
