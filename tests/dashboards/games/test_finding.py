import json
import re

from analyzer.store import Store
from dashboards.auth.access import costly_work
from tests.store.samples import game, put


def games_on(page):
    return re.findall(r'<a href="/games/(\w{16})"', page.text)


def test_the_page_and_the_command_find_a_winner_and_a_holder(client, store, tortuga):
    mine, other = put(store, game(first="Żaneta")), put(store, game(second="Żaneta"))
    page = client.get("/games?holder=zaneta&sector=Wreck+Bay")
    assert games_on(page) == [mine] and 'name="holder" value="zaneta"' in page.text
    assert games_on(client.get("/games?winner=Ola")) == [other]
    said = tortuga("games", "--holder", "Żaneta", "--sector", "T4", "--json").stdout
    assert [one["id"] for one in json.loads(said)["games"]] == [other]
    refused = client.get("/games?holder=Ola")
    assert refused.status_code == 400 and "Name a sector too" in refused.text


def test_a_year_in_the_address_survives_the_form(client, store):
    put(store, game())
    page = client.get("/games?since=2026&until=2026").text
    assert 'name="since" value="2026-01-01"' in page and 'name="until" value="2026-12-31"' in page


def test_a_retracted_game_is_listed_and_restored_from_the_page(client, store):
    hidden = put(store, game())
    assert "/games/retracted" not in client.get("/games").text
    store.retract(hidden)
    assert '<a class="small" href="/games/retracted">1 retracted game' in client.get("/games").text
    assert [one["id"] for one in client.get("/api/games/retracted").json["games"]] == [hidden]
    (restore,) = re.findall(r'method="post" action="(.+?)"', client.get("/games/retracted").text)
    client.post(restore)
    assert games_on(client.get("/games")) == [hidden]
    assert "No game is retracted." in client.get("/games/retracted").text


def test_a_game_with_no_title_is_called_by_its_players_and_date(client, store):
    put(store, game(more="date: 2026-11-06"))
    assert "<bdi>Ola and Marek, 6 November 2026</bdi>" in client.get("/games").text


def test_likely_aliases_are_sought_in_turn_and_once(client, store, monkeypatch):
    put(store, game())
    steps = []
    monkeypatch.setattr(Store, "suggest_aliases", lambda _: steps.append("sought") or [])
    monkeypatch.setattr(
        "dashboards.games.alias_routes.costly_work", lambda: steps.append("turn") or costly_work()
    )
    assert [client.get("/aliases").status_code for _ in range(2)] == [200, 200]
    assert steps == ["turn", "sought"]
