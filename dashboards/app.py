"""Puts the application together: the shared state, the guards, and every view."""

import mimetypes
import pkgutil
import secrets
from importlib import import_module
from pathlib import Path

from flask import Flask

from analyzer.limits import MB, Limits
from analyzer.store import Store
from dashboards.auth import access
from dashboards.web import guards, language, request_log, template_globals
from dashboards.web.bodies import StrictJSON, StrictRequest
from dashboards.web.compression import compress
from dashboards.web.context import Site, current_settings, current_user
from dashboards.web.errors import handle_errors
from dashboards.web.settings import Settings

# Windows takes these from its registry, where `.js` may be text/plain. No script would then run.
_MEDIA_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
}


class _App(Flask):
    json_provider_class = StrictJSON
    request_class = StrictRequest


def build_app(store_dir: Path | str, settings: Settings | None = None) -> Flask:
    settings = settings or Settings(limits=Limits.from_environment())
    for ending, media_type in _MEDIA_TYPES.items():
        mimetypes.add_type(media_type, ending)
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
    language.install(app)
    app.jinja_env.globals.update(current_user=current_user, current_settings=current_settings)

    app.before_request(request_log.start)
    app.after_request(request_log.finish)
    for check in (guards.check_host, guards.check_origin, access.admit, guards.check_size):
        app.before_request(check)
    app.after_request(compress)
    app.after_request(guards.add_headers)
    app.teardown_request(access.release)
    handle_errors(app)

    app.register_blueprint(template_globals.blueprint)
    for found in pkgutil.walk_packages([str(Path(__file__).parent)], "dashboards."):
        if found.name.endswith("routes"):
            app.register_blueprint(import_module(found.name).blueprint)
    return app
