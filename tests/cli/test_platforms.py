"""What Windows does otherwise, imitated, and what a user is told on starting."""

import mimetypes
import os
import subprocess
from types import SimpleNamespace

import ifaddr
import pytest

from analyzer.cli.announcement import announcement
from benchmarks.served import TORTUGA, served
from dashboards import create_app
from dashboards.web.context import site_of
from dashboards.web.settings import Settings
from tests.support import ROOT, add


@pytest.mark.parametrize(
    ("name", "kind"), [("theme.js", "text/javascript"), ("site.css", "text/css")]
)
def test_a_registry_that_calls_scripts_plain_text_is_not_believed(store, name, kind):
    mimetypes.add_type("text/plain", name[name.index(".") :])
    with create_app(store.path).test_client().get(f"/static/{name}") as reply:
        assert reply.mimetype == kind


def test_piped_output_has_every_letter_whatever_the_code_page(store):
    add(store, "players: Łukasz, Żaneta\nwinner: Łukasz\n")
    env = os.environ | {"PYTHONIOENCODING": "cp1252", "TORTUGA_STORE": str(store.path)}
    done = subprocess.run([*TORTUGA, "games"], env=env, cwd=ROOT, capture_output=True)
    assert done.returncode == 0 and "Łukasz" in done.stdout.decode()


def test_serve_says_where_the_games_are_and_whether_the_store_is_new(store):
    with served(store.path) as server:
        assert f"a new store, with no games yet: {store.path.resolve()}\n" in server.output
        assert "--host 0.0.0.0" in server.output
    add(store, "players: Ola, Marek\nwinner: Ola\n")
    with served(store.path) as server:
        assert f"Your games are in {store.path.resolve()}\n" in server.output


def test_serve_gives_the_address_that_a_phone_can_open(store, monkeypatch):
    names = ("127.0.0.1", ("::1", 0, 0), "172.17.0.1", "169.254.3.4", "192.168.1.20")
    adapter = SimpleNamespace(ips=[SimpleNamespace(ip=name) for name in names])
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [adapter])
    site = site_of(create_app(store.path, Settings(host="0.0.0.0")))
    said = announcement(site, "http://127.0.0.1:8199", 8199, is_new=True)
    assert "reaches it at http://192.168.1.20:8199 or http://172.17.0.1:8199\n" in said
    assert "\nhttp://192.168.1.20:8199/signin#tortuga_" in said
