"""Every rule, figure and card with its source, and the forms that correct them."""

from io import BytesIO
from typing import Any

from flask import Blueprint, flash, redirect, render_template, request, send_file, url_for
from flask.typing import ResponseReturnValue

from analyzer.formats.packs.pack_files import pack_as_csv, pack_as_toml, read_pack
from analyzer.game.cards.playable import DECKS, faults
from analyzer.game.figures import FIGURES
from analyzer.game.pack import Pack
from analyzer.packs import stand_in
from analyzer.packs.diff import differences
from analyzer.packs.typed import oversights, with_figures
from analyzer.problems import Refusal
from analyzer.service import rereading
from analyzer.store import Filters
from dashboards.api.openapi import api
from dashboards.auth.access import admin, costly, reader
from dashboards.manual.manual_pages import inline_html
from dashboards.rules.rule_tables import rules_by_topic
from dashboards.web.context import current_limits, current_store, current_user

blueprint = Blueprint("rules", __name__)

_SECTOR_KEYS = [key for key in FIGURES if key.startswith("influence_")]
_PACK = {"pack": (str, "A pack's name or hash. By default, the one that new logs are read under.")}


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
    return {**pack.to_data(), "hash": pack.hash, "rules": listed}


@blueprint.get("/rules/template.<any(csv, toml):kind>")
@reader
def template(kind: str) -> ResponseReturnValue:
    pack = _chosen()
    data = (pack_as_csv if kind == "csv" else pack_as_toml)(pack, _own_name(pack))
    media_type = "text/csv" if kind == "csv" else "application/toml"
    return send_file(BytesIO(data), media_type, as_attachment=True, download_name=f"pack.{kind}")


@blueprint.post("/rules/figures")
@admin
@costly
def correct_figures() -> ResponseReturnValue:
    """First shows what would change. The same form, sent again with `confirm`, does it."""
    store, base, form = current_store(), _chosen(), request.form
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
    if not form.get("confirm"):
        return render_template(
            "rules/preview.html",
            base=base,
            pack=pack,
            specs=FIGURES,
            found=[one for one in differences(base, pack) if one.subject in FIGURES],
            report=rereading.preview(store, pack, Filters()),
        )
    store.add_pack(pack, default=True, by=current_user().name)
    message = f"New logs are now read under {pack.name}."
    if form["confirm"] == "all":
        report = rereading.reread(store, pack, Filters(), current_user().name)
        message += f" Stored games read again: {sum(one.refused is None for one in report)}."
    flash(message, "success")
    return redirect(url_for(".rules"), 303)


@blueprint.post("/rules/packs")
@admin
@costly
def install() -> ResponseReturnValue:
    upload = request.files.get("file")
    pack = read_pack(upload.read() if upload else b"", current_limits())
    if not isinstance(pack, Pack):
        return _page(_chosen(), pack_problems=pack), 400
    current_store().add_pack(pack, by=current_user().name)
    flash(
        f"Installed {pack.name}. To read logs under it, choose “See what would change” below.",
        "success",
    )
    for warning in oversights(pack):
        flash(warning.message.replace("`", ""), "warning")
    return redirect(url_for(".rules", pack=pack.hash), 303)


def _chosen() -> Pack:
    wanted = request.values.get("pack", "").strip()
    return current_store().pack(wanted) if wanted else current_store().default_pack()


def _own_name(pack: Pack) -> str:
    return "our-box" if pack.name == stand_in().name else pack.name


def _page(pack: Pack, **problems: object) -> str:
    store = current_store()
    decks = {deck: [card for card in pack.cards if card.deck == deck] for deck in DECKS}
    return render_template(
        "rules/rules.html",
        pack=pack,
        packs=store.packs(),
        default=store.default_pack(),
        own_name=_own_name(pack),
        unplayable=faults(pack),
        specs=FIGURES,
        sector_keys=_SECTOR_KEYS,
        other_keys=[key for key, spec in FIGURES.items() if spec.table and key not in _SECTOR_KEYS],
        decks={deck: cards for deck, cards in decks.items() if cards},
        topics=rules_by_topic(),
        markdown=inline_html,
        **problems,
    )
