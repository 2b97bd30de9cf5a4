"""A figure opens exactly the games that it counts, and a link keeps the reader's filters."""

import html
import re
from functools import cache, partial
from urllib.parse import parse_qsl, urlsplit

import pytest

from analyzer.stats import drill_down, samples
from analyzer.stats.scope import Scope
from dashboards import create_app
from dashboards.stats import parameters

PAGES = [
    *[f"/stats/sectors{one}?" for one in ("/wreck-bay", "/system-shell", "")],
    *[f"/stats/{one}?" for one in ("cards", "openings", "strategies", "seats")],
    "/stats/openings?after=buy+in+Tortuga&",
    "/players?",
    "/players/Ola?",
    "/players/Hunter bot?",
    "/explore?",
    "/explore?measure=tortuga&dimension=players&",
    "/explore?measure=games&dimension=sector-held&",
    "/explore?measure=margin&dimension=month&",
]
LINK = r'<a href="(/stats/games[^"]*)"><bdi>([^<]*)</bdi></a>'
BASIS = r'(?:</b>[^\n]*?<span class="basis">([^<]*))?'


@pytest.fixture
def full(corpus, monkeypatch):
    # So that the model sees only a part of the games, as in a large store.
    monkeypatch.setattr(samples, "MOST_MODELLED", 25)
    return create_app(corpus[0].path).test_client()


@pytest.fixture
def only_totals(corpus, monkeypatch):
    """Spares each of some thousand links its own census and its list, which no test here reads."""
    with corpus[0].snapshot() as snapshot:
        scope_of = cache(partial(Scope, corpus[0], snapshot.query))
        monkeypatch.setattr(drill_down, "PER_PAGE", 0)
        monkeypatch.setattr(
            parameters,
            "ask",
            lambda _, filters, games_of, *args: games_of(scope_of(filters), *args),
        )
        yield


def counted_links(page):
    """Each link to games, with the number that the reader saw: the first of its "3 of 8 games"."""
    for address, text, basis in re.findall(LINK + BASIS, page):
        yield html.unescape(address), int(re.match(r"[\d,]+", basis or text)[0].replace(",", ""))


@pytest.mark.parametrize(
    "filters",
    [
        "origin=all",
        "origin=all&sector=Vortex&players=3&round=5",
        "origin=example&player=Ola&unfinished=1",
    ],
)
def test_every_link_opens_as_many_games_as_its_figure_counts(full, only_totals, filters):
    followed = set()
    for path in PAGES:
        page = full.get(path + filters)
        assert page.status_code == 200, path
        for address, count in set(counted_links(page.text)) - followed:
            assert full.get(f"/api{address}").json["total"] == count, (path, address)
            followed.add((address, count))
    assert len(followed) > 200 and any("modelled=1" in address for address, _ in followed)


def test_every_link_between_the_statistics_keeps_the_filters(full):
    filters = {"origin": "example", "variant": "standard", "round": "3", "compare": "simulated"}
    seen = set()
    for path in PAGES:
        page = full.get(path + "&".join(f"{name}={value}" for name, value in filters.items())).text
        page = re.sub(r'<a class="button quiet"[^>]*>Reset</a>', "", page.partition("<footer")[0])
        for address in re.findall(r'href="(/(?:stats|players|explore|games\?)[^"]*)"', page):
            query = dict(parse_qsl(urlsplit(html.unescape(address)).query))
            assert query.get("variant"), (path, address)
            # The swings are a part of the page, and cover every round.
            assert query.get("round") or "/swings?" in address, (path, address)
            seen.add(urlsplit(address).path)
            if "after" in query and "after" not in path:
                assert query["compare"], (path, address)
    assert {"/games", "/explore", "/stats/openings", "/stats/games", "/players/Ola"} <= seen


def test_apply_and_reset_keep_the_question(full):
    page = full.get("/stats/strategies?origin=all&round=3&winner=Ola").text
    assert 'name="round" value="3"' in page and 'name="winner" value="Ola"' in page
    for path in (
        "/stats/games?set=decided&of=Vortex",
        "/explore?measure=games",
        "/players?name=Ola",
    ):
        page = full.get(f"{path}&origin=all&players=3").text
        assert html.unescape(re.search('href="([^"]*)">Reset', page)[1]) == path
