"""An experiment's result as the pages show it."""

from datetime import date, datetime
from functools import cached_property
from typing import NamedTuple

from analyzer.analysis.experiments import labels, runs, verdicts
from analyzer.analysis.experiments.figures import Figure, gap_figure, level_figure
from analyzer.analysis.experiments.result import Experiment, Measured
from analyzer.game.pack import Pack
from analyzer.packs import stand_in
from analyzer.words import percent, say
from dashboards.analysis.charts import error_bars
from dashboards.rules.routes import pack_labels
from dashboards.web.charts import ACCENT, MUTED, Chart
from dashboards.web.context import current_store


class Row(NamedTuple):
    arm: str
    level: Figure
    gap: Figure | None


class Shown:
    """Its words are made afresh from the figures, so that they are today's, in any language."""

    def __init__(self, result: Experiment) -> None:
        self.result = result
        self.title = labels.title(result)
        self.headline = verdicts.headline(result)
        self.figures = verdicts.verdicts(result)[0].figures
        self.sureness = verdicts.sureness(result)
        self.beside_it = verdicts.beside_it(result)
        self.games_needed = verdicts.games_needed(result)
        self.arms = labels.arm_labels(result)

    @cached_property
    def packs(self) -> list[Pack]:
        return runs.packs_of(current_store(), self.result)

    @cached_property
    def caveat(self) -> str:
        return labels.caveat(self.result, self.packs, pack_labels())

    @property
    def from_the_box(self) -> str:
        """How much of it is, if it rests on one pack of the user's."""
        own = [pack for pack in self.packs if pack.hash != stand_in().hash]
        return labels.pack_note(own[0]) if len(own) == len(self.result.packs) == 1 else ""

    @property
    def day(self) -> date | None:
        """When it finished, unless it ships with the product."""
        finished = self.result.finished
        return datetime.fromisoformat(finished).astimezone().date() if finished else None

    @property
    def remarks(self) -> list[str]:
        return labels.remarks(self.result)

    def label(self, measure: Measured) -> str:
        return labels.measure_label(self.result, measure.key)

    def rows(self, measure: Measured) -> list[Row]:
        gaps = {key: gap_figure(one, measure.fraction) for key, one in measure.differences.items()}
        return [
            Row(label, level_figure(measure.arms[key], measure.fraction), gaps.get(key))
            for key, label in self.arms.items()
        ]

    @property
    def chart(self) -> Chart:
        """A bar for each arm: the longer, the more often it won. Its name stands above it."""
        measure = self.result.measures[0]
        levels = [measure.arms[key] for key in self.arms]
        spans = [(one.estimate, one.low or 0, one.high or 0) for one in levels]
        bars = {
            "type": "bar",
            "orientation": "h",
            "x": [one.estimate for one in levels],
            "y": list(range(len(levels))),
            "width": 0.4,
            "error_x": error_bars(spans, "var(--text)"),
            "marker": {"color": [ACCENT, *[MUTED for _ in levels[1:]]]},
            "hovertemplate": "%{x:.1%}<extra></extra>",
        }
        names = [
            {
                "text": say("{arm}: {share}", arm=label, share=percent(one.estimate)),
                "x": 0,
                "y": at - 0.2,
                "xanchor": "left",
                "yanchor": "bottom",
                "showarrow": False,
            }
            for at, (label, one) in enumerate(zip(self.arms.values(), levels, strict=True))
        ]
        return Chart(
            self.label(measure),
            [bars],
            [say("Arm"), self.label(measure), say("The first minus this, in 100 games")],
            [
                (row.arm, row.level.words(), row.gap and row.gap.words())
                for row in self.rows(measure)
            ],
            {
                "xaxis": {"tickformat": ".0%", "rangemode": "tozero"},
                "yaxis": {"visible": False, "range": [len(levels) - 0.6, -0.75]},
                "annotations": names,
                "showlegend": False,
            },
            say("The thin lines show how far luck could move each bar."),
            height=50 + 46 * len(levels),
        )
