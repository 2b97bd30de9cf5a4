"""Which games are meant. The options of commands, query strings and OpenAPI all come from here."""

import re
from calendar import monthrange
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date as Date
from typing import Annotated, Any, Final, Literal, NamedTuple, get_args

from analyzer.game.log import MAX_PLAYERS, MIN_PLAYERS, Detail, Ending, Origin, Variant
from analyzer.game.names import SECTORS, fold, person_key, sector_name
from analyzer.problems import Refusal, with_suggestion
from analyzer.words import joined, say

_YES: Final = ("1", "true", "yes", "on")
_NO: Final = ("0", "false", "no", "off")
_BARE: Final = "translate(strip_accents({}), 'łøđħı', 'lodhi')"
# The keys of the people whom a name means. Accents are ignored unless someone has just that name.
_PEOPLE: Final = f"""(SELECT coalesce(list(person) FILTER (key = ?), list(person)) FROM (
    SELECT key, target_key AS person FROM aliases WHERE kind = 'player'
    UNION SELECT DISTINCT player_key, player_key FROM seats
) WHERE {_BARE.format("key")} = {_BARE.format("?")})"""
_HOLDER: Final = f"""game_id IN (SELECT game_id FROM sectors JOIN seats USING (game_id)
    WHERE sector = ? AND holder = seat AND list_contains({_PEOPLE}, player_key))"""


Kind = Literal["text", "choice", "count", "sector", "first day", "last day", "switch", "ids"]


class Filter(NamedTuple):
    """How one filter is given. `value` is what help calls its value."""

    kind: Kind
    value: str
    about: str
    choices: tuple[str, ...] = ()


@dataclass(frozen=True)
class Filters:
    """`unfinished` is for statistics to honour: `where` leaves no game out for it."""

    origin: Annotated[
        str, Filter("choice", "ORIGIN", "Where the games come from.", (*get_args(Origin), "all"))
    ] = "all"
    players: Annotated[int | None, Filter("count", "N", "Games of this many players.")] = None
    player: Annotated[str | None, Filter("text", "NAME", "Games that this person played in.")] = (
        None
    )
    sector: Annotated[
        str | None, Filter("sector", "NAME", "Games with this sector on the map.")
    ] = None
    variant: Annotated[
        str | None, Filter("choice", "VARIANT", "Games of this variant.", get_args(Variant))
    ] = None
    pack: Annotated[
        str | None, Filter("text", "PACK", "Games under this rules pack: its name or hash.")
    ] = None
    tag: Annotated[str | None, Filter("text", "TAG", "Games with this tag.")] = None
    since: Annotated[
        Date | None,
        Filter("first day", "DATE", "Games played on or after this day, month or year."),
    ] = None
    until: Annotated[
        Date | None,
        Filter("last day", "DATE", "Games played on or before this day, month or year."),
    ] = None
    ended: Annotated[
        str | None, Filter("choice", "HOW", "Games that ended in this way.", get_args(Ending))
    ] = None
    unfinished: Annotated[
        bool,
        Filter("switch", "", "Statistics also count games that ended early or that a player left."),
    ] = False
    detail: Annotated[
        str | None, Filter("choice", "DETAIL", "Games noted in this much detail.", get_args(Detail))
    ] = None
    winner: Annotated[str | None, Filter("text", "NAME", "Games that this person won.")] = None
    ids: Annotated[
        tuple[str, ...] | None,
        Filter("ids", "IDS", "These games: whole ids, with commas between them."),
    ] = None
    holder: Annotated[
        str | None,
        Filter("text", "NAME", "Games at whose end this person held the sector that you name."),
    ] = None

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
            message = say(
                "since ({since}) is after until ({until}). Swap them.",
                since=str(filters.since),
                until=str(filters.until),
            )
            raise Refusal("bad-filter", message)
        if filters.holder and not filters.sector:
            message = say(
                "Name a sector too: the one that {player} held at the end.",
                player=filters.holder[:100],
            )
            raise Refusal("bad-filter", message)
        return filters

    def where(self) -> tuple[str, list[Any]]:
        """A condition on the `games` view, and the values for its `?` marks."""
        player, winner, holder = (
            person_key(name or "") for name in (self.player, self.winner, self.holder)
        )
        pack = (self.pack or "").lower()
        tests: list[tuple[object, str, Sequence[Any]]] = [
            (self.origin != "all", "origin = ?", [self.origin]),
            (self.players, "player_count = ?", [self.players]),
            (player, f"list_has_any(player_keys, {_PEOPLE})", [player, player]),
            (winner, f"list_has_any(winner_keys, {_PEOPLE})", [winner, winner]),
            (holder, _HOLDER, [self.sector, holder, holder]),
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


FILTERS: Final[dict[str, Filter]] = {
    name: get_args(hint)[1] for name, hint in Filters.__annotations__.items()
}
NAMES: Final = tuple(FILTERS)


def _pack_test(pack: str) -> tuple[str, list[str]]:
    """By name, by the start of a hash, or by both."""
    name, _, start = pack.replace("@", " ").rpartition(" ")
    if not re.fullmatch("[0-9a-f]{4,}", start):
        return "lower(pack) = ?", [pack]
    by_hash = "starts_with(pack_hash, ?) AND ? IN ('', lower(pack))"
    return f"(lower(pack) = ? OR {by_hash})", [pack, start, name]


def _parse(name: str, text: str) -> object:
    kind = FILTERS[name].kind
    if kind == "choice":
        return choice(name, text, FILTERS[name].choices)
    if kind == "sector":
        return sector_name(text) or choice(name, text, SECTORS)
    if kind == "count":
        if text not in map(str, range(MIN_PLAYERS, MAX_PLAYERS + 1)):
            way_on = say(
                "Give a count from {least} to {most}. `player` takes a name.",
                least=MIN_PLAYERS,
                most=MAX_PLAYERS,
            )
            raise _refusal(name, text, way_on)
        return int(text)
    if kind in ("first day", "last day"):
        return _date(name, text, first=kind == "first day")
    if kind == "switch":
        return choice(name, text, (*_YES, *_NO)) in _YES
    if kind == "ids":
        ids = tuple(text.lower().replace(",", " ").split())
        for one in ids:
            if not re.fullmatch("[0-9a-f]{16}", one):
                raise _refusal(name, one, say("Give whole game ids, with commas between them."))
        return ids
    return text


def choice(name: str, text: str, choices: Sequence[str]) -> str:
    plain = fold(text).replace("-", " ").replace("_", " ")
    if plain not in choices:
        every = say("Choose from: {choices}.", choices=", ".join(choices))
        raise _refusal(name, text, with_suggestion(every, text, choices))
    return plain


def _date(name: str, text: str, *, first: bool) -> Date:
    """A year or a month stands for its first day, or for its last."""
    iso = re.fullmatch(r"(?P<y>\d{4})(?:[-./](?P<m>\d\d?)(?:[-./](?P<d>\d\d?))?)?", text)
    parts = iso or re.fullmatch(r"(?P<d>\d\d?)\.(?P<m>\d\d?)\.(?P<y>\d{4})", text)
    if parts is None:
        way_on = say("Write a date as year-month-day: 2026-11-06, 2026-11 or 2026.")
        raise _refusal(name, text, way_on)
    try:
        year, month = int(parts["y"]), int(parts["m"] or (1 if first else 12))
        return Date(year, month, int(parts["d"] or first or monthrange(year, month)[1]))
    except ValueError:
        raise _refusal(name, text, say("The calendar has no such day.")) from None


def _refusal(name: str, text: str, way_on: str) -> Refusal:
    wrong = say('`{name}` cannot be "{text}".', name=name, text=text[:100])
    return Refusal("bad-filter", joined([wrong, way_on]))
