"""Joining two names of one player, or of one card."""

from functools import lru_cache

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from analyzer.problems import Refusal
from analyzer.service.recording import card_names, groups
from analyzer.store import Store
from analyzer.store.aliases import AliasKind
from analyzer.store.query.names import Suggestion
from analyzer.words import say, say_n
from dashboards.auth.access import admin, costly_work, reader
from dashboards.web.context import current_limits, current_store, current_user
from dashboards.web.language import current_language

blueprint = Blueprint("aliases", __name__, url_prefix="/aliases")


@blueprint.get("")
@reader
def page(problem: str = "") -> str:
    store = current_store()
    cards = card_names.remembered(store)
    return render_template(
        "games/aliases.html",
        aliases=store.aliases(),
        suggestions=_suggestions(store, store.version),
        names={
            "player": groups.known_players(store),
            "card": sorted({*cards.bought, *cards.hunted}, key=current_language().sort_key),
        },
        problem=problem,
    )


@lru_cache(maxsize=2)
def _suggestions(store: Store, _version: str) -> list[Suggestion]:
    """Every name is compared with every other, which takes seconds when there are hundreds."""
    with costly_work():
        return store.suggest_aliases()


@blueprint.post("")
@admin
def join() -> ResponseReturnValue:
    """An alias changes the figures of everyone's games, so it is an admin's to make."""
    name, target = request.form.get("name", ""), request.form.get("target", "")
    try:
        if max(len(name), len(target)) > (most := current_limits().name_characters):
            said = say_n(
                "A name may have {n} character at most.",
                "A name may have {n} characters at most.",
                most,
            )
            raise Refusal("name-too-long", said)
        current_store().add_alias(_kind(), name, target, current_user().name)
    except Refusal as refusal:
        return page(refusal.message), 422
    flash(say("{name} now counts as {target}.", name=name, target=target), "success")
    return redirect(url_for(".page"), 303)


@blueprint.post("/remove")
@admin
def part() -> ResponseReturnValue:
    name = request.form.get("name", "")
    current_store().remove_alias(_kind(), name, current_user().name)
    flash(say("{name} counts apart again.", name=name), "success")
    return redirect(url_for(".page"), 303)


def _kind() -> AliasKind:
    return "card" if request.form.get("kind") == "card" else "player"
