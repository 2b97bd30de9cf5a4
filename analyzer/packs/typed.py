"""A pack as an owner types it: in any spelling, and with only what they know."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from analyzer.game.cards.playable import DECKS
from analyzer.game.names import card_name, fold, sector_name
from analyzer.game.pack import Pack, pack_from_data
from analyzer.game.problems import Refusal
from analyzer.packs.check import Fault, faults_of
from analyzer.packs.shipped import stand_in

_DECK_SPELLINGS = {fold(deck): deck for deck in DECKS} | {
    "starting": "start",
    "t market": "T",
    "system failure": "failure",
}
_WHOLE = re.compile(r"\+?([0-9]{1,9})(?:[.,]0*)?")


def typed_pack(data: Mapping[str, Any]) -> Pack | list[Fault]:
    """What is left out stays as in the stand-in, and what has no source came from the box."""
    whole = dict(data)
    base = stand_in().to_data()
    figures, cards = data.get("figures", {}), data.get("cards") or base["cards"]
    if isinstance(figures, Mapping):
        whole["figures"] = base["figures"] | {
            figure_key(key): _figure(figure) for key, figure in figures.items()
        }
    if isinstance(cards, list):
        whole["cards"] = [_card(card) if isinstance(card, Mapping) else card for card in cards]
    if faults := list(faults_of(whole)):
        return faults
    pack = pack_from_data(whole)
    return list(_false_claims(pack)) or pack


def with_figures(pack: Pack, name: str, from_box: Mapping[str, str]) -> Pack:
    """A copy of a pack under a name, with some figures read off the box."""
    data = pack.to_data()
    corrected = typed_pack({**data, "name": name, "figures": data["figures"] | dict(from_box)})
    if isinstance(corrected, Pack):
        return corrected
    raise Refusal("bad-pack", " ".join(fault.message for fault in corrected))


def still_assumed(pack: Pack) -> list[str]:
    """What an owner has changed but left marked `assumed`, which is most likely an oversight."""
    base = stand_in()
    names = [
        key
        for key, figure in pack.figures.items()
        if figure.source == "assumed" and figure != base.figures[key]
    ]
    return names + [
        card.name
        for card in pack.cards
        if card.source == "assumed" and card != base.card(card.name)
    ]


def figure_key(text: str) -> str:
    return re.sub(r"[ -]", "_", fold(text))


def _figure(figure: Any) -> dict[str, Any]:
    fields = dict(figure) if isinstance(figure, Mapping) else {"value": figure}
    return fields | {"value": _whole(fields.get("value")), "source": _source(fields.get("source"))}


def _card(typed: Mapping[str, Any]) -> dict[str, Any]:
    card = {key: value for key, value in typed.items() if value != ""}
    card |= {key: _whole(card[key]) for key in ("copies", "cost", "influence") if key in card}
    card["source"] = _source(card.get("source"))
    if isinstance(deck := card.get("deck"), str):
        card["deck"] = _DECK_SPELLINGS.get(fold(deck)) or sector_name(deck) or deck
    if isinstance(name := card.get("name"), str):
        card["name"] = card_name(" ".join(name.split()))
        known = stand_in().card(name)
        if known is not None and known.name_source != "assumed":
            card["name_source"] = known.name_source
        else:
            card["name_source"] = "box" if card["source"] == "box" else "assumed"
    return card


def _whole(value: Any) -> Any:
    """`3`, `"3"` and a spreadsheet's `3.0` are one number. Anything else is left for the check."""
    match = _WHOLE.fullmatch(str(value).strip())
    return int(match[1]) if match else value


def _source(value: Any) -> Any:
    return (fold(value) or "box") if isinstance(value, str) else value or "box"


def _false_claims(pack: Pack) -> Iterator[Fault]:
    """Only what the rulebook or the reviews really say may name them as its source."""
    base = stand_in()
    if pack.name == base.name and pack.hash != base.hash:
        yield Fault("", f"`{base.name}` is the shipped pack's name. Give yours another one.")
    remedy = "Write `box` if you read it off the components, or else `assumed`."
    for key, figure in pack.figures.items():
        if figure.source in ("rulebook", "reported") and figure != base.figures[key]:
            yield Fault(
                key, f"Figure {key}, source: {figure.value} is not {figure.source}. {remedy}"
            )
    for index, card in enumerate(pack.cards):
        if card.source in ("rulebook", "reported") and card != base.card(card.name):
            yield Fault(index, f"Card {card.name}, source: this is not {card.source}. {remedy}")
