"""Ratings agree with the results, whatever their order."""

import random
from itertools import product

import numpy as np
import pytest

from analyzer.stats import topics
from analyzer.stats.estimators.ratings import Finishes, League
from analyzer.store import Filters, Store
from benchmarks import stats_ratings as leagues
from tests.support import add


def rated(games, size):
    league = League(games, np.bincount(games.people.ravel(), minlength=size + 1))
    return [league.rating(person) for person in range(1, size + 1)]


@pytest.mark.parametrize("count", [2, 3, 4, 5])
def test_after_one_game_nobody_outrates_a_player_who_beat_them(count):
    empty = [0] * (5 - count)
    people = np.array([[*range(1, count + 1), *empty]])
    orders = {
        tuple(1 + sum(b > a for b in scores) for a in scores)
        for scores in product(range(count), repeat=count)
    }
    for ranks in orders:
        games = Finishes(people, np.array([[*ranks, *empty]]), np.array([True]))
        means = np.array([rating.mean for rating in rated(games, count)])
        assert (
            np.sign(means[:, None] - means) == np.sign(ranks - np.array(ranks)[:, None])
        ).all(), ranks


@pytest.mark.parametrize("seed", range(3))
def test_shuffling_a_days_games_changes_no_rating(tmp_path, seed):
    rng, logs, found = random.Random(seed), [], []
    for number in range(20):
        names = rng.sample(["Ola", "Marek", "Zosia", "Kuba", "Iga", "?1"], rng.randint(2, 5))
        scores = ", ".join(f"{name} {rng.randint(13, 16)}" for name in names)
        end = f"end: {scores}" if number % 4 else f"winner: {names[-1]}"
        logs.append(
            f"players: {', '.join(names)}\nref: {number}\ndate: 2026-01-0{number % 3 + 1}\n{end}\n"
        )
    for name in "ab":
        rng.shuffle(logs)
        store = Store(tmp_path / name)
        for part in (logs[:7], logs[7:]):
            add(store, "\n".join(part))
        table = topics.about_players(store, Filters()).result.players
        history = topics.about_player(store, Filters(), "Ola").result.history
        found.append(
            ([(one.player, one.rating) for one in table], {one.game: one.rating for one in history})
        )
    assert found[0] == found[1]
    means = [rating.mean for _, rating in found[0][0]]
    assert means == sorted(means, reverse=True)


@pytest.mark.parametrize(("size", "count"), leagues.LEAGUES[:3])
def test_held_out_games_are_predicted_at_least_as_well_as_by_openskill(size, count):
    (loss, right), (their_loss, their_right) = leagues.compare(size, count, range(8))
    assert loss < their_loss and right > their_right - 0.005


def test_the_interval_narrows_and_still_covers():
    rng = np.random.default_rng(1)
    ratings = [rated(leagues.finishes(rng, np.zeros(8), 2400), 8) for _ in range(25)]
    every = [one for league in ratings for one in league]
    assert max(one.high - one.mean for one in every) < 0.6
    assert 0.92 <= np.mean([one.low < 25 < one.high for one in every]) <= 0.99


def test_a_shared_win_and_few_games_are_shown_as_such(store, client):
    add(store, "players: A, B, C, D, E\nend: A 15, B 15, C 14, D 3, E 1\n")
    answer = client.get("/api/stats/players").json
    assert [one["player"] for one in answer["players"]] == list("ABCDE")
    assert answer["answer"] == "A and B share the highest rating."
    assert all(one["rating"]["provisional"] for one in answer["players"])
    assert ">few games<" in client.get("/players").text


def test_numbered_copies_of_a_bot_are_one_player_and_numbered_people_are_not(store, client):
    bots = "origin: simulated\nplayers: Greedy bot, Hunter bot, Greedy bot 2\n"
    bots += "bots: greedy, hunter, greedy\n"
    add(store, f"{bots}winner: Greedy bot 2\n\nplayers: Ola, Ola 2\nwinner: Ola\n")
    table = client.get("/api/stats/players?origin=all").json["players"]
    assert {
        one["player"]: (one["games"], one["wins"], one["rating"]["games"]) for one in table
    } == {
        "Greedy bot": (1, 0.5, 1),
        "Hunter bot": (1, 0, 1),
        "Ola": (1, 1, 1),
        "Ola 2": (1, 0, 1),
    }
    copy = client.get("/api/stats/players/Greedy bot 2?origin=all").json
    assert (copy["player"], [one["player"] for one in copy["head_to_head"]]) == (
        "Greedy bot",
        ["Hunter bot"],
    )
