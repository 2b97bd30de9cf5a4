"""What a report is made of, and how each kind of figure is written in a table."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final, Literal, NamedTuple

from analyzer.stats.estimators.effects import Effect, Verdict
from analyzer.stats.estimators.estimates import Gap, Mean, Rate
from analyzer.stats.reports.links import GamesLink, Link
from analyzer.words import number, percent, say, say_n

MISSING: Final = "–"


class Logs(NamedTuple):
    """Which logs a section can use."""

    words: str
    results: bool


EVERY_LOG: Final = Logs(say("Every kind of log counts."), True)
ANY_LOG: Final = Logs(say("Table and full logs count, and results that note enough."), True)
WITH_TURNS: Final = Logs(say("Table and full logs count."), False)
FULL_ONLY: Final = Logs(say("Only full logs count."), False)


@dataclass(frozen=True)
class Cell:
    """`text` is the figure, `interval` its 95% interval and `basis` its n, all in words.

    A link lists as many games as the first number in `basis`.
    """

    text: str
    interval: str = ""
    basis: str = ""
    link: Link | None = None
    kind: Literal["text", "count", "rate", "effect", "mean"] = "text"
    value: float | None = None
    low: float | None = None
    high: float | None = None
    games: int | None = None
    tone: str = ""
    mark: str = ""  # a word of warning beside it


@dataclass(frozen=True)
class Plot:
    """A chart of some of a section's columns, by its first. `marked` is the row to stand out."""

    kind: Literal["dots", "bars", "line"]
    columns: tuple[int, ...]
    axis: str
    marked: str = ""
    most: int = 30
    ranked: bool = False  # by the last column, rather than in the table's order


@dataclass(frozen=True)
class Section:
    """`anchor` is its definition in the manual. `empty` says what to note, if it has no figures."""

    key: str
    title: str
    finding: str
    anchor: str
    logs: Logs
    columns: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    empty: str
    note: str = ""
    plot: Plot | None = None
    table: bool = True  # False where the chart says it all, and holds the table folded
    conclusion: int = 1  # the column that a narrow screen must show beside the names
    open: bool = False  # whether a page shows it without a tap

    @property
    def has_figures(self) -> bool:
        return any(cell.value is not None for row in self.rows for cell in row)


class Dot(NamedTuple):
    """A row of a picture. `words` stand beside the figure, and `tick` is its yardstick."""

    label: Cell
    figure: Cell
    words: str
    tick: float | None = None
    marked: bool = False


@dataclass(frozen=True)
class Picture:
    """The one picture that goes with an answer. `tick` says what the dots' ticks are."""

    title: str
    dots: Sequence[Dot]
    tick: str = ""


class Finding(NamedTuple):
    """One of the questions that an answer keeps apart. `links` are by their words."""

    question: str
    answer: str
    links: Sequence[tuple[str, Link]] = ()


@dataclass(frozen=True)
class Report:
    """`answer` is a sentence or two, `certainty` how sure that is, and `remarks` qualify it."""

    title: str
    answer: str
    sections: Sequence[Section]
    remarks: Sequence[str] = ()
    certainty: str = ""
    picture: Picture | None = None
    findings: Sequence[Finding] = ()


def games_words(count: int) -> str:
    return say_n("{n} game", "{n:,} games", count)


def out_of(count: float, games: int) -> str:
    return say_n("{count} of {n} game", "{count} of {n:,} games", games, count=number(count))


def in_100(value: float, precise: bool = False) -> str:
    """A difference of win shares, as wins in 100 games."""
    size = round(100 * value, int(precise))
    return say("+{n}", n=number(size)) if size > 0 else number(size)


def text_cell(text: str, link: Link | None = None) -> Cell:
    return Cell(text, link=link)


def count_cell(count: float, link: Link | None = None) -> Cell:
    return Cell(number(count), link=link if count else None, kind="count", value=count)


def rate_cell(figure: Rate | None, link: Link | None = None, *, shared: bool = False) -> Cell:
    """`shared` is a mean of fractions, for which "3 of 8" would mislead."""
    if figure is None:
        return Cell(MISSING)
    value, low, high, games = figure.rate, figure.low, figure.high, figure.games

    def written(share: float) -> str:
        fine = high - low < 0.02 and 0.001 < share < 0.999
        return say("{n:.1f}%", n=100 * share) if fine else percent(share)

    basis = games_words(games) if shared else out_of(figure.count, games)
    span, link = _span(written(low), written(high)), link if value or shared else None
    return Cell(written(value), span, basis, link, "rate", value, low, high, games)


def effect_cell(figure: Gap | None, link: Link | None = None) -> Cell:
    if figure is None:
        return Cell(MISSING)
    value, low, high, games = figure.estimate, figure.low, figure.high, figure.games
    fine = high - low < 0.04
    span = _span(in_100(low, fine), in_100(high, fine))
    return Cell(
        in_100(value, fine), span, games_words(games), link, "effect", value, low, high, games
    )


def mean_cell(figure: Mean | None, link: Link | None = None) -> Cell:
    if figure is None:
        return Cell(MISSING)
    value, low, high, games = figure.mean, figure.low, figure.high, figure.games
    span = "" if low is None or high is None else _span(number(low), number(high))
    return Cell(number(value), span, games_words(games), link, "mean", value, low, high, games)


def _span(low: str, high: str) -> str:
    return say("{low} to {high}", low=low, high=high)


# Only an experiment may call a thing strong or weak. Records show what goes with what.
_VERDICTS: Final[dict[Verdict, tuple[str, str]]] = {
    "too few": (say("too few games"), "quiet"),
    "unclear": (say("unclear"), "quiet"),
    "strong": (say("goes with winning"), "success"),
    "weak": (say("goes with losing"), "error"),
}


def verdict_cell(verdict: Verdict) -> Cell:
    words, tone = _VERDICTS[verdict]
    return Cell(words, tone=tone)


def effect_cells(effect: Effect, link: GamesLink) -> list[Cell]:
    """Raw, adjusted and the verdict, under `EFFECT_COLUMNS`."""
    return [
        effect_cell(effect.raw, link),
        effect_cell(effect.adjusted, link.modelled(effect.round)),
        verdict_cell(effect.verdict),
    ]


EFFECT_COLUMNS: Final = (say("Raw effect"), say("Adjusted effect"), say("Verdict"))
EFFECT_AXIS: Final = say("Extra wins in 100 games")
