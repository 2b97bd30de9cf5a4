"""From plain data to a log, checked as strictly as a text."""

import math
from collections.abc import Iterable
from functools import lru_cache

import msgspec

from analyzer.formats.json.log_data import ALL_VERBS, ActionData, CommentData, GameData
from analyzer.formats.notation.naming import sector_of
from analyzer.formats.notation.quoting import tidy
from analyzer.formats.notation.text import checked
from analyzer.formats.notation.times import read_time
from analyzer.formats.reading import Reading, past_limit, refused
from analyzer.game.actions import NOBODY, SHEET_VERBS, VERBS, Action, ScoreSheet
from analyzer.game.log import (
    Comment,
    Header,
    Log,
    PackRef,
    Placement,
    RingSector,
    Turn,
)
from analyzer.limits import Limits
from analyzer.problems import Refusal, with_suggestion
from analyzer.words import joined, phrase, say

_TOO_FEW = phrase("`{verb}` needs {wanted} {field}, and this one has {count}.")
_TOO_MANY = phrase("`{verb}` takes {wanted} {field}, and this one has {count}.")
_NONE = phrase("`{verb}` takes no {field}, and this one has {count}.")


def read_data(game: GameData, file: str, line: int | None, limits: Limits) -> Reading:
    try:
        lists = (game.setup, game.comments, game.notes, game.tags, *(t.actions for t in game.turns))
        if max(sum(map(len, lists[4:])), *map(len, lists)) > limits.game_actions:
            raise past_limit(say("This game"), "game_actions", limits)
        return checked(_log_of(game, limits), file, line, limits)
    except Refusal as refusal:
        return refused(file, refusal, line)


def misshapen(error: msgspec.MsgspecError) -> Refusal:
    """Says in our words that data does not have the shape of `GameData`."""
    fault = str(error)[:300]
    return Refusal(
        "not-a-game", say("This does not follow the schema of a game log: {why}.", why=fault)
    )


def _log_of(game: GameData, limits: Limits) -> Log:
    players = _names(game.players, limits)
    _check_seats(game.winners, players, "`winners`")
    if game.ranks and len(game.ranks) != len(players):
        raise Refusal("not-a-game", say("`ranks` needs one place for each player, or none."))
    header = Header(
        players=players,
        sectors=tuple(Placement(_sector(one.sector), one.place.strip()) for one in game.sectors),
        ring=tuple(RingSector(_sector(one.sector), one.kind) for one in game.ring),
        variant=game.variant,
        order_known=game.order_known,
        date=game.date,
        winners=tuple(sorted(set(game.winners))),
        ended=game.ended,
        origin=game.origin,
        detail=game.detail or ("table" if game.turns else "result"),
        pack=PackRef(tidy(game.pack.name), game.pack.hash.strip()) if game.pack else None,
        ref=tidy(game.ref),
        title=game.title,
        place=game.place,
        ships=_names(game.ships, limits),
        tags=_names(game.tags, limits),
        notes=game.notes,
        bots=_names(game.bots, limits),
        seed=game.seed,
        ranks=game.ranks,
        minutes=game.minutes,
        time=read_time(game.time) if game.time.strip() else None,
    )
    turns = [_turn(NOBODY, game.setup, game.comments, players, say("The set-up"))]
    for at, turn in enumerate(game.turns):
        where, seat = say("Turn {turn}", turn=at + 1), at % len(players)
        if turn.seat != seat:
            raise _fault(
                say(
                    "{where} is seat {given}'s, but seat {seat} is next in turn order.",
                    where=where,
                    given=turn.seat,
                    seat=seat,
                )
            )
        if turn.actions[0].verb in SHEET_VERBS:
            raise _fault(
                say(
                    "{where} opens with a score sheet, which belongs to the turn before it.",
                    where=where,
                )
            )
        turns.append(_turn(seat, turn.actions, turn.comments, players, where))
    return Log(header, turns)


def _names(names: tuple[str, ...], limits: Limits) -> tuple[str, ...]:
    if any(len(name) > limits.line_characters for name in names):
        raise past_limit(say("A name"), "name_characters", limits)
    return tuple(map(tidy, names))


def _sector(name: str) -> str:
    return sector_of(tidy(name[:200]).replace("\x02", "\ufffd"))


def _turn(
    seat: int,
    actions: tuple[ActionData, ...],
    comments: tuple[CommentData, ...],
    players: tuple[str, ...],
    where: str,
) -> Turn:
    turn = Turn(seat, [], [Comment(one.after, one.text) for one in comments if tidy(one.text)])
    for data in actions:
        try:
            short = len(data.cards) < 10 > len(data.sectors) and len("".join(data.cards)) < 500
            action = (_remembered_action if short else _action)(data)
        except Refusal as refusal:
            raise Refusal(refusal.code, joined([where, refusal.message], ": ")) from None
        if action.player >= len(players) or action.sheet is not None:
            seats = [
                data.player,
                *(one.seat for one in data.scores),
                *(one.seat for one in data.holds),
            ]
            _check_seats(seats, players, where)
        turn.actions.append(action)
    return turn


def _action(data: ActionData) -> Action:
    if data.verb not in ALL_VERBS:
        message = say('"{verb}" is not a verb.', verb=data.verb[:60])
        raise Refusal("unknown-action", with_suggestion(message, data.verb[:60], ALL_VERBS))
    counts = {
        "player": int(data.player is not None),
        "sectors": len(data.sectors),
        "cards": len(data.cards),
        "amount": int(data.amount is not None),
        "outcome": int(bool(data.outcome)),
        "sheet": int(bool(data.scores or data.holds)),
    }
    for field, count in counts.items():
        name, (least, most) = field.removesuffix("s"), _counts_allowed(data.verb, field)
        if not least <= count <= most:
            fault = _TOO_FEW if count < least else _TOO_MANY if most else _NONE
            wanted = least if count < least else most
            raise Refusal(
                "bad-action", fault(verb=data.verb, wanted=wanted, field=name, count=count)
            )
    return Action(
        data.verb,
        NOBODY if data.player is None else data.player,
        tuple(map(_sector, data.sectors)),
        tuple(map(tidy, data.cards)),
        data.amount,
        data.outcome,
        data.irregular,
        _sheet(data) if data.verb in SHEET_VERBS else None,
    )


def _counts_allowed(verb: str, field: str) -> tuple[int, float]:
    """The least and the most values that a verb takes in a field."""
    if verb in SHEET_VERBS:
        numbered = int(verb == "after round" and field == "amount")
        return numbered, numbered + (field == "sheet")
    slots = VERBS[verb].slots_of(field)
    least = sum(not slot.optional for slot in slots)
    return least, math.inf if any(slot.many for slot in slots) else len(slots)


_remembered_action = lru_cache(maxsize=16_384)(_action)


def _sheet(data: ActionData) -> ScoreSheet:
    if not all(math.isfinite(one.score) for one in data.scores):
        raise Refusal("bad-score", say("A score must be a finite number."))
    return ScoreSheet(
        tuple((one.seat, one.score) for one in data.scores),
        tuple(
            (_sector(one.sector), NOBODY if one.seat is None else one.seat) for one in data.holds
        ),
    )


def _check_seats(seats: Iterable[int | None], players: tuple[str, ...], where: str) -> None:
    for seat in seats:
        if seat is not None and seat >= len(players):
            raise _fault(
                say(
                    "{where} names seat {seat}, but the seats are 0 to {last}.",
                    where=where,
                    seat=seat,
                    last=len(players) - 1,
                )
            )


def _fault(message: str) -> Refusal:
    return Refusal("not-a-game", message)
