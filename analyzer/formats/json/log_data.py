"""A log as plain data: the shape of JSON and Parquet files, and the source of the JSON Schema."""

import datetime
from functools import lru_cache
from typing import Annotated, Any, Final, Literal

import msgspec
from msgspec import Meta

from analyzer.formats.notation.naming import MAX_NUMBER
from analyzer.game.actions import (
    HIDDEN_VERBS,
    NOBODY,
    SHEET_VERBS,
    TABLE_VERBS,
    Action,
    Outcome,
    ScoreSheet,
)
from analyzer.game.log import (
    MAX_MINUTES,
    MAX_PLAYERS,
    MIN_PLAYERS,
    Detail,
    Ending,
    Log,
    Origin,
    Turn,
    Variant,
)

FORMAT: Final = "tortuga-log"
VERSION: Final = 1

ALL_VERBS: Final = (*TABLE_VERBS, *SHEET_VERBS, *HIDDEN_VERBS)

Seat = Annotated[int, Meta(ge=0, lt=MAX_PLAYERS, description="An index into `players`.")]
Number = Annotated[int, Meta(ge=0, le=MAX_NUMBER)]
Rank = Annotated[int, Meta(ge=1, le=MAX_PLAYERS)]
Name = Annotated[str, Meta(pattern=r"\S")]
_CLOCK: Final = r"^(([01][0-9]|2[0-3]):[0-5][0-9])?$"


class _Record(msgspec.Struct, omit_defaults=True, forbid_unknown_fields=True, frozen=True):
    pass


class ScoreData(_Record, frozen=True):
    """A player's influence."""

    seat: Seat
    score: float


class HoldData(_Record, frozen=True):
    """Who controls a sector: null for nobody."""

    sector: str
    seat: Seat | None


class ActionData(_Record, frozen=True):
    """One thing that happened. A verb takes the fields that it names in the text notation."""

    verb: Annotated[str, Meta(extra_json_schema={"enum": list(ALL_VERBS)})]
    player: Seat | None = None
    sectors: tuple[str, ...] = ()
    cards: tuple[Name, ...] = ()
    amount: Number | None = None
    outcome: Outcome = ""
    irregular: bool = False
    scores: tuple[ScoreData, ...] = ()
    holds: tuple[HoldData, ...] = ()


class CommentData(_Record, frozen=True):
    """A remark, which follows this many of its turn's actions."""

    after: Annotated[int, Meta(ge=0)]
    text: str


class TurnData(_Record, frozen=True):
    """A player's turn. Seats go round without a gap: an unnoted turn has the verb `unnoted`."""

    seat: Seat
    actions: Annotated[tuple[ActionData, ...], Meta(min_length=1)]
    comments: tuple[CommentData, ...] = ()


class SectorData(_Record, frozen=True):
    """A special sector, and its place if that was noted."""

    sector: str
    place: Annotated[str, Meta(pattern=r"^(T[1-6](-T[1-6])?)?$")] = ""


class RingData(_Record, frozen=True):
    """A T sector in play."""

    sector: str
    kind: Literal["", "trade", "turret"] = ""


class PackData(_Record, frozen=True):
    """A rules pack, by its name and by its hash or the start of it."""

    name: Name
    hash: Annotated[str, Meta(pattern=r"^([0-9a-f]{6,64})?$")] = ""


class GameData(_Record, frozen=True, kw_only=True):
    """One game of Tortuga 2199. `setup` holds what precedes turn 1, and all of a result."""

    format: Literal["tortuga-log"] | None = None
    version: Literal[1] | None = None
    id: Annotated[str, Meta(description="Written for reference. A reader computes its own.")] = ""
    title: str = ""
    date: datetime.date | None = None
    time: Annotated[str, Meta(pattern=_CLOCK, description="When it began, such as 19:30.")] = ""
    minutes: Annotated[int, Meta(ge=1, le=MAX_MINUTES)] | None = None
    place: str = ""
    players: Annotated[tuple[Name, ...], Meta(min_length=MIN_PLAYERS, max_length=MAX_PLAYERS)]
    order_known: bool = True
    sectors: tuple[SectorData, ...] = ()
    ring: tuple[RingData, ...] = ()
    variant: Variant = "standard"
    origin: Origin = "played"
    detail: Detail | None = None
    pack: PackData | None = None
    ref: str = ""
    ships: tuple[Name, ...] = ()
    tags: tuple[Name, ...] = ()
    notes: tuple[str, ...] = ()
    bots: tuple[Name, ...] = ()
    seed: int | None = None
    winners: tuple[Seat, ...] = ()
    ranks: Annotated[tuple[Rank, ...], Meta(description="A result's places, by seat.")] = ()
    ended: Ending | None = None
    setup: tuple[ActionData, ...] = ()
    comments: tuple[CommentData, ...] = ()
    turns: tuple[TurnData, ...] = ()
    pack_data: Annotated[str, Meta(description="The rules pack itself, as JSON text.")] = ""


def without_nulls(value: Any) -> Any:
    """Parquet and databases give null for a field left out. A sector's holder alone may be so."""
    if isinstance(value, list):
        return [without_nulls(item) for item in value]
    if isinstance(value, dict):
        return {
            key: without_nulls(item)
            for key, item in value.items()
            if item is not None or key == "seat"
        }
    return value


def json_schema() -> dict[str, Any]:
    """The schema of a JSON file: one game, or a list of them. JSON Lines has one game a line."""
    schema = msgspec.json.decode(
        msgspec.json.encode(msgspec.json.schema(GameData | list[GameData]))
    )
    dialect = "https://json-schema.org/draft/2020-12/schema"
    return {"$schema": dialect, "title": "Tortuga Analyzer game log, version 1", **schema}


def data_of(log: Log, game_id: str = "", pack_data: str = "") -> GameData:
    header = log.header
    return GameData(
        format=FORMAT,
        version=VERSION,
        id=game_id,
        title=header.title,
        date=header.date,
        time=header.time.isoformat("minutes") if header.time else "",
        minutes=header.minutes,
        place=header.place,
        players=header.players,
        order_known=header.order_known,
        sectors=tuple(SectorData(*one) for one in header.sectors),
        ring=tuple(RingData(*one) for one in header.ring),
        variant=header.variant,
        origin=header.origin,
        detail=header.detail,
        pack=PackData(*header.pack) if header.pack else None,
        ref=header.ref,
        ships=header.ships,
        tags=header.tags,
        notes=header.notes,
        bots=header.bots,
        seed=header.seed,
        winners=header.winners,
        ranks=header.ranks,
        ended=header.ended,
        setup=tuple(map(_action_data, log.turns[0].actions)),
        comments=_comment_data(log.turns[0]),
        turns=tuple(
            TurnData(turn.seat, tuple(map(_action_data, turn.actions)), _comment_data(turn))
            for turn in log.turns[1:]
        ),
        pack_data=pack_data,
    )


def _comment_data(turn: Turn) -> tuple[CommentData, ...]:
    return tuple(CommentData(*comment) for comment in turn.comments)


@lru_cache(maxsize=16_384)
def _action_data(action: Action) -> ActionData:
    sheet = action.sheet or ScoreSheet()
    return ActionData(
        action.verb,
        None if action.player == NOBODY else action.player,
        action.sectors,
        action.cards,
        action.amount,
        action.outcome,
        action.irregular,
        tuple(ScoreData(seat, float(score)) for seat, score in sheet.scores),
        tuple(HoldData(sector, None if seat == NOBODY else seat) for sector, seat in sheet.holds),
    )
