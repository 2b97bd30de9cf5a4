"""Routes, fights, corrections and endings."""

import pytest

from analyzer.game.events import Entered, InfluenceChanged, Irregular
from tests.game.rules.table import MINED_TWICE, START, error, warnings
from tests.support import play


def flown(game, seat):
    steps = [event for event in game.events if isinstance(event, Entered) and event.seat == seat]
    return [step.sector + "?" * step.inferred for step in steps]


def influence(game):
    return [player.influence for player in game.state().players]


def test_of_equal_routes_the_first_in_sector_order_is_taken():
    assert flown(play(START + "Ola: move T1, T3"), 0) == ["T1", "Tortuga?", "T3?"]


def test_a_route_goes_round_a_rivals_mine_and_says_so():
    game = play(
        MINED_TWICE + "Ola: buy Drifting Mines; move T4, Tortuga; lay mine\nMarek: move T1, T3"
    )
    assert flown(game, 1) == ["T1", "T2?", "T3?"]
    assert game.player("Marek").system_failures == 0
    assert warnings(game) == ["route-past-mine"]


def test_a_sector_that_no_route_reaches_is_entered_directly():
    game = play(START + "ring: T2, T3, T4, T5\nOla: conquer Wreck Bay")
    assert flown(game, 0) == ["Wreck Bay?"]
    assert warnings(game) == ["no-route"]


def test_influence_moves_with_control():
    game = play(START + "Ola: conquer T1; conquer Wreck Bay\nMarek: conquer Wreck Bay; release T1")
    assert influence(game) == [0, 2]
    ledger = [event for event in game.events if isinstance(event, InfluenceChanged)]
    assert [(one.seat, one.change, one.total, one.subject) for one in ledger] == [
        (0, 1, 1, "T1"),
        (0, 2, 3, "Wreck Bay"),
        (0, -2, 1, "Wreck Bay"),
        (1, 2, 2, "Wreck Bay"),
        (0, -1, 0, "T1"),
    ]


@pytest.mark.parametrize(
    ("outcome", "expected"), [("won", [2, 3]), ("lost", [0, 5]), ("tied", [0, 4])]
)
def test_a_fight_takes_tokens_and_never_sectors(outcome, expected):
    game = play(START + f"Ola: pass\nMarek: conquer T2; gain 3\nOla: attack Marek {outcome}")
    assert influence(game) == expected
    assert (game.player("Ola").ship, game.sector("T2").controller) == ("T2", "Marek")


@pytest.mark.parametrize(
    "action", ["attack Ola won", "unleash Ola won", "receive Extract from Ola"]
)
def test_some_actions_cannot_name_oneself(action):
    assert error(play(START + f"Ola: {action}")).code == "names-oneself"


def test_a_spent_mineral_comes_back_through_the_mines():
    game = play(START + "Ola: move Mines; take mineral; spend mineral; take mineral")
    assert (game.player("Ola").minerals, game.state().banks.minerals) == (1, 0)
    assert warnings(game) == []


@pytest.mark.parametrize(
    ("turn", "code"),
    [
        ("take mineral", "no-mineral"),
        ("spend mineral", "no-mineral"),
        ("hunt Kraken", "no-hunt-token"),
        ("scrap Cutter", "card-not-owned"),
        ("lose 2", "too-few-tokens"),
        ("conquer T1; conquer", "already-controlled"),
        ("conquer Wreck Bay; sabotage Marek; sabotage Marek", "ability-twice"),
        ("gain 15\nMarek: move T1\nOla: move T2", "past-the-end"),
    ],
)
def test_what_rests_on_a_guess_is_only_a_warning(turn, code):
    game = play(START + f"Ola: {turn}")
    assert warnings(game) == [code]
    ola = game.player("Ola")
    assert min(ola.minerals, ola.tokens, game.sector("Tortuga").hunt_tokens) == 0


def test_a_card_that_was_not_noted_may_be_any_card():
    game = play(START + "Ola: buy ?; scrap Cutter")
    assert game.player("Ola").cards == {}
    assert warnings(game) == []


def test_a_guessed_card_figure_never_scores():
    assert influence(play(START + "Ola: move T1; hunt Kraken; scrap Kraken")) == [0, 0]


def test_a_guessed_defence_is_unknown():
    sector = play(START + "Ola: conquer T1; fortify 2").sector("T1")
    assert (sector.defence, sector.fortified) == (None, 2)


def test_what_the_table_really_did_applies_and_is_marked():
    game = play(START + "Ola: sabotage Marek!")
    assert game.player("Marek").system_failures == 1
    assert [event.code for event in game.events if isinstance(event, Irregular)] == [
        "not-in-control"
    ]


def test_the_score_sheet_outranks_the_engine_and_sets_scores_last():
    game = play(START + "Ola: conquer T1\nscore: Ola 1, Marek 4\nholds: Ola Wreck Bay; Marek T1")
    assert influence(game) == [1, 4]
    assert (game.player("Ola").tokens, game.player("Ola").ship) == (-1, "T1")
    assert set(warnings(game)) == {"control-corrected", "score-corrected"}


def test_influence_never_falls_below_zero():
    game = play(START + "Ola: conquer Wreck Bay\nscore: Ola 0\nMarek: conquer Wreck Bay")
    assert influence(game) == [0, 2]


@pytest.mark.parametrize(
    ("ending", "ended_by", "winners"),
    [
        ("Ola: gain 15\nend:", "influence", (0,)),
        ("Ola: gain 4\nMarek: conquer Tortuga\nend:", "tortuga", (0,)),
        ("Ola: gain 3\nMarek: conquer Tortuga\nend:", "tortuga", (0, 1)),
        ("Ola: gain 3\nMarek: conquer Tortuga\nend:\nwinner: Marek", "tortuga", (1,)),
        ("Ola: gain 3\nend:", "early", (0,)),
        ("Ola: gain 3\nend:\nended: influence", "influence", (0,)),
        ("end: Ola 9, Marek 15.5", "influence", (1,)),
        ("end: Ola 9, Marek -2", None, (0,)),
        ("winner: Marek", None, (1,)),
    ],
)
def test_how_a_game_ends(ending, ended_by, winners):
    result = play(START + ending).result
    assert (result.ended_by, result.winners) == (ended_by, winners)


def test_a_winner_line_stands_against_the_scores_with_a_warning():
    game = play(START + "end: Ola 15, Marek 3\nwinner: Marek")
    assert (game.result.winners, warnings(game)) == ((1,), ["winner-behind"])
