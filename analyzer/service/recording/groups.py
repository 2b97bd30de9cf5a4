"""Who is playing, and on which map: remembered from last time, and checked like a typed header."""

from collections.abc import Mapping
from typing import Final

from analyzer.formats import read_text, write_text
from analyzer.game.actions import NOBODY, PASS
from analyzer.game.log import MAX_PLAYERS, MIN_PLAYERS, Header, Log, Placement, Turn
from analyzer.game.map import PLACES, placed
from analyzer.game.names import LABORATORY, MINES, SPECIAL_SECTORS, SYSTEM_SHELL, WRECK_BAY, fold
from analyzer.game.pack import Pack, UsualMap
from analyzer.limits import Limits
from analyzer.problems import Refusal, has_error
from analyzer.service.recording.draft import Draft
from analyzer.store import Store
from analyzer.words import joined, say, term

_FIRST_FOUR: Final = (WRECK_BAY, LABORATORY, SYSTEM_SHELL, MINES)
_FIRST_TIME: Final = Header((), tuple(map(Placement, _FIRST_FOUR)))

_LATEST: Final = """
    SELECT game_id, epoch(added) AS added, added_by = $1 AS own FROM games
    WHERE origin = 'played'
    QUALIFY row_number() OVER (
        PARTITION BY detail = 'result', player_count = 5, len(sectors) = 0
        ORDER BY own DESC, added DESC, date DESC NULLS LAST
    ) = 1
"""
_PEOPLE: Final = """
    SELECT mode(player) AS name FROM seats
    WHERE player_key IS NOT NULL AND game_id IN (SELECT game_id FROM games WHERE origin = 'played')
    GROUP BY player_key ORDER BY count(*) DESC, player_key LIMIT 200
"""


def last_group(store: Store, drafts: list[Draft], by: str) -> tuple[Header, dict[int, Header]]:
    """The set-up that this user last recorded or added, or else anyone's.

    Also the same with the map to start from for each number of players.
    """
    known = [((True, draft.changed), draft.header) for draft in drafts if draft.by == by]
    for row in store.query(_LATEST, [by]).to_pylist():
        known.append(((bool(row["own"]), row["added"]), store.game(row["game_id"]).log.header))
    known.sort(key=lambda one: one[0], reverse=True)
    headers = [*(header for _, header in known), _FIRST_TIME]
    counts, pack = range(MIN_PLAYERS, MAX_PLAYERS + 1), store.default_pack()
    by_count = {count: _set_up_for(count, headers, pack) for count in counts}
    return by_count[max(MIN_PLAYERS, len(headers[0].players))], by_count


def sectors_needed(players: int, pack: Pack) -> int:
    usual = pack.maps.get(players, UsualMap()).places
    return len(usual or (SPECIAL_SECTORS if players == MAX_PLAYERS else _FIRST_FOUR))


def _set_up_for(players: int, headers: list[Header], pack: Pack) -> Header:
    """The sectors of the last game with as many, laid as the pack says, or else as before."""
    last, usual = headers[0], pack.maps.get(players, UsualMap())
    fitting = [one for one in headers if len(one.sectors) == sectors_needed(players, pack)]
    in_play = fitting[0].sectors if fitting else tuple(map(Placement, SPECIAL_SECTORS))
    mapped = next(filter(_has_map, [*fitting, *headers]))
    sectors = _laid_like(placed(mapped.sectors), in_play)
    if usual.places:
        clockwise = sorted(sectors, key=lambda one: one.place)
        sectors = usual.lay(tuple(Placement(one.sector) for one in clockwise))
    elif usual.ring:
        sectors = usual.within_reach(placed(sectors))
    ring = usual.ring or (fitting[0].ring if fitting else ()) or mapped.ring
    return Header(last.players, sectors, ring, last.variant, place=last.place)


def _has_map(header: Header) -> bool:
    """The result form asks which sectors were in play, but not where they lay."""
    if header.detail == "result":
        return any(one.place for one in header.sectors)
    return bool(header.sectors)


def _laid_like(
    earlier: tuple[Placement, ...], in_play: tuple[Placement, ...]
) -> tuple[Placement, ...]:
    """Each sector where it lay earlier, and a new one in the place of one that is gone."""
    places, names = dict(earlier), [one.sector for one in in_play]
    freed = (place for sector, place in earlier if sector not in names)
    return placed(tuple(Placement(name, places.get(name) or next(freed, "")) for name in names))


def known_players(store: Store) -> list[str]:
    return [row["name"] for row in store.query(_PEOPLE).to_pylist()]


def placements(places: Mapping[str, str]) -> tuple[Placement, ...]:
    """Clockwise from T1, and without the places where they are the usual ones."""
    taken: dict[str, str] = {}
    for sector, place in places.items():
        if place not in PLACES:
            raise Refusal(
                "bad-place", say("{sector} needs a place such as T1 or T1-T2.", sector=term(sector))
            )
        if (other := taken.setdefault(place, sector)) != sector:
            raise Refusal(
                "place-taken",
                say(
                    "{first} and {second} both lie at {place}. Move one.",
                    first=term(other),
                    second=term(sector),
                    place=place,
                ),
            )
    noted = tuple(Placement(taken[place], place) for place in sorted(taken))
    usual = tuple(Placement(one.sector) for one in noted)
    return usual if placed(usual) == noted else noted


def check_players(players: tuple[str, ...]) -> None:
    if not MIN_PLAYERS <= len(players) <= MAX_PLAYERS:
        raise Refusal(
            "player-count",
            say("Name {least} to {most} players.", least=MIN_PLAYERS, most=MAX_PLAYERS),
        )
    for seat, name in enumerate(players):
        if fold(name) in map(fold, players[:seat]):
            raise Refusal(
                "same-name",
                say("Two players are called {player}. Add an initial to one.", player=name),
            )


def checked(header: Header, limits: Limits) -> Header:
    """The header as it will read back, so that a finished game is never refused for its set-up."""
    check_players(header.players)
    if not header.sectors:
        raise Refusal("no-sectors", say("Give each special sector that is in play its place."))
    text = write_text(Log(header, [Turn(NOBODY, []), Turn(0, [PASS])]))
    reading = next(read_text(text, limits=limits))
    if reading.log is None or has_error(reading.problems):
        raise Refusal("bad-set-up", joined(problem.message for problem in reading.problems))
    return reading.log.header
