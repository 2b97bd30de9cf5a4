"""Every page in the application's map speaks through the catalogue, in the reader's language."""

import re
from html import unescape

import pytest
from flask import flash, render_template_string

from analyzer.words import language as languages
from analyzer.words import say
from benchmarks.site_map import addresses, routes, with_a_job
from dashboards.auth.access import public
from dashboards.web.charts import Chart
from dashboards.web.language import COOKIE
from tests.words.made_up import CODE, bypassed, made_up_language, respelt, users_words

# Pages that no route's bare address shows.
STATES = (
    "/nowhere",
    "/games?players=many",
    "/games?player=Zosia&winner=Zosia&q=Zosia",
    "/games?origin=all",
    "/explore?origin=all",
    "/players?origin=all",
    "/stats/cards?origin=all",
    "/stats/expansion?origin=all",
    "/stats/openings?origin=all",
    "/stats/seats?origin=all",
    "/stats/sectors?origin=all",
    "/stats/sectors/wreck-bay?origin=all",
    "/stats/strategies?origin=all",
)
# What members, a file, a new pack and a practice game's players are called.
NAMED = {"admin", "ola", "marek", "revoked", "local", "game.txt", "our-box", "Easy bot", "Ola"}


@pytest.fixture(scope="module")
def made_up():
    spoken = made_up_language()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(languages, "_catalogues", lambda _: {CODE: CODE})
        patch.setattr(languages, "_read", lambda _: spoken)
        yield spoken


def english_left(app, paths, headers, typed):
    client, found, seen = app.test_client(), {}, set()
    for path in paths:
        with client.get(path, headers={**headers, "Accept-Language": CODE}) as reply:
            assert reply.status_code < 500, path
            if reply.mimetype == "text/html" and not reply.location:
                seen.add(path)
                for text in bypassed(reply.text, {*typed, path.partition("?")[0]}):
                    found.setdefault(text, path)
    return seen, [f"{path}: {text[:200]}" for text, path in found.items()]


def paths_of(app, values):
    return [
        path
        for method, route in routes(app)
        if method == "GET" and not route.rule.startswith(("/api/", "/vendor/", "/static/"))
        for path in addresses(route, values)
    ]


@pytest.mark.parametrize("full", [True, False], ids=["full", "empty"])
def test_no_page_bypasses_the_catalogue(made_up, request, _furnished, store, full):
    values = request.getfixturevalue("values") if full else _furnished[1]
    bearer, app = request.getfixturevalue("bearer"), request.getfixturevalue("hosted")(auth=True)
    values = with_a_job(app, values, bearer.ola) if full else values | {"job_id": ["0"]}
    typed = users_words(store) | NAMED | {"Zosia", "many"}
    seen, left = english_left(app, [*paths_of(app, values), *STATES], bearer.admin, typed)
    assert {"/", "/record", "/standings", "/members", "/stats/sectors/wreck-bay"} <= seen
    left += english_left(app, ["/signin", "/record"], {}, typed)[1]
    assert not left, "\n".join(left)


def test_the_sweep_sees_english_wherever_it_stands(made_up, app):
    chart = Chart(say("January"), [{"name": "Wins"}], [], [])
    page = """<p title="Hint">{{ say("March") }} Ola <code>move</code></p><p>Plain</p>
        <p>{{ say("April") ~ "!" }}</p><i data-figure="{{ chart.to_json() }}"></i>"""
    with app.test_request_context(f"/?lang={CODE}"):
        html = render_template_string(page, chart=chart)
    assert bypassed(html, {"Ola"}) == ["Hint", "Plain", "April!", "Wins"]


def spoken(reply):
    return re.search(r'<html lang="(\w+)"', reply.text)[1]


@pytest.mark.parametrize(
    ("liked", "code"),
    [
        ("xx-XX,xx;q=0.9,en;q=0.8", CODE),
        ("en-GB,xx;q=0.9", "en"),
        ("de,xx;q=0.5", CODE),
        ("de", "en"),
        ("xx;q=0", "en"),
        ("*", "en"),
    ],
)
def test_the_language_follows_the_browser(made_up, client, liked, code):
    reply = client.get("/games", headers={"Accept-Language": liked})
    assert spoken(reply) == reply.headers["Content-Language"] == code
    assert {"Accept-Language", "Cookie"} <= set(reply.vary)


def test_a_choice_overrides_the_browser_and_is_remembered(made_up, client):
    browser = {"Accept-Language": CODE}
    assert spoken(client.get("/games?lang=en", headers=browser)) == "en"
    assert spoken(client.get("/games", headers=browser)) == "en"
    assert spoken(client.get(f"/games?lang={CODE}")) == spoken(client.get("/games")) == CODE
    assert spoken(client.get("/games?lang=de")) == "en"
    assert client.get_cookie(COOKIE).value == CODE


def switch_of(reply):
    return unescape(re.search(r'class="language-switch" href="([^"]*)"', reply.text)[1])


def test_the_switch_leads_to_the_same_page_in_the_other_language(made_up, client):
    asked = "/games?players=3&tag=a&tag=%22%3E"
    assert switch_of(client.get(asked)) == f"?players=3&tag=a&tag=%22%3E&lang={CODE}"
    assert switch_of(client.get(f"/games?lang={CODE}&players=3")) == "?players=3&lang=en"
    assert switch_of(client.post("/games/0123456789abcdef/restore")) == "/?lang=en"


def test_the_api_speaks_english_unless_it_is_asked(made_up, client):
    client.get(f"/?lang={CODE}")
    plain = client.get("/api/nowhere", headers={"Accept-Language": CODE}).json["error"]
    asked = client.get(f"/api/nowhere?lang={CODE}").json["error"]
    assert plain["message"].startswith("There is nothing at")
    assert asked["message"].startswith(respelt("There is nothing at"))
    assert asked["code"] == plain["code"]


def test_a_flashed_message_is_in_the_language_too(made_up, app):
    app.add_url_rule("/flashing", view_func=public(lambda: flash(say("January"), "success") or ""))
    client = app.test_client()
    client.get(f"/flashing?lang={CODE}")
    assert respelt("January") in client.get("/games").text
