"""A name that was corrected on a log's `players` line, corrected in the rest of its text."""

import re
from collections.abc import Sequence
from typing import Final

from analyzer.formats.notation.header_syntax import AND
from analyzer.formats.notation.lines import read_line
from analyzer.formats.notation.quoting import items, name_of, without_stop
from analyzer.formats.notation.text_writer import player_text
from analyzer.formats.notation.vocabulary import HEADER_KEYS, PLAYERS_KEY, leading_verb
from analyzer.game.names import fold

_PLAYERS_LINE: Final = re.compile(rf"(?im)^[^\na-z]{{0,40}}+{PLAYERS_KEY}[^\n\w:]{{0,9}}+:.*")
_NAME_NO_PLAYER: Final = frozenset(HEADER_KEYS.values()) - {"winner", "places"}
_CARD_VERBS: Final = ("buy", "hunt", "scrap")


def players_listed(text: str) -> list[str]:
    """The names on the `players` line, if the text has just one."""
    lines = _PLAYERS_LINE.findall(text)
    listed = items(without_stop(read_line(lines[0][:1_000]).value)) if len(lines) == 1 else []
    listed[-1:] = items(AND.sub(",", "".join(listed[-1:])))
    return [name_of(one) for one in listed]


def renamed(text: str, before: Sequence[str]) -> tuple[str, dict[str, str]]:
    """`before` is what `players_listed` gave before the edit. With the text come the changes."""
    now = players_listed(text)
    pairs = zip(before, now, strict=True) if len(before) == len(now) else ()
    wanted = {
        fold(old): (old, new)
        for old, new in pairs
        if old and new and fold(old) not in map(fold, now) and fold(new) not in map(fold, before)
    }
    if not wanted:
        return text, {}
    # Names that stay are matched too, so that `Ola` is not found inside `Ola K`.
    names = sorted({*now, *(old for old, _ in wanted.values())}, key=len, reverse=True)
    spellings = "|".join(map(re.escape, names))
    pattern = re.compile(rf'(?i)"({spellings})"|(?<!\w)({spellings})(?!\w)')
    made: dict[str, str] = {}

    def new_name(match: re.Match[str]) -> str:
        pair = wanted.get(fold(match[1] or match[2]))
        made.update([pair] if pair else [])
        return player_text(pair[1]) if pair else match[0]

    def in_action(action: str) -> str:
        is_about_cards = leading_verb(action.split()[:3])[0] in _CARD_VERBS
        return action if is_about_cards else pattern.sub(new_name, action)

    def in_line(line: str) -> str:
        if read_line(line[:1_000]).kind in _NAME_NO_PLAYER:
            return line
        body, mark, comment = line.partition("#")
        key, colon, value = body.partition(":")
        actions = ";".join(map(in_action, value.split(";")))
        return f"{pattern.sub(new_name, key)}{colon}{actions}{mark}{comment}"

    return "\n".join(map(in_line, text.split("\n"))), made
