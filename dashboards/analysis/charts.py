"""The charts of win chances, their calibration, and a sector's swings."""

from collections.abc import Sequence
from typing import Any

from analyzer.analysis.experiments.figures import in_100
from analyzer.analysis.win_chance.chances import Analysis
from analyzer.analysis.win_chance.scores import Evaluation
from analyzer.analysis.win_chance.swings import MeanSwings, SectorSwings
from analyzer.game.story.words import isolated
from analyzer.stats.estimators.estimates import Mean
from analyzer.words import listed, percent, say, term
from dashboards.web.charts import ACCENT, MUTED, SERIES, Chart, seat_line

_SHARE_AXIS = {"tickformat": ".0%", "range": [-0.02, 1.02], "dtick": 0.25}


def win_chance_chart(analysis: Analysis) -> Chart:
    chances, names = analysis.win_chance, analysis.players
    turns, marked = range(len(chances)), analysis.turning_points
    lines = [
        seat_line(seat, isolated(name), turns, [round(row[seat], 3) for row in chances])
        | {"hovertemplate": "%{y:.0%}"}
        for seat, name in enumerate(names)
    ]
    rings = {
        "type": "scatter",
        "mode": "markers",
        "name": "Turning point",
        "x": [point.turn for point in marked],
        "y": [point.after for point in marked],
        "marker": {"symbol": "circle-open", "size": 16, "color": "var(--text)"},
        "hoverinfo": "skip",
        "cliponaxis": False,
    }
    return Chart(
        _how_it_went(analysis),
        [*lines, rings],
        ["After turn", *names],
        [[turn, *map(percent, row)] for turn, row in enumerate(chances)],
        {
            "xaxis": {"title": {"text": "Turn"}, "range": [0, turns[-1]], "showgrid": False},
            "yaxis": {"title": {"text": "Chance of winning"}, **_SHARE_AXIS},
            "margin": {"l": 84, "r": 12},
            "hovermode": "x unified",
        },
        analysis.model.label,
        height=280,
        by_turn=True,
        players=names,
    )


def _how_it_went(analysis: Analysis) -> str:
    lowest = analysis.lowest_point
    if lowest is None:
        return "Each player's chance of winning"
    chance, par = percent(lowest.chance), 1 / len(analysis.players)
    name = isolated(lowest.player)
    if lowest.chance < par * 0.6:
        return f"{name} won from a chance of {chance} after turn {lowest.turn}"
    return f"{name}'s chance of winning was {chance} at its lowest"


def calibration_chart(evaluation: Evaluation, note: str) -> Chart:
    bins, error = evaluation.calibration, evaluation.overall.calibration_error
    diagonal = {"x": [0, 1], "y": [0, 1], "mode": "lines", "name": "Perfect", "hoverinfo": "skip"}
    found = {
        "mode": "markers",
        "name": "Held-out games",
        "x": [one.predicted for one in bins],
        "y": [one.won for one in bins],
        "error_y": error_bars([(one.won, one.low, one.high) for one in bins], ACCENT),
        "marker": {"color": ACCENT, "size": 8},
        "hovertemplate": "Given %{x:.1%}, won %{y:.1%}<extra></extra>",
    }
    return Chart(
        say(
            "On average, a chance was {gap:.1f} in 100 from how often it came true", gap=error * 100
        ),
        [diagonal | {"line": {"color": MUTED, "width": 1, "dash": "dot"}}, found],
        ["Chance given", "Won", "95% interval", "Games"],
        [
            [
                f"{one.predicted:.1%}",
                f"{one.won:.1%}",
                f"{one.low:.1%} to {one.high:.1%}",
                one.games,
            ]
            for one in bins
        ],
        {
            "xaxis": {"title": {"text": "The chance that a player was given"}, **_SHARE_AXIS},
            "yaxis": {"title": {"text": "How often they won"}, **_SHARE_AXIS},
        },
        note,
        height=340,
    )


def log_loss_chart(evaluation: Evaluation, note: str) -> Chart:
    rounds, overall = evaluation.by_round, evaluation.overall
    kinds = (
        ("The model", "log_loss", SERIES[0], "solid"),
        ("Influence alone", "influence_only", SERIES[1], "dash"),
        ("Par", "par", MUTED, "dot"),
    )
    beaten = [name.lower() for name, key, _, _ in kinds if getattr(overall, key) > overall.log_loss]
    return Chart(
        f"The model does better than {listed(beaten)}"
        if beaten
        else "The model does no better than par",
        [
            {
                "mode": "lines",
                "name": name,
                "x": [one.round for one in rounds],
                "y": [getattr(one, key) for one in rounds],
                "line": {"color": colour, "dash": dash},
            }
            for name, key, colour, dash in kinds
        ],
        ["Round", "Games", *[name for name, *_ in kinds], "Calibration error"],
        [
            [one.round, f"{one.games:,}"]
            + [f"{getattr(one, key):.3f}" for _, key, _, _ in kinds]
            + [f"{one.calibration_error:.3f}"]
            for one in rounds
        ],
        {
            "xaxis": {"title": {"text": "Round"}, "dtick": 2},
            "yaxis": {
                "title": {"text": "Surprise at the winner (log loss)"},
                "rangemode": "tozero",
            },
            "hovermode": "x unified",
        },
        note,
        height=340,
    )


def swing_chart(swings: SectorSwings) -> Chart:
    stages, taker = swings.stages, swings.taker
    kinds = (
        ("taker", "Taker, the whole turn", "circle"),
        ("sector_alone", "Taker, the sector alone", "diamond"),
        ("loser", "Who lost it", "square"),
    )
    traces = []
    for at, ((key, name, symbol), colour) in enumerate(zip(kinds, SERIES, strict=False)):
        known = [(place, one) for place, stage in enumerate(stages) if (one := getattr(stage, key))]
        spans = [
            tuple(100 * (end or one.mean) for end in (one.mean, one.low, one.high))
            for _, one in known
        ]
        traces.append(
            {
                "mode": "markers",
                "name": name,
                "x": [place + (at - 1) * 0.15 for place, _ in known],
                "y": [span[0] for span in spans],
                "error_y": error_bars(spans, colour),
                "marker": {"color": colour, "size": 9, "symbol": symbol},
                "hovertemplate": "%{y:+.1f}",
            }
        )
    names = [stage.stage for stage in stages]
    rows: list[tuple[str, MeanSwings]] = [*zip(names, stages, strict=True), ("All", swings)]
    assert taker is not None
    return Chart(
        say(
            "A turn that took {sector} moved the taker's chance by {change} in 100, on average",
            sector=term(swings.sector),
            change=in_100(taker.mean),
        ),
        traces,
        ["When", *[name for _, name, _ in kinds]],
        [[name, *[_swing(getattr(row, key)) for key, _, _ in kinds]] for name, row in rows],
        {
            "xaxis": {"tickvals": list(range(len(names))), "ticktext": names, "zeroline": False}
            | {"range": [-0.5, len(names) - 0.5], "showgrid": False},
            "yaxis": {"title": {"text": say("Change of chance, in 100")}, "rangemode": "tozero"},
        },
        swings.model.label,
    )


def _swing(figure: Mean | None) -> str | None:
    if figure is None:
        return None
    span = (
        ""
        if figure.low is None or figure.high is None
        else f" ({in_100(figure.low)} to {in_100(figure.high)})"
    )
    return f"{in_100(figure.mean)}{span}, n = {figure.games}"


def error_bars(spans: Sequence[Sequence[float]], colour: str) -> dict[str, Any]:
    """Error bars from (estimate, low, high)."""
    return {
        "array": [high - estimate for estimate, _, high in spans],
        "arrayminus": [estimate - low for estimate, low, _ in spans],
        "color": colour,
        "thickness": 1.5,
        "width": 4,
    }
