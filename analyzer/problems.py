"""What can be wrong with a log, said so that a player can put it right."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import Literal

from analyzer.words import joined, say
from analyzer.words.spelling import fold

Severity = Literal["error", "warning"]


@dataclass(frozen=True)
class Fix:
    """A repair to offer: on the problem's line, write `new` where `old` stands."""

    old: str
    new: str
    # The action that `old` stands in, which tells it from the same words elsewhere on the line.
    within: str = field(default="", compare=False)


@dataclass(frozen=True)
class Problem:
    severity: Severity
    line: int | None
    code: str
    message: str
    fixes: tuple[Fix, ...] = ()

    def to_json(self) -> dict[str, object]:
        return {
            "severity": self.severity,
            "line": self.line,
            "code": self.code,
            "message": self.message,
            "fixes": [{"old": fix.old, "new": fix.new} for fix in self.fixes],
        }


class Refusal(Exception):
    """What cannot be read or done, in words for the user. Whoever knows the line calls `at`."""

    def __init__(self, code: str, message: str, fixes: tuple[Fix, ...] = ()) -> None:
        super().__init__(code, message, fixes)
        self.code = code
        self.message = message
        self.fixes = fixes

    def __str__(self) -> str:
        return self.message

    def at(self, line: int | None) -> Problem:
        return Problem("error", line, self.code, self.message, self.fixes)


class NotFound(Refusal):
    """A game, turn, player or pack that was asked for and does not exist."""


def has_error(problems: Iterable[Problem]) -> bool:
    return any(problem.severity == "error" for problem in problems)


def nearest(word: str, choices: Iterable[str]) -> str | None:
    """The choice that a mistyped word most likely meant, if any is close."""
    folded = {fold(choice): choice for choice in choices}
    close = get_close_matches(fold(word), list(folded), n=1, cutoff=0.6)
    return folded[close[0]] if close else None


def with_suggestion(message: str, word: str, choices: Iterable[str]) -> str:
    """The message, and then the choice that a mistyped word most likely meant, if any is close."""
    choice = nearest(word, choices)
    return joined([message, say("Did you mean {choice}?", choice=choice)]) if choice else message
