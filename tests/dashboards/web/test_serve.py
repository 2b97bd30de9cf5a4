"""The real server, as a process on loopback."""

import re
import socket
import sys
import time
from contextlib import closing
from dataclasses import fields
from urllib.parse import urlencode

import pytest

from analyzer.cli.serve import serve
from analyzer.limits import MB, Limits
from benchmarks.crowd import crowd
from benchmarks.served import served
from dashboards.web.settings import Settings
from tests.support import FRIDAY, ROOT

FORM = {"Content-Type": "application/x-www-form-urlencoded"}


def test_on_loopback_a_plain_curl_uploads_and_is_logged(store):
    with served(store.path) as server:
        assert server.ask("GET", "/healthz").json == {"status": "ok"}
        assert server.ask("POST", "/api/games", FRIDAY.encode(), FORM).status == 201
        assert server.ask("GET", "/%1b%5b2J%0afake").status == 404
        assert server.stop() == 0
        assert re.search(r'127\.0\.0\.1 local "POST /api/games" 201 \d+ms', server.output)
        assert '"GET /%1B%5B2J%0Afake" 404' in server.output
        assert "signin" not in server.output and "healthz" not in server.output


def test_the_first_start_under_a_public_name_prints_an_admins_link_once(store):
    public = {"TORTUGA_URL": "http://club.example"}
    with served(store.path, env=public) as server:
        (invitation,) = re.findall(r"http://club\.example/signin#(\w+)", server.output)
        assert server.ask("POST", "/api/games", FRIDAY.encode()).status == 401
        signed_in = server.ask("POST", "/signin", urlencode({"token": invitation}), FORM)
        cookie = signed_in.headers["Set-Cookie"].partition(";")[0]
        secret = cookie.partition("=")[2]
        assert server.ask("GET", "/api/me", headers={"Cookie": cookie}).json["role"] == "admin"
        server.ask("GET", f"/games/{secret}?token={secret}")
        server.stop()
        assert secret not in server.output and server.output.count(invitation) == 1
    with served(store.path, env=public) as server:
        assert "signin#" not in server.output
        assert server.ask("GET", "/api/me", headers={"Cookie": cookie}).status == 200


def test_sigterm_closes_the_port_and_finishes_the_upload_under_way(store):
    body = FRIDAY.encode()
    with served(store.path) as server:
        connection = server.connect()
        connection.putrequest("POST", "/api/games")
        connection.putheader("Content-Length", len(body))
        connection.endheaders(body[:100])
        assert server.ask("GET", "/healthz").status == 200
        server.process.terminate()
        with pytest.raises(ConnectionError):
            for _ in range(600):
                socket.create_connection(("127.0.0.1", server.port)).close()
                time.sleep(0.1)
        connection.send(body[100:])
        assert connection.getresponse().status == 201
        connection.close()
        assert server.process.wait(60) == 0
    assert store.query("SELECT game_id FROM games").num_rows == 1


def test_an_upload_past_the_limit_gets_the_limits_name_however_it_is_sent(store):
    with served(store.path, env={"TORTUGA_MAX_UPLOAD_MB": "1"}) as server:
        padded = FRIDAY.encode() + b"\n" * MB
        replies = [
            server.ask("POST", "/api/games", padded),
            server.ask("POST", "/api/games", iter([padded[:MB], padded[MB:]])),
            server.ask("POST", "/api/games", headers={"Content-Length": 10**12}),
        ]
        for reply in replies:
            assert reply.status == 413
            assert "TORTUGA_MAX_UPLOAD_MB" in reply.json["error"]["message"]
        assert server.ask("GET", "/api/games").json["total"] == 0
        assert "Traceback" not in server.output


def test_a_port_in_use_is_said_in_words(store):
    with (
        socket.create_server(("127.0.0.1", 0)) as taken,
        pytest.raises(RuntimeError, match=r"Error: Cannot listen .* in use"),
        served(store.path, "--port", str(taken.getsockname()[1])),
    ):
        pass


@pytest.mark.parametrize(
    ("arguments", "env", "said"),
    [
        (("--url", "club.example"), {}, "Write it like https://"),
        (("--url", "https://club.example/tortuga"), {}, "no path"),
        (("--allow-host", "*"), {}, "is not a name"),
        (("--proxy", "nginx"), {}, "not an IP address"),
        ((), {"TORTUGA_PORT": "eighty"}, "TORTUGA_PORT"),
        ((), {"TORTUGA_MAX_UPLOAD_MB": "64MB"}, "TORTUGA_MAX_UPLOAD_MB must be"),
    ],
)
def test_a_wrong_setting_is_a_wrong_call(tortuga, arguments, env, said):
    result = tortuga("serve", *arguments, env=env)
    assert result.exit_code == 2 and said in result.stderr


def test_every_setting_is_documented_with_its_default():
    manual = (ROOT / "docs" / "hosting.md").read_text(encoding="utf-8")
    options = {option.name: option for option in serve.params if option.name != "lang"}
    assert {field.name for field in fields(Settings)} - set(options) == {"limits"}
    for option in options.values():
        default = (
            "off" if option.is_flag else f"`{option.default}`" if option.show_default else "none"
        )
        assert f"| `{option.opts[0]}` | `{option.envvar}` | {default} |" in manual
    for limit in fields(Limits):
        assert f"| `{Limits.setting(limit.name)}` | `{limit.default}` |" in manual


def test_every_environment_variable_in_the_source_is_in_the_manual():
    def named_in(*patterns):
        paths = [path for pattern in patterns for path in ROOT.glob(pattern)]
        text = " ".join(path.read_text(encoding="utf-8") for path in paths)
        return set(re.findall(r"\bTORTUGA_[A-Z_]*[A-Z]\b", text))

    used = named_in("analyzer/**/*.py", "dashboards/**/*.py", "setup.py", "Dockerfile")
    assert used - named_in("docs/*.md", "README.md") == set()


def test_the_health_check_fails_when_the_store_cannot_be_read(store, hosted):
    store.path.mkdir()
    (store.path / "manifest.json").write_text('{"format": 999}')
    reply = hosted().test_client().get("/healthz")
    assert reply.status_code == 503 and str(store.path) not in reply.text


def test_twenty_members_browse_and_upload_at_once_without_an_error(store):
    outcome = crowd(store, 20, 3, "--auth")
    assert outcome.errors == []
    assert len(outcome.stored) >= 20 and sorted(outcome.stored) == sorted(outcome.acknowledged)


def test_the_demo_has_games_on_its_first_page_and_stops_cleanly_while_it_fills(store):
    with served(store.path, "--demo") as server:
        assert server.ask("GET", "/api/games?origin=example").json["total"] >= 12
        assert server.stop() == 0 and "Traceback" not in server.output


ENDLESS_REQUEST = """
import duckdb
from analyzer.cli import main
from dashboards.web import server
from flask import Flask

def query_for_ever(*_):
    database = duckdb.connect()
    print("in the query", flush=True)
    while True:
        database.execute("SELECT sum(range) FROM range(100000)").fetchall()

answer = Flask.wsgi_app
Flask.wsgi_app = lambda app, asked, reply: (
    query_for_ever if asked["PATH_INFO"] == "/slow" else answer
)(app, asked, reply)
server.GRACE_SECONDS = 0.1
main(["serve"])
"""


def test_a_query_that_outlasts_the_grace_does_not_abort_the_exit(store):
    with served(store.path, command=(sys.executable, "-c", ENDLESS_REQUEST)) as server:
        with closing(server.connect()) as connection:
            connection.request("GET", "/slow")
            while "in the query" not in server.output and server.process.poll() is None:
                time.sleep(0.05)
            assert server.stop() == 0
        assert server.output.endswith("Stopped.\n")
