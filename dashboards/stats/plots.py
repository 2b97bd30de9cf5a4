"""A section's figures as a chart, in which each point leads to its games."""

import textwrap
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from analyzer.stats.reports.links import Link
from analyzer.stats.reports.parts import Cell, Dot, Picture, Plot, Section
from analyzer.words import joined, say
from dashboards.web.charts import ACCENT, MUTED, Chart
from dashboards.web.language import current_language

Address = Callable[[Link], str]
Rows = Sequence[Sequence[Cell]]
Drawing = tuple[list[dict[str, Any]], dict[str, Any], int]  # traces, layout and height


def chart_of(section: Section, address: Address, shown: Callable[[Cell], object]) -> Chart | None:
    """`shown` gives a cell's HTML, for the chart's text form."""
    plot = section.plot
    if plot is None:
        return None
    rows = [row for row in section.rows if any(row[at].value is not None for at in plot.columns)]
    if not rows:
        return None
    notes = [
        say("The chart has the first {most} of {all:,} rows.", most=plot.most, all=len(rows))
        if len(rows) > plot.most
        else ""
    ]
    rows = rows[: plot.most]
    if plot.ranked:
        rows.sort(key=lambda row: -(row[plot.columns[-1]].value or 0.0))
    traces, layout, height = {"dots": _dots, "bars": _bars, "line": _line}[plot.kind](
        section, plot, rows, address
    )
    if any(row[at].low is not None for row in rows for at in plot.columns):
        band = plot.kind == "line"
        notes.append(
            say("The band is a 95% interval.") if band else say("Each line is a 95% interval.")
        )
    table = rows if section.table else section.rows
    return Chart(
        section.title,
        traces,
        [section.columns[at] for at in (0, *plot.columns)],
        [[shown(row[at]) for at in (0, *plot.columns)] for row in table],
        {"showlegend": len(plot.columns) > 1, "hovermode": "closest", **layout},
        joined([*notes, say("Choose a figure to see its games.")]),
        height,
    )


class Placed(NamedTuple):
    """A dot on its track, in percent from the left."""

    dot: Dot
    at: float
    low: float
    high: float
    tick: float | None


def placed(picture: Picture) -> list[Placed]:
    """The lead picture is plain HTML, so that it is there at once and its labels wrap."""
    cells = [dot.figure for dot in picture.dots]
    edges = [one for cell in cells for one in (cell.value, cell.low, cell.high) if one is not None]
    ticks = [dot.tick for dot in picture.dots if dot.tick is not None]
    rates = cells[0].kind == "rate"
    least = min(edges + ticks + ([0.0] if rates or not ticks else []))
    width = max(edges + ticks) - least or 1.0

    def at(*values: float | None) -> float:
        value = next((one for one in values if one is not None), least)
        return round(100 * (value - least) / width, 1)

    return [
        Placed(
            dot,
            at(cell.value),
            at(cell.low, cell.value),
            at(cell.high, cell.value),
            None if dot.tick is None else at(dot.tick),
        )
        for dot, cell in zip(picture.dots, cells, strict=True)
    ]


def _scale(cell: Cell) -> int:
    return 100 if cell.kind in ("rate", "effect") else 1


def _series(rows: Rows, at: int, axis: str, address: Address) -> dict[str, Any]:
    """What every kind of trace has: the values along one axis, intervals, words and links."""
    cells = [row[at] for row in rows]

    def reach(cell: Cell, edge: float | None) -> float:
        return 0.0 if edge is None or cell.value is None else abs(edge - cell.value) * _scale(cell)

    return {
        axis: [None if cell.value is None else cell.value * _scale(cell) for cell in cells],
        f"error_{axis}": {
            "array": [reach(cell, cell.high) for cell in cells],
            "arrayminus": [reach(cell, cell.low) for cell in cells],
            "width": 0,
            "thickness": 1.5,
        },
        "hovertext": [
            joined([joined([row[0].text, cell.text], ": "), cell.interval, cell.basis], "\n")
            for row, cell in zip(rows, cells, strict=True)
        ],
        "hoverinfo": "text",
        "links": [address(cell.link) if cell.link else "" for cell in cells],
    }


def _wrapped(text: str, width: int) -> str:
    return textwrap.fill(current_language().render(text), width, max_lines=5, placeholder="…")


def _value_axis(plot: Plot, rows: Rows) -> dict[str, Any]:
    kinds = {row[at].kind for row in rows for at in plot.columns}
    axis: dict[str, Any] = {"title": {"text": _wrapped(plot.axis, 32)}, "zerolinewidth": 2}
    if "rate" in kinds:
        axis |= {"ticksuffix": "%", "rangemode": "tozero"}
    return axis | ({"rangemode": "tozero"} if kinds & {"effect", "count"} else {})


def _dots(section: Section, plot: Plot, rows: Rows, address: Address) -> Drawing:
    traces, paired = [], len(plot.columns) > 1
    for order, at in enumerate(plot.columns):
        if all(row[at].value is None for row in rows):
            continue  # the legend would name points that are not there
        # The adjusted effect is the one to read, and it stands second.
        main = order == (paired and any(row[at].kind == "effect" for row in rows))
        trace = _series(rows, at, "x", address)
        trace["error_x"]["color"] = ACCENT if main else MUTED
        traces.append(
            trace
            | {
                "type": "scatter",
                "mode": "markers",
                "name": section.columns[at],
                "y": [line + paired * (order - 0.5) * 0.32 for line in range(len(rows))],
                "marker": {
                    "color": ACCENT if main else MUTED,
                    "symbol": "circle" if main else "diamond",
                    "size": 10 if main else 8,
                },
                "cliponaxis": False,
            }
        )
    labels = [_wrapped(row[0].text, 22) for row in rows]
    layout = {
        "xaxis": _value_axis(plot, rows),
        "yaxis": {
            "tickvals": list(range(len(rows))),
            "ticktext": labels,
            "tickfont": {"color": "var(--text)"},
            "ticklabelstandoff": 10,
            "range": [len(rows) - 0.5, -0.5],
            "showgrid": False,
            "zeroline": False,
        },
        "shapes": [
            {
                "type": "rect",
                "layer": "below",
                "xref": "paper",
                "x0": 0,
                "x1": 1,
                "y0": line - 0.5,
                "y1": line + 0.5,
                "fillcolor": "var(--accent-soft)",
                "line": {"width": 0},
            }
            for line, row in enumerate(rows)
            if row[0].text == plot.marked
        ],
    }
    lines = max(label.count("\n") + 1 for label in labels)
    return traces, layout, 100 + len(rows) * max(38 if paired else 26, 16 * lines + 10)


def _bars(section: Section, plot: Plot, rows: Rows, address: Address) -> Drawing:
    trace = _series(rows, plot.columns[0], "y", address)
    trace["error_y"]["color"] = "var(--text)"
    labels = [row[0].text for row in rows]
    across: dict[str, Any] = {"title": {"text": section.columns[0]}, "type": "category"}
    trace |= {"type": "bar", "x": labels, "marker": {"color": ACCENT, "opacity": 0.7}}
    # Rounds and counts keep their gaps, so that the shape of the spread is true.
    if all(label.isascii() and label.isdigit() for label in labels):
        numbers = [int(label) for label in labels]
        trace |= {"x": numbers, "width": 0.8}
        least, most = min(numbers), max(numbers)
        # Left to itself, Plotly pads by the widest gap, and shows rounds below zero.
        span = [least - 0.9, most + 0.9]
        across |= {"type": "linear", "dtick": 1 + (most - least) // 14, "range": span}
    return [trace], {"xaxis": across, "yaxis": _value_axis(plot, rows)}, 240


def _line(section: Section, plot: Plot, rows: Rows, address: Address) -> Drawing:
    at, x = plot.columns[0], [int(row[0].text) for row in rows]
    band = {
        "type": "scatter",
        "x": x + x[::-1],
        "y": [row[at].high for row in rows] + [row[at].low for row in rows[::-1]],
        "mode": "lines",
        "fill": "toself",
        "fillcolor": "var(--accent-soft)",
        "line": {"color": "var(--accent-soft)"},
        "hoverinfo": "skip",
    }
    trace = _series(rows, at, "y", address)
    trace["error_y"] |= {"visible": len(rows) == 1, "color": ACCENT}
    trace |= {"type": "scatter", "mode": "lines+markers", "x": x, "line": {"color": ACCENT}}
    across = {"title": {"text": section.columns[0]}, "dtick": 1 + len(rows) // 10}
    return [band, trace], {"xaxis": across, "yaxis": _value_axis(plot, rows)}, 280
