"""The charts of win chances, their calibration, and a sector's swings."""

from collections.abc import Sequence
from typing import Any

from analyzer.analysis.experiments.figures import gap, in_100, written
from analyzer.analysis.experiments.result import Estimate
from analyzer.analysis.win_chance.chances import Analysis
from analyzer.analysis.win_chance.scores import Evaluation
from analyzer.analysis.win_chance.swings import MeanSwings, SectorSwings
from analyzer.game.story.words import isolated
from analyzer.stats.estimators.estimates import Mean
from analyzer.words import number, percent, say, say_n, term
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
        "name": say("Turning point"),
        "x": [point.turn for point in marked],
        "y": [point.after for point in marked],
        "marker": {"symbol": "circle-open", "size": 16, "color": "var(--text)"},
        "hoverinfo": "skip",
        "cliponaxis": False,
    }
    return Chart(
        _how_it_went(analysis),
        [*lines, rings],
        [say("After turn"), *names],
        [[turn, *map(percent, row)] for turn, row in enumerate(chances)],
        {
            "xaxis": {"title": {"text": say("Turn")}, "range": [0, turns[-1]], "showgrid": False},
            "yaxis": {"title": {"text": say("Chance of winning")}, **_SHARE_AXIS},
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
        return say("Each player's chance of winning")
    chance, par = percent(lowest.chance), 1 / len(analysis.players)
    name = isolated(lowest.player)
    if lowest.chance < par * 0.6:
        return say(
            "{player} won from a chance of {chance} after turn {turn}",
            player=name,
            chance=chance,
            turn=lowest.turn,
        )
    return say(
        "{player}'s chance of winning was {chance} at its lowest", player=name, chance=chance
    )


def calibration_chart(evaluation: Evaluation) -> Chart:
    bins, error = evaluation.calibration, evaluation.overall.calibration_error
    diagonal = {
        "x": [0, 1],
        "y": [0, 1],
        "mode": "lines",
        "name": say("Perfect"),
        "hoverinfo": "skip",
    }
    found = {
        "mode": "markers",
        "name": say("Games that it had not seen"),
        "x": [one.predicted for one in bins],
        "y": [one.won for one in bins],
        "error_y": error_bars([(one.won, one.low, one.high) for one in bins], ACCENT),
        "marker": {"color": ACCENT, "size": 8},
        "hovertemplate": "%{x:.1%} → %{y:.1%}<extra></extra>",
    }
    return Chart(
        say(
            "On average, a chance was {gap:.1f} in 100 from how often it came true", gap=error * 100
        ),
        [diagonal | {"line": {"color": MUTED, "width": 1, "dash": "dot"}}, found],
        [say("Chance given"), say("Won"), say("95% interval"), say("Games")],
        [
            [
                written(one.predicted, ".1%"),
                written(one.won, ".1%"),
                say("{low:.1%} to {high:.1%}", low=one.low, high=one.high),
                number(one.games),
            ]
            for one in bins
        ],
        {
            "xaxis": {"title": {"text": say("The chance that a player was given")}, **_SHARE_AXIS},
            "yaxis": {"title": {"text": say("How often they won")}, **_SHARE_AXIS},
        },
        height=340,
    )


def log_loss_chart(evaluation: Evaluation) -> Chart:
    rounds, overall = evaluation.by_round, evaluation.overall
    kinds = (
        (say("The model"), "log_loss", SERIES[0], "solid"),
        (say("Influence alone"), "influence_only", SERIES[1], "dash"),
        (say("An equal chance for all"), "par", MUTED, "dot"),
    )
    title = say("The model foresees the winner no better than an equal chance for all does")
    if overall.log_loss < min(overall.influence_only, overall.par):
        title = say("The model foresees the winner better than influence alone does")
    elif overall.log_loss < overall.par:
        title = say("The model foresees the winner, but no better than influence alone does")
    return Chart(
        title,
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
        [say("Round"), say("Games"), *[name for name, *_ in kinds], say("Calibration error")],
        [
            [one.round, number(one.games)]
            + [written(getattr(one, key), ".3f") for _, key, _, _ in kinds]
            + [written(one.calibration_error, ".3f")]
            for one in rounds
        ],
        {
            "xaxis": {"title": {"text": say("Round")}, "dtick": 2},
            "yaxis": {
                "title": {"text": say("Surprise at the winner (log loss)")},
                "rangemode": "tozero",
            },
            "hovermode": "x unified",
        },
        height=340,
    )


def swing_chart(swings: SectorSwings) -> Chart:
    stages, taker = swings.stages, swings.taker
    kinds = (
        ("taker", say("Taker, the whole turn"), "circle"),
        ("sector_alone", say("Taker, the sector alone"), "diamond"),
        ("loser", say("Who lost it"), "square"),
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
    rows: list[tuple[str, MeanSwings]] = [*zip(names, stages, strict=True), (say("All"), swings)]
    assert taker is not None
    return Chart(
        say(
            "A turn that took {sector} moved the taker's chance by {change} in 100, on average",
            sector=term(swings.sector),
            change=in_100(taker.mean),
        ),
        traces,
        [say("When"), *[name for _, name, _ in kinds]],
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
    change = in_100(figure.mean)
    if figure.low is not None and figure.high is not None:
        change = gap(Estimate(figure.mean, figure.low, figure.high), True)
    return say_n("{change} in {n} game", "{change} in {n} games", figure.games, change=change)


def error_bars(spans: Sequence[Sequence[float]], colour: str) -> dict[str, Any]:
    """Error bars from (estimate, low, high)."""
    return {
        "array": [high - estimate for estimate, _, high in spans],
        "arrayminus": [estimate - low for estimate, low, _ in spans],
        "color": colour,
        "thickness": 1.5,
        "width": 4,
    }
