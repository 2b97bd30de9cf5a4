"""E1 to E16, each in a full log."""

from analyzer.game.cards.events import Showdown
from analyzer.game.names import SPECIAL_SECTORS
from analyzer.packs import stand_in
from tests.game.cards.scripted import OTHERS, THREE, TWO, Script, small_pack

FIVE = f"players: Ola, Marek, Zosia, Jan, Ewa\nsectors: {', '.join(SPECIAL_SECTORS)}"
IN_THE_BAY = "Ola: play Surge; move T1, Wreck Bay; conquer"
MINED = """
Ola: play Surge; move T2, System Shell; buy Drifting Mines; move T2
Marek: play Surge
Ola: play Drifting Mines; lay mine
"""
PSYCHIC = """
Ola: play Surge; move T2, System Shell; buy Psychokinetic
Marek: play Surge; move T1
"""
UNLEASHED = "Ola: play Psychokinetic; target 1 at T1; challenge Marek"


def showdown(game):
    (event,) = [one for one in game.events if isinstance(one, Showdown)]
    return event.attack, event.defence


def test_e1_the_new_sectors_replace_base_ones():
    game = Script("Ola: play Surge; move T1, Wreck Bay").replayed()
    assert game.player("Ola").ship == "Wreck Bay"
    base = Script("Ola: play Surge; move T1", OTHERS)
    assert "`move Vortex`" in base.refusal("move Wreck Bay")


def test_e2_the_fifth_player_flies_stingray_and_opens_with_five_cards():
    game = Script("", FIVE, stand_in()).replayed().engine
    assert len(game.crews[4].hand) == 5
    fifth = ["Afterburner", *["Extract"] * 5, *["Maneuver"] * 3, "Stingray"]
    assert sorted(game.crews[4].cards()) == fifth
    assert [crew.ship_card for crew in game.crews].count("Stingray") == 1


def test_e3_a_new_sector_has_its_tokens_and_a_market_of_two_from_ten():
    game = Script("", TWO, stand_in()).replayed()
    for name in ("Wreck Bay", "System Shell"):
        market = game.engine.markets[game.board.map.index[name]]
        assert (len(market.face_up), market.pile.size()) == (2, 8)
        assert (game.sector(name).minerals, game.sector(name).hunt_tokens) == (1, 1)


def test_e4_the_banks_and_the_new_cards():
    game = Script("", TWO, stand_in()).replayed()
    assert (game.state().banks.system_failures, game.state().banks.mine_tokens) == (10, 8)
    assert "Shadow Hacker" in game.engine.hunt_deck
    tortuga = game.engine.markets[0]
    assert "Blackbeard" in tortuga.face_up + tortuga.pile.deck
    assert Script("", OTHERS).replayed().state().banks.mine_tokens == 0


def test_e5_a_sectors_cards_are_sold_only_there():
    script = Script("Ola: play Surge; move T1")
    assert "Tug for 2" in script.refusal("buy Hulk")
    script.then("Ola: move Wreck Bay; buy Hulk")
    assert "Hulk for 3" in script.refusal("buy Tug")
    assert script.replayed().player("Ola").cards == {"Hulk": 1}


def test_e5_the_defence_never_exceeds_ten():
    script = Script(IN_THE_BAY + "; fortify 5")
    assert "10 of 10" in script.refusal("fortify")
    script.then("Ola: move T1\nMarek: play Surge; move T1, Wreck Bay; conquer")
    assert script.replayed().sector("Wreck Bay").defence == 10


def test_e6_sabotage_hits_any_player_once_a_turn():
    script = Script(IN_THE_BAY + "; sabotage Marek")
    assert script.game.crews[1].pile.discard == ["System Failure"]
    assert "once a turn" in script.refusal("sabotage Marek")
    game = script.new_turn("Ola: sabotage Ola").replayed()
    assert [one.system_failures for one in game.state().players] == [1, 1]


def test_e6_sabotage_takes_control_and_the_ship():
    assert "(E6)" in Script("Ola: play Surge; move T1, Wreck Bay").refusal("sabotage Marek")
    assert "(E6)" in Script(IN_THE_BAY + "; move T1").refusal("sabotage Marek")


def test_e7_an_empty_bank_gives_a_removed_card_to_another_player():
    script = Script(IN_THE_BAY + "; sabotage Marek", pack=small_pack(system_failures=1))
    script.new_turn("Ola: play Surge")
    assert script.legal("sabotage") == []
    script.then("Ola: scrap Guard")
    for wrong in ("sabotage Marek", "sabotage Ola with Guard", "sabotage Marek with Surge"):
        assert "Possible instead: `sabotage Marek with Guard`" in script.refusal(wrong)
    game = script.then("Ola: sabotage Marek with Guard").replayed()
    assert game.engine.crews[1].cards().count("Guard") == 2
    assert game.board.removed == {}


def test_e8_a_survey_scouts_anywhere_for_nothing():
    script = Script("Ola: play Surge; move T2, System Shell")
    assert "(E8)" in script.refusal("survey T5")
    script.then("Ola: conquer; survey T5; find 6 at T5")
    assert script.game.maneuvers == 20 - 2 - 4
    game = script.then("Ola: move T2, Tortuga, T5; pursue 6; hunt Kraken").replayed()
    assert game.sector("T5").hunt_tokens == 0


def test_e9_buying_brings_two_mines_and_playing_lays_one():
    script = Script(MINED)
    assert "(E9)" in script.refusal("lay mine")
    game = script.replayed()
    assert game.sector("T2").mines == ["Ola"]
    assert (game.player("Ola").mine_tokens, game.state().banks.mine_tokens) == (1, 6)


def test_e9_the_last_token_is_all_that_a_buyer_gets():
    buying = "Ola: play Surge; move T2, System Shell; buy Drifting Mines; buy Drifting Mines"
    script = Script(buying, pack=small_pack(mine_tokens=1))
    script.new_turn("Ola: play Drifting Mines; lay mine; play Drifting Mines")
    assert script.legal("lay mine") == []
    game = script.replayed()
    assert (game.player("Ola").mine_tokens, game.state().banks.mine_tokens) == (0, 0)


def test_e10_one_rival_mine_goes_off_and_leaves_the_game():
    script = Script(MINED).new_turn("Ola: play Drifting Mines; lay mine; play Surge; move T1, T2")
    game = script.then("Marek: play Surge; move T2, T3").replayed()
    assert [one.system_failures for one in game.state().players] == [0, 1]
    assert game.engine.crews[1].pile.discard == ["System Failure"]
    assert (game.sector("T2").mines, game.state().banks.mine_tokens) == (["Ola"], 6)


def test_e11_with_an_empty_bank_the_owner_may_pass_on_a_hand_card():
    script = Script(MINED + "Marek: play Surge; move T2", pack=small_pack(system_failures=0))
    assert script.game.decider == 0
    assert "(E11)" in script.refusal("move T3")
    game = script.then("Marek: receive Guard from Ola").replayed()
    assert "Guard" not in game.engine.crews[0].cards()
    assert game.engine.crews[1].pile.discard == ["Guard"]


def test_e11_the_owner_may_decline():
    turns = MINED + "Marek: play Surge; move T2; decline for Ola; move T3"
    game = Script(turns, pack=small_pack(system_failures=0)).replayed()
    assert (game.player("Marek").cards, game.sector("T2").mines) == ({}, [])


def test_e12_a_token_is_herded_one_step_and_stays_what_it_was():
    script = Script(PSYCHIC + "Marek: scout; find 7 at T1\nOla: play Psychokinetic; target 1 at T1")
    assert "(E12)" in script.refusal("herd T1 to T4")
    script.then("Ola: herd T1 to T2\nMarek: play Surge; move T2")
    assert script.replayed().sector("T2").hunt_tokens == 2
    assert script.then("Marek: pursue 7; hunt Kraken").replayed().sector("T2").hunt_tokens == 1


def test_e13_the_token_fights_alone_and_the_defender_with_everything():
    header = "players: Ola, Marek\nsectors: Fortress, System Shell, Laboratory, Mines"
    script = Script(PSYCHIC + "Marek: move T6; conquer; move T1, Fortress; conquer", header)
    script.then(
        "Marek: use ability\nOla: play Psychokinetic; target 1 at Fortress; challenge Marek"
    )
    assert "Marek may commit" in script.refusal("commit Surge")
    script.then("Ola: commit Guard for Marek; boost for Marek; ready for Marek")
    game = script.then("Ola: find 8 at Fortress; unleash Marek won losing Guard").replayed()
    card, token, turret, home = 3, 1, 1, 2
    assert showdown(game) == (8, card + token + turret + home)


def test_e13_the_token_must_be_in_the_rivals_sector():
    script = Script(PSYCHIC + "Ola: play Psychokinetic; target 1 at T3", THREE)
    assert "(E13)" in script.refusal("challenge Marek")


def test_e14_a_beaten_defender_loses_influence_and_a_used_card_but_not_the_sector():
    script = Script(PSYCHIC + "Marek: conquer; move Tortuga; buy Blackbeard; move T1")
    script.new_turn("Marek: play Surge; scrap Blackbeard +2")
    script.then(UNLEASHED + "; commit Guard, Sloop for Marek; ready for Marek; find 8 at T1")
    for wrong in ("unleash Marek won", "unleash Marek won losing Surge", "unleash Marek lost"):
        assert "(E14)" in script.refusal(wrong)
    game = script.then("Ola: unleash Marek won losing Sloop").replayed()
    assert (game.player("Marek").tokens, game.player("Ola").influence) == (1, 0)
    assert (game.sector("T1").controller, game.sector("T1").hunt_tokens) == ("Marek", 0)
    assert game.board.removed == {"Blackbeard": 1, "Sloop": 1}


def test_e14_a_defender_with_no_token_and_no_card_loses_nothing():
    game = Script(PSYCHIC + UNLEASHED + "; ready for Marek; find 4; unleash Marek won").replayed()
    assert (game.player("Marek").influence, game.board.removed) == (0, {})


def test_e14_a_defender_who_wins_gains_one():
    fight = "; commit Surge for Marek; ready for Marek; find 8 at T1; unleash Marek lost"
    game = Script(PSYCHIC + UNLEASHED + fight).replayed()
    assert (game.player("Marek").influence, game.sector("T1").hunt_tokens) == (1, 0)


def test_e14_a_tie_only_removes_the_token():
    fight = "; commit Guard for Marek; ready for Marek; find 3 at T1; unleash Marek tied"
    pack = small_pack(hunt_tokens_of_difficulty_3=1)
    game = Script(PSYCHIC + UNLEASHED + fight, pack=pack).replayed()
    assert (game.player("Marek").influence, game.sector("T1").hunt_tokens) == (0, 0)


def test_e15_with_no_token_on_the_board_one_comes_back_unseen_and_far_away():
    header = "players: Ola, Marek\nsectors: System Shell at T1\nring: T1, T4"
    script = Script("Ola: play Surge; move T1; scout; find 4; pursue 4; hunt Kraken", header)
    script.then("Ola: move System Shell; buy Psychokinetic; scout; find 5; pursue 5; hunt Kraken")
    script.new_turn("Ola: play Psychokinetic")
    assert "(E12, E13, E15)" in script.refusal("summon T4")
    script.then("Ola: decline\nMarek: play Surge; move T4; scout; find 6; pursue 6; hunt Kraken")
    script.then("Ola: play Psychokinetic")
    assert "Possible instead: `summon T4`, `decline`." in script.refusal("summon T1")
    script.then("Ola: summon T4\nMarek: play Surge")
    assert script.legal("pursue") == []
    script.then("Marek: scout")
    assert [one.amount for one in script.legal("find")] == [4, 5, 6]
    assert script.game.board.sector("T4").hunt_tokens == 1


def test_e16_the_great_hunt_scores_a_card_when_won_and_one_more_when_removed():
    script = Script(
        "Ola: play Surge; move T1; scout; find 4; pursue 4", TWO + "\nvariant: great hunt"
    )
    assert "`hunt Kraken +4`" in script.refusal("hunt Kraken")
    script.then("Ola: hunt Kraken +4").new_turn("Ola: play Surge")
    assert "(E16)" in script.refusal("scrap Kraken +4")
    assert script.then("Ola: scrap Kraken +1").replayed().player("Ola").influence == 5


def test_e16_the_standard_game_scores_a_card_when_removed():
    script = Script("Ola: play Surge; move T1; scout; find 4; pursue 4; hunt Kraken")
    assert script.replayed().player("Ola").influence == 0
    script.new_turn("Ola: play Surge; scrap Kraken +4")
    assert script.replayed().player("Ola").influence == 4


def test_e7_a_removed_system_failure_stays_out_of_the_bank():
    script = Script(IN_THE_BAY + "; sabotage Ola")
    game = script.new_turn("Ola: play Surge; scrap System Failure").replayed()
    assert (game.state().banks.system_failures, game.board.removed) == (9, {"System Failure": 1})


def test_e15_the_player_picks_among_the_farthest_sectors():
    script = Script("", "players: Ola, Marek\nsectors: System Shell at T1\nring: T1, T3, T5")
    hunt = "scout; find {0}; pursue {0}; hunt Kraken"
    script.then(f"Ola: play Surge; move T1; {hunt.format(4)}; move System Shell; {hunt.format(4)}")
    script.then(f"Ola: buy Psychokinetic\nMarek: play Surge; move T3; {hunt.format(5)}")
    script.then(f"Marek: move Tortuga, T5; {hunt.format(5)}\nOla: play Psychokinetic")
    assert [one.sectors for one in script.legal("summon")] == [("T3",), ("T5",)]


def test_e16_a_card_that_a_monster_destroys_scores_nothing():
    script = Script(PSYCHIC, TWO + "\nvariant: great hunt")
    script.then("Marek: move T6; scout; find 4; pursue 4; hunt Kraken +4; move T1")
    script.then(UNLEASHED + "; commit Kraken for Marek; ready for Marek; find 8")
    game = script.then("Ola: unleash Marek won losing Kraken").replayed()
    assert game.player("Marek").influence == 4 - 1
