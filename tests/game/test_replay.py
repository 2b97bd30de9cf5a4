import pytest

from analyzer.game.replay import replay, replay_stored
from analyzer.packs import stand_in
from analyzer.problems import NotFound
from tests.game.rules.table import START
from tests.support import FRIDAY, play, read

ILLEGAL = START + "Ola: conquer T1\nMarek: move T2; sabotage Ola; conquer\nend:"


def test_a_failed_replay_returns_the_valid_part_and_the_problem():
    game = play(ILLEGAL)
    assert [(problem.line, problem.code) for problem in game.problems] == [(4, "not-in-control")]
    assert [step.action.verb for step in game.steps()] == ["conquer", "move"]
    assert (game.result, game.player("Marek").ship, game.state().over) == (None, "T2", False)


def test_a_stored_game_that_todays_rules_refuse_opens_with_a_warning():
    game = replay_stored(read(ILLEGAL), stand_in())
    assert game.ok
    assert game.problems[0].code == "no-longer-valid"
    assert (game.player("Ola").system_failures, game.sector("T2").controller) == (1, "Marek")
    assert game.state(2) == game.state()
    assert game.state().winners == ["Ola", "Marek"]


def test_a_log_without_an_end_must_have_ended_by_the_rules():
    assert replay(read(START + "Ola: gain 15"), stand_in()).result.ended_by == "influence"
    (problem,) = replay(read(START + "Ola: gain 14"), stand_in()).problems
    assert (problem.code, problem.line) == ("unfinished", 3)


def test_the_state_after_any_action():
    game = play(FRIDAY)
    assert game.state_after_action(0) == game.state(0)
    assert game.state_after_action(1).player("Ola").cards == {"Freighter": 1}
    assert game.state_after_action(1).player("Ola").ship == "Tortuga"
    assert game.state_after_action(game.log.action_count) == game.state()
    assert [event for step in game.steps() for event in step.events] == game.events


def test_what_is_not_there_is_refused_in_words():
    game = play(FRIDAY)
    with pytest.raises(NotFound, match="turns 0 to 28"):
        game.state(29)
    with pytest.raises(NotFound, match="Did you mean Ola"):
        game.player("Olla")
    with pytest.raises(NotFound, match="no turns to replay"):
        play(START + "end: Ola 15, Marek 3").state()


def test_a_copy_of_the_board_goes_its_own_way():
    game = play(FRIDAY)
    before, copy = game.state(), game.board.copy()
    copy.set_control(copy.sector("Wreck Bay"), 1)
    copy.sector("T1").mines.append(0)
    copy.give_card(copy.players[0], "Cutter", "bought")
    assert game.state() == before
