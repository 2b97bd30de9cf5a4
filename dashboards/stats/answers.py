"""One origin's answer as a page shows it, with links that keep its filters."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Final

from flask import get_template_attribute, request

from analyzer.game.log import Placement
from analyzer.game.map import map_of
from analyzer.game.names import SPECIAL_SECTORS
from analyzer.packs import stand_in
from analyzer.stats.questions.sector_results import SectorEnd
from analyzer.stats.reports.links import Link, SectorLink
from analyzer.stats.reports.parts import Report, Section, rate_cell
from analyzer.stats.reports.wording import counted_words
from analyzer.stats.scope import ORIGINS, Census
from analyzer.stats.topics import AnyAnswer
from analyzer.store import Filters
from analyzer.store.query.filters import choice
from analyzer.words import say
from dashboards.board import SectorFigure, board_svg
from dashboards.stats.addresses import address, page_address
from dashboards.stats.plots import Placed, chart_of, placed
from dashboards.web.charts import Chart
from dashboards.web.context import current_store, request_filters

_STAND_INS: Final = ("example", "simulated", "practice")
_WHOLE_MAP: Final = tuple(Placement(name) for name in SPECIAL_SECTORS)


@dataclass(frozen=True)
class ShownAnswer:
    filters: Filters
    result: Any
    report: Report

    @property
    def scope(self) -> Census:
        scope: Census = self.result.scope
        return scope

    @property
    def counted(self) -> str:
        return counted_words(self.scope, self.report)

    def address(self, link: Link) -> str:
        return address(self.filters, link)

    def page(self, path: str, /, **query: object) -> str:
        return page_address(self.filters, path, query)

    def section(self, key: str) -> Section:
        return next(section for section in self.report.sections if section.key == key)

    def chart(self, section: Section) -> Chart | None:
        figure = get_template_attribute("stats/parts.html", "figure")
        return chart_of(section, self.address, lambda cell: figure(cell, self))

    @property
    def dots(self) -> list[Placed]:
        return placed(self.report.picture) if self.report.picture else []

    def map(self, sectors: Sequence[SectorEnd]) -> str:
        """Each sector's "decided" on a map with all six special sectors."""
        cells = {one.sector: rate_cell(one.decided) for one in sectors}
        most = max([cell.value or 0.0 for cell in cells.values()], default=0.0) or 1.0
        figures = {
            name: SectorFigure(
                cell.text, say("of {games:,}", games=cell.games), (cell.value or 0.0) / most
            )
            for name, cell in cells.items()
            if cell.games
        }
        layout = map_of(_WHOLE_MAP, ())
        links = {name: self.address(SectorLink(name)) for name in layout.names}
        label = say("How often each sector was the margin of victory")
        return board_svg(layout, figures=figures, links=links, label=label)


def answers_to(question: Callable[[Filters], AnyAnswer]) -> list[ShownAnswer]:
    """The answer for the origin asked for, and for the one to `compare` it with, if any.

    While no played game is stored and no origin is named, invented games stand in, labelled.
    """

    def shown(filters: Filters) -> ShownAnswer:
        answer = question(filters)
        return ShownAnswer(filters, answer.result, answer.report)

    filters = request_filters("played")
    first = shown(filters)
    if not request.args.get("origin") and not first.scope.stored["played"]:
        for origin in [origin for origin in _STAND_INS if first.scope.stored.get(origin)][:1]:
            filters = of_origin(filters, origin)
            first = shown(filters)
    other = choice("compare", request.args.get("compare") or "played", ORIGINS)
    if not request.args.get("compare") or other == filters.origin:
        return [first]
    beside = of_origin(filters, other)
    return [first, shown(beside)]


def of_origin(filters: Filters, origin: str) -> Filters:
    """Other games than were asked for. Of bots' games, those under the group's own pack if any."""
    store, filters = current_store(), replace(filters, origin=origin)
    if origin != "simulated" or filters.pack or store.default_pack().hash == stand_in().hash:
        return filters
    own = replace(filters, pack=store.default_pack().hash)
    return own if store.games(own, limit=1)[0] else filters
