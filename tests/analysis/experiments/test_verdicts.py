import numpy as np
import pytest
from msgspec.structs import replace

from analyzer.analysis.experiments import runs
from analyzer.analysis.experiments.findings import findings
from analyzer.analysis.experiments.leading import leading, leading_take
from analyzer.analysis.experiments.verdicts import answer
from analyzer.packs import stand_in
from analyzer.sim.experiments.design import Design
from analyzer.sim.experiments.kinds import KINDS
from analyzer.sim.experiments.trials import Outcome
from analyzer.store import Filters
from dashboards.analysis.experiment_view import Shown


def result(games, rates, kind="take", pack=None, **design):
    """Each arm wins exactly its rate of the games, in an order of its own."""
    design = Design(kind, pack or stand_in(), games, **design)
    outcomes = np.zeros((games, len(design.arms()), len(Outcome._fields)))
    outcomes[:, :, Outcome._fields.index("reached")] = 1
    for arm, rate in enumerate(rates[: len(design.arms())]):
        won = np.random.default_rng(arm).permutation(games) < round(rate * games)
        outcomes[:, arm, :2] = won[:, None]
    return findings(design, outcomes, "")


def keep(store, name, *arguments, **options):
    found = result(*arguments, **options)
    return runs.keep(store, replace(found, id=name * 12)).id


def test_too_few_games_say_so_and_how_many_would_do():
    few = result(30, [0.37, 0.37, 0.37])
    assert answer(few) == (
        "Too few games to tell. Holders won 37% of games when they kept it, and 37% when they "
        "lost it."
    )
    assert f"About {few.games_needed:,} would settle it." in few.finding
    assert result(few.games_needed, [0.37] * 3).games_needed is None
    assert result(few.games_needed // 2, [0.37] * 3).games_needed


@pytest.mark.parametrize(
    ("games", "rates", "said"),
    [
        (2000, [0.35, 0.25, 0.35], "Keeping Wreck Bay helped its holder to win."),
        (2000, [0.25, 0.35, 0.25], "Keeping Wreck Bay cost its holder wins."),
        (2000, [0.26, 0.25, 0.25], "Keeping Wreck Bay made little or no difference"),
        (2000, [0.25, 0.25, 0.35], "in tokens, which nobody can conquer, was worth more."),
        (30, [0.9, 0.1, 0.9], "Keeping Wreck Bay helped its holder to win."),
    ],
)
def test_the_verdict_follows_the_figures(games, rates, said):
    found = result(games, rates)
    assert said in found.finding and found.games_needed is None


@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_has_its_words_and_the_arm_that_won_most_has_the_longest_bar(kind, sprint):
    extra = {"bots": {"rivals": ("hunter", "builder")}, "packs": {"other_pack": sprint}}
    found = result(500, [0.2, 0.6, 0.3, 0.4], kind, **extra.get(kind, {}))
    assert "20%" in answer(found) and "60%" in answer(found)
    assert "points" not in found.finding
    assert Shown(found).chart.traces[0]["x"][:2] == [0.2, 0.6]


def test_the_most_precise_of_the_fitting_results_leads(store, sprint):
    def leader(**filters):
        return leading(store, "take", "Wreck Bay", Filters(**filters)).id

    rates = [0.3, 0.3, 0.3]
    keep(store, "a", 30, rates)
    duel = keep(store, "b", 30, rates, players=2)
    keep(store, "c", 9000, rates, round=9)
    keep(store, "d", 9000, rates, bots=("random",))
    own_pack = keep(store, "e", 30, rates, pack=sprint)
    store.add_pack(sprint)
    assert leader() == leader(pack="no such pack") == "shipped-take-wreck-bay"
    assert (leader(players=2), leader(pack="sprint")) == (duel, own_pack)
    larger = keep(store, "f", 9000, [0.3, 0.2, 0.4])
    assert leader() == larger
    tried = leading_take(store, "Wreck Bay", Filters())
    assert (tried.kept, tried.lost, tried.paid) == (0.3, 0.2, 0.4)
    assert tried.over_lost.low > 0 > tried.over_paid.high
    store.add_pack(sprint, default=True)
    assert leader() == own_pack
    assert leading_take(store, "T1", Filters()) is None
