"""The statistics with the real Polish catalogue."""

import html
import json
import re

import pytest
from click.testing import CliRunner

from analyzer.cli import main
from analyzer.stats import topics
from analyzer.stats.drill_down import GameSet, games_of
from analyzer.stats.questions.explore import DIMENSIONS
from analyzer.stats.reports.wording import counted_words
from analyzer.stats.scope import Census, ask
from analyzer.store import Filters
from analyzer.words import language as languages
from analyzer.words.language import language
from dashboards import create_app
from tests.dashboards.stats.test_links import PAGES
from tests.support import add
from tests.words.made_up import CODE, bypassed, made_up_language, users_words

ALL = Filters()
HEAD = "players: Ola, Marek\nsectors: Wreck Bay, Laboratory, System Shell, Mines\n"
AWKWARD = "<b>%(name)s{0}"
# Each count, with the games, results, table logs and full logs that it counts.
COUNTS = [
    (1, "partia", "wynik", "zapis ze stołu", "pełny zapis"),
    (2, "partie", "wyniki", "zapisy ze stołu", "pełne zapisy"),
    (5, "partii", "wyników", "zapisów ze stołu", "pełnych zapisów"),
    (12, "partii", "wyników", "zapisów ze stołu", "pełnych zapisów"),
    (22, "partie", "wyniki", "zapisy ze stołu", "pełne zapisy"),
]


def polish(text):
    return language("pl").render(text)


def times(count, ending):
    return "\n".join(f"{HEAD}ref: {n}\n{ending}\n" for n in range(count))


@pytest.mark.parametrize(("n", "games"), [row[:2] for row in COUNTS])
def test_the_headline_counts_games(store, n, games):
    add(store, times(n, "end: Ola 15, Marek 14\nholds: Ola Wreck Bay, Marek Mines"))
    add(store, times(n, "winner: Ola"))
    decided, never = (topics.about_sector(store, ALL, one).report for one in ("Wreck Bay", "Mines"))
    assert polish(decided.answer).startswith(
        f"Punkty za Zatokę Wraków przesądziły o wyniku w {n} z {n} partii (100%)."
    )
    assert polish(decided.certainty).startswith(f"Na razie tylko {n} {games}, więc")
    lacking = "W jeszcze 1 partii brakuje" if n == 1 else f"W kolejnych {n} partiach brakuje"
    assert lacking in polish(decided.findings[0].answer)
    none = "1 partii, którą da się ocenić." if n == 1 else f"żadnej z {n} partii."
    assert polish(never.answer).startswith(f"Punkty za Kopalnie nie przesądziły o wyniku {none}")


@pytest.mark.parametrize(("n", "games", "results", "tables", "full"), COUNTS)
def test_the_line_under_it_counts_logs(store, n, games, results, tables, full):
    logs = dict.fromkeys(("result", "table", "full"), n)
    scope = Census("played", "", {}, 3 * n, logs, n, {}, [], {}, off_map=n)
    words = polish(counted_words(scope, topics.about_sector(store, ALL, "Mines").report))
    counted, left_out = words.split(" Pominięte: ")
    assert counted == f"Policzone: {n} {results}, {n} {tables} i {n} {full}."
    assert left_out.startswith(f"{n} {games} przerwan")
    assert left_out.endswith(f" i {n} {games} bez wzmianki o tym sektorze.")


def test_a_name_that_looks_like_markup_and_blanks_stays_a_name(store, client):
    add(store, f'players: "{AWKWARD}", Marek\nend: "{AWKWARD}" 15, Marek 3\n')
    for path, query, sentence in [
        ("/players", {}, f"{AWKWARD} ma najwyższy ranking i wygrywa 1 z 1 partii."),
        ("/players", {"name": AWKWARD}, f"{AWKWARD} wygrywa 1 z 1 partii."),
        ("/explore", {}, f"„{AWKWARD}”: +50"),
        ("/stats/games", {"set": "player", "of": AWKWARD}, f"Partie gracza {AWKWARD}"),
    ]:
        page = client.get(path, query_string=query | {"lang": "pl"}).text
        assert html.escape(sentence) in page and AWKWARD not in page, path
    command = ["stats", "players", "--lang", "pl", "--store", str(store.path)]
    assert CliRunner().invoke(main, command).stdout.startswith(f"{AWKWARD} ma najwyższy")


@pytest.mark.parametrize(
    ("wanted", "title"),
    [
        (GameSet("held", ("wreck-bay",), 4), "ktoś kontrolował Zatokę Wraków po rundzie 4"),
        (GameSet("not-held-by", ("Vortex", "Ola"), 2), "Ola nie kontroluje Wiru po rundzie 2"),
        (GameSet("matchup", ("Raider", "Hunter")), "Napastnik grał z Łowcą"),
        (GameSet("incident", ("mine hit",)), "zanotowano: wybuch miny"),
        (GameSet("opening", ("buy in Tortuga + scout",)), "zakup w Tortudze + rozpoznanie"),
        (GameSet("explore", ("games", "variant", "great hunt")), "„Wariant: Wielkie Łowy”"),
    ],
)
def test_a_list_of_games_is_titled_in_polish(store, wanted, title):
    assert polish(ask(store, ALL, games_of, wanted, 1).title).endswith(title)


def test_a_command_speaks_polish_and_its_data_does_not(corpus):
    def run(*more):
        asked = ["stats", "strategies", "--origin", "all", "--store", str(corpus[0].path)]
        return CliRunner().invoke(main, [*asked, *more]).stdout

    heading, first = re.search(r"\n(  Źródło.*)\n(.*)", run("--lang", "pl")).groups()
    assert heading.index("Zwycięzcy") == re.search(r"\d+(,\d)? \(od ", first).start()
    assert run("--csv", "--lang", "pl") == run("--csv")
    ours, english = json.loads(run("--json", "--lang", "pl")), json.loads(run("--json"))
    assert "dały zwycięzcom najwięcej" in ours["answer"]
    assert ours["matchups"] == english["matchups"] != []


def test_no_grouping_and_no_list_of_games_bypasses_the_catalogue(corpus, monkeypatch):
    spoken = made_up_language()
    monkeypatch.setattr(languages, "_catalogues", lambda _: {CODE: CODE})
    monkeypatch.setattr(languages, "_read", lambda _: spoken)
    client, typed = create_app(corpus[0].path).test_client(), users_words(corpus[0])
    typed |= {word for name in typed for word in name.split()}  # as a chart wraps them
    paths = [*PAGES, *[f"/explore?measure=games&dimension={one}&" for one in DIMENSIONS]]
    lists, left = {}, set()
    for path in paths:
        page = client.get(f"{path}origin=all&lang={CODE}").text
        left |= set(bypassed(page, typed))
        for address, kind in re.findall(r'href="(/stats/games\?[^"]*set=([\w-]+)[^"]*)"', page):
            lists.setdefault(kind, html.unescape(address))
    for address in lists.values():
        left |= set(bypassed(client.get(address).text, typed))
    assert len(lists) > 30 and not left, "\n".join(sorted(left))
