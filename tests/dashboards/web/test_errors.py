import errno

import pytest

from analyzer.problems import NotFound, Refusal
from dashboards.auth.access import reader
from dashboards.web.context import request_int, request_json


@pytest.fixture
def failing(hosted):
    """A client of an application whose /fail and /api/fail run the given function."""

    def make(function):
        app = hosted()
        view = reader(lambda: {"value": function()})
        for path in ("/fail", "/api/fail"):
            app.add_url_rule(path, "fail", view, methods=["GET", "POST"])
        return app.test_client()

    return make


def raising(error):
    def function():
        raise error

    return function


@pytest.mark.parametrize(
    ("error", "status", "code"),
    [
        (Refusal("odd", "<b>Odd</b>"), 400, "odd"),
        (NotFound("gone", "Gone."), 404, "gone"),
        (OSError(errno.ENOSPC, "No space", "/secret/path"), 507, "disk-full"),
        (PermissionError(errno.EACCES, "Denied", "/secret/path"), 500, "internal-server-error"),
        (KeyError("/secret/path"), 500, "internal-server-error"),
    ],
)
def test_a_failure_is_one_shape_or_a_page_and_shows_no_insides(failing, error, status, code):
    client = failing(raising(error))
    as_json, page = client.get("/api/fail"), client.get("/fail")
    assert as_json.status_code == page.status_code == status
    assert list(as_json.json) == ["error"] and list(as_json.json["error"]) == ["code", "message"]
    assert as_json.json["error"]["code"] == code
    assert page.mimetype == "text/html" and code in page.text and "<b>" not in page.text
    assert "/secret/path" not in page.text + as_json.text


def test_an_unknown_route_and_a_wrong_method_say_how_to_go_on(client):
    assert "/api/openapi.json" in client.get("/api/gmaes").json["error"]["message"]
    wrong = client.get("/api/sql")
    assert wrong.status_code == 405 and "POST" in wrong.headers["Allow"]
    assert "It takes" in wrong.json["error"]["message"]


def test_a_route_with_no_stated_rule_is_never_served(hosted):
    app = hosted()
    app.add_url_rule("/forgotten", "forgotten", lambda: "the store's contents")
    reply = app.test_client().get("/forgotten")
    assert reply.status_code == 500 and "contents" not in reply.text


def nested(levels):
    return '{"a":' * levels + "1" + "}" * levels


@pytest.mark.parametrize(
    ("body", "code"),
    [
        (b"", "bad-json"),
        (b"[1]", "bad-json"),
        (b'{"a": NaN}', "bad-json"),
        (b'{"a": "\\ud800"}', "bad-json"),
        (b'{"a": "\xff"}', "bad-json"),
        (nested(65), "too-deep"),
        pytest.param("[" * 1_000_000, "too-deep", id="a million brackets"),
    ],
)
def test_bad_json_is_refused(failing, body, code):
    reply = failing(request_json).post("/api/fail", data=body)
    assert (reply.status_code, reply.json["error"]["code"]) == (400, code)


@pytest.mark.parametrize("body", [nested(64), '\ufeff{"a": 1}'])
def test_json_at_the_limit_or_with_a_byte_order_mark_is_read(failing, body):
    reply = failing(lambda: list(request_json())).post("/api/fail", data=body)
    assert reply.json == {"value": ["a"]}


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("", 7),
        (" 9", 9),
        ("11", None),
        ("-1", None),
        ("²", None),
        ("1.5", None),
        ("9" * 5000, None),
    ],
    ids=lambda value: str(value)[:5],
)
def test_a_number_in_the_address_is_whole_and_in_range(failing, text, value):
    reply = failing(lambda: request_int("n", 7, 0, 10)).get("/api/fail", query_string={"n": text})
    assert reply.json.get("value") == value
    assert value or "from 0 to 10" in reply.json["error"]["message"]
