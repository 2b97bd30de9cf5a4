"""FILTERS as options of a command."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import click

from analyzer.problems import Refusal
from analyzer.store.query.filters import NAMES, Filters

_OPTIONS = {
    "origin": ("ORIGIN", "played, example, simulated or all."),
    "players": ("N", "Games of this many players."),
    "player": ("NAME", "Games that this person played in."),
    "winner": ("NAME", "Games that this person won."),
    "sector": ("NAME", "Games with this sector on the map."),
    "variant": ("VARIANT", 'standard or "great hunt".'),
    "pack": ("PACK", "Games under this rules pack: its name or hash."),
    "tag": ("TAG", "Games with this tag."),
    "since": ("DATE", "Games played on or after this day, month or year."),
    "until": ("DATE", "Games played on or before it."),
    "ended": ("HOW", "influence, tortuga or early."),
    "detail": ("DETAIL", "result, table or full."),
}

Command = Callable[..., Any]


def filter_options(
    default_origin: str = "all", *, unfinished: bool = False, omit: tuple[str, ...] = ()
) -> Callable[[Command], Command]:
    """Gives the command `filters: Filters`. `omit` names the options that it uses otherwise."""
    mine = [name for name in NAMES if name in _OPTIONS and name not in omit]

    def decorate(command: Command) -> Command:
        @wraps(command)
        def with_filters(*args: Any, **given: Any) -> Any:
            values = {name: given.pop(f"filter_{name}") for name in mine}
            values["unfinished"] = given.pop("filter_unfinished", False)
            try:
                filters = Filters.parse(values, default_origin)
            except Refusal as refusal:
                raise click.UsageError(refusal.message) from refusal
            return command(*args, filters=filters, **given)

        decorated: Command = with_filters
        if unfinished:
            text = "Also count games that ended early or that a player left."
            flag = click.option("--unfinished", "filter_unfinished", is_flag=True, help=text)
            decorated = flag(decorated)
        for name in reversed(mine):
            metavar, text = _OPTIONS[name]
            text += f" [default: {default_origin}]" if name == "origin" else ""
            decorated = click.option(
                f"--{name}",
                f"filter_{name}",
                metavar=metavar,
                help=text,
                multiple=True,
                callback=_only_once,
            )(decorated)
        return decorated

    return decorate


def _only_once(_: click.Context, __: click.Parameter, given: tuple[str, ...]) -> str | None:
    """Click would keep the last one and drop the others in silence."""
    if len(set(given)) > 1:
        raise click.BadParameter("It takes one value, and was given several.")
    return given[0] if given else None
