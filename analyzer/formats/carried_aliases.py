"""The aliases that travel in an export, as comments on the first game that needs each.

As comments they fit every format, and a program that knows nothing of them loses nothing.
"""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Final, Literal, NamedTuple

from analyzer.formats.notation.quoting import quote
from analyzer.game.log import Comment, Log

_NAME: Final = r'"((?:[^"]|""){1,1000})"'
_COMMENT: Final = re.compile(rf"(player|card) alias: {_NAME} counts as {_NAME}")


class CarriedAlias(NamedTuple):
    kind: Literal["player", "card"]
    name: str
    target: str


def with_aliases(log: Log, aliases: Iterable[CarriedAlias]) -> Log:
    texts = [f"{kind} alias: {quote(name)} counts as {quote(to)}" for kind, name, to in aliases]
    setup = log.turns[0]
    comments = [*(Comment(0, text) for text in texts), *setup.comments]
    return replace(log, turns=[replace(setup, comments=comments), *log.turns[1:]]) if texts else log


def without_alias_lines(text: str) -> str:
    return "\n".join("" if _COMMENT.search(line) else line for line in text.split("\n"))


def without_aliases(log: Log) -> tuple[Log, tuple[CarriedAlias, ...]]:
    setup = log.turns[0]
    found = [_COMMENT.fullmatch(comment.text) for comment in setup.comments]
    aliases = tuple(
        CarriedAlias(
            "card" if one[1] == "card" else "player",
            one[2].replace('""', '"'),
            one[3].replace('""', '"'),
        )
        for one in found
        if one
    )
    if not aliases:
        return log, ()
    comments = [comment for comment, one in zip(setup.comments, found, strict=True) if not one]
    return replace(log, turns=[replace(setup, comments=comments), *log.turns[1:]]), aliases
