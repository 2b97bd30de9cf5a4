"""The reported and assumed rules of the base game, each in a full log."""

from analyzer.game.cards.events import Offered
from analyzer.packs import stand_in
from tests.game.cards.scripted import OTHERS, TWO, Script, small_pack

FIGHT = "Ola: play Surge; challenge Marek"


def test_opening_hands_go_by_seat():
    crews = Script("", TWO, stand_in()).replayed().engine.crews
    assert [len(crew.hand) for crew in crews] == [3, 4]


def test_a_turns_cards_are_discarded_and_its_resources_lost():
    script = Script("Ola: play Surge", pack=small_pack(hand_size=1)).then("Ola: done; draw Guard")
    assert sorted(script.game.crews[0].pile.deck) == ["Sloop", "Surge"]
    script.then("Marek: done\nOla: play Guard")
    assert (script.game.crypto, script.game.maneuvers) == (0, 3)


def test_the_discard_pile_is_shuffled_only_when_the_deck_runs_out():
    script = Script("", pack=small_pack(hand_size=2, opening_hand_1=2)).then("Ola: play Surge")
    script.game.apply(script.legal("done")[0])
    assert "only once the deck has run out" in script.refusal("draw Surge, Guard")
    script.then("Ola: draw Surge, Sloop")
    assert script.game.crews[0].pile.deck == ["Guard"]


def test_moving_taking_and_scouting_cost_a_maneuver_each():
    script = Script("Ola: play Guard; move T1; take mineral; scout; find 5")
    assert "with 0 crypto and 0 maneuvers" in script.refusal("move T2")
    assert script.replayed().player("Ola").minerals == 1


def test_a_move_is_one_step():
    assert "adjacent" in Script("Ola: play Surge").refusal("move Wreck Bay")


def test_a_mineral_is_spent_for_crypto_and_goes_to_the_pool():
    game = Script("Ola: play Guard; move T1; take mineral; spend mineral").replayed()
    assert (game.engine.crypto, game.state().banks.minerals) == (1, 1)


def test_t_sectors_and_tortuga_sell_the_piles_until_they_run_out():
    script = Script("Ola: play Surge; buy Tug; move T3; buy Tug")
    assert script.game.crews[0].pile.discard == ["Tug", "Tug"]
    assert script.replayed().engine.crypto == 16
    assert "it is empty" in script.refusal("buy Tug")


def test_a_card_is_offered_once_a_turn_and_only_if_it_is_affordable():
    game = Script("Ola: play Guard; move T1; play Surge; buy Tug; move T2; done").replayed()
    assert [one for one in game.events if isinstance(one, Offered)] == [Offered(0, ("Tug",))]


def test_replacing_a_market_card_costs_one_crypto():
    script = Script("Ola: play Surge; move T1, Wreck Bay; refresh Raider; reveal Hulk")
    market = script.game.markets[script.game.player.ship]
    assert (market.face_up, market.pile.discard) == (["Hulk", "Hulk"], ["Raider"])
    assert script.replayed().engine.crypto == 19


def test_a_reserved_card_comes_back_on_a_later_turn():
    script = Script("Ola: play Surge; reserve Guard")
    assert script.game.crypto == 18
    assert "earlier turn" in script.refusal("retrieve Guard")
    script.new_turn("Ola: play Sloop")
    assert "which holds Surge." in script.refusal("play Guard")
    assert script.then("Ola: retrieve Guard; play Guard").replayed().engine.maneuvers == 3


def test_removing_a_card_in_hand_or_just_played_costs_two():
    script = Script("Ola: play Surge; buy Tug; scrap Surge; scrap Sloop")
    assert "in hand or just played" in script.refusal("scrap Tug")
    game = script.replayed().engine
    assert (game.maneuvers, sorted(game.crews[0].cards())) == (16, ["Guard", "Tug"])


def test_conquest_costs_the_defence_and_raises_it():
    script = Script("Ola: play Guard; move T2; conquer; play Surge; fortify; move T3")
    assert script.replayed().sector("T2").defence == 4
    assert "here 4" in script.then("Marek: play Guard; move T2").refusal("conquer")


def test_a_trade_terminal_pays_once_a_turn():
    script = Script("Ola: play Guard; move T1; conquer")
    assert script.game.crypto == 1
    assert script.new_turn("Ola: play Sloop").replayed().engine.crypto == 2


def test_an_owner_at_home_must_be_beaten_and_then_conquest_is_free():
    script = Script("Ola: play Guard; move T1; conquer\nMarek: play Guard; move T1; play Sloop")
    assert "must be beaten first" in script.refusal("conquer")
    script.then("Marek: challenge Ola; commit Surge; ready; commit Guard for Ola; ready for Ola")
    game = script.then("Marek: attack Ola won; conquer").replayed()
    assert (game.sector("T1").controller, game.engine.maneuvers) == ("Marek", 1)


def test_the_stronger_side_wins_and_the_defender_draws_back_up():
    script = Script(FIGHT + "; commit Guard; ready; commit Surge for Marek; ready for Marek")
    assert "Possible instead: `attack Marek lost`." in script.refusal("attack Marek won")
    game = script.then("Ola: attack Marek lost").replayed()
    assert [one.influence for one in game.state().players] == [0, 1]
    assert [len(crew.hand) for crew in game.engine.crews] == [1, 3]


def test_a_tie_changes_nothing_and_a_rival_is_fought_once_a_turn():
    script = Script(FIGHT + "; ready; ready for Marek; attack Marek tied")
    assert "once a turn" in script.refusal("challenge Marek")
    assert [one.influence for one in script.replayed().state().players] == [0, 0]


def test_a_fight_takes_both_ships_in_one_sector():
    assert "one sector" in Script("Ola: play Surge; move T1").refusal("challenge Marek")


def test_a_hunt_takes_ones_own_scouting_and_equal_maneuvers():
    script = Script("Ola: play Guard; move T1; scout; find 4\nMarek: play Surge; move T1")
    assert "has scouted" in script.refusal("pursue 4")
    assert "Possible instead: `find 4 at T1`." in script.then("Marek: scout").refusal("find 5")
    game = script.then("Marek: find 4; pursue 4; hunt Shadow Hacker").replayed()
    assert (game.engine.maneuvers, game.engine.crews[1].pile.discard) == (14, ["Shadow Hacker"])


def test_the_vortex_puts_the_ship_anywhere():
    turn = "Ola: play Surge; move T1, Vortex; conquer; use ability; push Ola to Mines"
    assert Script(turn, OTHERS).replayed().player("Ola").ship == "Mines"


def test_the_fortress_gives_a_token_for_one_fight():
    script = Script("Ola: play Surge; move T2, Fortress; conquer; use ability", OTHERS)
    assert "once a turn" in script.refusal("use ability")
    script.then("Ola: move T2, Tortuga; challenge Marek; boost; ready; ready for Marek")
    assert script.then("Ola: attack Marek won").replayed().engine.crews[0].fortress_tokens == 0


def test_the_laboratory_removes_a_card_for_nothing():
    turn = "Ola: play Surge; move T4, Laboratory; conquer; use ability; scrap Sloop"
    game = Script(turn).replayed()
    assert (game.board.removed, game.engine.maneuvers) == ({"Sloop": 1}, 14)


def test_the_mines_give_a_mineral_from_the_pool():
    script = Script("Ola: play Surge; move T5, Mines; conquer; take mineral")
    assert script.legal("use ability") == []
    assert "`use ability`" in script.then("Ola: spend mineral").refusal("take mineral")
    game = script.then("Ola: use ability; take mineral").replayed()
    assert (game.player("Ola").minerals, game.state().banks.minerals) == (1, 0)


def test_reaching_the_goal_ends_the_game_at_once_even_out_of_turn():
    fight = "; ready; commit Guard for Marek; ready for Marek; attack Marek lost"
    script = Script(FIGHT + fight, pack=small_pack(winning_influence=1))
    assert script.game.winners() == (1,)
    assert "The game is over" in script.refusal("done")


def test_conquering_tortuga_ends_the_game_and_the_most_influence_wins():
    rich = "Ola: play Surge; move T1; conquer; move Wreck Bay; conquer"
    script = Script(rich + "\nMarek: play Surge; conquer")
    assert script.game.winners() == (0, 1)
    ahead = Script(rich + "; move T1, T2; conquer\nMarek: play Surge; conquer")
    assert ahead.game.winners() == (0,)


def test_only_ones_own_sector_is_fortified_and_from_within():
    script = Script("Ola: play Surge; move T2; conquer; move T3")
    for wrong in ("fortify", "fortify T2"):
        assert "own sector where the ship is" in script.refusal(wrong)
