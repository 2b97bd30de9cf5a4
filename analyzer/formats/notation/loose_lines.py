"""Lines as notes have them, with no key of ours: `Kasia - move T2`, and a score to a line."""

import re
from typing import Final

from analyzer.formats.notation import polish_words
from analyzer.formats.notation.dates import read_date
from analyzer.formats.notation.lines import BARE, COMMENT, NAMED, Line, without_bullet
from analyzer.formats.notation.naming import Roster
from analyzer.formats.notation.polish_actions import spelling_of, straightened
from analyzer.formats.notation.quoting import restore, without_stop
from analyzer.formats.notation.score_syntax import is_named_score
from analyzer.formats.notation.vocabulary import (
    AND_WORDS,
    FINAL_SCORE_WORDS,
    HEADER_KEYS,
    opens_with_verb,
)
from analyzer.game.names import fold
from analyzer.problems import Fix, Problem, Refusal
from analyzer.words import say

# What people put in place of a colon.
JOINT: Final = re.compile(r" ?(?:[-=]>|[-–—=>→]) ?")
# These mean `score`. They are no keys, since they may be a name or a title too.
_STANDING: Final = {f"{s}tan{of}" for s in "sS" for of in ("", " gry", " punktów", " punktow")}
_AND: Final = re.compile(rf", ?| (?:{'|'.join(AND_WORDS)}) ")


def is_loose_body(line: Line, roster: Roster) -> bool:
    """Whether a line without a key is a turn or a score of these players."""
    return line.kind == BARE and bool(_dashed_turn(line, roster) or _score_in(line, roster))


def tighten(lines: list[Line], roster: Roster) -> list[Problem]:
    """Gives such lines the kind that they stand for. Returns what is left in doubt."""
    problems: list[Problem] = []
    above: Line | None = None  # the last line that was no comment
    below_players = begun = False
    for at, line in enumerate(lines):
        if below_players and (line.kind == NAMED or line.kind == BARE):
            if score := _score_in(line, roster):
                if above is not None and not above.value and _is_final_heading(above.key, roster):
                    above.kind = "end"
                elif above is not None and _is_final_heading(above.value, roster):
                    above.kind, above.value = "end", ""
                elif above is None or above.kind not in ("score", "end", "after round"):
                    problems.append(_stray_score(line, score))
                lines[at] = Line(line.number, "score", "", score, line.comment)
            elif line.kind == BARE:
                lines[at] = _winner_line(line, roster) or _dashed_turn(line, roster) or line
                if not begun and _is_date(line.value):
                    line.kind = "date"
            elif line.key not in roster.players and fold(line.key) in polish_words.WINNING:
                lines[at] = _winner_line(line, roster) or line
            elif line.value and line.value[-1].isdigit() and _is_final_heading(line.key, roster):
                line.kind = "end"
            elif line.key in _STANDING and roster.find(line.key) is None:
                line.kind = NAMED if opens_with_verb(line.value) else "score"
        below_players = below_players or line.kind == "players"
        if line.kind != COMMENT:
            above = lines[at]
            begun = begun or (below_players and above.kind not in HEADER_KEYS)
    return problems


def _dashed_turn(line: Line, roster: Roster) -> Line | None:
    text = without_bullet(line.value)
    for joint in JOINT.finditer(text[:250]):
        name, rest = text[: joint.start()], text[joint.end() :]
        acts = opens_with_verb(rest) or spelling_of(straightened(rest))
        if acts and roster.find(name) is not None:
            return Line(line.number, NAMED, name, rest, line.comment)
    words = text.split(None, 6)
    for at in range(1, len(words)):  # a sentence needs nothing after its subject
        name, rest = " ".join(words[:at]), " ".join(words[at:])
        if roster.find(name) is not None and spelling_of(rest) in polish_words.TOLD:
            return Line(line.number, NAMED, name, rest, line.comment)
    return None


def told_winners(line: Line) -> str:
    """What stands for the names in `Wygrała Kasia`, `Wygrała: Kasia` or `Kasia wygrała`."""
    text = f"{line.key} {line.value}" if line.kind in (BARE, NAMED) else ""
    words = text[:250].rstrip(".! ").split()
    if len(words) > 1 and fold(words[0]) in polish_words.WINNING:
        return " ".join(words[1:])
    return " ".join(words[:-1]) if words and fold(words[-1]) in polish_words.WINNING else ""


def _winner_line(line: Line, roster: Roster) -> Line | None:
    """It has no key, which tells it from a `winner` line."""
    names = told_winners(line)
    listed = _AND.split(names) if roster.find(names) is None else [names]
    if all(roster.find(name) is not None for name in listed):
        return Line(line.number, "winner", "", names, line.comment)
    return None


def _is_date(text: str) -> bool:
    try:
        read_date(text)
    except Refusal as refusal:
        return refusal.code != "bad-date"
    return True


def _score_in(line: Line, roster: Roster) -> str:
    """`Ola: 15`, `Ola - 15` or `1. Ola 15 points`, as `score` would take it. Else nothing."""
    if (
        line.kind == NAMED
        and line.value
        and not (line.value[0].isdigit() or line.value[0] in "-−(")
    ):
        return ""
    text = without_stop(f"{line.key}: {line.value}" if line.key else line.value)
    for typed in (text, without_bullet(text)) if len(text) < 250 else ():
        if is_named_score(typed, roster):
            return typed
    return ""


def _is_final_heading(text: str, roster: Roster) -> bool:
    return len(text) < 30 and fold(text) in FINAL_SCORE_WORDS and roster.find(text) is None


def _stray_score(line: Line, score: str) -> Problem:
    message = say(
        "This looks like a score. Start it with `end:` if it is the final one, or else with "
        "`score:`. The other players' scores may stay on their lines."
    )
    typed = restore(score.partition(":")[0] if line.key else score)
    fixes = (Fix(typed, f"end: {typed}"), Fix(typed, f"score: {typed}"))
    return Refusal("stray-score", message, fixes).at(line.number)
