"""A sector's statistics, with the experiment that says what the sector causes."""

from analyzer.analysis.experiments.leading import leading_take
from analyzer.game.names import sector_name
from analyzer.stats import topics
from analyzer.stats.questions.sector_results import Sector
from analyzer.store import Filters, Store


def about_sector(store: Store, filters: Filters, name: str, after: int) -> topics.Answer[Sector]:
    tried = leading_take(store, sector_name(name) or name, filters, after)
    return topics.about_sector(store, filters, name, after, tried)
