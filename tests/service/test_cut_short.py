"""Wherever a file breaks off, what is left never passes for the whole game in silence."""

import pytest

from analyzer.formats import read_bytes
from analyzer.service.checking import PackFinder, examine
from benchmarks.sample_files import GRID, TWO_COLUMNS, delimited
from tests.support import FRIDAY, read

SIGNS = {"no-end", "scores-missing", "score-corrected"}


def checked(data):
    return [examine(reading, PackFinder(None)) for reading in read_bytes(data)]


@pytest.mark.parametrize(
    "data",
    [FRIDAY.encode(), delimited(GRID, ";"), delimited(TWO_COLUMNS)],
    ids=["text", "grid", "two columns"],
)
def test_every_start_of_a_log_is_refused_or_warned_of(data):
    whole = read(FRIDAY)
    for size in range(len(data)):
        for entry, game in checked(data[:size]):
            # A bare `end` says that the game is over, and then no action is missing.
            if game and not SIGNS & {problem.code for problem in entry.problems}:
                assert game.log.turn_count == whole.turn_count, data[:size]
                assert game.result.scores == (15, 9, 12), data[:size]


@pytest.mark.parametrize(
    ("last", "code", "line", "words"),
    [
        ("Zosia: buy Cutter; conquer", "no-end", 8, "no `end` line"),  # of Tortuga, and not of T4
        ("end: Ola 15, Marek 9", "scores-missing", 45, "no final score for Zosia"),
    ],
)
def test_the_warning_says_what_is_missing(last, code, line, words):
    ((entry, _),) = checked(FRIDAY[: FRIDAY.index(last) + len(last)].encode())
    problem = entry.problems[-1]
    assert (entry.status, problem.code, problem.line) == ("valid", code, line)
    assert words in problem.message


def test_a_whole_log_shows_no_sign_of_a_cut():
    ((entry, _),) = checked(FRIDAY.encode())
    assert not SIGNS & {problem.code for problem in entry.problems}
