"""One line of a text log, taken apart into its key, its value and its comment."""

import re
from functools import lru_cache
from typing import Final

from analyzer.formats.notation.quoting import (
    NOT_TEXT,
    is_quoted,
    protect,
    restore,
    tidy,
    without_stop,
)
from analyzer.formats.notation.vocabulary import KEYS, PLAYERS
from analyzer.game.names import fold

# The kinds of line that are not named after their key.
BLANK: Final = "blank"
COMMENT: Final = "comment"
NAMED: Final = "named"  # its key is none of ours, so it should be a player's name
BARE: Final = "bare"  # it has no key
GARBLED: Final = "garbled"  # it holds characters that are not text

_BULLET: Final = re.compile(r"(?:[-*+>•◦▪‣·●–—\uf0b7] ?|\(?[0-9]{1,4}(?:[.)]+ ?| ))+")
# A rule, a bare bullet, a code fence, or the `""` that is an empty row in a one-column file.
_RULE: Final = re.compile(r"[-=_*~–—`>•◦▪‣·●\uf0b7 ]+|```\w+|\x022222\x03")
# `**Ola:**` or `**Ola**:`, as chats and notes write a bold key.
_BOLD_KEY: Final = re.compile(r"([^:*]{0,8})(?:(\*\*?)([^:*]+):\2(?!\S)|\*\*([^:*]+)\*\*:)")
_ROUND: Final = re.compile(r"[-=*_\[( ]*([a-z ]+?) ?([0-9]{1,9})(?:\.0)?[-=*_\]). ]*")
# `3. runda`, `po 3 rundach` and `wynik po rundzie 3`, folded.
_POLISH_ROUND: Final = re.compile(
    r"(?:(?:stan |wyniki? |punkty )?(po) )?"
    r"(?:([0-9]{1,4})\.? rund(?:a|zie|ach)|rundzie ([0-9]{1,4}))"
)


class Line:
    """`key` and `value` are protected text. `kind` is the key in our spelling, if it is ours."""

    def __init__(self, number: int, kind: str, key: str, value: str, comment: str) -> None:
        self.number = number
        self.kind = kind
        self.key = key
        self.value = value
        self.comment = comment

    @property
    def text(self) -> str:
        """The line as it was typed, without its comment."""
        return restore(f"{self.key}: {self.value}".strip() if self.key else self.value)


def read_line(typed: str, number: int = 0) -> Line:
    text = tidy(typed)
    if not text.isprintable() and NOT_TEXT.search(text):
        return Line(number, GARBLED, "", "", "")
    text, _, comment = protect(text).partition("#")
    if comment:
        comment = restore(comment).strip()
    bold = _BOLD_KEY.match(text) if "*" in text else None
    if bold:
        text = f"{bold.group(1)}{bold.group(3) or bold.group(4)}:{text[bold.end() :]}"
    key, colon, value = text.partition(":")
    if not colon:
        return _keyless(number, text.strip(), comment)
    key, value = key.rstrip(), value.strip()
    kind, count = _kind(key)
    if count:
        value = f"{count} {value}".rstrip()
    return Line(number, kind, key, value, comment)


def _keyless(number: int, text: str, comment: str) -> Line:
    if not text or _RULE.fullmatch(text):
        return Line(number, COMMENT if comment else BLANK, "", "", comment)
    kind, count = _kind(without_stop(text))
    if kind == "end" or count:
        return Line(number, kind, text, count, comment)
    return Line(number, BARE, "", text, comment)


@lru_cache(maxsize=1024)
def _kind(key: str) -> tuple[str, str]:
    """What a key makes of its line, and the number in `round 3` or `after round 3`."""
    if len(key) > 60 or is_quoted(key):
        return NAMED, ""
    word = fold(without_bullet(key))
    numbered = _ROUND.fullmatch(word)
    if numbered and KEYS.get(numbered.group(1)) in ("round", "after round"):
        return KEYS[numbered.group(1)], numbered.group(2)
    if polish := _POLISH_ROUND.fullmatch(fold(key)):
        return "after round" if polish.group(1) else "round", polish.group(2) or polish.group(3)
    return "players" if PLAYERS.fullmatch(word) else KEYS.get(word, NAMED), ""


def without_bullet(key: str) -> str:
    bullet = _BULLET.match(key)
    return key[bullet.end() :] if bullet else key
