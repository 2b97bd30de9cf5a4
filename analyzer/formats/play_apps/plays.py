"""One play from a play-logging app, as a result. Both apps end here, so they give the same game."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Final

from analyzer.formats.file_dates import date_of, orders_shown, settled_order
from analyzer.formats.notation.text import checked
from analyzer.formats.notation.times import time_in
from analyzer.formats.play_apps.accounts import AccountNames, Seated, clean
from analyzer.formats.reading import Reading, past_limit, refused
from analyzer.formats.results import EXPANSION_TAG, Entrant, result_log, score_of
from analyzer.game.log import MAX_MINUTES, MAX_PLAYERS, MIN_PLAYERS, Header
from analyzer.game.names import fold
from analyzer.limits import Limits
from analyzer.problems import Problem, Refusal
from analyzer.words import joined, say, say_n

BGG_OBJECT: Final = "265017"

_EXPANSION: Final = re.compile(r"zatoka wrakow|wreck bay|baie des naufrageurs")
_NO_DATE: Final = re.compile(r"0000|[0-9]{4}-(?:00|..-00)")


@dataclass
class Play:
    refs: list[str]  # the app's ids for it, of which the first is stored
    date: str
    line: int | None = None
    players: list[Seated] = field(default_factory=list)
    left_out: str = ""  # why, if the app or we leave it out
    with_expansion: bool = False
    minutes: str = ""
    quantity: str = ""
    calculated: bool = False  # the app itself works out a score such as `15-2`

    def score(self, player: Seated) -> float | None:
        return score_of(player.score, calculated=self.calculated)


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
        play.left_out = say("It is of the expansion alone. Log it as a play of Tortuga 2199.")
    alone = [play for play in expansions if play.date[:10] not in days]
    names = AccountNames(one for play in sorted(plays, key=_age) for one in play.players)
    order = settled_order(orders_shown(play.date[:100] for play in plays))
    readings = [_read(play, names, order, file, limits) for play in (*plays, *alone)]
    return readings or [_skipped(file, None, say("This file has no play of Tortuga 2199."))]


def _age(play: Play) -> tuple[str, str]:
    return play.date[:10], play.refs[0] if play.refs else ""


def _read(play: Play, names: AccountNames, order: str, file: str, limits: Limits) -> Reading:
    typed_date = clean(play.date[:100])
    try:
        # BoardGameGeek writes zeros for what it does not know of a date.
        day = date_of(typed_date, order) if typed_date and not _NO_DATE.match(typed_date) else None
    except Refusal as refusal:
        return refused(file, Refusal(refusal.code, refusal.message), play.line)
    when = str(day) if day else say("no date")
    if reason := play.left_out or _why_unusable(play):
        opening = say("The play of {date} is left out.", date=when)
        return _skipped(file, play.line, joined([opening, reason]))
    if any(len(one.name) > limits.line_characters for one in play.players):
        return refused(file, past_limit(say("A name"), "name_characters", limits), play.line)
    refs = tuple(clean(ref[: limits.line_characters]) for ref in play.refs)
    minutes = _whole(play.minutes)
    about = Header(
        (),
        date=day,
        time=time_in(typed_date),
        minutes=minutes if 0 < minutes <= MAX_MINUTES else None,
        ref=refs[0] if refs else "",
        tags=(EXPANSION_TAG,) if play.with_expansion else (),
    )
    entrants = _entrants(play, names)
    reading = checked(result_log(about, entrants), file, play.line, limits)
    reading.play_refs = refs
    for code, message in _doubts(play, entrants, names, when):
        reading.problems.append(Problem("warning", play.line, code, message))
    return reading


def _why_unusable(play: Play) -> str:
    players = play.players
    if not players:
        return say("It lists no players.")
    if not MIN_PLAYERS <= len(players) <= MAX_PLAYERS:
        return say_n(
            "It lists {n} player, and a game has {least} to {most}.",
            "It lists {n} players, and a game has {least} to {most}.",
            len(players),
            least=MIN_PLAYERS,
            most=MAX_PLAYERS,
        )
    scored = all(play.score(one) is not None for one in players)
    if scored or any(one.won for one in players) or any(_ranks(play)):
        return ""
    return say("It has neither a winner nor a number for every score.")


def _entrants(play: Play, names: AccountNames) -> list[Entrant]:
    called = names.at_one_table(play.players)
    entrants = [
        Entrant(name, play.score(one), one.won, rank, seat)
        for name, one, rank, seat in zip(
            called, play.players, _ranks(play), _seats(play), strict=True
        )
    ]
    # An app's flag outranks its places, and places worked out from missing scores say nothing.
    if any(one.won for one in entrants) and any(one.won != (one.rank == 1) for one in entrants):
        for one in entrants:
            one.rank = 0
    return entrants


def _ranks(play: Play) -> list[int]:
    ranks = [_whole(one.rank) for one in play.players]
    is_whole = min(ranks) == 1 < max(ranks) <= len(ranks)
    return ranks if is_whole else [0] * len(ranks)


def _seats(play: Play) -> list[int]:
    """Seats round the table are the turn order once they are counted from whoever started."""
    count = len(play.players)
    starters = [at for at, one in enumerate(play.players) if one.started]
    for noted in ([one.seat for one in play.players], [one.position for one in play.players]):
        seats = [_whole(one) for one in noted]
        if sorted(seats) == list(range(1, count + 1)):
            first = seats[starters[0]] if len(starters) == 1 else 1
            return [(seat - first) % count + 1 for seat in seats]
    return [1 if starters == [at] else _whole(one.position) for at, one in enumerate(play.players)]


def _doubts(
    play: Play, entrants: list[Entrant], names: AccountNames, when: str
) -> Iterator[tuple[str, str]]:
    for one, entrant in zip(play.players, entrants, strict=True):
        if entrant.score is None and clean(one.score):
            yield (
                "score-not-read",
                say(
                    '{player}\'s score on {date} is "{text}", which is not a number, '
                    "so it is left out.",
                    player=entrant.name,
                    date=when,
                    text=clean(one.score)[:40],
                ),
            )
        if names.is_first_change(one):
            yield (
                "one-account",
                say(
                    '"{name}" has the account of {player}, and is stored under that name.',
                    name=clean(one.name),
                    player=entrant.name,
                ),
            )
    if not any(one.won or one.score or one.rank for one in entrants):
        yield (
            "all-scores-zero",
            say(
                "The play of {date} has no winner and every score is 0, so it counts as "
                "a shared win. "
                "If the result was not noted, edit or retract this game.",
                date=when,
            ),
        )
    if (quantity := _whole(play.quantity)) > 1:
        yield (
            "play-quantity",
            say(
                "The play of {date} stands for {count} games, but has one result, "
                "so it is stored as "
                "one game.",
                date=when,
                count=quantity,
            ),
        )


def _whole(text: str) -> int:
    found = re.fullmatch(r"\s*([0-9]{1,6})(?:st|nd|rd|th|\.0?)?\s*", text)
    return int(found[1]) if found else 0


def _skipped(file: str, line: int | None, message: str) -> Reading:
    return Reading(file, None, [Problem("warning", line, "play-skipped", message)], skipped=True)
