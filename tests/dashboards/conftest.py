"""A club's server, with its people."""

import shutil
from types import SimpleNamespace

import pytest

from analyzer.limits import Limits
from analyzer.store import Store
from benchmarks.site_map import furnish
from dashboards import create_app
from dashboards.auth.tokens import Tokens
from dashboards.web.context import site_of
from dashboards.web.settings import Settings


@pytest.fixture
def secrets(store):
    """The tokens of an admin, two members, and one that was revoked."""
    tokens = Tokens(store)
    roles = {"admin": "admin", "ola": "member", "marek": "member", "revoked": "admin"}
    made = {name: tokens.make(name, role, "local", Limits())[1] for name, role in roles.items()}
    tokens.revoke("revoked", "local")
    return made


@pytest.fixture
def bearer(secrets):
    """`bearer.ola` is the header that her requests carry."""
    headers = {name: {"Authorization": f"Bearer {secret}"} for name, secret in secrets.items()}
    return SimpleNamespace(nobody={}, **headers)


@pytest.fixture
def hosted(store):
    """Makes an application over `store` with the given settings. It listens nowhere."""
    apps = []

    def make(**settings):
        apps.append(create_app(store.path, Settings(**settings)))
        return apps[-1]

    yield make
    for app in apps:
        site_of(app).jobs.close(60)


@pytest.fixture(scope="session")
def _furnished(tmp_path_factory):
    store = Store(tmp_path_factory.mktemp("furnished") / "store")
    values = furnish(store)
    store.wait()
    return store.path, values


@pytest.fixture
def values(_furnished, store):
    """Fills `store`, and gives the ids in it by the names of the routes' variables."""
    folder, values = _furnished
    shutil.copytree(folder, store.path, dirs_exist_ok=True)
    return values


@pytest.fixture
def club(store):
    """A client for each of an admin and two members, on a server that asks for tokens."""
    app, clients = create_app(store.path, Settings(auth=True)), {}
    for name, role in {"admin": "admin", "ola": "member", "marek": "member"}.items():
        secret = Tokens(store).make(name, role, "local", Limits())[1]
        clients[name] = app.test_client()
        clients[name].environ_base["HTTP_AUTHORIZATION"] = f"Bearer {secret}"
    return clients
