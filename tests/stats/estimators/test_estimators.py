"""The estimators, on games whose truth is known. `benchmarks.stats_truth` runs more seeds."""

import re

import numpy as np
import pytest
from msgspec.structs import astuple
from scipy import optimize, stats

from analyzer.stats.estimators import logit
from analyzer.stats.estimators.estimates import Mean, mean_of_counts, rate
from analyzer.stats.estimators.intervals import false_discovery_rates
from analyzer.stats.estimators.positions import SEATS
from analyzer.stats.topics import about_sector
from analyzer.store import Filters
from benchmarks import stats_truth as known
from tests.support import add


@pytest.mark.parametrize("games", [1, 2, 8, 20, 120, 100_000])
def test_wilsons_interval_is_scipys(games):
    for count in {0, 1, games // 4, games // 2, games}:
        theirs = stats.binomtest(count, games).proportion_ci(method="wilson")
        ours = rate(count, games)
        assert (ours.low, ours.high) == pytest.approx(tuple(theirs), abs=1e-12)
        assert 0 <= ours.low <= ours.rate <= ours.high <= 1


def test_a_means_interval_is_students():
    theirs = stats.ttest_1samp([8, 8, 9, 12, 12, 12], 0).confidence_interval()
    ours = mean_of_counts({8: 2, 9: 1, 12: 3})
    assert (ours.low, ours.high) == pytest.approx(tuple(theirs))


def test_games_that_all_agree_give_no_interval_rather_than_a_certain_one():
    assert mean_of_counts({9: 2}) == Mean(9, None, None, 2)


def test_the_false_discovery_rates_are_scipys():
    p_values = list(np.random.default_rng(1).random(40) ** 3)
    assert false_discovery_rates(p_values) == pytest.approx(stats.false_discovery_control(p_values))


def test_the_logit_finds_the_optimum_and_its_chances_sum_to_one():
    rng = np.random.default_rng(2)
    x, offset, weights = rng.normal(size=(60, 5, 3)), rng.normal(size=(60, 5)), rng.random(60)
    present = rng.integers(2, 6, 60)[:, None] > SEATS
    shares = np.eye(5)[rng.integers(0, 2, 60)]

    def loss(beta):
        odds = np.exp(x @ beta + offset) * present
        return beta @ beta / 4 - weights @ np.log((odds * shares).sum(1) / odds.sum(1))

    fitted = logit.fit(x, present, shares, ridge=0.5, weights=weights, offset=offset).coefficients
    assert fitted == pytest.approx(optimize.minimize(loss, np.zeros(3)).x, abs=1e-3)
    chances = logit.chances(x, present, fitted, offset)
    assert chances.sum(axis=1) == pytest.approx(1) and not chances[~present].any()


@pytest.mark.parametrize("world", list(known.WORLDS)[:5])
def test_4000_games_give_the_true_effect(world):
    effect, true = known.games(world, 4000, seed=1).effect(), known.truth(world)
    assert effect.adjusted.estimate == pytest.approx(true, abs=0.04)
    assert effect.raw.estimate > true + 0.12
    assert (effect.verdict == "strong") == (world == "planted effect")


@pytest.mark.parametrize("world", ["taken last", "buyers take it", "the stronger take it"])
def test_the_same_games_stored_as_logs_give_the_same_effect(store, world):
    add(store, known.as_logs(world, 400, seed=1))
    report = about_sector(store, Filters(), "Wreck Bay").to_json()
    direct = known.games(world, 400, seed=1).effect()
    for figure in ("raw", "adjusted"):
        expected = getattr(direct, figure).estimate
        assert report["effect"][figure]["estimate"] == pytest.approx(expected, abs=0.01)
    if world == "taken last":
        assert report["winner_held"]["rate"] == report["decided"]["rate"] == 1


@pytest.mark.parametrize("world", list(known.WORLDS)[:5])
def test_the_intervals_cover_the_truth(world):
    covered = [known.coverage(world, games, range(1, 101)) for games in (25, 60, 300)]
    assert min(covered) >= 0.89 and 0.92 <= np.mean(covered) <= 0.98


def test_the_interval_allows_for_the_fitted_model():
    effect = known.games("leaders take it", 2000, seed=1).effect()
    raw, adjusted = effect.raw, effect.adjusted
    assert adjusted.high - adjusted.low > 1.2 * (raw.high - raw.low)


def test_the_skill_of_people_too_many_for_a_term_each_is_still_allowed_for():
    effect = known.games("the stronger of 200 take it", 4000, seed=1).effect()
    assert effect.raw.estimate > 0.2 and abs(effect.adjusted.estimate) < 0.04


def test_25_games_give_a_wide_interval_and_no_verdict():
    effect = known.games("buyers take it", 25, seed=1).effect()
    assert effect.adjusted.high - effect.adjusted.low > 0.35 and effect.verdict == "too few"


def test_nothing_after_the_round_is_allowed_for(store):
    logs = known.as_logs("buyers take it", 40, seed=1)
    later = re.sub(r"pass\nend", "buy Skiff; buy ?; conquer Mines\nend", logs)
    add(store, logs.replace("players:", "tags: plain\nplayers:"))
    add(store, later.replace("players:", "tags: later\nplayers:"))
    plain, more = (
        about_sector(store, Filters(tag=tag), "Wreck Bay").result.effect.adjusted
        for tag in ("plain", "later")
    )
    assert later != logs and astuple(more) == pytest.approx(astuple(plain), abs=1e-4)


def test_idle_cards_are_rarely_called_strong_or_weak():
    assert known.false_alarms(300, range(1, 21)) <= 0.1


def test_a_planted_card_is_found_among_them():
    verdicts = known.card_verdicts(1000, seed=1, planted=True)
    assert verdicts.pop("planted") == "strong"
    assert sum(verdict in ("strong", "weak") for verdict in verdicts.values()) <= 1
