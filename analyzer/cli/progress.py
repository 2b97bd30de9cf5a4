"""Progress on standard error: a bar on a terminal, and a line now and then anywhere else."""

import sys
import time
from typing import TYPE_CHECKING

import click

from analyzer.cli.options import spoken
from analyzer.words import joined, say_n

if TYPE_CHECKING:
    from rich.progress import Progress

_SECONDS_BETWEEN_LINES = 5


class ProgressLine:
    """Shows nothing, and loads nothing, until `show` is first called."""

    def __init__(self, doing: str) -> None:
        self._doing = doing
        self._language = spoken()  # `show` may be called from another thread
        self._bar: Progress | None = None
        self._next_line = 0.0

    def show(self, games: int, share: float | None) -> None:
        """`share` is how much of the work is done, from 0 to 1, if that is known."""
        counted = say_n("{n:,} game", "{n:,} games", games)
        words = self._language.render(joined([self._doing, counted], ": "))
        if sys.stderr.isatty():
            bar = self._bar = self._bar or _started_bar()
            total = None if share is None else 1.0
            bar.update(bar.task_ids[0], description=words, completed=share or 0.0, total=total)
        elif time.monotonic() >= self._next_line:
            self._next_line = time.monotonic() + _SECONDS_BETWEEN_LINES
            click.echo(words if share is None else f"{words} ({share:.0%})", err=True)

    def close(self) -> None:
        if self._bar:
            self._bar.stop()


def _started_bar() -> "Progress":
    from rich.console import Console
    from rich.progress import Progress

    # Output that goes to a file or a pipe must not be drawn above the bar.
    bar = Progress(
        console=Console(stderr=True), transient=True, redirect_stdout=sys.stdout.isatty()
    )
    bar.add_task("", total=None)
    bar.start()
    return bar
