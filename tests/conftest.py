"""Fixtures for a store, the command, the dashboard and a real browser."""

import os
import shutil
import threading
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, settings

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the command does

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=HealthCheck
)
settings.load_profile("seeded")

pytest_plugins = ["tests.bot_games", "tests.stats.corpus"]

BROWSERS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
NO_BROWSER = (
    "These tests need Chromium. Install it (`apt-get install chromium` on Debian, or "
    "`.venv/bin/playwright install chromium` anywhere), or set CHROMIUM to its path."
)
QUIET_BROWSER = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]


def pytest_addoption(parser):
    parser.addoption("--compiled", action="store_true", help="stop unless the engine is compiled")
    parser.addoption("--built", type=Path, help="a folder that `python -m tests.image` filled")


def pytest_report_header(config):
    from analyzer.game import board

    compiled = not board.__file__.endswith(".py")
    if config.getoption("--compiled") and not compiled:
        raise pytest.UsageError("The engine was not compiled. Install a C compiler, such as gcc.")
    return f"engine: {'compiled with mypyc' if compiled else 'pure Python'}"


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker("browser")
        if "built" in item.fixturenames:
            item.add_marker("install")


@pytest.fixture(autouse=True)
def _no_settings_from_outside(monkeypatch):
    for name in os.environ:
        if name.startswith("TORTUGA_"):
            monkeypatch.delenv(name)


@pytest.fixture(scope="session")
def built(request, tmp_path_factory):
    """What the Dockerfile's build stage leaves: the product, installed in `opt/tortuga`."""
    from tests.image import build

    return request.config.getoption("--built") or build(tmp_path_factory.mktemp("built"))


@pytest.fixture
def store(tmp_path):
    from analyzer.store import Store

    return Store(tmp_path / "store")


@pytest.fixture
def tortuga(store):
    """Runs the command on `store`. An exception that a user would see fails the test."""
    from analyzer.cli import main

    def run(*arguments, input=None, env=None):
        return CliRunner().invoke(
            main,
            [str(argument) for argument in arguments],
            input=input,
            env={"TORTUGA_STORE": str(store.path), **(env or {})},
            catch_exceptions=False,
            prog_name="tortuga",
        )

    return run


@pytest.fixture
def child_starts_with(tmp_path, monkeypatch):
    """Gives code for each process of `start_child` to run before its own."""

    def plant(code):
        (tmp_path / "sitecustomize.py").write_text(code)
        monkeypatch.syspath_prepend(tmp_path)

    return plant


@pytest.fixture
def app(store):
    from dashboards import create_app

    app = create_app(store.path)
    app.testing = True
    return app


@pytest.fixture
def client(app):
    return app.test_client()


@pytest.fixture
def serve():
    """Serves an app on a free loopback port, and returns its address."""
    from werkzeug.serving import make_server

    running = []

    def start(app):
        server = make_server("127.0.0.1", 0, app, threaded=True)
        thread = threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True)
        thread.start()
        running.append((server, thread))
        return f"http://127.0.0.1:{server.server_port}"

    yield start
    for server, thread in running:
        server.shutdown()
        thread.join()


@pytest.fixture(scope="module")
def browser():
    # Playwright keeps an event loop running, which must not outlive the module that asked for it.
    from playwright.sync_api import Error, sync_playwright

    found = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, BROWSERS)), None)
    with sync_playwright() as playwright:
        try:
            chromium = playwright.chromium.launch(executable_path=found, args=QUIET_BROWSER)
        except Error as error:
            pytest.fail(f"{NO_BROWSER}\n{error.message.splitlines()[0]}", pytrace=False)
        yield chromium
        chromium.close()


@pytest.fixture
def new_page(browser):
    """Opens pages with Playwright's context options. Whatever is left in `page.faults` fails the
    test: console errors, and requests to another host."""
    pages = []

    def open_page(**options):
        page = browser.new_context(
            **{"viewport": {"width": 1280, "height": 900}} | options
        ).new_page()
        page.set_default_timeout(60_000)
        faults = page.faults = []

        def on_console(message):
            if message.type == "error":
                faults.append(f"console: {message.text} ({message.location['url']})")

        def on_request(request):
            address = urlsplit(request.url)
            if address.scheme not in ("data", "blob") and address.hostname != "127.0.0.1":
                faults.append(f"request to another host: {request.url}")

        page.on("console", on_console)
        page.on("pageerror", lambda error: faults.append(f"script: {error}"))
        page.on("request", on_request)
        pages.append(page)
        return page

    yield open_page
    faults = [fault for page in pages for fault in page.faults]
    for page in pages:
        page.context.close()
    assert not faults


@pytest.fixture
def page(new_page):
    return new_page()
