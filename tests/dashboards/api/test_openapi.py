import re
from typing import Literal

import click
import jsonschema
import msgspec
import pytest
from flask import jsonify

from analyzer.cli.filters import filter_options
from analyzer.store.query.filters import NAMES
from benchmarks.api_fuzz import fuzz
from benchmarks.site_map import addresses, routes, with_a_job
from dashboards.api.openapi import path_of
from dashboards.api.shapes import merged, nullable, schema_of, sketch
from tests.support import ROOT

SHAPE = {
    "total": int,
    "games": [{"date": str | None, "kind?": Literal["a"]}],
    "at": nullable([int]),
}


@pytest.mark.parametrize(
    ("value", "fits"),
    [
        ({"total": 1, "games": [{"date": None, "more": 1}], "at": None}, True),
        ({"total": 1, "games": [{"date": "x", "kind": "a"}], "at": [1]}, True),
        ({"total": 1, "games": [{"date": "x", "kind": "b"}], "at": None}, False),
        ({"total": 1, "games": [{}], "at": None}, False),
        ({"total": "1", "games": [], "at": None}, False),
    ],
)
def test_a_shape_is_the_schema_of_what_it_looks_like(value, fits):
    assert jsonschema.Draft202012Validator(schema_of(SHAPE)).is_valid(value) is fits


def test_a_sketch_reads_like_the_json():
    assert '"games": [{"date": string | null, "kind"?: "a"}]' in sketch(schema_of(SHAPE))


class Rate(msgspec.Struct, omit_defaults=True):
    span: tuple[float, float]
    reason: str | None = None


class Branch(msgspec.Struct):
    rates: dict[str, Rate]
    branches: list["Branch"]


def test_a_named_type_gives_both_the_json_and_a_schema_that_stands_alone(app):
    tree = Branch({"won": Rate((0.25, 0.5))}, [Branch({}, [])])
    with app.app_context():
        sent = jsonify({"tree": tree}).json
    assert sent == {
        "tree": {
            "rates": {"won": {"span": [0.25, 0.5]}},
            "branches": [{"rates": {}, "branches": []}],
        }
    }
    schema = schema_of({"tree": merged(Branch, {"more?": int})})
    jsonschema.validate(sent, schema)
    sent["tree"]["rates"]["won"]["span"] = ["low", 1]
    assert not jsonschema.Draft202012Validator(schema).is_valid(sent)
    assert '{string: {"span": [number, number], "reason"?: string | null}}' in sketch(schema)


def test_every_json_route_is_described_and_is_on_the_readable_page(app, client):
    paths, page = client.get("/api/openapi.json").json["paths"], client.get("/api").text
    served = {
        (method, path_of(route))
        for method, route in routes(app)
        if route.rule.startswith(("/api/", "/healthz"))
    }
    assert {(method.upper(), path) for path in paths for method in paths[path]} >= served
    assert all(f"<code>{method} {path}</code>" in page for method, path in served)
    names = [operation["operationId"] for path in paths.values() for operation in path.values()]
    assert len(set(names)) == len(names)


@pytest.mark.parametrize("origin", ["played", "all"])
def test_every_route_that_reads_answers_real_games_in_its_described_shape(
    app, client, values, origin
):
    paths, values = client.get("/api/openapi.json").json["paths"], with_a_job(app, values)
    for method, route in routes(app):
        if method == "GET" and path_of(route) in paths:
            query = {"origin": origin} | ({"player": "Ola"} if route.rule == "/api/habits" else {})
            replies = [client.get(path, query_string=query) for path in addresses(route, values)]
            assert any(reply.status_code == 200 for reply in replies), route.rule
            content = paths[path_of(route)]["get"]["responses"]["200"]["content"]
            for reply in replies:
                if reply.status_code == 200:
                    assert reply.mimetype in content
                    jsonschema.validate(
                        reply.json or reply.text, content[reply.mimetype].get("schema", {})
                    )
                reply.close()


def test_paging_walks_a_list_once(client, values):
    whole = client.get("/api/games?limit=100").json
    pages = [
        client.get(f"/api/games?limit=4&offset={at}").json for at in range(0, whole["total"], 4)
    ]
    assert len(pages) > 2 and {page["total"] for page in pages} == {whole["total"]}
    assert [game for page in pages for game in page["games"]] == whole["games"]


def test_the_manuals_routes_exist(app):
    manual = (ROOT / "docs" / "api.md").read_text(encoding="utf-8")
    named = re.findall(r"`(GET|POST) (/\S+)`", manual)
    assert len(named) > 5
    for method, path in named:
        bare = path.partition("?")[0].replace("/N", "/1")
        assert app.url_map.bind("localhost").test(bare, method), path


def test_schemathesis_finds_no_server_error_and_no_reply_outside_the_schema(store, values):
    status, report = fuzz(store.path, values, examples=8, seed=1, phases="fuzzing")
    assert status == 0 and "Traceback" not in report, report


def test_every_filter_is_described_and_is_an_option(client):
    listing = client.get("/api/openapi.json").json["paths"]["/api/games"]["get"]
    described = {one["name"]: one["schema"] for one in listing["parameters"]}
    assert described.keys() >= {"winner", *NAMES}
    assert described["detail"] == {"enum": ["result", "table", "full"]}
    command = click.command()(filter_options(unfinished=True)(lambda filters: None))
    assert {one.opts[0] for one in command.params} == {f"--{one}" for one in NAMES} - {"--ids"}
