"""After an upload, a page shows the last answer while the new one is made."""

import threading

import pytest

from analyzer.stats import scope
from analyzer.stats.questions.seats import seats
from analyzer.store import Filters
from tests.support import add


def game(ref):
    return f"players: Ola, Marek\nref: {ref}\nwinner: Ola\n"


def renewed():
    for thread in threading.enumerate():
        if thread.name == "statistics":
            thread.join()


@pytest.fixture
def large(store, monkeypatch):
    monkeypatch.setattr(scope, "SLOW_FROM", 2)
    return add(store, f"{game(1)}\n{game(2)}")


def test_visitors_do_not_wait_and_the_work_is_done_once(store, large):
    go_on, asked = threading.Event(), []

    def slow(games):
        if asked:
            assert go_on.wait(30)
        asked.append(games.size)
        return seats(games, 4)

    scope.ask(store, Filters(), slow)
    add(store, game(3))
    with scope.without_waiting():
        meanwhile = [scope.ask(store, Filters(), slow) for _ in range(3)]
    go_on.set()
    renewed()
    with scope.without_waiting():
        new = scope.ask(store, Filters(), slow)
    assert {(one.games, one.scope.outdated) for one in meanwhile} == {(2, True)}
    assert (new.games, new.scope.outdated, asked) == (3, False, [2, 3])


def test_a_page_says_so_and_a_program_always_gets_the_new_answer(store, client, large):
    for path in ("/players", "/stats/seats"):
        client.get(path)
    add(store, game(3))
    page = client.get("/players").text
    assert "won 2 of 2 games" in page and "does not count the newest games" in page
    assert client.get("/api/stats/seats").json["games"] == 3
    renewed()
    page = client.get("/players").text
    assert "won 3 of 3 games" in page and "newest games" not in page


def test_a_retracted_game_is_not_shown_again(store, client, large):
    client.get("/players")
    store.retract(large[0])
    assert "won 1 of 1 game" in client.get("/players").text


def test_nor_is_it_when_more_games_came_than_went(store, client, large):
    client.get("/players")
    store.retract(large[0])
    add(store, f"{game(3)}\n{game(4)}")
    assert "won 3 of 3 games" in client.get("/players").text


def test_a_few_games_among_very_many_do_not_wait_either(store, client, monkeypatch):
    monkeypatch.setattr(scope, "SLOW_FROM", 2)
    add(store, "\n".join([game(0), *[f"origin: example\n{game(ref)}" for ref in range(1, 20)]]))
    client.get("/players")
    add(store, game(20))
    assert "does not count the newest games" in client.get("/players").text
    renewed()
