"""Which games are meant. The same on the command line and in query strings."""

import re
from calendar import monthrange
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from datetime import date as Date
from typing import Any, Final

from analyzer.game.log import MAX_PLAYERS, MIN_PLAYERS
from analyzer.game.names import SECTORS, fold, person_key, sector_name
from analyzer.problems import Refusal, did_you_mean

CHOICES: Final[dict[str, tuple[str, ...]]] = {
    "origin": ("played", "example", "simulated", "all"),
    "variant": ("standard", "great hunt"),
    "ended": ("influence", "tortuga", "early"),
    "detail": ("result", "table", "full"),
}
_YES: Final = ("1", "true", "yes", "on")
_NO: Final = ("0", "false", "no", "off")
_PLAYER: Final = (
    "list_contains({}, coalesce("
    "(SELECT any_value(target_key) FROM aliases WHERE kind = 'player' AND key = ?), ?))"
)


@dataclass(frozen=True)
class Filters:
    """`unfinished` is for statistics to honour: `where` leaves no game out for it."""

    origin: str = "all"
    players: int | None = None
    player: str | None = None
    sector: str | None = None
    variant: str | None = None
    pack: str | None = None
    tag: str | None = None
    since: Date | None = None
    until: Date | None = None
    ended: str | None = None
    unfinished: bool = False
    detail: str | None = None
    winner: str | None = None
    ids: tuple[str, ...] | None = None

    @classmethod
    def parse(cls, given: Mapping[str, Any], default_origin: str = "all") -> "Filters":
        """Takes values as people type them. Empty values and other keys are passed over."""
        values: dict[str, Any] = {"origin": default_origin}
        for name in NAMES:
            value = given.get(name)
            text = ",".join(value) if isinstance(value, list | tuple) else str(value)
            text = " ".join(text.encode(errors="replace").decode().split())
            if value is not None and text:
                values[name] = _parse(name, text)
        filters = cls(**values)
        if filters.since and filters.until and filters.since > filters.until:
            message = f"since ({filters.since}) is after until ({filters.until}). Swap them."
            raise Refusal("bad-filter", message)
        return filters

    def where(self) -> tuple[str, list[Any]]:
        """A condition on the `games` view, and the values for its `?` marks."""
        player, winner = person_key(self.player or ""), person_key(self.winner or "")
        pack = (self.pack or "").lower()
        tests: list[tuple[object, str, Sequence[Any]]] = [
            (self.origin != "all", "origin = ?", [self.origin]),
            (self.players, "player_count = ?", [self.players]),
            (player, _PLAYER.format("player_keys"), [player, player]),
            (winner, _PLAYER.format("winner_keys"), [winner, winner]),
            (self.sector, "list_contains(sectors, ?)", [self.sector]),
            (self.variant, "variant = ?", [self.variant]),
            (pack, *_pack_test(pack)),
            (self.tag, "list_contains(tag_keys, ?)", [fold(self.tag or "")]),
            (self.since, "date >= ?", [self.since]),
            (self.until, "date <= ?", [self.until]),
            (self.ended, "ended_by = ?", [self.ended]),
            (self.detail, "detail = ?", [self.detail]),
            (
                self.ids is not None,
                "game_id IN (SELECT unnest(string_split(?, ',')))",
                [",".join(self.ids or ())],
            ),
        ]
        asked = [(sql, params) for given, sql, params in tests if given]
        condition = " AND ".join(sql for sql, _ in asked) or "true"
        return condition, [param for _, params in asked for param in params]

    def to_query(self) -> dict[str, str]:
        """The reverse of `parse`. It always names the origin, as pages differ in their default."""
        query = {name: str(value) for name in NAMES if (value := getattr(self, name))}
        if self.unfinished:
            query["unfinished"] = "1"
        if self.ids is not None:
            query["ids"] = ",".join(self.ids) or ","
        return query


NAMES: Final = tuple(one.name for one in fields(Filters))


def _pack_test(pack: str) -> tuple[str, list[str]]:
    """By name, by the start of a hash, or by both."""
    name, _, start = pack.replace("@", " ").rpartition(" ")
    if not re.fullmatch("[0-9a-f]{4,}", start):
        return "lower(pack) = ?", [pack]
    by_hash = "starts_with(pack_hash, ?) AND ? IN ('', lower(pack))"
    return f"(lower(pack) = ? OR {by_hash})", [pack, start, name]


def _parse(name: str, text: str) -> object:
    if name in CHOICES:
        return choice(name, text, CHOICES[name])
    if name == "sector":
        return sector_name(text) or choice(name, text, SECTORS)
    if name == "players":
        if text not in map(str, range(MIN_PLAYERS, MAX_PLAYERS + 1)):
            raise _refusal(
                name,
                text,
                f"Give a count from {MIN_PLAYERS} to {MAX_PLAYERS}. `player` takes a name.",
            )
        return int(text)
    if name in ("since", "until"):
        return _date(name, text)
    if name == "unfinished":
        return choice(name, text, (*_YES, *_NO)) in _YES
    if name == "ids":
        ids = tuple(text.lower().replace(",", " ").split())
        for one in ids:
            if not re.fullmatch("[0-9a-f]{16}", one):
                raise _refusal(name, one, "Give whole game ids, with commas between them.")
        return ids
    return text


def choice(name: str, text: str, choices: Sequence[str]) -> str:
    plain = fold(text).replace("-", " ").replace("_", " ")
    if plain not in choices:
        raise _refusal(
            name, text, f"Choose from: {', '.join(choices)}.{did_you_mean(text, choices)}"
        )
    return plain


def _date(name: str, text: str) -> Date:
    """A year or a month stands for its first day in `since`, and its last in `until`."""
    iso = re.fullmatch(r"(?P<y>\d{4})(?:[-./](?P<m>\d\d?)(?:[-./](?P<d>\d\d?))?)?", text)
    parts = iso or re.fullmatch(r"(?P<d>\d\d?)\.(?P<m>\d\d?)\.(?P<y>\d{4})", text)
    if parts is None:
        raise _refusal(name, text, "Write a date as year-month-day: 2026-11-06, 2026-11 or 2026.")
    try:
        year, month = int(parts["y"]), int(parts["m"] or (1 if name == "since" else 12))
        return Date(year, month, int(parts["d"] or (name == "since") or monthrange(year, month)[1]))
    except ValueError:
        raise _refusal(name, text, "The calendar has no such day.") from None


def _refusal(name: str, text: str, way_on: str) -> Refusal:
    return Refusal("bad-filter", f'{name} cannot be "{text[:100]}". {way_on}')
