"""Every rule, figure and card with its source, and the way from a changed pack to using it."""

from io import BytesIO
from typing import Any

from flask import Blueprint, flash, redirect, render_template, request, send_file, url_for
from flask.typing import ResponseReturnValue

from analyzer.formats.packs.carried_packs import pack_from_json
from analyzer.formats.packs.pack_files import pack_as_csv, pack_as_toml, read_pack
from analyzer.game.cards.playable import faults
from analyzer.game.figures import FIGURES
from analyzer.game.pack import GUESSED_ABILITIES, Pack
from analyzer.packs.coverage import coverage
from analyzer.packs.diff import differences
from analyzer.packs.entries import progress
from analyzer.packs.shipped import own_name
from analyzer.packs.typed import typed_or_refused, with_figures
from analyzer.problems import Refusal
from analyzer.service import own_box, rereading
from analyzer.store import Filters
from analyzer.words import joined, say
from dashboards.api.openapi import api
from dashboards.auth.access import admin, costly, reader
from dashboards.rules.labels import DECK_NAMES, FIRST_FIGURES
from dashboards.rules.preview import preview_page
from dashboards.rules.rule_tables import rules_by_topic
from dashboards.web.context import current_limits, current_store, current_user
from dashboards.web.language import current_language

blueprint = Blueprint("rules", __name__)
blueprint.add_app_template_global(coverage, "pack_coverage")

_SECTOR_KEYS = [key for key in FIGURES if key.startswith("influence_")]
_PACK = {"pack": (str, "A pack's name or hash. By default, the one that new logs are read under.")}


@blueprint.app_template_global()
def pack_in_use() -> Pack:
    return current_store().default_pack()


@blueprint.app_template_global()
def pack_labels() -> dict[str, str]:
    """By hash, for a list to choose from."""
    return {one.pack.hash: one.label() for one in own_box.versions(current_store())}


@blueprint.get("/rules")
@reader
def rules() -> str:
    return _page(_chosen())


@blueprint.get("/api/rules")
@reader
@api(
    "The rules, and a pack's figures and cards, each with its source",
    {
        "name": str,
        "hash": str,
        "rules": [{"topic": str, "label": str, "text": str, "source": str}],
        "figures": object,
        "cards": [{"name": str, "deck": str, "cost": int, "effect": str, "source": str}],
        "abilities": object,
        "maps": object,
        "coverage": object,
    },
    query=_PACK,
)
def rules_json() -> dict[str, Any]:
    pack = _chosen()
    listed = [
        {"topic": topic, **rule._asdict()}
        for topic, rules in rules_by_topic().items()
        for rule in rules
    ]
    data = {"abilities": {}, "maps": {}, **pack.to_data()}
    return {**data, "hash": pack.hash, "rules": listed, "coverage": coverage(pack).to_json()}


@blueprint.get("/rules/template.<any(csv, toml):kind>")
@reader
def template(kind: str) -> ResponseReturnValue:
    pack = _chosen()
    data = (pack_as_csv if kind == "csv" else pack_as_toml)(
        pack, own_name(pack), current_language().render
    )
    media_type = "text/csv" if kind == "csv" else "application/toml"
    return send_file(BytesIO(data), media_type, as_attachment=True, download_name=f"pack.{kind}")


@blueprint.post("/rules/figures")
@admin
@costly
def correct_figures() -> ResponseReturnValue:
    """First shows what would change. The same form, sent again with `confirm`, does it."""
    base, form = _chosen(), request.form
    from_box = {
        key: form[key]
        for key, spec in FIGURES.items()
        if spec.table
        and key in form
        and (form[key].strip() != str(base.values[key]) or key in form.getlist("checked"))
    }
    try:
        pack = with_figures(base, form.get("name", "").strip(), from_box)
    except Refusal as refusal:
        return _page(base, figure_error=refusal.message), 400
    return _save(pack) if form.get("confirm") else preview_page(pack)


@blueprint.post("/rules/packs")
@admin
@costly
def install() -> ResponseReturnValue:
    """With `preview`, as from our own form, nothing is installed until that page is confirmed."""
    upload = request.files.get("file")
    pack = read_pack(upload.read() if upload else b"", current_limits())
    if not isinstance(pack, Pack):
        return _page(_chosen(), pack_problems=pack), 400
    if request.form.get("preview"):
        return preview_page(pack)
    current_store().add_pack(pack, by=current_user().name)
    flash(
        say("Installed {pack}. It is not in use until you save it here.", pack=pack.name), "success"
    )
    return redirect(url_for(".preview", pack=pack.hash), 303)


@blueprint.get("/rules/preview")
@admin
@costly
def preview() -> str:
    """Of a pack that the store has, or else of what was entered in the editor."""
    if request.args.get("pack"):
        return preview_page(_chosen())
    return preview_page(
        typed_or_refused(own_box.entries(current_store()).over(_chosen()).to_data())
    )


@blueprint.post("/rules/save")
@admin
@costly
def save() -> ResponseReturnValue:
    """The form carries the pack itself, so that what is saved is what was shown."""
    form, store = request.form, current_store()
    pack = pack_from_json(form.get("data", ""))
    try:
        # A pack that the store has keeps its hash, however it came to be written.
        if pack.hash not in [one.hash for one in store.packs()] or form.get("name") != pack.name:
            pack = typed_or_refused(pack.to_data() | {"name": form.get("name", pack.name)})
    except Refusal as refusal:
        return preview_page(pack, refusal.message), 400
    if store.default_pack().hash not in (form.get("in_use"), pack.hash):
        notice = say("Another pack was saved meanwhile. Here is what yours would change in it.")
        return preview_page(pack, notice), 409
    return _save(pack)


def _save(pack: Pack) -> ResponseReturnValue:
    store, by = current_store(), current_user().name
    own_box.save(store, pack, by)
    said = [say("{pack} is saved, and new logs are now read under it.", pack=pack.name)]
    if request.form.get("confirm") == "all":
        report = rereading.reread(store, pack, Filters(), by)
        count = sum(one.refused is None for one in report)
        said.append(say("Stored games read again: {count}.", count=count))
    flash(joined(said), "success")
    return redirect(url_for(".rules"), 303)


def _chosen() -> Pack:
    wanted = request.values.get("pack", "").strip()
    return current_store().pack(wanted) if wanted else current_store().default_pack()


def _editor() -> dict[str, object]:
    """How far the owner has come. Only an admin is shown what is not saved yet."""
    pack = in_use = current_store().default_pack()
    fault = ""
    try:
        if current_user().is_admin:
            pack = own_box.entries(current_store()).over(in_use)
    except Refusal as refusal:
        fault = refusal.message
    return {
        "pack": pack,
        "fault": fault,
        "unsaved": len({(one.part, one.subject) for one in differences(in_use, pack)}),
        "figures": (sum(map(pack.is_certain, FIRST_FIGURES)), len(FIRST_FIGURES)),
        "decks": [progress(pack, deck) for deck in DECK_NAMES],
    }


def _page(pack: Pack, **problems: object) -> str:
    store = current_store()
    decks = {deck: [card for card in pack.cards if card.deck == deck] for deck in DECK_NAMES}
    return render_template(
        "rules/rules.html",
        pack=pack,
        versions=own_box.versions(store),
        editor=_editor(),
        deck_names=DECK_NAMES,
        guesses=GUESSED_ABILITIES,
        default=store.default_pack(),
        own_name=own_name(pack),
        unplayable=faults(pack),
        specs=FIGURES,
        sector_keys=_SECTOR_KEYS,
        other_keys=[key for key, spec in FIGURES.items() if spec.table and key not in _SECTOR_KEYS],
        decks={deck: cards for deck, cards in decks.items() if cards},
        topics=rules_by_topic(),
        **problems,
    )
