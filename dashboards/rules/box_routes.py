"""The editor in which an owner enters the box: figures, cards, abilities and maps."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from analyzer.game.cards.effect_words import effect_words, idle_parts
from analyzer.game.figures import FIGURES
from analyzer.game.names import card_key
from analyzer.game.pack import GUESSED_ABILITIES, Pack
from analyzer.packs.check import MAX_EFFECT, MAX_NAME, PLAYER_COUNTS
from analyzer.packs.entries import is_invented, progress
from analyzer.problems import NotFound, Refusal, with_suggestion
from analyzer.service import own_box
from analyzer.service.recording.card_names import remembered
from analyzer.words import joined, say, term
from dashboards.api.openapi import api
from dashboards.auth.access import admin, reader
from dashboards.rules.labels import DECK_NAMES, FIRST_FIGURES, NOT_SOLD, later_figures
from dashboards.rules.vocabulary import vocabulary
from dashboards.web.context import current_store
from dashboards.web.language import current_language

blueprint = Blueprint("box", __name__)

_CARD_FIELDS = ("name", "copies", "cost", "effect", "influence", "note")


class ReadBack(NamedTuple):
    """An effect in plain words with any remark on it, or else what is wrong with it."""

    valid: bool
    words: str


@blueprint.app_template_global()
def read_back(effect: str, ability: bool = False) -> ReadBack:
    if len(effect) > MAX_EFFECT:
        return ReadBack(False, say("An effect has at most {most} characters.", most=MAX_EFFECT))
    try:
        return ReadBack(True, joined([effect_words(effect, ability), *idle_parts(effect)]))
    except Refusal as refusal:
        return ReadBack(False, refusal.message)


@blueprint.get("/api/rules/effect")
@reader
@api(
    "A card's effect in plain words, or what is wrong with it",
    {"valid": bool, "words": str},
    query={
        "text": (str, "The effect, such as `2 crypto; draw 1`."),
        "of": (str, "`ability` for a sector's ability. By default it is a card's effect."),
    },
)
def effect() -> dict[str, Any]:
    return read_back(request.args.get("text", ""), request.args.get("of") == "ability")._asdict()


@blueprint.get("/rules/box/cards")
@admin
def cards() -> str:
    card = _entered().card(request.args.get("card", ""))
    typed = card._asdict() | {"was": card.name} if card and card.source == "box" else {}
    return _deck_page(typed)


@blueprint.post("/rules/box/cards")
@admin
def enter_card() -> ResponseReturnValue:
    store, deck, form = current_store(), _deck(), request.form
    try:
        with own_box.entering(store) as entries:
            if "remove" in form:
                entries.remove_card(store.default_pack(), form["remove"])
                done = say("{card} is taken out.", card=term(form["remove"][:MAX_NAME]))
            elif "whole" in form:
                entries.whole_decks = [one for one in entries.whole_decks if one != deck]
                entries.whole_decks += [deck] if form["whole"] else []
                done = say("The deck is updated.")
            else:
                typed = {key: form.get(key, "").strip() for key in _CARD_FIELDS} | {"deck": deck}
                card = entries.enter_card(store.default_pack(), typed, form.get("was", ""))
                done = say("{card} is entered.", card=term(card.name))
    except Refusal as refusal:
        return _deck_page(form, refusal.message), 400
    flash(done, "success")
    return redirect(url_for(".cards", deck=deck), 303)


@blueprint.get("/rules/box/figures")
@admin
def figures(error: str = "") -> str:
    return _page("figures", error, specs=FIGURES, first=FIRST_FIGURES, later=later_figures())


@blueprint.post("/rules/box/figures")
@admin
def enter_figures() -> ResponseReturnValue:
    typed = {key: request.form[key].strip() or None for key in FIGURES if _is_changed(key)}
    return _enter("figures", typed, figures)


@blueprint.get("/rules/box/abilities")
@admin
def abilities(error: str = "") -> str:
    return _page("abilities", error, guesses=GUESSED_ABILITIES)


@blueprint.post("/rules/box/abilities")
@admin
def enter_abilities() -> ResponseReturnValue:
    return _enter("abilities", _rows(list(GUESSED_ABILITIES), "effect", "note"), abilities)


@blueprint.get("/rules/box/maps")
@admin
def maps(error: str = "") -> str:
    return _page("maps", error, counts=PLAYER_COUNTS)


@blueprint.post("/rules/box/maps")
@admin
def enter_maps() -> ResponseReturnValue:
    return _enter("maps", _rows(list(PLAYER_COUNTS), "ring", "places"), maps)


@blueprint.post("/rules/box/discard")
@admin
def discard() -> ResponseReturnValue:
    own_box.discard(current_store())
    flash(say("The entries that were not saved are discarded."), "success")
    return redirect(url_for("rules.rules"), 303)


def _entered() -> Pack:
    return own_box.entries(current_store()).over(current_store().default_pack())


def _deck() -> str:
    deck = request.values.get("deck") or next(iter(DECK_NAMES))
    if deck not in DECK_NAMES:
        message = say('There is no deck "{deck}".', deck=deck[:40])
        raise NotFound("no-such-deck", with_suggestion(message, deck[:40], DECK_NAMES))
    return deck


def _is_changed(field: str) -> bool:
    """A form says what each field held, so that it undoes nothing entered on another phone."""
    return field in request.form and request.form[field] != request.form.get(f"was {field}", "")


def _rows(keys: list[str], *fields: str) -> dict[str, dict[str, str] | None]:
    """The rows that were changed, with None for one that was emptied."""
    rows = {
        key: {field: request.form.get(f"{field} {key}", "").strip() for field in fields}
        for key in keys
        if any(_is_changed(f"{field} {key}") for field in fields)
    }
    return {key: row if any(row.values()) else None for key, row in rows.items()}


def _enter(part: str, typed: Mapping[str, Any], page: Callable[[str], str]) -> ResponseReturnValue:
    try:
        with own_box.entering(current_store()) as entries:
            entries.enter(current_store().default_pack(), part, typed)
    except Refusal as refusal:
        return page(refusal.message), 400
    return redirect(url_for("rules.rules", _anchor="own-pack"), 303)


def _page(name: str, error: str, **context: object) -> str:
    words = vocabulary(current_language().code)
    return render_template(
        f"rules/{name}.html", pack=_entered(), error=error, vocabulary=words, **context
    )


def _deck_page(typed: Mapping[str, Any], error: str = "") -> str:
    pack, deck, decks = _entered(), _deck(), list(DECK_NAMES)
    held = [card for card in pack.cards if card.deck == deck]
    return _page(
        "cards",
        error,
        deck=deck,
        deck_names=DECK_NAMES,
        next_deck=decks[(decks.index(deck) + 1) % len(decks)],
        progress=progress(pack, deck),
        is_sold=deck not in NOT_SOLD,
        is_whole=deck in own_box.entries(current_store()).whole_decks,
        real=[card for card in held if not is_invented(card)],
        invented=[card for card in held if is_invented(card)],
        names=_names(pack, deck),
        typed=typed,
    )


def _names(pack: Pack, deck: str) -> dict[str, int]:
    """The names to offer: the rulebook's and the logs'. Each has its copies, if those are known."""
    real = [card for card in pack.cards if not is_invented(card)]
    names = {
        card.name: card.copies if deck in ("start", "failure") else 0
        for card in real
        if card.deck == deck and card.source != "box"
    }
    logs, taken = remembered(current_store()), {card_key(card.name) for card in real}
    seen = logs.hunted if deck == "hunt" else () if deck in NOT_SOLD else logs.bought
    return names | {name: 0 for name in seen if card_key(name) not in taken}
