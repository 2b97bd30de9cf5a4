"""Cuts a text into its games without parsing them, so that it can stream and be shared out."""

import re
from collections.abc import Iterable, Iterator
from typing import Final, NamedTuple

from analyzer.formats.notation.lines import (
    BARE,
    BLANK,
    COMMENT,
    NAMED,
    Line,
    read_line,
    without_bullet,
)
from analyzer.formats.notation.loose_lines import is_loose_body, told_winners
from analyzer.formats.notation.naming import Roster
from analyzer.formats.notation.quoting import items, name_of, without_stop
from analyzer.formats.notation.vocabulary import (
    BODY_KEYS,
    HEADER_KEYS,
    PLAYERS_KEY,
    opens_with_verb,
)
from analyzer.game.names import fold
from analyzer.limits import Limits

_CHARACTERS_PER_ACTION: Final = 500
# How far above a `players` line its header can start. A pack's data takes the most lines.
_HEADER_LINES: Final = 5_000
# A slip in this one key would otherwise spoil the game above it too.
_SLIPS: Final = ("player", "plyers", "playrs", "playes", "plaers", "palyers", "playres", "plyaers")
_PLAYERS: Final = re.compile(
    rf"(?i)\n[^\na-z]{{0,40}}+(?=[pg])(?:{PLAYERS_KEY}|{'|'.join(_SLIPS)})[^\n\w:]{{0,200}}+:"
)
_CLOSING_KEYS: Final = ("winner", "places", "ended", "duration", "note", COMMENT)


class GameText(NamedTuple):
    first_line: int
    text: str
    whole: bool = True  # False if it was too long to hold, and this is only its start


def split_games(blocks: Iterable[str], limits: Limits) -> Iterator[GameText]:
    """`blocks` are a text's parts, of any size, with `\\n` for each line end."""
    most = max(limits.game_actions * _CHARACTERS_PER_ACTION, 4 * limits.line_characters)
    # `text` opens with the line end before the current game, whose first line is `first`.
    text, first, searched = "\n", 1, 0
    listing = -1  # where the current game's `players` line starts
    dropping = False
    for block in _closed(blocks):
        text += block
        start, complete = 0, text.rfind("\n")
        for match in _PLAYERS.finditer(text, searched, complete):
            at = match.start() + 1
            if not _lists_players(_line_at(text, at)):
                continue
            if listing >= 0 or dropping:
                cut = _boundary(text, max(listing, 0), at)
                if not dropping:
                    yield GameText(first, text[start + 1 : cut])
                first += text.count("\n", start + 1, cut)
                start, dropping = cut - 1, False
            listing = at
        text, searched = text[start:], complete - start
        listing = listing - start if listing >= 0 else -1
        if len(text) > most:
            if not dropping:
                yield GameText(first, text[1:most], False)
            # The tail may hold the start of the next game's header.
            keep = text.find("\n", len(text) - 2 * limits.line_characters)
            first += text.count("\n", 1, keep + 1 if keep >= 0 else len(text))
            text, listing, dropping = text[keep:] if keep >= 0 else "\n#", -1, True
            searched = text.rfind("\n")
    if not dropping:
        yield GameText(first, text[1:])


def _closed(blocks: Iterable[str]) -> Iterator[str]:
    yield from blocks
    yield "\n"


def _line_at(text: str, start: int) -> Line:
    return read_line(text[start : min(text.find("\n", start), start + 1_000)], start)


def _lists_players(line: Line) -> bool:
    if line.kind != NAMED or fold(line.key) not in _SLIPS:
        return line.kind == "players"
    return "," in line.value and line.value[0] not in "([" and not opens_with_verb(line.value)


def _boundary(text: str, listing: int, next_listing: int) -> int:
    """Where the next game starts, given where two `players` lines do."""
    between: list[Line] = []  # numbered by their offsets
    at = next_listing
    while at > listing + 1 and len(between) < _HEADER_LINES:
        at = text.rfind("\n", 0, at - 1) + 1
        line = _line_at(text, at)
        if at <= listing:
            break
        if _is_body(line, text, listing):
            between.reverse()
            kept = _kept_below_body(between, line.kind in BODY_KEYS)
            return between[kept].number if kept < len(between) else next_listing
        between.append(line)
    between.reverse()
    kept = _kept_below_header(between)
    return between[kept].number if kept < len(between) else next_listing


def _is_body(line: Line, text: str, listing: int) -> bool:
    if line.kind in BODY_KEYS:
        return True
    if not line.key:
        names = _listed(text, listing) if line.kind == BARE else ()
        return bool(names) and is_loose_body(line, Roster(names))
    acts = opens_with_verb(line.value)
    if acts != (line.kind in HEADER_KEYS):  # a name with a verb, or a header's key without one
        return acts
    return fold(name_of(without_bullet(line.key))) in map(fold, _listed(text, listing))


def _listed(text: str, listing: int) -> tuple[str, ...]:
    return tuple([name_of(name) for name in items(without_stop(_line_at(text, listing).value))])


def _kept_below_body(lines: list[Line], closed: bool) -> int:
    """How many of the lines under a game's last turn or sheet are still that game's."""
    kinds = _CLOSING_KEYS if closed else (*_CLOSING_KEYS, NAMED, BARE)
    kept = 0
    while kept < len(lines) and (lines[kept].kind in kinds or told_winners(lines[kept])):
        kept += 1
    # A `winner` that blank lines set apart from both games is about the one that was played.
    settles = False
    for at in range(kept, len(lines)):
        kind = lines[at].kind
        if kind == BLANK and settles:
            kept, settles = at, False
        elif kind != BLANK and kind not in _CLOSING_KEYS:
            break
        settles = settles or kind in ("winner", "places", "ended")
    return kept


def _kept_below_header(lines: list[Line]) -> int:
    """With only header lines between two games: up to the last blank line, less any title."""
    kept = len(lines)
    for at in range(len(lines) - 1, -1, -1):
        if lines[at].kind == BLANK:
            kept = at
        elif kept < len(lines) and lines[at].kind not in (BARE, COMMENT, "game"):
            break
    return kept
