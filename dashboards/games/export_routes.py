"""Downloads of one game, or of a filtered list, in every format."""

from contextlib import ExitStack
from tempfile import TemporaryFile

from flask import Blueprint, Response, request, send_file
from flask.typing import ResponseReturnValue

from analyzer.formats.registry import EXPORTS
from analyzer.formats.writing import file_stem
from analyzer.service.exporting import export_games
from analyzer.store import Filters
from analyzer.store.query.filters import choice
from analyzer.words import say
from dashboards.auth.access import costly, reader
from dashboards.web.context import current_store, request_filters, same_page_of

blueprint = Blueprint("exports", __name__)

_LABELS = {
    "text": say("Text"),
    "json": "JSON",
    "jsonl": say("JSON Lines, one game a line"),
    "tsv": say("TSV, with tabs"),
    "xlsx": say("Excel workbook"),
    "ods": say("LibreOffice workbook"),
    "parquet": "Parquet",
    "zip": say("Zip of text logs"),
}


@blueprint.app_template_global()
def export_formats() -> list[tuple[str, str]]:
    return [(name, _LABELS.get(name, name.upper())) for name in EXPORTS]


@blueprint.get("/games/<game_id>/export")
@reader
def game(game_id: str) -> ResponseReturnValue:
    stored = current_store().game(game_id)
    if stored.replaced_by:
        return same_page_of(stored.replaced_by)
    return _download([stored.id], file_stem(stored.log.header, stored.id))


@blueprint.get("/export")
@reader
@costly
def listed() -> Response:
    """The games of `/games` with the same parameters, on all of its pages."""
    filters, search = request_filters("all"), request.args.get("q", "").strip()
    if not search:
        return _download(filters, "tortuga-games")
    _, rows = current_store().games(filters, search, "-added", limit=None)
    return _download([row["id"] for row in rows], "tortuga-games")


def _download(games: list[str] | Filters, stem: str) -> Response:
    name = choice("format", request.args.get("format") or "text", list(EXPORTS))
    with ExitStack() as unless_sent:
        # On disk, so that memory stays flat and a failure is a page and not half a file.
        file = unless_sent.enter_context(TemporaryFile())
        export_games(current_store(), games, name, file, table_only=bool(request.args.get("table")))
        size = file.tell()
        file.seek(0)
        download = f"{stem}.{EXPORTS[name].extension}"
        response = send_file(
            file, EXPORTS[name].media_type, as_attachment=True, download_name=download
        )
        response.content_length = size
        response.content_type = EXPORTS[name].media_type
        unless_sent.pop_all()
    return response
