"""How the bots play: what default games are like, and who beats whom.

python -m benchmarks.bots [--games 1000] [--searcher-games 200] [--seed 1]
"""

import argparse
import time
from collections import Counter
from itertools import combinations
from statistics import median

from scipy.stats import binomtest

from analyzer.game.log import round_of
from analyzer.packs import stand_in
from analyzer.sim.bots import PLANNING
from analyzer.sim.lineup import Lineup
from analyzer.sim.play import play_game

VERBS = ("sabotage", "survey", "lay mine", "herd", "unleash", "hunt", "attack", "scrap")


def games(lineup, count, seed):
    for number in range(count):
        header = lineup.header(seed, number)
        yield play_game(header, stand_in(), header.bots, header.seed)


def portrait(players, count, seed):
    """The share of default games with each ending and verb, their rounds, and each bot's wins."""
    seen, rounds, wins, seats = Counter(), [], Counter(), Counter()
    for played in games(Lineup(players=players), count, seed):
        bots = played.log.header.bots
        seen.update({action.verb for action in played.log.actions()})
        seen.update([played.replay.result.ended_by])
        rounds.append(round_of(played.log.turn_count, players))
        seats.update(bots)
        for seat in played.winners:
            wins[bots[seat]] += 1 / len(played.winners)
    shares = {what: seen[what] / count for what in ("influence", "tortuga", "early", *VERBS)}
    return shares, rounds, {bot: wins[bot] / seats[bot] for bot in PLANNING}


def duel(bot, rival, count, seed):
    """The share of two-player games that `bot` wins outright, with its 95% interval."""
    won = sum(
        played.winners == (played.log.header.bots.index(bot),)
        for played in games(Lineup(bots=(bot, rival)), count, seed)
    )
    low, high = binomtest(won, count).proportion_ci(method="wilson")
    return won / count, low, high


def show_duel(bot, rival, count, seed):
    start = time.process_time()
    rate, low, high = duel(bot, rival, count, seed)
    each = (time.process_time() - start) / count * 1000
    print(f"{bot} beats {rival}: {rate:.1%} ({low:.1%} to {high:.1%}), {each:.0f} ms a game")
    return rate


def percents(shares):
    return ", ".join(f"{what} {share:.1%}" for what, share in shares.items())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--searcher-games", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    for players in (2, 3, 4, 5):
        shares, rounds, wins = portrait(players, options.games, options.seed)
        usual = sum(8 <= one <= 16 for one in rounds) / len(rounds)
        print(f"{players} players: median {median(rounds):.0f} rounds, {usual:.1%} last 8 to 16")
        print(f"  games with: {percents(shares)}\n  wins: {percents(wins)}")
    for bot in PLANNING:
        show_duel(bot, "random", options.games, options.seed)
    points = Counter()
    for bot, rival in combinations(PLANNING, 2):
        rate = show_duel(bot, rival, options.games, options.seed)
        points.update({bot: rate, rival: 1 - rate})
    best = max(PLANNING, key=points.get)
    show_duel("searcher", best, options.searcher_games, options.seed)


if __name__ == "__main__":
    main()
