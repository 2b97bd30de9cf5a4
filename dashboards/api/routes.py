"""The API's description: as OpenAPI, and as a page to read."""

from typing import Any

from flask import Blueprint, current_app, render_template

from dashboards.api.openapi import api, document
from dashboards.api.shapes import sketch
from dashboards.auth.access import reader
from dashboards.manual.manual_pages import inline_html
from dashboards.web.context import current_settings

blueprint = Blueprint("reference", __name__)

GROUPS = ("games", "stats", "sql", "experiments", "jobs")


@blueprint.get("/api/openapi.json")
@reader
@api("Describe the API in OpenAPI 3.1", {"openapi": str, "paths": dict[str, Any]})
def openapi() -> dict[str, Any]:
    return document(current_app, current_settings().private)


@blueprint.get("/api/log.schema.json")
@reader
@api("The JSON Schema of a game's log", dict[str, Any])
def log_schema() -> dict[str, Any]:
    """For programs that write logs as JSON, to send to `POST /api/games`."""
    from analyzer.formats.json.log_data import json_schema

    return json_schema()


@blueprint.get("/api")
@reader
def page() -> str:
    groups: dict[str, list[tuple[str, str, Any]]] = {name: [] for name in (*GROUPS, "other")}
    for path, operations in openapi()["paths"].items():
        for method, operation in operations.items():
            group = groups.get(operation["tags"][0], groups["other"])
            group.append((method.upper(), path, operation))
    return render_template("manual/api.html", groups=groups, sketch=sketch, prose=inline_html)
