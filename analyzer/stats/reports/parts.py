"""What a report is made of, and how each kind of figure is written."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Final, Literal

from analyzer.stats.estimators.effects import Effect, Verdict
from analyzer.stats.estimators.estimates import Gap, Mean, Rate
from analyzer.stats.estimators.intervals import ENOUGH_GAMES
from analyzer.stats.reports.links import Link
from analyzer.stats.scope import Census
from analyzer.words import listed, number, percent, say_n

ANY_LOG: Final = "table and full logs, and results that note enough"
WITH_TURNS: Final = "table and full logs"
FULL_ONLY: Final = "full logs"
MISSING: Final = "–"


@dataclass(frozen=True)
class Cell:
    """`text` is the figure, `interval` its 95% interval and `basis` its n, all in words."""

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
    """`anchor` is its definition in the manual. `empty` says why, if it has no figures."""

    key: str
    title: str
    finding: str
    anchor: str
    logs: str
    columns: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    empty: str
    note: str = ""
    plot: Plot | None = None
    table: bool = True  # False where the chart says it all, and holds the table folded

    @property
    def has_figures(self) -> bool:
        return any(cell.value is not None for row in self.rows for cell in row)


@dataclass(frozen=True)
class Report:
    """`answer` is the opening sentence, and `remarks` qualify it."""

    title: str
    answer: str
    sections: Sequence[Section]
    remarks: Sequence[str] = field(default_factory=list)


def games_words(count: int) -> str:
    return say_n("{n} game", "{n:,} games", count)


def points(value: float, precise: bool = False) -> str:
    """A difference of win shares, in percentage points."""
    text = f"{100 * value:+.{int(precise)}f}"
    return text[1:] if not float(text) else text.replace("-", "−")


def text_cell(text: str, link: Link | None = None) -> Cell:
    return Cell(text, link=link)


def count_cell(count: float, link: Link | None = None) -> Cell:
    return Cell(number(count), link=link if count else None, kind="count", value=count)


def rate_cell(figure: Rate | None, link: Link | None = None, *, shared: bool = False) -> Cell:
    """`shared` is a mean of fractions, for which "3 of 8" would mislead."""
    if figure is None:
        return Cell(MISSING)
    value, low, high, games = figure.rate, figure.low, figure.high, figure.games
    span = f"{percent(low)} to {percent(high)}"
    if high - low < 0.02:
        span = f"{low:.1%} to {high:.1%}"
    basis = games_words(games) if shared else f"{number(figure.count)} of {games_words(games)}"
    text = f"{value:.1%}" if high - low < 0.02 and 0.001 < value < 0.999 else percent(value)
    return Cell(text, span, basis, link if value else None, "rate", value, low, high, games)


def effect_cell(figure: Gap | None, link: Link | None = None) -> Cell:
    if figure is None:
        return Cell(MISSING)
    value, low, high, games = figure.estimate, figure.low, figure.high, figure.games
    fine = high - low < 0.04
    span = f"{points(low, fine)} to {points(high, fine)}"
    return Cell(
        points(value, fine), span, games_words(games), link, "effect", value, low, high, games
    )


def mean_cell(figure: Mean | None, link: Link | None = None) -> Cell:
    if figure is None:
        return Cell(MISSING)
    value, low, high, games = figure.mean, figure.low, figure.high, figure.games
    span = "" if low is None or high is None else f"{low:.1f} to {high:.1f}".replace("-", "−")
    text = f"{round(value, 1) + 0.0:.1f}".replace("-", "−")
    return Cell(text, span, games_words(games), link, "mean", value, low, high, games)


def verdict_cell(verdict: Verdict) -> Cell:
    tone = {"strong": "success", "weak": "error"}.get(verdict, "quiet")
    return Cell("too few games" if verdict == "too few" else verdict, tone=tone)


def effect_cells(effect: Effect, link: Link) -> list[Cell]:
    """Raw, adjusted and the verdict, under `EFFECT_COLUMNS`."""
    figures = [effect_cell(gap, link) for gap in (effect.raw, effect.adjusted)]
    return [*figures, verdict_cell(effect.verdict)]


EFFECT_COLUMNS: Final = ("Raw effect", "Adjusted effect", "Verdict")
EFFECT_AXIS: Final = "Win share, in percentage points"
RANKING_NOTE: Final = (
    "Effects are in percentage points of win share. Raw is against par; adjusted is against a "
    f"player in the same position. A verdict needs {ENOUGH_GAMES} games, and allows for how many "
    "rows were tried. Neither effect removes differences in skill."
)


def cautions(games: int, effects: Iterable[Effect]) -> list[str]:
    """`few_games`, and for a ranking that names something, what that does not prove."""
    if any(effect.verdict in ("strong", "weak") for effect in effects):
        return ["Part of that may be who makes those choices: skill is not allowed for."]
    return few_games(games)


def few_games(games: int) -> list[str]:
    """The warning that goes with every answer from a small sample."""
    if not 0 < games < ENOUGH_GAMES:
        return []
    return [
        f"{games_words(games)} {'is' if games == 1 else 'are'} too few to conclude from. "
        "The figures say what happened, and their intervals how little that settles."
    ]


def standouts(effects: dict[str, Effect], noun: str) -> str:
    """What a ranking found, which is usually nothing."""
    if all(effect.verdict == "too few" for effect in effects.values()):
        return f"Too few games to call any {noun} strong or weak"
    named = {}
    sizes = {name: abs(one.adjusted.estimate) for name, one in effects.items() if one.adjusted}
    for verdict, side in (("strong", "better"), ("weak", "worse")):
        names = [name for name, effect in effects.items() if effect.verdict == verdict]
        names.sort(key=lambda name: -sizes[name])
        if names:
            named[side] = listed([f"“{name}”" for name in names], 2)
    if not named:
        return f"No {noun} stands out from chance, once the position is allowed for"
    (side, first), *rest = named.items()
    words = f"Players did {side} than their position explains with {first}"
    return words + "".join(f", and {side} with {others}" for side, others in rest)


def counted_words(scope: Census, report: Report) -> str:
    """How many games of which kind a page rests on, and how many it left out."""
    logs, left_out = dict(scope.logs), list[str]()
    if logs.get("result") and all(one.logs in (WITH_TURNS, FULL_ONLY) for one in report.sections):
        left_out.append(
            say_n(
                "{n} result log without turns",
                "{n:,} result logs without turns",
                logs.pop("result"),
            )
        )
    if unfinished := scope.unfinished_left_out:
        left_out.append(f"{games_words(unfinished)} that ended early or that a player left")
    kinds = [
        say_n("{n} {kind} log", "{n:,} {kind} logs", games, kind=detail)
        for detail, games in logs.items()
        if games
    ]
    words = f"Counted: {listed(kinds)}." if kinds else "No game is counted."
    return f"{words} Left out: {', and '.join(left_out)}." if left_out else words
