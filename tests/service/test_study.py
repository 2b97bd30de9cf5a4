import json
from functools import partial

import pytest

from analyzer.analysis.experiments import runs
from analyzer.analysis.win_chance.by_pack import pack_model
from analyzer.analysis.win_chance.learning import model_for
from analyzer.analysis.win_chance.model import shipped
from analyzer.packs import stand_in
from analyzer.service.study import study
from analyzer.sim.batches import Watcher, Workers
from benchmarks.experiment_coverage import pack_with
from dashboards.analysis import study_routes
from tests.support import FRIDAY, add


@pytest.fixture(scope="module")
def box():
    return pack_with("our-box", winning_influence=7, defence_wreck_bay=2)


def test_after_the_button_the_pages_follow_the_pack(store, client, box, monkeypatch, app):
    monkeypatch.setattr(study_routes, "study", partial(study, games=30))
    (game,) = add(store, FRIDAY)
    store.add_pack(box, default=True)
    assert "Let bots play with it" in client.get("/experiments").text
    for _ in range(2):
        client.post("/experiments/study", data={"pack": box.hash})
    (job,) = app.extensions["tortuga"].jobs.all()
    assert "data-study" in client.get("/experiments").text
    assert job.wait(600) and (job.status, job.done) == ("done", job.total)

    assert "Let bots play with it" not in client.get("/experiments").text
    counts = store.query("SELECT origin, pack, count(*) AS n FROM games GROUP BY ALL ORDER BY n")
    assert [tuple(row.values()) for row in counts.to_pylist()][1:] == [("simulated", "our-box", 30)]
    assert client.get(f"/api/games/{game}/analysis").json["model"]["pack"] == "our-box"
    assert model_for(store, "simulated", stand_in()) is shipped()
    assert "the pack our-box. None of its cards come from the box" in client.get("/model").text
    page = client.get("/stats/sectors/wreck-bay").text
    assert len(job.result.experiments) == 2
    assert all(f"/experiments/{one}" in page for one in job.result.experiments)

    store.add_pack(pack_with("our-box", winning_influence=8), default=True)
    for address in ("/experiments", "/stats/sectors/wreck-bay"):
        page = client.get(address).text
        assert "pack our-box, version 1 of" in page and "None of its cards come from the" in page
        assert "What bots make of our-box, version 2 of" in page
        assert "Let bots play with it" in page


class StopsAfterTheGames(Watcher):
    done = 0

    def progress(self, done, total):
        self.done = done

    def stopped(self):
        return self.done >= 30


def test_a_study_that_was_stopped_is_completed_and_stores_no_game_twice(store, tortuga, box):
    store.add_pack(box)
    made = study(store, box, Workers(), StopsAfterTheGames(), games=30)
    assert (made.games, made.stopped, pack_model(store, box)) == (30, True, None)
    options = ("--study", "--pack", "our-box", "--games", 30, "--workers", 1, "--json")
    made = json.loads(tortuga("experiment", *options).stdout)
    assert [runs.find(store, one).kind for one in made["experiments"]] == ["take", "market"]
    assert store.query("SELECT game_id FROM games").num_rows == 30
    assert pack_model(store, box).evaluation.overall.games == 6


@pytest.mark.parametrize(
    ("body", "code"), [({"pack": "nope"}, "no-such-pack"), ({"packs": "x"}, "bad-study")]
)
def test_a_bad_request_starts_nothing(client, body, code):
    assert client.post("/api/studies", json=body).json["error"]["code"] == code
