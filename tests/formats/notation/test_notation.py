"""What the lines of a text log mean."""

from datetime import date

import pytest

from analyzer.formats import action_text, parse_actions, read_text, write_text
from analyzer.game.actions import NOBODY, Action, ScoreSheet
from analyzer.game.log import Comment, PackRef, Placement, RingSector
from benchmarks.sample_files import FRIDAY_ID, HEAD, ids
from tests.support import FRIDAY, read

HEADER = read(HEAD).header


def turns(text):
    """Each turn as `name: actions`, and the warnings' lines and codes."""
    (reading,) = read_text(HEAD + text)
    header = reading.log.header
    told = [
        f"{header.players[turn.seat]}: "
        + "; ".join(action_text(one, header) for one in turn.actions)
        for turn in reading.log.turns[1:]
    ]
    return told, [(one.line, one.code) for one in reading.problems]


@pytest.mark.parametrize(
    ("typed", "action"),
    [
        ("move T1, Z", Action("move", sectors=("T1", "Wreck Bay"))),
        ("conquer", Action("conquer")),
        ("fortify", Action("fortify", amount=1)),
        ("fortify T1 2", Action("fortify", sectors=("T1",), amount=2)),
        ("spend mineral", Action("spend mineral", amount=1)),
        ("buy 2x Cutter, ?", Action("buy", cards=("Cutter", "Cutter", "?"))),
        ("scrap Void Eel +2", Action("scrap", cards=("Void Eel",), amount=2)),
        ("hunt ? +0", Action("hunt", amount=0)),
        ("attack Marek tied", Action("attack", 1, outcome="tied")),
        ("sabotage Zosia with Cutter!", Action("sabotage", 2, (), ("Cutter",), irregular=True)),
        ("herd T1 to Mines", Action("herd", sectors=("T1", "Mines"))),
        ("unleash Ola won losing Manewr", Action("unleash", 0, (), ("Maneuver",), outcome="won")),
        ("receive Letter from Home from Marek", Action("receive", 1, cards=("Letter from Home",))),
        ("push Ola to Shell", Action("push", 0, ("System Shell",))),
        ("draw A, B for Marek", Action("draw", 1, cards=("A", "B"))),
        ("reveal Gift for All at T1", Action("reveal", NOBODY, ("T1",), ("Gift for All",))),
        ("find 5 at T2", Action("find", sectors=("T2",), amount=5)),
        ("ready for Zosia", Action("ready", 2)),
    ],
)
def test_an_action_gives_its_fields(typed, action):
    assert parse_actions(typed, HEADER) == [action]


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("Went to the Lab.", "move Laboratory"),
        ("go to t 1 -> T2", "move T1, T2"),
        (
            "took Mines; captured T1; take control of Z",
            "conquer Mines; conquer T1; conquer Wreck Bay",
        ),
        ("took a mineral; spent 2 minerals", "take mineral; spend mineral 2"),
        ("trash 2x Extract; removed A, B +1", "scrap Extract; scrap Extract; scrap A; scrap B +1"),
        ("fought Marek and won; fight Zosia, draw", "attack Marek won; attack Zosia tied"),
        ("attack Marek (lose); lost 2; gained 3.0 influence", "attack Marek lost; lose 2; gain 3"),
        ("bought Cutter x2, Scout, Hunt Drone", 'buy Cutter, Cutter, Scout, "Hunt Drone"'),
        ("fortify by 2; fortify Mines +3", "fortify 2; fortify Mines 3"),
        ("ruch do Zatoki Wraków; podbij; kup Dopalacz", "move Wreck Bay; conquer; buy Afterburner"),
        ("weź minerał; postaw minę; atak Marek remis", "take mineral; lay mine; attack Marek tied"),
        ("buy “Rum; and more”", 'buy "Rum; and more"'),
    ],
)
def test_the_words_that_people_reach_for(typed, plain):
    assert "; ".join(action_text(one, HEADER) for one in parse_actions(typed, HEADER)) == plain


def test_further_lines_continue_a_turn_and_a_skipped_player_gets_one():
    assert turns("Ola: move T1\nOla: conquer\nZosia: pass") == (
        ["Ola: move T1; conquer", "Marek: ?", "Zosia: pass"],
        [(5, "skipped-turn")],
    )


def test_a_late_action_joins_the_last_turn_before_its_score():
    told, _ = turns("Ola: scout\nscore: Ola 1\nMarek: pass\nOla: (late) gain 1\nMarek: scout")
    assert told == ["Ola: scout; gain 1; score: Ola 1", "Marek: pass; scout"]


def test_a_late_action_fills_a_skipped_turn():
    told = ["Ola: pass", "Marek: scout", "Zosia: pass"]
    assert turns("Ola: pass\nZosia: pass\nMarek: (late) scout") == (told, [])


def test_a_round_line_fills_the_gap_and_warns_only_if_it_is_past():
    assert turns("Ola: pass\nRound 2\nOla: scout\nround: 2") == (
        ["Ola: pass", "Marek: ?", "Zosia: ?", "Ola: scout"],
        [(6, "round-passed")],
    )


def test_a_round_line_parts_two_turns_of_one_player():
    told, _ = turns("Ola: ?\nMarek: ?\nZosia: pass\n--- round 2 ---\nZosia: scout")
    assert told[2:] == ["Zosia: pass", "Ola: ?", "Marek: ?", "Zosia: scout"]


def test_one_who_left_is_passed_with_no_warning():
    told, warnings = turns("Ola: leave\nMarek: pass\nZosia: pass\nMarek: scout")
    assert (told[3:], warnings) == (["Ola: pass", "Marek: scout"], [])


def test_an_empty_turn_is_unnoted_with_a_warning():
    assert turns("Ola:\nMarek: pass") == (["Ola: ?", "Marek: pass"], [(3, "empty-turn")])


def test_sheets_that_stand_together_are_one():
    log = read(
        HEAD + "Ola: pass\nscore: Zosia 2\nend: Ola: 15, Marek - 9.0\nholds: Ola Z, T1; nobody M"
    )
    holds = (("Mines", NOBODY), ("T1", 0), ("Wreck Bay", 0))
    assert log.turns[1].actions[1:] == [
        Action("end", sheet=ScoreSheet(((0, 15), (1, 9), (2, 2)), holds))
    ]


def test_a_result_keeps_its_rounds_apart_from_its_end():
    log = read("players: A, B\nend: A -2, B 13,5\nafter round 4\nholds: A Mines\nscore: A 3, B ?")
    assert log.header.detail == "result"
    assert list(log.actions()) == [
        Action("after round", amount=4, sheet=ScoreSheet(((0, 3),), (("Mines", 0),))),
        Action("end", sheet=ScoreSheet(((0, -2), (1, 13.5)))),
    ]


def test_comments_and_lines_are_kept_in_place():
    log = read(HEAD + "# before\nOla: scout; pass # one\nnote: two\nOla: gain 1\nend\nnote: three")
    assert log.turns[0].comments == [Comment(0, "before")]
    assert log.turns[1].comments == [Comment(2, "one"), Comment(2, "two")]
    assert log.header.notes == ("three",)
    assert (log.turns[1].lines, log.lines["sectors"], log.lines["last"]) == ([4, 4, 6, 7], 2, 8)


def test_a_card_keeps_its_first_spelling():
    log = read(HEAD + "Ola: buy Void Eel; scrap VOID  éel; buy awaria systemu")
    assert [one.cards[0] for one in log.actions()] == ["Void Eel", "Void Eel", "System Failure"]


@pytest.mark.parametrize("card", ["Divide and Conquer", "old scrap metal", "Quick Move", "Go Fish"])
def test_a_cards_name_may_hold_a_verb(card):
    assert parse_actions(f"buy A, {card}", HEADER) == [Action("buy", cards=("A", card))]


def test_and_joins_the_last_two_players_unless_they_play_as_one():
    assert read("players: A, B and C\nwinner: A").header.players == ("A", "B", "C")
    assert read("players: A, B and C\nwinner: B and C").header.players == ("A", "B and C")


def test_the_header():
    header = read(
        "Club night\nGame two\nplayers: Ola, J.R.\nsectors: Z at T2–T1, Lab (T4) and Wir\n"
        "ring: T1 turret, T2-T4\nwariant: Wielkie Łowy\npack: our-box 0A1b2c3d\n"
        "winner: ola & j.r.\ntags: club, late\nended: Early.\nplace: Ola's: kitchen\n"
    ).header
    assert (header.title, header.notes, header.place) == (
        "Club night",
        ("Game two",),
        "Ola's: kitchen",
    )
    assert (header.players, header.winners) == (("Ola", "J.R."), (0, 1))
    assert header.sectors == (("Wreck Bay", "T1-T2"), ("Laboratory", "T4"), Placement("Vortex"))
    assert header.ring == (("T1", "turret"), *map(RingSector, ("T2", "T3", "T4")))
    assert (header.variant, header.ended, header.tags) == ("great hunt", "early", ("club", "late"))
    assert header.pack == PackRef("our-box", "0a1b2c3d")


@pytest.mark.parametrize(
    "typed",
    [
        *["2026-11-13", "2026/11/13", "13.11.2026", "13.11.26", "13 Nov 2026", "13/11/2026"],
        *["11/13/2026", "Friday, November 13th, 2026", "13 listopada 2026 r.", "13 XI 2026"],
        *["2026-11-13 19:30", "2026-11-13T19:30:00Z", "13-Nov-26", "20261113", "2026–11–13"],
    ],
)
def test_dates(typed):
    assert read(f"date: {typed}\n{HEAD}").header.date == date(2026, 11, 13)


@pytest.mark.parametrize(
    "name",
    [
        "Won",
        "Max Gain",
        "Player 2",
        "O'Neil",
        "J.R.",
        "Kasia (host)",
        "Jan K.",
        "Data",
        "2 Pac",
        "Pass",
    ],
)
@pytest.mark.parametrize("old", ["Ola", "Marek", "Zosia"])
def test_unusual_names_are_just_players(old, name):
    log = read(FRIDAY.replace(old, name))
    assert name in log.header.players
    assert log.turns == read(FRIDAY).turns


@pytest.mark.parametrize(
    "retype",
    [
        str.upper,
        str.lower,
        lambda text: text.replace("\n", ".\n").replace("\n.", "\n"),
        lambda text: text.replace("\n", ";\n").replace("\n;", "\n"),
        lambda text: "".join(
            f"{at}. {line}" for at, line in enumerate(text.splitlines(True)) if ":" in line
        ),
        lambda text: text.replace("\nOla", "\n • Ola").replace("\nscore", "\n– score"),
        lambda text: text.replace(" ", "\xa0 ").replace(":", " :\t"),
        lambda text: text.replace("move T5, T4", "move T5; move T4"),
        lambda text: (
            text.replace("players", "gracze").replace("end:", "koniec:").replace("move", "ruch")
        ),
        lambda text: f"```text\n{text}```\n",
    ],
)
def test_spelling_does_not_change_the_id(retype):
    assert ids(retype(FRIDAY)) == [FRIDAY_ID]


def test_the_writer_uses_the_plain_spelling():
    written = write_text(read(FRIDAY.replace("conquer Wreck Bay", "TAKE zatoka")))
    assert written.split() == FRIDAY.split()


def games(text):
    return [(one.log.header.title, one.log.header.winners) for one in read_text(text)]


def test_header_lines_go_with_the_players_line_next_to_them():
    text = "game: A\nplayers: X, Y\nend:\nwinner: Y\nnote: a\n"
    text += "game: B\nplayers: X, Y\nend: 1, 2\nC\nplayers: X, Y"
    assert games(text) == [("A", (1,)), ("B", ()), ("C", ())]


def test_a_blank_line_or_else_the_second_players_divides_two_headers():
    assert games("players: X, Y\nwinner: X\n\nB\n\nwinner: Y\nplayers: X, Y") == [
        ("", (0,)),
        ("B", (1,)),
    ]
    assert games("players: X, Y\nwinner: X\ngame: A\nplayers: X, Y") == [("A", (0,)), ("", ())]


def test_a_winner_set_apart_by_blank_lines_is_the_earlier_games():
    assert games("players: X, Y\nend\n\nwinner: Y\n\nplayers: X, Y") == [("", (1,)), ("", ())]


def test_each_game_has_its_own_source_and_lines():
    first, second = read_text(f"{FRIDAY}\n{FRIDAY}")
    assert first.source == second.source.lstrip("\n") == FRIDAY
    assert second.log.lines["players"] == first.log.lines["players"] + FRIDAY.count("\n") + 1
    assert second.source.split("\n")[second.log.lines["players"] - second.line].startswith(
        "players"
    )
