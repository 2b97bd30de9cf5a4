"""Every page, for the stores that people really have."""

import csv
import html
import io
import json
import re
from urllib.parse import parse_qsl, quote, urlsplit

import pytest

from analyzer.packs import stand_in
from analyzer.service.examples import add_examples, example_files
from analyzer.stats import topics
from analyzer.stats.questions.explore import DIMENSIONS, MEASURES
from analyzer.stats.reports import strategies
from analyzer.store import Filters
from analyzer.store.facts.habits import STYLES
from dashboards import create_app
from tests.support import FRIDAY, ROOT, add

PAGES = [
    "/stats/sectors/wreck-bay",
    "/stats/sectors/system-shell",
    "/stats/sectors/t1",
    "/stats/sectors",
    "/stats/cards",
    "/stats/openings",
    "/stats/strategies",
    "/stats/seats",
    "/players",
    "/explore",
]
HEAD = "players: Ola, Marek\nsectors: Wreck Bay, Laboratory, System Shell, Mines\n"
CONFIDENT = re.compile(
    r"than expected|more than luck|Players win |often than|win more often|rounds (longer|shorter)"
)


def examples_as_played(count):
    texts = [file.read_text("utf-8") for file in example_files()[:count]]
    return "\n".join(text.replace("origin: example", "origin: played") for text in texts)


def holder_always_wins(count):
    passes = "Marek: pass\nOla: pass\n" * 4
    games = [
        f"{HEAD}ref: {n}\nOla: conquer Wreck Bay; buy Skiff\n{passes}end: Ola 15, Marek {n % 14}\n"
        for n in range(count)
    ]
    return "\n".join(games)


STORES = {
    "empty": lambda: "",
    "one game": lambda: FRIDAY.replace("origin: example", ""),
    "eight games": lambda: examples_as_played(8),
    "only results": lambda: (
        "players: Ola, ?1\norder: unknown\nwinner: Ola\n\n"
        "players: Ola, Marek\nend: Ola -2.5, Marek -3\n\n"
        f"{HEAD}after round 4\nholds: Ola Wreck Bay\nscore: Ola 3\nend: Ola 15, Marek 9\nholds: "
        "Ola Wreck Bay\n"
    ),
    "the holder always wins": lambda: holder_always_wins(12),
}


def api_of(page):
    return "/api/stats" + page.removeprefix("/stats")


def words_of(page):
    return html.unescape(re.sub(r"<[^>]*>", " ", page))


@pytest.fixture
def full(corpus):
    return create_app(corpus[0].path).test_client()


@pytest.mark.parametrize("kind", STORES)
def test_a_small_store_gives_no_nan_no_crash_and_no_verdict(store, client, tortuga, kind):
    if text := STORES[kind]():
        add(store, text)
    for path in PAGES + ["/players/Ola"] * bool(text):
        page, answer = client.get(path), client.get(api_of(path))
        assert (page.status_code, answer.status_code) == (200, 200), path
        # The experiment's verdict rests on its own thousands of games, not on the store's.
        own = re.sub('(?s)<details[^>]* id="experiment".*<nav aria-label="Other', "<", page.text)
        words = words_of(own) + client.get(api_of(path) + "?format=csv").text
        assert not re.search(r"\b(nan|NaN|inf|None|undefined)\b", words), path
        assert not CONFIDENT.search(words) and not re.search('"(strong|weak)"', answer.text), path
        if text:
            assert re.search(
                "may be luck|not known yet|No game",
                answer.json["answer"] + answer.json["certainty"],
            ), path
        if not text:
            assert "Record a game" in words and "meets the filters" not in words_of(own), path
    for command in ("sector Z", "sectors", "cards", "openings", "strategies", "seats", "players"):
        printed = tortuga("stats", *command.split())
        assert printed.exit_code == 0 and not re.search(r"\bnan\b", printed.stdout)
        assert ("The store is empty" in printed.stdout) == (not text)
        assert json.loads(tortuga("stats", *command.split(), "--json").stdout)["answer"]


def test_results_that_note_nothing_do_not_swell_what_a_page_rests_on(store, client):
    results = [f"players: Ola, Marek\nref: {n}\nwinner: Ola\n" for n in range(40)]
    add(store, "\n".join([holder_always_wins(2), *results]))
    for path in ("/stats/cards", "/stats/openings", "/stats/strategies"):
        words = words_of(client.get(path).text)
        assert "Counted: 2 table logs. Left out: 40 result logs without turns." in words, path
    assert "Counted: 40 result logs and 2 table logs." in client.get("/players").text
    assert "Only 2 games so far, so this may be luck." in client.get("/stats/sectors").text


def test_a_chart_names_no_series_without_points_and_no_round_below_zero(store, client):
    add(store, holder_always_wins(2) + f"\n{HEAD}Ola: gain 15\n")

    def first_chart(path, section):
        page = client.get(path).text.partition(f'id="{section}"')[2]
        return json.loads(html.unescape(re.search('data-figure="(.*?)"', page)[1]))

    effects = first_chart("/stats/sectors", "effects")
    assert [trace["name"] for trace in effects["data"]] == ["Raw effect"]
    low, high = first_chart("/stats/seats", "length")["layout"]["xaxis"]["range"]
    assert 0 < low < 1 and 5 < high < 6


def test_a_holder_who_always_wins_gets_no_verdict_however_many_games(store, client):
    add(store, holder_always_wins(60))
    answer = client.get("/api/stats/sectors/wreck-bay").json
    effect = answer["effect"]
    assert (effect["verdict"], effect["one_sided"]) == ("unclear", True)
    assert effect["raw"]["low"] < effect["raw"]["estimate"] == 0.5
    assert "cannot be told from the players" in answer["findings"][2]["answer"]
    assert client.get("/api/stats/cards").json["cards"][0]["effect"]["verdict"] == "unclear"


def test_examples_stand_in_only_until_a_game_is_played(store, client):
    add_examples(store)
    assert "No played game is stored yet" in client.get(PAGES[0]).text
    assert client.get(api_of(PAGES[0])).json["games"] == 0
    assert (
        "invented example"
        not in client.get(PAGES[0] + "?origin=played").text.split('class="elsewhere"')[0]
    )
    add(store, holder_always_wins(1))
    page = client.get(PAGES[0]).text
    assert "Only 1 game so far" in page
    assert "No played game" not in page and "invented example" not in page


@pytest.mark.parametrize("path", PAGES)
def test_simulated_figures_say_so_everywhere(full, path):
    def says_so(text):
        return "bots played them" in text and stand_in().hash in text and "not the printed" in text

    assert says_so(full.get(f"{path}?origin=example&compare=simulated").text)
    assert says_so(full.get(f"{api_of(path)}?origin=all").json["scope"]["label"])
    file = full.get(f"{api_of(path)}?origin=simulated&format=csv").data.decode("utf-8-sig")
    rows = list(csv.DictReader(io.StringIO(file)))
    assert len(rows) > 3 and all(says_so(row["label"]) for row in rows)


def test_every_definition_is_in_the_manual(full):
    manual = full.get("/docs/statistics").text
    for path in [*PAGES, "/players/Ola"]:
        anchors = re.findall(r'/docs/statistics#([^"]+)', full.get(f"{path}?origin=all").text)
        assert anchors and all(f'id="{anchor}"' in manual for anchor in anchors), (path, anchors)


def test_the_tree_of_openings_leads_down_to_its_games(store, client):
    def game(ref, first, third):
        turns = "".join(f"Ola: {turn}\nMarek: ?\n" for turn in (first, "move T2", third, "gain 15"))
        return f"{HEAD}ref: {ref}\n{turns}"

    one, two, _ = add(
        store,
        "\n".join(
            [
                game(1, "conquer T1; buy A", "scout"),
                game(2, "move T4; buy B; conquer", "scout"),
                game(3, "pass", "pass"),
            ]
        ),
    )
    first = client.get("/api/stats/openings").json["openings"]
    assert [(one["opening"], one["played"]["count"]) for one in first] == [
        ("buy in a T sector + conquer a T sector", 2),
        ("pass", 1),
    ]
    address = "/stats/openings"
    for step in (first[0]["opening"], "fly to a T sector", "scout"):
        link = re.search(f'href="([^"]+)"><bdi>{re.escape(step)}<', client.get(address).text)
        address = html.unescape(link[1])
    assert {game["id"] for game in client.get("/api" + address).json["games"]} == {one, two}


def test_every_question_of_explore_runs_and_its_sql_says_the_same(corpus, full):
    questions = [(name, "players") for name in MEASURES] + [
        ("win-share", name) for name in DIMENSIONS
    ]
    for measure, dimension in questions:
        report = topics.about_anything(corpus[0], Filters(), measure, dimension).to_json()
        again = corpus[0].query(report["sql"], [])["games"].to_pylist()[: len(report["groups"])]
        figures = corpus[0].query(report["sql"], []).to_pylist()
        cells = (
            topics.about_anything(corpus[0], Filters(), measure, dimension).report.sections[0].rows
        )
        shown = {
            name.text: cell.value * (100 if cell.kind in ("rate", "effect") else 1)
            for name, cell in cells
        }
        assert {str(row["label"]): row["figure"] for row in figures[:60]} == pytest.approx(shown)
        assert (again or dimension == "place") and sorted(again) == sorted(
            group["games"] for group in report["groups"]
        )
    answer = full.get(
        "/api/stats/explore?origin=all&player=Ola&since=2020&dimension=sector-held"
    ).json
    rows = full.post("/api/sql", json={"query": answer["sql"]}).json["rows"]
    assert rows and [row[0] for row in rows] == [group["label"] for group in answer["groups"]]
    assert "depends on how the game went" in full.get("/explore?dimension=length").text


def test_people_are_pooled_by_name_and_alias_and_strangers_never(store, client):
    add(
        store,
        "players: Ola, ?1\nwinner: Ola\n\nplayers: OLA, ?1\nwinner: ?1\n\nplayers: Olka, "
        "Marek\nwinner: Olka\n",
    )

    def table():
        return {
            one["player"].lower(): one["games"]
            for one in client.get("/api/stats/players").json["players"]
        }

    assert table() == {"ola": 2, "olka": 1, "marek": 1}
    store.add_alias("player", "Olka", "Ola")
    assert table() == {"ola": 3, "marek": 1}
    ola = client.get("/api/stats/players/Olka").json
    assert (ola["wins"], [one["player"] for one in ola["head_to_head"]]) == (2, ["Marek"])
    assert client.get("/players/%3F1").status_code == 404


def test_a_ratings_history_follows_the_days_of_play(store, client):
    games = [
        f"players: Ola, Marek\ndate: 2026-01-{day:02}\nwinner: {'Ola' if day > 2 else 'Marek'}\n"
        for day in range(12, 0, -1)
    ]
    add(store, "\n".join(games))
    ola, marek = client.get("/api/stats/players").json["players"]
    assert ola["player"] == "Ola" and ola["rating"]["mean"] > 25 > marek["rating"]["mean"]
    history = [one["rating"] for one in client.get("/api/stats/players/Ola").json["history"]]
    assert history[1]["mean"] < 25 and history[-1] == ola["rating"]
    assert history[-1]["sigma"] < history[0]["sigma"]


def test_two_names_of_a_card_in_one_game_count_as_one_game(store, client):
    add(store, f"{HEAD}Ola: buy Frachtowiec\nMarek: buy Freighter; gain 15\n")
    store.add_alias("card", "Frachtowiec", "Freighter")
    (card,) = client.get("/api/stats/cards").json["cards"]
    assert (card["card"], card["copies"], card["bought"]["count"]) == ("Freighter", 2, 1)


@pytest.mark.parametrize(
    "name", ["=1+1", "<b>x</b>", "O'Neil?", "a/b//c", "/", "..", "%{x} {0}", "50%"]
)
def test_a_name_stays_text(store, client, tortuga, name):
    turns = f'"{name}": conquer Wreck Bay; buy "{name}"\n' + f'Ola: pass\n"{name}": pass\n' * 4
    head = HEAD.replace("Ola, Marek", f'"{name}", Ola')
    add(store, f'{head}{turns}end: "{name}" 15, Ola 1\n')
    for path in ("/players", "/stats/cards", PAGES[0], "/explore"):
        page = client.get(path, query_string={"player": name}).text
        assert name in words_of(page) and "<b>x</b>" not in page
        own = [
            html.unescape(link)
            for link in re.findall(r'href="(/(?:players|stats/games)[/?][^"]+)"', page)
        ]
        for link in dict.fromkeys(own):
            if name in dict(parse_qsl(urlsplit(link).query)).get(
                "of", name if link.startswith("/players") else ""
            ):
                assert "/.." not in link and client.get(link).status_code == 200, link
    assert name in words_of(
        client.get(f"/players?name={quote(name)}").text.split("<h1>")[1].split("</h1>")[0]
    )
    for command in ("players", "cards"):
        rows = list(csv.reader(io.StringIO(tortuga("stats", command, "--csv").stdout)))
        assert any(row[1] == ("'=1+1" if name == "=1+1" else name) for row in rows)
        assert not any(cell.startswith("=") for row in rows for cell in row)


@pytest.mark.parametrize(
    ("path", "status", "words"),
    [
        ("sectors/wrek-bay", 404, "Did you mean Wreck Bay?"),
        ("sectors?origin=simulted", 400, "Did you mean simulated?"),
        ("sectors?round=0", 400, "from 1 to 99"),
        ("cards?format=cvs", 400, "csv"),
        ("players/Olla", 404, "Did you mean Ola?"),
        ("explore?measure=winshare", 400, "Did you mean win-share?"),
        ("explore?dimension=zzz", 400, "Choose from player"),
        ("openings?after=buy+in+Tortuge", 404, "Did you mean buy in Tortuga?"),
        ("openings?then=pass", 400, "after"),
        ("games?set=decidd", 400, "Did you mean decided?"),
        ("games?set=decided", 400, "link"),
        ("games?set=held&of=nowhere", 404, "not a sector"),
    ],
)
def test_a_mistake_is_named_with_the_way_on(full, path, status, words):
    answer = full.get(f"/api/stats/{path}")
    assert answer.status_code == status and words in answer.json["error"]["message"]


def test_a_filter_that_nothing_has_suggests_the_nearest(store, client, tortuga):
    add(store, holder_always_wins(1))
    assert "Did you mean Ola?" in client.get("/stats/cards?player=Olla").text
    assert "Did you mean Ola?" in tortuga("stats", "cards", "--player", "Olla").stdout
    wrong = tortuga("stats", "sector", "Wrek Bay")
    assert wrong.exit_code == 1 and "Did you mean Wreck Bay?" in wrong.stderr


def test_an_answer_is_kept_until_the_store_changes(store):
    (game,) = add(store, holder_always_wins(1))
    first = topics.about_seats(store, Filters()).result
    assert topics.about_seats(store, Filters()).result is first
    store.retract(game)
    assert (first.games, topics.about_seats(store, Filters()).result.games) == (1, 0)


def test_wild_scores_give_figures_all_the_same(store, client):
    def game(score):
        sheet = f"holds: Ola Wreck Bay\nscore: Ola {score}, Marek -{score}\n"
        return f"{HEAD}after round 4\n{sheet}end: Ola 3, Marek {score}\n"

    add(store, "\n".join(map(game, (1, 2.5, 300, 9999))))
    assert all(client.get(path).status_code == 200 for path in PAGES)
    adjusted = client.get(api_of(PAGES[0])).json["effect"]["adjusted"]
    assert -1 <= adjusted["low"] < adjusted["estimate"] < adjusted["high"] <= 1


def test_the_manual_gives_the_rules_that_name_the_styles():
    manual = (ROOT / "docs" / "statistics.md").read_text("utf-8")
    assert all(f"| {name} | {rule} |" in manual for name, rule in STYLES.items())
    assert {name: rule.lower() for name, rule in strategies._RULES.items()} == STYLES
