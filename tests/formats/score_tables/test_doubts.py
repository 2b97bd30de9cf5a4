"""What can be read in two ways is asked, and a bad row stops no other."""

import pytest

from analyzer.formats.score_tables import reader
from analyzer.problems import Refusal
from tests.formats.score_tables.tables import games, readings

GOOD = "2026-03-06 Iga 15*, Radek 11"


@pytest.mark.parametrize(
    ("table", "column", "answer", "game"),
    [
        ("Iga,Radek\n1,2\n1,2", 'A ("Iga")', "A=place:Iga,B=place:Radek", "Iga*, Radek"),
        ("Iga,Radek,Champ\n15,15,Radek", 'C ("Champ")', "champ=winner", "Iga 15, Radek 15*"),
        ("Player,Position,Score\nIga,2,15\nRadek,1,11", "B (", "B=seat", "Radek 11 > Iga 15*"),
        ("Game,Iga,Radek\nFriday,15,11", 'A ("Game")', "A=title", "Iga 15*, Radek 11"),
        ("Iga,Radek,Bill\n15,11,120", 'C ("Bill")', "C=ignore", "Iga 15*, Radek 11"),
        ("Name,Loot\nIga,15\nRadek,11", 'B ("Loot")', "B=score", "Iga 15*, Radek 11"),
        (",Iga,Radek\na,15,11\nb,16,3\nTotal,31,14", "Column A", "A=number", "Iga 15*, Radek 11"),
        ("Player,Score,Total\nIga,3,15\nRadek,4,11", "B (", "B=ignore", "Iga 15*, Radek 11"),
        (
            "Us,Ours,Them,Theirs\nIga,15,Radek,11",
            'A ("Us")',
            "A=player,B=score,C=player,D=score",
            "Iga 15*, Radek 11",
        ),
        ("Nick,Iga,Jan\n15,11,9", 'A ("Nick")', "A=score:Nick", "Iga 11, Jan 9, Nick 15*"),
        ("Name,Eggs,\nIga,4,15\nRadek,2,11", "Column C", "C=score", "Iga 15*, Radek 11"),
    ],
    ids=range(11),
)
def test_an_unclear_column_is_named_and_the_answer_works(table, column, answer, game):
    (refused,) = readings(table)
    assert (refused.problems[0].code, column in refused.problems[0].message) == (
        "unclear-columns",
        True,
    )
    assert games(table, columns=[answer])[0] == game


def test_an_answer_about_a_column_that_is_not_there_is_refused():
    assert games("Iga,Radek\n15,11", columns=["Chmap=winner"]) == ["unclear-columns"]
    with pytest.raises(Refusal, match="not a meaning"):
        games("", columns=["A=wnner"])


@pytest.mark.parametrize(
    ("row", "words"),
    [
        ("2026-03-07,15,1l,Iga", 'Cell C3 has "1l"'),
        ("2026-03-07,15,10-12,Iga", 'Cell C3 has "10-12"'),
        ("2026-03-07,#REF!,11,Iga", 'Cell B3 has "#REF!"'),
        ("2026-03-07,15,11,Igga", "Did you mean Iga?"),
        ("2026-02-30,15,11,Iga", 'Cell A3 has "2026-02-30"'),
        ("2026-03-07,15,15*,Iga", "marks Radek as a winner"),
        ("7 March,15,11,Iga", "has no year"),
        ("2026-03-07,15,,Iga", "fewer than two players"),
        ("2026-03-07,15,?,", "neither a winner"),
        ("2026-03-07,left,early,Iga", 'Cell B3 has "left"'),
    ],
)
def test_a_bad_row_names_its_cell_and_stops_no_other(row, words):
    good = "2026-03-06,15,11,Iga"
    first, bad, *rest = readings("\n".join(["Date,Iga,Radek,Winner", good, row, good, good]))
    assert [bool(one.log) for one in (first, bad, *rest)] == [True, False, True, True]
    assert (bad.problems[0].line, words in bad.problems[0].message) == (3, True)


def test_a_bad_line_of_plain_text_is_refused_and_not_taken_for_a_title():
    text = "2026-03-06: Iga 15, Radek 11\n2026-03-07: Iga 15, Radek\n2026-03-06: Iga 15, Radek 11"
    assert games(text) == [GOOD, "no-result", GOOD]


def test_games_of_one_date_are_parted_only_where_that_is_certain():
    table = "Date,Player,Score\n" + "2026-03-06,Iga,15\n2026-03-06,Radek,11\n" * 2
    assert games(table) == [GOOD, GOOD]
    assert games(table + "2026-03-06,Tola,3\n") == ["same-player-twice"]


def test_each_night_may_have_its_own_game_1():
    night = "{},1,Iga,15\n,,Radek,11\n,2,Iga,3\n,,Radek,15\n"
    table = "Date,Game,Player,Score\n" + night.format("2026-03-06") + night.format("2026-03-07")
    assert [game[:10] for game in games(table)] == ["2026-03-06"] * 2 + ["2026-03-07"] * 2


def test_rows_of_one_game_must_agree():
    table = "Game,Date,Player,Score\n1,2026-03-06,Iga,15\n1,2026-03-07,Radek,11\n"
    assert games(table) == ["rows-disagree"]


def test_a_player_who_joins_after_many_games_is_found():
    rows = "2026-03-06,15,11,\n" * 600 + "2026-03-07,15,11,3\n"
    assert games("Date,Iga,Radek,Tola\n" + rows)[-1].endswith("Tola 3")


def test_a_table_is_held_only_up_to_a_limit(monkeypatch):
    monkeypatch.setattr(reader, "MOST_CELLS", 1_000)
    assert games("Date,Iga,Radek\n" + "2026-03-06,15,11\n" * 100) == ["table-too-large"]


def test_a_title_with_two_years_gives_a_date_neither():
    assert games("Season 2025/26\nDate,Iga,Radek\n6.03,15,11") == ["no-year"]


def test_a_score_that_no_game_reaches_is_doubted():
    slip, high = readings("Iga,Radek\n114,11\n21,11")
    assert ([one.code for one in slip.problems], high.problems) == (["unlikely-score"], [])


def test_a_player_whose_scores_are_all_rough_is_asked_about():
    table = "Iga,Radek,Tola\n15,11,12ish"
    assert (games(table), games(table, columns=["C=score:Tola"])) == (
        ["unclear-columns"],
        ["bad-score"],
    )


def test_rows_that_are_only_numbered_ahead_are_no_games_yet():
    (reading,) = readings("Game,Winner,Loser\n1\n2\n")
    assert "headings and no game yet" in reading.problems[0].message
