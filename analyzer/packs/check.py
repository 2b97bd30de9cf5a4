"""Turns untrusted data into a pack, or says everything that is wrong with it."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from analyzer.game.cards.effect_syntax import parse_effect
from analyzer.game.cards.effects import steps_of
from analyzer.game.cards.playable import DECKS
from analyzer.game.figures import FIGURES, sector_figure
from analyzer.game.log import MAX_PLAYERS, MIN_PLAYERS
from analyzer.game.names import SECTORS, UNKNOWN_CARD, card_key, card_name
from analyzer.game.pack import GUESSED_ABILITIES, SOURCES, Ability, Card, Pack, pack_from_data
from analyzer.packs.maps import read_map
from analyzer.problems import Refusal, nearest, with_suggestion
from analyzer.words import joined, listed, say, term

# Of pack files. 2 added notes, abilities, maps and more effects. A file need not state it.
FORMAT = 2
PLAYER_COUNTS = tuple(str(count) for count in range(MIN_PLAYERS, MAX_PLAYERS + 1))
MAX_CARDS = 500
MAX_NAME = 100
MAX_EFFECT = 500
_MOST = 99
_OWN_SOURCES = ("box", "assumed")
_PACK_NAME = re.compile(r"[^\W_][\w.-]{0,59}")


class Fault(NamedTuple):
    """`place` is a figure's key, a card's index, `ability SECTOR`, `map N`, `format` or empty."""

    place: str | int
    message: str


def checked_pack(data: object) -> Pack:
    """The pack with exactly this content, or a `Refusal` that lists its faults."""
    if not isinstance(data, Mapping):
        raise Refusal("bad-pack", say("A rules pack must hold `name`, `figures` and `cards`."))
    messages = [fault.message for fault in faults_of(data)]
    if messages:
        raise Refusal("bad-pack", joined([say("The rules pack is faulty."), *messages[:10]]))
    return pack_from_data(data)


def faults_of(data: Mapping[str, Any]) -> Iterator[Fault]:
    name, figures, cards = data.get("name"), data.get("figures"), data.get("cards")
    if message := _format_fault(data.get("format", FORMAT)):
        yield Fault("format", message)
        return
    for message in _stray_keys(data, ("name", "figures", "cards", "abilities", "maps", "format")):
        yield Fault("", message)
    if message := name_fault(name):
        yield Fault("", message)
    if isinstance(figures, Mapping):
        yield from _figure_faults(figures)
    else:
        yield Fault("", say("`figures` must be a table of figures."))
    if isinstance(cards, list) and len(cards) <= MAX_CARDS:
        yield from _card_faults(cards)
    else:
        yield Fault("", say("`cards` must be a list of at most {most} cards.", most=MAX_CARDS))
    for key, check in (("abilities", _ability_faults), ("maps", _map_faults)):
        table = data.get(key, {})
        if isinstance(table, Mapping) and all(isinstance(one, Mapping) for one in table.values()):
            yield from check(table)
        else:
            yield Fault("", say("`{key}` must be a table that holds a table for each.", key=key))


def _format_fault(version: object) -> str:
    if type(version) is not int or version < 1:
        return say("The pack's format must be a whole number, such as {format}.", format=FORMAT)
    if version > FORMAT:
        return say(
            "This pack is in format {version}, and we read up to {format}. "
            "Update Tortuga Analyzer.",
            version=version,
            format=FORMAT,
        )
    return ""


def name_fault(name: object) -> str:
    """Why a pack cannot have this name, or nothing if it can."""
    if isinstance(name, str) and _PACK_NAME.fullmatch(name):
        return ""
    if name in (None, ""):
        return say("The pack's name is missing. Give it one word, such as `our-box`.")
    return say(
        "The pack's name, {name}, must be one word of at most 60 letters, digits, "
        "dots and dashes, such as `our-box`.",
        name=_shown(name),
    )


def _figure_faults(figures: Mapping[str, Any]) -> Iterator[Fault]:
    values = {}
    for key, figure in figures.items():
        if key not in FIGURES:
            yield Fault(
                key,
                with_suggestion(
                    say("{key} is not a figure.", key=_shown(key)), str(key)[:99], FIGURES
                ),
            )
        elif not isinstance(figure, Mapping) or set(figure) != {"value", "source"}:
            yield Fault(
                key,
                say("Figure {key}: it needs a `value` and a `source`, and nothing else.", key=key),
            )
        else:
            spec = FIGURES[key]
            wrong = [
                *_number("value", figure["value"], spec.least, spec.most),
                *_choice("source", figure["source"], SOURCES),
            ]
            yield from (
                Fault(key, say("Figure {key}, {fault}", key=key, fault=message))
                for message in wrong
            )
            if not wrong:
                values[key] = figure["value"]
    if missing := [key for key in FIGURES if key not in figures]:
        yield Fault("", say("These figures are missing: {keys}.", keys=", ".join(missing)))
    for sector in SECTORS:
        start, most = sector_figure("defence", sector), sector_figure("max_defence", sector)
        if values.get(start, 0) > values.get(most, _MOST):
            yield Fault(
                start,
                say(
                    "Figure {key}, value: it is above {other}. Change one of them.",
                    key=start,
                    other=most,
                ),
            )


def _card_faults(cards: list[Any]) -> Iterator[Fault]:
    seen = set()
    for index, card in enumerate(cards):
        name = card.get("name") if isinstance(card, Mapping) else None
        if not isinstance(name, str) or not _is_card_name(name):
            yield Fault(
                index,
                say(
                    "Card {number}, name: {name} will not do. A card needs a name of at most "
                    "{most} characters, on one line.",
                    number=index + 1,
                    name=_shown(name),
                    most=MAX_NAME,
                ),
            )
            continue
        wrong = list(_field_faults(card))
        if card_key(name) in seen:
            wrong.append(
                say("name: it is listed twice. Keep one, and count the other in `copies`.")
            )
        if card_name(name) != name:
            wrong.append(say("name: write it as {name}.", name=card_name(name)))
        seen.add(card_key(name))
        yield from (
            Fault(index, say("Card {card}, {fault}", card=term(name), fault=one)) for one in wrong
        )


def _is_card_name(name: str) -> bool:
    tidy = name == " ".join(name.split()) and name not in ("", UNKNOWN_CARD)
    return tidy and len(name) <= MAX_NAME and _is_printable(name)


def _is_printable(text: str) -> bool:
    return all(unicodedata.category(letter) not in ("Cc", "Cs") for letter in text)


def _field_faults(card: Mapping[str, Any]) -> Iterator[str]:
    yield from _stray_keys(card, Card._fields)
    yield from _choice("deck", card.get("deck"), DECKS)
    yield from _number("copies", card.get("copies", 1), 1, _MOST)
    for field in ("cost", "influence"):
        yield from _number(field, card.get(field, 0), 0, _MOST)
    for field in ("source", "name_source"):
        yield from _choice(field, card.get(field, "assumed"), SOURCES)
    yield from _text_faults(card)


def _text_faults(printed: Mapping[str, Any]) -> Iterator[str]:
    effect, note = printed.get("effect", ""), printed.get("note", "")
    if not isinstance(note, str) or len(note) > MAX_EFFECT or not _is_printable(note):
        yield say("note: it must be one line of at most {most} characters.", most=MAX_EFFECT)
    if not isinstance(effect, str) or len(effect) > MAX_EFFECT:
        yield say(
            "effect: it must be text of at most {most} characters, such as `2 crypto`.",
            most=MAX_EFFECT,
        )
        return
    try:
        parse_effect(effect)
    except Refusal as refusal:
        yield say("effect: {fault}", fault=refusal.message)


def _ability_faults(abilities: Mapping[str, Any]) -> Iterator[Fault]:
    for sector, ability in abilities.items():
        if sector not in GUESSED_ABILITIES:
            message = say(
                "{sector} has no ability that a pack can give. Those that have are {sectors}.",
                sector=_shown(sector),
                sectors=listed(map(term, GUESSED_ABILITIES)),
            )
            yield Fault(f"ability {sector}", message)
            continue
        wrong = [
            *_stray_keys(ability, Ability._fields),
            *_choice("source", ability.get("source", "assumed"), _OWN_SOURCES),
            *_text_faults({"effect": None, **ability}),
        ]
        effect = () if wrong else parse_effect(ability["effect"])
        if any(clause.trigger for clause in effect):
            wrong.append(say("effect: `when` is for cards. An ability acts when it is used."))
        if any(step.kind == "psychokinetic" for step in steps_of(effect)):
            wrong.append(say("effect: only the card Psychokinetic can have `psychokinetic`."))
        for fault in wrong:
            message = say("Ability of {sector}, {fault}", sector=term(sector), fault=fault)
            yield Fault(f"ability {sector}", message)


def _map_faults(maps: Mapping[str, Any]) -> Iterator[Fault]:
    for players, usual in maps.items():
        if players not in PLAYER_COUNTS:
            message = say("A map is for 2 to 5 players, not {players}.", players=_shown(players))
            yield Fault(f"map {players}", message)
            continue
        wrong = [
            *_stray_keys(usual, ("ring", "places", "source")),
            *_choice("source", usual.get("source", "assumed"), _OWN_SOURCES),
        ]
        texts = {key: usual.get(key, "") for key in ("ring", "places")}
        try:
            tidy = read_map(int(players), str(texts["ring"]), str(texts["places"])).to_data()
        except Refusal as refusal:
            wrong.append(refusal.message)
        else:
            wrong += [
                say("Write `{field}` as `{text}`.", field=key, text=tidy[key])
                for key, text in texts.items()
                if text != tidy[key]
            ]
        for fault in wrong:
            message = say("Map for {players} players: {fault}", players=players, fault=fault)
            yield Fault(f"map {players}", message)


def _stray_keys(table: Mapping[str, Any], known: tuple[str, ...]) -> Iterator[str]:
    for key in table:
        if key not in known:
            lack, close = (
                say("{key}: there is no such field.", key=_shown(key)),
                nearest(str(key)[:99], known),
            )
            hint = (
                say("Did you mean {choice}?", choice=close)
                if close
                else say("Use {fields}.", fields=", ".join(known))
            )
            yield joined([lack, hint])


def _number(field: str, value: object, least: int, most: int) -> Iterator[str]:
    if type(value) is not int or not least <= value <= most:
        yield say(
            "{field}: {value} must be a whole number from {least} to {most}.",
            field=field,
            value=_shown(value),
            least=least,
            most=most,
        )


def _choice(field: str, value: object, choices: tuple[str, ...]) -> Iterator[str]:
    if value not in choices:
        wrong = say(
            "{field}: {value} must be one of {choices}.",
            field=field,
            value=_shown(value),
            choices=", ".join(choices),
        )
        yield with_suggestion(wrong, str(value)[:99], choices)


def _shown(value: object) -> str:
    return say("a blank") if value in (None, "") else f'"{str(value)[:60]}"'
