"""A result as tables and apps give it, person by person, and the log that it makes."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Final, NamedTuple

from analyzer.formats.notation.quoting import DASHES, tidy
from analyzer.game.actions import NOBODY, Action, ScoreSheet
from analyzer.game.log import Header, Log, Turn

EXPANSION_TAG: Final = "wreck bay expansion"

_NUMBER: Final = r"[0-9]+(?:\.[0-9]*)?|\.[0-9]+"
_SUM: Final = re.compile(rf"[-+]? ?(?:{_NUMBER})(?: ?(?:[-+*/] ?-?)(?:{_NUMBER}))*")
_RANGE: Final = re.compile(r"[0-9]+ ?[-/] ?[0-9]+")


@dataclass(eq=False)
class Entrant:
    name: str
    score: float | None = None
    won: bool = False
    rank: int = 0  # 1 for the first, and 0 if not noted
    seat: int = 0  # likewise
    ship: str = ""


class Holding(NamedTuple):
    sector: str
    holder: Entrant | None
    round: int = 0  # after which it was noted, or 0 for the end


def in_turn_order(entrants: Sequence[Entrant]) -> list[Entrant] | None:
    """If their seats give it. The one seat that is left over needs no number."""
    seats = {one.seat: one for one in entrants if 0 < one.seat <= len(entrants)}
    rest = [one for one in entrants if not one.seat]
    if len(rest) > 1 or len(seats) + len(rest) < len(entrants):
        return None
    return [seats.get(seat) or rest[0] for seat in range(1, len(entrants) + 1)]


def result_log(about: Header, entrants: Sequence[Entrant], holds: Sequence[Holding] = ()) -> Log:
    """`about` is the header, but for what it says of the players."""
    ordered = in_turn_order(entrants)
    seated = ordered or list(entrants)
    header = replace(
        about,
        players=tuple(one.name for one in seated),
        order_known=ordered is not None,
        winners=tuple(seat for seat, one in enumerate(seated) if one.won),
        ranks=tuple(one.rank for one in seated) if any(one.rank for one in seated) else (),
        ships=tuple(one.ship for one in seated) if all(one.ship for one in seated) else (),
        detail="result",
    )

    def held(round: int) -> tuple[tuple[str, int], ...]:
        return tuple(
            (one.sector, seated.index(one.holder) if one.holder else NOBODY)
            for one in holds
            if one.round == round
        )

    scores = tuple((seat, one.score) for seat, one in enumerate(seated) if one.score is not None)
    rounds = sorted({one.round for one in holds} - {0})
    sheets = [Action("after round", amount=at, sheet=ScoreSheet(holds=held(at))) for at in rounds]
    return Log(header, [Turn(NOBODY, [*sheets, Action("end", sheet=ScoreSheet(scores, held(0)))])])


def score_of(text: str, *, calculated: bool = False) -> float | None:
    """`13.5`, or a sum such as `3+4-8` or `9+2+`. Other text is no score.

    `10-12` may be a range or two scores, unless it comes from a field that is `calculated`.
    """
    text = tidy(text[:300]).translate(DASHES).replace(",", ".").replace("×", "*").replace("x", "*")
    text = text.removesuffix("+").rstrip()
    if len(text) > 200 or not _SUM.fullmatch(text) or (not calculated and _RANGE.fullmatch(text)):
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
