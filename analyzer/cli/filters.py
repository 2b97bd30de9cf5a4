"""FILTERS as options of a command."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import click

from analyzer.problems import Refusal
from analyzer.store.query.filters import FILTERS, Filters
from analyzer.words import say

Command = Callable[..., Any]


def filter_options(
    default_origin: str = "all", *, unfinished: bool = False, omit: tuple[str, ...] = ()
) -> Callable[[Command], Command]:
    """Gives the command `filters: Filters`. `omit` names the options that it uses otherwise."""
    # Commands take ids as arguments, and only statistics leave unfinished games out.
    left_out = {"ids", *omit, *(() if unfinished else ("unfinished",))}
    mine = [name for name in FILTERS if name not in left_out]

    def decorate(command: Command) -> Command:
        @wraps(command)
        def with_filters(*args: Any, **given: Any) -> Any:
            values = {name: given.pop(f"filter_{name}") for name in mine}
            try:
                filters = Filters.parse(values, default_origin)
            except Refusal as refusal:
                raise click.UsageError(refusal.message) from refusal
            return command(*args, filters=filters, **given)

        decorated: Command = with_filters
        for name in reversed(mine):
            decorated = _option(name, default_origin)(decorated)
        return decorated

    return decorate


def _option(name: str, default_origin: str) -> Callable[[Command], Command]:
    declared, names = FILTERS[name], (f"--{name}", f"filter_{name}")
    text = declared.about
    if declared.kind == "switch":
        return click.option(*names, is_flag=True, help=text)
    text += f" [{'|'.join(declared.choices)}]" if declared.choices else ""
    text += f" [default: {default_origin}]" if name == "origin" else ""
    return click.option(
        *names, metavar=declared.value, help=text, multiple=True, callback=_only_once
    )


def _only_once(_: click.Context, __: click.Parameter, given: tuple[str, ...]) -> str | None:
    """Click would keep the last one and drop the others in silence."""
    if len(set(given)) > 1:
        raise click.BadParameter(say("It takes one value, and was given several."))
    return given[0] if given else None
