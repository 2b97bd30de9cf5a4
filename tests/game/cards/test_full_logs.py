"""What a full log is checked for as a whole, and what its refusals say."""

import pickle

import pytest

from analyzer.formats import parse_actions, write_text
from analyzer.game.actions import NOBODY, Action
from analyzer.game.cards.refusals import as_written
from analyzer.game.cards.secrecy import EVERYTHING
from analyzer.game.cards.view import view_of
from analyzer.game.replay import replay, replay_stored
from analyzer.game.state import state_of
from analyzer.packs import stand_in
from analyzer.problems import Refusal
from analyzer.sim.lineup import Lineup
from analyzer.sim.play import play_game
from tests.game.cards.scripted import Script, small_pack
from tests.support import read


@pytest.fixture(scope="module")
def played():
    header = Lineup(players=5).header(1, 0)
    return play_game(header, stand_in(), header.bots, 1)


def problem_in(text, pack=None):
    (problem,) = replay(read(text), pack or stand_in()).problems
    return problem


def test_a_refusal_gives_the_line_the_rule_the_means_and_what_was_possible():
    script = Script("Ola: play Guard; move T1, Wreck Bay")
    text = write_text(script.log) + "Ola: conquer\n"
    problem = problem_in(text, script.pack)
    assert (problem.line, problem.code) == (text.count("\n"), "illegal-action")
    assert "maneuvers equal to its defence, here 4" in problem.message
    assert "Ola is in Wreck Bay with 0 crypto and 1 maneuver." in problem.message
    assert "Possible instead: `play Surge`, `play Sloop`, `move T1`" in problem.message


def test_an_unknown_card_gets_a_suggestion_and_any_spelling_of_a_known_one_is_read():
    script = Script("Ola: play SURGE")
    assert 'has no card "Gaurd". Did you mean Guard?' in script.refusal("play Gaurd")


def test_several_steps_in_one_action_are_all_refused_together():
    script = Script("Ola: play Guard")
    script.refusal("move T1, T2, T3, T4")
    script.refusal("play Surge, Surge")
    assert (script.game.here.name, script.game.maneuvers) == ("Tortuga", 3)


def test_an_exclamation_mark_excuses_nothing_in_a_full_log():
    assert "(E6)" in Script("Ola: play Surge").refusal("sabotage Marek!")


def test_a_turn_must_be_complete():
    script = Script("Ola: play Guard")
    problem = problem_in(write_text(script.log) + "Marek: play Guard\n", script.pack)
    assert problem.code == "turn-incomplete"
    assert "Possible instead: `done`" in problem.message


def test_a_full_log_without_its_set_up_says_what_is_due():
    text = "players: Ola, Marek\nsectors: Z, P, V, M\ndetail: full\nOla: move T1\nend"
    assert "The set-up is not complete. Ola must be dealt a ship card" in problem_in(text).message


def test_the_game_ends_by_itself_unless_it_is_said_to_end_early():
    script = Script("Ola: play Guard; move T1; conquer")
    text = write_text(script.log) + "end: Ola 1, Marek 0\n"
    assert problem_in(text, script.pack).code == "not-over"
    assert replay(read("ended: early\n" + text), script.pack).result.ended_by == "early"


def test_the_score_sheet_must_agree():
    script = Script("Ola: play Surge; conquer")
    problem = problem_in(write_text(script.log) + "end: Ola 4, Marek 0\n", script.pack)
    assert (problem.code, "Ola has 3 influence" in problem.message) == ("sheet-differs", True)


def test_nothing_follows_the_end():
    script = Script("Ola: play Surge; conquer")
    game = replay(read(write_text(script.log) + "Marek: play Guard\n"), script.pack)
    assert [problem.code for problem in game.problems] == ["game-over"]


def test_a_stored_game_that_todays_rules_refuse_still_opens():
    script = Script("Ola: play Surge; conquer")
    game = replay_stored(script.log, small_pack(defence_tortuga=30))
    assert (game.problems[0].code, game.result.winners) == ("no-longer-valid", (0,))


def test_exactly_the_legal_actions_are_accepted(played):
    everything = list(dict.fromkeys(played.log.actions()))
    singles = [one for one in everything if len(one.cards) < 2 and one.sheet is None]
    for number, game in played.replay.walk():
        if number % 23:
            continue
        legal, before = game.legal_actions(), (state_of(game.board), view_of(game, EVERYTHING))
        for action in legal:
            game.copy().apply(action)
        for action in singles:
            if action not in legal and action._replace(player=NOBODY) not in legal:
                with pytest.raises(Refusal):
                    game.apply(action)
        assert (state_of(game.board), view_of(game, EVERYTHING)) == before


def test_a_copy_made_at_any_action_plays_on_alike(played):
    _, game = next(played.replay.walk())
    for at, turn in enumerate(played.log.turns):
        if at:
            game.end_turn()
            game.begin_turn(turn.seat)
        for action in turn.actions:
            game = game.copy()
            game.apply(action)
    assert view_of(game, EVERYTHING) == view_of(played.game, EVERYTHING)
    assert state_of(game.board) == state_of(played.game.board)


def test_a_refusal_spells_actions_as_the_log_does(played):
    for action in set(played.log.actions()):
        if action.sheet is None:
            text = as_written(played.game, action)
            assert parse_actions(text, played.log.header) == [action]


def test_a_typed_action_maps_to_the_legal_one_that_it_opens_with():
    game = Script("Ola: play Guard").game
    assert game.choice_of(Action("move", sectors=("T1", "T2"))) == Action("move", sectors=("T1",))
    assert game.choice_of(Action("conquer")) is None


def test_logs_and_packs_cross_to_other_processes(played):
    pack = small_pack()
    pack.hash = "0123456789ab"
    assert pickle.loads(pickle.dumps(pack)).ref == pack.ref
    assert pickle.loads(pickle.dumps(played.log)) == played.log
