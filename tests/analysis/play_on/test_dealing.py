from dataclasses import replace
from pathlib import Path

import pytest

from analyzer.analysis.play_on.dealing import Dealer
from analyzer.analysis.play_on.opponents import win_shares
from analyzer.game.pack import Ability, Pack
from analyzer.game.replay import replay
from analyzer.packs import stand_in
from benchmarks.play_dealing import differences
from tests.dashboards.replay.games import simulated
from tests.support import play

EXAMPLES = sorted((Path(__file__).parents[3] / "logs" / "examples").glob("*.txt"))[:-1]
HEAD = "players: Ola, Marek\nsectors: Wreck Bay, Laboratory, System Shell, Mines\n"


def dealt(text, seed=1):
    game = play(HEAD + text + "\nend:")
    dealer = Dealer(game, game.log.turn_count)
    return dealer.deal(seed), " ".join(dealer.invented)


def check_every_turn(game):
    """One position is played out. `benchmarks.play_dealing` plays out all."""
    for turn, state in enumerate(game.states()):
        position = Dealer(game, turn).deal(turn)
        assert differences(position, state) == []
        if turn == game.log.turn_count * 2 // 3:
            assert sum(win_shares(position, turn)) == pytest.approx(1)


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_every_turn_of_an_example_is_dealt_with_its_own_board(path):
    check_every_turn(play(path.read_text(encoding="utf-8")))


@pytest.mark.parametrize("players", [2, 5])
def test_so_is_every_turn_of_a_simulated_export(players):
    check_every_turn(replay(simulated(players).log.as_table(), stand_in()))


def test_a_card_just_bought_waits_for_the_next_shuffle():
    for seed in range(10):
        crew = dealt("Ola: buy Galleon", seed)[0].crews[0]
        assert "Galleon" in crew.pile.discard and len(crew.hand) == 5


def test_what_was_bought_or_hunted_is_no_longer_to_be_had():
    game, _ = dealt("Ola: buy Blackbeard, Skiff; move T1; hunt Kraken")
    assert "Blackbeard" not in game.markets[0].face_up + game.markets[0].pile.deck
    assert "Kraken" not in game.hunt_deck and game.piles[0] == 11


def test_a_card_that_the_pack_lacks_keeps_its_name_and_the_influence_that_the_log_shows():
    log = play(HEAD + "Ola: move T1; hunt Hull Worm\nMarek: pass\nOla: scrap Hull Worm +3\nend:")
    dealer = Dealer(log, 1)
    game = dealer.deal(1)
    assert "Hull Worm" in game.crews[0].cards() and "Hull Worm" not in game.hunt_deck
    assert game.book.cards["Hull Worm"].influence == 3
    assert "Hull Worm plays as Star Leech" in " ".join(dealer.invented)


def test_a_stand_in_leaves_the_packs_own_abilities_in_force():
    ours = Pack("ours", stand_in().figures, stand_in().cards, {"Mines": Ability("2 crypto")})
    log = play(HEAD + "Ola: buy Odd Card\nend:").log
    assert "Mines" in Dealer(replay(log, ours), 1).deal(1).book.abilities


def test_unnamed_cards_come_from_where_they_were_got():
    game, invented = dealt("Ola: move Mines; buy ?; hunt; scrap ?\nMarek: move T1; hunt")
    assert [game.book.cards[card].deck for card in game.crews[1].pile.discard].count("hunt") == 1
    assert "?" not in [*game.board.removed, *game.crews[0].cards()]
    assert "3 cards that the log does not name" in invented


def test_only_who_scouted_a_token_knows_it():
    game, _ = dealt("Ola: move T1; scout")
    (token,) = [token for tokens in game.tokens for token in tokens if token.difficulty]
    assert token in game.tokens[1] and token.seen_by(0) and not token.seen_by(1)


def test_a_log_that_lost_count_is_dealt_all_the_same():
    game, _ = dealt(
        "Ola: scrap Galleon; scrap Moray; herd Tortuga to T1; summon T2; buy 20x Skiff\n"
        "Marek: receive Odd Card from Ola; lay mine; leave"
    )
    assert sum(win_shares(game, 1)) == 1


def test_a_noted_ship_is_the_one_dealt():
    game = play(HEAD + "Ola: pass\nend:")
    game.log.header = replace(game.log.header, ships=("Marlin", "Moray"))
    assert [crew.ship_card for crew in Dealer(game, 1).deal(1).crews] == ["Marlin", "Moray"]
