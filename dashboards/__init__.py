"""The web dashboard, which `tortuga serve` runs. Start at `app.py`.

A feature keeps its routes and helpers in one folder, and its templates and scripts under the same
name. `web/`, `auth/`, `jobs/`, `api/` and `board/` serve them all.
"""

from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from flask import Flask

    from dashboards.web.settings import Settings


def create_app(store_dir: Path | str, settings: "Settings | None" = None) -> "Flask":
    """The dashboard over one store, as a WSGI application."""
    # Imported here, so that `tortuga token` and `tortuga --help` do not load Flask.
    from dashboards.app import build_app

    return build_app(store_dir, settings)
