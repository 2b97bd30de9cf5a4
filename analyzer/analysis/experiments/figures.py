"""An experiment's figures as text, with their intervals."""

from collections.abc import Callable
from typing import NamedTuple

from analyzer.analysis.experiments.differences import Difference
from analyzer.analysis.experiments.result import Estimate
from analyzer.words import joined, say
from analyzer.words.message import compose


class Figure(NamedTuple):
    """A narrow table sets the interval under the value. A mean on which all agree has none."""

    value: str
    low: str = ""
    high: str = ""

    def words(self) -> str:
        if not self.low:
            return say("{value} in every game", value=self.value)
        return say("{value} ({low} to {high})", value=self.value, low=self.low, high=self.high)


def written(value: float, layout: str) -> str:
    """A number in a format's layout, such as `.1%`, with the reader's decimal mark."""
    return compose(f"{{n:{layout}}}", "", "", {"n": value})


def signed(value: float, digits: int) -> str:
    rounded = round(value, digits)
    return joined(["−" if rounded < 0 else "+", written(abs(rounded), f".{digits}f")], "")


def in_100(fraction: float) -> str:
    """A difference of two rates, in games of 100."""
    return signed(fraction * 100, 1)


def level_figure(figure: Estimate, fraction: bool) -> Figure:
    """An arm's own."""
    return _figure(figure, lambda value: written(value, ".1%" if fraction else ".2f"))


def gap_figure(figure: Estimate | Difference, fraction: bool) -> Figure:
    """A difference between arms."""
    return _figure(figure, in_100 if fraction else lambda value: signed(value, 2))


def level(figure: Estimate, fraction: bool) -> str:
    return level_figure(figure, fraction).words()


def gap(figure: Estimate | Difference, fraction: bool) -> str:
    return gap_figure(figure, fraction).words()


def _figure(figure: Estimate | Difference, shown: Callable[[float], str]) -> Figure:
    if figure.low is None or figure.high is None:
        return Figure(shown(figure.estimate))
    return Figure(shown(figure.estimate), shown(figure.low), shown(figure.high))
