"""Users' own queries: the page with its schema browser, and the JSON route."""

import csv
import io

from flask import Blueprint, Response, render_template, request, url_for
from flask.typing import ResponseReturnValue

from analyzer.problems import Refusal
from analyzer.store.sandbox.examples import EXAMPLES
from analyzer.store.sandbox.running import Answer, cell_text, cut_short, run_query
from analyzer.store.sandbox.schema import VIEWS, type_name
from analyzer.words import say
from dashboards.api.openapi import Schema, api
from dashboards.auth.access import costly, costly_work, member, reader
from dashboards.manual.manual_pages import inline_html
from dashboards.web.context import current_limits, current_store, request_json
from dashboards.web.errors import status_of
from dashboards.web.language import current_language

blueprint = Blueprint("sql", __name__)

# Proxies refuse addresses much longer than this.
LONGEST_LINK = 4000
QUERY = Schema({"type": "string", "examples": ["SELECT origin, count(*) FROM games GROUP BY ALL"]})


@blueprint.get("/sql")
@reader
def page() -> str:
    """A link only fills the query in: following one must not make the server work."""
    return _page(request.args.get("query") or next(iter(EXAMPLES.values())))


@blueprint.post("/sql")
@member
def run() -> ResponseReturnValue:
    query = request.form.get("query", "").replace("\r\n", "\n")
    try:
        with costly_work():
            answer = run_query(current_store(), query, current_limits())
    except Refusal as refusal:
        return _page(query, problem=refusal.message), status_of(refusal)
    # A file cannot say that it is incomplete, so a cut answer is shown with its warning instead.
    if request.form.get("format") == "csv" and not answer.truncated:
        return _download(answer)
    return _page(query, answer=answer, cut=answer.truncated and cut_short(current_limits()))


@blueprint.post("/api/sql")
@member
@costly
@api(
    "Run one read-only query",
    {"columns": [str], "types": [str], "rows": [[object]], "truncated": bool, "seconds": float},
    body={"query": QUERY},
)
def run_json() -> dict[str, object]:
    """`truncated` says that there were more rows than the limit allows.

    A query that is wrong, would write, or passes a limit on time or memory gets 400.
    """
    query = request_json().get("query")
    if not isinstance(query, str):
        message = say('Send the query as text: {{"query": "SELECT * FROM games"}}.')
        raise Refusal("bad-json", message)
    return run_query(current_store(), query, current_limits()).to_json()


def _page(query: str, **shown: object) -> str:
    link = url_for("sql.page", query=query[:LONGEST_LINK])
    return render_template(
        "sql/page.html",
        query=query,
        link=link if len(link) < LONGEST_LINK else None,
        limits=current_limits(),
        examples=EXAMPLES,
        views=VIEWS,
        type_name=type_name,
        cell_text=cell_text,
        prose=lambda text: inline_html(current_language().render(text)),
        **shown,
    )


def _download(answer: Answer) -> Response:
    from analyzer.formats.spreadsheets.cells import guard

    text = io.StringIO()
    csv.writer(text).writerows(
        [value if type(value) in (int, float) else guard(cell_text(value)) for value in row]
        for row in (answer.columns, *answer.rows)
    )
    # Without a byte order mark, Excel misreads accents.
    response = Response(text.getvalue().encode("utf-8-sig"), mimetype="text/csv")
    response.headers.set("Content-Disposition", "attachment", filename="query.csv")
    return response
