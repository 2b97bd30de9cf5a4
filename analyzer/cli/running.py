"""What the commands that set bots playing share: their options, a progress bar, and Ctrl-C."""

import re
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

import click

from analyzer.cli.progress import ProgressLine
from analyzer.game.names import fold
from analyzer.game.pack import Pack
from analyzer.sim.batches import Watcher, Workers, cores
from analyzer.sim.bots import BOTS
from analyzer.sim.lineup import new_seed
from analyzer.store import Store
from analyzer.words import say

Command = TypeVar("Command", bound=Callable[..., Any])

MOST_WORKERS = 1024


def names(_context: click.Context, _option: click.Parameter, text: str | None) -> tuple[str, ...]:
    """A list as people type it: `A,B`, `A, B` or `A; B`."""
    return tuple(name.strip() for name in re.split("[,;]", text or "") if name.strip())


def _variant(_context: click.Context, _option: click.Parameter, text: str) -> str:
    variant = fold(re.sub("[-_]", " ", text)).replace("wielkie lowy", "great hunt")
    if variant not in ("standard", "great hunt"):
        raise click.BadParameter(
            say('It is "standard" or "great hunt", not "{variant}".', variant=text)
        )
    return variant


def _seed(_context: click.Context, _option: click.Parameter, seed: int | None) -> int:
    return new_seed() if seed is None else seed


_OPTIONS = (
    click.option(
        "--sectors",
        callback=names,
        metavar="A,B,…",
        help="Four or six special sectors are the map. Fewer are on it, with others by lot. "
        'Each may have a place, as in a log: "Wreck Bay at T1-T2".',
    ),
    click.option(
        "--ring",
        callback=names,
        metavar="T1,T2,…",
        help='The T sectors, as in a log: "T1 trade,T2,T4".  [default: the usual ones]',
    ),
    click.option("--exact-map", "exact", is_flag=True, help="Add no sector to those named."),
    click.option(
        "--bots",
        callback=names,
        metavar="A,B,…",
        help=f"Of {', '.join(BOTS)}, or module:Class.  [default: the planning bots, mixed]",
    ),
    click.option(
        "--variant", default="standard", callback=_variant, metavar="V", help="Or great-hunt."
    ),
    click.option("--pack", metavar="P", help="The rules pack.  [default: the store's default]"),
    click.option(
        "--seed",
        type=int,
        callback=_seed,
        metavar="S",
        help="One seed gives the same games.  [default: a new one]",
    ),
    click.option(
        "--workers",
        type=click.IntRange(1, MOST_WORKERS),
        metavar="W",
        help="Processes to play in.  [default: one a core]",
    ),
    click.option("--scheduler", metavar="ADDRESS", help="Play on this Dask cluster instead."),
)


def play_options(command: Command) -> Command:
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


def chosen_pack(store: Store, name: str | None) -> Pack:
    return store.pack(name) if name else store.default_pack()


def chosen_workers(count: int | None, scheduler: str | None) -> Workers:
    if count and scheduler:
        raise click.UsageError(
            say("With --scheduler the cluster's workers play: leave out --workers.")
        )
    return Workers(count or cores(), scheduler or "", may_fork=True)


class _Terminal(Watcher):
    def __init__(self, doing: str) -> None:
        self.interrupted = False
        self.line = ProgressLine(doing)

    def progress(self, done: int, total: int) -> None:
        self.line.show(done, done / total)

    def stopped(self) -> bool:
        return self.interrupted


@contextmanager
def watched(doing: str) -> Iterator[Watcher]:
    """The first Ctrl-C or SIGTERM asks the work to stop and keep what it has. The next aborts."""
    terminal = _Terminal(doing)

    def stop(_number: int, _frame: object) -> None:
        if terminal.interrupted:
            raise KeyboardInterrupt
        terminal.interrupted = True

    on_main_thread = threading.current_thread() is threading.main_thread()
    stops = (signal.SIGINT, signal.SIGTERM) if on_main_thread else ()
    before = {number: signal.signal(number, stop) for number in stops}
    try:
        yield terminal
    finally:
        terminal.line.close()
        for number, handler in before.items():
            signal.signal(number, handler)
