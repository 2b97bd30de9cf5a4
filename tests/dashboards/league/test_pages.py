import html
import json
import re
import threading

import pytest

from analyzer.service.recording import drafts
from analyzer.stats import scope
from tests.dashboards.league.club import CLUB
from tests.support import FRIDAY, add, read

RECAP = """Game night, 6 November 2026
Żaneta won the night with 5 league points, after 2 games.

1. Żaneta 17, Łukasz 15, Marek 8, Ola 8
2. Żaneta 15, Ola 14, ?1 3
3. Ola 5, Łukasz 2 (unfinished)

• Game 1: New record for Żaneta. Highest score: 17 influence. The old one was 15 influence.
• Game 1: Żaneta won for the first time.
• Game 1: Wreck Bay won it for Żaneta, if it is worth what we assume.
• Game 2: Żaneta won by just 1 influence.

Standings
1. Żaneta, 5 points (up 2)
2. Ola, 4.5 points (down 1)
3. Łukasz, 2 points (new)
4. Marek, 1.5 points (down 2)"""


@pytest.fixture
def club(client, store):
    add(store, CLUB)
    return client


def words(reply):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", reply.text)).split())


def order(client, query):
    table = client.get(f"/standings?{query}").text.partition("</table>")[0]
    return " ".join(re.findall(r'href="/players/.*?<bdi>(.*?)</bdi>', table))


def test_the_page_the_route_and_the_command_give_one_table(club, tortuga):
    table = club.get("/api/stats/standings").json["standings"]
    keys = ("place", "player", "games", "wins", "win_rate", "points", "average_score")
    assert [table[1][key] for key in keys] == [2, "Ola", 4, 2, 0.5, 4.5, 13]
    assert json.loads(tortuga("stats", "standings", "--json").stdout)["standings"] == table
    assert "2 Ola 4.5 2 4 50% 1 1 3 2 13.0" in words(club.get("/standings"))
    assert (
        "Żaneta leads with 5 league points, after 4 games." in tortuga("stats", "standings").stdout
    )
    records = club.get("/api/stats/records").json["records"]
    assert json.loads(tortuga("stats", "records", "--json").stdout)["records"] == records
    assert "Longest winning streak 2 wins in a row Ola 30 October 2026 Żaneta" in words(
        club.get("/records")
    )


def test_a_place_that_nobody_noted_is_not_made_up(client, store):
    add(store, "players: Ola, Marek, Iga\nwinner: Ola\n\nplayers: Ola, Tola\nwinner: Ola")
    table = client.get("/api/stats/standings").json["standings"]
    places = {line["player"]: [one["place"] for one in line["form"]] for line in table}
    assert places == {"Ola": [1, 1], "Marek": [None], "Iga": [None], "Tola": [2]}
    assert 'title="Did not win">–<' in client.get("/standings?sort=form").text


def test_any_column_sorts_the_table(club):
    assert order(club, "") == "Żaneta Ola Łukasz Marek"
    assert order(club, "sort=games") == "Ola Żaneta Marek Łukasz"
    assert order(club, "sort=-average_score") == "Marek Ola Żaneta Łukasz"
    assert order(club, "sort=player") == "Łukasz Marek Ola Żaneta"
    refused = club.get("/api/stats/standings?sort=winz")
    assert refused.status_code == 400 and "Did you mean wins?" in refused.json["error"]["message"]


def test_a_season_is_one_link_away_and_an_empty_one_offers_the_nearest(club):
    page = club.get("/standings").text
    for season in ("since=2025&amp;until=2025", "tag=Liga"):
        assert f'href="/standings?{season}"' in page
        assert order(club, html.unescape(season)) == "Ola Marek Żaneta"
    for path in ("/standings", "/records"):
        empty = club.get(f"{path}?since=2023&until=2023")
        assert "This season has no game. The nearest is 2025." in empty.text
        assert f'href="{path}?since=2025&amp;until=2025">See 2025' in empty.text
    assert "Did you mean Liga?" in club.get("/standings?tag=Ligga").text


def test_a_nights_recap(club, tortuga):
    assert club.get("/nights").location == "/nights/2026-11-06"
    assert "Only the games that you chose" in club.get("/nights/2025-12-05?tag=Liga").text
    assert "Only the games that you chose" not in club.get("/nights/2025-12-05").text
    assert club.get("/api/nights/6.11.2026").json["text"] == RECAP
    assert tortuga("stats", "night").stdout == RECAP + "\n"


def test_a_night_with_turns_links_to_its_turning_point(client, store):
    (game,) = add(store, FRIDAY)
    moments = client.get("/api/nights/2026-11-06").json["moments"]
    (turn,) = [one["turn"] for one in moments if one["kind"] == "turning-point"]
    assert turn == client.get(f"/api/games/{game}/analysis").json["turning_points"][0]["turn"]
    assert f'href="/games/{game}?turn={turn}"' in client.get("/nights/2026-11-06").text


def test_a_night_with_no_game_offers_the_nearest(club):
    page = club.get("/nights/2026-11-01").text
    assert "No game was played on this day. Try 30 October 2026 or 6 November 2026." in page
    assert 'href="/nights/2026-10-30"' in page and 'href="/nights/2026-11-06"' in page
    for bad in ("2026-02-30", "2026", "friday"):
        refused = club.get(f"/api/nights/{bad}")
        assert (refused.status_code, refused.json["error"]["code"]) == (400, "bad-date")


def test_invented_games_stand_in_only_until_one_is_played(client, store):
    for path in ("/standings", "/records", "/nights"):
        assert "Upload your plays" in client.get(path, follow_redirects=True).text
    add(store, "players: Ada, Borys\norigin: example\ndate: 2026-11-06\nwinner: Ada")
    for path in ("/standings", "/records", "/nights/2026-11-06"):
        assert re.search(
            r'og:description" content=".*Ada.*they are invented', client.get(path).text
        )
    assert client.get("/api/stats/standings").json["standings"] == []
    add(store, CLUB)
    for path in ("/", "/standings", "/records", "/nights/2026-11-06"):
        assert "Ada" not in client.get(path).text


def test_the_home_page_is_the_groups(club):
    home = words(club.get("/"))
    assert "Żaneta won the night" in home and "1 Żaneta 5 2 3 2 Ola 4.5" in home
    assert re.search(r"Does Wreck Bay decide games\? .*margin", home)


def test_the_home_page_leads_to_a_game_in_progress(club, store):
    draft = drafts.start(store, read(FRIDAY).header, "")
    home = club.get("/")
    assert "Friday night In progress" in words(home) and f'/{draft.id}"' in home.text


def test_the_top_bar_keeps_the_filters(club):
    def links(path):
        return re.findall(r'href="(.*?)"', club.get(path).text.split('class="site-nav')[1])

    assert links("/standings?tag=Liga&sort=wins")[:4] == [
        *("/games?tag=Liga", "/standings?tag=Liga", "/stats/sectors/wreck-bay?tag=Liga", "/record")
    ]
    assert links("/games?origin=all&players=3")[1] == "/standings?players=3"
    assert links("/rules?pack=stand-in")[1] == "/standings"


def test_one_button_copies_the_recap_on_a_phone(club, app, serve, new_page):
    page = new_page(
        viewport={"width": 360, "height": 640}, permissions=["clipboard-read", "clipboard-write"]
    )
    address = f"{serve(app)}/nights/2026-11-06"
    page.goto(address)
    page.get_by_role("button", name="Copy for a chat").click()
    page.get_by_role("button", name="Copied").wait_for()
    assert page.evaluate("navigator.clipboard.readText()") == f"{RECAP}\n\n{address}"
    tops = page.locator(".site-nav a:visible").evaluate_all("all => all.map(one => one.offsetTop)")
    assert len(tops) == 5 and len(set(tops)) == 1


def test_players_are_sorted_by_the_readers_alphabet(client, store):
    add(store, "players: Łucja, Lutek, Marek\nend: Łucja 15, Lutek 3, Marek 9")
    for code, order in (("en", ["Łucja", "Lutek", "Marek"]), ("pl", ["Lutek", "Łucja", "Marek"])):
        table = client.get(f"/standings?sort=player&lang={code}").text.partition("<tbody>")[2]
        assert sorted(order, key=table.index) == order


def test_a_large_league_shows_its_last_table_marked_while_the_new_one_is_counted(
    club, store, monkeypatch
):
    monkeypatch.setattr(scope, "SLOW_FROM", 2)
    club.get("/standings")
    add(store, "players: Iga, Ola\nend: Iga 15, Ola 3")
    meanwhile = club.get("/standings").text
    assert "after 4 games" in meanwhile and "newest games yet" in meanwhile
    for thread in threading.enumerate():
        if thread.name == "statistics":
            thread.join()
    renewed = club.get("/standings").text
    assert "after 5 games" in renewed and "newest games yet" not in renewed
