"""Simulates games over all player counts and both variants, and checks that they are sound.

    python -m benchmarks.full_games [--games 10000] [--seed 1]

Each game goes through a store. It must replay from Parquet to the same final state, keep every
card and token at every action, and give the same board on every turn as a table log.
"""

import argparse
import sys
import tempfile
import time
from collections import Counter
from itertools import accumulate
from operator import attrgetter
from pathlib import Path

from analyzer.game.cards.secrecy import EVERYTHING
from analyzer.game.cards.view import view_of
from analyzer.game.names import SYSTEM_FAILURE
from analyzer.game.replay import replay
from analyzer.packs import stand_in
from analyzer.sim.bots import PLANNING
from analyzer.sim.lineup import Lineup
from analyzer.sim.play import play_game
from analyzer.store import Filters, Store, prepare

BATCH = 100
BOARD = attrgetter("turn", "seat", "failure_bank", "mine_bank", "mineral_pool", "removed")
PLAYER = attrgetter("ship", "influence", "tokens", "minerals", "mine_tokens", "cards")
SECTOR = attrgetter("controller", "defence", "fortified", "minerals", "hunt_tokens", "mines")


def game_number(pack, seed, number):
    """Player counts go round fastest, then the variants. In a tenth, `random` may take a seat."""
    variant = "great hunt" if number // 4 % 2 else "standard"
    bots = (*PLANNING, "random", "random") if number // 8 % 10 == 1 else ()
    header = Lineup(bots=bots, variant=variant).header(seed, number, pack)
    return play_game(header, pack, header.bots, header.seed)


def census(game):
    """Every card and token, wherever it lies."""
    board = game.board
    cards = [SYSTEM_FAILURE] * board.failure_bank + game.ships + game.hunt_deck
    for card, count in board.removed.items():
        cards += [card] * count
    for rule, count in zip(game.book.piles, game.piles, strict=True):
        cards += [rule.name] * count
    for market in game.markets:
        cards += market.face_up + market.pile.deck + market.pile.discard
    mines, minerals = board.mine_bank + board.mines_removed, board.mineral_pool
    for crew, player in zip(game.crews, board.players, strict=True):
        owned = crew.cards()
        cards += owned
        mines += player.mine_tokens
        minerals += player.minerals
        ship = bool(crew.ship_card) and player.has_ship_card
        assert len(owned) == sum(player.cards.values()) + ship, "the two layers own other cards"
    difficulties = game.unseen_tokens + game.removed_tokens
    in_play = len(game.removed_tokens)
    for sector, tokens in zip(board.sectors, game.tokens, strict=True):
        assert len(tokens) == sector.hunt_tokens, "the two layers have other Hunt tokens"
        mines += len(sector.mines)
        minerals += sector.minerals
        for token in tokens:
            # Until it is seen, a token that was brought back is still one of those removed.
            in_play += bool(token.difficulty) or not token.summoned
            difficulties += [token.difficulty] if token.difficulty else []
    fortress = game.fortress_bank + sum(crew.fortress_tokens for crew in game.crews)
    return sorted(cards), sorted(difficulties), in_play, mines, minerals, fortress


def check_conservation(game):
    start = None
    for number, engine in game.walk():
        now = census(engine)
        start = start or now
        assert now == start, f"action {number} creates or loses something"
        assert engine.crypto >= 0 and engine.maneuvers >= 0, f"action {number} overspends"


def boards(game):
    """All that the board holds after each turn, the defence that a table log only assumes too."""
    turn_ends = set(accumulate(len(turn.actions) for turn in game.log.turns))
    for number, engine in game.walk():
        if number in turn_ends:
            board = engine.board
            yield BOARD(board), list(map(PLAYER, board.players)), list(map(SECTOR, board.sectors))


def check_table_export(game):
    table = replay(game.log.as_table(), game.pack)
    assert table.problems == [], table.problems
    assert table.result == game.result
    for full, seen in zip(boards(game), boards(table), strict=True):
        assert full == seen, f"turn {full[0][0]} differs"


def check_games(store, pack, seed, numbers):
    """Says what the games held."""
    games = [game_number(pack, seed, number) for number in numbers]
    batch = prepare((played.replay, "") for played in games)
    assert set(store.add(batch)) == {"stored"}
    seen = Counter()
    on_disk = {stored.id: stored for stored in store.stored_games(Filters.parse({}, "all"))}
    for game_id, played in zip(batch.ids, games, strict=True):
        stored = on_disk[game_id]
        game = replay(stored.log, stored.pack)
        assert game.problems == [], game.problems
        assert game.state() == played.replay.state()
        assert view_of(game.engine, EVERYTHING) == view_of(played.game, EVERYTHING)
        check_conservation(game)
        check_table_export(game)
        header = stored.log.header
        seen.update([f"{len(header.players)} players, {header.variant}"])
        seen.update({"actions": stored.log.action_count, "cut off": int(played.cut_off)})
        seen.update({f"with {action.verb}" for action in stored.log.actions()})
    return seen


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    seen, start = Counter(), time.process_time()
    with tempfile.TemporaryDirectory() as folder:
        for first in range(0, options.games, BATCH):
            # A store for each batch, so that no compaction outlives the folder.
            numbers = range(first, min(first + BATCH, options.games))
            seen.update(
                check_games(Store(Path(folder, f"{first}")), stand_in(), options.seed, numbers)
            )
            print(f"{numbers.stop} checked", end="\r", file=sys.stderr)
    print(f"{options.games} games are sound ({time.process_time() - start:.0f} CPU seconds)")
    for what, count in sorted(seen.items()):
        print(f"{count:>10}  {what}")


if __name__ == "__main__":
    main()
