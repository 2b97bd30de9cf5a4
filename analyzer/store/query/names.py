"""What the stored games say of names: which exist, and which two may be one."""

from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import combinations
from typing import Final, NamedTuple

from analyzer.game.names import UNKNOWN_CARD, fold
from analyzer.problems import NotFound, Refusal, with_suggestion
from analyzer.store.aliases import KEYS, AliasKind, NamesACard, resolve
from analyzer.store.query.snapshot import Snapshot
from analyzer.words import phrase, say

# Pairs grow with the square of this, so only the most used names are compared.
_MOST_NAMES: Final = 400
_A_CARD: Final = "SELECT 1 FROM cards WHERE card_key = ? LIMIT 1"
_TYPED: Final = "FROM games WHERE origin IN ('played', 'example')"
_UNKNOWN: Final = {
    "player": phrase('No stored game has a player "{name}".'),
    "card": phrase('No stored game has a card "{name}".'),
}


class Suggestion(NamedTuple):
    """`name` is the rarer of the two."""

    kind: AliasKind
    name: str
    target: str
    reason: str
    games: int
    target_games: int


def suggest(snapshot: Snapshot, in_packs: dict[str, str]) -> list[Suggestion]:
    """`in_packs` holds the packs' cards by key, of which no two are one card."""
    return [*_pairs(snapshot, "player", {}), *_pairs(snapshot, "card", in_packs)]


def check_joinable(snapshot: Snapshot, kind: AliasKind, name: str, target: str) -> None:
    keys = [KEYS[kind](resolve(snapshot.manifest, kind, one)) for one in (name, target)]
    if keys[0] == keys[1]:
        return
    table = "seats" if kind == "player" else "cards"
    used = dict(snapshot.rows(f"SELECT {kind}_key, min({kind}) FROM {table} GROUP BY 1"))
    # The target may be a new name, which is how a player is renamed.
    if keys[0] not in used:
        if kind == "player" and snapshot.rows(_A_CARD, [KEYS["card"](name)]):
            message = say('No stored game has a player "{name}". It is a card.', name=name)
            raise NamesACard("no-such-player", message)
        unknown = _UNKNOWN[kind](name=name)
        raise NotFound(f"no-such-{kind}", with_suggestion(unknown, name, used.values()))
    together = "SELECT game_id FROM games WHERE list_has_all(player_keys, [?, ?]) LIMIT 1"
    if kind == "player" and (met := snapshot.rows(together, keys)):
        raise Refusal(
            "bad-alias",
            say(
                '"{name}" and "{target}" both played in game {game}, so they are two people. '
                "If that is a mistake, edit that game first.",
                name=name,
                target=target,
                game=met[0][0],
            ),
        )


def _pairs(snapshot: Snapshot, kind: AliasKind, certain: dict[str, str]) -> Iterator[Suggestion]:
    table = "seats" if kind == "player" else "cards"
    names = snapshot.rows(
        f"SELECT {kind}_key, min({kind}), count(DISTINCT game_id) FROM {table} "
        f"WHERE {kind}_key <> ? AND game_id IN (SELECT game_id {_TYPED}) GROUP BY 1 "
        f"ORDER BY 3 DESC, length(min({kind})) DESC, 1 LIMIT {_MOST_NAMES}",
        [UNKNOWN_CARD],
    )
    met = set()
    if kind == "player":
        tables = snapshot.rows(f"SELECT DISTINCT player_keys {_TYPED}")
        met = {frozenset(pair) for (keys,) in tables for pair in combinations(keys, 2)}
    names += [
        (key, certain[key], 0) for key in sorted(certain.keys() - {key for key, _, _ in names})
    ]
    names.sort(key=lambda one: one[0] not in certain)
    for (key, target, games), (rare_key, name, rare_games) in combinations(names, 2):
        if rare_key in certain or frozenset((key, rare_key)) in met:
            continue
        if reason := _likeness(fold(name), fold(target)):
            yield Suggestion(kind, name, target, reason, rare_games, games)


def _likeness(one: str, other: str) -> str:
    short, long = sorted((one, other), key=len)
    if one == other:
        return say("they differ only in accents")
    if [*filter(str.isalnum, one)] == [*filter(str.isalnum, other)] != []:
        return say("they differ only in spaces or punctuation")
    if [*filter(str.isdigit, one)] != [*filter(str.isdigit, other)]:
        return ""  # Player 1 is not Player 2
    if len(short) >= 3 and long.startswith(short):
        return say("one is the start of the other")
    if len(short) >= 4 and sorted(one) == sorted(other):
        return say("they have the same letters in another order")
    matcher = SequenceMatcher(None, one, other)
    close = matcher.real_quick_ratio() > 0.8 and matcher.quick_ratio() > 0.8
    return say("they are spelled almost alike") if close and matcher.ratio() > 0.8 else ""
