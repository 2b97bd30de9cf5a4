"""`POST /api/games`."""

import json
from collections.abc import Iterable
from contextlib import ExitStack, closing
from dataclasses import replace
from functools import partial
from tempfile import SpooledTemporaryFile
from typing import Final

from flask import Blueprint, Response, request
from werkzeug.wsgi import FileWrapper

from analyzer.formats import Choices, pieces_of_bytes
from analyzer.limits import MB
from analyzer.problems import Refusal, Severity
from analyzer.service.intake import check_games, import_games
from analyzer.service.new_records import NewRecords
from analyzer.service.report import GameReport, Status
from analyzer.service.table_memory import remembered
from analyzer.sim.batches import cores
from analyzer.words import say
from dashboards.api.openapi import File, api
from dashboards.auth.access import costly, member
from dashboards.games.replacing import replace_own
from dashboards.upload.form import taking
from dashboards.web.context import current_limits, current_store, current_user
from dashboards.web.language import current_language

blueprint = Blueprint("upload_api", __name__)

_PROBLEM: Final = {
    "severity": Severity,
    "line": int | None,
    "code": str,
    "message": str,
    "fixes": [{"old": str, "new": str}],
}
_ENTRY: Final = {
    "file": str,
    "status": Status,
    "id": str | None,
    "problems": [_PROBLEM],
    "line": int | None,
    "title": str,
    "date": str | None,
    "origin": str | None,
    "detail": str | None,
    "players": [str],
    "winners": [str],
    "turns": int,
    "already_stored": bool,
    "may_replace": [str],
    "replaced": str | None,
    "columns": [{"column": str, "heading": str, "meaning": str | None}],
    "aliases": [{"kind": str, "name": str, "target": str}],
}
_RECORD: Final = {
    "game": str,
    "key": str,
    "value": float,
    "previous": float,
    "players": [str],
    "text": str,
}
_REPORT: Final = {"games": [_ENTRY], "records": [_RECORD]}
_SWITCH: Final = {"": False, "0": False, "false": False, "1": True, "true": True}


@blueprint.post("/api/games")
@member
@costly
@api(
    "Upload games",
    _REPORT,
    status=201,
    also={200: _REPORT, 422: _REPORT},
    body=File(),
    query={
        "check": (bool, "Only check, and store nothing."),
        "replace": (str, "Store the one game sent in place of this game."),
        "name": (str, "What the report calls a raw body."),
        "encoding": (str, "Read text files as this, such as Windows-1250, in place of a guess."),
        "dates": (str, "How to read a date such as 3/6/2026: day-first or month-first."),
        "columns": (str, "What a score table's columns mean, such as C=winner,D=score:Iga."),
        "update": (bool, "Let a score table's corrected rows replace their games."),
        "aliases": (bool, "Add the aliases that an export carries. For admins."),
    },
)
def upload() -> Response:
    """Any format, known by its content. 201 if a game was stored and none was refused, 422 if any
    was refused, and otherwise 200. One refused game never stops the others."""
    checking, asked = _switch("check"), request.args
    allowed = taking(corrections=_switch("update"), aliases=_switch("aliases"))
    store, limits, files = current_store(), current_limits(), _files()
    choices = Choices.parse(
        asked.get("encoding", ""), asked.get("dates", ""), asked.getlist("columns")
    )
    choices = replace(choices, tables=remembered(store))
    pieces = (one for name, data in files for one in pieces_of_bytes(data, name, limits, choices))
    if game := request.args.get("replace"):
        return _report([replace_own(game, pieces, dry_run=checking)])
    work = check_games if checking else partial(import_games, by=current_user().name)
    with closing(work(store, pieces, workers=cores(), taking=allowed)) as entries:
        return _report(entries)


def _switch(name: str) -> bool:
    value = _SWITCH.get(request.args.get(name, "").lower())
    if value is None:
        raise Refusal("bad-switch", say('"{name}" must be true or false.', name=name))
    return value


def _report(entries: Iterable[GameReport]) -> Response:
    """The status depends on the last game too, so a long report waits on disk, not in memory."""
    statuses: set[Status] = set()
    records, said = NewRecords(current_store()), current_language().render_all
    with ExitStack() as unless_sent:
        body = unless_sent.enter_context(SpooledTemporaryFile(MB))
        body.write(b'{"games": [')
        for entry in records.watching(entries):
            body.write(b",\n" * bool(statuses) + json.dumps(said(entry.to_json())).encode())
            statuses.add(entry.status)
        body.write(f'], "records": {json.dumps(said(records.to_json()))}}}\n'.encode())
        status = 422 if "refused" in statuses else 201 if "stored" in statuses else 200
        size = body.tell()
        body.seek(0)
        if size <= MB:
            return Response(body.read(), status, mimetype="application/json")
        unless_sent.pop_all()
    return Response(FileWrapper(body), status, mimetype="application/json", direct_passthrough=True)


def _files() -> list[tuple[str, bytes]]:
    """curl calls a raw body a form, so only multipart is ever parsed as one."""
    name = request.args.get("name") or "upload"
    if request.mimetype != "multipart/form-data" or "boundary" not in request.mimetype_params:
        return [(name, request.get_data())]
    files = [(one.filename or name, one.read()) for one in request.files.getlist("file")]
    files += [(name, text.encode()) for text in request.form.getlist("file")]
    if not files:
        raise Refusal(
            "no-file", say("Send the log in the multipart field `file`, or as the raw body.")
        )
    return files
