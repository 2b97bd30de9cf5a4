from analyzer.analysis.win_chance.chances import win_chances
from analyzer.analysis.win_chance.model import shipped
from analyzer.analysis.win_chance.turning_points import turning_points
from tests.support import play

HEAD = "players: Ola, Marek, Zosia\nsectors: Wreck Bay, Laboratory, System Shell, Mines\n"
CLOSE = HEAD + (
    "Ola: gain 6\nMarek: gain 7\nZosia: gain 7\nOla: gain 6\nMarek: gain 5\nZosia: gain 6\n"
)


def points(text):
    game = play(text)
    return {one.turn: one for one in turning_points(game, win_chances(game, shipped()), shipped())}


def test_a_turn_from_7_to_12_is_credited_to_whoever_played_it():
    found = points(CLOSE + "Ola: gain 3")
    assert (found[5].player, found[5].cause) == ("Marek", "deed")
    assert found[5].text.startswith("Marek gains 5 influence. That puts Marek's chance at ")
    assert all(one.player == one.by for one in found.values())


def test_a_chance_that_passed_is_called_one():
    quiet = "Ola: pass\nMarek: pass\nZosia: pass\n" * 9  # the model seldom saw 13 any sooner
    even = (
        HEAD + quiet + "Ola: gain 4\nMarek: pass\nZosia: pass\nscore: Ola 13, Marek 3, Zosia 13\n"
    )
    point = points(even + "Ola: buy Skiff\nMarek: pass\nZosia: gain 2")[31]
    assert (point.cause, point.by, point.player) == ("passed", "Ola", "Zosia")
    assert (
        "Ola, on 13 of 15 influence, does not finish the game, and that chance passes."
        in point.text
    )


def test_a_lost_fight_is_a_setback_that_helps_the_defender():
    point = points(
        HEAD + "Ola: gain 9\nMarek: gain 9\nZosia: pass\nOla: attack Marek lost\nMarek: gain 4"
    )[4]
    assert (point.cause, point.player) == ("setback", "Marek")
    assert point.text.startswith("Ola attacks Marek in Tortuga and loses. That helps Marek")


def test_a_score_sheet_is_named_as_the_cause_of_what_it_changed():
    point = points(CLOSE.replace("Marek: gain 5", "Marek: pass\nscore: Marek 13") + "Ola: gain 3")[
        5
    ]
    assert (point.cause, point.player) == ("score sheet", "Marek")
    assert "The turn and the sheet put Marek's chance at" in point.text
