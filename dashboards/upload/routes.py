"""Uploading logs: the page that checks before it stores, and `POST /api/games`."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from functools import partial
from hashlib import sha256
from io import BytesIO
from typing import Any, Final, Literal, NamedTuple

from flask import (
    Blueprint,
    Response,
    current_app,
    flash,
    redirect,
    render_template,
    request,
    send_file,
    url_for,
)
from flask.sansio.blueprints import BlueprintSetupState
from flask.typing import ResponseReturnValue

from analyzer.formats import Piece, crib, pieces_of_bytes, read_bytes
from analyzer.formats.containers.archive import ZIP
from analyzer.formats.containers.decoding import ENCODINGS, decode, encoding_of
from analyzer.formats.registry import PARQUET
from analyzer.formats.spreadsheets.workbook_writer import XLSX_TYPE
from analyzer.limits import MB
from analyzer.problems import NotFound, Refusal
from analyzer.service.intake import check_games, import_games
from analyzer.service.new_records import NewRecords
from analyzer.service.renaming import players_listed
from analyzer.sim.batches import cores
from analyzer.words import say, say_n
from dashboards.auth.access import costly_work, member, public, reader, require_owner
from dashboards.jobs import starting as jobs
from dashboards.upload.form import posted_choices, posted_text, taking
from dashboards.upload.marking import repaired
from dashboards.upload.outcome import EDITABLE_CHARACTERS, TYPED, outcome_of
from dashboards.upload.waiting import Upload, Waiting
from dashboards.web.context import current_limits, current_store, current_user, request_int, site_of
from dashboards.web.errors import status_of
from dashboards.web.language import current_language

blueprint = Blueprint("upload", __name__, url_prefix="/upload")

# Work that ends within this is answered directly, and longer work gets a page of progress.
_PATIENCE_SECONDS: Final = 2.0
_SHEET_TYPES: Final = {"xlsx": XLSX_TYPE, "csv": "text/csv"}


class _Sent(NamedTuple):
    """The key of an upload's job."""

    token: str
    storing: bool


@blueprint.record_once
def _make_room(setup: BlueprintSetupState) -> None:
    limit = site_of(setup.app).settings.limits.upload_mb * MB  # type: ignore[arg-type]
    setup.app.extensions["tortuga.uploads"] = Waiting(2 * limit)


@blueprint.context_processor
def _share_with_templates() -> dict[str, object]:
    return {"encodings": ENCODINGS, "crib": crib}


blueprint.add_app_template_global(players_listed)


def _waiting() -> Waiting:
    waiting: Waiting = current_app.extensions["tortuga.uploads"]
    return waiting


@blueprint.get("")
@member
def page() -> str:
    return render_template("upload/page.html", text="")


@blueprint.post("")
@member
def send() -> ResponseReturnValue:
    text, storing = posted_text(), request.form.get("do") == "store"
    try:
        if fix := request.form.get("fix"):
            text = repaired(text, fix)
        upload, loaded = _upload(text)
        text = upload.text
        if not upload.files and len(text) <= EDITABLE_CHARACTERS:
            with costly_work():
                return _answer(_run(upload, "", storing, None), upload, loaded)
        token = _waiting().keep(upload)
        title = say("Storing the upload") if storing else say("Checking the upload")
        job = jobs.submit(title, partial(_run, upload, token, storing), key=_Sent(token, storing))
    except Refusal as refusal:
        shown = render_template("upload/page.html", text=text, problem=refusal.message)
        return shown, status_of(refusal)
    job.wait(_PATIENCE_SECONDS)
    return redirect(url_for(".progress", job_id=job.id), 303)


@blueprint.get("/jobs/<job_id>")
@member
def progress(job_id: str) -> ResponseReturnValue:
    job = jobs.get(job_id)
    require_owner(job.owner)
    if not isinstance(job.key, _Sent):
        raise NotFound("unknown-job", say("That job is no upload."))
    shown = job.to_json()
    if shown["status"] != "done" or not isinstance(job.result, dict):
        return render_template(
            "upload/progress.html",
            job=current_language().render_all(shown),
            storing=job.key.storing,
        )
    try:
        upload = _waiting().get(job.result["held"], current_user().name)
    except NotFound:
        upload = Upload(job.owner, "", [])
    return _answer(job.result, upload, "")


@blueprint.get("/blank.<any(xlsx, csv):kind>")
@public
def blank(kind: Literal["xlsx", "csv"]) -> Response:
    from analyzer.formats.spreadsheets.blank import blank_sheet

    data, name = BytesIO(blank_sheet(kind, current_language().render)), f"tortuga-log.{kind}"
    return send_file(data, _SHEET_TYPES[kind], as_attachment=True, download_name=name)


@blueprint.get("/season.<any(xlsx, csv):kind>")
@public
def season(kind: Literal["xlsx", "csv"]) -> Response:
    from analyzer.formats.score_tables.blank import blank_season

    data, name = BytesIO(blank_season(kind, current_language().render)), f"tortuga-season.{kind}"
    return send_file(data, _SHEET_TYPES[kind], as_attachment=True, download_name=name)


@blueprint.get("/sheet")
@reader
def sheet() -> str:
    return render_template("upload/sheet.html", players=request_int("players", 4, low=2, high=5))


def _upload(text: str) -> tuple[Upload, str]:
    """A lone text file goes into the page's field, where it can be put right.

    With the upload comes the fingerprint of such a file's text. While the field still has that
    text, nothing typed is lost when the next file takes its place.
    """
    owner, loaded = current_user().name, request.form.get("loaded", "")
    files = [(one.filename, one.read()) for one in request.files.getlist("file") if one.filename]
    choices = posted_choices(new_files=(is_new := bool(files)))
    ticked = set() if is_new else set(request.form)  # the boxes were about the file before
    allowed = taking(corrections="update" in ticked, aliases="aliases" in ticked)
    if token := request.form.get("held"):
        files = files or _waiting().get(token, owner).files
    if files and loaded == _fingerprint(text):
        text = ""
    if (
        len(files) == 1
        and not text.strip()
        and not choices.encoding
        and (inside := _as_text(*files[0]))
    ):
        return Upload(owner, inside, [], choices), _fingerprint(inside)
    if not files and not text.strip():
        raise Refusal(
            "nothing-sent", say("There is nothing to check yet. Paste a log, or choose a file.")
        )
    seen = not is_new and request.form.get("checked") == _fingerprint(text)
    return Upload(owner, text, files, choices, allowed, seen), loaded


def _fingerprint(text: str) -> str:
    return sha256(text.strip().encode()).hexdigest()[:16]


def _as_text(name: str, data: bytes) -> str:
    """The file's text, if it is a small one in the notation whose encoding is beyond doubt."""
    if len(data) > EDITABLE_CHARACTERS or data.startswith((*ZIP, PARQUET)):
        return ""
    first = next(read_bytes(data, name, current_limits()), None)
    if first is None or first.line is None or encoding_of(BytesIO(data)).guessed:
        return ""
    text = decode(data)
    return text if first.source and first.source.rstrip() in text else ""


def _pieces(upload: Upload) -> Iterator[Piece]:
    if upload.text.strip():
        choices = replace(upload.choices, encoding="utf-8")
        yield from pieces_of_bytes(upload.text.encode(), TYPED, current_limits(), choices)
    for name, data in upload.files:
        yield from pieces_of_bytes(data, name, current_limits(), upload.choices)


def _run(upload: Upload, token: str, storing: bool, job: jobs.Job | None) -> dict[str, Any]:
    def progress(size: int, games: int) -> None:
        if job:
            note = say_n("{n:,} game so far", "{n:,} games so far", games)
            job.progress(min(size, upload.size), upload.size, note)

    # A check offers corrections and aliases whatever was ticked, and takes none.
    allowed = upload.taking if storing else upload.taking._replace(corrections=False)
    work = partial(
        partial(import_games, by=upload.owner) if storing else check_games, taking=allowed
    )
    records = NewRecords(current_store())
    with closing(work(current_store(), _pieces(upload), workers=cores(), progress=progress)) as run:
        outcome = outcome_of(records.watching(run)) | {"records": records.to_json()}
    # A file that has raised a question stays, to be read again with the answer.
    if storing and token and not (outcome["tables"] or outcome["dates_asked"]):
        _waiting().forget_files(token)
    return outcome | {"stored": storing, "held": token, "seen": upload.seen}


def _answer(outcome: dict[str, Any], upload: Upload, loaded: str) -> ResponseReturnValue:
    games, refused = outcome["games"], outcome["counts"].get("refused")
    # A warning that the user has not been shown, or an offer, keeps them on this page.
    is_settled = (
        games and (outcome["seen"] or not games[0]["problems"]) and not games[0]["may_replace"]
    )
    if outcome["stored"] and outcome["counts"] == {"stored": 1} and is_settled:
        flash(say("The game is stored."), "success")
        for record in outcome["records"]:
            flash(record["text"], "success")
        return redirect(url_for("replay.game", game_id=games[0]["id"]), 303)
    return render_template(
        "upload/page.html",
        outcome=outcome,
        text="" if outcome["stored"] and not refused else upload.text,
        files=[] if outcome["stored"] and not refused else [name for name, _ in upload.files],
        loaded=loaded,
        checked=_fingerprint(upload.text),
        choices=upload.choices,
    )
