"""Which of a sector's experiments its page shows: the most precise of those that fit best."""

from contextlib import suppress

from analyzer.analysis.experiments.result import Estimate, Experiment
from analyzer.analysis.experiments.runs import kept
from analyzer.analysis.experiments.verdicts import margin_of
from analyzer.game.pack import Pack
from analyzer.problems import NotFound
from analyzer.sim.bots import PLANNING
from analyzer.sim.experiments.design import Design
from analyzer.sim.experiments.kinds import Kind
from analyzer.sim.fingerprint import BOTS_VERSION
from analyzer.stats.estimators.tried import Change, Tried
from analyzer.store import Filters, Store


def leading(
    store: Store, kind: Kind, sector: str, filters: Filters, round: int = Design.round
) -> Experiment | None:
    """It should be of the filters' pack, or else the store's, and of today's usual bots."""
    pack = pack_meant(store, filters)

    def fit(one: Experiment) -> tuple[float, ...]:
        return (
            one.packs[0].hash == pack.hash,
            one.packs[0].name == pack.name,
            filters.players in (None, one.players),
            one.variant == (filters.variant or "standard"),
            kind == "market" or one.round == round,
            one.bots_version == BOTS_VERSION,
            set(one.bots) == set(PLANNING),
            -margin_of(one),
        )

    found = [one for one in kept(store) if (one.kind, one.sector) == (kind, sector)]
    return max(found, key=fit, default=None)


def leading_take(
    store: Store, sector: str, filters: Filters, round: int = Design.round
) -> Tried | None:
    """As the statistics, which know no experiment, take it."""
    found = leading(store, "take", sector, filters, round)
    if found is None:
        return None
    wins = found.measures[0]
    return Tried(
        id=found.id,
        games=found.games,
        round=found.round,
        players=str(found.players),
        pack=found.packs[0].name,
        bots=found.bots,
        kept=wins.arms["kept"].estimate,
        lost=wins.arms["lost"].estimate,
        paid=wins.arms["influence"].estimate,
        over_lost=_change(wins.differences["lost"]),
        over_paid=_change(wins.differences["influence"]),
    )


def _change(gap: Estimate) -> Change:
    assert gap.low is not None and gap.high is not None
    return Change(gap.estimate, gap.low, gap.high)


def pack_meant(store: Store, filters: Filters) -> Pack:
    """The one that the filters name, if the store has it, or else the store's default."""
    if filters.pack:
        with suppress(NotFound):
            return store.pack(filters.pack)
    return store.default_pack()
