"""Puts the application together: the shared state, the guards, and every view."""

import pkgutil
import secrets
from importlib import import_module
from pathlib import Path

from flask import Flask

from analyzer.limits import MB, Limits
from analyzer.store import Store
from dashboards import access, guards, request_log, views
from dashboards.bodies import StrictJSON, StrictRequest
from dashboards.compression import compress
from dashboards.context import Site, current_settings, current_user
from dashboards.errors import handle_errors
from dashboards.settings import Settings


class _App(Flask):
    json_provider_class = StrictJSON
    request_class = StrictRequest


def build_app(store_dir: Path | str, settings: Settings | None = None) -> Flask:
    settings = settings or Settings(limits=Limits.from_environment())
    app = _App("dashboards")
    app.extensions["tortuga"] = Site.open(Store(Path(store_dir)), settings)
    app.config.update(
        MAX_CONTENT_LENGTH=settings.limits.upload_mb * MB,
        # A pasted log is a form field, and a dropped folder is a part for each file.
        MAX_FORM_MEMORY_SIZE=settings.limits.upload_mb * MB,
        MAX_FORM_PARTS=settings.limits.archive_files + 100,
        # Signs only flashed messages, which need not outlive the process.
        SECRET_KEY=secrets.token_bytes(32),
        SESSION_COOKIE_NAME="tortuga_messages",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_COOKIE_SECURE=settings.url.startswith("https:"),
    )
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.globals.update(current_user=current_user, current_settings=current_settings)

    app.before_request(request_log.start)
    app.after_request(request_log.finish)
    for check in (guards.check_host, guards.check_origin, access.admit, guards.check_size):
        app.before_request(check)
    app.after_request(compress)
    app.after_request(guards.add_headers)
    app.teardown_request(access.release)
    handle_errors(app)

    for found in pkgutil.iter_modules(views.__path__, f"{views.__name__}."):
        if blueprint := getattr(import_module(found.name), "blueprint", None):
            app.register_blueprint(blueprint)
    return app
