"""A pack as an owner types it: in any spelling, and with only what they know."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any
from unicodedata import normalize

from analyzer.game.cards.effect_words import idle_parts
from analyzer.game.cards.playable import DECKS
from analyzer.game.names import card_name, fold, sector_name
from analyzer.game.pack import Card, Pack, pack_from_data
from analyzer.packs.check import PLAYER_COUNTS, Fault, faults_of
from analyzer.packs.maps import read_map
from analyzer.packs.shipped import stand_in
from analyzer.problems import Problem, Refusal
from analyzer.words import joined, listed, say, term

_DECK_SPELLINGS = {fold(deck): deck for deck in DECKS} | {
    "starting": "start",
    "t market": "T",
    "system failure": "failure",
}
_LISTED = 10
_WHOLE = re.compile(r"\+?([0-9]{1,9})(?:[.,]0*)?")


def typed_pack(data: Mapping[str, Any]) -> Pack | list[Fault]:
    """What is left out stays as in the stand-in, and what has no source came from the box."""
    whole = dict(data)
    base = stand_in().to_data()
    figures, cards = data.get("figures", {}), data.get("cards") or base["cards"]
    if isinstance(name := data.get("name"), str):
        whole["name"] = _tidy(name)
    if isinstance(figures, Mapping):
        whole["figures"] = base["figures"] | {
            figure_key(key): _figure(figure) for key, figure in figures.items()
        }
    if isinstance(cards, list):
        whole["cards"] = [typed_card(card) if isinstance(card, Mapping) else card for card in cards]
    if whole.pop("format", "") != "":
        whole["format"] = _whole(data["format"])
    if isinstance(abilities := data.get("abilities"), Mapping):
        whole["abilities"] = {ability_key(key): _ability(one) for key, one in abilities.items()}
    if isinstance(maps := data.get("maps"), Mapping):
        whole["maps"] = {map_key(key): _map(map_key(key), one) for key, one in maps.items()}
    if faults := list(faults_of(whole)):
        return faults
    pack = pack_from_data(whole)
    return list(_false_claims(pack)) or pack


def typed_or_refused(data: Mapping[str, Any]) -> Pack:
    pack = typed_pack(data)
    if isinstance(pack, Pack):
        return pack
    raise Refusal("bad-pack", joined(fault.message for fault in pack))


def with_figures(pack: Pack, name: str, from_box: Mapping[str, str]) -> Pack:
    """A copy of a pack under a name, with some figures read off the box."""
    data = pack.to_data()
    return typed_or_refused({**data, "name": name, "figures": data["figures"] | dict(from_box)})


def oversights(pack: Pack) -> Iterator[Problem]:
    """Sources that an owner has most likely set wrongly, so that facts and guesses are mixed up."""
    if names := _still_assumed(pack):
        text = say(
            "Changed, but still marked `assumed`: {names}. If that came from your box, set the "
            "source to `box`: an assumed card never scores in a table log.",
            names=_some(names),
        )
        yield Problem("warning", None, "still-assumed", text)
    invented = {
        card._replace(source="box", name_source="box")
        for card in stand_in().cards
        if card.name_source == "assumed"
    }
    if names := [card.name for card in pack.cards if card in invented]:
        text = say(
            "Counted as from your box, but these cards are our inventions: {names}. Delete them, "
            "or set their source to `assumed`. A blank source means `box`.",
            names=_some(names),
        )
        yield Problem("warning", None, "invented-card", text)
    effects = {card.name: card.effect for card in pack.cards}
    effects |= {sector: ability.effect for sector, ability in pack.abilities.items()}
    for name, effect in effects.items():
        for remark in idle_parts(effect):
            text = say("{name} counts as approximate: {remark}", name=term(name), remark=remark)
            yield Problem("warning", None, "idle-step", text)


def _some(names: list[str]) -> str:
    return listed([term(name[:40]) for name in names], _LISTED)


def _still_assumed(pack: Pack) -> list[str]:
    base = stand_in()
    names = [
        key
        for key, figure in pack.figures.items()
        if figure.source == "assumed" and figure != base.figures[key]
    ]
    return names + [
        card.name for card in pack.cards if card.source == "assumed" and not _is_ours(card)
    ]


def _is_ours(card: Card) -> bool:
    """Ours lose copies as they give way to printed ones, and that changes nothing about them."""
    ours = stand_in().card(card.name)
    return ours is not None and card == ours._replace(copies=min(card.copies, ours.copies))


def figure_key(text: str) -> str:
    return re.sub(r"[ -]", "_", fold(text))


def ability_key(text: str) -> str:
    return sector_name(text) or text


def map_key(text: str) -> str:
    """`3`, from that or from `3 players`."""
    return str(_whole(fold(text).removesuffix("players").removesuffix("graczy")))


def _ability(typed: Any) -> Any:
    if isinstance(typed, str):
        typed = {"effect": typed}
    if not isinstance(typed, Mapping):
        return typed
    return _with_tidy_note({"effect": "", **typed, "source": _source(typed.get("source"))})


def _map(players: str, typed: Any) -> Any:
    if not isinstance(typed, Mapping):
        return typed
    usual = dict(typed)
    ring, places = (_commas(usual.get(key, "")) for key in ("ring", "places"))
    with suppress(Refusal):  # the check says what is wrong
        if players in PLAYER_COUNTS:
            usual |= read_map(int(players), ring, places).to_data()
    return usual | {"source": _source(typed.get("source"))}


def _commas(value: Any) -> str:
    return ", ".join(map(str, value)) if isinstance(value, list) else str(value)


def _with_tidy_note(fields: dict[str, Any]) -> dict[str, Any]:
    return (
        fields | {"note": _tidy(fields["note"])} if isinstance(fields.get("note"), str) else fields
    )


def _figure(figure: Any) -> dict[str, Any]:
    fields = dict(figure) if isinstance(figure, Mapping) else {"value": figure}
    return fields | {"value": _whole(fields.get("value")), "source": _source(fields.get("source"))}


def typed_card(typed: Mapping[str, Any]) -> dict[str, Any]:
    card = {key: value for key, value in typed.items() if value != ""}
    card |= {key: _whole(card[key]) for key in ("copies", "cost", "influence") if key in card}
    card["source"] = _source(card.get("source"))
    if isinstance(deck := card.get("deck"), str):
        card["deck"] = _DECK_SPELLINGS.get(fold(deck)) or sector_name(deck) or deck
    if isinstance(name := card.get("name"), str):
        card["name"] = card_name(_tidy(name))
        known = stand_in().card(name)
        if known is not None and known.name_source != "assumed":
            card["name_source"] = known.name_source
        else:
            card["name_source"] = "box" if card["source"] == "box" else "assumed"
    return _with_tidy_note(card)


def _tidy(name: str) -> str:
    """Names go into the hash, which must not depend on how a system encodes accents."""
    return " ".join(normalize("NFC", name).split())


def _whole(value: Any) -> Any:
    """`3`, `"3"` and a spreadsheet's `3.0` are one number. Anything else is left for the check."""
    match = _WHOLE.fullmatch(str(value).strip())
    return int(match[1]) if match else value


def _source(value: Any) -> Any:
    return (fold(value) or "box") if isinstance(value, str) else value or "box"


def _false_claims(pack: Pack) -> Iterator[Fault]:
    """Only what the rulebook or the reviews really say may name them as its source."""
    base = stand_in()
    if pack.name.casefold() == base.name and pack.hash != base.hash:
        yield Fault(
            "", say("`{name}` is the shipped pack's name. Give yours another one.", name=base.name)
        )
    remedy = say("Write `box` if you read it off the components, or else `assumed`.")
    for key, figure in pack.figures.items():
        if figure.source in ("rulebook", "reported") and figure != base.figures[key]:
            claim = say(
                "Figure {key}, source: {value} is not {source}.",
                key=key,
                value=figure.value,
                source=figure.source,
            )
            yield Fault(key, joined([claim, remedy]))
    for index, card in enumerate(pack.cards):
        if card.source in ("rulebook", "reported") and card != base.card(card.name):
            claim = say(
                "Card {card}, source: this is not {source}.", card=card.name, source=card.source
            )
            yield Fault(index, joined([claim, remedy]))
