"""The grammar of the score sheet: the values of `score`, `end` and `holds`."""

import re
from typing import Final

from analyzer.formats.notation.naming import Roster, find_sector, sector_of
from analyzer.formats.notation.quoting import DASHES, items, shown, without_stop
from analyzer.formats.notation.vocabulary import NOBODY_WORDS, NOTHING_WORDS
from analyzer.game.actions import NOBODY, ScoreSheet
from analyzer.game.names import fold
from analyzer.problems import Refusal
from analyzer.words import say, term

# Apps record odd scores, but statistics over ones beyond this would overflow or mean nothing.
MAX_SCORE: Final = 1e9

_NUMBER: Final = r"[-+]?(?:[0-9]+(?:\.[0-9]+)?|\.[0-9]+)(?:e[-+]?[0-9]+)?"
_SCORE: Final = re.compile(rf"(?i)\(?({_NUMBER}|\?)\)?")
_DECIMAL_COMMA: Final = re.compile(r"(?<=[0-9]),(?=[0-9]{1,2}(?:[,;]|$))")
_POINTS: Final = " ?(?:points?|pts|pkt|influence|pw|punkt(?:y|[oó]w)?)"
_UNIT: Final = re.compile(rf"(?i)(?<=[0-9]){_POINTS}$")
_AFTER_A_SCORE: Final = re.compile(
    rf"(?i)(?<=[0-9)])(?:{_POINTS})?(?: (?:and|i|vs\.?|[-–—&]) | ?[/|] ?| )(?=.)"
)
_JOINT: Final = re.compile(r" ?[:=]$| [-–—]$")


def read_scores(text: str, roster: Roster) -> ScoreSheet:
    """`Ola 7, Marek 5`, or one number for each player in turn order. `?` is a score not noted."""
    plain = _plain_scores(text, roster)
    if plain:
        return ScoreSheet(tuple(plain), ())
    text = without_stop(text)
    entries = items(text)
    if entries and all(_SCORE.fullmatch(entry.translate(DASHES)) for entry in entries):
        if len(entries) != len(roster.players):
            raise _not_a_score(text, roster)
        noted = list(enumerate(entries))
    else:
        noted = [
            one
            for entry in items(_DECIMAL_COMMA.sub(".", text))
            for one in _named_scores(entry, roster)
        ]
    if text.endswith(",") and len(noted) < len(roster.players):
        message = say(
            "This line stops after a comma. Add the other scores, or take the comma away."
        )
        raise Refusal("bad-score", message)
    scores: dict[int, float] = {}
    for seat, typed in noted:
        number = typed.translate(DASHES).strip("()")
        if number == "?":
            continue
        score = float(number) + 0.0
        if abs(score) > MAX_SCORE:
            raise Refusal("bad-score", say("{text} is too large to be a score.", text=shown(typed)))
        if scores.setdefault(seat, score) != score:
            name = roster.players[seat]
            raise Refusal(
                "bad-score", say("{player} has two scores on this line. Keep one.", player=name)
            )
    return ScoreSheet(tuple(sorted(scores.items())))


def _plain_scores(text: str, roster: Roster) -> list[tuple[int, float]]:
    """The usual line needs no pattern: `Ola 7, Marek 5`, with every player in turn order."""
    entries, scores = text.split(", "), []
    for seat, entry in enumerate(entries if len(entries) == len(roster.players) else []):
        name, _, score = entry.rpartition(" ")
        if name != roster.players[seat] or not (len(score) < 5 and score.isascii()):
            return []
        if not score.isdigit() or "," in name or ";" in name or name[-1] in ":=":
            return []
        scores.append((seat, float(int(score))))
    return scores


def is_named_score(entry: str, roster: Roster) -> bool:
    try:
        return _named_score(_DECIMAL_COMMA.sub(".", entry), roster)[1].strip("()") != "?"
    except Refusal:
        return False


def _named_scores(entry: str, roster: Roster) -> list[tuple[int, str]]:
    """One as a rule, but the commas may be missing: `Ola 15 Marek 11`."""
    noted: list[tuple[int, str]] = []
    while len(noted) < len(roster.players) and not is_named_score(entry, roster):
        # The longest start first, as a name may end in a number.
        for gap in reversed(list(_AFTER_A_SCORE.finditer(entry[:250]))):
            if is_named_score(entry[: gap.start()], roster):
                noted.append(_named_score(entry[: gap.start()], roster))
                entry = entry[gap.end() :]
                break
        else:
            break
    return [*noted, _named_score(entry, roster)]


def _named_score(entry: str, roster: Roster) -> tuple[int, str]:
    entry = _UNIT.sub("", entry)
    cut = max(entry.rfind(" "), entry.rfind(":"), entry.rfind("=")) + 1
    name, score = entry[:cut].strip(), entry[cut:]
    if roster.find(name) is None:
        name = _JOINT.sub("", name)
    if not name or not _SCORE.fullmatch(score.translate(DASHES)):
        raise _not_a_score(entry, roster)
    if roster.find(name) is None and roster.find(entry) is not None:
        raise _not_a_score(entry, roster)
    return roster.seat(name), score


def _not_a_score(text: str, roster: Roster) -> Refusal:
    example = f"{roster.players[0]} 7, {roster.players[-1]} 5"
    return Refusal(
        "bad-score",
        say(
            "{text} is not a name with a score. Write scores like `{example}`.",
            text=shown(text),
            example=example,
        ),
    )


def read_holds(text: str, roster: Roster) -> ScoreSheet:
    """`Ola Wreck Bay, T1; Marek T4; nobody Mines`."""
    holds: dict[str, int] = {}
    for group in without_stop(text).split(";"):
        seat: int | None = None
        for entry in items(group):
            sector = find_sector(entry) if seat is not None else None
            if seat is None or sector is None:
                seat, sector = _holding(entry, roster, seat)
            if sector and holds.setdefault(sector, seat) != seat:
                raise Refusal(
                    "bad-holds",
                    say("{sector} has two holders on this line. Keep one.", sector=term(sector)),
                )
    return ScoreSheet(holds=tuple(sorted(holds.items())))


def _holding(entry: str, roster: Roster, holder: int | None) -> tuple[int, str]:
    """The holder and the sector in `Ola Wreck Bay`. In `Ola nothing` there is no sector."""
    words = entry.replace(":", ": ").split()
    cuts = range(max(1, len(words) - 4), len(words))
    splits = [(" ".join(words[:at]), " ".join(words[at:])) for at in cuts]
    known = [(_holder(name, roster), sector) for name, sector in splits]
    for seat, sector in known:
        if seat is not None and find_sector(sector):
            return seat, sector_of(sector)
    for seat, sector in reversed(known):
        if seat is not None:
            return seat, "" if fold(sector) in NOTHING_WORDS else sector_of(sector)
    for name, sector in splits:
        if find_sector(sector) and not find_sector(entry):
            return roster.seat(name), sector_of(sector)
    if holder is not None:
        return holder, sector_of(entry)
    raise Refusal(
        "bad-holds",
        say(
            "{text} is not a name with a sector. Write it like "
            "`{player} Wreck Bay, T1; nobody Mines`.",
            text=shown(entry),
            player=roster.players[0],
        ),
    )


def _holder(text: str, roster: Roster) -> int | None:
    for name in (text, _JOINT.sub("", text)):
        seat = NOBODY if fold(name) == "nobody" else roster.find(name)
        if seat is not None:
            return seat
        if fold(name) in NOBODY_WORDS:
            return NOBODY
    return None
