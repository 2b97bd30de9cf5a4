"""Dealt positions against the truth: `python -m benchmarks.play_dealing`.

Bots play games, and each is cut down to what the table saw. Every turn is then dealt, compared with
the log's board and played to an end, and the bots' win chances are set against who really won.
"""

import argparse
import sys
from collections import Counter
from dataclasses import replace
from pathlib import Path

import numpy as np

from analyzer.analysis.play_on.dealing import Dealer
from analyzer.analysis.play_on.opponents import win_shares
from analyzer.formats import read_text
from analyzer.game.replay import replay
from analyzer.game.state import state_of
from analyzer.packs import stand_in
from analyzer.sim.lineup import Lineup, seed_for
from analyzer.sim.play import play_game

EXAMPLES = Path(__file__).parents[1] / "logs" / "examples"


def differences(position, state):
    """What a dealt position has otherwise than a log's state, but for what the log leaves open."""
    ours, found = state_of(position.board), []
    for dealt, noted in zip(ours.sectors, state.sectors, strict=True):
        if (replace(dealt, defence=None) if noted.defence is None else dealt) != noted:
            found.append((dealt, noted))
    for dealt, noted in zip(ours.players, state.players, strict=True):
        missing = Counter(noted.cards) - Counter(dealt.cards)
        if replace(dealt, cards={}) != replace(noted, cards={}) or set(missing) - {"?"}:
            found.append((dealt, noted))
    for crew, player in zip(position.crews, position.board.players, strict=True):
        if Counter(crew.cards()) != Counter(player.cards) + Counter(filter(None, [crew.ship_card])):
            found.append((crew.cards(), player.cards))
    if [len(tokens) for tokens in position.tokens] != [one.hunt_tokens for one in state.sectors]:
        found.append(position.tokens)
    return found + [(ours.banks, state.banks)] * (ours.banks != state.banks)


def chances(game, playouts, faults):
    """Two estimates of each seat's chance, from different deals, and its real share of the win."""
    for turn, state in enumerate(game.states()):
        dealer, shares = Dealer(game, turn), []
        for deal in range(playouts(turn)):
            seed = seed_for(game.log.header.ref, turn, deal)
            position = dealer.deal(seed)
            faults["positions"] += 1
            faults["another board"] += bool(differences(position, state))
            was_over = position.over
            shares.append(win_shares(position, seed))
            faults["no end"] += not position.over
        if len(shares) > 1 and not was_over:
            winners = game.result.winners
            halves = np.mean(shares[::2], axis=0), np.mean(shares[1::2], axis=0)
            for seat, (one, other) in enumerate(zip(*halves, strict=True)):
                yield one, other, (seat in winners) / len(winners)


def deal_examples(faults):
    for path in sorted(EXAMPLES.glob("*.txt")):
        for reading in read_text(path.read_text(encoding="utf-8")):
            if reading.log.turn_count:
                list(chances(replay(reading.log, stand_in()), lambda turn: 1, faults))


def deal_export(number, playouts, every, faults):
    header = Lineup().header(1, number)
    log = play_game(header, stand_in(), header.bots, header.seed).log.as_table()
    game = replay(log, stand_in())
    return list(chances(game, lambda turn: 1 if (turn + number) % every else playouts, faults))


def report(cases, faults):
    """One estimate picks the band and the other is judged, and then the other way round.

    Judged in a band of its own choosing, a noisy estimate looks too bold even if it is right.
    """
    one, other, won = np.array(cases).T
    bands = np.minimum(4, (np.r_[one, other] * 5 + 1e-9).astype(int))
    said, won, gaps, counts = np.r_[other, one], np.r_[won, won], [], []
    print(dict(faults), "\n\n| Band | Cases | Said | Won |\n|---|--:|--:|--:|")
    for band in np.unique(bands):
        inside = bands == band
        mean, real = said[inside].mean(), won[inside].mean()
        gaps.append(abs(mean - real))
        counts.append(inside.sum())
        print(f"| {20 * band} to {20 * band + 20}% | {counts[-1]:,} | {mean:.1%} | {real:.1%} |")
    print(f"\nMean gap {np.average(gaps, weights=counts):.3f}, greatest {max(gaps):.3f}.")
    return int(bool(faults["another board"] or faults["no end"] or max(gaps) > 0.05))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--playouts", type=int, default=20)
    parser.add_argument("--every", type=int, default=11, help="turns between two win chances")
    arguments = parser.parse_args()
    faults, cases = Counter(), []
    deal_examples(faults)
    for number in range(arguments.games):
        cases += deal_export(number, arguments.playouts, arguments.every, faults)
    return report(cases, faults)


if __name__ == "__main__":
    sys.exit(main())
