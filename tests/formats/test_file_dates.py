"""Dates that only their file can settle, and files that hold no game."""

import pytest

from analyzer.formats import read_text
from analyzer.limits import Limits
from tests.formats.score_tables.tables import games, readings
from tests.support import read


def logs(*days):
    return "\n".join(f"date: {day}\nplayers: Iga, Radek\nwinner: Iga\n" for day in days)


def table(*days):
    return "Date,Iga,Radek\n" + "".join(f"{day},15,11\n" for day in days)


def days(text, **choices):
    return [game.split()[0] for game in games(text, **choices)]


@pytest.mark.parametrize("write", [logs, table])
def test_one_clear_date_settles_the_rest(write):
    assert days(write("3/6/2026", "13/6/26")) == ["2026-06-03", "2026-06-13"]
    assert days(write("3/6/2026 19:30", "3/13/2026")) == ["2026-03-06", "2026-03-13"]


@pytest.mark.parametrize("write", [logs, table])
@pytest.mark.parametrize("others", [(), ("13/6/2026", "6/14/2026"), ("13.6.2026",)])
def test_without_one_the_file_is_asked_once(write, others):
    text = write("3/6/2026", "4/6/2026", *others)
    codes = [problem.code for one in readings(text) for problem in one.problems]
    assert codes in (["ambiguous-date"], ["ambiguous-date", "date-waits"])
    assert days(text, dates="month-first")[:2] == ["2026-03-06", "2026-04-06"]


def test_the_text_kept_of_a_game_has_its_date_settled():
    first, _ = readings(logs("3/6/2026", "3/13/2026"))
    assert read(first.source) == first.log


def test_a_date_in_a_title_is_offered():
    (reading,) = readings("Friday 6 Nov 2026, at Ola's\nplayers: Iga, Radek\nwinner: Iga\n")
    ((fix,),) = [problem.fixes for problem in reading.problems]
    assert reading.log.header.date is None
    assert days(reading.source.replace(fix.old, fix.new)) == ["2026-11-06"]


@pytest.mark.parametrize("line", ["# a remark\n", "\n#\n"])
def test_comments_and_empty_lines_are_not_counted_as_actions(line):
    limits = Limits(game_actions=10)
    for text, code in [
        (line * 200, "no-players"),
        (logs("2026-03-06") + line * 200, "too-many-lines"),
    ]:
        (reading,) = read_text(text, limits=limits)
        assert [(one.code, "actions" in one.message) for one in reading.problems] == [(code, False)]
