"""Two names of one player, or of one card. Logs keep what was typed; the views join them."""

from collections.abc import Callable
from datetime import datetime
from typing import Final, Literal, NamedTuple
from unicodedata import category

from analyzer.game.names import card_key, is_anonymous, person_key
from analyzer.problems import NotFound, Refusal, with_suggestion
from analyzer.store.segments.manifest import Manifest, Record
from analyzer.words import joined, say

AliasKind = Literal["player", "card"]
KEYS: Final[dict[AliasKind, Callable[[str], str]]] = {"player": person_key, "card": card_key}
_LONGEST: Final = 1000  # it is written into every query


class NamesACard(NotFound):
    """A name was taken for a player's, and is a card's."""


class Alias(NamedTuple):
    """`name` counts as `target`, which is itself no alias."""

    kind: AliasKind
    name: str
    target: str
    added: datetime
    by: str

    @property
    def key(self) -> str:
        return KEYS[self.kind](self.name)

    @property
    def target_key(self) -> str:
        return KEYS[self.kind](self.target)


def aliases_of(manifest: Manifest) -> list[Alias]:
    found = []
    for kind, key in KEYS.items():
        links = _links(manifest, kind)
        for link in links.values():
            target, seen = link.value, {key(link.subject)}
            while key(target) in links and key(target) not in seen:
                seen.add(key(target))
                target = links[key(target)].value
            found.append(Alias(kind, link.subject, target, link.at, link.by))
    return found


def resolve(manifest: Manifest, kind: AliasKind, name: str) -> str:
    key = KEYS[kind](name)
    aliases = aliases_of(manifest)
    return next((one.target for one in aliases if (one.kind, one.key) == (kind, key)), name)


def joining(manifest: Manifest, kind: AliasKind, name: str, target: str, by: str) -> list[Record]:
    key = KEYS[kind]
    for one in (name, target):
        _check_name(kind, one)
    names = {"name": name, "target": target}
    if key(name) == key(target):
        if kind == "player":
            message = say('"{name}" and "{target}" already count as one player.', **names)
        else:
            message = say('"{name}" and "{target}" already count as one card.', **names)
        raise Refusal("bad-alias", message)
    now, wanted = resolve(manifest, kind, name), resolve(manifest, kind, target)
    if key(now) == key(name) == key(wanted):
        message = say(
            '"{target}" already counts as "{name}". Remove that alias to turn it round.', **names
        )
        raise Refusal("bad-alias", message)
    if key(now) == key(wanted):
        return []
    if key(now) != key(name):
        message = say(
            '"{name}" already counts as "{now}". Remove that alias first, or join "{now}".',
            name=name,
            now=now,
        )
        raise Refusal("bad-alias", message)
    return [manifest.record(f"{kind} alias", name, target, by)]


def parting(manifest: Manifest, kind: AliasKind, name: str, by: str) -> list[Record]:
    links = _links(manifest, kind)
    if KEYS[kind](name) not in links:
        if kind == "player" and card_key(name) in _links(manifest, "card"):
            message = say('"{name}" is not an alias of a player. It is one of a card.', name=name)
            raise NamesACard("no-such-alias", message)
        if kind == "player":
            message = say('"{name}" is not an alias of a player.', name=name)
        else:
            message = say('"{name}" is not an alias of a card.', name=name)
        known = [link.subject for link in links.values()]
        raise NotFound("no-such-alias", with_suggestion(message, name, known))
    return [manifest.record(f"{kind} alias", name, "", by)]


def _check_name(kind: AliasKind, name: str) -> None:
    if len(name) > _LONGEST:
        raise Refusal("bad-alias", say("A name of {n:,} characters is too long.", n=len(name)))
    if not KEYS[kind](name) or is_anonymous(name) or any(category(c) in ("Cc", "Cs") for c in name):
        if kind == "player":
            advice = say("To name a player that was not noted, edit the game.")
        else:
            advice = say("To name a card that was not noted, edit the game.")
        raise Refusal("bad-alias", joined([say("{text} is not a name.", text=repr(name)), advice]))


def _links(manifest: Manifest, kind: AliasKind) -> dict[str, Record]:
    records = (one for one in manifest.records if one.kind == f"{kind} alias")
    latest = {KEYS[kind](one.subject): one for one in records}
    return {key: one for key, one in latest.items() if one.value}
