import json
import re
from dataclasses import replace
from types import SimpleNamespace

import pytest

from analyzer.analysis.what_if.moves import TriedMove, decision_at, decisions, what_if
from analyzer.analysis.what_if.review import review
from analyzer.analysis.what_if.wording import cost_of, what_if_answer
from analyzer.game.log import Log
from analyzer.game.replay import replay
from analyzer.problems import NotFound
from analyzer.sim.batches import Watcher, Workers
from analyzer.stats.estimators.estimates import share
from tests.support import FRIDAY, add


def test_a_winning_move_that_was_missed_is_found(missed_win):
    game, number = missed_win
    found = what_if(game, number, 60, Workers(), Watcher())
    moves = {row.move: row for row in found.moves}
    assert (found.made, found.seat) == ("done", 0)
    assert moves["conquer"].wins.rate == 1 > moves["done"].wins.high
    assert moves["conquer"].verdict == "better"
    assert len(moves) == len(decision_at(game, number).moves)


def test_a_review_finds_the_missed_win_and_calls_no_noise_a_mistake(missed_win):
    game, number = missed_win
    found = review(game, 60, Workers(), Watcher())
    worst = found.players[0].costliest[0]
    assert (worst.action, worst.made, worst.mistake) == (number, "done", True)
    assert "was better than “End the turn”" in cost_of(worst)
    listed = [one for player in found.players for one in player.costliest]
    assert all(one.mistake == (one.cost.low > 0) for one in listed)
    assert not any(one.mistake for one in found.players[1].costliest)


def test_a_turns_first_choice_is_a_decision_and_chance_is_not(bots_game):
    found, steps = decisions(bots_game), list(bots_game.steps())
    assert {one.turn for one in found} == set(range(1, bots_game.log.turn_count + 1))
    assert all(steps[one.number - 1].action == one.moves[one.made] for one in found)
    draw = next(step for step in steps if step.turn and step.action.verb == "draw")
    assert decision_at(bots_game, draw.number).number < draw.number
    assert decision_at(bots_game, 0) == found[0]
    with pytest.raises(NotFound):
        decision_at(bots_game, len(steps) + 1)


def test_a_bot_named_in_a_log_is_never_loaded(missed_win):
    game, number = missed_win
    header = replace(game.log.header, bots=("no.such.module:Bot",))
    renamed = replay(Log(header, game.log.turns), game.pack)
    assert what_if(renamed, number, 30, Workers(), Watcher()).moves[0].wins.rate == 1


def test_the_command_and_the_job_agree(missed_win, keep, tortuga, client, finish):
    game, number = keep(missed_win[0]), missed_win[1]
    options = ("analyse", game, "--what-if", number, "--playouts", 30)
    printed = json.loads(tortuga(*options, "--json").stdout)
    place = ("--turn", printed["turn"], "--what-if", printed["action_in_turn"])
    assert "“End the turn”" in tortuga("analyse", game, *place, "--playouts", 30).stdout
    body = {"action": number, "playouts": 30}
    job = client.get(finish(client.post(f"/api/games/{game}/what-if", json=body))["url"]).json
    assert printed == {"id": game, **job["result"]}
    assert job["done"] == job["total"] == 30 * len(printed["moves"])
    assert client.post(f"/api/games/{game}/what-if", json=body).json["id"] == job["id"]
    assert re.search(
        r"“Conquer [\w ]+” was better than “End the turn”: 100 wins in 100, against \d+\.",
        client.get(f"/analysis/results/{job['id']}").text,
    )


def test_a_review_can_be_cancelled(bots_game, keep, client, finish):
    started = client.post(f"/api/games/{keep(bots_game)}/review", json={})
    client.delete(started.json["url"])
    assert finish(started)["status"] == "cancelled"


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ({}, "bad-number"),
        ({"action": "9"}, "bad-number"),
        ({"action": 30, "playouts": 5}, "too-few-games"),
        ({"action": 10**6}, "no-such-action"),
    ],
)
def test_a_bad_question_is_refused_before_any_work(bots_game, keep, client, body, code):
    answer = client.post(f"/api/games/{keep(bots_game)}/what-if", json=body)
    assert answer.json["error"]["code"] == code


def test_a_table_log_is_sent_to_the_models_estimate(store, tortuga, client):
    (game,) = add(store, FRIDAY)
    refused = client.post(f"/api/games/{game}/review", json={})
    assert refused.json["error"]["code"] == "not-a-full-log"
    assert "other hands" in tortuga("analyse", game, "--review").stderr
    assert "model's estimate" in tortuga("analyse", game, "--sector", "Bay", "--turn", 4).stdout


@pytest.mark.parametrize(("wins", "said"), [(0, "bots lost"), (30, "bots won"), (9, "No other")])
def test_a_game_that_was_settled_already_is_said_to_be(wins, said):
    moves = [
        TriedMove("", words, verdict == "made", share(wins, wins, 30), None, verdict)
        for words, verdict in (("End the turn", "made"), ("Buy Frigate", "within the noise"))
    ]
    assert said in what_if_answer(SimpleNamespace(moves=moves))
