"""The grammar of the header: from its lines to a `Header`."""

import re
from datetime import date, time
from functools import lru_cache, partial
from typing import Final, cast

from analyzer.formats.notation.dates import read_date
from analyzer.formats.notation.lines import Line, without_bullet
from analyzer.formats.notation.naming import Roster, find_sector, sector_of, unknown
from analyzer.formats.notation.place_syntax import read_places
from analyzer.formats.notation.quoting import (
    DASHES,
    is_quoted,
    items,
    name_of,
    quote,
    restore,
    shown,
    without_stop,
)
from analyzer.formats.notation.times import read_minutes, read_time, time_in
from analyzer.formats.notation.vocabulary import AND_WORDS, CHOICES, KEYS, RING_KINDS, SOFT_KEYS
from analyzer.formats.reading import past_limit
from analyzer.game.log import (
    MAX_PLAYERS,
    MIN_PLAYERS,
    Detail,
    Ending,
    Header,
    Origin,
    PackRef,
    Placement,
    RingSector,
    Variant,
)
from analyzer.game.map import PLACES
from analyzer.game.names import SPECIAL_SECTORS, T_SECTORS, fold, person_key
from analyzer.limits import Limits
from analyzer.problems import Fix, Problem, Refusal
from analyzer.words import listed, phrase, say, term

_PLACE: Final = re.compile(
    r"(?i)(?: (?:at|przy|na|za) | ?@ ?| ?\((?:at )?| )(t ?[0-9]+(?: ?[-/] ?t? ?[0-9]+)?)\)?$"
)
AND: Final = re.compile(rf"(?i)(?:^| )(?:{'|'.join(AND_WORDS)}|&) ")
_PACK_HASH: Final = re.compile(r"(?i)(?: ?@ ?| \(?)([0-9a-f]{6,64})\)?$")
_RING_RANGE: Final = re.compile(r"(?i)t([1-6]) ?(?:-|to) ?t([1-6])")
_SHORT_LAST_WORD: Final = re.compile(r"(?i) (?:\w|jr|sr)\.$")
# A player may go unquoted by any other key: a verb after it shows that the line is a turn.
_RESERVED: Final = frozenset(KEYS.values()) - {"bots", "seed", "setup", *SOFT_KEYS}
# Keys whose lines add up. Any other may stand twice only if it says the same.
_REPEATABLE: Final = ("note", "tags")


def read_players(line: Line, game: list[Line], limits: Limits) -> tuple[str, ...]:
    """The game's other lines show whether a closing dot, or an `and`, is part of a name."""
    typed = items(line.value)
    if typed and typed[-1].endswith("."):
        typed[-1] = _last_name(typed[-1], game)
    if typed and AND.search(typed[-1]):
        others = [f"{one.key} {one.value}".casefold() for one in game if one is not line]
        if len(typed) == 1 or not any(typed[-1].casefold() in other for other in others):
            typed[-1:] = items(AND.sub(",", typed[-1]))
    typed = [text for text in typed if text]
    names = [checked_name(text, limits) for text in typed]
    if not MIN_PLAYERS <= len(names) <= MAX_PLAYERS:
        raise Refusal(
            "player-count",
            say(
                "A game has {least} to {most} players, and this line names "
                "{count}. Put commas between the names, like `players: Ola, Marek`.",
                least=MIN_PLAYERS,
                most=MAX_PLAYERS,
                count=len(names),
            ),
        )
    keys = [person_key(name) for name in names]
    for at, text in enumerate(typed):
        if keys[at] in keys[:at]:
            raise Refusal(
                "same-player-twice",
                say(
                    "{text} is listed twice. Tell the two apart, say with an initial. "
                    "People unknown are `?1`, `?2` and so on.",
                    text=shown(text),
                ),
            )
        if keys[at] in _RESERVED and not is_quoted(text):
            raise Refusal(
                "name-is-a-key",
                say(
                    "{text} is also a key of the notation. Put the name in double quotes.",
                    text=shown(text),
                ),
                (Fix(text, quote(text)),),
            )
    return tuple(names)


def _last_name(text: str, game: list[Line]) -> str:
    """The name that closes the line, whose dot may be its own or a full stop."""
    used = {fold(without_bullet(line.key)) for line in game}
    if fold(text) in used:
        return text
    if fold(text[:-1]) not in used and _SHORT_LAST_WORD.search(text):
        return text
    return without_stop(text)


def checked_name(text: str, limits: Limits) -> str:
    name = name_of(text)
    if not name:
        raise Refusal("empty-name", say("A name is empty. Write it, or take its quotes away."))
    if len(name) > limits.name_characters:
        raise past_limit(say("The name {name}", name=shown(text)), "name_characters", limits)
    return name


class HeaderReader:
    """Takes a game's header lines, in any order."""

    def __init__(self, roster: Roster | None, limits: Limits) -> None:
        self._roster = roster
        self._limits = limits
        self._seen: dict[str, Line] = {}
        self._words: dict[str, str] = {}
        self._lists: dict[str, list[str]] = {"ships": [], "tags": [], "bots": [], "note": []}
        self._sectors: tuple[Placement, ...] = ()
        self._ring: tuple[RingSector, ...] = ()
        self._date: date | None = None
        self._time: time | None = None
        self._minutes: int | None = None
        self._winners: tuple[int, ...] = ()
        self._ranks: tuple[int, ...] = ()
        self._pack: PackRef | None = None
        self._seed: int | None = None

    def lines(self) -> dict[str, int]:
        return {key: line.number for key, line in self._seen.items()}

    def states_detail(self) -> bool:
        return "detail" in self._words

    def add(self, line: Line) -> None:
        key, value = line.kind, without_stop(line.value)
        if not value and key == "ref" and line.comment:
            typed = f"#{line.comment}"
            message = say(
                "`#` starts a comment, which leaves this `ref` empty. Put it in double quotes."
            )
            raise Refusal("empty-name", message, (Fix(typed, quote(typed)),))
        if not value:
            return
        earlier = self._seen.get(key)
        if earlier is not None and key not in _REPEATABLE:
            if fold(without_stop(earlier.value)) == fold(value):
                return
            raise Refusal(
                "repeated-key",
                say(
                    "This game has `{key}` on line {line} already. Keep one of the two. "
                    "If another game starts here, it needs a `players` line.",
                    key=key,
                    line=earlier.number,
                ),
            )
        if key not in SOFT_KEYS:
            self._seen.setdefault(key, line)
        self._read(key, value, line)
        self._seen.setdefault(key, line)

    def _read(self, key: str, value: str, line: Line) -> None:
        if key in CHOICES:
            self._words[key] = _choice(key, value)
        elif key in ("game", "place", "note"):
            self._add_text(key, _free_text(line.value))
        elif key == "ref":
            self._words[key] = checked_name(value, self._limits)
        elif key in self._lists:
            self._lists[key] += [checked_name(item, self._limits) for item in items(value)]
        elif key == "sectors":
            self._sectors = read_sectors(value)
        elif key == "ring":
            self._ring = read_ring(value)
        elif key == "date":
            self._date = read_date(value)
            self._time = self._time or time_in(value)
        elif key == "time":
            self._time = read_time(value)
        elif key == "duration":
            self._minutes = read_minutes(value)
        elif key == "places" and self._roster is not None:
            self._ranks = read_places(value, self._roster)
        elif key == "winner" and self._roster is not None:
            self._winners = _read_winners(value, self._roster)
        elif key == "pack":
            self._pack = self._read_pack(value)
        elif key == "seed":
            self._seed = _read_seed(value)

    def _add_text(self, key: str, text: str) -> None:
        if key != "note":
            self._words[key] = text
        elif text:
            self._lists[key].append(text)

    def _read_pack(self, value: str) -> PackRef:
        hashed = _PACK_HASH.search(value)
        name = checked_name(value[: hashed.start()] if hashed else value, self._limits)
        return PackRef(name, hashed.group(1).lower() if hashed else "")

    def header(self, players: tuple[str, ...], titles: list[str], detail: Detail) -> Header:
        """`titles` are the lines above the header. `detail` stands unless a line states one."""
        words = self._words
        title = words.get("game") or (titles[0] if titles else "")
        return Header(
            players=players,
            sectors=self._sectors,
            ring=self._ring,
            variant=cast(Variant, words.get("variant", "standard")),
            order_known=words.get("order") != "unknown",
            date=self._date,
            winners=self._winners,
            ended=cast(Ending | None, words.get("ended")),
            origin=cast(Origin, words.get("origin", "played")),
            detail=cast(Detail, words.get("detail", detail)),
            pack=self._pack,
            ref=words.get("ref", ""),
            title=title,
            place=words.get("place", ""),
            ships=tuple(self._lists["ships"]),
            tags=tuple(dict.fromkeys(self._lists["tags"])),
            notes=(*[one for one in titles if one != title], *self._lists["note"]),
            bots=tuple(self._lists["bots"]),
            seed=self._seed,
            ranks=self._ranks,
            minutes=self._minutes,
            time=self._time,
        )


def _free_text(value: str) -> str:
    return name_of(value) if is_quoted(value) else restore(value)


def _choice(key: str, value: str) -> str:
    choice = CHOICES[key].get(fold(name_of(value)))
    if choice is None:
        choices = list(dict.fromkeys(CHOICES[key].values()))
        advice = say("Write one of: {choices}.", choices=", ".join(choices))
        fault = partial(phrase("{text} is not a value of `{key}`."), key=key)
        raise unknown(f"bad-{key}", value, fault, choices, advice)
    return choice


@lru_cache(maxsize=4096)
def read_sectors(value: str) -> tuple[Placement, ...]:
    sectors: list[Placement] = []
    for item in items(AND.sub(",", value.translate(DASHES))):
        place = _PLACE.search(item)
        sector = sector_of(item[: place.start()] if place else item)
        if sector not in SPECIAL_SECTORS:
            raise Refusal(
                "bad-sectors",
                say(
                    "`sectors` lists only the special sectors, so leave out {sector}. "
                    "The T sectors in play go on a `ring` line.",
                    sector=term(sector),
                ),
            )
        one = Placement(sector, _place(place.group(1)) if place else "")
        for other in sectors:
            if other.sector == sector:
                raise Refusal(
                    "bad-sectors", say("{sector} is listed twice. Keep one.", sector=term(sector))
                )
            if one.place and other.place == one.place:
                raise Refusal(
                    "bad-sectors",
                    say(
                        "{first} and {second} cannot both lie at {place}. Move one.",
                        first=term(other.sector),
                        second=term(sector),
                        place=one.place,
                    ),
                )
        sectors.append(one)
    return tuple(sectors)


def _place(text: str) -> str:
    names = [f"T{number}" for number in re.findall("[0-9]+", text)]
    for place in ("-".join(names), "-".join(reversed(names))):
        if place in PLACES:
            return place
    raise Refusal(
        "bad-sectors",
        say(
            "{text} is not a place. Name one of T1 to T6, or two neighbours like T1-T2.",
            text=shown(text),
        ),
    )


@lru_cache(maxsize=64)
def read_ring(value: str) -> tuple[RingSector, ...]:
    ring: list[RingSector] = []
    for item in items(value.translate(DASHES)):
        span = _RING_RANGE.fullmatch(item)
        if span and span.group(1) < span.group(2):
            names = T_SECTORS[int(span.group(1)) - 1 : int(span.group(2))]
            ring += [RingSector(name) for name in names]
            continue
        name, _, rest = item.partition(" ")
        sector, kind = find_sector(name) or "", RING_KINDS.get(fold(rest).strip("()"))
        if sector not in T_SECTORS or (rest and kind is None):
            raise Refusal(
                "bad-ring",
                say(
                    "{text} is not a T sector. Write the ring like `T1 trade, T2 turret, T4`.",
                    text=shown(item),
                ),
            )
        ring.append(RingSector(sector, "trade" if kind == "trade" else "turret" if kind else ""))
    if len({one.sector for one in ring}) < len(ring):
        raise Refusal("bad-ring", say("A T sector is listed twice. Keep one."))
    return tuple(ring)


def ring_out_of_order(ring: tuple[RingSector, ...], game: list[Line]) -> list[Problem]:
    """A T sector's number is its place, so a list may start anywhere but must go round in order."""
    names = [one.sector for one in ring]
    drops = sum([names[at - 1] > name for at, name in enumerate(names)])
    if drops in (0, 1, len(names) - 1):
        return []
    line = next(one for one in game if one.kind == "ring" and one.value)
    message = say(
        "The map has these in the order {sectors}, as a T sector's number is its place in the "
        "ring. If they lay as you list them, number them clockwise throughout the log.",
        sectors=listed(sorted(names)),
    )
    in_order = ", ".join([f"{name} {kind}".strip() for name, kind in sorted(ring)])
    fixes = (Fix(restore(without_stop(line.value)), in_order),)
    return [Problem("warning", line.number, "ring-order", message, fixes)]


def _read_winners(value: str, roster: Roster) -> tuple[int, ...]:
    seats: set[int] = set()
    for item in items(value):
        names = [item] if roster.find(item) is not None else items(AND.sub(",", item))
        seats.update([roster.seat(name) for name in names])
    return tuple(sorted(seats))


def _read_seed(value: str) -> int:
    if not re.fullmatch(r"-?[0-9]{1,19}", value) or abs(int(value)) >= 2**63:
        raise Refusal(
            "bad-number", say("{text} is not a seed. Write a whole number.", text=shown(value))
        )
    return int(value)
