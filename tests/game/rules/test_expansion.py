"""E1 to E16, as far as the table sees them."""

import pytest

from tests.game.rules.table import (
    BANK_EMPTY,
    MINED_TWICE,
    NO_EXPANSION,
    PSYCHOKINETIC,
    START,
    error,
    warnings,
)
from tests.support import play

FIVE = "players: Ola, Marek, Zosia, Mei, Jan\n"


def test_e1_the_new_sectors_replace_any_of_the_old():
    game = play(
        "players: Ola, Marek\nsectors: Vortex, Wreck Bay, Fortress, Mines\nOla: conquer Bay"
    )
    assert [sector.name for sector in game.state().sectors][7:] == [
        "Vortex",
        "Wreck Bay",
        "Fortress",
        "Mines",
    ]
    assert warnings(game) == []


def test_e2_five_players_use_all_six_sectors():
    four = "sectors: Wreck Bay, Laboratory, System Shell, Mines"
    assert warnings(play(FIVE + four + ", Vortex, Fortress\nOla: pass")) == []
    assert warnings(play(FIVE + four + "\nOla: pass")) == ["sector-count"]


def test_e3_a_new_sector_has_its_tokens_like_the_others():
    game = play(START + "Ola: pass")
    for name in ("Wreck Bay", "System Shell", "Laboratory"):
        sector = game.sector(name)
        assert (sector.influence, sector.minerals, sector.hunt_tokens) == (2, 1, 1)


def test_e4_the_bank_of_mines_comes_only_with_system_shell():
    banks = play(START + "Ola: pass").state().banks
    assert (banks.system_failures, banks.mine_tokens) == (10, 8)
    banks = play(NO_EXPANSION + "Ola: pass").state().banks
    assert (banks.system_failures, banks.mine_tokens) == (10, 0)


@pytest.mark.parametrize("card", ["Drifting Mines", "Psychokinetic"])
def test_e5_system_shell_cards_are_sold_only_there(card):
    assert play(START + f"Ola: move System Shell; buy {card}").player("Ola").cards == {card: 1}
    refused = play(START + f"Ola: move T4; buy Freighter, {card}")
    assert error(refused).code == "wrong-market"
    assert refused.player("Ola").cards == {}


def test_e5_the_defence_of_wreck_bay_never_exceeds_ten():
    game = play(START + "Ola: conquer Wreck Bay; fortify 11")
    assert game.board.sector("Wreck Bay").defence == 10
    assert warnings(game) == ["defence-at-most"]


def test_e6_sabotage_hits_any_player_even_oneself():
    game = play(START + "Ola: conquer Wreck Bay; sabotage Marek\nMarek: pass\nOla: sabotage Ola")
    assert [player.system_failures for player in game.state().players] == [1, 1]
    assert game.state().banks.system_failures == 8
    assert warnings(game) == []


def test_e6_sabotage_takes_control_and_the_ship():
    game = play(START + "Ola: pass\nMarek: conquer Wreck Bay\nOla: move Wreck Bay; sabotage Marek")
    assert error(game).message == (
        "Ola cannot sabotage: Marek controls Wreck Bay. "
        "Record `conquer Wreck Bay` first, or end the action with `!`."
    )
    game = play(START + "Ola: conquer Wreck Bay; move T1; sabotage Marek")
    assert error(game).code == "ship-elsewhere"


def test_e7_with_an_empty_bank_a_removed_card_comes_back():
    game = play(
        BANK_EMPTY + "Ola: scrap System Failure; conquer Bay; sabotage Marek with System Failure"
    )
    assert [player.system_failures for player in game.state().players] == [4, 6]
    assert game.board.removed == {}
    assert warnings(game) == []


def test_e7_a_card_that_was_never_removed_is_only_a_warning():
    game = play(BANK_EMPTY + "Ola: conquer Wreck Bay; sabotage Marek with Cutter")
    assert game.player("Marek").cards["Cutter"] == 1
    assert warnings(game) == ["card-not-removed"]


def test_e7_needs_an_empty_bank_and_another_player():
    early = play(START + "Ola: scrap Extract; conquer Wreck Bay; sabotage Marek with Extract")
    assert error(early).code == "bank-not-empty"
    assert error(play(BANK_EMPTY + "Ola: conquer Wreck Bay; sabotage Ola")).code == "names-oneself"


def test_e8_survey_looks_anywhere_from_system_shell():
    game = play(START + "Ola: conquer System Shell; survey Wreck Bay")
    assert game.player("Ola").ship == "System Shell"
    assert warnings(game) == []
    assert error(play(START + "Ola: move System Shell; survey T1")).code == "not-in-control"
    assert error(play(START + "Ola: conquer Shell; move T4; survey T1")).code == "ship-elsewhere"


def test_e9_drifting_mines_brings_two_tokens_to_lay():
    game = play(START + "Ola: move System Shell; buy Drifting Mines; move T4; lay mine")
    assert game.player("Ola").mine_tokens == 1
    assert game.sector("T4").mines == ["Ola"]
    assert game.state().banks.mine_tokens == 6


def test_e9_an_empty_bank_brings_no_token():
    game = play(START + "Ola: move System Shell; buy 5x Drifting Mines")
    assert (game.player("Ola").mine_tokens, game.state().banks.mine_tokens) == (8, 0)


def test_e9_a_forgotten_purchase_is_inferred():
    game = play(START + "Ola: lay mine")
    assert (game.player("Ola").cards, game.player("Ola").mine_tokens) == ({"Drifting Mines": 1}, 1)
    assert warnings(game) == ["purchase-inferred"]


def test_e10_only_one_of_two_mines_goes_off():
    game = play(MINED_TWICE + "Marek: move System Shell")
    assert game.player("Marek").system_failures == 1
    assert game.sector("System Shell").mines == ["Ola"]
    assert game.state().banks.mine_tokens == 6


def test_e10_a_mine_spares_its_owner_and_a_pushed_ship():
    game = play(
        MINED_TWICE + "Ola: move T4, System Shell; push Marek to System Shell\nMarek: move T4"
    )
    assert game.sector("System Shell").mines == ["Ola", "Ola"]
    assert game.state().banks.system_failures == 10


def test_e10_the_oldest_rival_mine_goes_first():
    three = START.replace("Marek", "Marek, Zosia")
    game = play(three + "Ola: move T1; lay mine\nMarek: push Marek to T1; lay mine\nZosia: move T1")
    assert game.sector("T1").mines == ["Marek"]


def test_e11_with_an_empty_bank_the_owner_passes_a_card():
    game = play(
        BANK_EMPTY
        + "Ola: move System Shell; buy Drifting Mines; lay mine\n"
        + "Marek: move System Shell; receive System Failure from Ola"
    )
    assert [player.system_failures for player in game.state().players] == [4, 6]
    assert game.sector("System Shell").mines == []
    assert warnings(game) == []


def test_e12_herded_tokens_pile_up():
    game = play(PSYCHOKINETIC + "Ola: herd T1 to T2; herd T3 to T2")
    assert [game.sector(name).hunt_tokens for name in ("T1", "T2", "T3")] == [0, 3, 0]
    assert warnings(game) == []


def test_e12_a_token_that_we_did_not_count_still_arrives():
    game = play(PSYCHOKINETIC + "Ola: herd Tortuga to T2")
    assert [game.sector(name).hunt_tokens for name in ("Tortuga", "T2")] == [0, 2]
    assert warnings(game) == ["no-hunt-token"]


def test_e13_the_monster_attacks_where_the_defender_is():
    game = play(PSYCHOKINETIC + "Marek: move T2\nOla: unleash Marek tied")
    assert (game.player("Ola").ship, game.sector("T2").hunt_tokens) == ("System Shell", 0)
    assert [player.influence for player in game.state().players] == [0, 0]


def test_e14_a_beaten_defender_loses_a_token_and_a_card_but_not_the_sector():
    game = play(PSYCHOKINETIC + "Marek: conquer T2; gain 2\nOla: unleash Marek won losing Maneuver")
    assert [player.influence for player in game.state().players] == [0, 2]
    assert game.sector("T2").controller == "Marek"
    assert game.board.removed == {"Maneuver": 1}


def test_e14_a_defender_with_no_token_loses_no_influence_and_one_who_wins_gains():
    opening = PSYCHOKINETIC + "Marek: conquer T2\n"
    assert play(opening + "Ola: unleash Marek won").player("Marek").influence == 1
    assert play(opening + "Ola: unleash Marek lost").player("Marek").influence == 2


def test_e15_a_token_comes_back_to_an_empty_board_far_away():
    everywhere = ["T1", "Bay", "T2", "Lab", "T3", "T5", "Mines", "T6", "T4", "Shell"]
    hunted_out = PSYCHOKINETIC + "Ola: " + "".join(f"move {at}; hunt; " for at in everywhere)
    game = play(hunted_out + "summon Wreck Bay")
    assert game.sector("Wreck Bay").hunt_tokens == 1
    assert warnings(game) == []
    assert warnings(play(hunted_out + "summon T4")) == ["not-farthest"]
    assert warnings(play(PSYCHOKINETIC + "Ola: summon Wreck Bay")) == ["hunt-tokens-left"]


@pytest.mark.parametrize("action", ["lay mine", "herd T1 to T2", "unleash Marek won", "summon T1"])
def test_the_cards_of_system_shell_need_it_on_the_map(action):
    assert error(play(NO_EXPANSION + f"Ola: {action}")).code == "no-system-shell"


def test_e16_in_the_great_hunt_a_removed_hunt_card_gives_one():
    turn = "Ola: move T1; hunt Void Eel +3; scrap Void Eel; scrap Extract"
    assert play(START + "variant: great hunt\n" + turn).player("Ola").influence == 4
    assert play(START + turn).player("Ola").influence == 3


def test_e16_a_card_with_no_name_scores_only_for_whoever_hunted_one():
    def influence(turns):
        game = play(START + "variant: great hunt\nOla: move T1; hunt; buy ?\n" + turns)
        return [game.player(name).influence for name in ("Ola", "Marek")]

    assert influence("Marek: buy ?; scrap ?") == [0, 0]
    assert influence("Ola: scrap ?; scrap ?; scrap ?") == [1, 0]
    assert influence("Ola: scrap Kraken; scrap ?") == [1, 0]
