"""A chart as plain Plotly data, with the table that says the same in text.

`static/charts.js` draws it. A colour may be a token of the site, such as `var(--accent)`.
"""

import json
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from html import escape
from typing import Any, Final

from dashboards.web.language import current_language

ACCENT: Final = "var(--accent)"
MUTED: Final = "var(--muted)"
# For series that are not players, so that none is taken for a seat.
SERIES: Final = (ACCENT, "var(--warn)", "var(--invented)", MUTED)

_SYMBOLS: Final = ("circle", "square", "triangle-up", "diamond", "star")
_SCALES: Final = (1, 0.9, 1.3, 1, 1.15)  # so that the shapes look equally large


@dataclass(frozen=True)
class Chart:
    """Every string in `traces` and `layout` is shown as text, and a newline breaks the line.

    Only a `hovertemplate` or `texttemplate` is markup, so never build one from users' text. A trace
    may have `links`, an address for each point. `by_turn` says that x is the turn of the game on
    the page: the chart then marks the replay's position, and a click on it goes to that turn.
    """

    title: str
    traces: Sequence[Mapping[str, Any]]
    columns: Sequence[str]
    rows: Sequence[Sequence[object]]
    layout: Mapping[str, Any] = field(default_factory=dict)
    note: str = ""
    height: int = 300
    row_links: Sequence[str] = ()
    by_turn: bool = False
    players: Sequence[str] = ()  # by seat: a legend that wraps on a phone, in place of Plotly's

    def to_json(self) -> str:
        layout = {**self.layout, "showlegend": False} if self.players else self.layout
        layout = {**layout, "separators": ".,".translate(current_language().number_marks)}
        figure = {"data": _as_text(self.traces), "layout": _as_text(layout)}
        return json.dumps({**figure, "byTurn": self.by_turn}, separators=(",", ":"))


def seat_colour(seat: int) -> str:
    return f"var(--p{seat})"


def seat_marker(seat: int, size: int = 9) -> dict[str, Any]:
    return {"color": seat_colour(seat), "symbol": _SYMBOLS[seat], "size": size * _SCALES[seat]}


def seat_line(seat: int, name: str, x: Sequence[float], y: Sequence[float]) -> dict[str, Any]:
    """A player's line, with their shape on a few of its points."""
    return {
        "type": "scatter",
        "mode": "lines+markers",
        "name": name,
        "x": list(x),
        "y": list(y),
        "line": {"color": seat_colour(seat), "width": 2},
        "marker": {**seat_marker(seat, 8), "maxdisplayed": 7 + seat},
        "cliponaxis": False,
    }


def _as_text(value: object, key: str = "") -> object:
    if key == "links" or key.endswith(("template", "format")):
        return current_language().render_all(value)
    if isinstance(value, str):
        # Plotly reads tags, entities and %{...} in any label.
        text = current_language().render(value)
        return escape(text, quote=False).replace("%{", "&#37;{").replace("\n", "<br>")
    if isinstance(value, Mapping):
        return {name: _as_text(item, name) for name, item in value.items()}
    if isinstance(value, Sequence):
        return [_as_text(item) for item in value]
    if isinstance(value, float) and not math.isfinite(value):
        return None
    return value
