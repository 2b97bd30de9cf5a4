"""Fixtures for games that bots played, and for the jobs that analyse them."""

import pytest

from analyzer.packs import stand_in
from analyzer.sim.lineup import Lineup
from analyzer.sim.play import play_game
from analyzer.sim.sight import Sight
from analyzer.store import prepare
from benchmarks.experiment_coverage import pack_with
from tests.sim.own_bots import can_win_by_conquest


@pytest.fixture(scope="session")
def sprint():
    """A pack whose games take a few rounds."""
    return pack_with("sprint", winning_influence=4)


@pytest.fixture(scope="session")
def bots_game():
    header = Lineup(3, ("Wreck Bay",)).header(1, 0)
    return play_game(header, stand_in(), header.bots, header.seed).replay


@pytest.fixture(scope="session")
def missed_win():
    """A short full log whose first player could have won, but ended the turn and lost in the next.

    Gives the replay and the number of that action.
    """
    pack = pack_with("dash", winning_influence=2)
    for seed in range(200):
        bots = ["tests.sim.own_bots:Dreamer", "conqueror"]
        game = play_game(Lineup(2).header(seed, 0), pack, bots, seed).replay
        for applied, position in game.walk():
            last_chance = position.decider == 0 and position.board.turn == game.log.turn_count - 1
            if last_chance and can_win_by_conquest(Sight(position, 0), position.legal_actions()):
                return game, applied + 1
    raise AssertionError("No seed gives a missed win.")


@pytest.fixture
def keep(store):
    """Stores a replay, and gives its id."""

    def add(game):
        batch = prepare([(game, "")])
        store.add(batch)
        return batch.ids[0]

    return add


@pytest.fixture
def finish(app):
    """Waits for the job that a response started, and gives its JSON."""
    from dashboards.web.context import site_of

    queue = site_of(app).jobs

    def wait(response):
        assert response.status_code == 202, response.text
        job = queue.get(response.json["id"])
        assert job.wait(600)
        return job.to_json()

    yield wait
    queue.close(600)
