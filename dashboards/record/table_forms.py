"""The recorder's set-up form and the result form, to and from a header and score sheets."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date as Date
from typing import Final

from analyzer.formats.notation.times import read_minutes, read_time
from analyzer.game.actions import NOBODY, ScoreSheet
from analyzer.game.log import MAX_PLAYERS, Ending, Header, Placement, RingSector
from analyzer.game.map import PLACES, full_ring, placed
from analyzer.game.names import SPECIAL_SECTORS, T_SECTORS
from analyzer.problems import Refusal
from analyzer.service.recording.groups import placements
from analyzer.service.recording.tap import MOST
from analyzer.words import say, term

Form = Mapping[str, str]

PLACE_CHOICES: Final = [("", say("Not in play"))] + [
    (
        place,
        say("Between {first}, {second}", first=place[:2], second=place[3:])
        if "-" in place
        else say("Beyond {sector}", sector=place),
    )
    for place in PLACES
]
_NOT_NOTED: Final = "?"
_ENDINGS: Final[dict[str, Ending]] = {"tortuga": "tortuga", "early": "early"}


def map_fields(header: Header) -> dict[str, str]:
    """The fields of both forms that say which sectors are in play, and where."""
    form: dict[str, str] = {}
    for sector, place in placed(header.sectors):
        form |= {f"place {sector}": place, f"holds {sector}": _NOT_NOTED}
    return form | {f"ring {sector}": kind for sector, kind in full_ring(header.ring)}


def filled_in(header: Header) -> dict[str, str]:
    """The fields of both forms."""
    return {
        **{f"player{seat}": name for seat, name in enumerate(header.players)},
        **map_fields(header),
        "great_hunt": "on" if header.variant == "great hunt" else "",
        "date": header.date.isoformat() if header.date else "",
        "title": header.title,
        "where": header.place,
    }


def map_from(form: Form) -> tuple[tuple[Placement, ...], tuple[RingSector, ...]]:
    places = {name: place for name in SPECIAL_SECTORS if (place := form.get(f"place {name}"))}
    ring = tuple(
        RingSector(name, "trade" if kind == "trade" else "turret")
        for name in T_SECTORS
        if (kind := form.get(f"ring {name}"))
    )
    return placements(places), () if ring == full_ring(()) else ring


def set_up_from(form: Form) -> Header:
    first = _number(form.get("first", ""), say("The first player")) or 0
    rows = sorted(_rows(form), key=lambda row: (row - first) % MAX_PLAYERS)
    sectors, ring = map_from(form)
    return replace(_header(form, rows), sectors=sectors, ring=ring)


def result_from(form: Form) -> tuple[Header, ScoreSheet, ScoreSheet]:
    """The header, what was noted in mid-game, and the end."""
    rows = _rows(form)
    for row in range(MAX_PLAYERS):
        if row not in rows and form.get(f"score{row}", "").strip():
            raise Refusal(
                "no-name",
                say(
                    "Player {number} has a score and no name. Write ?1 for a stranger.",
                    number=row + 1,
                ),
            )
    in_play = [
        name for name in SPECIAL_SECTORS if form.get(f"holds {name}") or form.get(f"midway {name}")
    ]
    header = replace(
        _header(form, rows),
        sectors=tuple(Placement(name) for name in in_play),
        order_known=bool(form.get("in_order")),
        winners=winners_from(form, rows),
        ended=_ENDINGS.get(form.get("ended", "")),
        ranks=_ranks(form, rows),
        time=read_time(began) if (began := _text(form, "time")) else None,
        minutes=read_minutes(took) if (took := _text(form, "minutes")) else None,
    )
    return header, _sheet(form, rows, "midway", "midway"), _sheet(form, rows, "score", "holds")


def winners_from(form: Form, rows: Sequence[int]) -> tuple[int, ...]:
    return (_seat(form["winner"], rows, say("The winner")),) if form.get("winner") else ()


def scores_from(typed: Sequence[str]) -> ScoreSheet:
    """By seat. An empty field is a score not noted."""
    scores = [(seat, _number(text, say("A score"))) for seat, text in enumerate(typed)]
    return ScoreSheet(tuple((seat, float(score)) for seat, score in scores if score is not None))


def _ranks(form: Form, rows: list[int]) -> tuple[int, ...]:
    """0 is a place not given."""
    ranks = tuple(_number(form.get(f"rank{row}", ""), say("A place")) or 0 for row in rows)
    return ranks if any(ranks) else ()


def _rows(form: Form) -> list[int]:
    return [row for row in range(MAX_PLAYERS) if _text(form, f"player{row}")]


def _text(form: Form, field: str) -> str:
    return " ".join(form.get(field, "").split())


def _header(form: Form, rows: list[int]) -> Header:
    day = _text(form, "date")
    try:
        date = Date.fromisoformat(day) if day else None
    except ValueError:
        raise Refusal(
            "bad-date", say('Write the date as 2026-11-06, not "{text}".', text=day[:40])
        ) from None
    if date and date.year < 1000:  # a browser's date field makes 0026 of a typed 26
        raise Refusal(
            "bad-date", say("Write the year in full, as in 2026, not {year}.", year=str(date.year))
        )
    return Header(
        tuple(_text(form, f"player{row}") for row in rows),
        variant="great hunt" if form.get("great_hunt") else "standard",
        date=date,
        title=_text(form, "title"),
        place=_text(form, "where"),
    )


def _sheet(form: Form, rows: list[int], score_field: str, holds_field: str) -> ScoreSheet:
    holds = [
        (
            name,
            NOBODY
            if holder == str(NOBODY)
            else _seat(holder, rows, say("The holder of {sector}", sector=term(name))),
        )
        for name in SPECIAL_SECTORS
        if (holder := form.get(f"{holds_field} {name}", "")) not in ("", _NOT_NOTED)
    ]
    scores = scores_from([form.get(f"{score_field}{row}", "") for row in rows])
    return scores.then(ScoreSheet(holds=tuple(holds)))


def _seat(text: str, rows: Sequence[int], what: str) -> int:
    row = _number(text, what)
    if row is None or row not in rows:
        raise Refusal(
            "no-such-seat", say("{what} is not among the players. Choose again.", what=what)
        )
    return rows.index(row)


def _number(text: str, what: str) -> int | None:
    if not (text := text.strip()):
        return None
    if not (text.isascii() and text.isdigit() and len(text) < 9 and int(text) <= MOST):
        message = say(
            '{what} must be a whole number from 0 to {most}, not "{text}".',
            what=what,
            most=MOST,
            text=text[:40],
        )
        raise Refusal("bad-number", message)
    return int(text)
