import gzip
import html
import json
import re

import pytest

from analyzer.service.examples import add_examples
from analyzer.store import prepare
from dashboards.games import list_routes as games_view
from dashboards.replay import frames
from dashboards.replay import routes as replay
from dashboards.web.charts import Chart
from dashboards.web.context import site_of
from dashboards.web.refusals import TryLater
from tests.dashboards.replay.games import AWKWARD, RESULT, keep, simulated
from tests.support import CASES, FRIDAY, add, play, read


def words(answer):
    return " ".join(html.unescape(re.sub("<[^>]+>", " ", answer.text)).split())


def listed(answer):
    return [html.unescape(one) for one in re.findall(r'/games/\w{16}"><bdi>(.*?)<', answer.text)]


def test_an_empty_store_says_what_to_do_and_offers_the_examples(client, store):
    for path in ("/", "/games"):
        page = words(client.get(path))
        assert "No games yet" in page and "Add the invented example games" in page
    assert not store.path.exists()

    assert client.post("/examples").status_code == 303
    home = words(client.get("/"))
    assert "No played game yet" in home and "invented example" in home

    add(store, FRIDAY)
    home = client.get("/")
    assert "No played game yet" not in words(home)
    assert listed(home) == ["Friday night"]
    assert "Wreck Bay was not the margin of victory in the 1 game" in words(home)


def test_the_list_searches_filters_sorts_and_pages(client, store, monkeypatch):
    add_examples(store)
    assert listed(client.get("/games?q=captains")) == ["Five captains"]
    assert listed(client.get("/games?variant=great+hunt")) == ["The Great Hunt"]
    assert "No game matches" in words(client.get("/games?origin=played"))
    assert "Did you mean Marek?" in words(client.get("/games?player=Marke"))

    longest = [game["title"] for game in store.games(sort="length")[1]]
    monkeypatch.setattr(games_view, "PER_PAGE", 5)
    first = client.get("/games?sort=length&origin=example")
    following = html.unescape(re.search('rel="next" href="(.*?)"', first.text)[1])
    assert listed(first) + listed(client.get(following)) == longest[:10]
    last = client.get("/games?sort=length&page=99", follow_redirects=True)
    assert listed(last) == longest[10:]


@pytest.mark.parametrize("query", ["players=9", "since=soon", "sort=colour", "page=x"])
def test_a_bad_filter_is_explained_beside_the_form(client, store, query):
    add(store, FRIDAY)
    answer = client.get(f"/games?{query}")
    assert answer.status_code == 400
    assert query.split("=")[1] in words(answer) and 'role="search"' in answer.text


def test_the_json_of_a_game_has_its_entry_in_the_list(client, store):
    add_examples(store)
    keep(store, simulated(2))
    listing = client.get("/api/games").json
    assert listing["total"] == len(listing["games"]) == 13
    keys = ("id", "title", "date", "origin", "detail", "players", "winners", "turns", "ended_by")
    for entry in listing["games"]:
        game = client.get(f"/api/games/{entry['id'][:8]}").json
        assert {key: game[key] for key in keys} == {key: entry[key] for key in keys}
    assert client.get("/api/games?limit=2&offset=3").json["games"] == listing["games"][3:5]


def test_the_json_of_each_turn_is_the_expected_state(client, store):
    (game,) = add(store, FRIDAY)
    lines = (CASES / "valid" / "friday-night.states.jsonl").read_text().splitlines()
    for expected in map(json.loads, lines):
        state = client.get(f"/api/games/{game}/turns/{expected['turn']}").json
        for key in ("players", "sectors"):
            for want, got in zip(expected.pop(key), state[key], strict=True):
                assert want.items() <= got.items()
        assert expected.pop("banks").items() <= state["banks"].items()
        assert expected.items() <= state.items()


@pytest.mark.parametrize(
    ("query", "status", "says"),
    [
        ("turn=29", 404, "turns 0 to 28"),
        ("turn=1&action=3", 404, "actions 1 to 2"),
        ("turn=-1", 400, "whole number"),
        ("turn=seven", 400, "whole number"),
        ("view=Bob", 400, "not a viewpoint"),
    ],
)
def test_a_position_that_is_not_there_gets_a_way_on(client, store, query, status, says):
    (game,) = add(store, FRIDAY)
    answer = client.get(f"/games/{game}?{query}")
    assert answer.status_code == status
    assert says in words(answer) and f"/games/{game}?turn=28" in answer.text


def test_an_unknown_game_gets_a_search_and_the_latest_games(client, store):
    add(store, FRIDAY)
    answer = client.get("/games/nonsense")
    assert answer.status_code == 404 and listed(answer) == ["Friday night"]
    assert client.get("/api/games/nonsense/turns/1").json["error"]["code"] == "no-such-game"


def test_a_replaced_game_leads_to_its_successor_and_a_retracted_one_says_so(client, store):
    (old,) = add(store, FRIDAY)
    batch = prepare([(play(FRIDAY.replace("Marek 9, Zosia 12", "Marek 8, Zosia 12")), "")])
    store.add(batch, replaces=old)
    new = batch.ids[0]
    assert client.get(f"/games/{old}?turn=7").location == f"/games/{new}?turn=7"
    assert client.get(f"/api/games/{old}").json["replaced_by"] == new
    store.retract(new)
    assert "This game was retracted" in words(client.get(f"/games/{new}"))


def test_a_result_says_why_it_has_no_replay_and_what_is_unknown(client, store):
    (game,) = add(store, RESULT)
    page = words(client.get(f"/games/{game}"))
    assert "There is no replay" in page and "Wreck Bay was the margin of victory" in page
    assert "Zosia unknown 13.5" in page and "Laboratory nobody unknown" in page
    assert client.get(f"/api/games/{game}/turns/0").json["error"]["code"] == "no-replay"


def test_the_barest_result_has_a_page(client, store):
    (game,) = add(store, "players: ?1, Marek\nwinner: Marek")
    assert "Marek won." in words(client.get(f"/games/{game}"))
    assert listed(client.get("/games")) == ["?1 and Marek"]


@pytest.mark.parametrize(
    "body", ["detail: table\nend: Ola 3, Marek 3", "score: Ola 1\nOla: leave\nend:"]
)
def test_a_game_that_hardly_began_has_a_replay(client, store, body):
    (game,) = add(store, f"players: Ola, Marek\nsectors: Wreck Bay at T6-T1\n{body}")
    page = words(client.get(f"/games/{game}"))
    assert "The game ended early" in page and "this one lists 1" in page
    film = client.get(f"/games/{game}/frames").json
    assert len(film["frames"]) == len(film["marks"]) > 0


def test_a_table_log_shows_what_it_cannot_know_as_unknown(client, store):
    (game,) = add(store, FRIDAY)
    page = words(client.get(f"/games/{game}?turn=13"))
    assert "Unknown: hands, piles, crypto, markets and defence" in page
    assert "Wreck Bay: held by Ola; worth 2; defence unknown, raised by 2; Ola's ship" in page


def test_the_page_and_its_frames_draw_a_position_alike(client, store):
    game = keep(store, simulated(2))
    film = client.get(f"/games/{game}/frames?view=seat1").json
    page = client.get(f"/games/{game}?turn=9&action=2&view=seat1").text
    step = int(re.search(r'data-step="(\d+)"', page)[1]) - len(simulated(2).log.turns[0].actions)
    for slot, fragment in zip(film["parts"], film["frames"][step], strict=True):
        assert f'data-slot="{slot}">{film["fragments"][fragment]}</' in page


def test_frames_are_drawn_once_for_each_viewpoint(client, store, monkeypatch):
    game, drawn = keep(store, simulated(2)), []
    monkeypatch.setattr(replay, "film", lambda *given: drawn.append(given) or frames.film(*given))
    views = ("all", "seat1", "all", "seat1")
    films = [client.get(f"/games/{game}/frames?view={view}").json for view in views]
    assert films[0] != films[1] and films[:2] == films[2:] and len(drawn) == 2
    add(store, FRIDAY)
    assert client.get(f"/games/{game}/frames").json == films[0] and len(drawn) == 2


def test_only_frames_not_yet_drawn_wait_in_the_queue(app, client, store, monkeypatch):
    def busy(user):
        raise TryLater("busy", "Busy.", 1)

    address = f"/games/{add(store, FRIDAY)[0]}/frames"
    with monkeypatch.context() as patch:
        patch.setattr(site_of(app).turns, "take", busy)
        assert client.get(address).status_code == 429
    assert client.get(address).status_code == 200
    monkeypatch.setattr(site_of(app).turns, "take", busy)
    assert client.get(address).status_code == 200


def test_a_results_map_says_when_its_layout_is_ours(client, store):
    for sectors, ours in (("Wreck Bay", True), ("Wreck Bay at T2", False)):
        (game,) = add(store, f"players: Ola, Marek\nsectors: {sectors}\nend: Ola 15, Marek 3")
        assert ("this layout is our own" in words(client.get(f"/games/{game}"))) == ours


def test_played_games_are_a_click_away_among_simulated_ones(client, store):
    add(store, "players: Ola, Marek\nend: Ola 15, Marek 3")
    assert "Only the played game" not in client.get("/games").text
    keep(store, simulated(2))
    assert 'href="/games?origin=played">Only the played game<' in client.get("/games").text


def test_frames_follow_a_change_of_pack(client, store):
    (game,) = add(store, FRIDAY)
    before = client.get(f"/games/{game}/frames").text
    form = {"name": "our-box", "influence_wreck_bay": "5", "confirm": "all"}
    assert client.post("/rules/figures", data=form).status_code == 303
    assert "worth 5" not in before and "worth 5" in client.get(f"/games/{game}/frames").text


def test_the_downloaded_log_is_the_game_under_a_safe_name(client, store):
    (game,) = add(store, AWKWARD)
    answer = client.get(f"/games/{game}/log.txt")
    assert read(answer.text).turns == read(AWKWARD).turns
    disposition = answer.headers["Content-Disposition"]
    assert re.fullmatch(
        rf"attachment; filename=title-img-src-x-[a-z]+-{game[:8]}\.txt", disposition
    )


def test_markup_stays_text_in_every_page(client, store):
    (game,) = add(store, AWKWARD)
    pages = [client.get(path).text for path in ("/", "/games", f"/games/{game}")]
    pages.append("".join(client.get(f"/games/{game}/frames").json["fragments"]))
    for page in pages:
        assert "&lt;img src=x" in page and not re.search("<img src=[xyz]", page)


def test_a_chart_escapes_every_string_but_its_templates():
    trace = {"name": "<b>&%{x}\nnext", "y": [float("nan")], "hovertemplate": "<b>%{y}</b>"}
    (drawn,) = json.loads(Chart("", [trace], [], []).to_json())["data"]
    assert drawn == trace | {"name": "&lt;b&gt;&amp;&#37;{x}<br>next", "y": [None]}


def test_plotly_is_served_compressed_and_for_good(client):
    packed = client.get("/vendor/plotly.js", headers={"Accept-Encoding": "gzip"})
    assert "immutable" in packed.headers["Cache-Control"]
    assert gzip.decompress(packed.data) == client.get("/vendor/plotly.js").data
    assert b"plotly.js v" in gzip.decompress(packed.data)[:100]
