import os
import subprocess
import sys

import pytest

from analyzer.formats import write_text
from analyzer.game.cards.pieces import HuntToken
from analyzer.game.identity import game_id
from analyzer.game.names import WRECK_BAY
from analyzer.game.pack import Card, Figure, Pack
from analyzer.game.replay import replay
from analyzer.packs import stand_in
from analyzer.sim.lineup import Lineup
from analyzer.sim.play import play_game, play_on
from benchmarks.full_games import census, check_games
from tests.support import ROOT, read

HEADER = Lineup(players=3, sectors=(WRECK_BAY,)).header(1, 0)


def played(seed=1, **options):
    return play_game(HEADER, stand_in(), HEADER.bots, seed, **options)


def changed(cards=None, **figures):
    figures = {key: Figure(value, "assumed") for key, value in figures.items()}
    return Pack("changed", stand_in().figures | figures, cards or stand_in().cards)


def test_a_slice_of_games_is_sound(store):
    seen = check_games(store, stand_in(), 7, range(16))
    assert sum("players" in what for what in seen) == 8


BUSY = (
    "2 crypto; 2 maneuvers; lay mine; rivals discard 2; inflict 2",
    "3 maneuvers; scrap 2; move 2; 1 influence or lose 2 influence or draw 3",
    "2 crypto; if 1 played: jump and discard 2; draw 2",
)


@pytest.mark.parametrize(
    "pack",
    [
        changed(system_failures=1, mine_tokens=3, hunt_tokens_per_sector=0),
        changed(move_cost=0, scrap_cost=0, refresh_cost=0, fight_cost=0, scout_cost=0),
        changed(hunt_tokens_per_sector=2, hunt_tokens_of_difficulty_1=12, market_size=10),
        changed([card for card in stand_in().cards if card.deck in ("start", "T")]),
        changed(
            [*stand_in().cards, *(Card(f"Busy {n}", "start", effect=BUSY[n]) for n in (0, 1, 2))]
        ),
    ],
    ids=["scarce", "free", "plenty", "bare", "busy"],
)
def test_games_are_sound_under_odd_packs(store, pack):
    assert check_games(store, pack, 3, (0, 5, 8))["actions"] > 100


def test_the_census_notices_a_card_or_token_too_many():
    game = played().game
    before = census(game)
    game.hunt_deck.append("Kraken")
    assert census(game) != before
    game.tokens[1].append(HuntToken(False))
    with pytest.raises(AssertionError):
        census(game)


def test_a_game_is_marked_and_its_replay_is_that_of_its_text():
    game = played()
    log = read(write_text(game.log))
    assert (log.header.origin, log.header.pack) == ("simulated", stand_in().ref)
    assert (log.header.bots, log.header.seed) == (HEADER.bots, 1)
    afresh = replay(log, stand_in())
    assert list(afresh.steps()) == list(game.replay.steps())
    assert afresh.result == game.replay.result
    assert afresh.result.winners == game.winners


def test_a_seed_gives_the_same_game_under_any_hash_seed():
    code = f"""
from analyzer.game.identity import game_id
from analyzer.game.log import Header, Placement
from analyzer.packs import stand_in
from analyzer.sim.play import play_game
print(game_id(play_game({HEADER!r}, stand_in(), {HEADER.bots!r}, 1).log))
"""
    for hash_seed in ("1", "2"):
        environment = os.environ | {"PYTHONHASHSEED": hash_seed}
        run = subprocess.run(
            [sys.executable, "-c", code], env=environment, cwd=ROOT, capture_output=True, text=True
        )
        assert run.stdout.strip() == game_id(played().log), run.stderr
    assert played(-1).log.turns != played(1).log.turns != played(2).log.turns


def test_a_game_that_is_cut_off_says_so_and_is_a_valid_log():
    game = played(max_rounds=2)
    assert (game.cut_off, game.winners, game.log.turn_count) == (True, (), 6)
    assert replay(read(write_text(game.log)), stand_in()).result.ended_by == "early"


def test_a_turn_that_never_ends_is_cut_off():
    pack = changed(refresh_cost=0)
    game = play_game(HEADER, pack, ["tests.sim.test_play:Fidget"] * 3, 1)
    assert (game.cut_off, game.log.turn_count) == (True, 1)
    assert replay(game.log, pack).ok


class Fidget:
    def __init__(self, dice):
        pass

    def choose(self, sight, actions):
        return next(action for action in actions if action.verb == "refresh")


def test_tampering_can_switch_an_ability_off_and_leaves_no_replay():
    def give_the_bay(game):
        game.board.set_control(game.board.sector(WRECK_BAY), 0)

    def and_switch_it_off(game):
        give_the_bay(game)
        game.abilities_off = [WRECK_BAY]

    on, off = played(tamper=give_the_bay), played(tamper=and_switch_it_off)
    assert "sabotage" in {action.verb for action in on.log.actions()}
    assert "sabotage" not in {action.verb for action in off.log.actions()}
    assert on.replay is None


def test_tampering_can_end_the_game():
    game = played(tamper=lambda game: game.board.set_control(game.board.sectors[0], 2))
    assert (game.winners, game.log.turn_count) == ((2,), 0)


def test_bots_play_on_from_any_action_and_leave_the_game_as_it_was():
    for number, game in played().replay.walk():
        if number % 67 == 0:
            before = census(game), game.legal_actions()
            assert play_on(game, HEADER.bots, 5, 0) != ()
            assert (census(game), game.legal_actions()) == before
