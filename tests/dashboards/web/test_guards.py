import gzip
from io import BytesIO

import pytest

from analyzer.limits import MB, Limits
from dashboards.web.settings import Settings
from tests.support import FRIDAY

FORM = "application/x-www-form-urlencoded"
MODES = [{}, {"auth": True}, {"private": True}]


@pytest.mark.parametrize(
    ("settings", "needed"),
    [
        ({}, False),
        ({"host": "localhost"}, False),
        ({"host": "::1"}, False),
        ({"host": "127.0.0.2", "url": "http://localhost:9000"}, False),
        ({"auth": True}, True),
        ({"private": True}, True),
        ({"host": "0.0.0.0"}, True),
        ({"host": "::"}, True),
        ({"host": ""}, True),
        ({"host": "192.0.2.7"}, True),
        ({"url": "https://club.example"}, True),
        ({"allow_host": ("club.example",)}, True),
        ({"proxy": "127.0.0.1"}, True),
    ],
)
def test_any_sign_of_being_reachable_turns_tokens_on(settings, needed):
    assert Settings(**settings).needs_token is needed


@pytest.mark.parametrize(
    ("settings", "host", "status"),
    [
        ({}, "127.0.0.1:8199", 200),
        ({}, "LOCALHOST", 200),
        ({}, "[::1]:8199", 200),
        ({}, "other.example", 400),
        ({}, "localhost.other.example", 400),
        ({}, "127.0.0.1.other.example", 400),
        ({}, "localhost:80@other.example", 400),
        ({}, "192.0.2.7", 400),
        ({}, "", 400),
        ({"private": True}, "other.example", 400),
        ({"url": "https://club.example"}, "club.example", 200),
        ({"url": "https://club.example"}, "www.club.example", 400),
        ({"allow_host": ("Club.example:8199",)}, "club.example.:8199", 200),
        ({"host": "0.0.0.0"}, "192.0.2.7:8199", 200),
        ({"host": "0.0.0.0"}, "other.example", 400),
    ],
)
def test_only_names_that_the_server_was_given_are_answered(hosted, settings, host, status):
    client = hosted(**settings).test_client(use_cookies=False)
    reply = client.get("/healthz", environ_overrides={"HTTP_HOST": host})
    assert reply.status_code == status
    if status == 400:
        assert reply.json["error"]["code"] == "unknown-host"


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize(
    "header",
    [
        {"Origin": "http://other.example"},
        {"Origin": "http://localhost:9999"},
        {"Origin": "https://localhost"},
        {"Origin": "null"},
        {"Origin": "http://["},
        {"Sec-Fetch-Site": "cross-site"},
    ],
)
def test_another_sites_page_cannot_write(hosted, store, bearer, mode, header):
    client = hosted(**mode).test_client()
    reply = client.post("/api/games", data=FRIDAY, headers=bearer.admin | header)
    assert (reply.status_code, reply.json["error"]["code"]) == (403, "foreign-origin")
    assert client.get("/api/games", headers=bearer.admin).json["total"] == 0


@pytest.mark.parametrize("origin", ["http://localhost", "https://club.example:443"])
def test_the_servers_own_pages_can_write(hosted, bearer, origin):
    client = hosted(url="https://club.example").test_client()
    reply = client.post("/api/games", data=FRIDAY, headers=bearer.ola | {"Origin": origin})
    assert reply.status_code == 201


@pytest.mark.parametrize("path", ["/docs", "/nowhere", "/api/nowhere", "/static/site.css"])
def test_every_answer_has_the_usual_headers(client, path):
    with client.get(path) as reply:
        policy = dict(
            part.strip().split(" ", 1)
            for part in reply.headers["Content-Security-Policy"].split(";")
        )
        assert policy["script-src"] == policy["default-src"] == "'self'"
        assert policy["frame-ancestors"] == "'none'"
        assert reply.headers["X-Content-Type-Options"] == "nosniff"
        assert "no-cache" in reply.headers["Cache-Control"]
        assert "Strict-Transport-Security" not in reply.headers


@pytest.mark.parametrize("path", ["/api/games", "/upload", "/api/sql", "/signin"])
def test_a_body_past_the_limit_is_refused_by_name(hosted, store, path):
    client = hosted(limits=Limits(upload_mb=1)).test_client()
    reply = client.post(path, data=FRIDAY + "\n" * MB)
    assert reply.status_code == 413
    assert "1 MB" in reply.text and "TORTUGA_MAX_UPLOAD_MB" in reply.text
    assert not store.path.exists()


@pytest.mark.parametrize("path", ["/sql", "/api/sql"])
def test_a_form_or_json_too_costly_to_parse_is_refused_but_a_raw_upload_is_not(client, path):
    body = {"data": FRIDAY + (" " * 1023 + "\n") * 4096, "content_type": FORM}
    reply = client.post(path, **body)
    assert reply.status_code == 413 and "4 MB" in reply.text
    assert client.post("/api/games", **body).status_code == 201


def test_a_visitor_cannot_make_the_server_parse_much(hosted):
    reply = hosted(auth=True).test_client().post("/signin", data={"token": "x" * 70_000})
    assert reply.status_code == 413 and "64 KB" in reply.text


def test_too_many_files_are_refused_by_their_own_limit(hosted):
    client = hosted(limits=Limits(archive_files=5)).test_client()
    reply = client.post("/api/games", data={"file": [(BytesIO(), "a.txt") for _ in range(200)]})
    assert reply.status_code == 413 and "TORTUGA_MAX_ARCHIVE_FILES" in reply.text


@pytest.mark.parametrize("path", ["/docs/hosting", "/static/site.css", "/api/openapi.json"])
def test_text_is_compressed_for_clients_that_ask(client, path):
    with client.get(path) as plain, client.get(path, headers={"Accept-Encoding": "gzip"}) as packed:
        assert plain.content_encoding is None and packed.content_encoding == "gzip"
        assert gzip.decompress(packed.data) == plain.data
        assert "Accept-Encoding" in plain.vary


def test_a_compressed_static_file_is_still_revalidated(client):
    headers = {"Accept-Encoding": "gzip"}
    with client.get("/static/site.css", headers=headers) as first:
        headers["If-None-Match"] = first.headers["ETag"]
    with client.get("/static/site.css", headers=headers) as again:
        assert again.status_code == 304
