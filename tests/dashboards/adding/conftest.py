import pytest

from analyzer.limits import Limits
from dashboards import create_app
from dashboards.settings import Settings
from dashboards.tokens import Tokens


@pytest.fixture
def club(store):
    """A client for each of an admin and two members, on a server that asks for tokens."""
    app, clients = create_app(store.path, Settings(auth=True)), {}
    for name, role in {"admin": "admin", "ola": "member", "marek": "member"}.items():
        secret = Tokens(store).make(name, role, "local", Limits())[1]
        clients[name] = app.test_client()
        clients[name].environ_base["HTTP_AUTHORIZATION"] = f"Bearer {secret}"
    return clients
