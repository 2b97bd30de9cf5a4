"""Walks the application's own map, so that a new route cannot be missed."""

import pytest
from werkzeug.datastructures import ImmutableMultiDict

from benchmarks.site_map import OWNER, addresses, routes, with_a_job
from dashboards.api.openapi import FILTERS
from dashboards.auth.access import rule_of
from dashboards.web.context import site_of
from tests.support import FRIDAY

MODES = {"local": {}, "auth": {"auth": True}, "private": {"private": True}}
PEOPLE = ("nobody", "revoked", OWNER, "admin")
# The refusal that each of PEOPLE gets, or None.
REFUSALS = {
    "public": {"auth": (None, None, None, None), "private": (None, None, None, None)},
    "reader": {"auth": (None, None, None, None), "private": (401, 401, None, None)},
    "member": {"auth": (401, 401, None, None), "private": (401, 401, None, None)},
    "admin": {"auth": (401, 401, 403, None), "private": (401, 401, 403, None)},
}
# These show nothing from the store. A route becomes public only by being named here too.
PUBLIC = {
    "static",
    "health.healthz",
    "account.signin_page",
    "account.signin",
    "account.signout",
    "vendor.plotly",
    "record.worker",
    "upload.blank",
    "upload.season",
    # The key in the address is what admits to these.
    "live.watch",
    "live.scene",
}
# Any member may ask these of any game: they change nothing.
QUESTIONS = {"what_if.start_review", "what_if.start_what_if", "play_api.start_alternatives"}


def rule(app, route):
    return rule_of(route.endpoint, app.view_functions[route.endpoint])


def contents(store):
    return {path: path.read_bytes() for path in store.path.rglob("*") if path.is_file()}


def send(client, method, path, headers):
    with client.open(path, method=method, headers=headers) as reply:
        return reply.status_code


def test_every_route_states_a_rule_that_fits_it(app):
    stated = {route.endpoint: rule(app, route) for _, route in routes(app)}
    assert [endpoint for endpoint, found in stated.items() if found not in REFUSALS] == []
    assert {endpoint for endpoint, found in stated.items() if found == "public"} == PUBLIC
    writes = {route.endpoint for method, route in routes(app) if method != "GET"}
    assert {stated[endpoint] for endpoint in writes - PUBLIC} == {"member", "admin"}
    assert stated["corrections.purge"] == "admin"


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("who", PEOPLE)
def test_every_route_admits_just_those_whom_its_rule_names(
    hosted, store, values, bearer, mode, who
):
    app = hosted(**MODES[mode])
    client, headers = app.test_client(use_cookies=False), getattr(bearer, who)
    values = with_a_job(app, values, bearer.ola)
    barred, admitted = [], []
    for method, route in routes(app):
        refusal = None if mode == "local" else REFUSALS[rule(app, route)][mode][PEOPLE.index(who)]
        path = addresses(route, values)[0]
        (barred if refusal else admitted).append((method, path, refusal))

    before = contents(store)
    assert [
        (method, path, send(client, method, path, headers)) for method, path, _ in barred
    ] == barred
    assert contents(store) == before

    version, wrong = store.version, []
    for method, path, _ in admitted:
        status = send(client, method, path, headers)
        # The sign-in form itself answers 401 when it is sent empty.
        if status >= 500 or (status in (401, 403) and (method, path) != ("POST", "/signin")):
            wrong.append((method, path, status))
        assert method != "GET" or store.version == version, f"GET {path} changed the store"
    assert wrong == []


@pytest.mark.parametrize("mode", MODES)
def test_no_route_takes_a_write_from_another_site_or_a_foreign_name(
    hosted, store, values, bearer, mode
):
    app = hosted(**MODES[mode])
    client, values = app.test_client(use_cookies=False), with_a_job(app, values, bearer.ola)
    before = contents(store)
    for method, route in routes(app):
        path = addresses(route, values)[0]
        assert send(client, method, path, bearer.admin | {"Host": "other.example"}) == 400
        if method != "GET":
            assert (
                send(client, method, path, bearer.admin | {"Origin": "http://other.example"}) == 403
            )
    assert contents(store) == before


def test_a_member_can_change_nothing_of_anothers(hosted, store, values, bearer):
    app = hosted(auth=True)
    client, values = app.test_client(use_cookies=False), with_a_job(app, values, bearer.ola)
    game, before = values["game_id"][0], contents(store)
    form = {"replaces": game, "confirm": game, "do": "store", "text": FRIDAY}
    tried = {}
    for method, route in routes(app):
        if method != "GET" and route.arguments and route.endpoint not in QUESTIONS:
            path = addresses(route, values)[0]
            body = {"json": {}} if path.endswith("/taps") else {"data": form}
            tried[path] = client.open(path, method=method, headers=bearer.marek, **body).status_code
    replacing = client.post(f"/api/games?replace={game}", data=FRIDAY, headers=bearer.marek)
    assert len(tried) > 8 and tried == dict.fromkeys(tried, 403) and replacing.status_code == 403
    assert {path: data for path, data in contents(store).items() if data} == {
        path: data for path, data in before.items() if data
    }


def test_a_member_corrects_their_own_an_admin_any_and_each_change_has_its_name(hosted, bearer):
    app = hosted(auth=True)
    client, store = app.test_client(), site_of(app).store
    game = client.post("/api/games", data=FRIDAY, headers=bearer.ola).json["games"][0]["id"]
    retitled = FRIDAY.replace("Friday night", "Saturday morning")
    assert (
        client.post(f"/api/games?replace={game}", data=retitled, headers=bearer.ola).status_code
        == 201
    )
    assert client.post(f"/games/{game}/retract", headers=bearer.admin).status_code == 303
    assert sorted(change.changed_by for change in store.history(game)) == ["admin", "ola", "ola"]
    assert store.game(game).by == "ola"


ODD = ("-1", "9" * 30, "²\0<i id=odd>'\"\r\n%{x}")


def test_no_page_fails_on_odd_input_or_shows_it_as_markup(hosted, values):
    """Schemathesis does this for the JSON routes, and with them for the shared filters."""
    asked, tried = set(), set()

    class Watched(ImmutableMultiDict):
        def __getitem__(self, key):
            asked.add(key)
            return super().__getitem__(key)

    app = hosted()
    app.request_class = type("Request", (app.request_class,), {"parameter_storage_class": Watched})
    client, values, wrong = app.test_client(), with_a_job(app, values), []

    def check(method, path, fields):
        how = "query_string" if method == "GET" else "data"
        with client.open(path, method=method, **{how: fields}) as reply:
            as_markup = reply.mimetype == "text/html" and "<i id=odd>" in reply.text
            if reply.status_code >= 500 or as_markup:
                wrong.append((method, path, fields, reply.status_code))

    for method, route in routes(app):
        if route.rule.startswith("/api/") or route.endpoint == "sql.run":
            continue
        path = addresses(route, values)[0]
        asked.clear()
        check(method, path, {})
        for name in sorted(asked - set(FILTERS)):
            tried.add(name)
            for text in ODD:
                check(method, path, {name: text})
        if route.arguments:
            odd = {name: [ODD[-1]] for name in values if name != "turn"}
            check(method, addresses(route, values | odd)[0], {})
    assert {"turn", "text", "query"} <= tried and wrong == []
