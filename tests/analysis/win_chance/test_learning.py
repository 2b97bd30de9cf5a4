import json

import numpy as np
import pytest

from analyzer.analysis.win_chance import learning
from analyzer.analysis.win_chance.dataset import joined, of_game
from analyzer.analysis.win_chance.model import shipped
from analyzer.analysis.win_chance.scores import evaluate
from analyzer.sim.batches import Watcher, Workers
from benchmarks.win_chance import World, error, fill, generate, replayed
from dashboards.web.context import site_of

STRONG_BAY = World(bonus=3)


def refit(store):
    return learning.refit(store, Workers(), Watcher())


def test_800_played_games_bring_the_chances_near_the_true_ones(store):
    fill(store, World(), range(800))
    trial = refit(store)
    model = learning.model_for(store, "played")
    assert trial.adopted
    assert (model.trained_on, model.games) == ("played", 800)
    assert error(World(), model, 100) < 0.04 < error(World(), shipped(), 100)
    assert learning.model_for(store, "simulated") is shipped()


def positions_won_as_the_shipped_model_says(games, seed):
    data = joined([of_game(replayed(generate(World(), n)), n) for n in range(games)])
    data = data.where(data.turn == 4 * data.players)
    dice = np.random.default_rng(seed)
    data.shares[:] = [dice.multinomial(1, row) for row in shipped().predict(data)]
    return data


def test_a_model_that_is_no_better_on_held_out_games_is_not_adopted():
    trials = [
        learning.judge(60, "", positions_won_as_the_shipped_model_says(60, n)) for n in range(6)
    ]
    assert not any(trial.adopted for trial in trials)


def test_calibration_error_tells_true_chances_from_overconfident_ones():
    data = positions_won_as_the_shipped_model_says(600, 0)
    true = shipped().predict(data)
    bold = true**4 / (true**4).sum(axis=1, keepdims=True)
    good, bad = (evaluate(data, one, true).overall for one in (true, bold))
    assert good.calibration_error < 0.04 and bad.calibration_error > 0.1
    assert good.log_loss < good.par == pytest.approx(np.log(data.players).mean(), abs=1e-4)


def test_only_played_games_are_learned_from(store):
    fill(store, STRONG_BAY, range(29))
    fill(store, STRONG_BAY, range(40), origin="example")
    fill(store, STRONG_BAY, range(40), origin="simulated")
    assert not learning.refit_due(store)
    fill(store, STRONG_BAY, [29])
    assert learning.refit_due(store)


def test_a_refit_is_due_as_games_come_and_go(store):
    ids = fill(store, STRONG_BAY, range(60))
    assert refit(store).adopted and not learning.refit_due(store)
    fill(store, STRONG_BAY, [60])
    assert not learning.refit_due(store)
    fill(store, STRONG_BAY, [61, 62])
    assert learning.refit_due(store)
    for game in ids[:34]:
        store.retract(game)
    assert learning.refit_due(store) and refit(store) is None
    assert learning.model_for(store, "played") is shipped()
    assert not learning.refit_due(store)


@pytest.mark.parametrize(
    "change", [lambda text: text[:200], lambda text: text.replace(b'"format": 1', b'"format": 9')]
)
def test_a_model_file_that_cannot_be_read_is_made_again(store, change):
    fill(store, STRONG_BAY, range(40))
    refit(store)
    store.write_file(learning.FILE, change(store.read_file(learning.FILE)))
    assert learning.model_for(store, "played") is shipped()
    assert learning.refit_due(store)


def test_the_command_refits_first(store, tortuga):
    ids = fill(store, STRONG_BAY, range(60))
    model = json.loads(tortuga("analyse", ids[0], "--json").stdout)["model"]
    assert (model["trained_on"], model["games"]) == ("played", 60)


def test_a_page_does_not_wait_for_the_refit_that_it_starts(store, app, client):
    ids = fill(store, STRONG_BAY, range(60))
    address = f"/api/games/{ids[0]}/analysis"
    assert client.get(address).json["model"]["trained_on"] == "simulated"
    (job,) = site_of(app).jobs.all()
    assert job.wait(600) and job.status == "done"
    assert client.get(address).json["model"]["trained_on"] == "played"
    assert "60 played games" in client.get(f"/games/{ids[0]}").text
    assert "so it is in use" in client.get("/model").text
    assert client.get("/api/model").json["trial"]["adopted"]
    assert site_of(app).jobs.all() == [job]
