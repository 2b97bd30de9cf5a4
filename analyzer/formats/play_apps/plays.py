"""One play from a play-logging app, as a result. Both apps end here, so they give the same game."""

import math
import re
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Final, NamedTuple

from analyzer.formats.notation.dates import read_date
from analyzer.formats.notation.quoting import DASHES, NOT_TEXT, tidy
from analyzer.formats.notation.text import checked
from analyzer.formats.reading import Reading, past_limit, refused
from analyzer.game.actions import NOBODY, Action, ScoreSheet
from analyzer.game.log import MAX_PLAYERS, MIN_PLAYERS, Header, Log, Turn
from analyzer.game.names import fold, is_anonymous, person_key
from analyzer.limits import Limits
from analyzer.problems import Problem, Refusal

BGG_OBJECT: Final = "265017"
EXPANSION_TAG: Final = "wreck bay expansion"

_EXPANSION: Final = re.compile(r"zatoka wrakow|wreck bay|baie des naufrageurs")
_UNNAMED: Final = ("", "anonymous player", "anonymous", "anonimowy gracz", "gracz anonimowy")
_NUMBER: Final = r"[0-9]+(?:\.[0-9]*)?|\.[0-9]+"
_SUM: Final = re.compile(rf"[-+]? ?(?:{_NUMBER})(?: ?(?:[-+*/] ?-?)(?:{_NUMBER}))*")


class Seated(NamedTuple):
    name: str  # empty for someone unknown
    score: str
    won: bool
    position: str


@dataclass
class Play:
    ref: str
    date: str
    line: int | None = None
    players: list[Seated] = field(default_factory=list)
    left_out: str = ""  # why, if the app or we leave it out
    with_expansion: bool = False
    earlier_ref: str = ""  # its `ref` before it was posted to BoardGameGeek


def is_base_game(object_id: str, name: str) -> bool:
    """A game that was typed into an app by hand has no object id."""
    return object_id == BGG_OBJECT or (object_id in ("", "0") and fold(name[:99]) == "tortuga 2199")


def is_expansion(name: str) -> bool:
    """Its object id is not known, so it goes by its name, alone or after the game's."""
    folded = fold(name[:200])
    bare = folded.removeprefix("ship").strip(" .")
    return bool(_EXPANSION.fullmatch(bare) or ("tortuga" in folded and _EXPANSION.search(folded)))


def read_all(plays: list[Play], expansions: list[Play], file: str, limits: Limits) -> list[Reading]:
    """`expansions` are the plays of the expansion, which apps log beside those of the game."""
    days, expanded = {play.date[:10] for play in plays}, {play.date[:10] for play in expansions}
    for play in plays:
        play.with_expansion = play.with_expansion or play.date[:10] in expanded
    for play in expansions:
        play.left_out = "it is of the expansion alone. Log it as a play of Tortuga 2199"
    alone = [play for play in expansions if play.date[:10] not in days]
    readings = [_read(play, file, limits) for play in (*plays, *alone)]
    return readings or [_skipped(file, None, "This file has no play of Tortuga 2199.")]


def _read(play: Play, file: str, limits: Limits) -> Reading:
    players = play.players
    try:
        day = _day(play.date)
    except Refusal as refusal:
        return refused(file, Refusal(refusal.code, refusal.message), play.line)
    reason = play.left_out
    if not reason and not MIN_PLAYERS <= len(players) <= MAX_PLAYERS:
        count = f"{len(players) or 'no'} player{'' if len(players) == 1 else 's'}"
        reason = f"it lists {count}, and a game has {MIN_PLAYERS} to {MAX_PLAYERS}"
    elif not reason and not _has_result(players):
        reason = "it has neither a winner nor a number for every score"
    if reason:
        return _skipped(file, play.line, f"The play of {day or 'no date'} is left out: {reason}.")
    if any(len(one.name) > limits.line_characters for one in players):
        return refused(file, past_limit("A name", "name_characters", limits), play.line)
    positions = [one.position.strip() for one in players]
    order_known = sorted(positions) == [str(at + 1) for at in range(len(players))]
    players = sorted(players, key=lambda one: one.position.strip()) if order_known else players
    header = Header(
        _names(players),
        order_known=order_known,
        date=day,
        winners=tuple(seat for seat, one in enumerate(players) if one.won),
        detail="result",
        ref=_clean(play.ref[: limits.line_characters]),
        tags=(EXPANSION_TAG,) if play.with_expansion else (),
    )
    scores = [(seat, score_of(one.score)) for seat, one in enumerate(players)]
    sheet = ScoreSheet(tuple((seat, score) for seat, score in scores if score is not None))
    reading = checked(
        Log(header, [Turn(NOBODY, [Action("end", sheet=sheet)])]), file, play.line, limits
    )
    if not header.winners and not any(score for _, score in scores):
        message = (
            f"The play of {day or 'no date'} has no winner and every score is 0, so it counts as "
            "a shared win. If the result was not noted, edit or retract this game."
        )
        reading.problems.append(Problem("warning", play.line, "all-scores-zero", message))
    if play.earlier_ref:
        reading.earlier = _read(replace(play, ref=play.earlier_ref, earlier_ref=""), file, limits)
    return reading


def _has_result(players: list[Seated]) -> bool:
    scored = all(score_of(one.score) is not None for one in players)
    return scored or any(one.won for one in players)


def _skipped(file: str, line: int | None, message: str) -> Reading:
    return Reading(file, None, [Problem("warning", line, "play-skipped", message)], skipped=True)


def _clean(text: str) -> str:
    return tidy(NOT_TEXT.sub(" ", text))


def _names(players: list[Seated]) -> tuple[str, ...]:
    """People unknown are numbered, and so is the second of two who share a name."""
    names: list[str] = []
    for one in players:
        name = typed = _clean(one.name)
        if fold(name) in _UNNAMED or is_anonymous(name):
            name = f"?{sum(map(is_anonymous, names)) + 1}"
        copy = 1
        while person_key(name) in map(person_key, names):
            copy += 1
            name = f"{typed} ({copy})"
        names.append(name)
    return tuple(names)


def _day(text: str) -> date | None:
    """BoardGameGeek writes zeros for what it does not know of a date."""
    text = _clean(text[:100])
    return read_date(text) if text and not re.match(r"0000|[0-9]{4}-(?:00|..-00)", text) else None


def score_of(text: str) -> float | None:
    """A score as apps keep it: `13.5`, or a sum such as `3+4-8`. Other text is no score."""
    text = tidy(text[:300]).translate(DASHES).replace(",", ".").replace("×", "*").replace("x", "*")
    if len(text) > 200 or not _SUM.fullmatch(text):
        return None
    terms: list[float] = []
    for sign, number in re.findall(rf"([-+*/]?)(-?(?:{_NUMBER}))", text.replace(" ", "")):
        value = float(number)
        if sign == "/" and not value:
            return None
        if sign in ("*", "/"):
            terms[-1] *= value if sign == "*" else 1 / value
        else:
            terms.append(-value if sign == "-" else value)
    total = sum(terms)
    return round(total, 6) if math.isfinite(total) else None
