"""Each JSON route describes itself with `@api`; the OpenAPI document is made from those."""

import inspect
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from http import HTTPStatus
from importlib.metadata import version
from typing import Any

from flask import Flask
from werkzeug.routing import Rule as Route

from analyzer.game.log import MAX_PLAYERS, MIN_PLAYERS
from analyzer.store.query import filters as filtering
from dashboards.api.shapes import Schema, either, nullable, number, schema_of
from dashboards.auth.access import View, rule_of

__all__ = ["PAGING", "File", "Schema", "api", "document", "either", "nullable", "number"]

# A parameter's name, to its shape and a sentence about it.
Parameters = Mapping[str, tuple[object, str]]

PAGING: Parameters = {
    "limit": (int, "How many entries to give at most."),
    "offset": (int, "How many entries to skip first. `total` counts them all."),
}

_DAY = Schema({"type": "string", "format": "date"})
_KINDS: Mapping[filtering.Kind, object] = {
    "count": number(MIN_PLAYERS, MAX_PLAYERS),
    "first day": _DAY,
    "last day": _DAY,
    "switch": bool,
}
FILTERS: Parameters = {
    name: (
        Schema({"enum": list(one.choices)}) if one.choices else _KINDS.get(one.kind, str),
        one.about,
    )
    for name, one in filtering.FILTERS.items()
}

ERROR = {"error": {"code": str, "message": str}}
_FAILED = {"application/json": {"schema": {"$ref": "#/components/schemas/Error"}}}
_BYTES = {"type": "string", "format": "binary"}
_VARIABLE = re.compile(r"<(?:(\w+)(?:\(.*?\))?:)?(\w+)>")


class File:
    """A body that is a file. As a request's, it is the raw body or the multipart field `file`."""

    def __init__(self, *media_types: str) -> None:
        self.media_types = media_types or ("application/octet-stream",)


@dataclass(frozen=True)
class Description:
    summary: str
    responses: Mapping[int, object]
    query: Parameters
    body: object
    or_file: File | None


def api(
    summary: str,
    returns: object,
    *,
    status: int = 200,
    also: Mapping[int, object] | None = None,
    query: Parameters | None = None,
    filters: bool = False,
    body: object = None,
    or_file: File | None = None,
) -> Callable[[View], View]:
    """Describes a route in the shapes of `dashboards.api.shapes`; its docstring adds the details.

    `also` gives other statuses that have a shape of their own, and `or_file` what a parameter can
    ask for in place of JSON. Path parameters, the access rule and errors are added by themselves.
    """
    parameters = {**(query or {}), **(FILTERS if filters else {})}
    description = Description(summary, {status: returns, **(also or {})}, parameters, body, or_file)

    def describe(view: View) -> View:
        vars(view)["api"] = description
        return view

    return describe


def document(app: Flask, private: bool) -> dict[str, Any]:
    paths: dict[str, dict[str, object]] = {}
    for route in sorted(app.url_map.iter_rules(), key=lambda route: route.rule):
        view = app.view_functions[route.endpoint]
        if hasattr(view, "api"):
            for method in sorted((route.methods or set()) - {"HEAD", "OPTIONS"}):
                operation = _operation(route, view, view.api, private)
                operation["operationId"] = "_".join([method.lower(), *_words(route)])
                paths.setdefault(path_of(route), {})[method.lower()] = operation
    return {
        "openapi": "3.1.0",
        "info": {
            "title": "Tortuga Analyzer",
            "version": version("tortuga-analyzer"),
            "description": "Games, replays and statistics of Tortuga 2199. See /docs/api.",
        },
        "paths": paths,
        "components": {
            "schemas": {"Error": schema_of(ERROR)},
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
        },
    }


def path_of(route: Route) -> str:
    return _VARIABLE.sub(r"{\2}", route.rule)


def _words(route: Route) -> list[str]:
    return re.findall(r"[A-Za-z0-9]+", path_of(route).removeprefix("/api"))


def _operation(
    route: Route, view: Callable[..., object], described: Description, private: bool
) -> dict[str, object]:
    rule = rule_of(route.endpoint, view)
    is_open = rule == "public" or (rule == "reader" and not private)
    files = _content(described.or_file)
    responses = {
        str(status): {"description": HTTPStatus(status).phrase, "content": _content(shape) | files}
        for status, shape in sorted(described.responses.items())
    }
    operation: dict[str, object] = {
        "summary": described.summary,
        "description": inspect.getdoc(view) or "",
        "tags": _words(route)[:1],
        "x-access": rule,
        "security": [{"token": []}, *([{}] if is_open else [])],
        "parameters": _parameters(route, described.query),
        "responses": responses
        | {
            "4XX": {"description": "Refused; the message says how to go on", "content": _FAILED},
            "5XX": {"description": "The server failed", "content": _FAILED},
        },
    }
    if described.body is not None:
        content = _content(described.body)
        if isinstance(described.body, File):
            content["multipart/form-data"] = {"schema": schema_of({"file": Schema(_BYTES)})}
        operation["requestBody"] = {"required": True, "content": content}
    return operation


def _parameters(route: Route, query: Parameters) -> list[dict[str, object]]:
    whole, text = {"type": "integer", "minimum": 0}, {"type": "string", "minLength": 1}
    in_path: list[dict[str, object]] = [
        {"name": name, "in": "path", "required": True, "schema": whole if kind == "int" else text}
        for kind, name in _VARIABLE.findall(route.rule)
    ]
    return in_path + [
        {"name": name, "in": "query", "description": about, "schema": schema_of(shape)}
        for name, (shape, about) in query.items()
    ]


def _content(shape: object) -> dict[str, object]:
    if shape is None:
        return {}
    if isinstance(shape, File):
        # No schema for a JSON file: as a string of bytes it would contradict its own type.
        return {kind: {} if "json" in kind else {"schema": _BYTES} for kind in shape.media_types}
    return {"application/json": {"schema": schema_of(shape)}}
