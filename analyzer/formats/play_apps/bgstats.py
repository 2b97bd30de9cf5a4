"""BG Stats: its JSON export and `.bgsplay` files. Only the fields named here are ever read."""

from typing import Final

import msgspec

from analyzer.formats.play_apps.accounts import Seated
from analyzer.formats.play_apps.plays import Play, is_base_game, is_expansion, read_all
from analyzer.formats.reading import Reading
from analyzer.limits import Limits
from analyzer.problems import Refusal
from analyzer.words import say

# Other programs write these files too, with a number, a string or null in any place.
Loose = bool | int | float | str | None

_YES: Final = ("true", "1")


class _Record(msgspec.Struct, rename="camel", gc=False):
    pass


class _Game(_Record):
    id: Loose = None
    name: Loose = None
    bgg_name: Loose = None
    bgg_id: Loose = None


class _Player(_Record):
    id: Loose = None
    name: Loose = None
    bgg_username: Loose = None
    is_anonymous: Loose = None


class _Score(_Record):
    player_ref_id: Loose = None
    score: Loose = None
    winner: Loose = None
    seat_order: Loose = None
    start_position: Loose = None
    start_player: Loose = None
    rank: Loose = None


class _Of(_Record):
    game_ref_id: Loose = None


class _Play(_Of):
    uuid: Loose = None
    bgg_id: Loose = None
    play_date: Loose = None
    duration_min: Loose = None
    ignored: Loose = None
    player_scores: list[_Score] | None = None
    expansion_plays: list[_Of] | None = None


class _Export(_Record):
    games: list[_Game]
    players: list[_Player]
    plays: list[msgspec.Raw]


def read_export(text: str, file: str, limits: Limits) -> list[Reading]:
    try:
        export = msgspec.json.decode(text, type=_Export)
        base = {_text(one.id) for one in export.games if _is_base(one)}
        expansions = {_text(one.id) for one in export.games if _is_expansion(one)} - base
        which, whole = msgspec.json.Decoder(_Of).decode, msgspec.json.Decoder(_Play).decode
        ours = base | expansions
        found = [whole(raw) for raw in export.plays if _text(which(raw).game_ref_id) in ours]
    except msgspec.MsgspecError as error:
        raise Refusal(
            "not-an-export",
            say(
                "This is not a whole BG Stats export: {why}. Export it again.", why=str(error)[:200]
            ),
        ) from error
    people = {_text(one.id): one for one in export.players}
    claimed: dict[str, str] = {}
    plays: dict[bool, list[Play]] = {True: [], False: []}
    for play in found:
        plays[_text(play.game_ref_id) in base].append(_play(play, people, expansions, claimed))
    return read_all(plays[True], plays[False], file, limits)


def _play(
    play: _Play, people: dict[str, _Player], expansions: set[str], claimed: dict[str, str]
) -> Play:
    """`claimed` holds the uuid of the first play with each BoardGameGeek id."""
    uuid, bgg_id = _text(play.uuid).lower(), _text(play.bgg_id)
    posted = bgg_id not in ("", "0") and claimed.setdefault(bgg_id, uuid) == uuid
    return Play(
        # BoardGameGeek's id comes first, as it is the one that both roads know.
        refs=[ref for ref in (f"bgg-{bgg_id}" if posted else "", uuid) if ref],
        date=_text(play.play_date),
        minutes=_text(play.duration_min),
        calculated=True,
        players=[
            _seated(one, people.get(_text(one.player_ref_id), _Player()))
            for one in play.player_scores or ()
        ],
        left_out=say("It is marked as ignored.") if _text(play.ignored).lower() in _YES else "",
        with_expansion=any(
            _text(one.game_ref_id) in expansions for one in play.expansion_plays or ()
        ),
    )


def _text(value: Loose) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value is None else str(value).strip()


def _is_base(game: _Game) -> bool:
    return is_base_game(_text(game.bgg_id), _text(game.name))


def _is_expansion(game: _Game) -> bool:
    return is_expansion(_text(game.name)) or is_expansion(_text(game.bgg_name))


def _seated(score: _Score, player: _Player) -> Seated:
    anonymous = _text(player.is_anonymous).lower() in _YES
    return Seated(
        "" if anonymous else _text(player.name) or _text(player.bgg_username),
        _text(score.score),
        _text(score.winner).lower() in _YES,
        _text(score.start_position),
        account=_text(player.id),
        username=_text(player.bgg_username),
        seat=_text(score.seat_order),
        started=_text(score.start_player).lower() in _YES,
        rank=_text(score.rank),
    )
