"""An experiment's figures as text, with their intervals."""

from collections.abc import Callable

from analyzer.analysis.experiments.differences import Difference
from analyzer.analysis.experiments.result import Estimate
from analyzer.words import joined, say
from analyzer.words.message import compose


def written(value: float, layout: str) -> str:
    """A number in a format's layout, such as `.1%`, with the reader's decimal mark."""
    return compose(f"{{n:{layout}}}", "", "", {"n": value})


def signed(value: float, digits: int) -> str:
    rounded = round(value, digits)
    return joined(["−" if rounded < 0 else "+", written(abs(rounded), f".{digits}f")], "")


def in_100(fraction: float) -> str:
    """A difference of two rates, in games of 100."""
    return signed(fraction * 100, 1)


def level(figure: Estimate, fraction: bool) -> str:
    """An arm's figure."""
    return _with_interval(figure, lambda value: written(value, ".1%" if fraction else ".2f"))


def gap(figure: Estimate | Difference, fraction: bool) -> str:
    """A difference between arms."""
    return _with_interval(figure, in_100 if fraction else lambda value: signed(value, 2))


def _with_interval(figure: Estimate | Difference, shown: Callable[[float], str]) -> str:
    value = shown(figure.estimate)
    if figure.low is None or figure.high is None:
        return say("{value} in every game", value=value)
    return say(
        "{value} ({low} to {high})", value=value, low=shown(figure.low), high=shown(figure.high)
    )
