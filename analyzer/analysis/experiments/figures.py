"""An experiment's figures as text, with their intervals."""

from collections.abc import Callable

from analyzer.analysis.experiments.differences import Difference
from analyzer.analysis.experiments.result import Estimate
from analyzer.words import say


def in_100(fraction: float) -> str:
    """A difference of two rates, in games of 100."""
    return _signed(fraction * 100, 1)


def level(figure: Estimate, fraction: bool) -> str:
    """An arm's figure."""
    return _with_interval(figure, ("{:.1%}" if fraction else "{:.2f}").format)


def gap(figure: Estimate | Difference, fraction: bool) -> str:
    """A difference between arms."""
    return _with_interval(figure, in_100 if fraction else lambda value: _signed(value, 2))


def _signed(value: float, digits: int) -> str:
    return f"{round(value, digits) + 0.0:+.{digits}f}".replace("-", "−")


def _with_interval(figure: Estimate | Difference, shown: Callable[[float], str]) -> str:
    value = shown(figure.estimate)
    if figure.low is None or figure.high is None:
        return say("{value} in every game", value=value)
    return say(
        "{value} ({low} to {high})", value=value, low=shown(figure.low), high=shown(figure.high)
    )
